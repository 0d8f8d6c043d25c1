#include "level/derive.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "level/collision_builder.hpp"
#include "level/footprint.hpp"
#include "level/left_out.hpp"
#include "level/mechanics.hpp"
#include "level/play_area.hpp"
#include "map/placement.hpp"
#include "map/tile_table.hpp"

namespace tilec {
namespace {

std::string map_setting(const Map& map, std::string_view name) {
    const Property* property = find_property(map.properties, name);
    return property ? to_lower(trim(property->text())) : "";
}

class Deriver {
public:
    Deriver(const Map& map, const LevelSettings& settings)
        : map_{map}, settings_{settings}, layers_{flatten(map.layers)}, derived_{{.geometry = map.geometry,
                                                                                  .area = map.area()},
                                                                                 {.sources = {{map.line}}}},
          roles_{settings, *map.project}, collision_{map.geometry, level_.area, map.infinite}, objects_{layers_},
          mechanics_{map, settings.mechanics, objects_, derived_}, left_out_{map, provenance_.problems} {}

    DerivedLevel derive(std::span<const Arrival> arrivals) {
        choose_mode();
        const std::vector<std::vector<Subject>> subjects = survey();
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            provenance_.solid_layers.push_back({layers_[i].layer, layers_[i].appearance.offset});
            if (layers_[i].layer->kind == LayerKind::tiles) add_tiles(layers_[i], subjects[i]);
            else
                for (const Subject& subject : subjects[i]) add_object(subject);
        }
        add_places(Role::start, level_.starts);
        add_places(Role::goal, level_.goals);
        if (level_.starts.empty()) add_arrivals(arrivals);
        level_.collision = collision_.finish();
        set_boundaries(level_, map_);
        std::ranges::copy(roles_.matches(), std::back_inserter(provenance_.matches));
        provenance_.candidates = roles_.candidates();
        return std::move(derived_);
    }

private:
    // A tile that does more than fill its cell.
    struct DetailedTile {
        Subject subject;
        Footprint footprint;
    };

    void choose_mode() {
        std::optional<Mode> stated = settings_.mode;
        if (!stated) stated = from_name<Mode>(map_setting(map_, "tilec.mode"));
        if (!stated) stated = settings_.project_mode;
        provenance_.mode_is_default = !stated;
        level_.mode =
            stated.value_or(map_.geometry.orientation == Orientation::orthogonal ? Mode::platformer : Mode::top_down);
    }

    // The subjects of each layer that may have a role.
    std::vector<std::vector<Subject>> survey() {
        std::vector<std::vector<std::uint32_t>> numbers(layers_.size());
        parallel_for(
            layers_.size(), [&](std::size_t i) { numbers[i] = tiles_in(layers_[i].layer->tiles); },
            static_cast<std::size_t>(level_.area.count()) >= cells_worth_threads);
        std::vector<std::vector<Subject>> subjects(layers_.size());
        TileTable<std::uint8_t> used;
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            const auto consider = [&](const Subject& subject) {
                const Roles possible = roles_.survey(subject);
                if (possible.empty()) return;
                subjects[i].push_back(subject);
                if (const Object* link = mechanics_.link_of(possible, subject)) roles_.note_link(link);
            };
            if (layers_[i].layer->kind == LayerKind::image) consider(Subject::of_layer(layers_[i]));
            for (const std::uint32_t number : numbers[i]) {
                used[number] = 1;
                if (const Subject subject = Subject::of_tile(map_, layers_[i], Gid{number}); subject.tile)
                    consider(subject);
            }
            for (const Object& object : layers_[i].layer->objects) {
                used[object.gid.number()] = 1;
                consider(Subject::of_object(map_, layers_[i], object));
            }
        }
        used[0] = 0;
        provenance_.used_tiles = used.numbers();
        return subjects;
    }

    // Empty if the subject has no part in the level.
    std::optional<Footprint> footprint(const Subject& subject) {
        const Assignment assignment = roles_.assign(subject);
        if (!left_out_.check(subject, assignment) || assignment.all().empty()) return std::nullopt;
        return footprint_of(subject, assignment, settings_);
    }

    void add_shape(Roles kinds, std::vector<Point> outline, bool closed) {
        if (kinds.has(Role::solid)) provenance_.solid_layers.back().shapes.push_back(bounds_of(outline));
        collision_.add(kinds, std::move(outline), closed);
    }

    // Returns the roles that are left to collide as.
    Roles add_marker(const Subject& subject, Roles roles, Marker marker, const Properties& properties) {
        if (!subject.object)
            limits::require(++tile_markers_, limits::objects, "the number of tiles that are markers",
                            map_.at(subject.layer->layer->line));
        provenance_.attach(marker, source_of(subject));
        return mechanics_.add(roles, marker, properties);
    }

    // `whole` is the roles of the tile or object that the part belongs to.
    Roles add_part_marker(const Subject& subject, const Footprint::Part& part, Roles whole,
                          const std::vector<Point>& outline) {
        if (!part.roles || part.roles->without_collision().empty()) return part.roles.value_or(whole);
        Marker marker = marker_of(map_.geometry, outline, part.closed);
        if (subject.object) marker.object_id = subject.object->id;
        return add_marker(subject, *part.roles, std::move(marker), part.properties);
    }

    void add_object(const Subject& subject) {
        const std::optional<Footprint> found = footprint(subject);
        if (!found) return;
        const Object& object = *subject.object;
        Roles roles = found->roles;
        if (!roles.without_collision().empty())
            roles = add_marker(subject, roles, marker_of(map_, *subject.layer, object), object.properties);
        const Transform offset = Transform::translation(subject.layer->appearance.offset);
        if (found->is_whole && roles.collision_bits() != 0 && object.shape != Shape::text)
            add_shape(roles, Footprint::Part{outline_of(map_, object)}.placed(offset), object.shape != Shape::polyline);
        for (const Footprint::Part& part : found->parts) {
            std::vector<Point> outline = part.placed(place_tile_object(map_, object).then(offset));
            const Roles kinds = add_part_marker(subject, part, roles, outline);
            add_shape(kinds, std::move(outline), part.closed);
        }
    }

    // Returns the kinds of collision that fill the cell.
    KindGrid::Bits add_detailed(const DetailedTile& tile, Cell cell, Gid gid) {
        const Geometry& geometry = map_.geometry;
        const Point offset = tile.subject.layer->appearance.offset;
        Roles roles = tile.footprint.roles;
        if (!roles.without_collision().empty())
            roles = add_marker(tile.subject, roles, marker_of(geometry, cell, offset), *tile.subject.properties);
        KindGrid::Bits bits = tile.footprint.is_whole ? roles.collision_bits() : 0;
        if (tile.footprint.parts.empty()) return bits;

        const Transform placement =
            place_on_anchor(map_, gid).then(Transform::translation(geometry.anchor(cell) + offset));
        const Rect whole = geometry.bounds({cell.x, cell.y, 1, 1}).moved(offset);
        for (const Footprint::Part& part : tile.footprint.parts) {
            std::vector<Point> outline = part.placed(placement);
            const Roles kinds = add_part_marker(tile.subject, part, roles, outline);
            const bool fills_cell = geometry.orientation == Orientation::orthogonal && part.closed &&
                                    is_upright_box(outline) && bounds_of(outline) == whole;
            if (fills_cell) bits |= kinds.collision_bits();
            if (fills_cell && kinds.has(Role::solid)) provenance_.solid_layers.back().shapes.push_back(whole);
            if (!fills_cell) add_shape(kinds, std::move(outline), part.closed);
        }
        return bits;
    }

    void add_tiles(const PlacedLayer& layer, std::span<const Subject> subjects) {
        constexpr KindGrid::Bits is_detailed = 0x80;
        TileTable<KindGrid::Bits> kinds;
        std::map<std::uint32_t, DetailedTile> detailed;
        bool any = false;
        for (const Subject& subject : subjects) {
            std::optional<Footprint> found = footprint(subject);
            if (!found) continue;
            any = true;
            const std::uint32_t number = subject.tile.owner->first_gid + subject.tile.id;
            if (found->is_whole && found->roles.has(Role::solid))
                provenance_.solid_layers.back().tiles.push_back(number);
            const bool is_plain = found->parts.empty() && found->roles.without_collision().empty();
            kinds[number] = is_plain ? found->roles.collision_bits() : is_detailed;
            if (!is_plain) detailed.emplace(number, DetailedTile{subject, std::move(*found)});
        }
        if (!any) return;

        KindGrid& grid = collision_.grid_for(layer.appearance.offset);
        for (const Chunk<Gid>& chunk : layer.layer->tiles.chunks) {
            const CellRect inside = chunk.area.intersected(level_.area);
            for (int y = inside.y; y < inside.bottom(); ++y) {
                for (int x = inside.x; x < inside.right();) {
                    const Gid* gid = &chunk.cells[chunk.index({x, y})];
                    for (KindGrid::Bits& cell : grid.run({x, y}, inside.right() - x)) {
                        const KindGrid::Bits bits = kinds[gid->number()];
                        cell |= bits == is_detailed ? add_detailed(detailed.at(gid->number()), {x, y}, *gid) : bits;
                        ++gid;
                        ++x;
                    }
                }
            }
        }
    }

    void add_places(Role role, std::vector<Marker>& markers) {
        const std::vector<Place>& places = settings_.of(role).places;
        for (const Place& place : places) markers.push_back(marker_of(level_, place));
        if (!places.empty()) provenance_.matches.push_back({role, "a fixed place", Trust::setting, places.size()});
    }

    void add_arrivals(std::span<const Arrival> arrivals) {
        for (const Arrival& arrival : arrivals) {
            if (const auto* cell = std::get_if<Cell>(&arrival))
                level_.starts.push_back(marker_of(map_.geometry, *cell));
            else if (const auto door = objects_.with_id(std::get<int>(arrival)))
                level_.starts.push_back(mechanics_.marker_for(door));
        }
        level_.starts_are_arrivals = !level_.starts.empty();
        if (level_.starts_are_arrivals)
            provenance_.matches.push_back(
                {Role::start, "where other maps' doors lead", Trust::setting, level_.starts.size()});
    }

    const Map& map_;
    const LevelSettings& settings_;
    std::vector<PlacedLayer> layers_;
    DerivedLevel derived_;
    Level& level_ = derived_.level;
    Provenance& provenance_ = derived_.provenance;
    RoleFinder roles_;
    CollisionBuilder collision_;
    ObjectIndex objects_;
    MechanicReader mechanics_;
    LeftOut left_out_;
    std::int64_t tile_markers_ = 0;
};

}  // namespace

DerivedLevel derive_level(const Map& map, const LevelSettings& settings, std::span<const Arrival> arrivals) {
    try {
        return Deriver{map, settings}.derive(arrivals);
    } catch (Failure& failure) {
        failure.locate(map.at(map.line));
        throw;
    }
}

void set_boundaries(Level& level, const Map& map) {
    level.walled_in = map_setting(map, "tilec.edges") == "wall";
    level.play_area = map.infinite ? play_area_of(level) : level.area;
}

const Layer* find_blocking_layer(const DerivedLevel& derived, const Rect& box) {
    const Rect inner = box.grown(-1.0 / 1024);  // What only touches the box does not block it.
    for (const SolidLayer& source : derived.provenance.solid_layers) {
        if (std::ranges::any_of(source.shapes, [&](const Rect& shape) { return shape.touches(inner); }))
            return source.layer;
        for (const double x : {inner.centre().x, inner.x, inner.right()}) {
            for (const double y : {inner.centre().y, inner.y, inner.bottom()}) {
                const Gid gid = source.layer->tiles.at(derived.level.geometry.cell_at(Point{x, y} - source.offset));
                if (std::ranges::binary_search(source.tiles, gid.number())) return source.layer;
            }
        }
    }
    return nullptr;
}

}  // namespace tilec
