#include "base/text.hpp"
#include "level/derive.hpp"
#include "rules/rules.hpp"
#include "rules/setting_line.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

std::vector<Piece> pieces_at(const World& world, const Box& box) {
    std::vector<Piece> pieces;
    world.pieces.find(box, 0, pieces);
    return pieces;
}

// Gates open, so they bury nothing.
bool is_buried(const World& world, const Box& box) {
    std::vector<Box> bare{box}, rest;
    for (const Piece& piece : pieces_at(world, box)) {
        if (piece.kind != Piece::Kind::solid || piece.gate != 0) continue;
        rest.clear();
        for (const Box& part : bare) {
            const Box cut = part.intersected(piece.box);
            if (cut.empty()) rest.push_back(part);
            else
                rest.insert(rest.end(), {{part.left, part.top, cut.left, part.bottom},
                                         {cut.right, part.top, part.right, part.bottom},
                                         {cut.left, part.top, cut.right, cut.top},
                                         {cut.left, cut.bottom, cut.right, part.bottom}});
        }
        std::erase_if(rest, [](const Box& part) { return part.empty(); });
        bare.swap(rest);
    }
    return bare.empty();
}

bool is_floating(const World& world, const Box& box) {
    const Box under{box.left, box.bottom - 1, box.right, box.bottom + world.tile / 2 + 1};
    return !world.top_down && std::ranges::none_of(pieces_at(world, under),
                                                   [](const Piece& piece) { return piece.kind <= Piece::Kind::track; });
}

class MarkerChecks {
public:
    MarkerChecks(const Map& map, const Level& level, const World& world, FindingsLog& log)
        : map_{map}, level_{level}, world_{world}, log_{log} {}

    std::vector<const Marker*> run() {
        check_presence(Role::start, level_.starts, Code::start_missing);
        check_presence(Role::goal, level_.goals, Code::goal_missing);
        const bool has_ground = check_collision();
        for (const Finding& problem : level_.problems) log_.add(problem);
        check_teleports();
        bool has_goal = false;
        for (std::size_t i = 0; i < level_.goals.size(); ++i)
            has_goal = check_goal(level_.goals[i], world_.goals[i], has_ground) || has_goal;
        std::vector<const Marker*> playable;
        for (const Marker& start : level_.starts)
            if (check_start(start, has_ground) && has_goal && has_ground) playable.push_back(&start);
        return playable;
    }

private:
    // Returns false if the finding is an error.
    bool report(Code code, const Marker& marker, std::string_view message, std::string remedy) {
        return log_.add({code, map_.at(marker.line), fmt::format("{} at {}", message, place_text(marker.cell)),
                         std::move(remedy), cell_of(marker.cell)},
                        marker) != Severity::error;
    }

    std::string blocker(const Box& box) const {
        const Layer* layer = find_blocking_layer(map_, level_, world_.player.pixels(box));
        if (!layer) return "a gate or the map's edge";
        return fmt::format("a solid {} of layer {}", layer->kind == LayerKind::tiles ? "tile" : "object",
                           quote(layer->name));
    }

    // What the map has that could fill one of these roles, each as a line for tilec.toml.
    std::string suggestions(Role role) const {
        std::string lines;
        for (const Candidate& candidate : level_.candidates)
            if (std::ranges::count(candidate.roles, role) > 0) lines += lines_for(candidate);
        return lines;
    }

    static std::string lines_for(const Candidate& candidate) {
        std::string lines;
        for (const Role role : candidate.roles) lines += "\n  " + setting_line(role, candidate.selector);
        return lines;
    }

    std::optional<std::string> misspelling_of(std::string_view word) const {
        std::optional<std::string> found;
        for_each_layer(map_.layers, [&](const Layer& layer) {
            for (const Object& object : layer.objects)
                for (const std::string* text : {&object.class_name, &object.name})
                    if (!found && text->size() <= word.size() + 1 && text->size() + 1 >= word.size() &&
                        edit_distance(*text, word) == 1)
                        found = fmt::format("Is {} at line {} a slip for '{}'? ", quote(*text), object.line, word);
        });
        return found;
    }

    void check_presence(Role role, const std::vector<Marker>& markers, Code code) {
        if (!markers.empty()) return;
        const std::string_view word = name_of(role);
        const std::string lines = suggestions(role);
        log_.add(
            {code, map_.at(map_.line), fmt::format("the map has no {}", word),
             misspelling_of(word).value_or("") + fmt::format("Add an object of class '{}'", word) +
                 (lines.empty()
                      ? fmt::format(", or set `{}` in tilec.toml. If nobody plays this map, use --mode scenery.", word)
                      : " or, if one of these is it, put its line in tilec.toml:" + lines)});
    }

    bool check_collision() {
        const auto is_ground = [](const Piece& piece) {
            return piece.kind <= Piece::Kind::track && !piece.is_map_edge;
        };
        if (world_.top_down || std::ranges::any_of(world_.pieces.all(), is_ground)) {
            for (const Candidate& candidate : level_.candidates)
                if (candidate.roles.size() > 1 && !world_.top_down)
                    log_.add({Code::role_ambiguous, map_.at(candidate.line),
                              fmt::format("{} could be solid or one-way, so it was taken for neither",
                                          quote(candidate.selector)),
                              "Put one of these lines in tilec.toml:" + lines_for(candidate) +
                                  "\n  collision.ignore = " + toml_string(candidate.selector)});
            return true;
        }
        std::string lines = suggestions(Role::solid);
        for (const PlacedLayer& placed : lines.empty() ? flatten(map_.layers) : std::vector<PlacedLayer>{})
            if (placed.layer->kind == LayerKind::tiles && lines.size() < 400)
                lines += "\n  " + setting_line(Role::solid, "layer:" + placed.layer->name);
        return log_.add({Code::collision_missing, map_.at(map_.line), "nothing in the map is known to be solid",
                         "Give solid tiles the property collision = solid" +
                             (lines.empty() ? ", or set collision.solid in tilec.toml."
                                            : " or put the right one of these lines in tilec.toml:" + lines)}) !=
               Severity::error;
    }

    void check_teleports() {
        for (std::size_t i = 0; i < level_.teleports.size(); ++i)
            if (world_.destinations[i].blocked)
                report(Code::mechanic_invalid, level_.teleports[i].marker,
                       "the player does not fit at the target of the teleport",
                       "Move the target into the open; until then the teleport does nothing.");
    }

    bool check_start(const Marker& start, bool has_ground) {
        if (!level_.play_area.contains(start.cell)) {
            report(Code::marker_outside, start, "the start is off the map,", "Move it onto the map.");
            return false;
        }
        const Placement placement = place_body(world_, start);
        const Box body = world_.box_of(placement.body);
        const Player& player = world_.player;
        if (!placement.fits) {
            report(Code::start_blocked, start, "the start is inside " + blocker(body),
                   fmt::format("Move it to where a body of {} by {} pixels fits.", brief(player.pixels(player.width)),
                               brief(player.pixels(player.height))));
            return false;
        }
        if (placement.lifted > 0 && !level_.starts_are_arrivals)
            report(Code::start_sunk, start,
                   fmt::format("the start is sunk {} px into the floor",
                               brief(std::max(player.pixels(placement.lifted), 0.01))),
                   "Move it up by that much; the smoke test did so.");
        if (level_.starts_are_arrivals) return true;
        if (has_ground && is_floating(world_, body))
            report(Code::start_floating, start, "the start has nothing to stand on", "Move it down onto the ground.");
        const bool on_goal = std::ranges::count(pieces_at(world_, body), Piece::Kind::goal, &Piece::kind) > 0;
        return !on_goal || report(Code::start_on_goal, start, "the start overlaps a goal", "Move them apart.");
    }

    bool check_goal(const Marker& goal, const Box& box, bool has_ground) {
        if (goal.edge) return true;
        const bool outside =
            goal.outline.empty() ? !box.overlaps(world_.bounds) : !level_.play_area.contains(goal.cell);
        if (outside) return report(Code::marker_outside, goal, "the goal is off the map,", "Move it onto the map.");
        if (is_buried(world_, box))
            return report(Code::goal_blocked, goal, "the goal is inside " + blocker(box), "Move it into the open.");
        if (has_ground && is_floating(world_, box))
            report(Code::goal_floating, goal, "the goal has nothing under it", "Move it down onto the ground.");
        return true;
    }

    const Map& map_;
    const Level& level_;
    const World& world_;
    FindingsLog& log_;
};

}  // namespace

std::vector<const Marker*> check_markers(const Map& map, const Level& level, const World& world, FindingsLog& log) {
    return MarkerChecks{map, level, world, log}.run();
}

}  // namespace tilec
