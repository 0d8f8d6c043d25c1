#include "level/derive.hpp"
#include "support/map_dump.hpp"
#include "support/map_folder.hpp"
#include "write/export.hpp"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

using namespace tilec;
using namespace tilec::test;
using Catch::Contains;
using Gids = std::vector<std::uint32_t>;

namespace {

struct Grids : MapFolder {
    Grids() { copy_data("grids"); }

    std::string bytes_of(const Path& name) const { return system_disk().read(path() / name); }
    std::string written(const Map& map, ExportFormat format, const ExportOptions& options = {}) const {
        return export_map(map, derive_level(map), format, options, path());
    }
};

// The collision and markers, in the characters of the default legend.
std::string meaning_of(const Map& map) {
    const Level level = derive_level(map).level;
    const Chunk<Coverage> cells = level.collision.cells.copy(level.area);
    std::string text;
    for (const Coverage coverage : cells.cells) text += ".#-^H?"[static_cast<int>(coverage)];
    for (const Marker& coin : level.coins) text[cells.index(coin.cell)] = 'o';
    for (const Marker& start : level.starts) text[cells.index(start.cell)] = 'S';
    for (const Marker& goal : level.goals) text[cells.index(goal.cell)] = 'G';
    return text;
}

// Cells of 32 pixels; gid 1 is solid, 2 a platform, 3 scenery and 4 half a block.
std::string small_map(const std::string& cells, const std::string& more = "") {
    return R"(<map width="2" height="2" tilewidth="32" tileheight="32"><tileset firstgid="1" tilewidth="32" tileheight="32">
        <image source="a.png" width="128" height="32"/>
        <tile id="0"><properties><property name="collision" value="solid"/></properties></tile>
        <tile id="1"><properties><property name="collision" value="platform"/></properties></tile>
        <tile id="3"><objectgroup><object width="32" height="16"/></objectgroup></tile></tileset>
        <layer name="ground" width="2" height="2"><data encoding="csv">)" +
           cells + "</data></layer>" + more + "</map>";
}

const std::string second_layer =
    R"(<layer name="sky" width="2" height="2"><data encoding="csv">3,0,0,0</data></layer>)";

}  // namespace

TEST_CASE_METHOD(Grids, "each grid sample means what its format says", "[grids]") {
    const std::string last_rows = ".S...o......^.....G.######..############";
    CHECK(meaning_of(read("level.txt")).ends_with(last_rows));
    CHECK(meaning_of(read("editor.json")) == meaning_of(read("level.txt")));
    CHECK(meaning_of(read("rows.json")).ends_with(".....o..............######..############"));
    CHECK(meaning_of(read("layers.json")).starts_with(std::string(53, '.') + "###"));
    CHECK(meaning_of(read("agk.txt")) == "#########...#..##.#....#########");
    CHECK(derive_level(read("agk.txt")).level.mode == Mode::top_down);
    CHECK(derive_level(read("layers.json")).level.walled_in);
    CHECK(read("layers.json").geometry.tile_width == 24);
}

TEST_CASE_METHOD(Grids, "each grid sample is written back as it was", "[grids]") {
    CHECK(written(read("level.txt"), ExportFormat::text) == bytes_of("level.txt"));
    CHECK(written(read("agk.txt"), ExportFormat::agk) == bytes_of("agk.txt"));
    const auto [name, format] =
        GENERATE(table<const char*, ExportFormat>({{"rows.json", ExportFormat::rows_json},
                                                   {"layers.json", ExportFormat::layers_json},
                                                   {"editor.json", ExportFormat::editor_json}}));
    const auto parsed = [](const std::string& text) { return nlohmann::ordered_json::parse(text).dump(); };
    CHECK(parsed(written(read(name), format)) == parsed(bytes_of(name)));
}

TEST_CASE_METHOD(Grids, "a grid keeps its meaning in Tiled's formats, and finds its way back", "[grids]") {
    const auto [name, own_format] =
        GENERATE(table<const char*, ExportFormat>({{"level.txt", ExportFormat::text},
                                                   {"agk.txt", ExportFormat::agk},
                                                   {"rows.json", ExportFormat::rows_json},
                                                   {"layers.json", ExportFormat::layers_json},
                                                   {"editor.json", ExportFormat::editor_json}}));
    const Map grid = read(name);
    for (const ExportFormat format : {ExportFormat::tmx, ExportFormat::tmj, ExportFormat::gale}) {
        const Map tiled = read("tiled", written(grid, format));
        CHECK(meaning_of(tiled) == meaning_of(grid));
        CHECK(derive_level(tiled).level.mode == derive_level(grid).level.mode);
        CHECK(written(tiled, own_format) == written(grid, own_format));
        CHECK((format != ExportFormat::tmx || tiled.tilesets[0].tileset->image_of(0)->best_width() > 0));
    }
}

TEST_CASE_METHOD(Grids, "line ends, a byte order mark and blank lines change nothing", "[grids]") {
    const char* const name = GENERATE("level.txt", "agk.txt", "rows.json", "layers.json", "editor.json");
    const std::string clean = bytes_of(name), expected = dump(read(name));
    for (const std::string end : {"\r\n", "\r", "\n"}) {
        std::string saved = "\xef\xbb\xbf" + end;
        for (const char c : clean) saved += c == '\n' ? end : std::string{c};
        CHECK(dump(read(name, saved.append(end).append("  ").append(end))) == expected);
    }
    CHECK(dump(read(name, clean.substr(0, clean.size() - 1))) == expected);
}

TEST_CASE_METHOD(Grids, "spaces are empty cells, unless they only trail", "[grids]") {
    CHECK(meaning_of(read("a.txt", "   \nS  \n## \n")) == "...S..##.");
    CHECK(meaning_of(read("a.txt", "S. \n##\n")) == "S.##");
    CHECK(meaning_of(read("a.txt", "S. \n## \n")) == "S.##");
}

TEST_CASE_METHOD(Grids, "the order of keys and the spelling of numbers change nothing", "[grids]") {
    CHECK(dump(read("a.json", R"({"goal": [1, 0], "start": [0.0, "0"], "tiles": [[1.0, 0]]})")) ==
          dump(read("a.json", R"({"tiles": [[1, 0]], "start": [0, 0], "goal": [1, 0]})")));
    CHECK(dump(read("a.json", R"({"tile_types": {"1": {"color": [1.0, "2", 3]}}, "rows": [[1]]})")) ==
          dump(read("a.json", R"({"rows": [[1]], "tile_types": {"1": {"color": [1, 2, 3]}}})")));
}

TEST_CASE_METHOD(Grids, "the settings change the legend and the tile size, for reading and writing", "[grids]") {
    const GridSettings settings{{{'X', "solid"}, {'[', "ladder"}, {'#', "empty"}, {'1', "start"}, {',', "empty"}}, 16};
    const Map map = read("a.txt", "[1\nX#\n", settings);
    CHECK(meaning_of(map) == "HS#.");
    CHECK(map.geometry.tile_height == 16);
    CHECK(written(map, ExportFormat::text, {.grid = settings}) == "[1\nX#\n");
    CHECK(meaning_of(read("a.txt", "1,\nXX\n", settings)) == "S.##");
    CHECK_THROWS_WITH(written(map, ExportFormat::text),
                      Contains("the role 'ladder' (column 0, row 0)") && Contains("tiles of 16 pixels"));
}

TEST_CASE_METHOD(Grids, "keys that a JSON grid does not define are kept", "[grids]") {
    const std::string text =
        R"({"tile_size":8,"rows":[[1]],"tile_types":{"0":{"name":"air","color":[1,2,3],"solid":false},)"
        R"("1":{"name":"lava","color":[9,8,7,6],"solid":true,"damage":2.0}},"enemies":[{"x":1,"y":[2]}],"title":"One"})";
    CHECK(nlohmann::ordered_json::parse(written(read("a.json", text), ExportFormat::rows_json)).dump() == text);
}

TEST_CASE_METHOD(Grids, "what a grid cannot hold is refused by name, unless it may be lost", "[grids]") {
    const ExportFormat format = GENERATE(ExportFormat::text, ExportFormat::rows_json, ExportFormat::layers_json,
                                         ExportFormat::editor_json, ExportFormat::agk);
    CAPTURE(name_of(format));
    const auto check_loss = [&](const std::string& text, const std::string& loss) {
        const Map map = read("a.tmx", text);
        CHECK_THROWS_WITH(written(map, format), Contains(loss));
        CHECK(meaning_of(read("lossy", written(map, format, {.allow_loss = true}))).ends_with("##"));
    };
    CHECK(meaning_of(read("plain", written(read("a.tmx", small_map("0,0,1,1")), format))) == "..##");
    check_loss(small_map("0,0,2147483649,1073741825"), "flipped tiles (column 0, row 1 and 1 more)");
    check_loss(small_map("0,0,1,1", R"(<objectgroup><object name="bat"/></objectgroup>)"), "objects ('bat')");
    check_loss(small_map("0,0,1,1", R"(<imagelayer name="sun"/>)"), "image layers ('sun')");
    check_loss(small_map("4,0,1,1"), "partly covered");
    check_loss(small_map("0,0,1,1").insert(5, R"(orientation="isometric" )"), "isometric maps");
    if (format != ExportFormat::layers_json)
        check_loss(small_map("0,0,1,1", second_layer), "a second tile layer ('sky')");
    if (format != ExportFormat::layers_json && format != ExportFormat::text)
        check_loss(small_map("2,0,1,1"), "platform");
    if (format == ExportFormat::text || format == ExportFormat::editor_json)
        check_loss(small_map("3,0,1,1"), "only scenery (column 0, row 0)");
}

TEST_CASE_METHOD(Grids, "markers go into the cell that they lie in", "[grids]") {
    const auto with_markers = [&](const std::string& goal) {
        return read("a.tmx", small_map("0,0,1,1", R"(<objectgroup><object type="start" x="16" y="32"><point/></object>
            <object type="goal" )" + goal + "/></objectgroup>"));
    };
    CHECK(written(with_markers(R"(x="36" y="2" width="24" height="30")"), ExportFormat::text) == "SG\n##\n");
    CHECK_THROWS_WITH(written(with_markers(R"(x="32" y="0" width="32" height="64")"), ExportFormat::editor_json),
                      Contains("within one cell"));
    CHECK_THROWS_WITH(written(with_markers(R"(x="0" y="0" width="32" height="32")"), ExportFormat::text),
                      Contains("two things in one cell"));
    CHECK_THROWS_WITH(written(read("a.txt", "SSG\n###\n"), ExportFormat::editor_json), Contains("a second start"));
}

TEST_CASE_METHOD(Grids, "in layers-json the layer that collides becomes main, and no other may", "[grids]") {
    const Map map =
        read("out.json", written(read("a.tmx", small_map("0,0,1,2", second_layer)), ExportFormat::layers_json));
    CHECK(map.layers.at(0).name + map.layers.at(1).name == "mainsky");
    CHECK(meaning_of(map) == "..#-");
    const std::string solid_layer =
        R"(<layer name="more" width="2" height="2"><data encoding="csv">1,0,0,0</data></layer>)";
    CHECK_THROWS_WITH(written(read("a.tmx", small_map("0,0,1,1", solid_layer)), ExportFormat::layers_json),
                      Contains("does not follow from the tiles of one layer"));
}

TEST_CASE_METHOD(Grids, "in layers-json a coin on another layer than main would stop being one", "[grids]") {
    const Map map = read("a.tmx", small_map("0,0,1,1", R"(<tileset firstgid="9"><tile id="0" type="coin"/></tileset>
        <layer name="loot" width="2" height="2"><data encoding="csv">9,0,0,0</data></layer>)"));
    CHECK_THROWS_WITH(written(map, ExportFormat::layers_json), Contains("markers on a second layer ('loot')"));
}

TEST_CASE_METHOD(Grids, "an infinite map with no cells becomes a grid of one", "[grids]") {
    const Map map = read("a.tmx", R"(<map infinite="1" width="8" height="0" tilewidth="32" tileheight="32"/>)");
    for (const ExportFormat format : {ExportFormat::text, ExportFormat::rows_json, ExportFormat::agk})
        CHECK(meaning_of(read("grid", written(map, format))) == ".");
}
