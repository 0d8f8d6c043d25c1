local body_width, body_height = 66, 92

-- The game asks whether the player's centre is inside these. The body then touches this smaller box.
local function by_centre(role, area)
  local width, height = math.max(area.width - body_width, 1), math.max(area.height - body_height, 1)
  return {role = role, x = area.x + (area.width - width) / 2, y = area.y + (area.height - height) / 2,
          width = width, height = height}
end

-- Keys and coins are points in the map, and boxes of 70 pixels in the game.
local function around(role, point)
  return {role = role, x = point.x - 35, y = point.y - 35, width = 70, height = 70}
end

function describe(thing)
  if thing.layer == "keys" then return around("needed", thing) end
  if thing.layer == "coins" then return around("coin", thing) end
  if thing.layer == "deadly" then return by_centre("hazard", thing) end
  -- An open door skips the introduction.
  if thing.name == "end" then return thing.class == "open" and "ignore" or by_centre("goal", thing) end
end
