#include "base/limits.hpp"
#include "support/map_folder.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

using namespace tilec;
using namespace tilec::test;
using Catch::Contains;

namespace {

void check_refusal(const Path& name, std::string_view bytes, int line, const std::string& cause) {
    CAPTURE(bytes.substr(0, 300));
    const Finding finding = MapFolder{}.refusal(name, bytes);
    CHECK_THAT(finding.message, Contains(cause));
    CHECK(finding.where.line == line);
    CHECK(finding.where.file.ends_with(to_text(name)));
    CHECK_FALSE(finding.remedy.empty());
}

// The part that is given stands on line 2.
void check_tmx(const std::string& body, const std::string& cause) {
    check_refusal("map.tmx", tmx_map(body), 2, cause);
}

void check_json(const std::string& members, const std::string& cause) {
    check_refusal("map.tmj", json_map(members), 2, cause);
}

std::string layer(const std::string& fields, const std::string& data) {
    return fmt::format(R"(<layer name="a" width="2" height="2"><data {}>{}</data></layer>)", fields, data);
}

std::string repeated(std::string_view part, std::int64_t times) {
    std::string text;
    for (std::int64_t i = 0; i < times; ++i) text += part;
    return text;
}

}  // namespace

TEST_CASE("a file that holds no map says what it holds", "[bad input]") {
    for (const char* name : {"map.tmx", "map.tmj", "map.txt"}) {
        check_refusal(name, "", 1, "empty");
        check_refusal(name, "\xef\xbb\xbf \r\n", 1, "empty");
        check_refusal(name, "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", 1, "Git LFS");
        check_refusal(name, std::string_view{"\xff\xfe{\0}\0", 6}, 1, "UTF-16");
        check_refusal(name, "<map>\n\xe9</map>", 2, "not UTF-8");
    }
    check_refusal("map.tmx", "404: Not Found", 1, "neither XML nor JSON");
    check_refusal("map.tmx", "<tileset/>", 1, "'tileset' where a <map> is needed");
    check_refusal("map.tmj", R"({"type": "tileset"})", 1, "'tileset' where a map is needed");
    check_refusal("map.tmj", "[1]", 1, "not a map");
    check_refusal("map.json", R"({"layers": [{"tiles": []}], "tileSize": 16})", 1, "not a map in Tiled's format");
    check_refusal("map.tmj", json_map(R"("layers": [,])"), 2, R"(malformed near '"layers": [,]')");
    check_refusal("map.tmj", json_map(R"("layers": [])") + "{}", 4, "malformed");
}

TEST_CASE("a file that is cut off anywhere is refused", "[bad input]") {
    const MapFolder folder;
    folder.copy_data("grids");
    const std::string tmx =
        tmx_map(layer(R"(encoding="csv")", "1,2,3,4") + R"(<objectgroup><object x="1"/></objectgroup>)");
    const std::string json = json_map(R"("layers": [{"type": "group", "unknown": {"a": [{}]}, "layers": [
        {"type": "tilelayer", "data": [1, 2, 3, 4], "properties": {"a": {"b": true}}}]}], "extra": {"c": {}})");
    for (const std::string& whole : {tmx, json, system_disk().read(folder.path() / "editor.json")})
        for (std::size_t size = 0; size <= whole.find_last_of("}>"); ++size)
            CHECK(folder.refusal("cut.json", whole.substr(0, size)).where.line >= 1);
    check_refusal("map.tmx", tmx.substr(0, tmx.size() - 8), 1, "cut off");
    check_refusal("map.tmj", json.substr(0, json.size() - 3), 3, "cut off");
}

TEST_CASE("git conflict markers are named, with their line", "[bad input]") {
    const auto conflict = [](std::string_view ours) {
        return fmt::format("\n<<<<<<< ours\n{0}\n=======\n{0}\n>>>>>>> theirs\n", ours);
    };
    check_refusal("map.tmx", tmx_map(layer(R"(encoding="csv")", conflict("1,2,3,4"))), 3, "conflict markers");
    check_refusal("map.tmx", tmx_map(conflict("<objectgroup/>")), 3, "conflict markers");
    check_refusal("map.tmj", json_map(R"("layers": [{"type": "tilelayer", "data": [)" + conflict("1,2,3,4") + "]}]"), 3,
                  "conflict markers");
    check_refusal("map.tmj", json_map(R"("unknown": [)" + conflict("1") + "]"), 3, "conflict markers");
    check_refusal("map.txt", "S..G" + conflict("####"), 2, "conflict markers");
}

TEST_CASE("numbers must be finite, and within their limits", "[bad input]") {
    for (const std::string number : {"NaN", "inf", "1e400", "1e30"})
        check_tmx(R"(<objectgroup><object x=")" + number + R"("/></objectgroup>)", "'x' is '" + number + "'");
    check_tmx(R"(<objectgroup><object><polygon points="0,0 nan,1"/></object></objectgroup>)", "'points'");
    check_json(R"("layers": [{"type": "objectgroup", "objects": [{"x": 1e999}]}])", "'x'");
    check_json(R"("layers": [{"type": "objectgroup", "objects": [{"x": NaN}]}])", "malformed");
    check_json(R"("properties": [{"name": "speed", "type": "float", "value": 1e999}])", "finite");
}

TEST_CASE("a gid must fit 32 bits", "[bad input]") {
    for (const std::string gid : {"4294967296", "18446744073709551617"}) {
        check_tmx(layer("", "<tile gid=\"" + gid + "\"/>"), "4294967295");
        check_tmx("<objectgroup><object gid=\"" + gid + "\"/></objectgroup>", "4294967295");
    }
    for (const std::string gid : {"4294967296", "18446744073709551617", "-2147483649", "1.5", "x"}) {
        check_tmx(layer(R"(encoding="csv")", "1," + gid + ",3,4"), "'gid' is '" + gid + "'");
        check_json(R"("layers": [{"type": "tilelayer", "data": [1, 2, 3, )" + gid + "]}]", "4294967295");
    }
    check_tmx(layer(R"(encoding="csv")", "1,-1,3,4"), "'gid' is '-1'");
    check_refusal("map.tmx", tmx_map(layer(R"(encoding="csv")", "\n1,2,\n3,x\n")), 4, "'gid'");
}

TEST_CASE("sizes must be above zero", "[bad input]") {
    for (const std::string size : {"0", "-1"}) {
        check_refusal("map.tmx", R"(<map height="1" tilewidth="1" tileheight="1" width=")" + size + "\"/>", 1,
                      "'width'");
        check_refusal("map.tmj", R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": )" + size + "}", 1,
                      "'tileheight'");
    }
    check_tmx(R"(<tileset firstgid="1" tilewidth="0" tileheight="8"><image source="a.png"/></tileset>)",
              "no tile size");
    check_tmx(R"(<tileset firstgid="0"/>)", "'firstgid'");
    check_tmx(R"(<layer width="-2" height="2"/>)", "'width'");
    check_refusal("map.tmx", tmx_map("", R"(orientation="oblique" skewx="16" skewy="16")"), 1, "skew");
}

TEST_CASE("a layer needs exactly one value for each cell", "[bad input]") {
    check_tmx(layer(R"(encoding="csv")", "1,2,3"), "has 3 values, but 2 by 2 cells need 4");
    check_tmx(layer(R"(encoding="csv")", "1,2,3,4,5"), "has 5 values");
    check_tmx(layer("", repeated("<tile/>", 5)), "has 5 tiles");
    check_tmx(layer(R"(encoding="base64")", encode_base64(std::string(12, '\0'))), "data for 3 cells");
    check_tmx(layer(R"(encoding="base64")", encode_base64(std::string(20, '\0'))), "too much data");
    check_json(R"("layers": [{"type": "tilelayer", "data": []}])", "has 0 values");
    check_json(R"("layers": [{"type": "tilelayer", "data": [1, , 3, 4]}])", "'gid' is ''");
}

TEST_CASE("compressed data is inflated no further than the layer needs, and must be whole", "[bad input]") {
    for (const Compression compression : {Compression::zlib, Compression::gzip, Compression::zstd}) {
        const std::string fields = fmt::format(R"(encoding="base64" compression="{}")", name_of(compression));
        const std::string good = compress(std::string(16, '\1'), compression);
        check_tmx(layer(fields, encode_base64(compress(std::string(1 << 22, '\0'), compression))), "too much data");
        check_tmx(layer(fields, encode_base64(good.substr(0, good.size() - 2))), "damaged or cut off");
        check_tmx(layer(fields, encode_base64(good + "more")), "damaged or cut off");
    }
    check_tmx(layer(R"(encoding="base64")", "AAAAA"), "base64 data is damaged");
    check_tmx(layer(R"(encoding="base64" compression="lzma")", "AAAA"), "one of none, zlib, gzip, zstd");
}

TEST_CASE("unknown kinds are named", "[bad input]") {
    check_refusal("map.tmx", tmx_map("", R"(orientation="round")"), 1, "one of orthogonal");
    check_json(R"("layers": [{"type": "sound"}])", "one of tilelayer");
    check_json(R"("layers": [7])", "'layers' holds the wrong kind of value");
    check_json(R"("layers": 7)", "'layers' holds the wrong kind of value");
    check_json(R"("layers": [{"type": "objectgroup", "objects": {"x": 1}}])",
               "'objects' holds the wrong kind of value");
}

TEST_CASE("a tileset or template that cannot be read is named", "[bad input]") {
    check_tmx(R"(<tileset firstgid="1" source="gone.tsx"/>)", "gone.tsx' is not there");
    check_tmx(R"(<tileset firstgid="1" source="https://example.org/a.tsx"/>)", "is not there");
    check_tmx(R"(<objectgroup><object template="gone.tx"/></objectgroup>)", "gone.tx' is not there");

    const MapFolder folder;
    const std::string instance = tmx_map(R"(<objectgroup><object template="t.tx"/></objectgroup>)");
    folder.write("t.tx", R"(<template><object template="t.tx"/></template>)");
    CHECK_THAT(folder.refusal("map.tmx", instance).message, Contains("a template refers to a template"));
    folder.write("t.tx", "<template/>");
    CHECK_THAT(folder.refusal("map.tmx", instance).message, Contains("has no object"));
    CHECK_THAT(folder.refusal("map.tmx", tmx_map(R"(<tileset firstgid="1" source="map.tmx"/>)")).message,
               Contains("<tileset> is needed"));
    CHECK_THAT(folder.refusal("map.tmx", tmx_map(R"(<tileset firstgid="1" source="."/>)")).message,
               Contains("a folder"));
}

TEST_CASE("input past a limit is refused", "[bad input]") {
    const std::string past = "past the limit";
    check_refusal("map.tmx", R"(<map width="1000000" height="1000000" tilewidth="1" tileheight="1"/>)", 1, past);
    check_tmx(R"(<layer width="1000000" height="1000000"><data encoding="base64">AAAA</data></layer>)", past);
    check_tmx(repeated("<group/>", limits::layers + 1), past);
    check_tmx(repeated("<tileset/>", limits::tilesets + 1), past);
    check_tmx(repeated("<group>", limits::nesting + 2) + repeated("</group>", limits::nesting + 2), past);
    check_tmx(repeated("<a>", 100'000), "nested too deeply");
    check_json(R"("properties": {"a": )" + repeated("[", 100'000) + repeated("]", 100'000) + "}", past);
    check_tmx(R"(<tileset firstgid="1">)" + repeated("<tile/>", limits::tiles + 1) + "</tileset>", past);
    check_json(R"("layers": [{"objects": [)" + repeated("{},", limits::objects) + "{}]}]", past);
    check_json(R"("layers": [{"chunks": [)" + repeated("{},", limits::chunks) + "{}]}]", past);
    check_refusal("map.tmx", tmx_map(repeated("<a/>", limits::xml_nodes)), 1, "XML elements");
    check_refusal("map.tmj", json_map(R"("layers": [)" + repeated("{ },", limits::json_objects) + "{}]"), 1,
                  "JSON objects");
    check_refusal("map.txt", repeated(".", limits::cell_index + 1), 1, past);
    std::string attributes;
    for (int i = 0; i <= limits::xml_attributes; ++i) attributes += fmt::format(" a{}=''", i);
    check_tmx("<layer" + attributes + "/>", past);
}

TEST_CASE("classes that double at each step are refused before they fill the memory", "[bad input]") {
    std::string types = R"({"name": "C0", "type": "class", "members": [{"name": "n", "type": "int", "value": 1}]})";
    for (int i = 1; i < 28; ++i)
        types += fmt::format(
            R"(, {{"name": "C{0}", "type": "class", "members": [{{"name": "a", "type": "class", "propertyType": "C{1}"}},
            {{"name": "b", "type": "class", "propertyType": "C{1}"}}]}})",
            i, i - 1);
    const MapFolder folder;
    folder.write("game.tiled-project", "{\"propertyTypes\": [" + types + "]}");
    CHECK_THAT(folder.read("map.tmx", tmx_map("")).project->problems.at(0).message, Contains("past the limit"));
}

TEST_CASE("a grid's faults are named, with their line", "[bad input]") {
    check_refusal("a.txt", "...\n....\n....\n", 1, "row 0 has 3 cells, but the other rows have 4");
    check_refusal("a.txt", "\n....\n\n....\n", 3, "row 1 has 0 cells");
    check_refusal("a.txt", "....\r\n..é.\r\n", 2, "'é' at column 2");
    check_refusal("a.txt", "2,2,16,a.png\n1,1\n1\n", 3, "but the width is 2");
    check_refusal("a.txt", "2,2,16,a.png\n1,1\n", 2, "1 row, but the height is 2");
    check_refusal("a.txt", "2,1,16,a.png,0,1\n1,3\n", 2, "id 3 at column 1, row 0 has no type");
    check_refusal("a.txt", "2,1,16,a.png\n1,x\n", 2, "'id' is 'x'");
    check_refusal("a.txt", "2,1,0,a.png\n1,1\n", 1, "'tile size'");
    check_refusal("a.csv", "1,1,1,1\n0,0,0,0\n", 1, "not an AppGameKit header");
    check_refusal("a.json", "{\"rows\": [[0],\n[7]], \"tile_types\": {}}", 2, "id 7 at column 0, row 1 has no type");
    check_refusal("a.json", "{\"rows\": [[0],\n[-1]]}", 2, "'id' is '-1'");
    check_refusal("a.json", "{\"rows\": [[0],\n[null]]}", 2, "null");
    check_refusal("a.json", R"({"rows": []})", 1, "no cells");
    check_refusal("a.json", "{\"tiles\": [[0, 0],\n[0, 4]]}", 2, "id 4");
    check_refusal("a.json", "{\"tiles\": [[0]],\n\"start\": [1]}", 2, "[column, row]");
    check_refusal("a.json", "{\"layers\": {\"a\": [[0]],\n\"main\": [[0, 0]]}}", 2, "but the width is 1");
}
