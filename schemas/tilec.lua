---@meta
-- What a project's script can use, for editors with the Lua language server (LuaLS). See docs/scripts.md.

---A class value is a table, and a list is a list. An object property is the object's id; a file is its path from the map.
---@alias tilec.Properties table<string, any>

---In pixels. The points that tilec gives have both forms.
---@alias tilec.Point [number, number]|{x: number, y: number}

---An object, its id or its name; or a place, such as a tile that `map.tiles` gives.
---@alias tilec.Link tilec.Thing|integer|string|{x: number, y: number, width?: number, height?: number}

---An object, or a tile on a layer.
---@class tilec.Thing
---@field id? integer Only objects have one.
---@field name string Empty if it has none. A tile's is its property `name`.
---@field class string Empty if it has none.
---@field layer string The name of its layer.
---@field gid? integer Without the flags for flips. Nil for an object that shows no tile.
---@field tileset? string The name of its tile's tileset.
---@field tile? integer The id of its tile in that tileset.
---@field properties tilec.Properties With those of its template, tile and class.
---@field x number Of its bounds, in pixels from the map's top left. 0 for the tile that `describe` is asked about.
---@field y number
---@field width number
---@field height number
---@field points? tilec.Point[] Of a polygon or polyline, in the map's pixels.
---@field column? integer The cell of its centre. Nil for the tile that `describe` is asked about.
---@field row? integer
---@field shape? "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile" Of an object.
---@field rotation? number Of an object, in degrees clockwise.
---@field visible? boolean Of an object.
---@field flipped_x? true
---@field flipped_y? true
---@field flipped_diagonally? true

---@class tilec.Layer
---@field name string
---@field path string Its name after those of its groups: "world/ground".
---@field class string
---@field kind "tiles"|"objects"|"image"
---@field visible boolean
---@field properties tilec.Properties
---@field objects tilec.Thing[]

---@class tilec.Map
---@field name string The file's name without its extension.
---@field path string From the folder of the settings.
---@field class string
---@field orientation "orthogonal"|"isometric"|"staggered"|"hexagonal"|"oblique"
---@field column integer The first; 0 unless the map is infinite.
---@field row integer
---@field width integer In cells.
---@field height integer
---@field tile_width integer In pixels.
---@field tile_height integer
---@field properties tilec.Properties
---@field layers tilec.Layer[] From the back, without the groups themselves.
---@field objects tilec.Thing[] Of all layers.
---@field object fun(id_or_name: integer|string): tilec.Thing?
---@field tile_at fun(column: integer, row: integer, layer?: tilec.Layer|string): tilec.Thing? The frontmost, unless a layer is given.
---@field tiles fun(layer?: tilec.Layer|string): fun(): tilec.Thing? For a loop over the cells that are not empty.

---@alias tilec.Role
---| "solid"
---| "platform" # One-way.
---| "hazard"
---| "ladder"
---| "start"
---| "goal"
---| "coin"
---| "needed" # A goal counts only once this has been touched.
---| "spring"
---| "teleport"
---| "gate"
---| "moving-platform"
---| "enemy"
---| "breakable"
---| "turning-wall" # It turns a player who runs by itself.
---| "zone"
---| "door"
---| "ignore"

---Speeds and times are in the units of the settings. Places are in pixels; for a tile, from the top left of each cell.
---@class tilec.Description
---@field role tilec.Role
---@field x? number A box in place of the thing's own shape. What is left out is the thing's.
---@field y? number
---@field width? number
---@field height? number
---@field points? tilec.Point[] A polygon in place of the thing's own shape.
---@field closed? boolean False makes `points` a line.
---@field speed? number spring, moving-platform, hazard, enemy
---@field path? tilec.Point[] moving-platform, hazard, enemy: of the top-left corner. It closes.
---@field phase? number moving-platform, hazard, enemy: the part of the path that is behind it at the start, from 0 to 1.
---@field solid? boolean moving-platform. For an object that is a ladder, false opens the solid cells behind it.
---@field on_time? number hazard, enemy
---@field off_time? number hazard, enemy
---@field time_offset? number hazard, enemy
---@field bounce_speed? number hazard, enemy
---@field target? tilec.Link teleport. For a door, the name or id of an object in its map.
---@field key? tilec.Link gate
---@field needs? tilec.Link|tilec.Link[] goal
---@field breaks_by? "touch"|"jump"|"dash" breakable
---@field map? string door
---@field column? integer door
---@field row? integer door
---@field push_x? number zone
---@field push_y? number zone
---@field swim_speed? number zone
---@field [string] number|boolean zone: the settings under `player` that differ there.

---Define this to say what things are. It is called for each object, and for each different tile of each layer.
---@param thing tilec.Thing
---@param map tilec.Map
---@return tilec.Role|tilec.Description|(tilec.Role|tilec.Description)[]|nil # Nil leaves the thing to the settings.
function describe(thing, map) end

---Define this to check the project's own rules. It is called once for each map, after `describe`.
---@param map tilec.Map
function check(map) end

---Reports a finding.
---@param where tilec.Thing|tilec.Layer|tilec.Map|{column: integer, row: integer}|nil Nil is the map.
---@param grade "error"|"warning"|"note"|"off" The settings and the map can regrade it.
---@param code string Such as "chest-empty".
---@param message string What is wrong.
---@param remedy? string What to do about it.
function report(where, grade, code, message, remedy) end
