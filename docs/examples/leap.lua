-- Leap sizes its ladders and platforms in code, and writes a platform's path as text.
local TILE = 16

-- TilePath is a list of steps in tiles, such as "0,-4;4,0". The platform goes to its end and back.
local function path_of(platform)
  local path = {{platform.x, platform.y}}
  for across, down in platform.properties.TilePath:gmatch("(-?%d+),(-?%d+)") do
    local last = path[#path]
    path[#path + 1] = {last[1] + TILE * tonumber(across), last[2] + TILE * tonumber(down)}
  end
  for i = #path - 1, 2, -1 do path[#path + 1] = path[i] end
  return path
end

function describe(thing)
  if thing.class == "SnowyMovingPlatform" then
    return {role = "moving-platform", solid = true, path = path_of(thing), speed = TILE * thing.properties.MoveSpeedX}
  elseif thing.class == "BasicLadder" then
    -- A player who climbs passes through the ground.
    return {role = "ladder", solid = false, x = thing.x, y = thing.y, width = 2 * TILE, height = thing.height}
  elseif thing.class == "Hazard" then
    -- Spikes are ground that kills only from above.
    return {{role = "solid"}, {role = "hazard", x = 1, y = 0, width = TILE - 2, height = 1}}
  end
end
