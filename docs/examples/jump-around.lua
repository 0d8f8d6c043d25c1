local directions = {left = {-1, 0}, right = {1, 0}, up = {0, -1}, down = {0, 1}}

function describe(thing)
  local direction = directions[thing.properties.startingDir]
  if not direction then return end
  -- The game hangs a sprite of 84 by 11 pixels from the object's bottom-left corner.
  local x, y = thing.x, thing.y + thing.height
  local distance = thing.properties.distance
  return {
    role = "moving-platform", solid = true,
    x = x, y = y, width = 84, height = 11,
    path = {{x, y}, {x + direction[1] * distance, y + direction[2] * distance}},
  }
end

function check(map)
  for _, object in ipairs(map.objects) do
    if object.layer == "Platforms" and not directions[object.properties.startingDir] then
      report(object, "error", "platform-stuck", "this platform has no direction",
             "Set startingDir to left, right, up or down.")
    end
  end
end
