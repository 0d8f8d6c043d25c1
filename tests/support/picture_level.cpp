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

Map map_of(const std::vector<std::string>& rows) {
    const CellRect area{0, 0, static_cast<int>(rows.at(0).size()), static_cast<int>(rows.size())};
    Chunk<Gid> cells{area};
    for (const std::string& row : rows)
        for (const char letter : row)
            cells.cells.emplace_back(static_cast<std::uint32_t>(tile_letters.find(letter) + 1));
    Map map{.geometry = {Orientation::orthogonal, area.width, area.height, 32, 32}};
    map.tilesets.push_back({1, make_tileset()});
    map.layers.push_back({.tiles = {{cells}}});
    map.layers.push_back({.kind = LayerKind::objects, .objects = objects_of(rows)});
    return map;
}

}  // namespace

PictureLevel::PictureLevel(const std::vector<std::string>& rows, const PlayerSettings& player, Mode mode)
    : map{map_of(rows)}, level{derive_level(map, {.mode = mode}).level}, physics{player}, world{build_world(level,
                                                                                                            physics)} {}

Run PictureLevel::run(Depth depth) const {
    return smoke_test({level, physics, smoke}, world, level.starts.at(0), depth).value();
}

}  // namespace tilec::test
