#include "level/derive.hpp"
#include "level_format/level_file.hpp"
#include "support/map_dump.hpp"
#include "support/map_folder.hpp"
#include "write/export.hpp"

#include <catch2/catch.hpp>
#include <random>

using namespace tilec;
using namespace tilec::test;

namespace {

// Makes maps in memory, so that neither a reader nor a writer has a say in what is expected.
class MapMaker {
public:
    MapMaker(unsigned seed, const Path& folder) : random_{seed}, folder_{folder} {}

    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

    Map map() {
        map_.file = to_text(folder_ / "map");
        map_.class_name = word();
        map_.geometry = {any<Orientation>(), 1 + below(6), 1 + below(6), 8 + below(30), 8 + below(30),
                         below(8),           coin(),       coin(),       below(5),      -below(5)};
        map_.render_order = any<RenderOrder>();
        map_.infinite = coin();
        map_.background = colour();
        map_.properties = properties(2);
        map_.next_layer_id = map_.next_object_id = 1;
        for (std::uint32_t first_gid = 1; first_gid < 20; first_gid += 6 + below(9))
            map_.tilesets.push_back({first_gid, tileset()});
        map_.layers = layers(2);
        return map_;
    }

private:
    bool coin() { return below(2) == 0; }
    double real() { return coin() ? below(64) : (below(200'001) - 100'000) / 997.0; }

    template <class Enum>
    Enum any() {
        return static_cast<Enum>(below(names_of<Enum>.size()));
    }

    std::string word() {
        constexpr auto parts =
            spellings("a", "Z", " ", "\n", "\r", "\t", "<", "&amp;", "\"", "'", "\\", "]]>", "é", "😀", "0");
        std::string text;
        for (int length = below(4); length > 0; --length) text += parts[below(parts.size())];
        return text;
    }

    Colour colour() {
        const auto byte = [&] { return static_cast<std::uint8_t>(below(256)); };
        return {byte(), byte(), byte(), coin() ? byte() : std::uint8_t{255}};
    }

    Gid gid() { return coin() ? Gid{} : Gid{static_cast<std::uint32_t>(below(16)) << 28 | (1U + below(20))}; }

    // Without a project, JSON cannot say that a class's member is a colour, a file or an object.
    Property property(int depth, bool is_member) {
        Property made{.type = any<PropertyType>()};
        const bool needs_type =
            made.type == PropertyType::colour || made.type == PropertyType::file || made.type == PropertyType::object;
        if ((is_member && needs_type) || (depth == 0 && made.type >= PropertyType::class_value))
            made.type = PropertyType::string;
        switch (made.type) {
        case PropertyType::string: made.value = word(); break;
        case PropertyType::integer:
        case PropertyType::object: made.value = std::int64_t{below(2'000'000'000)}; break;
        case PropertyType::real: made.value = real(); break;
        case PropertyType::boolean: made.value = coin(); break;
        case PropertyType::colour: made.value = to_text(colour()); break;
        case PropertyType::file: made.value = FileRef::resolve(coin() ? "../a b.ogg" : "x/é.ogg", folder_); break;
        case PropertyType::class_value: made.value = properties(depth - 1, true); break;
        case PropertyType::list: made.value = Properties{property(depth - 1, false), property(depth - 1, false)};
        }
        return made;
    }

    Properties properties(int depth, bool are_members = false) {
        Properties made;
        for (int count = below(4); count > 0; --count) made.emplace_back(property(depth, are_members)).name = word();
        sort_properties(made);
        return made;
    }

    Object object(int id) {
        Object made{.id = id,
                    .name = word(),
                    .class_name = "c" + word(),
                    .position = {real(), real()},
                    .width = 1 + std::abs(real()),
                    .height = 1 + std::abs(real()),
                    .rotation = real(),
                    .visible = coin()};
        made.shape = static_cast<Shape>(below(static_cast<int>(Shape::tile)));
        if (made.shape == Shape::polygon || made.shape == Shape::polyline)
            made.points = {{real(), real()}, {real(), real()}, {real(), real()}};
        if (made.shape == Shape::text)
            made.text = std::make_shared<Text>(Text{word(), word(), 1 + below(40), colour(), coin(), coin()});
        made.properties = properties(1);
        return made;
    }

    std::shared_ptr<Tileset> tileset() {
        auto made = std::make_shared<Tileset>();
        made->name = word();
        made->tile_width = made->tile_height = 16;
        made->columns = 3;
        made->tile_count = 6;
        made->object_alignment = any<Alignment>();
        made->image.source = FileRef::resolve("art/sheet.png", folder_);
        Tile& tile = made->tiles.emplace_back();
        tile.id = below(6);
        tile.class_name = word();
        tile.animation = {{1, below(500)}};
        tile.shapes.emplace().kind = LayerKind::objects;
        tile.shapes->objects = {object(1)};
        made->index_tiles();
        return made;
    }

    Chunk<Gid> chunk(const CellRect& area) {
        Chunk<Gid> made{area};
        for (std::int64_t i = 0; i < area.count(); ++i) made.cells.push_back(gid());
        return made;
    }

    std::vector<Layer> layers(int depth) {
        std::vector<Layer> made(1 + below(3));
        for (Layer& layer : made) {
            layer.kind = any<LayerKind>();
            layer.id = map_.next_layer_id++;
            layer.name = word();
            layer.appearance = {coin(),   coin(),           below(101) / 100.0,
                                colour(), {real(), real()}, {1, coin() ? 1 : real()}};
            layer.properties = properties(1);
            layer.encoding = any<Encoding>();
            layer.compression = any<Compression>();
            if (layer.kind == LayerKind::group && depth > 0) layer.layers = layers(depth - 1);
            if (layer.kind == LayerKind::image) layer.image.source = FileRef::resolve("sky.png", folder_);
            if (layer.kind == LayerKind::objects)
                layer.objects = {object(map_.next_object_id++), object(map_.next_object_id++)};
            if (layer.kind == LayerKind::tiles && map_.infinite)
                layer.tiles.chunks = {chunk({-4 - 4 * below(9), -4, 4, 4}), chunk({0, 4 * below(9), 4, 4})};
            else if (layer.kind == LayerKind::tiles) layer.tiles.chunks = {chunk(map_.area())};
        }
        return made;
    }

    std::mt19937 random_;
    Path folder_;
    Map map_;
};

}  // namespace

TEST_CASE("random maps survive TMX and JSON, and give one level from either", "[export][random]") {
    const MapFolder folder;
    const Path out = folder.path() / "out";
    const auto level_of = [&](const Map& map) {
        return write_level(map, derive_level(map).level, {LevelFormat::json}, out);
    };
    for (unsigned seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        const Map made = MapMaker{seed, folder.path()}.map();
        const Map tmx = folder.read("out/map.tmx", export_map(made, {}, ExportFormat::tmx, {}, out));
        const Map json = folder.read("out/map.tmj", export_map(tmx, {}, ExportFormat::tmj, {}, out));
        REQUIRE(dump(tmx) == dump(made));
        REQUIRE(dump(json) == dump(made));
        REQUIRE(level_of(tmx) == level_of(json));
    }
}

TEST_CASE("random grids survive every format that can hold them", "[export][random]") {
    const MapFolder folder;
    const auto as = [&](const Map& map, ExportFormat format) {
        return export_map(map, derive_level(map), format, {}, folder.path());
    };
    const auto [format, characters] = GENERATE(table<ExportFormat, std::string>({{ExportFormat::tmx, ".#B-^oSG"},
                                                                                 {ExportFormat::tmj, ".#B-^oSG"},
                                                                                 {ExportFormat::gale, ".#B-^oSG"},
                                                                                 {ExportFormat::layers_json, ".#-^oSG"},
                                                                                 {ExportFormat::rows_json, ".#^oSG"},
                                                                                 {ExportFormat::editor_json, ".#^o"},
                                                                                 {ExportFormat::agk, ".#"}}));
    for (unsigned seed = 0; seed < 30; ++seed) {
        MapMaker dice{seed, folder.path()};
        const int width = 1 + dice.below(12);
        std::string text;
        for (int rows = 1 + dice.below(8); rows > 0; --rows) {
            for (int x = 0; x < width; ++x) text += characters[dice.below(static_cast<int>(characters.size()))];
            text += '\n';
        }
        CAPTURE(name_of(format), seed);
        REQUIRE(as(folder.read("other", as(folder.read("grid.txt", text), format)), ExportFormat::text) == text);
    }
}
