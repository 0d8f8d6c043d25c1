#include "read/world_reader.hpp"
#include "support/map_folder.hpp"

#include <catch2/catch.hpp>

using namespace tilec;
using namespace tilec::test;
using Catch::Contains;
using Gids = std::vector<std::uint32_t>;
using WangId = std::array<std::uint8_t, 8>;

namespace {

const Properties& members_of(const Properties& properties, std::string_view name) {
    return std::get<Properties>(property_of(properties, name).value);
}

}  // namespace

TEST_CASE("CSV may have empty fields and a last comma, and XML cells may stop early", "[read]") {
    CHECK(gids_of(read_tmx(R"(<layer width="2" height="2"><data encoding="csv">1,, 3 ,4,</data></layer>)").layers[0]) ==
          Gids{1, 0, 3, 4});
    CHECK(gids_of(read_tmx(R"(<layer width="2" height="2"><data><tile/><tile gid="2"/></data></layer>)").layers[0]) ==
          Gids{0, 2, 0, 0});
}

TEST_CASE("a layer's old x and y move its cells, or a TMX image layer's picture", "[read]") {
    const Map map = read_tmx(
        R"(<layer x="1" y="-1" width="1" height="1"><data encoding="csv">7</data></layer><imagelayer x="3" y="4"/>)");
    CHECK(map.layers[0].tiles.at({1, -1}) == Gid{7});
    CHECK(map.layers[1].appearance.offset == Point{3, 4});
}

TEST_CASE("startx and starty place plain data, but not chunks", "[read]") {
    const Map map = read_json(R"("infinite": true, "layers": [
        {"type": "tilelayer", "startx": -16, "starty": 32, "width": 1, "height": 1, "data": [1]},
        {"type": "tilelayer", "startx": -16, "starty": 32, "chunks": [{"x": 5, "y": 6, "width": 1, "height": 1, "data": [2]}]}])");
    CHECK(map.layers[0].tiles.at({-16, 32}) == Gid{1});
    CHECK(map.layers[1].tiles.at({5, 6}) == Gid{2});
}

TEST_CASE("where chunks overlap, the later one wins", "[read]") {
    const Map map = read_tmx(R"(<layer><data encoding="csv"><chunk x="0" y="0" width="3" height="1">1,1,1</chunk>
        <chunk x="1" y="0" width="1" height="1">2</chunk></data></layer>)",
                             R"(infinite="1")");
    CHECK(gids_of(map.layers[0]) == Gids{1, 2, 1});
}

TEST_CASE("the keys of a JSON layer may come in any order", "[read]") {
    const Map map = read_json(R"("layers": [{"data": [1, 1, 1, 1], "type": "tilelayer"},
        {"layers": [{"type": "tilelayer", "data": [2, 2, 2, 2]}], "data": [3, 3, 3, 3], "type": "tilelayer"},
        {"layers": [{"data": [4, 4, 4, 4], "type": "tilelayer"}], "type": "group"}])");
    CHECK(gids_of(map.layers[1]).at(0) == 3);
    CHECK(gids_of(map.layers[2].layers.at(0)).at(0) == 4);
}

TEST_CASE("a map may be wrapped in JavaScript, or start with a byte order mark or a DOCTYPE", "[read]") {
    const MapFolder folder;
    CHECK(folder
              .read("map.js", "(function(name,data){\n TileMaps[name] = data;\n})(\"map\",\n" +
                                  json_map(R"("layers": [])") + ");")
              .geometry.width == 2);
    CHECK(folder.read("map.tmj", "\xef\xbb\xbf" + json_map(R"("layers": [])")).geometry.width == 2);
    CHECK(folder.read("map.xml", "\xef\xbb\xbf<!DOCTYPE map SYSTEM \"map.dtd\">\r\n" + tmx_map("")).geometry.width ==
          2);
}

TEST_CASE("a reference may have backslashes, and the wrong letter case", "[read]") {
    const MapFolder folder;
    folder.write(to_path("sets é/a.tsx"), R"(<tileset name="found"/>)");
    CHECK(
        folder.read("map.tmx", tmx_map(R"(<tileset firstgid="1" source="Sets é\A.tsx"/>)")).tilesets[0].tileset->name ==
        "found");
}

TEST_CASE("the two colour lists of old Wang sets are joined", "[read]") {
    const Map tmx =
        read_tmx(R"(<tileset firstgid="1"><wangsets><wangset><wangedgecolor/><wangedgecolor/><wangcornercolor/>
        <wangtile tileid="0" wangid="0x10000012"/></wangset></wangsets></tileset>)");
    const Map json =
        read_json(R"("tilesets": [{"firstgid": 1, "wangsets": [{"cornercolors": [{}], "edgecolors": [{}, {}],
        "wangtiles": [{"tileid": 0, "wangid": [2, 1, 0, 0, 0, 0, 0, 1]}]}]}])");
    for (const Map* map : {&tmx, &json})
        CHECK(map->tilesets[0].tileset->wang_sets.at(0).tiles.at(0).colours == WangId{2, 3, 0, 0, 0, 0, 0, 3});
}

TEST_CASE("terrains get colours that tell them apart", "[read]") {
    const Map map = read_tmx(R"(<tileset firstgid="1"><terraintypes><terrain/><terrain/></terraintypes></tileset>)");
    CHECK(map.tilesets[0].tileset->wang_sets.at(0).colours.at(1).colour == Colour{0, 255, 0});
}

TEST_CASE("a collection's tile size is never 0, which Tiled would refuse in JSON", "[read]") {
    CHECK(read_tmx(R"(<tileset firstgid="1" tilewidth="0" tileheight="0"/>)").tilesets[0].tileset->tile_width == 1);
}

TEST_CASE("old tiles keep animations in properties, and properties on their shapes", "[read]") {
    const Map map = read_tmx(R"(<tileset firstgid="1"><tile id="0"><properties><property name="a" value="own"/>
        <property name="animation-frame0" value="4"/><property name="animation-delay0" value="25"/></properties>
        <objectgroup><properties><property name="a" value="moved"/><property name="b" value="moved"/></properties></objectgroup>
        </tile></tileset>)");
    const Tile& tile = map.tilesets[0].tileset->tiles[0];
    CHECK(tile.animation.at(0).tile == 4);
    CHECK(tile.animation[0].duration == 250);
    CHECK(property_of(tile.properties, "a").text() == "own");
    CHECK(property_of(tile.properties, "b").text() == "moved");
}

TEST_CASE("an object inherits from its class, its tile and its template, weakest first", "[read]") {
    const MapFolder folder;
    folder.write("objecttypes.xml", R"(<objecttypes><objecttype name="C"><property name="a" default="class"/>
        <property name="b" default="class"/><property name="c" default="class"/><property name="d" default="class"/></objecttype></objecttypes>)");
    folder.write("a.tsj",
                 R"({"tiles": [{"id": 0, "type": "C", "properties": {"b": "tile", "c": "tile", "d": "tile"}}]})");
    folder.write(
        "t.tj",
        R"({"tileset": {"firstgid": 1, "source": "a.tsj"}, "object": {"gid": 1, "properties": {"c": "template", "d": "template"}}})");
    const Map map = folder.read("levels/map.tmx", tmx_map(R"(<objectgroup><object template="../t.tj">
        <properties><property name="d" value="own"/></properties></object></objectgroup>)"));
    std::string values;
    for (const Property& property : map.layers[0].objects[0].properties) values += property.text() + ' ';
    CHECK(values == "class tile template own ");
}

TEST_CASE("class values are filled in, inside one another too, and classes apply only to their uses", "[read]") {
    const MapFolder folder;
    folder.copy_data("everything");
    const Map map = folder.read("map.tmx");
    const Properties& boss = members_of(map.properties, "boss");
    CHECK(property_of(boss, "speed").number() == 3);
    CHECK(property_of(boss, "mood").text() == "angry");
    CHECK(property_of(members_of(boss, "drop"), "count").number() == 1);
    CHECK(property_of(members_of(map.layers.back().objects[0].properties, "drop"), "count").number() == 2);
    CHECK(property_of(map.properties, "gravity").number() == 9.5);
    CHECK(folder.read("other.tmx", tmx_map("", R"(class="Enemy")")).properties.empty());
}

TEST_CASE("a class that contains itself loses that member, with a finding", "[read]") {
    const MapFolder folder;
    folder.write("game.tiled-project", R"({"propertyTypes": [
        {"name": "A", "type": "class", "members": [{"name": "b", "type": "class", "propertyType": "B"}]},
        {"name": "B", "type": "class", "members": [{"name": "a", "type": "class", "propertyType": "A"}]}]})");
    const Map map = folder.read(
        "map.tmx", tmx_map(R"(<properties><property name="p" type="class" propertytype="A"/></properties>)"));
    CHECK(members_of(members_of(map.properties, "p"), "b").empty());
    CHECK_THAT(map.project->problems.at(0).message, Contains("contain itself"));
}

TEST_CASE("a world is its maps, then the files that its patterns find", "[read]") {
    const MapFolder folder;
    for (const char* name : {"xm_3_-1.tmx", "other.tmx", "deeper/m_1_1.tmx"}) folder.write(name, "");
    const MapWorld world = read_world(system_disk(), folder.write("all.world", R"json({
        "patterns": [{"regexp": "m_(\\d+)_(-?\\d+)\\.tmx", "multiplierX": 100, "multiplierY": -50, "offsetX": 1}],
        "maps": [{"fileName": "deeper/a.tmx", "x": 5, "y": 6}]})json"));
    REQUIRE(world.maps.size() == 2);
    CHECK(world.maps[0].file == to_text(folder.path() / "deeper/a.tmx"));
    CHECK(world.maps[1].bounds == Rect{301, 50, 100, 50});
    const MapWorld bad =
        read_world(system_disk(), folder.write("bad.world", R"json({"patterns": [{"regexp": "(\\d+)"}]})json"));
    CHECK_THAT(bad.problems.at(0).message, Contains("two captures"));
}
