-- Arcade's own platforms need no script. This game also starts each at its lower bounds, and lets some follow a leader.

-- Arcade fits a sprite's box to what is drawn, and these tiles are drawn only this far down.
local HALF_TILE = 74

-- One axis of a platform's motion: where it is after so many frames, and the frames that it takes from end to end.
local function shuttle(from, to, step)
  if not step then return function() return from end, nil end
  local frames = math.ceil(math.abs(to - from) / step)
  return function(time) return from + (to - from) * (1 - math.abs(time / frames % 2 - 1)) end, frames
end

local function motion_of(platform, map)
  local p, bottom = platform.properties, map.height * map.tile_height
  local x, across = shuttle(p.boundary_left or platform.x, (p.boundary_right or 0) - platform.width, p.change_x)
  local y, up = shuttle(p.boundary_bottom and bottom - p.boundary_bottom - HALF_TILE or platform.y,
                        bottom - (p.boundary_top or 0), p.change_y)
  across, up = across or up or 1, up or across or 1
  -- A corner wherever it turns on either axis, until both are back at the start.
  local path, time = {}, 0
  repeat
    path[#path + 1] = {x(time), y(time)}
    time = time + math.min(across - time % across, up - time % up)
  until time % (2 * across) == 0 and time % (2 * up) == 0
  return path, math.sqrt((x(1) - x(0)) ^ 2 + (y(1) - y(0)) ^ 2)
end

local function leader_of(platform, map)
  for _, other in ipairs(map.objects) do
    if other.properties.group == platform.properties.group and other.properties.order == 0 then return other end
  end
end

-- The one enemy is in the game's code, and walks between two crates.
local slime = {role = "enemy", x = 1420, y = 2242, width = 88, height = 62, speed = 5,
               path = {{1420, 2242}, {896, 2242}, {1576, 2242}}}

function describe(thing, map)
  if thing.layer == "ground" and thing.tile >= 9 and thing.tile <= 12 then return {role = "solid", height = HALF_TILE} end
  if thing.layer ~= "moving_platforms" and thing.layer ~= "synch_platforms" then return end
  local p = thing.properties
  local path, speed = motion_of(p.group and leader_of(thing, map) or thing, map)
  if speed == 0 then return {role = "solid", height = HALF_TILE} end
  for _, corner in ipairs(path) do
    corner[1], corner[2] = corner[1] + (p.diff_x or 0), corner[2] - (p.diff_y or 0)
  end
  local platform = {role = "moving-platform", solid = true, height = HALF_TILE, path = path, speed = speed}
  return map.name == "platform_level_02" and thing == map.objects[1] and {platform, slime} or platform
end
