-- Hawkthorne's moving platforms and liquids.
local SAMPLES = 16        -- Straight pieces for a curved path.
local SPRITE_HEIGHT = 48  -- The player drowns once the top of the sprite is under water.

-- The point at `t`, from 0 to 1, of the B-spline with these control points. It is cubic if there are enough of them.
local function spline_at(points, t)
  local degree = math.min(#points - 1, 3)
  local spans = #points - degree
  local span = math.min(math.floor(t * spans), spans - 1)
  local function knot(i) return math.max(0, math.min(span + i, spans)) end
  local p = table.move(points, span + 1, span + degree + 1, 0, {})
  for round = 1, degree do
    for i = degree, round, -1 do
      local share = (t * spans - knot(i - degree)) / (knot(i + 1 - round) - knot(i - degree))
      p[i] = {p[i - 1][1] + share * (p[i][1] - p[i - 1][1]), p[i - 1][2] + share * (p[i][2] - p[i - 1][2])}
    end
  end
  return p[degree]
end

local function line_named(map, name)
  for _, object in ipairs(map.objects) do
    if object.layer == "movement" and object.name == name then return object.points end
  end
end

-- Its centre takes 4 / speed seconds along the spline, and as long to come back. Here its speed is even, and one that
-- waits for the player in the game moves from the start.
local function platform(thing, map)
  local given, path, length = thing.properties, {}, 0
  local points = line_named(map, given.line)
  local pieces = #points == 2 and 1 or SAMPLES
  for i = 0, pieces do
    local centre = spline_at(points, i / pieces)
    path[i + 1] = {centre[1] - thing.width / 2, centre[2] - thing.height / 2}
    if i > 0 then length = length + math.sqrt((path[i + 1][1] - path[i][1]) ^ 2 + (path[i + 1][2] - path[i][2]) ^ 2) end
  end
  for i = pieces, 2, -1 do path[#path + 1] = path[i] end
  local phase = (tonumber(given.start) or 0.5) / 2
  return {role = "moving-platform", path = path, speed = length * (tonumber(given.speed) or 1) / 4,
          phase = tonumber(given.direction) == -1 and 1 - phase or phase}
end

function describe(thing, map)
  if thing.class == "movingplatform" then return platform(thing, map) end
  local drowns = tostring(thing.properties.drown) == "true" and tostring(thing.properties.death) ~= "true"
  if thing.class == "liquid" and drowns and thing.height > SPRITE_HEIGHT then
    return {role = "hazard", x = thing.x, y = thing.y + SPRITE_HEIGHT, width = thing.width,
            height = thing.height - SPRITE_HEIGHT}
  end
end
