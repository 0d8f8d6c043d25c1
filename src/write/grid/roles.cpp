#include "read/grid/grid_readers.hpp"
#include "write/grid/json.hpp"
#include "write/grid/writers.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

// One role, or none, for each cell of the map.
class RoleGrid {
public:
    explicit RoleGrid(GridSource& source) : source_{source}, roles_(source.collision.cells.size()) {
        for (std::size_t i = 0; i < roles_.size(); ++i) {
            const Coverage coverage = source.collision.cells[i];
            if (coverage == Coverage::mixed) source.losses.add(mixed_cells, source.place(i));
            roles_[i] = role_of(coverage);
        }
        source.lose_other_layers();
        source.lose_tile_properties();
        paint(source.level.coins, Role::coin);
    }

    // The index of the marker's cell, unless it is off the map.
    std::optional<std::size_t> take(const Marker& marker) {
        const MapPart& from = source_.provenance.of(marker);
        held_.insert(from.object);
        const std::string place = fmt::format("column {}, row {}", marker.cell.x, marker.cell.y);
        const Rect cell = source_.map.geometry.bounds({marker.cell.x, marker.cell.y, 1, 1});
        const bool is_on_map = source_.area.contains(marker.cell);
        if (!is_on_map || marker.bounds.x < cell.x || marker.bounds.right() > cell.right() ||
            marker.bounds.y < cell.y || marker.bounds.bottom() > cell.bottom())
            source_.losses.add("markers that do not lie within one cell", place, from.line);
        if (!is_on_map) return std::nullopt;
        const std::size_t index = source_.tiles.index(marker.cell);
        if (!from.object && from.layer) marker_tiles_.insert(index);
        return index;
    }

    void paint(const std::vector<Marker>& markers, Role role) {
        for (const Marker& marker : markers) {
            const std::optional<std::size_t> index = take(marker);
            if (!index) continue;
            if (roles_[*index].value_or(role) != role)
                source_.losses.add("two things in one cell", source_.place(*index), source_.provenance.of(marker).line);
            roles_[*index] = role;
        }
    }

    std::optional<Role> operator[](std::size_t index) const { return roles_[index]; }

    // For a cell that the format leaves empty.
    void leave_out(std::size_t index) const {
        if (const std::optional<Role> role = roles_[index])
            source_.losses.add(fmt::format("the role '{}'", name_of(*role)), source_.place(index));
        else if (!source_.tiles.cells[index].empty() && !marker_tiles_.contains(index))
            source_.losses.add("tiles that are only scenery", source_.place(index), source_.main->line);
    }

    // Notes the objects that were not taken, and cells of another size than the format's.
    void finish(int tile_size) const {
        source_.lose_objects(held_);
        if (const int size = source_.map.geometry.tile_height; size != tile_size)
            source_.losses.add(fmt::format("tiles of {} pixels", size), fmt::format("it is read with {}", tile_size));
    }

private:
    GridSource& source_;
    std::vector<std::optional<Role>> roles_;
    std::unordered_set<const Object*> held_;
    std::unordered_set<std::size_t> marker_tiles_;
};

// Chooses the characters of a text grid.
class CharacterChooser {
public:
    CharacterChooser(const Map& map, const GridSettings& settings) : map_{map}, legend_{full_legend(settings)} {
        // The user's own characters come first, and the space, which editors strip, comes last.
        std::ranges::stable_sort(legend_, {}, [&](const LegendEntry& entry) {
            return entry.character == ' ' ? 2 : settings.legend.contains(entry.character) ? 0 : 1;
        });
    }

    std::optional<char> first_for(std::string_view role) const {
        const auto found = std::ranges::find(legend_, role, &LegendEntry::role);
        return found == legend_.end() ? std::nullopt : std::optional{found->character};
    }

    // A tile that came from a text grid keeps its character, as long as that still says what the tile is.
    std::optional<char> for_cell(Gid gid, std::optional<Role> role) const {
        const Tile* tile = map_.tile(gid).data();
        if (const Property* own = tile ? find_property(tile->properties, character_property) : nullptr) {
            const std::string_view meaning = role ? name_of(*role) : tile->class_name;
            for (const LegendEntry& entry : legend_)
                if (entry.role == meaning && own->text() == std::string_view{&entry.character, 1})
                    return entry.character;
        }
        return role ? first_for(name_of(*role)) : std::nullopt;
    }

private:
    const Map& map_;
    std::vector<LegendEntry> legend_;
};

void print_only_marker(JsonWriter& json, RoleGrid& roles, GridSource& source, const std::vector<Marker>& markers,
                       Role role) {
    if (markers.size() > 1)
        source.losses.add(fmt::format("a second {}", name_of(role)), {}, source.provenance.of(markers[1]).line);
    for (const Marker& marker : markers) roles.take(marker);
    json.key(name_of(role));
    if (markers.empty()) return json.raw("null");
    json.open_array(JsonWriter::Layout::one_line);
    json.integer(markers.front().cell.x - source.area.x);
    json.integer(markers.front().cell.y - source.area.y);
    json.close();
}

}  // namespace

std::string write_text_grid(GridSource& source, const GridSettings& settings) {
    RoleGrid roles{source};
    roles.paint(source.level.goals, Role::goal);
    roles.paint(source.level.starts, Role::start);
    source.lose_map_properties();
    const CharacterChooser characters{source.map, settings};
    const std::optional<char> empty = characters.first_for("empty");
    if (!empty) throw UsageError{"the legend has no character for an empty cell"};

    std::string text;
    for (std::size_t i = 0; i < source.tiles.cells.size(); ++i) {
        const std::optional<char> character = characters.for_cell(source.tiles.cells[i], roles[i]);
        if (!character) roles.leave_out(i);
        text += character.value_or(*empty);
        if ((i + 1) % static_cast<std::size_t>(source.area.width) == 0) text += '\n';
    }
    roles.finish(settings.tile_size);
    return text;
}

std::string write_editor_json(GridSource& source, const Path& folder) {
    RoleGrid roles{source};
    Chunk<Gid> ids = Grid<Gid>{}.copy(source.area);
    for (std::size_t i = 0; i < ids.cells.size(); ++i) {
        const std::optional<Role> role = roles[i];
        const auto* const found = std::ranges::find(editor_roles, role ? name_of(*role) : "");
        if (found != editor_roles.end())
            ids.cells[i] = Gid{static_cast<std::uint32_t>(found - editor_roles.begin() + 1)};
    }

    JsonWriter json;
    json.open_object();
    print_rows(json.key("tiles"), ids);
    print_only_marker(json, roles, source, source.level.starts, Role::start);
    print_only_marker(json, roles, source, source.level.goals, Role::goal);
    print_members(json, source.map.properties, {"tiles", "start", "goal"}, folder, source.losses);
    json.close();

    for (std::size_t i = 0; i < ids.cells.size(); ++i)
        if (ids.cells[i].empty()) roles.leave_out(i);
    roles.finish(editor_tile_size);
    return json.finish();
}

}  // namespace tilec
