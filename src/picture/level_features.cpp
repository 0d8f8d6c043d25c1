#include "picture/level_features.hpp"

#include "base/text.hpp"
#include "picture/legend.hpp"

#include <cmath>
#include <deque>
#include <iterator>

namespace tilec {
namespace {

// The names of the player's numbers that a zone changes.
std::string changes_in(const Zone& zone) {
    std::vector<std::string> names;
    for_each_player_field([&](const PlayerField& field, auto member) {
        if ((zone.player.*member).has_value()) names.emplace_back(field.name);
    });
    return join(names, ", ");
}

class LevelFeatures {
public:
    explicit LevelFeatures(const Level& level)
        : level_{level}, tile_{static_cast<double>(std::min(level.geometry.tile_width, level.geometry.tile_height))} {}

    std::vector<Feature> build() && {
        add_collision(Role::solid, legend::solid);
        add_collision(Role::platform, legend::platform);
        add_collision(Role::hazard, legend::hazard);
        add_collision(Role::ladder, legend::ladder);
        add_zones();
        add_all(legend::turning_wall, level_.turning_walls);
        add_breakables();
        add_all(legend::coin, level_.coins);
        add_all(legend::needed, level_.goal_needs, "needed");
        add_mechanics();
        add_movers();
        add_all(legend::start, level_.starts, "start");
        add_all(legend::goal, level_.goals, "goal");
        return {std::move_iterator{features_.begin()}, std::move_iterator{features_.end()}};
    }

private:
    Feature& begin(const Style& style) { return features_.emplace_back(Feature{style}); }

    // Returns the box around what it added. A point is shown as a small box that stands on it.
    Rect add(Feature& feature, const Marker& marker) const {
        if (marker.outline.size() >= 3) return bounds_of(feature.polygons.emplace_back(marker.outline));
        const Rect& box = marker.bounds;
        const double side = tile_ / 2;
        return feature.boxes.emplace_back(
            box.width > 0 || box.height > 0 ? box : Rect{box.x - side / 2, box.y - side, side, side});
    }

    void add_all(const Style& style, std::span<const Marker> markers, std::string_view label = {}) {
        Feature& feature = begin(style);
        for (const Marker& marker : markers) {
            const Rect box = add(feature, marker);
            if (!label.empty()) feature.add_label(label, box);
        }
    }

    void add_collision(Role kind, const Style& style) {
        Feature& feature = begin(style);
        for (const CollisionBox& box : level_.collision.boxes)
            if (box.kind == kind) feature.boxes.push_back(box.bounds);
        for (const CollisionShape& shape : level_.collision.shapes)
            if (shape.kind == kind) (shape.closed ? feature.polygons : feature.lines).push_back(shape.points);
        if (level_.geometry.orientation == Orientation::orthogonal) return;
        level_.collision.cells.for_each([&](Cell cell, Coverage coverage) {
            if (coverage == coverage_of(kind)) feature.polygons.push_back(level_.geometry.outline(cell));
        });
    }

    // Spread evenly over `area`, about two tiles apart.
    void add_arrows(Feature& feature, const Rect& area, Point push) const {
        constexpr double most_in_line = 16;
        const auto count = [&](double side) {
            return static_cast<int>(std::clamp(side / 2 / tile_, 1.0, most_in_line));
        };
        const int columns = count(area.width), rows = count(area.height);
        const double scale = 0.3 * tile_ / std::hypot(push.x, push.y);
        const Point along{push.x * scale, push.y * scale}, barb{along.y * 0.6, -along.x * 0.6};
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const Point middle{area.x + area.width * (column + 0.5) / columns,
                                   area.y + area.height * (row + 0.5) / rows};
                const Point tip = middle + along;
                feature.lines.push_back({middle - along, tip, middle + barb, tip, middle - barb});
            }
        }
    }

    void add_zones() {
        Feature &water = begin(legend::water), &others = begin(legend::zone), &pushes = begin(legend::push);
        for (const Zone& zone : level_.zones) {
            const bool has_push = zone.push != Point{};
            const std::string changes = changes_in(zone);
            Feature& feature = zone.swim_speed ? water : has_push ? pushes : others;
            for (const Marker& area : zone.areas) {
                const Rect box = add(feature, area);
                if (has_push) add_arrows(feature, box, zone.push);
                if (!changes.empty() && &area == &zone.areas.front()) feature.add_label(changes, box);
            }
        }
    }

    // One entry for each way of breaking. They share a colour, so the first of each gets a label if there are several.
    void add_breakables() {
        const auto differs = [&](const Breakable& block) { return block.by != level_.breakables.front().by; };
        const bool is_mixed = std::ranges::any_of(level_.breakables, differs);
        for (const BreakBy by : {BreakBy::touch, BreakBy::jump, BreakBy::dash}) {
            Feature& feature = begin(legend::breakable);
            feature.subject = name_of(by);
            for (const Breakable& block : level_.breakables) {
                if (block.by != by) continue;
                const Rect box = add(feature, block.marker);
                if (is_mixed && feature.labels.empty()) feature.add_label(feature.subject, box);
            }
        }
    }

    void add_mechanics() {
        Feature &springs = begin(legend::spring), &teleports = begin(legend::teleport), &gates = begin(legend::gate);
        for (const Spring& spring : level_.springs) add(springs, spring.marker);
        for (const Teleport& teleport : level_.teleports)
            teleports.dashed_lines.push_back(
                {add(teleports, teleport.marker).centre(), teleport.target.bounds.centre()});
        for (const Gate& gate : level_.gates) {
            const Rect key = add(gates, gate.key);
            gates.add_label("key", key);
            gates.dashed_lines.push_back({key.centre(), add(gates, gate.marker).centre()});
        }
    }

    // `path` is that of the top-left corner. The line follows the middle.
    void add_mover(Feature& feature, const Marker& marker, std::vector<Point> path) const {
        feature.moves = true;
        add(feature, marker);
        if (path.size() < 2) return;
        if (path.size() > 2) path.push_back(path.front());
        for (Point& point : path) point = point + Point{marker.bounds.width / 2, marker.bounds.height / 2};
        feature.dashed_lines.push_back(std::move(path));
    }

    void add_movers() {
        Feature &one_way = begin(legend::moving_platform), &solid = begin(legend::solid_platform);
        for (const MovingPlatform& platform : level_.moving_platforms)
            add_mover(platform.is_solid ? solid : one_way, platform.marker, platform.path);
        Feature &moving = begin(legend::moving_hazard), &blinking = begin(legend::blinking_hazard);
        Feature& enemies = begin(legend::enemy);
        for (const MovingHazard& hazard : level_.moving_hazards) {
            const bool blinks = hazard.on_time > 0 && hazard.off_time > 0;
            add_mover(hazard.bounce_speed > 0 ? enemies : blinks ? blinking : moving, hazard.marker, hazard.path);
        }
    }

    const Level& level_;
    double tile_;
    std::deque<Feature> features_;  // References to its elements stay valid as it grows.
};

}  // namespace

std::vector<Feature> features_of(const Level& level) {
    return LevelFeatures{level}.build();
}

}  // namespace tilec
