local START, TOTEM, LAST_GROUND = 326, 332, 324
local coins = {[327] = true, [328] = true}
local width, height = 22, 20  -- Of a totem.

local function is_ground(map, column, row)
  local tile = map.tile_at(column, row)
  return tile ~= nil and tile.gid <= LAST_GROUND
end

-- Where a totem on the floor at `row` turns: at a wall, or as it steps onto the floor's last tile.
local function turning_point(map, column, row, step)
  local function is_open(c) return not is_ground(map, c, row - 1) and not is_ground(map, c, row - 2) end
  while is_open(column + step) and is_ground(map, column + step, row) do column = column + step end
  if is_open(column + step) then column = column - step end
  return step > 0 and (column + 1) * map.tile_width - width or column * map.tile_width
end

-- A totem drops to the floor, and sets off to the right. Its places count from `origin`.
local function totem(map, tile, origin)
  local row = tile.row
  while row < map.height and not is_ground(map, tile.column, row) do row = row + 1 end
  local left, right = turning_point(map, tile.column, row, -1), turning_point(map, tile.column, row, 1)
  local x, y = math.min(math.max(tile.x - width / 2, left), right), row * map.tile_height - height - origin.y
  return {role = "enemy", x = x - origin.x, y = y, width = width, height = height, speed = 1,
          path = {{x - origin.x, y}, {right - origin.x, y}, {left - origin.x, y}}}
end

function describe(thing, map)
  if coins[thing.gid] then return {role = "coin", width = 10, height = 28} end
  if thing.gid ~= START then return end
  -- A tile has one description for all its cells, but each totem has its own path. So the start, which is in one
  -- cell, brings them all.
  local start, totems = nil, {}
  for tile in map.tiles() do
    if tile.gid == START then start = tile end
    if tile.gid == TOTEM then totems[#totems + 1] = tile end
  end
  local all = {{role = "start", width = 0, height = 0}}
  for _, tile in ipairs(totems) do all[#all + 1] = totem(map, tile, start) end
  return all
end
