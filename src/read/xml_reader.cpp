#include "read/assign.hpp"
#include "read/front_end.hpp"
#include "read/tally.hpp"
#include "read/tile_data.hpp"
#include "read/wang.hpp"

#include <fmt/core.h>
#include <tinyxml2.h>

namespace tilec {
namespace {

using Element = tinyxml2::XMLElement;

std::string_view view(const char* text) {
    return text ? text : "";
}

Failure syntax_failure(const tinyxml2::XMLDocument& document, const Source& source) {
    const std::string_view text = trim(source.text());
    const Location where{source.file, std::max(document.ErrorLineNum(), 1)};
    const char* const remedy = "Mend the XML there, or restore the file from version control.";
    const tinyxml2::XMLError error = document.ErrorID();
    if (error == tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED)
        return {Code::limit_exceeded, "the XML is nested too deeply", "Use fewer groups inside groups.", where};
    if (error == tinyxml2::XML_ERROR_MISMATCHED_ELEMENT)
        return {Code::syntax_error, "the XML element that opens here is closed by another's tag", remedy, where};
    if (!text.ends_with('>') || error == tinyxml2::XML_ERROR_PARSING)
        return {Code::syntax_error, "the XML element that opens here is never closed; the file may be cut off", remedy,
                where};
    const bool in_attribute = error == tinyxml2::XML_ERROR_PARSING_ATTRIBUTE;
    return {Code::syntax_error, in_attribute ? "an XML attribute is malformed or repeated" : "the XML is malformed",
            remedy, where};
}

class XmlReader {
public:
    XmlReader(Source source, const Links& links)
        : file_{source.file}, folder_{to_path(file_).parent_path()}, links_{links} {
        if (document_.Parse(source.text().data(), source.text().size()) == tinyxml2::XML_SUCCESS) return;
        source.refuse_conflict_markers();
        throw syntax_failure(document_, source);
    }

    // Reads the root, which must be called `name`, and gives any Failure its place.
    template <class Result>
    Result read(std::string_view name, Result (XmlReader::*read_root)(const Element&)) {
        try {
            const Element* root = document_.RootElement();
            if (!root || root->Name() != name)
                throw Failure{Code::map_invalid,
                              fmt::format("the file holds {} where a <{}> is needed",
                                          root ? quote(root->Name()) : "no element", name),
                              fmt::format("Name a Tiled {} file instead.", name)};
            line_ = root->GetLineNum();
            return (this->*read_root)(*root);
        } catch (Failure& failure) {
            failure.locate({file_, line_});
            throw;
        }
    }

    Map map(const Element& element) {
        Map map{.file = file_, .line = line_};
        assign_all(element, map);
        children(element, [&](std::string_view name, const Element& child) {
            if (name == "tileset") map.tilesets.push_back(map_tileset(child));
            else if (name == "properties") add_properties(child, map.properties);
            else if (name == "editorsettings") editor_settings(child, map.export_settings, &map);
            else add_layer(name, child, map.layers);
        });
        decode_tile_data(map.layers, std::move(encoded_));
        return map;
    }

    Tileset tileset(const Element& element) {
        Tileset tileset{.file = file_, .line = line_};
        WangSetBuilder terrains;
        assign_all(element, tileset);
        children(element, [&](std::string_view name, const Element& child) {
            if (name == "tile") tileset.tiles.push_back(tile(child, terrains));
            else if (name == "image") tileset.image = image(child);
            else if (name == "tileoffset") assign_all(child, tileset.tile_offset);
            else if (name == "grid") fields(child, [&](const Field& field) { assign_grid(tileset, field); });
            else if (name == "transformations")
                fields(child, [&](const Field& field) { assign_transformations(tileset, field); });
            else if (name == "properties") add_properties(child, tileset.properties);
            else if (name == "editorsettings") editor_settings(child, tileset.export_settings, nullptr);
            else if (name == "wangsets")
                children(child, "wangset", [&](const Element& set) { tileset.wang_sets.push_back(wang_set(set)); });
            else if (name == "terraintypes")
                children(child, "terrain", [&](const Element& terrain) {
                    terrains.add_colour(wang_colour(terrain), WangSetBuilder::List::all);
                });
        });
        terrains.finish_terrains(tileset);
        return tileset;
    }

    Template object_template(const Element& element) {
        Template result;
        MapTileset entry;
        children(element, "tileset", [&](const Element& child) { entry = map_tileset(child); });
        children(element, "object", [&](const Element& child) { read_object(child, result.object); });
        result.first_gid = entry.first_gid;
        result.tileset_source = entry.source;
        return result;
    }

    std::vector<ClassType> object_types(const Element& element) {
        std::vector<ClassType> types;
        children(element, "objecttype", [&](const Element& child) {
            types.push_back({std::string{view(child.Attribute("name"))}, {Use::object, Use::tile}});
            add_properties(child, types.back().members);
        });
        return types;
    }

private:
    template <class Visit>
    void children(const Element& element, Visit&& visit) {
        for (const Element* child = element.FirstChildElement(); child; child = child->NextSiblingElement()) {
            line_ = child->GetLineNum();
            visit(std::string_view{child->Name()}, *child);
        }
        line_ = element.GetLineNum();
    }

    template <class Visit>
    void children(const Element& element, std::string_view wanted, Visit&& visit) {
        children(element, [&](std::string_view name, const Element& child) {
            if (name == wanted) visit(child);
        });
    }

    template <class Visit>
    static void fields(const Element& element, Visit&& visit) {
        for (const tinyxml2::XMLAttribute* each = element.FirstAttribute(); each; each = each->Next())
            visit(Field{each->Name(), each->Value()});
    }

    template <class Target>
    static void assign_all(const Element& element, Target& target) {
        fields(element, [&](const Field& field) { assign(target, field); });
    }

    Property property(const Element& element) {
        Property property{.line = line_};
        std::string_view type, value;
        fields(element, [&](const Field& field) {
            if (field.name == "name") property.name = field.text;
            else if (field.name == "type") type = field.text;
            else if (field.name == "value" || field.name == "default") value = field.text;
            else if (field.name == "propertytype") property.custom_type = field.text;
        });
        if (type != "class" && type != "list") {
            property.value = std::string{value.empty() ? view(element.GetText()) : value};
            declare_type(property, type, folder_);
            return property;
        }
        Properties parts;
        tally_.nest([&] {
            if (type == "list")
                children(element, "item", [&](const Element& item) { parts.push_back(this->property(item)); });
            else children(element, "properties", [&](const Element& members) { add_properties(members, parts); });
        });
        property.type = type == "list" ? PropertyType::list : PropertyType::class_value;
        property.value = std::move(parts);
        return property;
    }

    void add_properties(const Element& element, Properties& properties) {
        children(element, "property", [&](const Element& child) { properties.push_back(property(child)); });
        sort_properties(properties);
    }

    void editor_settings(const Element& element, ExportSettings& settings, Map* map) {
        children(element, [&](std::string_view name, const Element& child) {
            if (name == "export") fields(child, [&](const Field& field) { assign(settings, field, folder_); });
            else if (name == "chunksize" && map)
                fields(child, [&](const Field& field) { assign_chunk_size(*map, field); });
        });
    }

    Image image(const Element& element) {
        Image image{.line = line_};
        fields(element, [&](const Field& field) {
            if (field.name == "source") image.source = FileRef::resolve(field.text, folder_);
            else if (field.name == "width") image.width = std::max(field.any_int(), 0);
            else if (field.name == "height") image.height = std::max(field.any_int(), 0);
            else if (field.name == "trans") image.transparent = field.colour();
            else if (field.name == "format") image.format = field.text;
        });
        children(element, "data", [&](const Element& data) { image.embedded = decode_base64(view(data.GetText())); });
        return image;
    }

    MapTileset map_tileset(const Element& element) {
        MapTileset entry{.line = line_};
        fields(element, [&](const Field& field) { assign(entry, field, folder_); });
        if (!entry.source.empty()) return entry;
        Tileset embedded = tileset(element);
        links_.resolve_embedded(embedded);
        entry.tileset = std::make_shared<const Tileset>(std::move(embedded));
        return entry;
    }

    Tile tile(const Element& element, WangSetBuilder& terrains) {
        Tile tile{.line = line_};
        assign_all(element, tile);
        if (const char* corners = element.Attribute("terrain")) terrains.add_terrain_tile(tile.id, corners);
        children(element, [&](std::string_view name, const Element& child) {
            if (name == "properties") add_properties(child, tile.properties);
            else if (name == "image") tile.image = image(child);
            else if (name == "objectgroup") tile.shapes = layer(LayerKind::objects, child);
            else if (name == "animation")
                children(child, "frame",
                         [&](const Element& frame) { assign_all(frame, tile.animation.emplace_back()); });
        });
        return tile;
    }

    WangColour wang_colour(const Element& element) {
        WangColour colour;
        assign_all(element, colour);
        children(element, "properties", [&](const Element& child) { add_properties(child, colour.properties); });
        return colour;
    }

    WangSet wang_set(const Element& element) {
        using List = WangSetBuilder::List;
        WangSetBuilder builder;
        assign_all(element, builder.set);
        children(element, [&](std::string_view name, const Element& child) {
            if (name == "wangtile")
                builder.add_tile(Field{"tileid", view(child.Attribute("tileid"))}.tile_id(),
                                 view(child.Attribute("wangid")));
            else if (name == "wangcolor") builder.add_colour(wang_colour(child), List::all);
            else if (name == "wangedgecolor") builder.add_colour(wang_colour(child), List::edge);
            else if (name == "wangcornercolor") builder.add_colour(wang_colour(child), List::corner);
            else if (name == "properties") add_properties(child, builder.set.properties);
        });
        return builder.finish();
    }

    void add_layer(std::string_view name, const Element& element, std::vector<Layer>& layers) {
        constexpr auto tags = spellings("layer", "objectgroup", "imagelayer", "group");
        const auto* const tag = std::ranges::find(tags, name);
        if (tag == tags.end()) return;
        tally_.count_layer();
        layers.push_back(layer(static_cast<LayerKind>(tag - tags.begin()), element));
    }

    Layer layer(LayerKind kind, const Element& element) {
        Layer layer{.kind = kind, .line = line_};
        assign_all(element, layer);
        if (kind == LayerKind::image && !element.Attribute("offsetx")) assign_all(element, layer.appearance.offset);
        if (kind == LayerKind::tiles) encoded_.push_back(layer_data(element, layer));
        children(element, [&](std::string_view name, const Element& child) {
            if (name == "object" && kind == LayerKind::objects) read_object(child, layer.objects.emplace_back());
            else if (name == "properties") add_properties(child, layer.properties);
            else if (name == "image" && kind == LayerKind::image) layer.image = image(child);
            else if (kind == LayerKind::group) tally_.nest([&] { add_layer(name, child, layer.layers); });
        });
        return layer;
    }

    std::vector<EncodedChunk> layer_data(const Element& element, Layer& layer) {
        CellRect area;
        assign_all(element, area);
        std::vector<EncodedChunk> chunks;
        const Element* data = element.FirstChildElement("data");
        if (!data) return chunks;
        line_ = data->GetLineNum();
        layer.encoding = Encoding::xml;
        assign_all(*data, layer);
        children(*data, "chunk", [&](const Element& child) {
            CellRect part;
            assign_all(child, part);
            chunks.push_back(chunk(child, {area.x + part.x, area.y + part.y, part.width, part.height}, layer.encoding));
        });
        if (chunks.empty() && !data->NoChildren()) chunks.push_back(chunk(*data, area, layer.encoding));
        return chunks;
    }

    EncodedChunk chunk(const Element& element, const CellRect& area, Encoding encoding) {
        EncodedChunk chunk{area, line_};
        if (encoding != Encoding::xml) {
            chunk.text = [&element] { return view(element.GetText()); };
            return chunk;
        }
        if (element.GetText())
            throw Failure{Code::map_invalid, "the layer's data is text, but names no encoding",
                          R"(Add encoding="csv" or encoding="base64" to <data>.)"};
        children(element, "tile", [&](const Element& cell) {
            const char* gid = cell.Attribute("gid");
            chunk.listed.push_back(gid ? Field{"gid", gid}.gid() : Gid{});
        });
        return chunk;
    }

    void read_object(const Element& element, Object& object) {
        tally_.count_object();
        object.line = line_;
        fields(element, [&](const Field& field) {
            if (field.name != "template") assign(object, field);
            else if (!field.text.empty())
                object.from_template = links_.find_template(FileRef::resolve(field.text, folder_));
        });
        children(element, [&](std::string_view name, const Element& child) {
            if (name == "properties") add_properties(child, object.properties);
            else if (const auto shape = shape_marked_by(name)) read_shape(child, *shape, object);
        });
    }

    static void read_shape(const Element& element, Shape shape, Object& object) {
        object.shape = shape;
        object.stated.shape = true;
        if (shape == Shape::text) {
            Text text{std::string{view(element.GetText())}};
            assign_all(element, text);
            object.text = std::make_shared<const Text>(std::move(text));
        }
        for (const std::string_view pair : split(view(element.Attribute("points")), ' ')) {
            if (trim(pair).empty()) continue;
            const std::vector<std::string_view> parts = split(pair, ',');
            if (parts.size() != 2) throw Field{"points", pair}.invalid("pairs such as 8,-2.5");
            object.points.push_back({Field{"points", parts[0]}.real(), Field{"points", parts[1]}.real()});
        }
    }

    std::string file_;
    Path folder_;
    const Links& links_;
    tinyxml2::XMLDocument document_;
    int line_ = 1;
    Tally tally_;
    std::vector<std::vector<EncodedChunk>> encoded_;
};

// The document has its own copy of the text, so the source is freed before the cells take their memory.
template <class Result>
Result read_xml(Source source, const Links& links, std::string_view root,
                Result (XmlReader::*read_root)(const Element&)) {
    XmlReader reader{std::move(source), links};
    return reader.read(root, read_root);
}

}  // namespace

Map read_xml_map(Source source, const Links& links) {
    return read_xml(std::move(source), links, "map", &XmlReader::map);
}

Tileset read_xml_tileset(Source source, const Links& links) {
    return read_xml(std::move(source), links, "tileset", &XmlReader::tileset);
}

Template read_xml_template(Source source, const Links& links) {
    return read_xml(std::move(source), links, "template", &XmlReader::object_template);
}

std::vector<ClassType> read_xml_object_types(Source source) {
    return read_xml(std::move(source), {}, "objecttypes", &XmlReader::object_types);
}

std::optional<std::string> xml_root_name(const Source& source) {
    tinyxml2::XMLDocument document;
    document.Parse(source.text().data(), source.text().size());
    if (document.Error() || !document.RootElement()) return std::nullopt;
    return document.RootElement()->Name();
}

}  // namespace tilec
