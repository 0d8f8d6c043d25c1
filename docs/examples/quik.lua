-- Quik draws a platform as the line that its centre follows, there and back.
local TILE = 16

function describe(thing)
  if thing.class ~= "platform_normal" then return end
  local width, path = TILE * (tonumber(thing.properties.size) or 2), {}
  for i, point in ipairs(thing.points) do path[i] = {point[1] - width / 2, point[2] - TILE / 2} end
  for i = #path - 1, 2, -1 do path[#path + 1] = path[i] end
  return {role = "moving-platform", solid = true, path = path, speed = tonumber(thing.properties.speed) or 50,
          x = path[1][1], y = path[1][2], width = width, height = TILE}
end
