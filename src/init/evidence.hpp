#pragma once

#include "init/words.hpp"

#include <string>
#include <vector>

namespace tilec {

struct Group;

// What the maps can say for or against a guess. evidence.cpp has the points of each.
enum class Clue : std::uint8_t {
    // A start or goal.
    present,
    absent,
    single,
    many,
    unnamed_tile,
    on_ground,
    buried,
    at_left,
    far_from_start,
    beside_start,
    leads_to_map,
    long_map,
    open_at_right,
    goal_is_marked,
    // The ground.
    carries_props,
    buries_props,
    fills_map,
    bare_shapes,
    only_layer,
    thin,
    // The mode.
    not_orthogonal,
    over_floor,
    under_ceiling,
    open_above,
    closed_above,
    covered_by_floor,
    // Doors.
    names_map,
    // Trials.
    finishes,
    finishes_at_once
};

// One possible value of a setting, and what speaks for and against it.
struct Option {
    struct Reason {
        double points = 0;
        std::string text;
    };

    std::string value;
    const Group* group = nullptr;  // What it selects, if it is a selector.
    std::vector<Reason> reasons;

    // The clue holds for `count` of `total` maps or things, and gives that share of its points.
    void add(Clue clue, std::size_t count, std::size_t total);
    void add_word(Hint hint);
    void add_word_against(Hint hint);

    double score() const;
    // The reasons as one line, those against it last.
    std::string evidence() const;
};

// The best first.
void rank_options(std::vector<Option>& options);

}  // namespace tilec
