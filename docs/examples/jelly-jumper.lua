local force = {green = 500, red = 700}

function describe(thing, map)
  if thing.class == "Bouncepad" then
    -- Only its top throws the player.
    return {"platform", {role = "spring", height = 1, speed = force[thing.properties.type]}}
  elseif thing.class == "MovingPlatform" then
    return {role = "moving-platform", path = {thing, map.object(thing.properties.path)}}
  elseif thing.class == "CoinItem" then
    return {role = "coin", y = thing.y - 12, width = 8, height = 8}
  end
end
