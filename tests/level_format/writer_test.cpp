#include "base/parallel.hpp"
#include "support/level_files.hpp"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <random>
#include <tlvl.hpp>

using namespace tilec;
using nlohmann::json;
using test::level_of_everything;
using test::levels_folder;

namespace {

constexpr LevelOptions as_json{LevelFormat::json};

json everything(LevelOptions options = {}) {
    options.format = LevelFormat::json;
    return json::parse(level_of_everything(options));
}

std::string rewritten(std::string_view bytes, const LevelOptions& options, const Path& from = levels_folder(),
                      const Path& to = levels_folder()) {
    return rewrite_level(test::source_at(from / "level", bytes), options, to);
}

std::string level_of_tmx(const std::string& attributes, const std::string& content, const LevelOptions& options) {
    const std::string tmx = "<map width='2' height='2' " + attributes + ">" + content + "</map>";
    return test::level_of(test::source_at(levels_folder() / "map.tmx", tmx), options);
}

std::string infinite_level(int far, const LevelOptions& options) {
    const auto chunk = [](int at, const char* cells) {
        const std::string place = std::to_string(at);
        return "<chunk x='" + place + "' y='" + place + "' width='2' height='1'>" + cells + "</chunk>";
    };
    return level_of_tmx("tilewidth='8' tileheight='8' infinite='1'",
                        "<tileset firstgid='1'/><layer name='collision'><data encoding='csv'>" + chunk(far, "3,0") +
                            chunk(-far, "1,2") + "</data></layer>",
                        options);
}

std::vector<std::string> names_in(const json& items) {
    std::vector<std::string> names;
    for (const auto& [key, item] : items.items()) names.push_back(items.is_object() ? key : std::string(item["name"]));
    return names;
}

// Few keys and values, so that most resemble an earlier one in some way.
json random_value(std::mt19937& random, int depth) {
    static const json plain =
        json::parse(R"([true, false, 0, 1, 32, -64, 9223372036854775807, -9223372036854775808, 0.0,
        -0.0, 1.0, 0.1, -170.6667, 1e300, 1e-9, "", "name", "é\n\u0000", "12"])");
    static const std::array keys{"", "0", "12", "012", "4294967295", "4294967296", "name", "bounds", "é"};
    const unsigned kind = depth == 0 ? 0 : random() % 3;
    if (kind == 0) return plain[random() % plain.size()];
    json value = kind == 1 ? json::array() : json::object();
    const bool is_long = depth == 1 && random() % 8 == 0;
    for (unsigned i = 0, count = is_long ? 70 : random() % 4; i < count; ++i) {
        if (kind == 1) value.push_back(random_value(random, depth - 1));
        else value[is_long ? "k" + std::to_string(i) : keys[random() % keys.size()]] = random_value(random, depth - 1);
    }
    return value;
}

}  // namespace

TEST_CASE("properties are plain JSON, with the types that it does not show", "[level file]") {
    const json level = everything();
    CHECK(level["properties"] == json::parse(R"({"big": 9000000000000000000, "boss": 3, "dark": true,
        "door": {"facing": "left", "sound": "sounds/creak.ogg"}, "fog": "#40112233", "gravity": 2.0,
        "image": "not/a/path.png", "music": "sounds/cave.ogg", "rows": [[1], "next.tmx"], "third": 0.3333333333333333,
        "title": "Höhle \"eins\"\nline two"})"));
    CHECK(level["properties"]["gravity"].is_number_float());
    CHECK(level["property_types"] == json::parse(R"({"boss": {"type": "object"}, "fog": {"type": "color"},
        "door": {"type": "class", "name": "Door",
                 "members": {"facing": {"type": "string", "name": "Side"}, "sound": {"type": "file"}}},
        "music": {"type": "file"}, "rows": {"type": "list", "members": {"1": {"type": "file"}}}})"));
}

TEST_CASE("a layer has what its groups hand down, and they keep their properties", "[level file]") {
    json level = everything();
    json decor = level["layers"][1];
    CHECK(decor["groups"] == json{"world", "far"});
    CHECK(decor["offset"] == json{16, 0.5});
    CHECK(decor["opacity"] == 0.49);
    CHECK(decor["tint"] == "#ffff8080");
    CHECK(decor["rows"][4][0] == 2147483657);
    const int far = decor["group"], world = level["groups"][far]["group"];
    CHECK(level["groups"][world]["properties"]["depth"] == -3);
}

TEST_CASE("objects are placed on the screen", "[level file]") {
    json layers = everything()["layers"];
    CHECK(layers[5]["objects"][0] == json::parse(R"({"id": 12, "name": "turned", "class": "", "shape": "rectangle",
        "bounds": [42, 23, 10, 20], "position": [52, 23], "size": [20, 10], "rotation": 90,
        "outline": [[52, 23], [52, 43], [42, 43], [42, 23]], "properties": {}})"));
    CHECK(layers[4]["objects"][8]["points"] == json{{0, 0}, {24.25, -8}});
    CHECK(layers[4]["objects"][9]["bounds"] == json{25, 62, 32, 48});
    CHECK(layers[5]["objects"][1]["text"]["halign"] == "right");
}

TEST_CASE("the mechanics are resolved", "[level file]") {
    json level = everything();
    CHECK(level["coins"] == json::parse(R"([{"cell": [4, 4], "bounds": [64, 64, 16, 16]}])"));
    CHECK(level["springs"][0]["speed"] == 300.5);
    CHECK(level["teleports"][0]["target"]["object"] == 6);
    CHECK(level["gates"][0]["key"]["bounds"] == json{32, 32, 16, 8});
    CHECK(level["moving_platforms"][0]["path"] == json{{112, 48}, {136.25, 40}});
}

TEST_CASE("the lattice places the tiles of every orientation", "[level file]") {
    Map map{.geometry = {
                GENERATE(Orientation::isometric, Orientation::staggered, Orientation::hexagonal, Orientation::oblique),
                3, 5, 33, 17, 7, GENERATE(false, true), GENERATE(false, true), 4, -2}};
    json lattice = json::parse(
        write_level(map, {.geometry = map.geometry, .area = map.area()}, as_json, levels_folder()))["lattice"];
    for (const Cell cell : {Cell{0, 0}, Cell{3, 2}, Cell{-4, -7}, Cell{-1, 5}}) {
        const auto along = [&](int axis) {
            const auto part = [&](const char* key) { return lattice[key][axis].get<double>(); };
            return part("anchor") + cell.x * part("column") + cell.y * part("row") + (cell.x & 1) * part("odd_column") +
                   (cell.y & 1) * part("odd_row");
        };
        CHECK(Point{along(0), along(1)} == map.geometry.anchor(cell));
    }
}

TEST_CASE("each row and object has a line of its own, unless the level is minified", "[level file]") {
    const std::string level = level_of_everything(as_json);
    CHECK_THAT(level, Catch::Contains("\n        [0,0,0,2,2,2,0,0,0,0,0,0],\n"));
    CHECK_THAT(level, Catch::Contains("\n        "
                                      R"({"id": 2, "name": "", "class": "start", "shape": "rectangle", )"
                                      R"("bounds": [16, 96, 16, 16], "properties": {}},)"
                                      "\n"));
    const std::string minified = level_of_everything({.format = LevelFormat::json, .minify = true});
    CHECK(minified == nlohmann::ordered_json::parse(level).dump() + '\n');
}

TEST_CASE("each format converts to the very bytes of the other", "[level file]") {
    const Compression compression = GENERATE(Compression::none, Compression::zlib, Compression::zstd);
    CHECK(rewritten(level_of_everything({.compression = compression}), as_json) == level_of_everything(as_json));
    CHECK(rewritten(level_of_everything({LevelFormat::json, compression}), {}) == level_of_everything());
}

TEST_CASE("any tree survives packing", "[level file]") {
    std::mt19937 random{7};
    for (int round = 0; round < 100; ++round) {
        json level{{"format", "tilec-level"}, {"version", 1}, {"tile_width", 32}, {"tile_height", 16}};
        for (int i = 0; i < 20; ++i) level["later"].push_back(random_value(random, 3));
        REQUIRE(json::parse(rewritten(rewritten(level.dump(), {}), as_json)).dump() == level.dump());
    }
}

TEST_CASE("a level that moves has its paths rebased, and nothing else", "[level file]") {
    const Path elsewhere = levels_folder() / "out" / "deep";
    const std::string moved = rewritten(level_of_everything(), as_json, levels_folder(), elsewhere);
    json level = json::parse(moved);
    CHECK(level["layers"][0]["image"] == "../../art/sky.png");
    CHECK(level["tilesets"][1]["tiles"]["7"]["image"] == "../../art/trees.png");
    CHECK(level["tilesets"][1]["tiles"]["2"]["image"] == "data:image/png;base64,AAEC");
    CHECK(level["properties"]["door"]["sound"] == "../../sounds/creak.ogg");
    CHECK(level["properties"]["rows"][1] == "../../next.tmx");
    CHECK(level["properties"]["image"] == "not/a/path.png");
    CHECK(rewritten(moved, {}, elsewhere, levels_folder()) == level_of_everything());
}

TEST_CASE("editor layers can be left out, but never their collision", "[level file]") {
    json level = everything({.drop_editor_layers = true});
    CHECK(names_in(level["layers"]) == std::vector<std::string>{"sky", "decor", "ground", "things"});
    CHECK(level["collision"] == everything()["collision"]);
    CHECK(level["collision"]["rows"][0][0] == 1);
}

TEST_CASE("the nearest editor_only decides", "[level file]") {
    const auto mark = [](const std::string& value) {
        return "<properties><property name='editor_only' value='" + value + "'/></properties>";
    };
    const std::string layers = "<group>" + mark("true") + "<objectgroup name='a'/><objectgroup name='b' visible='0'>" +
                               mark("false") + "</objectgroup></group>";
    json level = json::parse(level_of_tmx("tilewidth='8' tileheight='8'", layers,
                                          {.format = LevelFormat::json, .drop_editor_layers = true}));
    CHECK(names_in(level["layers"]) == std::vector<std::string>{"b"});
}

TEST_CASE("unused tiles can be left out, but not the frames of used ones", "[level file]") {
    json tilesets = everything({.drop_unused_tiles = true})["tilesets"];
    CHECK(names_in(tilesets[0]["tiles"]) == std::vector<std::string>{"0", "1", "2", "3", "60"});
    CHECK(names_in(tilesets[0]["wang_sets"][0]["tiles"]) == std::vector<std::string>{"0"});
    CHECK(names_in(tilesets[1]["tiles"]) == std::vector<std::string>{"2", "7"});
    CHECK(everything()["tilesets"][0]["tiles"].contains("61"));
}

TEST_CASE("an infinite map has rows where that is reasonable", "[level file]") {
    json level = json::parse(infinite_level(2, as_json));
    CHECK(level["origin"] == json{-2, -2});
    CHECK(level["layers"][0]["rows"][0] == json{1, 2, 0, 0, 0, 0});
    CHECK(level["layers"][0]["rows"][4] == json{0, 0, 0, 0, 3, 0});
    CHECK_FALSE(level["layers"][0].contains("chunks"));
}

TEST_CASE("far-apart chunks cost only what is painted", "[level file]") {
    const std::string text = infinite_level(900'000, as_json), bytes = infinite_level(900'000, {});
    CHECK(json::parse(text)["layers"][0]["chunks"] == json::parse(R"([{"origin": [-900000, -900000], "rows": [[1, 2]]},
                                                                      {"origin": [900000, 900000], "rows": [[3, 0]]}])"));
    CHECK(bytes.size() < 500);
    CHECK(rewritten(text, {}) == bytes);
    tlvl::Level level;
    REQUIRE(level.load(bytes.data(), bytes.size()) == tlvl::Error::none);
    CHECK(level.cells(level["layers"][0], {899'999, 900'000, 3, 1}) == std::vector<std::uint32_t>{0, 3, 0});
    CHECK(level.cells(level["collision"], {899'999, 900'000, 3, 1}) == std::vector<std::uint32_t>{0, 1, 0});
}

TEST_CASE("tiles that stick out of a finite map are kept", "[level file]") {
    json layer = json::parse(
        level_of_tmx("tilewidth='8' tileheight='8'",
                     "<tileset firstgid='1'/><layer width='3' height='1'><data encoding='csv'>1,2,3</data></layer>",
                     as_json))["layers"][0];
    CHECK(layer["rows"] == json{{1, 2}, {0, 0}});
    CHECK(layer["chunks"] == json::parse(R"([{"origin": [2, 0], "rows": [[3]]}])"));
}

TEST_CASE("the bytes do not depend on the number of threads", "[level file]") {
    const std::string alone = infinite_level(400, {});
    const ThreadGroup threads{4};
    const std::string together = infinite_level(400, {});
    CHECK(alone == together);
}

TEST_CASE("the sections add up to the file", "[level file]") {
    const std::string bytes = level_of_everything();
    std::size_t sum = 0;
    for (const SectionSize& section : level_sections(test::source_at("a.tlvl", bytes))) {
        CHECK(section.bytes > 0);
        sum += section.bytes;
    }
    CHECK(sum == bytes.size());
    CHECK(level_sections(test::source_at("a.level.json", level_of_everything(as_json))).empty());
}
