#include "read/grid/grid_map.hpp"
#include "read/grid/grid_readers.hpp"
#include "read/json/json_file.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

// A `color` of red, green, blue and perhaps alpha, each from 0 to 255.
std::optional<Colour> colour_of(const Property& property) {
    const auto* parts = std::get_if<Properties>(&property.value);
    if (property.type != PropertyType::list || (parts->size() != 3 && parts->size() != 4)) return std::nullopt;
    std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
    for (std::size_t i = 0; i < parts->size(); ++i) {
        const std::optional<std::int64_t> number = parse_integer((*parts)[i].text());
        if (!number || *number < 0 || *number > 255) return std::nullopt;
        channels[i] = static_cast<std::uint8_t>(*number);
    }
    return Colour{channels[0], channels[1], channels[2], channels[3]};
}

// What the three formats share. A key that a format does not know becomes a property of the map.
class GridJson {
public:
    GridJson(const Source& source, int default_tile_size)
        : json{source}, map{.file = source.file}, tile_size{default_tile_size} {}

    // `take(key, value)` says whether the key is the format's own; `finish()` runs after the last one.
    template <class Take, class Finish>
    Map read(Library& library, Take&& take, Finish&& finish) {
        return json.read([&](Json root) {
            json.members(root, [&](std::string_view key, Json value) {
                if (!take(key, value)) map.properties.push_back(json.named_value(key, value));
            });
            tileset.index_tiles();
            finish();
            return finish_grid_map(std::move(map), std::move(tileset), tile_size, library);
        });
    }

    Rows rows(Json array) {
        Rows rows;
        json.items(array, [&](Json row) {
            const int line = json.line();
            json.items(row, [&](Json id) { rows.add(JsonFile::field("id", id).tile_id()); });
            rows.end_row(line);
        });
        return rows;
    }

    // An object keyed by id. What it says of id 0, the empty cell, is kept on the tileset.
    void read_types(Json object, std::string_view class_key) {
        json.members(object, [&](std::string_view key, Json value) {
            json.counter().count_tile();
            const std::uint32_t id = Field{"id", key}.tile_id();
            if (id == 0) return read_type(value, class_key, tileset);
            read_type(value, class_key, tileset.tiles.emplace_back(Tile{.id = id - 1, .line = json.line()}));
        });
    }

    static int size(std::string_view key, Json value, std::int64_t limit) {
        return static_cast<int>(JsonFile::field(key, value).integer(1, limit));
    }

    JsonFile json;
    Map map;
    Tileset tileset;
    int tile_size;

private:
    template <class Owner>
    void read_type(Json object, std::string_view class_key, Owner& owner) {
        json.members(object, [&](std::string_view key, Json value) {
            Property property = json.named_value(key, value);
            if (const auto colour = key == "color" ? colour_of(property) : std::nullopt) {
                property.type = PropertyType::colour;
                property.value = to_text(*colour);
            }
            if (key == class_key && property.type == PropertyType::string) owner.class_name = property.text();
            else owner.properties.push_back(std::move(property));
        });
        sort_properties(owner.properties);
    }
};

Object editor_marker(JsonFile& json, std::string_view role, Json value) {
    Object marker{.line = json.line(), .class_name = std::string{role}};
    std::vector<double> pixels;
    json.items(value,
               [&](Json item) { pixels.push_back(JsonFile::field(role, item).cell_index() * editor_tile_size); });
    if (pixels.size() != 2)
        throw Failure{Code::map_invalid, fmt::format("'{}' must be [column, row] or null", role), "Correct it."};
    marker.position = {pixels[0], pixels[1]};
    marker.width = marker.height = editor_tile_size;
    return marker;
}

}  // namespace

Map read_rows_json(const Source& source, Library& library, const GridSettings& settings) {
    GridJson grid{source, settings.tile_size};
    Rows rows;
    const auto take = [&](std::string_view key, Json value) {
        if (key == "rows") rows = grid.rows(value);
        else if (key == "tile_size") grid.tile_size = GridJson::size(key, value, limits::tile_size);
        else if (key == "tile_types") grid.read_types(value, "name");
        else return false;
        return true;
    };
    return grid.read(library, take, [&] {
        rows.require_rectangle();
        rows.require_known(grid.tileset, "Correct it, or add it to tile_types.");
        grid.map.layers.push_back(rows.take_layer(std::string{main_layer}));
    });
}

Map read_layers_json(const Source& source, Library& library, const GridSettings& settings) {
    GridJson grid{source, settings.tile_size};
    grid.map.properties.push_back(text_property("tilec.edges", "wall"));
    std::vector<std::pair<std::string, Rows>> layers;
    std::optional<int> width, height;
    std::int64_t cells = 0;
    const auto add_layer = [&](std::string_view name, Json value) {
        grid.json.counter().count_layer();
        const Rows& rows = layers.emplace_back(name, grid.rows(value)).second;
        limits::require(cells += std::ssize(rows.cells()), limits::cells, "the number of cells");
    };
    const auto take = [&](std::string_view key, Json value) {
        if (key == "layers") grid.json.members(value, add_layer);
        else if (key == "width") width = GridJson::size(key, value, limits::cell_index);
        else if (key == "height") height = GridJson::size(key, value, limits::cell_index);
        else if (key == "tile_size") grid.tile_size = GridJson::size(key, value, limits::tile_size);
        else if (key == "tile_properties") grid.read_types(value, "class");
        else return false;
        return true;
    };
    return grid.read(library, take, [&] {
        if (layers.empty()) throw Failure{Code::map_invalid, "the grid has no layers", "Add a layer named 'main'."};
        for (auto& [name, rows] : layers) {
            rows.require_rectangle(width);
            rows.require_height(height.value_or(rows.height()));
            width = rows.width();
            height = rows.height();
            Layer& layer = grid.map.layers.emplace_back(rows.take_layer(name));
            if (name != main_layer)
                layer.properties.push_back({.name = "tilec.ignore", .value = true, .type = PropertyType::boolean});
        }
    });
}

Map read_editor_json(const Source& source, Library& library) {
    GridJson grid{source, editor_tile_size};
    for (std::uint32_t id = 1; id <= editor_roles.size(); ++id)
        grid.tileset.tiles.push_back(tile_with_role(id, editor_roles[id - 1]));
    Rows rows;
    Layer markers{.kind = LayerKind::objects, .line = 1, .name = "markers"};
    const auto take = [&](std::string_view key, Json value) {
        if (key == "tiles") rows = grid.rows(value);
        else if (key == "start" || key == "goal") {
            grid.json.counter().count_object();
            markers.objects.push_back(editor_marker(grid.json, key, value));
        } else return false;
        return true;
    };
    return grid.read(library, take, [&] {
        rows.require_rectangle();
        rows.require_known(grid.tileset, "Use 0 for empty, 1 for solid, 2 for a spike or 3 for a coin.");
        grid.map.layers.push_back(rows.take_layer(std::string{main_layer}));
        std::ranges::stable_sort(markers.objects, std::greater{}, &Object::class_name);  // The start, then the goal.
        grid.map.layers.push_back(std::move(markers));
    });
}

}  // namespace tilec
