#include "read/tiled/assign.hpp"
#include "read/tiled/front_end.hpp"
#include "read/xml/xml_tileset.hpp"

namespace tilec {
namespace {

MapTileset map_tileset(XmlFile& xml, XmlLayers& layers, const Element& element, const Links& links) {
    xml.counter().count_set();
    MapTileset entry{.line = xml.line()};
    xml.assign_all(element, entry, xml.folder());
    if (entry.source.empty()) entry.tileset = links.resolve_embedded(read_tileset(xml, layers, element));
    return entry;
}

void read_editor_settings(XmlFile& xml, const Element& element, Map& map) {
    xml.children(element, [&](std::string_view name, const Element& child) {
        if (name == "export") xml.assign_all(child, map.export_settings, xml.folder());
        else if (name == "chunksize") xml.fields(child, [&](const Field& field) { assign_chunk_size(map, field); });
        else xml.skip(child);
    });
}

}  // namespace

Map read_xml_map(Source source, const Links& links) {
    XmlFile xml{std::move(source), "map"};
    XmlLayers layers{xml, links};
    return xml.read([&](const Element& root) {
        Map map{.file = xml.file(), .line = xml.line()};
        xml.assign_all(root, map);
        xml.children(root, [&](std::string_view name, const Element& child) {
            if (name == "tileset") map.tilesets.push_back(map_tileset(xml, layers, child, links));
            else if (name == "properties") xml.add_properties(child, map.properties);
            else if (name == "editorsettings") read_editor_settings(xml, child, map);
            else layers.add_layer(name, child, map.layers);
        });
        decode_tile_data(map, layers.take_encoded(), links.stripped);
        return map;
    });
}

Tileset read_xml_tileset(Source source, const Links& links) {
    XmlFile xml{std::move(source), "tileset"};
    XmlLayers layers{xml, links};
    return xml.read([&](const Element& root) { return read_tileset(xml, layers, root); });
}

Template read_xml_template(Source source, const Links& links) {
    XmlFile xml{std::move(source), "template"};
    XmlLayers layers{xml, links};
    return xml.read([&](const Element& root) {
        Object object;
        MapTileset entry;
        xml.children(root, [&](std::string_view name, const Element& child) {
            if (name == "object") layers.read_object(child, object);
            else if (name == "tileset") xml.assign_all(child, entry, xml.folder());
            else xml.skip(child);
        });
        return Template{.object = std::move(object), .first_gid = entry.first_gid, .tileset_source = entry.source};
    });
}

Project read_xml_object_types(Source source) {
    XmlFile xml{std::move(source), "objecttypes"};
    return xml.read([&](const Element& root) {
        Project types;
        xml.children(root, "objecttype", [&](const Element& child) {
            types.classes.push_back({std::string{XmlFile::attribute(child, "name")}, {Use::object, Use::tile}});
            xml.add_properties(child, types.classes.back().members);
        });
        return types;
    });
}

}  // namespace tilec
