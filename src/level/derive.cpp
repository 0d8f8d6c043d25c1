#include "level/derive.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "level/collision_builder.hpp"
#include "level/mechanics.hpp"
#include "level/play_area.hpp"
#include "level/tile_shapes.hpp"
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
        : map_{map}, settings_{settings}, layers_{flatten(map.layers)},
          level_{.area = map.area(), .geometry = map.geometry}, casting_{settings, *map.project},
          collision_{map, level_.area}, objects_{layers_}, mechanics_{map, settings.mechanics, objects_, level_} {}

    Level derive() {
        choose_mode();
        const std::vector<std::vector<Subject>> subjects = survey();
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            level_.solid_layers.push_back({layers_[i].layer, layers_[i].appearance.offset});
            if (layers_[i].layer->kind == LayerKind::tiles) add_tiles(layers_[i], subjects[i]);
            else
                for (const Subject& subject : subjects[i]) add_object(subject);
        }
        add_places(Role::start, level_.starts);
        add_places(Role::goal, level_.goals);
        if (level_.starts.empty()) add_arrivals();
        level_.collision = collision_.finish();
        level_.play_area = map_.infinite ? play_area_of(map_.geometry, level_) : level_.area;
        std::ranges::copy(casting_.readings(), std::back_inserter(level_.readings));
        level_.candidates = casting_.candidates();
        return std::move(level_);
    }

private:
    // What a tile needs beyond marking its whole cell.
    struct Special {
        Roles roles;
        const Properties* properties;
        std::optional<std::vector<TileShape>> shapes;
    };

    void choose_mode() {
        std::optional<Mode> stated = settings_.mode;
        if (!stated) stated = from_name<Mode>(map_setting(map_, "tilec.mode"));
        if (!stated) stated = settings_.project_mode;
        level_.mode_is_default = !stated;
        level_.mode =
            stated.value_or(map_.geometry.orientation == Orientation::orthogonal ? Mode::platformer : Mode::top_down);
        level_.walled_in = map_setting(map_, "tilec.edges") == "wall";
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
                const Roles possible = casting_.survey(subject);
                if (possible.empty()) return;
                subjects[i].push_back(subject);
                if (const Object* link = mechanics_.link_of(possible, subject)) casting_.spare(link);
            };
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
        level_.used_tiles = used.numbers();
        return subjects;
    }

    void add_shape(Roles kinds, std::vector<Point> outline, bool closed = true) {
        if (kinds.has(Role::solid)) level_.solid_layers.back().shapes.push_back(bounds_of(outline));
        collision_.add(kinds, std::move(outline), closed);
    }

    void add_object(const Subject& subject) {
        const Object& object = *subject.object;
        const Transform offset = Transform::translation(subject.layer->appearance.offset);
        Roles roles = casting_.cast(subject);
        if (!roles.without_collision().empty())
            roles = mechanics_.add(roles, marker_of(map_, *subject.layer, object), object.properties);
        if (roles.collision_bits() == 0 || object.shape == Shape::text) return;
        if (const auto shapes = shapes_of(subject, roles, casting_, settings_)) {
            const Transform placement = place_tile_object(map_, object).then(offset);
            for (const TileShape& shape : *shapes) add_shape(shape.kinds, shape.placed(placement), shape.closed);
        } else {
            add_shape(roles, TileShape{roles, outline_of(map_, object)}.placed(offset),
                      object.shape != Shape::polyline);
        }
    }

    // Returns the kinds that fill the cell after all.
    KindGrid::Bits add_special(const PlacedLayer& layer, const Special& tile, Cell cell, Gid gid) {
        Roles roles = tile.roles;
        if (!roles.without_collision().empty()) {
            limits::require(++tile_markers_, limits::objects, "the number of tiles that are markers",
                            map_.at(layer.layer->line));
            roles = mechanics_.add(roles, marker_of(map_, &layer, cell), *tile.properties);
        }
        if (!tile.shapes) return roles.collision_bits();
        const Point anchor = map_.geometry.anchor(cell) + layer.appearance.offset;
        const Transform placement = place_on_anchor(map_, gid).then(Transform::translation(anchor));
        const Rect whole = map_.geometry.bounds({cell.x, cell.y, 1, 1}).moved(layer.appearance.offset);
        KindGrid::Bits bits = 0;
        for (const TileShape& shape : *tile.shapes) {
            std::vector<Point> outline = shape.placed(placement);
            const bool fills_cell = map_.geometry.orientation == Orientation::orthogonal && shape.closed &&
                                    is_upright_box(outline) && bounds_of(outline) == whole;
            if (fills_cell) bits |= shape.kinds.collision_bits();
            if (fills_cell && shape.kinds.has(Role::solid)) level_.solid_layers.back().shapes.push_back(whole);
            if (!fills_cell) add_shape(shape.kinds, std::move(outline), shape.closed);
        }
        return bits;
    }

    void add_tiles(const PlacedLayer& layer, std::span<const Subject> subjects) {
        constexpr KindGrid::Bits is_special = 0x80;
        TileTable<KindGrid::Bits> kinds;
        std::map<std::uint32_t, Special> specials;
        bool any = false;
        for (const Subject& subject : subjects) {
            const std::uint32_t number = subject.tile.owner->first_gid + subject.tile.id;
            const Roles roles = casting_.cast(subject);
            auto shapes = shapes_of(subject, roles, casting_, settings_);
            any = any || !roles.empty();
            if (roles.has(Role::solid) && !shapes) level_.solid_layers.back().tiles.push_back(number);
            kinds[number] = shapes || !roles.without_collision().empty() ? is_special : roles.collision_bits();
            if (kinds[number] == is_special)
                specials.emplace(number, Special{roles, subject.properties, std::move(shapes)});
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
                        cell |=
                            bits == is_special ? add_special(layer, specials.at(gid->number()), {x, y}, *gid) : bits;
                        ++gid;
                        ++x;
                    }
                }
            }
        }
    }

    void add_places(Role role, std::vector<Marker>& markers) {
        const std::vector<Place>& places = settings_.of(role).places;
        for (const Place& place : places) markers.push_back(marker_of(map_, level_.area, place));
        if (!places.empty())
            level_.readings.push_back({role, "a fixed place", std::string{by_the_settings}, places.size()});
    }

    void add_arrivals() {
        for (const Arrival& arrival : settings_.arrivals) {
            if (const auto* cell = std::get_if<Cell>(&arrival))
                level_.starts.push_back(marker_of(map_, nullptr, *cell));
            else if (const auto door = objects_.with_id(std::get<int>(arrival)))
                level_.starts.push_back(marker_of(map_, *door.layer, *door.object));
        }
        level_.starts_are_arrivals = !level_.starts.empty();
        if (level_.starts_are_arrivals)
            level_.readings.push_back(
                {Role::start, "where other maps' doors lead", std::string{by_the_settings}, level_.starts.size()});
    }

    const Map& map_;
    const LevelSettings& settings_;
    std::vector<PlacedLayer> layers_;
    Level level_;
    Casting casting_;
    CollisionBuilder collision_;
    ObjectIndex objects_;
    MechanicReader mechanics_;
    std::int64_t tile_markers_ = 0;
};

}  // namespace

Level derive_level(const Map& map, const LevelSettings& settings) {
    try {
        return Deriver{map, settings}.derive();
    } catch (Failure& failure) {
        failure.locate(map.at(map.line));
        throw;
    }
}

const Layer* find_blocking_layer(const Map& map, const Level& level, const Rect& box) {
    constexpr double inset = 1.0 / 1024;  // What only touches the box does not block it.
    const Rect inner{box.x + inset, box.y + inset, box.width - 2 * inset, box.height - 2 * inset};
    for (const SolidLayer& source : level.solid_layers) {
        if (std::ranges::any_of(source.shapes, [&](const Rect& shape) { return shape.touches(inner); }))
            return source.layer;
        for (const double x : {inner.centre().x, inner.x, inner.right()}) {
            for (const double y : {inner.centre().y, inner.y, inner.bottom()}) {
                const Gid gid = source.layer->tiles.at(map.geometry.cell_at(Point{x, y} - source.offset));
                if (std::ranges::binary_search(source.tiles, gid.number())) return source.layer;
            }
        }
    }
    return nullptr;
}

}  // namespace tilec
