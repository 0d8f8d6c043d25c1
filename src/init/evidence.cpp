#include "init/evidence.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace tilec {
namespace {

struct ClueRow {
    Clue clue;
    double points;
    std::string_view text;  // {} is "3 of 4".
    // It counts as if it had failed in this many more cases: one of a thing in one map says little.
    std::size_t doubt = 0;
};

constexpr auto clue_rows = std::to_array<ClueRow>({
    {Clue::present, 2, "in {} maps", 1},
    {Clue::absent, -4, "not in {} maps"},
    {Clue::single, 3, "exactly one in {} maps", 1},
    {Clue::many, -3, "many in {} maps"},
    {Clue::unnamed_tile, -1, "a tile with no name in {} maps"},
    {Clue::on_ground, 1, "on the ground in {} maps"},
    {Clue::buried, -2, "inside the ground in {} maps"},
    {Clue::at_left, 1, "at the left in {} maps"},
    {Clue::far_from_start, 1.5, "far from the start in {} maps"},
    {Clue::beside_start, -6, "beside the start in {} maps"},
    {Clue::leads_to_map, 4, "leads to another map in {} maps"},
    {Clue::long_map, 3, "{} maps are long and low"},
    {Clue::open_at_right, 3.5, "the ground runs to the right edge in {} maps"},
    {Clue::goal_is_marked, -4, "something is named like a goal in {} maps"},

    {Clue::carries_props, 6, "{} things stand on it", 2},
    {Clue::buries_props, -6, "{} things are inside it", 2},
    {Clue::fills_map, -8, "fills {} maps"},
    {Clue::bare_shapes, 2, "drawn as plain shapes in {} maps"},
    {Clue::only_layer, 3, "the only tile layer in {} maps"},
    {Clue::thin, 2, "{} cells have nothing under them"},

    {Clue::not_orthogonal, 20, "{} maps are not orthogonal"},
    {Clue::over_floor, 7, "{} things have ground only under them", 2},
    {Clue::under_ceiling, 10, "{} things have ground only over them", 2},
    {Clue::open_above, 3, "{} maps have ground below and open sky above"},
    {Clue::closed_above, 1.5, "{} maps have as much ground at the top as at the bottom"},
    {Clue::covered_by_floor, 4, "a floor covers {} maps"},

    {Clue::names_map, 6, "{} values name another map", 1},

    {Clue::finishes, 2, "{} levels tried can be finished"},
    {Clue::finishes_at_once, -4, "{} levels tried are won at once"},
});

}  // namespace

void Option::add(Clue clue, std::size_t count, std::size_t total) {
    if (count == 0) return;
    const ClueRow& row = *std::ranges::find(clue_rows, clue, &ClueRow::clue);
    reasons.push_back({row.points * static_cast<double>(count) / static_cast<double>(total + row.doubt),
                       fmt::format(fmt::runtime(row.text), fmt::format("{} of {}", count, total))});
}

void Option::add_word(Hint hint) {
    if (hint) reasons.push_back({static_cast<double>(hint.points), fmt::format("the word '{}'", hint.word)});
}

void Option::add_word_against(Hint hint) {
    add_word(hint);
    if (hint) reasons.back().points *= -1;
}

double Option::score() const {
    double sum = 0;
    for (const Reason& reason : reasons) sum += reason.points;
    return sum;
}

std::string Option::evidence() const {
    std::vector<std::string> in_favour, against;
    for (const Reason& reason : reasons) (reason.points < 0 ? against : in_favour).push_back(reason.text);
    return (in_favour.empty() ? "nothing speaks for it" : join(in_favour, ", ")) +
           (against.empty() ? "" : "; against it: " + join(against, ", "));
}

void rank_options(std::vector<Option>& options) {
    std::ranges::stable_sort(options, std::greater{}, &Option::score);
}

}  // namespace tilec
