#include "base/text.hpp"
#include "rules/rules.hpp"
#include "rules/setting_line.hpp"

#include <fmt/core.h>
#include <set>

namespace tilec {
namespace {

std::string lines_for(const Candidate& candidate) {
    std::string lines;
    for (const Role role : candidate.roles) lines += "\n  " + setting_line(role, candidate.selector);
    return lines;
}

// What the map has that could fill a role, each as a line for tilec.toml.
std::string suggestions(const Provenance& provenance, Role role) {
    std::string lines;
    for (const Candidate& candidate : provenance.candidates)
        if (std::ranges::count(candidate.roles, role) > 0) lines += lines_for(candidate);
    return lines;
}

// A sentence on why the marker that the designer may have meant does not count, or nothing.
std::string likely_cause(const Map& map, const Provenance& provenance, Role role) {
    const std::string_view word = name_of(role);
    for (const RoleMatch& match : provenance.matches)
        if (match.role == role && match.count == 0)
            return fmt::format("Nothing here matches the setting {}. ", setting_line(role, match.selector));
    for (const PlacedLayer& placed : flatten(map.layers)) {
        for (const Object& object : placed.layer->objects) {
            for (const std::string* text : {&object.class_name, &object.name}) {
                if (text->size() > word.size() + 1 || text->size() + 1 < word.size()) continue;
                const std::size_t edits = edit_distance(*text, word);
                if (edits == 1)
                    return fmt::format("Is {} at line {} a slip for '{}'? ", quote(*text), object.line, word);
                if (edits == 0)
                    return fmt::format("The one at line {} does not count, since {}. ", object.line,
                                       placed.appearance.parallax == Point{1, 1} ? "it is set to be ignored"
                                                                                 : "its layer has parallax");
            }
        }
    }
    return "";
}

void report_missing(const Map& map, const Provenance& provenance, Role role, Code code, FindingsLog& log) {
    const std::string_view word = name_of(role);
    const std::string lines = suggestions(provenance, role);
    log.add({code, map.at(map.line), fmt::format("the map has no {}", word),
             likely_cause(map, provenance, role) + fmt::format("Add an object of class '{}'", word) +
                 (lines.empty()
                      ? fmt::format(", or set `{}` in tilec.toml. If nobody plays this map, use --mode scenery.", word)
                      : " or, if one of these is it, put its line at the top of tilec.toml:" + lines)});
}

bool has_kind(const Collision& collision, Role kind) {
    if (std::ranges::count(collision.boxes, kind, &CollisionBox::kind) > 0 ||
        std::ranges::count(collision.shapes, kind, &CollisionShape::kind) > 0)
        return true;
    bool found = false;
    collision.cells.for_each([&](Cell, Coverage coverage) { found = found || coverage == coverage_of(kind); });
    return found;
}

// One-way platforms count as ground, unless the map has something that looks as if it were meant to be solid.
bool has_ground(const Level& level, const Provenance& provenance) {
    if (has_kind(level.collision, Role::solid)) return true;
    return suggestions(provenance, Role::solid).empty() &&
           (has_kind(level.collision, Role::platform) || !level.moving_platforms.empty());
}

Severity report_no_ground(const Map& map, const Provenance& provenance, FindingsLog& log) {
    constexpr std::size_t longest = 400;
    std::string lines = suggestions(provenance, Role::solid);
    for (const PlacedLayer& placed : lines.empty() ? flatten(map.layers) : std::vector<PlacedLayer>{})
        if (placed.layer->kind == LayerKind::tiles && !placed.layer->name.empty() && lines.size() < longest)
            lines += "\n  " + setting_line(Role::solid, "layer:" + placed.layer->name);
    return log.add({Code::collision_missing, map.at(map.line), "nothing in the map is known to be solid",
                    "Give solid tiles the property collision = solid" +
                        (lines.empty() ? ", or set collision.solid in tilec.toml."
                                       : " or put the right one of these lines at the top of tilec.toml:" + lines)});
}

// If these collide in the game, the smoke test lets the player through where the game does not.
void check_candidates(const Map& map, const Level& level, const Provenance& provenance, FindingsLog& log) {
    constexpr auto floors = spellings("layer:ground", "layer:floor", "layer:terrain");
    for (const Candidate& candidate : provenance.candidates) {
        const bool is_either = candidate.roles.size() > 1;
        const bool is_underfoot = is_either || std::ranges::count(floors, to_lower(candidate.selector)) > 0;
        if (!is_collision(candidate.roles[0]) || (level.mode == Mode::top_down && is_underfoot)) continue;
        log.add({Code::role_ambiguous, map.at(candidate.source.line),
                 quote(candidate.selector) + (is_either ? " could be solid or one-way, so it was taken for neither"
                                                        : " could be solid, but was not taken to be"),
                 "Put one of these lines at the top of tilec.toml:" + lines_for(candidate) +
                     "\n  collision.ignore = " + toml_string(candidate.selector)},
                candidate.source.layer);
    }
}

}  // namespace

bool check_roles(const Map& map, const DerivedLevel& derived, FindingsLog& log) {
    const auto& [level, provenance] = derived;
    for (const RoleProblem& problem : provenance.problems) log.add(problem.finding, problem.source);
    if (level.starts.empty()) report_missing(map, provenance, Role::start, Code::start_missing, log);
    if (level.goals.empty()) report_missing(map, provenance, Role::goal, Code::goal_missing, log);
    if (level.mode == Mode::platformer && !has_ground(level, provenance))
        return report_no_ground(map, provenance, log) != Severity::error;
    check_candidates(map, level, provenance, log);
    return true;
}

void check_no_start_is_skipped(const Map& map, const DerivedLevel& derived, std::span<const Marker* const> playable,
                               FindingsLog& log) {
    if (derived.level.goals.empty()) return;
    const std::set<const Marker*> played{playable.begin(), playable.end()};
    for (const Marker& start : derived.level.starts) {
        if (played.contains(&start)) continue;
        const MapPart& source = derived.provenance.of(start);
        log.add({Code::start_skipped, map.at(source.line),
                 fmt::format("the smoke test did not run from the start at {}", place_text(start.cell)),
                 "The start is blocked or off the map. Move it, so that the map gets a verdict.", cell_of(start.cell)},
                source);
    }
}

}  // namespace tilec
