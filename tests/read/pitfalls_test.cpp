// The mistakes that loaders of Tiled's formats are known to make, one test each.

#include "map/placement.hpp"
#include "support/map_folder.hpp"
#include "write/export.hpp"

#include <catch2/catch.hpp>

using namespace tilec;
using namespace tilec::test;
using Catch::Contains;
using Gids = std::vector<std::uint32_t>;

namespace {

// Tiles of 16 by 32 pixels, twice as tall as the map's cells.
const std::string tall = R"(<tileset firstgid="1" name="tall" tilewidth="16" tileheight="32">
    <image source="tall.png" width="64" height="64"/></tileset>)";

std::string csv_layer(const std::string& cells) {
    return R"(<layer width="2" height="2"><data encoding="csv">)" + cells + "</data></layer>";
}

std::string objects(const std::string& body) {
    return "<objectgroup>" + body + "</objectgroup>";
}

Rect first_bounds(const Map& map) {
    return bounds_of(map, map.layers.at(0).objects.at(0));
}

Point rounded(Point point) {
    return {std::round(point.x), std::round(point.y)};
}

std::string written(const Map& map, ExportFormat format, const ExportOptions& options = {}) {
    return export_map(map, {}, format, options, to_path(map.file).parent_path());
}

}  // namespace

TEST_CASE("pitfall 1: gids are unsigned 32-bit numbers", "[pitfalls]") {
    const Gids gids{4294967295, 2147483649, 16777217, 0};
    CHECK(gids_of(read_tmx(csv_layer("4294967295,2147483649,16777217,0")).layers[0]) == gids);
    const Map map = read_json(R"("layers": [{"type": "tilelayer", "data": [4294967295, 2147483649, 16777217, 0]},
        {"type": "objectgroup", "objects": [{"gid": 3221225473}]}])");
    CHECK(gids_of(map.layers[0]) == gids);
    CHECK(map.layers[1].objects[0].gid.bits() == 3221225473);
}

TEST_CASE("pitfall 2: four flag bits are cleared, and only then is a cell empty", "[pitfalls]") {
    const Map map = read_tmx(tall + csv_layer("268435458,4026531840,0,0"));
    CHECK(map.tile(map.layers[0].tiles.at({0, 0})).id == 1);
    CHECK_FALSE(map.tile(map.layers[0].tiles.at({1, 0})));
}

TEST_CASE("pitfall 3: the transpose comes before the mirrors, and on hexagons the turn after them", "[pitfalls]") {
    const Gid mirrored_and_diagonal{0xA0000001};
    for (const char* fields : {R"(orientation="orthogonal")", R"(orientation="staggered")"})
        CHECK(place_on_anchor(read_tmx(tall, fields), mirrored_and_diagonal)({0, 0}) == Point{32, -16});
    // The top-left corner is (-8, -16) from the centre: (8, -16) when mirrored, and (17.9, -1.1) when turned.
    const Map hexagonal = read_tmx(tall, R"(orientation="hexagonal" hexsidelength="8")");
    CHECK(rounded(place_on_anchor(hexagonal, mirrored_and_diagonal)({0, 0})) == Point{26, -17});
}

TEST_CASE("pitfall 4: the first gid alone picks the tileset", "[pitfalls]") {
    const Map map = read_tmx(tall + R"(<tileset firstgid="100" name="late"/>)");
    CHECK(map.tile(Gid{99}).tileset().name == "tall");
    CHECK(map.tile(Gid{100}).tileset().name == "late");
}

TEST_CASE("pitfall 5: a collection's tiles are found by id, and take up gids to the highest", "[pitfalls]") {
    const Map map =
        read_tmx(R"(<tileset firstgid="1" tilecount="2"><tile id="7" type="a"/><tile id="2" type="b"/></tileset>)");
    CHECK(map.tile(Gid{8}).data()->class_name == "a");
    CHECK(map.tile(Gid{3}).data()->class_name == "b");
    CHECK(map.tilesets[0].tileset->id_range() == 8);
}

TEST_CASE("pitfall 6: the real image gives the columns, with the margin taken once", "[pitfalls]") {
    const MapFolder folder;
    folder.write_png("sheet.png", 35, 35);
    const Map map = folder.read("map.tmx", tmx_map(R"(<tileset firstgid="1" tilewidth="16" tileheight="16" margin="2"
        spacing="1" columns="9" tilecount="81"><image source="sheet.png" width="200" height="200"/></tileset>)"));
    CHECK(map.tilesets[0].tileset->tile_count == 4);
    CHECK(map.tilesets[0].tileset->pixels_of(3) == CellRect{19, 19, 16, 16});
}

TEST_CASE("pitfall 7: tiles have their tileset's size, or in a collection their own", "[pitfalls]") {
    const Map map = read_tmx(tall + R"(<tileset firstgid="9" tilewidth="99" tileheight="99">
        <tile id="0"><image source="a.png" width="5" height="7"/></tile></tileset>)");
    CHECK(map.tilesets[0].tileset->pixels_of(5) == CellRect{16, 32, 16, 32});
    CHECK(map.tilesets[1].tileset->pixels_of(0) == CellRect{0, 0, 5, 7});
}

TEST_CASE("pitfall 8: a large tile stands on the bottom-left corner of its cell", "[pitfalls]") {
    const Map map = read_tmx(tall);
    CHECK(place_on_anchor(map, Gid{1})({0, 0}) == Point{0, -32});
    CHECK(place_on_anchor(map, Gid{0x20000001})({16, 32}) == Point{32, 0});
}

TEST_CASE("pitfall 9: a tile object hangs from its alignment point", "[pitfalls]") {
    const std::string object = objects(R"(<object gid="1" x="0" y="0"/>)");
    CHECK(first_bounds(read_tmx(tall + object)) == Rect{0, -32, 16, 32});
    CHECK(first_bounds(read_tmx(tall + object, R"(orientation="isometric")")) == Rect{8, -32, 16, 32});
    const Map centred = read_tmx(std::string{tall}.insert(9, R"(objectalignment="center" )") + object);
    CHECK(first_bounds(centred) == Rect{-8, -16, 16, 32});
    CHECK(place_on_anchor(centred, Gid{1})({0, 0}) == Point{0, -32});
}

TEST_CASE("pitfall 10: an object turns about its position", "[pitfalls]") {
    CHECK(first_bounds(read_tmx(objects(R"(<object x="10" y="20" width="8" height="4" rotation="90"/>)"))) ==
          Rect{6, 20, 4, 8});
}

TEST_CASE("pitfall 11: each missing side of a tile object is the tile's", "[pitfalls]") {
    CHECK(first_bounds(read_tmx(tall + objects(R"(<object gid="1" x="0" y="40" width="5"/>)"))) == Rect{0, 8, 5, 32});
}

TEST_CASE("pitfall 12: isometric object coordinates run along the grid", "[pitfalls]") {
    const Map map = MapFolder{}.read("map.tmx", R"(<map orientation="isometric" width="3" height="3" tilewidth="32"
        tileheight="16"><objectgroup><object x="32" y="16"><point/></object></objectgroup></map>)");
    CHECK(first_bounds(map) == Rect{64, 24, 0, 0});
}

TEST_CASE("pitfall 13: a polygon's points are relative, real and signed", "[pitfalls]") {
    CHECK(first_bounds(read_tmx(objects(R"(<object x="10" y="20"><polygon points="1,1 -8,-2.5 3,4"/></object>)"))) ==
          Rect{2, 17.5, 11, 6.5});
}

TEST_CASE("pitfall 14: negative cells round down, and odd ones are still odd", "[pitfalls]") {
    CHECK(read_tmx("").geometry.cell_at({-1, -17}) == Cell{-1, -2});
    CHECK(read_tmx("", R"(orientation="staggered")").geometry.anchor({0, -1}) == Point{8, 8});
}

TEST_CASE("pitfall 15: an infinite map is as large as its chunks, whatever their size", "[pitfalls]") {
    const Map map = read_tmx(R"(<layer width="2" height="2"><data encoding="csv">
        <chunk x="-7" y="-3" width="3" height="1">1,2,3</chunk><chunk x="50" y="9" width="1" height="2">4,5</chunk>
        </data></layer>)",
                             R"(infinite="1")");
    CHECK(map.area() == CellRect{-7, -3, 58, 14});
    CHECK(map.layers[0].tiles.at({-5, -3}) == Gid{3});
    CHECK(map.layers[0].tiles.at({50, 10}) == Gid{5});
}

TEST_CASE("pitfall 16: zlib has its header, base64 its white space, and no compression may be empty", "[pitfalls]") {
    const Gids gids{1, 2, 3, 4};
    for (const std::string label : {"zlib", "gzip"})
        CHECK(gids_of(read_tmx(R"(<layer width="2" height="2"><data encoding="base64" compression=")" + label +
                               "\">\n   eJxjZGBgYAJiZiBmAWIAAGAACw==\n  </data></layer>")
                          .layers[0]) == gids);
    CHECK(gids_of(read_json(R"("layers": [{"type": "tilelayer", "width": 2, "height": 2, "encoding": "base64",
        "compression": "", "data": "AQAAAAIAAAADAAAABAAAAA=="}])")
                      .layers[0]) == gids);
}

TEST_CASE("pitfall 17: a path starts from the file that holds it, and is rebased on writing", "[pitfalls]") {
    const MapFolder folder;
    folder.write("sets/a.tsx", R"(<tileset tilewidth="16" tileheight="16"><image source="art/a.png"/></tileset>)");
    const Map map = folder.read("maps/map.tmx", tmx_map(R"(<tileset firstgid="1" source="../sets/a.tsx"/>)"));
    CHECK(map.tilesets[0].tileset->image.source.path == to_text(folder.path() / "sets/art/a.png"));
    CHECK_THAT(written(map, ExportFormat::tmx, {.embed_tilesets = true}), Contains(R"("../sets/art/a.png")"));
    CHECK_THAT(export_map(map, {}, ExportFormat::tmj, {}, folder.path()), Contains(R"("sets/a.tsx")"));
}

TEST_CASE("pitfall 18: a template's gid counts in the template's tileset", "[pitfalls]") {
    const MapFolder folder;
    folder.write("a.tsx", R"(<tileset><tile id="2"/></tileset>)");
    folder.write("t.tx", R"(<template><tileset firstgid="1" source="a.tsx"/><object gid="2147483651"/></template>)");
    const Map map = folder.read(
        "map.tmx", tmx_map(R"(<tileset firstgid="5" source="a.tsx"/>)" + objects(R"(<object template="t.tx"/>)")));
    CHECK(map.layers[0].objects[0].gid.bits() == 2147483655);
}

TEST_CASE("pitfall 19: an instance overrides only what it states, even with a default value", "[pitfalls]") {
    const MapFolder folder;
    folder.write("t.tx", R"(<template><object name="n" width="3" height="4" rotation="90" visible="0"/></template>)");
    const Map map = folder.read("map.tmx", tmx_map(objects(R"(<object template="t.tx" width="9" rotation="0"/>)")));
    const Object& object = map.layers[0].objects[0];
    CHECK(object.rotation == 0);
    CHECK(object.width == 3);
    CHECK_FALSE(object.visible);
    CHECK_THAT(written(map, ExportFormat::tmx),
               Contains(R"(<object id="1" template="t.tx" x="0" y="0" rotation="0"/>)"));
}

TEST_CASE("pitfall 20: a class is `class` or `type`, or else the template's or the tile's", "[pitfalls]") {
    const MapFolder folder;
    folder.write("t.tx", R"(<template><object class="c"/></template>)");
    const Map map = folder.read(
        "map.tmx",
        tmx_map(
            R"(<tileset firstgid="1"><tile id="0" class="d"/></tileset>)" +
            objects(
                R"(<object class="a" type="x"/><object class="" type="b"/><object template="t.tx"/><object gid="1"/>)")));
    std::string classes;
    for (const Object& object : map.layers[0].objects) classes += object.class_name;
    CHECK(classes == "abcd");
}

TEST_CASE("pitfall 21: strings of several lines keep their white space", "[pitfalls]") {
    const Map map = read_tmx(
        "<properties><property name=\"a\"> one\ntwo </property><property name=\"b\" value=\"&#10; \"/></properties>");
    CHECK(property_of(map.properties, "a").text() == " one\ntwo ");
    CHECK_THAT(written(map, ExportFormat::tmx), Contains("> one\ntwo <") && Contains(R"(value="&#10; ")"));
}

TEST_CASE("pitfall 22: a JSON property has its stated type, and a member its class's", "[pitfalls]") {
    const MapFolder folder;
    folder.write("game.tiled-project", R"({"propertyTypes": [{"name": "C", "type": "class",
        "members": [{"name": "to", "type": "object", "value": 0}]}]})");
    const Map map = folder.read("map.tmj", json_map(R"("properties": [{"name": "a", "type": "float", "value": 3},
        {"name": "b", "type": "class", "propertytype": "C", "value": {"to": 3}}])"));
    CHECK(property_of(map.properties, "a").type == PropertyType::real);
    CHECK(std::get<Properties>(property_of(map.properties, "b").value).at(0).type == PropertyType::object);
}

TEST_CASE("pitfall 23: alpha comes first, `trans` has no #, and a colour may be unset", "[pitfalls]") {
    const Map map = read_tmx(R"(<properties><property name="c" type="color" value=""/></properties>
        <imagelayer><image source="a.png" trans="ff00fe"/></imagelayer>)",
                             R"(backgroundcolor="#80112233")");
    CHECK(map.background == Colour{0x11, 0x22, 0x33, 0x80});
    CHECK(map.layers[0].image.transparent == Colour{0xff, 0, 0xfe});
    CHECK(property_of(map.properties, "c").text().empty());
}

TEST_CASE("pitfall 24: a JSON layer is opaque and visible unless it says otherwise, and is written so", "[pitfalls]") {
    const Map map = read_json(R"("layers": [{"type": "objectgroup"}])");
    CHECK_THAT(written(map, ExportFormat::tmj), Contains(R"("opacity": 1)") && Contains(R"("visible": true)"));
}

TEST_CASE("pitfall 25: layers keep their order, and groups hand their appearance down", "[pitfalls]") {
    const Map map = read_tmx(
        R"(<objectgroup name="a"/><group offsetx="1" opacity="0.5" tintcolor="#ff8080" parallaxx="2" visible="0">
        <layer name="b" offsetx="2" opacity="0.5" tintcolor="#80ff80" parallaxx="3"/></group><objectgroup name="c"/>)");
    const std::vector<PlacedLayer> layers = flatten(map.layers);
    CHECK(layers.at(0).layer->name + layers.at(1).layer->name + layers.at(2).layer->name == "abc");
    const Appearance& total = layers[1].appearance;
    CHECK(total.offset == Point{3, 0});
    CHECK(total.opacity == 0.25);
    CHECK(total.tint == Colour{128, 128, 64});
    CHECK(total.parallax == Point{6, 1});
    CHECK_FALSE(total.visible);
}

TEST_CASE("pitfall 26: a version is a number or a string", "[pitfalls]") {
    CHECK(read_json(R"("version": 1.2)").version == "1.2");
    CHECK(read_json(R"("version": "1.10")").version == "1.10");
}

TEST_CASE("pitfall 27: old JSON has objects where new JSON has arrays", "[pitfalls]") {
    const Map map = read_json(R"("properties": {"n": "1"}, "propertytypes": {"n": "int"}, "tilesets": [{"firstgid": 1,
        "tiles": {"10": {"type": "ten"}, "9": {"type": "nine"}},
        "tileproperties": {"3": {"on": "true"}}, "tilepropertytypes": {"3": {"on": "bool"}}}])");
    CHECK(property_of(map.properties, "n").value.index() == Property::Value{std::int64_t{}}.index());
    const std::vector<Tile>& tiles = map.tilesets[0].tileset->tiles;
    CHECK(Gids{tiles.at(0).id, tiles.at(1).id, tiles.at(2).id} == Gids{3, 9, 10});
    CHECK(std::get<bool>(property_of(tiles[0].properties, "on").value));
}

TEST_CASE("pitfall 28: positions are reals, perhaps with an exponent", "[pitfalls]") {
    CHECK(first_bounds(read_tmx(objects(R"(<object x="1.23457e+06" y="-0.5" width="2.5e-1"/>)"))) ==
          Rect{1234570, -0.5, 0.25, 0});
}

TEST_CASE("pitfall 29: missing ids are handed out above all that are in use", "[pitfalls]") {
    const Map map = read_tmx(objects(R"(<object/><object id="7"/>)"), R"(nextobjectid="1")");
    CHECK(map.layers[0].objects[0].id == 8);
    CHECK_THAT(written(map, ExportFormat::tmx), Contains(R"(nextlayerid="2" nextobjectid="9")"));
}

TEST_CASE("pitfall 30: frames and Wang tiles name local ids; terrains count from 0 and colours from 1", "[pitfalls]") {
    const Map map =
        read_tmx(R"(<tileset firstgid="50"><terraintypes><terrain name="a"/><terrain name="b"/></terraintypes>
        <tile id="3" terrain="0,,1,0"><animation><frame tileid="3" duration="5"/></animation></tile></tileset>)");
    const Tileset& tileset = *map.tilesets[0].tileset;
    CHECK(tileset.tiles[0].animation.at(0).tile == 3);
    CHECK(tileset.wang_sets.at(0).tiles.at(0).tile == 3);
    CHECK(tileset.wang_sets[0].tiles[0].colours == std::array<std::uint8_t, 8>{0, 0, 0, 1, 0, 2, 0, 1});
}

TEST_CASE("pitfall 31: a project spells it propertyType, in list items too", "[pitfalls]") {
    const MapFolder folder;
    folder.write("game.tiled-project",
                 R"({"propertyTypes": [{"name": "C", "type": "class", "useAs": ["map"], "members": [
        {"name": "one", "type": "string", "propertyType": "E", "value": "x"},
        {"name": "many", "type": "list", "value": [{"type": "int", "propertyType": "F", "value": 1}]}]}]})");
    const Map map = folder.read("map.tmx", tmx_map("", R"(class="C")"));
    CHECK(property_of(map.properties, "one").custom_type == "E");
    CHECK(std::get<Properties>(property_of(map.properties, "many").value).at(0).custom_type == "F");
}

TEST_CASE("pitfall 32: an element means what its parent says", "[pitfalls]") {
    const Map map = read_tmx(R"(<tileset firstgid="1"><tile id="0"><properties><property name="p"/></properties>
        <objectgroup><object/></objectgroup></tile></tileset>
        <layer width="2" height="2"><data><tile gid="1"/></data></layer><unknown><layer/></unknown>)");
    CHECK(map.properties.empty());
    CHECK(map.layers.size() == 1);
    CHECK(map.tilesets[0].tileset->tiles.size() == 1);
    CHECK(gids_of(map.layers[0]) == Gids{1, 0, 0, 0});
}
