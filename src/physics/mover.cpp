#include "physics/mover.hpp"

#include <cmath>
#include <numeric>

namespace tilec {
namespace {

constexpr int direction_bits = 24;
constexpr Length direction_one = Length{1} << direction_bits;

// distance * direction / 2^direction_bits, rounded down, without overflow.
Length along(Length distance, Length direction) {
    return (distance >> direction_bits) * direction + ((distance % direction_one * direction) >> direction_bits);
}

}  // namespace

Offset Patrol::Leg::at(Length distance) const {
    return {from.x + along(distance - begin, direction.x), from.y + along(distance - begin, direction.y)};
}

Patrol::Patrol(const std::vector<Offset>& path, Offset size, Length speed, double phase) : size_{size}, speed_{speed} {
    Length distance = 0;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Offset from = path[i], to = path[(i + 1) % path.size()];
        const auto dx = static_cast<double>(to.x - from.x), dy = static_cast<double>(to.y - from.y);
        const double length = std::sqrt(dx * dx + dy * dy);
        if (length == 0) continue;
        const Offset direction{std::llround(dx / length * direction_one), std::llround(dy / length * direction_one)};
        legs_.push_back({from, direction, distance, distance + std::llround(length)});
        distance = legs_.back().end;
        // Rounding on a slanted leg can add a little to a frame's move.
        const Length most = speed + (dx != 0 && dy != 0 ? 4 + (distance >> direction_bits) : 0);
        if (dx != 0) stride_.x = std::max(stride_.x, most);
        if (dy != 0) stride_.y = std::max(stride_.y, most);
    }
    if (legs_.empty()) legs_.push_back({path.front(), {}, 0, 1});
    head_start_ = std::llround(phase * static_cast<double>(loop_length()));
}

Box Patrol::at(std::int64_t time) const {
    const Length distance = travelled(time);
    const Offset corner = std::ranges::upper_bound(legs_, distance, {}, &Leg::end)->at(distance);
    return {corner.x, corner.y, corner.x + size_.x, corner.y + size_.y};
}

std::int64_t Patrol::period() const {
    return loop_length() / std::gcd(loop_length(), speed_);
}

std::vector<Box> Patrol::track(Length step) const {
    std::vector<Box> boxes;
    for (const Leg& leg : legs_) {
        const Length part = leg.direction.x != 0 && leg.direction.y != 0 ? step : leg.end - leg.begin;
        for (Length distance = leg.begin; distance < leg.end; distance += part) {
            const Offset a = leg.at(distance), b = leg.at(std::min(distance + part, leg.end));
            boxes.push_back(
                {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + size_.x, std::max(a.y, b.y) + size_.y});
        }
    }
    return boxes;
}

std::int64_t Mover::period() const {
    return common_period(patrol.period(), blink.on + blink.off);
}

std::int64_t common_period(std::int64_t a, std::int64_t b) {
    constexpr std::int64_t longest = 1 << 30;
    return std::min(std::lcm(std::min(a, longest), std::min(b, longest)), longest);
}

}  // namespace tilec
