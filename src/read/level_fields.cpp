#include "read/level_fields.hpp"

#include "base/text.hpp"
#include "read/tile_data.hpp"

#include <cmath>
#include <fmt/core.h>

namespace tilec {

Fields::Fields(const File& owner, Value value, std::string_view key) : file{owner}, record_{value} {
    checked(value, Kind::record, key);
}

Failure Fields::invalid(std::string_view key) const {
    return {Code::map_invalid,
            fmt::format("the level's {} holds a value that it cannot have", quote(key)),
            "Correct it as the level's schema describes, or convert the level's map again.",
            {file.name, line()}};
}

Value Fields::checked(Value value, Kind kind, std::string_view key) const {
    if (value.exists() && value.kind() != kind) throw invalid(key);
    return value;
}

std::string Fields::text(std::string_view key, std::string_view fallback) const {
    return std::string{member(key, Kind::text).text(fallback)};
}

bool Fields::flag(std::string_view key, bool fallback) const {
    return member(key, Kind::boolean).boolean(fallback);
}

std::int64_t Fields::integer(std::string_view key, std::int64_t low, std::int64_t high, std::int64_t fallback) const {
    const std::int64_t value = member(key, Kind::integer).integer(fallback);
    if (value < low || value > high) throw invalid(key);
    return value;
}

int Fields::count(std::string_view key, std::int64_t high) const {
    return static_cast<int>(integer(key, 0, high));
}

// Offsets and projection can carry a position on the screen past the limit on those that a map states.
double Fields::number(Value value, std::string_view key) const {
    constexpr double far = 64.0 * limits::pixels;
    if (std::abs(value.number(2 * far)) > far) throw invalid(key);
    return value.number();
}

double Fields::real(std::string_view key, double fallback) const {
    return has(key) ? number(record_[key], key) : fallback;
}

Point Fields::point(std::string_view key, Point fallback) const {
    const Value pair = member(key, Kind::list);
    return pair.exists() ? Point{number(pair[0], key), number(pair[1], key)} : fallback;
}

Cell Fields::pair(std::string_view key, std::int64_t low, std::int64_t high) const {
    const Point pair = point(key);
    if (std::min(pair.x, pair.y) < static_cast<double>(low) || std::max(pair.x, pair.y) > static_cast<double>(high))
        throw invalid(key);
    return {static_cast<int>(pair.x), static_cast<int>(pair.y)};
}

Rect Fields::rect(std::string_view key) const {
    const Value box = member(key, Kind::list);
    const Rect rect{number(box[0], key), number(box[1], key), number(box[2], key), number(box[3], key)};
    if (rect.width < 0 || rect.height < 0) throw invalid(key);
    return rect;
}

std::vector<Point> Fields::points(std::string_view key) const {
    std::vector<Point> points;
    for (const Value pair : member(key, Kind::list)) points.push_back({number(pair[0], key), number(pair[1], key)});
    return points;
}

std::optional<Colour> Fields::colour(std::string_view key) const {
    if (!has(key)) return std::nullopt;
    if (const auto colour = parse_colour(text(key))) return colour;
    throw invalid(key);
}

Property Fields::property(Value value, Value type) const {
    const auto typed = [&](Property::Value content, PropertyType its_type) {
        return Property{.value = std::move(content),
                        .custom_type = Fields{file, type, "property_types"}.text("name"),
                        .type = its_type,
                        .line = line()};
    };
    const auto stated = from_name<PropertyType>(type["type"].text());
    switch (value.kind()) {
    case Kind::boolean: return typed(value.boolean(), PropertyType::boolean);
    case Kind::integer: return typed(value.integer(), stated == PropertyType::object ? *stated : PropertyType::integer);
    case Kind::real: return typed(value.number(), PropertyType::real);
    case Kind::list: return typed(parts(value, type["members"]), PropertyType::list);
    case Kind::record: return typed(parts(value, type["members"]), PropertyType::class_value);
    case Kind::text: break;
    default: throw invalid("properties");
    }
    if (stated == PropertyType::file) return typed(FileRef::resolve(value.text(), file.folder), *stated);
    return typed(std::string{value.text()}, stated == PropertyType::colour ? *stated : PropertyType::string);
}

Properties Fields::parts(Value values, Value types) const {
    const bool is_list = values.kind() == Kind::list;
    const MemberFinder type_of{types};
    Properties properties;
    properties.reserve(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::string name{values.keys()[i].text()};
        properties.emplace_back(property(values[i], type_of(is_list ? std::to_string(i) : name))).name = name;
    }
    if (!is_list) sort_properties(properties);
    return properties;
}

Properties Fields::properties() const {
    return parts(member("properties", Kind::record), member("property_types", Kind::record));
}

Image Fields::image() const {
    constexpr std::string_view embedded_start = "data:image/", embedded_middle = ";base64,";
    const Cell size = pair("image_size", 0, std::numeric_limits<int>::max() - 1);
    Image image{.width = size.x, .height = size.y, .transparent = colour("transparent"), .line = line()};
    const std::string written = text("image");
    const std::size_t middle = written.find(embedded_middle);
    if (written.starts_with(embedded_start) && middle != std::string::npos) {
        image.format = written.substr(embedded_start.size(), middle - embedded_start.size());
        image.embedded = decode_base64(std::string_view{written}.substr(middle + embedded_middle.size()));
    } else {
        image.source = FileRef::resolve(written, file.folder);
    }
    return image;
}

Chunk<Gid> Fields::chunk(Cell origin) const {
    const Value rows = member("rows", Kind::grid);
    const CellRect extent = extent_of(rows);
    if (extent.empty()) throw invalid("rows");
    Chunk<Gid> chunk{{origin.x, origin.y, extent.width, extent.height},
                     std::vector<Gid>(static_cast<std::size_t>(extent.count()))};
    std::vector<std::uint32_t> cells;
    for_each_block(extent, extent, [&](std::size_t, const CellRect& block) {
        file.document.read(rows, block, cells);
        auto from = cells.begin();
        for (int y = block.y; y < block.bottom(); ++y, from += block.width)
            std::transform(from, from + block.width, &chunk.cells[chunk.index({origin.x + block.x, origin.y + y})],
                           [](std::uint32_t bits) { return Gid{bits}; });
    });
    return chunk;
}

Grid<Gid> Fields::cells(const CellRect& area) const {
    Grid<Gid> grid{each("chunks", [](const Fields& piece) {
        return piece.chunk(piece.pair("origin", -4 * limits::cell_index, 4 * limits::cell_index));
    })};
    if (has("rows")) {
        if (extent_of(record_["rows"]) != CellRect{0, 0, area.width, area.height}) throw invalid("rows");
        grid.chunks.insert(grid.chunks.begin(), chunk({area.x, area.y}));
    }
    separate_chunks(grid);
    return grid;
}

}  // namespace tilec
