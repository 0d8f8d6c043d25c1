-- The layer "Moving Objects" of Super Pirate World. The sizes are those of the game's pictures.
local SIZES = {saw = {76, 76}, helicopter = {64, 20}, boat = {156, 44}, spike = {54, 54}}

-- It goes from one end of its rectangle to the other, and back.
local function shuttle(thing, width, height)
  local x, y = thing.x + (thing.width - width) / 2, thing.y + (thing.height - height) / 2
  if thing.width > thing.height then return {{thing.x, y}, {thing.x + thing.width - width, y}} end
  return {{x, thing.y}, {x, thing.y + thing.height - height}}
end

-- A ball on a chain circles if its end_angle is -1, and otherwise swings. Angles are in degrees.
local function orbit(thing)
  local chain, path = thing.properties, {}
  local circles = chain.end_angle == -1
  local sweep = circles and 360 or chain.end_angle - chain.start_angle
  local steps = math.ceil(sweep / 15)
  for step = 0, circles and steps - 1 or steps do
    local angle = math.rad(chain.start_angle + sweep * step / steps)
    path[#path + 1] = {thing.x + chain.radius * math.cos(angle), thing.y + chain.radius * math.sin(angle)}
  end
  for i = circles and 0 or steps, 2, -1 do path[#path + 1] = path[i] end
  return path, math.rad(chain.speed) * chain.radius
end

function describe(thing)
  if thing.layer ~= "Moving Objects" then return end
  local width, height = table.unpack(SIZES[thing.name])
  local path, speed = shuttle(thing, width, height), thing.properties.speed
  if thing.name == "spike" then path, speed = orbit(thing) end
  local is_platform = thing.properties.platform and thing.name ~= "spike"
  return {role = is_platform and "moving-platform" or "hazard", path = path, speed = speed,
          x = path[1][1], y = path[1][2], width = width, height = height}
end
