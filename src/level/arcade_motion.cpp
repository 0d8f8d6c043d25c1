#include "level/arcade_motion.hpp"

#include <cmath>
#include <limits>

namespace tilec {
namespace {

// The motion of a box's near edge along one axis of the map.
struct Shuttle {
    double place = 0, step = 0;
    double low = 0, high = 0;

    double frames_to_turn() const {
        return step == 0 ? std::numeric_limits<double>::infinity() : ((step > 0 ? high : low) - place) / step;
    }
    void advance(double frames) {
        const bool turns = frames_to_turn() <= frames + tolerance;
        place = turns ? (step > 0 ? high : low) : place + step * frames;
        if (turns) step = -step;
    }
    // Whether it gets to where `other` is within `frames`, and goes the same way.
    bool passes(const Shuttle& other, double frames) const {
        return step == other.step && std::abs(place + step * frames - other.place) < tolerance;
    }

    static constexpr double tolerance = 1e-6;
};

std::optional<Shuttle> shuttle_between(double place, double step, std::optional<double> low,
                                       std::optional<double> high) {
    if (step == 0) return Shuttle{place};
    if (!low || !high || !(*low < *high)) return std::nullopt;
    Shuttle shuttle{std::clamp(place, *low, *high), step, *low, *high};
    shuttle.advance(0);
    return shuttle;
}

}  // namespace

bool has_arcade_motion(const Properties& properties) {
    return find_property(properties, "change_x") || find_property(properties, "change_y");
}

void read_arcade_motion(const Properties& properties, const Rect& box, double map_bottom, const Units& units,
                        Description& description) {
    // In the map's pixels, as `origin + sign * value`.
    const auto read = [&](std::string_view name, double origin, double sign) -> std::optional<double> {
        const Property* property = find_property(properties, name);
        const std::optional<double> value = property ? property->number() : std::nullopt;
        if (!value || !(std::abs(*value * units.pixels) <= limits::pixels)) return std::nullopt;
        return origin + sign * *value * units.pixels;
    };
    const auto first_x = shuttle_between(box.x, read("change_x", 0, 1).value_or(0), read("boundary_left", 0, 1),
                                         read("boundary_right", -box.width, 1)),
               first_y =
                   shuttle_between(box.y, read("change_y", 0, -1).value_or(0), read("boundary_top", map_bottom, -1),
                                   read("boundary_bottom", map_bottom - box.height, -1));
    if (!first_x || !first_y) return;

    Shuttle x = *first_x, y = *first_y;
    std::vector<Point> path{{x.place, y.place}};
    const double step = std::hypot(x.step, y.step);
    constexpr std::size_t most_turns = 64;
    while (step > 0) {
        const double frames = std::min(x.frames_to_turn(), y.frames_to_turn());
        const double home = x.step != 0 ? (first_x->place - x.place) / x.step : (first_y->place - y.place) / y.step;
        if (path.size() > 1 && home >= 0 && home <= frames && x.passes(*first_x, home) && y.passes(*first_y, home))
            break;
        if (path.size() > most_turns) return;
        x.advance(frames);
        y.advance(frames);
        path.push_back({x.place, y.place});
    }
    if (path.size() > 1 && path.back() == path.front()) path.pop_back();
    description.path = std::move(path);
    if (!description.speed && step > 0) description.speed = step * units.fps / units.convert(1, Quantity::speed);
}

}  // namespace tilec
