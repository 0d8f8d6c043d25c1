#include "read/input.hpp"

#include "support/map_folder.hpp"

#include <catch2/catch.hpp>

using namespace tilec;
using namespace tilec::test;

namespace {

FileKind kind_of(const Path& name, std::string_view bytes) {
    const Scratch folder;
    return classify(system_disk(), folder.write(name, bytes));
}

}  // namespace

TEST_CASE("Tiled's own extensions decide, in any letter case", "[classify]") {
    CHECK(kind_of("a.TMX", "") == FileKind::map);
    CHECK(kind_of("a.tmj", "?") == FileKind::map);
    CHECK(kind_of("a.World", "") == FileKind::world);
    CHECK(kind_of("a.tlvl", "") == FileKind::level);
    CHECK(kind_of("a.tsx", tmx_map("")) == FileKind::other);
    CHECK(kind_of("._a.tmx", "") == FileKind::other);
    CHECK(classify(system_disk(), "/no/such/file.json") == FileKind::other);
}

TEST_CASE("maps and levels under a general extension are found by their content", "[classify]") {
    const MapFolder folder;
    folder.copy_data("grids");
    for (const char* name : {"agk.txt", "editor.json", "layers.json", "level.txt", "rows.json"})
        CHECK(classify(system_disk(), folder.path() / name) == FileKind::map);
    CHECK(kind_of("a.json", json_map(R"("layers": [])")) == FileKind::map);
    CHECK(kind_of("a.js", "(function(name,data){\n})(\"a\",\n" + json_map(R"("layers": [])") + ");") == FileKind::map);
    CHECK(kind_of("a.xml", tmx_map("")) == FileKind::map);
    CHECK(kind_of("a.txt", "........\n.P....E.\nXXXXXXXX\n") == FileKind::map);
    CHECK(kind_of("a.json", R"({"format": "tilec-level", "layers": []})") == FileKind::level);
}

TEST_CASE("a broken map is still a map, so that its error is shown", "[classify]") {
    CHECK(kind_of("a.json", R"({"height": 2, "layers": [{"data": [1, 2,)") == FileKind::map);
    CHECK(kind_of("a.json", "{\n<<<<<<< ours\n\"height\": 2,\n\"layers\": [{\"type\": \"tilelayer\"}]}") ==
          FileKind::map);
    CHECK(kind_of("a.json", R"({"tiles": [[0, 1], [1,)") == FileKind::map);
    CHECK(kind_of("a.json", R"({"tile_size": 32 "rows": [[0]]})") == FileKind::map);
    CHECK(kind_of("a.xml", R"(<map width="2" tilewidth="16"><layer)") == FileKind::map);
    CHECK(kind_of("a.txt", "..........\n.S...?...G\n######\n") == FileKind::map);
}

TEST_CASE("JSON or XML with no content may be a map", "[classify]") {
    CHECK(kind_of("a.json", " \n") == FileKind::unreadable);
    CHECK(kind_of("a.xml", "version https://git-lfs.github.com/spec/v1\n") == FileKind::unreadable);
}

TEST_CASE("the other files of a project are skipped", "[classify]") {
    const auto [name, bytes] = GENERATE(table<const char*, const char*>({
        {"package.json", R"({"name": "game", "type": "module", "scripts": {"test": "tilec check ."}})"},
        {"manifest.json", R"({"orientation": "landscape", "icons": []})"},
        {"animation.json", R"({"fr": 30, "layers": [{"ty": 4}]})"},
        {"table.json", R"({"rows": [[1, 2]]})"},
        {"tileset.json", R"({"name": "a", "tiles": [{"id": 0}], "tilewidth": 16, "tileheight": 16})"},
        {"template.json", R"({"object": {"gid": 1}, "tileset": {"firstgid": 1}, "type": "template"})"},
        {"types.json", R"([{"name": "Enemy", "members": []}])"},
        {"replay.json", R"([{"keys": "R", "frames": 12}])"},
        {"empty.txt", ""},
        {"main.js", "(function(){\n{ play(); }\n})();"},
        {"objecttypes.xml", "<objecttypes/>"},
        {"prefs.xml", R"(<map><string name="a">b</string></map>)"},
        {"README.txt", "# My game\n\nRun it, and jump.\n"},
        {"CMakeLists.txt", "# Build\nproject(game)\nadd_executable(game main.cpp)\n"},
        {"requirements.txt", "numpy\nscipy\nflask\n"},
        {"scores.txt", "100,200,300,400\n100,200,300,400\n"},
    }));
    CAPTURE(name);
    CHECK(kind_of(name, bytes) == FileKind::other);
}

TEST_CASE("automapping rules have input and output layers", "[classify]") {
    CHECK(is_automapping_rules(read_tmx(R"(<layer name="InputNot2_set"/><objectgroup name="output_things"/>)")));
    CHECK_FALSE(is_automapping_rules(read_tmx(R"(<layer name="input_hints"/><layer name="ground"/>)")));
}
