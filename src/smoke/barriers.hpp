#pragma once

#include "smoke/trial.hpp"

namespace tilec {

// What keeps the player from the goal, in the map's terms.
struct Obstacle {
    std::string text;
    Rect place;
};

// Finds obstacles by following a helper, which is a trial that passes, to where it leaves the real player's bound.
// Each method makes the edit that it names, and gives nothing unless the real player then gets past that place.
class BarrierFinder {
public:
    BarrierFinder(const Course& course, const World& world, const Marker& start, const Bound& bound);

    std::optional<Obstacle> gate() const;
    std::optional<Obstacle> hazard() const;
    std::optional<Obstacle> ledge_or_gap(const Trial& stronger) const;
    std::optional<Obstacle> tight_place(const Trial& smaller) const;
    std::optional<Obstacle> stepping_stones() const;
    std::optional<Obstacle> wall() const;

private:
    // A helper's bodies, from the last that rests inside the bound to the next that rests.
    using Crossing = std::vector<Body>;

    Trial try_level(const Level& level) const;
    Crossing crossing_of(const Trial& helper) const;
    bool gets_to(const Rect& place, Level edited) const;
    // The smallest size of an edit that wins the level or, if none does, gets the player to `beyond`.
    int least_of(int most, const std::function<Level(int)>& edited, const Rect& beyond) const;
    std::optional<Obstacle> checked(Obstacle obstacle, const Level& edited, const Rect& beyond) const;
    std::optional<Obstacle> ledge(const Body& landing, const Piece& floor) const;
    std::optional<Obstacle> gap(const Piece& from, const Piece& to, Rect beyond) const;
    std::string cell_text(Point point) const;
    Rect pixels_of(const Body& body) const { return world_.player.pixels(world_.box_of(body)); }

    const Course& course_;
    const Level& level_;
    const World& world_;
    const Marker& start_;
    const Bound& bound_;
    PieceIndex footings_;
};

}  // namespace tilec
