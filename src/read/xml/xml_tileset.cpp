#include "read/xml/xml_tileset.hpp"

#include "read/tiled/assign.hpp"
#include "read/tiled/wang.hpp"

namespace tilec {
namespace {

Tile tile(XmlFile& xml, XmlLayers& layers, const Element& element, WangSetBuilder& terrains) {
    xml.counter().count_tile();
    Tile tile{.line = xml.line()};
    xml.assign_all(element, tile);
    if (const char* corners = element.Attribute("terrain"))
        terrains.add_terrain_tile(tile.id, {"terrain", corners, &xml.log()});
    xml.children(element, [&](std::string_view name, const Element& child) {
        if (name == "properties") xml.add_properties(child, tile.properties);
        else if (name == "image") tile.image = xml.image(child);
        else if (name == "objectgroup") tile.shapes = layers.layer(LayerKind::objects, child);
        else if (name == "animation")
            xml.children(child, "frame",
                         [&](const Element& frame) { xml.assign_all(frame, tile.animation.emplace_back()); });
        else xml.skip(child);
    });
    return tile;
}

WangColour wang_colour(XmlFile& xml, const Element& element) {
    WangColour colour;
    xml.assign_all(element, colour);
    xml.children(element, "properties", [&](const Element& child) { xml.add_properties(child, colour.properties); });
    return colour;
}

WangSet wang_set(XmlFile& xml, const Element& element) {
    using List = WangSetBuilder::List;
    xml.counter().count_set();
    WangSetBuilder builder;
    xml.assign_all(element, builder.set);
    xml.children(element, [&](std::string_view name, const Element& child) {
        if (name == "wangtile")
            builder.add_tile(Field{"tileid", XmlFile::attribute(child, "tileid"), &xml.log()}.tile_id(),
                             {"wangid", XmlFile::attribute(child, "wangid"), &xml.log()});
        else if (name == "wangcolor") builder.add_colour(wang_colour(xml, child), List::all);
        else if (name == "wangedgecolor") builder.add_colour(wang_colour(xml, child), List::edge);
        else if (name == "wangcornercolor") builder.add_colour(wang_colour(xml, child), List::corner);
        else if (name == "properties") xml.add_properties(child, builder.set.properties);
        else xml.skip(child);
    });
    return builder.finish();
}

}  // namespace

Tileset read_tileset(XmlFile& xml, XmlLayers& layers, const Element& element) {
    Tileset tileset{.file = xml.file(), .line = xml.line()};
    WangSetBuilder terrains;
    xml.assign_all(element, tileset);
    xml.children(element, [&](std::string_view name, const Element& child) {
        if (name == "tile") tileset.tiles.push_back(tile(xml, layers, child, terrains));
        else if (name == "image") tileset.image = xml.image(child);
        else if (name == "tileoffset") xml.assign_all(child, tileset.tile_offset);
        else if (name == "grid") xml.fields(child, [&](const Field& field) { assign_grid(tileset, field); });
        else if (name == "transformations")
            xml.fields(child, [&](const Field& field) { assign_transformations(tileset, field); });
        else if (name == "properties") xml.add_properties(child, tileset.properties);
        else if (name == "editorsettings")
            xml.children(child, "export", [&](const Element& settings) {
                xml.assign_all(settings, tileset.export_settings, xml.folder());
            });
        else if (name == "wangsets")
            xml.children(child, "wangset",
                         [&](const Element& set) { tileset.wang_sets.push_back(wang_set(xml, set)); });
        else if (name == "terraintypes")
            xml.children(child, "terrain", [&](const Element& terrain) {
                terrains.add_colour(wang_colour(xml, terrain), WangSetBuilder::List::all);
            });
        else xml.skip(child);
    });
    terrains.finish_terrains(tileset);
    return tileset;
}

}  // namespace tilec
