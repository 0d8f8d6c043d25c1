#include "level/stored_level.hpp"

#include "level/derive.hpp"
#include "level/mechanics.hpp"
#include "read/level_parts.hpp"
#include "read/level_source.hpp"

namespace tilec {
namespace {

Role kind_from(const Fields& fields) {
    const Role kind = fields.choice("kind", Role::solid);
    if (std::ranges::find(collision_roles, kind) == collision_roles.end()) throw fields.invalid("kind");
    return kind;
}

std::vector<Point> some_points(const Fields& fields, std::string_view key) {
    std::vector<Point> points = fields.points(key);
    if (points.empty()) throw fields.invalid(key);
    return points;
}

Collision collision_from(const Fields& fields, const CellRect& area) {
    const auto coverage = [&](Gid cell) {
        if (cell.bits() > static_cast<std::uint32_t>(Coverage::mixed)) throw fields.invalid("rows");
        return static_cast<Coverage>(cell.bits());
    };
    Collision collision;
    for (const Chunk<Gid>& chunk : fields.cells(area).chunks) {
        std::vector<Coverage> cells(chunk.cells.size());
        std::ranges::transform(chunk.cells, cells.begin(), coverage);
        collision.cells.chunks.push_back({chunk.area, std::move(cells)});
    }
    collision.boxes = fields.each("boxes", [](const Fields& box) {
        return CollisionBox{kind_from(box), box.rect("bounds")};
    });
    collision.shapes = fields.each("shapes", [](const Fields& shape) {
        return CollisionShape{kind_from(shape), some_points(shape, "points"), shape.flag("closed", true)};
    });
    return collision;
}

class MarkerReader {
public:
    explicit MarkerReader(const Map& map) {
        for_each_layer(map.layers, [&](const Layer& layer) {
            for (const Object& object : layer.objects) objects_.try_emplace(object.id, &object, &layer);
        });
    }

    Marker operator()(const Fields& fields) const {
        Marker marker{.bounds = fields.rect("bounds"),
                      .cell = fields.pair("cell", -limits::pixels, limits::pixels),
                      .line = fields.line(),
                      .outline = fields.points("outline")};
        if (fields.has("edge")) marker.edge = fields.choice("edge", Side::left);
        if (fields.has("object")) marker.object_id = fields.count("object");
        if (const auto found = objects_.find(fields.count("object")); found != objects_.end())
            std::tie(marker.object, marker.layer) = found->second;
        return marker;
    }

private:
    std::unordered_map<int, std::pair<const Object*, const Layer*>> objects_;
};

void read_markers(const Fields& root, const MarkerReader& marker, Level& level) {
    const auto speed = [](const Fields& each) {
        if (each.real("speed") <= 0 || each.real("speed") > fastest) throw each.invalid("speed");
        return each.real("speed");
    };
    level.starts = root.each("starts", marker);
    level.goals = root.each("goals", marker);
    level.coins = root.each("coins", marker);
    level.springs = root.each("springs", [&](const Fields& each) { return Spring{marker(each), speed(each)}; });
    level.teleports = root.each("teleports", [&](const Fields& each) {
        return Teleport{marker(each), marker(each.record("target"))};
    });
    level.gates = root.each("gates", [&](const Fields& each) {
        return Gate{marker(each), marker(each.record("key"))};
    });
    level.moving_platforms = root.each("moving_platforms", [&](const Fields& each) {
        return MovingPlatform{marker(each), some_points(each, "path"), speed(each)};
    });
}

}  // namespace

Level read_stored_level(const Source& source, const Map& map, const LevelSettings& settings) {
    Level level = derive_level(map, settings);
    const Document document = read_level_document(source);
    const Fields::File file{document, source.file, to_path(source.file).parent_path()};
    return within(source.file, [&] {
        const Fields root{file, document.root, "level"};
        level.area = area_from(root);
        level.collision = collision_from(root.record("collision"), level.area);
        read_markers(root, MarkerReader{map}, level);
        level.readings.clear();
        level.candidates.clear();
        level.problems.clear();
        return std::move(level);
    });
}

}  // namespace tilec
