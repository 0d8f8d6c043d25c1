#include "diff/facts.hpp"

#include "base/text.hpp"

#include <cmath>
#include <fmt/format.h>
#include <unordered_map>
#include <zlib.h>

namespace tilec {
namespace {

// TMX keeps six digits of a position or size where JSON keeps fifteen, so later digits are not compared.
std::string text_of(double number) {
    if (number == std::trunc(number) || std::abs(number) >= 1e5) return std::to_string(std::llround(number));
    return fmt::format("{:.6g}", number);
}

std::string text_of(Point point) {
    return text_of(point.x) + ", " + text_of(point.y);
}

std::string text_of(bool flag) {
    return flag ? "true" : "false";
}

std::string text_of(std::optional<Colour> colour) {
    return colour ? to_text(*colour) : "";
}

std::string spell_size(double width, double height) {
    return text_of(width) + " x " + text_of(height);
}

// Not cut short as in a message, since the difference may be at the end.
std::string in_quotes(std::string_view text) {
    return fmt::format("'{}'", text);
}

std::string unless_empty(std::string_view text) {
    return text.empty() ? "" : in_quotes(text);
}

Fact pixel_fact(std::string name, std::string value) {
    return {.name = std::move(name), .value = std::move(value), .is_in_pixels = true};
}

// Each format rounds lengths in its own way, and rounding twice can change the last digit.
bool are_nearly_equal(std::string_view a, std::string_view b) {
    constexpr double hair = 0.011;
    const auto number = [](std::string_view word) {
        if (word.starts_with('(')) word.remove_prefix(1);
        return parse_real(word.substr(0, word.find_first_of(",)")));
    };
    return std::ranges::equal(split(a, ' '), split(b, ' '), [&](std::string_view one, std::string_view other) {
        const std::optional<double> x = number(one), y = number(other);
        return x && y ? std::abs(*x - *y) < hair : one == other;
    });
}

Fact file_fact(std::string name, const FileRef& file, const Path& folder) {
    return {std::move(name), in_quotes(file.relative_to(folder)), file.path};
}

// JSON does not keep the types of a class's members, so types are compared only for properties outside a class.
std::string text_of(const Property& property, bool with_type) {
    const bool is_text = property.type == PropertyType::string || property.type == PropertyType::colour;
    const bool type_shows = property.type == PropertyType::string || property.type == PropertyType::integer ||
                            property.type == PropertyType::boolean;
    const std::string value = is_text ? in_quotes(property.text()) : property.text();
    if (!with_type || (type_shows && property.custom_type.empty())) return value;
    const std::string_view type = property.custom_type.empty() ? name_of(property.type) : property.custom_type;
    return value.empty() ? fmt::format("({})", type) : fmt::format("{} ({})", value, type);
}

void add_property(Facts& facts, const std::string& name, const Property& property, const Path& folder, bool at_top) {
    if (const auto* file = std::get_if<FileRef>(&property.value))
        return facts.push_back(file_fact(name, *file, folder));
    facts.push_back({name, text_of(property, at_top)});
    if (const auto* members = std::get_if<Properties>(&property.value)) {
        const bool is_list = property.type == PropertyType::list;
        for (std::size_t i = 0; i < members->size(); ++i)
            add_property(facts, is_list ? fmt::format("{}[{}]", name, i) : name + "." + (*members)[i].name,
                         (*members)[i], folder, is_list && at_top);
    }
}

template <class Owner>
void add_class_and_properties(Facts& facts, const Owner& owner, const Path& folder, const std::string& prefix = {}) {
    facts.push_back({prefix + "class", unless_empty(owner.class_name)});
    for (const Property& property : owner.properties)
        add_property(facts, prefix + "property " + property.name, property, folder, true);
}

void add_image(Facts& facts, const Image& image, const Path& folder) {
    if (!image.source.empty()) facts.push_back(file_fact("image", image.source, folder));
    if (!image.embedded.empty())
        facts.push_back({"image", fmt::format("embedded, checksum {:08x}",
                                              crc32_z(0, reinterpret_cast<const Bytef*>(image.embedded.data()),
                                                      image.embedded.size()))});
    facts.push_back({"transparent colour", text_of(image.transparent)});
}

void add_text(Facts& facts, const Text& text) {
    std::string style = fmt::format("{} {} px, {}, {} {}", in_quotes(text.font_family), text.pixel_size,
                                    to_text(text.colour), text.vertical_align, text.horizontal_align);
    for (const auto& [is_set, word] : {std::pair{text.wrap, "wrapped"},
                                       {text.bold, "bold"},
                                       {text.italic, "italic"},
                                       {text.underline, "underlined"},
                                       {text.strikeout, "struck out"},
                                       {!text.kerning, "not kerned"}})
        if (is_set) style += fmt::format(", {}", word);
    facts.insert(facts.end(), {{"text", in_quotes(text.text)}, {"text style", style}});
}

void add_wang_set(Facts& facts, const WangSet& set, const std::string& name, const Path& folder) {
    facts.push_back({name, fmt::format("{} ({})", in_quotes(set.name), set.type)});
    add_class_and_properties(facts, set, folder, name + " ");
    for (std::size_t i = 0; i < set.colours.size(); ++i) {
        const WangColour& colour = set.colours[i];
        const std::string label = fmt::format("{} colour {}", name, i + 1);
        facts.push_back({label, fmt::format("{} {}, probability {}", in_quotes(colour.name), to_text(colour.colour),
                                            text_of(colour.probability))});
        add_class_and_properties(facts, colour, folder, label + " ");
    }
    for (const WangTile& tile : set.tiles)
        facts.push_back({fmt::format("{} tile {}", name, tile.tile), fmt::to_string(fmt::join(tile.colours, ","))});
}

}  // namespace

Facts facts_of(const Map& map, const Path& folder) {
    const Geometry& geometry = map.geometry;
    Facts facts{{"orientation", std::string{name_of(geometry.orientation)}},
                {"size", map.infinite ? "infinite" : spell_size(geometry.width, geometry.height)},
                {"tile size", spell_size(geometry.tile_width, geometry.tile_height)},
                {"render order", std::string{name_of(map.render_order)}},
                {"background", text_of(map.background)},
                {"parallax origin", text_of(map.parallax_origin)}};
    if (geometry.is_staggered())
        facts.push_back({"stagger", fmt::format("{} {}", geometry.stagger_even ? "even" : "odd",
                                                geometry.stagger_x ? "columns" : "rows")});
    if (geometry.orientation == Orientation::hexagonal)
        facts.push_back({"hex side", std::to_string(geometry.hex_side)});
    if (geometry.orientation == Orientation::oblique)
        facts.push_back({"skew", fmt::format("{}, {}", geometry.skew_x, geometry.skew_y)});
    add_class_and_properties(facts, map, folder);
    return facts;
}

Facts facts_of(const Tileset& tileset, const Path& folder) {
    Facts facts{{"name", in_quotes(tileset.name)},
                {"tile offset", text_of(tileset.tile_offset)},
                {"object alignment", std::string{name_of(tileset.object_alignment)}},
                {"render size", tileset.render_at_grid_size ? "grid" : "tile"},
                {"fill mode", tileset.preserve_aspect ? "preserve-aspect-fit" : "stretch"}};
    if (!tileset.is_collection())
        facts.insert(facts.end(), {{"tile size", spell_size(tileset.tile_width, tileset.tile_height)},
                                   {"margin", std::to_string(tileset.margin)},
                                   {"spacing", std::to_string(tileset.spacing)},
                                   {"columns", std::to_string(tileset.columns)}});
    if (tileset.isometric_grid)
        facts.push_back({"isometric grid", spell_size(tileset.grid_width, tileset.grid_height)});
    add_image(facts, tileset.image, folder);
    add_class_and_properties(facts, tileset, folder);
    for (std::size_t i = 0; i < tileset.wang_sets.size(); ++i)
        add_wang_set(facts, tileset.wang_sets[i], fmt::format("terrain set {}", i + 1), folder);
    return facts;
}

Facts facts_of(const Tile& tile, const Path& folder) {
    std::vector<std::string> frames;
    for (const Frame& frame : tile.animation)
        frames.push_back(fmt::format("#{} for {} ms", frame.tile, frame.duration));
    Facts facts{{"probability", text_of(tile.probability)}, {"animation", join(frames, ", ")}};
    add_image(facts, tile.image, folder);
    if (!tile.part.empty() && tile.part != CellRect{0, 0, tile.image.best_width(), tile.image.best_height()})
        facts.push_back({"part of the image", fmt::format("{} x {} at {}, {}", tile.part.width, tile.part.height,
                                                          tile.part.x, tile.part.y)});
    add_class_and_properties(facts, tile, folder);
    for (std::size_t i = 0; tile.shapes && i < tile.shapes->objects.size(); ++i) {
        for (Fact& fact : facts_of(tile.shapes->objects[i], folder)) {
            fact.name = fmt::format("collision shape {} {}", i + 1, fact.name);
            facts.push_back(std::move(fact));
        }
    }
    return facts;
}

Facts facts_of(const PlacedLayer& placed, const Path& folder) {
    const Layer& layer = *placed.layer;
    const Appearance& appearance = placed.appearance;
    Facts facts{{"visible", text_of(appearance.visible)},
                {"opacity", text_of(appearance.opacity)},
                {"tint", appearance.tint == Colour{255, 255, 255} ? "" : text_of(appearance.tint)},
                pixel_fact("offset", text_of(appearance.offset)),
                {"parallax", text_of(appearance.parallax)},
                {"blend mode", layer.blend_mode}};
    if (layer.kind == LayerKind::objects) facts.push_back({"draw order", layer.draw_by_index ? "index" : "topdown"});
    if (layer.kind == LayerKind::image)
        facts.insert(facts.end(), {{"repeat x", text_of(layer.repeat_x)}, {"repeat y", text_of(layer.repeat_y)}});
    add_image(facts, layer.image, folder);
    add_class_and_properties(facts, layer, folder);
    return facts;
}

Facts facts_of(const Object& object, const Path& folder) {
    const bool has_points = object.shape == Shape::polygon || object.shape == Shape::polyline;
    std::vector<std::string> points;
    for (const Point point : object.points) points.push_back("(" + text_of(point) + ")");
    Facts facts{
        {"name", unless_empty(object.name)},
        {"shape", std::string{name_of(object.shape)}},
        pixel_fact("position", text_of(object.position)),
        pixel_fact("size", has_points || object.shape == Shape::point ? "" : spell_size(object.width, object.height)),
        pixel_fact("points", has_points ? join(points, " ") : ""),
        {"rotation", text_of(object.rotation)},
        {"opacity", text_of(object.opacity)},
        {"visible", text_of(object.visible)}};
    if (object.text) add_text(facts, *object.text);
    add_class_and_properties(facts, object, folder);
    return facts;
}

std::vector<FieldChange> compare(const Facts& before, const Facts& after) {
    const auto same = [](const Fact& a, const Fact& b) {
        return a.name == b.name && (a.value == b.value || (!a.file.empty() && a.file == b.file) ||
                                    (b.is_in_pixels && are_nearly_equal(a.value, b.value)));
    };
    if (std::ranges::equal(before, after, same)) return {};

    std::unordered_multimap<std::string_view, const Fact*> unmatched;
    for (const Fact& fact : before) unmatched.emplace(fact.name, &fact);
    std::vector<FieldChange> changes;
    for (const Fact& fact : after) {
        const auto found = unmatched.find(fact.name);
        const Fact old = found == unmatched.end() ? Fact{fact.name} : *unmatched.extract(found).mapped();
        if (!same(old, fact)) changes.push_back({fact.name, old.value, fact.value});
    }
    for (const Fact& fact : before)
        if (unmatched.contains(fact.name) && !fact.value.empty()) changes.push_back({fact.name, fact.value, ""});
    return changes;
}

std::vector<FieldChange> notable(const Facts& facts, const Facts& blank, Change::Kind kind) {
    std::vector<FieldChange> fields = compare(blank, facts);
    std::erase_if(fields, [](const FieldChange& field) { return field.after.empty(); });
    for (FieldChange& field : fields) {
        field.before.clear();
        if (kind == Change::Kind::removed) field.before.swap(field.after);
    }
    return fields;
}

std::string fingerprint(const Facts& facts) {
    std::string all;
    for (const Fact& fact : facts) all.append(fact.name).append(1, '\0').append(fact.value).append(1, '\0');
    return all;
}

}  // namespace tilec
