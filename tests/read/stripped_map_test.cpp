#include "read/tiled/stripped_map.hpp"

#include "support/map_folder.hpp"

#include <catch2/catch.hpp>

using namespace tilec;
using namespace tilec::test;
using Catch::Contains;

namespace {

// 40 lines of 40 cells; the last cell is `last`.
std::string cells(const std::string& last = "9") {
    std::string text;
    for (int i = 1; i < 40 * 40; ++i) text += i % 40 == 0 ? "7,\r\n" : "7,";
    return text + last;
}

std::string xml_layer(const std::string& data) {
    return R"(<layer width="40" height="40"><data encoding="csv">)" + data + "</data></layer>";
}

std::string json_layer(const std::string& data) {
    return R"({"width": 40, "height": 40, "data" : [)" + data + R"(], "type": "tilelayer"})";
}

}  // namespace

TEST_CASE("long runs of cells are kept from the parser, and lines keep their numbers", "[stripped]") {
    const std::string text =
        GENERATE(tmx_map(xml_layer(cells()) + xml_layer(cells("8"))),
                 json_map(R"("layers": [)" + json_layer(cells()) + "," + json_layer(cells("8")) + "]"));
    const Source whole{"map", text};
    CHECK(StrippedMap::of(whole).value().source.bytes.size() < 400);
    const Map map = MapFolder{}.read("map", text);
    CHECK(gids_of(map.layers.at(0)).back() == 9);
    CHECK(gids_of(map.layers.at(1)).back() == 8);
    CHECK(map.layers[1].line == 41);
}

TEST_CASE("what only looks like cells is read as what it is", "[stripped]") {
    const Map xml =
        read_tmx("<!--" + xml_layer(cells("1")) + "-->" + xml_layer(cells("2")) +
                 R"(<properties><property name="a"><![CDATA[)" + xml_layer(cells("3")) + "]]></property></properties>");
    CHECK(gids_of(xml.layers.at(0)).back() == 2);
    CHECK_THAT(xml.properties.at(0).text(), Contains("7,3</data>"));
    CHECK(gids_of(read_tmx(xml_layer(cells("&#53;"))).layers.at(0)).back() == 5);

    const Map json =
        read_json(R"("properties": {"data": [)" + cells() + R"(]}, "layers": [)" + json_layer(cells("2")) + "]");
    CHECK(std::get<Properties>(json.properties.at(0).value).size() == 1600);
    CHECK(gids_of(json.layers.at(0)).back() == 2);
}

TEST_CASE("a fault in a long run of cells has its own line", "[stripped]") {
    const MapFolder folder;
    CHECK(folder.refusal("map", tmx_map(xml_layer(cells("x")))).where.line == 41);
    CHECK(folder.refusal("map", json_map(R"("layers": [)" + json_layer(cells("x")) + "]")).where.line == 41);
    const std::string conflict = cells("\n<<<<<<< ours\n1\n=======\n2\n>>>>>>> theirs\n");
    CHECK_THAT(folder.refusal("map", tmx_map(xml_layer(conflict))).message, Contains("conflict"));
    CHECK_THAT(folder.refusal("map", json_map(R"("layers": [)" + json_layer(conflict) + "]")).message,
               Contains("conflict"));
}
