#include "support/picture_level.hpp"

namespace tilec::test {
namespace {

constexpr double tile = 32;
constexpr std::string_view tile_letters = "#-^H/\\SGo";

std::shared_ptr<const Tileset> make_tileset() {
    constexpr auto classes =
        spellings("solid", "platform", "hazard", "ladder", "solid", "solid", "start", "goal", "coin");
    Tileset tileset{.name = "test", .tile_width = 32, .tile_height = 32};
    for (std::uint32_t id = 0; id < classes.size(); ++id)
        tileset.tiles.push_back({.id = id, .class_name = std::string{classes[id]}});
    const auto triangle = [](Point top) {
        return Layer{.objects = {{.shape = Shape::polygon, .points = {{0, tile}, top, {tile, tile}}}}};
    };
    tileset.tiles[tile_letters.find('/')].shapes = triangle({tile, 0});
    tileset.tiles[tile_letters.find('\\')].shapes = triangle({0, 0});
    tileset.index_tiles();
    return std::make_shared<const Tileset>(std::move(tileset));
}

Property number(std::string name, std::int64_t value) {
    return {.name = std::move(name), .value = value, .type = PropertyType::integer};
}

struct ObjectLetter {
    char letter;
    std::string_view class_name, collision;
    int speed = 0;
    Rect bounds{0, 0, tile, tile};
};

constexpr auto object_letters = std::to_array<ObjectLetter>({
    {'!', "spring", "", 800},
    {'B', "spring", "solid", 400},
    {'~', "spring", "", 20, {0, tile - 1, tile, 1}},
    {'*', "hazard", "solid"},
    {'|', "hazard", "", 0, {tile / 2, 0, 1, tile}},
    {'_', "hazard", "", 0, {0, tile / 2, tile, 1}},
    {'D', "gate"},
    {'K'},
    {'T', "teleport"},
    {'t'},
    {'M', "moving-platform", "", 96},
    {'m'},
});

// Each letter's object has the letter as its id.
std::vector<Object> objects_of(const std::vector<std::string>& rows) {
    std::vector<Object> objects;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            const auto* const kind = std::ranges::find(object_letters, rows[y][x], &ObjectLetter::letter);
            if (kind == object_letters.end()) continue;
            const Rect bounds = kind->bounds.moved({tile * x, tile * y});
            Object& object = objects.emplace_back(Object{
                .id = kind->letter, .position = {bounds.x, bounds.y}, .width = bounds.width, .height = bounds.height});
            object.class_name = kind->class_name;
            object.properties = {{.name = "collision", .value = std::string{kind->collision}},
                                 number("key", 'K'),
                                 number("path", 'm'),
                                 number("speed", kind->speed),
                                 number("target", 't')};
        }
    }
    const auto platform = std::ranges::find(objects, 'M', &Object::id),
               path = std::ranges::find(objects, 'm', &Object::id);
    if (platform != objects.end() && path != objects.end()) {
        path->shape = Shape::polyline;
        path->points = {platform->position - path->position, {}};
    }
    return objects;
}

bool is_solid_too(char letter) {
    return letter == 'I' || letter == 'C' || letter == 'Y';
}

Map map_of(const std::vector<std::string>& rows) {
    const CellRect area{0, 0, static_cast<int>(rows.at(0).size()), static_cast<int>(rows.size())};
    Chunk<Gid> cells{area};
    for (const std::string& row : rows)
        for (const char letter : row)
            cells.cells.emplace_back(
                static_cast<std::uint32_t>(tile_letters.find(is_solid_too(letter) ? '#' : letter) + 1));
    Map map{.geometry = {Orientation::orthogonal, area.width, area.height, 32, 32}};
    map.tilesets.push_back({1, make_tileset()});
    map.layers.push_back({.tiles = {{cells}}});
    map.layers.push_back({.kind = LayerKind::objects, .objects = objects_of(rows)});
    return map;
}

Level level_of(const Map& map, const std::vector<std::string>& rows, Mode mode) {
    Level level = derive_level(map, {.mode = mode}).level;
    const auto markers = [&](char letter) {
        std::vector<Marker> found;
        for (std::size_t y = 0; y < rows.size(); ++y)
            for (std::size_t x = 0; x < rows[y].size(); ++x)
                if (rows[y][x] == letter) found.push_back({.bounds = {tile * x, tile * y, tile, tile}});
        return found;
    };
    const auto path = [&](const Marker& marker) {
        std::vector<Point> points{{marker.bounds.x, marker.bounds.y}};
        for (const Marker& end : markers('m')) points.push_back({end.bounds.x, end.bounds.y});
        return points;
    };
    for (const Marker& each : markers('P')) level.moving_platforms.push_back({each, path(each), 96, 0, true});
    for (const Marker& each : markers('Z')) level.moving_hazards.push_back({each, path(each), 96});
    for (const Marker& each : markers('E'))
        level.moving_hazards.push_back({.marker = each, .path = path(each), .speed = 96, .bounce_speed = 600});
    for (const Marker& each : markers('b'))
        level.moving_hazards.push_back({.marker = each, .on_time = 1, .off_time = 0.5});
    for (const auto& [letter, by] : {std::pair{'1', BreakBy::touch}, {'2', BreakBy::jump}, {'3', BreakBy::dash}})
        for (const Marker& each : markers(letter)) level.breakables.push_back({each, by});
    level.turning_walls = markers('Y');
    level.goal_needs = markers('N');
    level.zones = {{.areas = markers('W'), .swim_speed = 120},
                   {.areas = markers('U'), .player = {.max_fall_speed = 120}, .push = {0, -240}},
                   {.areas = markers('L'), .player = {.gravity = 300}},
                   {.areas = markers('I'), .player = {.acceleration = 600, .friction = 0}},
                   {.areas = markers('C'), .push = {-240, 0}}};
    std::erase_if(level.zones, [](const Zone& zone) { return zone.areas.empty(); });
    return level;
}

}  // namespace

PictureLevel::PictureLevel(const std::vector<std::string>& rows, const PlayerSettings& player, Mode mode)
    : map{map_of(rows)}, level{level_of(map, rows, mode)}, physics{player}, world{build_world(level, physics)} {}

Run PictureLevel::run(Depth depth) const {
    return smoke_test({level, physics, smoke}, world, level.starts.at(0), depth).value();
}

}  // namespace tilec::test
