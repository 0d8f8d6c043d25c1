#pragma once

#include "level/level.hpp"
#include "physics/piece.hpp"

#include <vector>

namespace tilec {

struct Offset {
    Length x = 0, y = 0;

    friend constexpr bool operator==(Offset, Offset) = default;
};

// The way of a box round a closed path. It covers the same distance in every frame.
class Patrol {
public:
    // `path` is that of its top-left corner, and `phase` the part of it that lies behind at time 0.
    Patrol(const std::vector<Offset>& path, Offset size, Length speed, double phase = 0);

    Box at(std::int64_t time) const;
    // How far it is along its path.
    Length travelled(std::int64_t time) const { return (head_start_ + time * speed_) % loop_length(); }
    // The frames after which it is back where it began.
    std::int64_t period() const;
    // The most that it moves in a frame, across and up or down.
    Offset stride() const { return stride_; }
    bool is_still() const { return stride_.x == 0 && stride_.y == 0; }
    Length height() const { return size_.y; }
    // Boxes that hold it wherever it is; a slanted leg gets one for each `step` along it.
    std::vector<Box> track(Length step) const;

private:
    struct Leg {
        Offset from, direction;  // The direction has length 2^direction_bits.
        Length begin = 0, end = 0;

        Offset at(Length distance) const;
    };

    Length loop_length() const { return legs_.back().end; }

    std::vector<Leg> legs_;
    Offset size_, stride_;
    Length speed_, head_start_ = 0;
};

// In frames.
struct Blink {
    std::int64_t on = 1, off = 0, head_start = 0;

    std::int64_t phase(std::int64_t time) const { return (time + head_start) % (on + off); }
};

// A piece that changes during a run: it moves, blinks or breaks. The world's index holds only its track.
struct Mover {
    Patrol patrol;
    PieceKind kind = PieceKind::platform;  // Or solid, or hazard.
    Blink blink;
    Length bounce = 0;  // For an enemy: the speed with which it throws up a body that lands on it.
    std::optional<BreakBy> breaks_by;

    bool is_on(std::int64_t time) const { return blink.phase(time) < blink.on; }
    bool can_be_landed_on() const { return kind != PieceKind::hazard || bounce > 0; }
    std::int64_t period() const;
};

// At most 2^30 frames, which is longer than any run.
std::int64_t common_period(std::int64_t a, std::int64_t b);

}  // namespace tilec
