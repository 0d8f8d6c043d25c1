#include "read/tiled/assign.hpp"

#include "base/limits.hpp"

namespace tilec {
namespace {

// Tiled 1.9 writes `class` where the other versions write `type`.
void assign_class(std::string& class_name, const Field& field) {
    if (field.name == "class" ? !field.text.empty() : class_name.empty()) class_name = field.text;
}

bool is_second_of(const Field& field, std::string_view first, std::string_view second) {
    if (field.text.empty() || equal_ignoring_case(field.text, first)) return false;
    if (equal_ignoring_case(field.text, second)) return true;
    field.reject(std::string{first} + " or " + std::string{second}, first);
    return false;
}

int extent(const Field& field) {
    return static_cast<int>(field.strict().integer(0, limits::cell_index));
}

double opacity(const Field& field) {
    return std::clamp(field.real(1), 0.0, 1.0);
}

void assign(Geometry& geometry, const Field& field) {
    const std::string_view name = field.name;
    if (name == "orientation") geometry.orientation = field.strict().choice<Orientation>();
    else if (name == "width") geometry.width = extent(field);
    else if (name == "height") geometry.height = extent(field);
    else if (name == "tilewidth") geometry.tile_width = field.strict().tile_size();
    else if (name == "tileheight") geometry.tile_height = field.strict().tile_size();
    else if (name == "hexsidelength")
        geometry.hex_side = static_cast<int>(field.integer(-limits::tile_size, limits::tile_size));
    else if (name == "staggeraxis") geometry.stagger_x = is_second_of(field, "y", "x");
    else if (name == "staggerindex") geometry.stagger_even = is_second_of(field, "odd", "even");
    else if (name == "skewx") geometry.skew_x = static_cast<int>(field.integer(-limits::tile_size, limits::tile_size));
    else if (name == "skewy") geometry.skew_y = static_cast<int>(field.integer(-limits::tile_size, limits::tile_size));
}

void assign(Appearance& appearance, const Field& field) {
    const std::string_view name = field.name;
    if (name == "visible") appearance.visible = field.flag(true);
    else if (name == "locked") appearance.locked = field.flag();
    else if (name == "opacity") appearance.opacity = opacity(field);
    else if (name == "tintcolor") appearance.tint = field.colour();
    else if (name == "offsetx") appearance.offset.x = field.real();
    else if (name == "offsety") appearance.offset.y = field.real();
    else if (name == "parallaxx") appearance.parallax.x = field.real(1);
    else if (name == "parallaxy") appearance.parallax.y = field.real(1);
}

}  // namespace

void assign(Map& map, const Field& field) {
    const std::string_view name = field.name;
    if (name == "version") map.version = field.text;
    else if (name == "tiledversion") map.tiled_version = field.text;
    else if (name == "class") map.class_name = field.text;
    else if (name == "renderorder" && !field.text.empty()) map.render_order = field.choice<RenderOrder>();
    else if (name == "infinite") map.infinite = field.flag();
    else if (name == "parallaxoriginx") map.parallax_origin.x = field.real();
    else if (name == "parallaxoriginy") map.parallax_origin.y = field.real();
    else if (name == "backgroundcolor") map.background = field.colour();
    else if (name == "compressionlevel") map.compression_level = field.any_int(-1);
    else if (name == "nextlayerid") map.next_layer_id = field.count();
    else if (name == "nextobjectid") map.next_object_id = field.count();
    else assign(map.geometry, field);
}

void assign(Layer& layer, const Field& field) {
    const std::string_view name = field.name;
    if (name == "id") layer.id = field.count();
    else if (name == "name") layer.name = field.text;
    else if (name == "class") layer.class_name = field.text;
    else if (name == "mode") layer.blend_mode = field.text;
    else if (name == "color") layer.colour = field.colour();
    else if (name == "draworder") layer.draw_by_index = is_second_of(field, "topdown", "index");
    else if (name == "repeatx") layer.repeat_x = field.flag();
    else if (name == "repeaty") layer.repeat_y = field.flag();
    else if (name == "encoding" && !field.text.empty()) layer.encoding = field.strict().choice<Encoding>();
    else if (name == "compression" && !field.text.empty()) layer.compression = field.strict().choice<Compression>();
    else assign(layer.appearance, field);
}

void assign(Object& object, const Field& field) {
    const std::string_view name = field.name;
    if (name == "id") object.id = field.count();
    else if (name == "x") object.position.x = field.real();
    else if (name == "y") object.position.y = field.real();
    else if (name == "width") object.width = field.real();
    else if (name == "height") object.height = field.real();
    else if (name == "name") object.name = field.text;
    else if (name == "type" || name == "class") assign_class(object.class_name, field);
    else if (name == "gid") object.gid = field.gid();
    else if (name == "rotation") {
        object.rotation = field.real();
        object.stated.rotation = true;
    } else if (name == "visible") {
        object.visible = field.flag(true);
        object.stated.visible = true;
    } else if (name == "opacity") {
        object.opacity = opacity(field);
        object.stated.opacity = true;
    }
}

void assign(Text& text, const Field& field) {
    const std::string_view name = field.name;
    if (name == "text") text.text = field.text;
    else if (name == "fontfamily") text.font_family = field.text;
    else if (name == "pixelsize") text.pixel_size = field.any_int(Text{}.pixel_size);
    else if (name == "color") text.colour = field.colour().value_or(Colour{});
    else if (name == "wrap") text.wrap = field.flag();
    else if (name == "bold") text.bold = field.flag();
    else if (name == "italic") text.italic = field.flag();
    else if (name == "underline") text.underline = field.flag();
    else if (name == "strikeout") text.strikeout = field.flag();
    else if (name == "kerning") text.kerning = field.flag(true);
    else if (name == "halign") text.horizontal_align = field.text;
    else if (name == "valign") text.vertical_align = field.text;
}

void assign(Tileset& tileset, const Field& field) {
    const std::string_view name = field.name;
    if (name == "name") tileset.name = field.text;
    else if (name == "class") tileset.class_name = field.text;
    else if (name == "tilewidth") tileset.tile_width = field.tile_size();
    else if (name == "tileheight") tileset.tile_height = field.tile_size();
    else if (name == "margin") tileset.margin = field.tile_size();
    else if (name == "spacing") tileset.spacing = field.tile_size();
    else if (name == "tilecount") tileset.tile_count = static_cast<int>(field.tile_id());
    else if (name == "columns") tileset.columns = std::max(field.any_int(), 0);
    else if (name == "objectalignment") tileset.object_alignment = field.choice(Alignment::unspecified);
    else if (name == "tilerendersize") tileset.render_at_grid_size = is_second_of(field, "tile", "grid");
    else if (name == "fillmode") tileset.preserve_aspect = is_second_of(field, "stretch", "preserve-aspect-fit");
    else if (name == "backgroundcolor") tileset.background = field.colour();
}

void assign(Tile& tile, const Field& field) {
    const std::string_view name = field.name;
    if (name == "id") tile.id = field.strict().tile_id();
    else if (name == "type" || name == "class") assign_class(tile.class_name, field);
    else if (name == "probability") tile.probability = field.real(1);
    else if (name == "x") tile.part.x = field.cell_index();
    else if (name == "y") tile.part.y = field.cell_index();
    else if (name == "width") tile.part.width = static_cast<int>(field.integer(0, limits::cell_index));
    else if (name == "height") tile.part.height = static_cast<int>(field.integer(0, limits::cell_index));
}

void assign(WangSet& set, const Field& field) {
    if (field.name == "name") set.name = field.text;
    else if (field.name == "class") set.class_name = field.text;
    else if (field.name == "type") set.type = field.text;
    else if (field.name == "tile") set.tile = field.any_int();
}

void assign(WangColour& colour, const Field& field) {
    if (field.name == "name") colour.name = field.text;
    else if (field.name == "class") colour.class_name = field.text;
    else if (field.name == "color") colour.colour = field.colour().value_or(Colour{});
    else if (field.name == "tile") colour.tile = field.any_int();
    else if (field.name == "probability") colour.probability = field.real(1);
}

void assign(Frame& frame, const Field& field) {
    if (field.name == "tileid") frame.tile = field.tile_id();
    else if (field.name == "duration") frame.duration = field.any_int();
}

void assign(Point& point, const Field& field) {
    if (field.name == "x") point.x = field.real();
    else if (field.name == "y") point.y = field.real();
}

void assign(CellRect& area, const Field& field) {
    if (field.name == "x") area.x = field.cell_index();
    else if (field.name == "y") area.y = field.cell_index();
    else if (field.name == "width") area.width = extent(field);
    else if (field.name == "height") area.height = extent(field);
}

void assign(MapTileset& entry, const Field& field, const Path& folder) {
    if (field.name == "firstgid")
        entry.first_gid = static_cast<std::uint32_t>(field.strict().integer(1, Gid::max_number));
    else if (field.name == "source") entry.source = FileRef::resolve(field.text, folder);
}

void assign(ExportSettings& settings, const Field& field, const Path& folder) {
    if (field.name == "target") settings.target = FileRef::resolve(field.text, folder);
    else if (field.name == "format") settings.format = field.text;
}

void assign_chunk_size(Map& map, const Field& field) {
    constexpr int smallest = 4, usual = Map::usual_chunk_size;
    if (field.name != "width" && field.name != "height") return;
    const int size = field.tile_size();
    (field.name == "width" ? map.chunk_width : map.chunk_height) = size == 0 ? usual : std::max(size, smallest);
}

void assign_grid(Tileset& tileset, const Field& field) {
    if (field.name == "orientation") tileset.isometric_grid = field.text == "isometric";
    else if (field.name == "width") tileset.grid_width = field.tile_size();
    else if (field.name == "height") tileset.grid_height = field.tile_size();
}

void assign_transformations(Tileset& tileset, const Field& field) {
    if (field.name == "hflip") tileset.may_flip_x = field.flag();
    else if (field.name == "vflip") tileset.may_flip_y = field.flag();
    else if (field.name == "rotate") tileset.may_rotate = field.flag();
    else if (field.name == "preferuntransformed") tileset.prefer_untransformed = field.flag();
}

std::optional<Shape> shape_marked_by(std::string_view name) {
    const auto shape = from_name<Shape>(name);
    return shape == Shape::rectangle || shape == Shape::tile ? std::nullopt : shape;
}

}  // namespace tilec
