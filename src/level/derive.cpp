#include "level/derive.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "level/collision_builder.hpp"
#include "level/footprint.hpp"
#include "level/left_out.hpp"
#include "level/mechanics.hpp"
#include "level/play_area.hpp"
#include "level/zones.hpp"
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
          conventions_{map, settings, objects_}, mechanics_{map, settings, objects_, conventions_, derived_},
          zones_{map, settings, derived_}, left_out_{map, provenance_.problems} {}

    DerivedLevel derive(std::span<const Arrival> arrivals) {
        choose_mode();
        const std::vector<std::vector<Thing>> things = survey();
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            provenance_.solid_layers.push_back({layers_[i].layer, layers_[i].appearance.offset});
            if (layers_[i].layer->kind == LayerKind::tiles) add_tiles(layers_[i], things[i]);
            else
                for (const Thing& thing : things[i]) add_object(thing);
        }
        add_places(Role::start, level_.starts);
        add_places(Role::goal, level_.goals);
        if (level_.starts.empty()) add_arrivals(arrivals);
        mechanics_.finish();
        zones_.finish();
        level_.collision = collision_.finish();
        set_boundaries(level_, map_);
        std::ranges::copy(roles_.matches(), std::back_inserter(provenance_.matches));
        provenance_.candidates = roles_.candidates();
        return std::move(derived_);
    }

private:
    // A tile or object that may have a role.
    struct Thing {
        Subject subject;
        std::vector<Description> described;  // By the script.
    };

    // A tile that does more than fill its cell.
    struct DetailedTile {
        const Thing& thing;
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

    void consider(const Subject& subject, std::vector<Thing>& things) {
        std::vector<Description> described;
        if (settings_.describe && (subject.object || subject.tile)) described = settings_.describe(map_, subject);
        Roles possible = std::ranges::any_of(described, replaces_settings) ? Roles{} : roles_.survey(subject);
        for (const Description& description : described) {
            if (!description.role) continue;
            possible.add(*description.role);
            if (!has_parallax(*subject.layer)) roles_.note_described(*description.role);
            for (const std::optional<Link>& link : {description.key, description.target})
                if (const auto entry = link ? objects_.find(*link, subject.object) : ObjectIndex::Entry{})
                    roles_.note_link(entry.object);
        }
        if (possible.empty()) return;
        things.push_back({subject, std::move(described)});
        if (const Object* link = conventions_.link_of(possible, subject)) roles_.note_link(link);
        if (const Object* path = conventions_.path_of(possible, subject)) roles_.note_path(path);
    }

    // The things of each layer that may have a role.
    std::vector<std::vector<Thing>> survey() {
        std::vector<std::vector<std::uint32_t>> numbers(layers_.size());
        parallel_for(
            layers_.size(), [&](std::size_t i) { numbers[i] = tiles_in(layers_[i].layer->tiles); },
            static_cast<std::size_t>(level_.area.count()) >= cells_worth_threads);
        std::vector<std::vector<Thing>> things(layers_.size());
        TileTable<std::uint8_t> used;
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            if (layers_[i].layer->kind == LayerKind::image) consider(Subject::of_layer(layers_[i]), things[i]);
            for (const std::uint32_t number : numbers[i]) {
                used[number] = 1;
                if (const Subject subject = Subject::of_tile(map_, layers_[i], Gid{number}); subject.tile)
                    consider(subject, things[i]);
            }
            for (const Object& object : layers_[i].layer->objects) {
                used[object.gid.number()] = 1;
                consider(Subject::of_object(map_, layers_[i], object), things[i]);
            }
        }
        used[0] = 0;
        provenance_.used_tiles = used.numbers();
        return things;
    }

    // A hazard moves or blinks if its properties say so. If it is one shape of a tile, the others stay as they are.
    void note_motion(const Subject& subject, Assignment& assignment) {
        if (!assignment.all().has(Role::hazard)) return;
        const bool moves = conventions_.has_motion(*subject.properties, subject.object);
        if (moves && assignment.roles.has(Role::hazard)) return assignment.roles.add_motion();
        for (auto& [shape, roles] : assignment.shapes)
            if (roles && roles->has(Role::hazard) && (moves || conventions_.has_motion(shape->properties, nullptr)))
                roles->add_motion();
    }

    // Empty if the thing has no part in the level's collision and markers.
    std::optional<Footprint> footprint(const Thing& thing) {
        const Subject& subject = thing.subject;
        std::vector<Footprint::Part> parts;
        Assignment assignment = std::ranges::any_of(thing.described, replaces_settings)
                                    ? assign_described(subject, thing.described, parts)
                                    : roles_.assign(subject);
        const Roles roles = assignment.roles;
        note_motion(subject, assignment);
        for (const Description& each : thing.described)
            if (each.role && has_parallax(*subject.layer)) assignment.roles.add(*each.role);  // So that it is reported.
        if (!left_out_.check(subject, assignment)) return std::nullopt;
        zones_.add(subject, roles, thing.described);
        assignment.roles = assignment.roles.without_effects();
        if (assignment.all().empty() && parts.empty()) return std::nullopt;
        Footprint found = footprint_of(subject, assignment, settings_);
        std::ranges::move(parts, std::back_inserter(found.parts));
        return found;
    }

    void add_shape(Roles kinds, std::vector<Point> outline, bool closed) {
        if (kinds.has(Role::solid)) provenance_.solid_layers.back().shapes.push_back(bounds_of(outline));
        collision_.add(kinds, std::move(outline), closed);
    }

    // Returns the roles that are left to collide as.
    Roles add_marker(const Subject& subject, Roles roles, PlacedThing thing) {
        if (!subject.object)
            limits::require(++tile_markers_, limits::objects, "the number of tiles that are markers",
                            map_.at(subject.layer->layer->line));
        provenance_.attach(thing.marker, source_of(subject));
        return mechanics_.add(roles, thing);
    }

    // `whole` is the roles of the tile or object that the part belongs to.
    Roles add_part_marker(const Subject& subject, const Footprint::Part& part, Roles whole,
                          const std::vector<Point>& outline, Point origin) {
        if (!part.roles || part.roles->without_collision().empty()) return part.roles.value_or(whole);
        Marker marker = marker_of(map_.geometry, outline, part.closed);
        if (subject.object) marker.object_id = subject.object->id;
        return add_marker(subject, *part.roles,
                          {std::move(marker), part.properties, {part.described, part.described ? 1U : 0U}, origin});
    }

    void add_object(const Thing& thing) {
        const std::optional<Footprint> found = footprint(thing);
        if (!found) return;
        const Subject& subject = thing.subject;
        const Object& object = *subject.object;
        const Transform offset = Transform::translation(subject.layer->appearance.offset);
        const Transform placement =
            subject.tile && !found->parts.empty() ? place_tile_object(map_, object).then(offset) : offset;
        // A ladder that is said not to be solid leads through the ground behind it.
        for (const Description& each : thing.described)
            if (each.role == Role::ladder && each.solid == false) {
                const std::vector<Point> outline = outline_of(each);
                collision_.open(outline.empty() ? marker_of(map_, *subject.layer, object).bounds : bounds_of(outline));
            }
        Roles roles = found->roles;
        if (!roles.without_collision().empty())
            roles = add_marker(subject, roles,
                               {marker_of(map_, *subject.layer, object),
                                object.properties,
                                thing.described,
                                {},
                                body_of(*found, placement)});
        if (found->is_whole && roles.collision_bits() != 0 && object.shape != Shape::text)
            add_shape(roles, Footprint::Part{outline_of(map_, object)}.placed(offset), object.shape != Shape::polyline);
        for (const Footprint::Part& part : found->parts) {
            std::vector<Point> outline = part.described ? part.points : part.placed(placement);
            const Roles kinds = add_part_marker(subject, part, roles, outline, {});
            add_shape(kinds, std::move(outline), part.closed);
        }
    }

    // Returns the kinds of collision that fill the cell.
    KindGrid::Bits add_detailed(const DetailedTile& tile, Cell cell, Gid gid) {
        const Geometry& geometry = map_.geometry;
        const Subject& subject = tile.thing.subject;
        const Point offset = subject.layer->appearance.offset;
        const Transform placement =
            place_on_anchor(map_, gid).then(Transform::translation(geometry.anchor(cell) + offset));
        const Rect whole = geometry.bounds({cell.x, cell.y, 1, 1}).moved(offset);
        const Point corner{whole.x, whole.y};
        Roles roles = tile.footprint.roles;
        if (!roles.without_collision().empty())
            roles = add_marker(subject, roles,
                               {marker_of(geometry, cell, offset), *subject.properties, tile.thing.described, corner,
                                body_of(tile.footprint, placement)});
        KindGrid::Bits bits = tile.footprint.is_whole ? roles.collision_bits() : 0;
        for (const Footprint::Part& part : tile.footprint.parts) {
            std::vector<Point> outline = part.placed(placement);
            const Roles kinds = add_part_marker(subject, part, roles, outline, corner);
            const bool fills_cell = geometry.orientation == Orientation::orthogonal && part.closed &&
                                    is_upright_box(outline) && bounds_of(outline) == whole;
            if (fills_cell) bits |= kinds.collision_bits();
            if (fills_cell && kinds.has(Role::solid)) provenance_.solid_layers.back().shapes.push_back(whole);
            if (!fills_cell) add_shape(kinds, std::move(outline), part.closed);
        }
        return bits;
    }

    void add_tiles(const PlacedLayer& layer, std::span<const Thing> things) {
        constexpr KindGrid::Bits is_detailed = 0x80;
        TileTable<KindGrid::Bits> kinds;
        std::map<std::uint32_t, DetailedTile> detailed;
        bool any = false;
        for (const Thing& thing : things) {
            const Subject& subject = thing.subject;
            std::optional<Footprint> found = footprint(thing);
            if (!found) continue;
            any = true;
            const std::uint32_t number = subject.tile.owner->first_gid + subject.tile.id;
            if (found->is_whole && found->roles.has(Role::solid) && !found->roles.brings_own_collision())
                provenance_.solid_layers.back().tiles.push_back(number);
            const bool is_plain = found->parts.empty() && found->roles.without_collision().empty();
            kinds[number] = is_plain ? found->roles.collision_bits() : is_detailed;
            if (!is_plain) detailed.emplace(number, DetailedTile{thing, std::move(*found)});
        }
        zones_.add_cells(layer);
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
        for (const Place& place : places) {
            Marker marker = marker_of(level_, place, settings_);
            const bool is_anchored = role == Role::start && std::holds_alternative<GamePoint>(place);
            markers.push_back(is_anchored ? at_feet(map_.geometry, marker, settings_) : marker);
        }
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
    Conventions conventions_;
    MechanicBuilder mechanics_;
    ZoneBuilder zones_;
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
