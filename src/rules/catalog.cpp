#include "rules/catalog.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace tilec {
namespace {

namespace catalog {

using enum Code;
using enum Severity;

constexpr bool fatal = true;

constexpr auto rule_table = std::to_array<Rule>({
    {file_unreadable, "file-unreadable", error, "A file cannot be read as text.",
     "It is missing, empty, a folder, a Git LFS pointer, or not text. The message says which.", fatal},
    {syntax_error, "syntax-error", error, "A file is not well-formed XML or JSON.",
     "The usual causes are a merge that left its conflict markers, and a save that was cut off.", fatal},
    {map_invalid, "map-invalid", error, "A value is missing or makes no sense.",
     "For example a size of zero, an unknown encoding, or a layer with too few cells.", fatal},
    {limit_exceeded, "limit-exceeded", error, "The input is past one of tilec's limits.",
     "The limits are far above what games use, and keep a damaged file from using up time and memory.", fatal},
    {tileset_missing, "tileset-missing", error, "An external tileset is not there.",
     "Without it the tiles have no properties, so collision and markers would be wrong. If collision.solid goes by "
     "gid, it is only file-missing.",
     fatal},
    {template_missing, "template-missing", error, "An object's template is not there.",
     "Without it the object has no class, size or properties.", fatal},
    {project_invalid, "project-invalid", warning, "The project's custom types are broken.",
     "A class that contains itself loses that member, as in Tiled. A project file that cannot be read at all is an "
     "error, since every default would be lost."},
    {file_skipped, "file-skipped", warning, "A file in a searched folder may be a map, but was not checked.",
     "It is empty, a Git LFS pointer, or cannot be read. If it is no map, name it in `exclude`."},
    {element_unknown, "element-unknown", warning, "A file holds an element that Tiled ignores.",
     "An example is <Data> for <data>. tilec ignores it too, so what it holds is lost."},
    {format_lossy, "format-lossy", error, "The target format cannot hold something that the map has.",
     "Choose another format, or pass --allow-loss to let it be dropped.", fatal},
    {size_budget, "size-budget", error, "The output is larger than limits.output_bytes.",
     "`tilec info` shows which part takes the bytes. --compress, --drop-editor-layers and --drop-unused-tiles save "
     "some."},

    {start_missing, "start-missing", error, "The map has no start.",
     "A start is an object or tile whose class or name is `start`. The setting `start` names anything else, or a cell. "
     "A map that nobody plays needs mode = \"scenery\"."},
    {goal_missing, "goal-missing", error, "The map has no goal.",
     "A goal is an object or tile whose class or name is `goal`. The setting `goal` names anything else, a cell, or an "
     "edge of the map."},
    {collision_missing, "collision-missing", error, "Nothing in a platformer's map is known to be solid.",
     "Give tiles the property collision = solid, name a layer `collision`, or set collision.solid."},
    {role_ambiguous, "role-ambiguous", warning, "A layer or class may be meant to collide, but tilec does not guess.",
     "Games use `Platforms` for solid and for one-way, and `Walls` for solid and for backdrops. Name it in "
     "collision.solid, collision.platform or collision.ignore."},
    {selector_unused, "selector-unused", warning,
     "A selector in the settings matches nothing in any map of the project.",
     "It has no effect. It is an error if a similar spelling would match, since that is almost surely a typing "
     "mistake."},
    {role_ignored, "role-ignored", warning, "Something has a role, but is left out of the level.",
     "For example a hazard that is only a point, a text object, or a layer with parallax. The message says why. List "
     "it in collision.ignore if that is meant."},
    {shape_empty, "shape-empty", warning, "A collision shape is too small to be meant.",
     "A stray click in Tiled's collision editor leaves such a shape. A tile that has shapes collides only where they "
     "are."},
    {start_blocked, "start-blocked", error, "The player does not fit at the start.",
     "The body stands with its feet at the bottom centre of the marker. If the place looks free, check player.width "
     "and player.height."},
    {goal_blocked, "goal-blocked", error, "A goal is wholly inside something solid.", "Nothing can touch it there."},
    {start_sunk, "start-sunk", warning, "The start is sunk into the floor, and was lifted onto it.",
     "tilec lifts it by less than half a tile. Your game may not. Up to 2 pixels are reported only if you grade this "
     "rule."},
    {start_floating, "start-floating", warning, "There is nothing to stand on within half a tile under the start.",
     "The player begins by falling. It is a warning above a hazard or a pit, and a note above safe ground. A drop of "
     "under two tiles, or a start that the settings place, is reported only if you grade this rule."},
    {goal_floating, "goal-floating", warning, "There is nothing to stand on within half a tile under a goal.",
     "The player must touch it in mid-air. It is graded as start-floating is."},
    {start_on_goal, "start-on-goal", error, "The level is won before it begins.",
     "The body overlaps a goal at the start, and has no coins to collect first."},
    {marker_outside, "marker-outside", error, "A start or goal is off the map.",
     "This often follows resizing the map."},
    {mechanic_invalid, "mechanic-invalid", warning,
     "A spring, gate, moving thing, zone or other mechanic lacks what it needs.",
     "The smoke test then leaves it idle. The settings under `mechanics` name the properties that your game uses."},

    {goal_unreachable, "goal-unreachable", error, "From some start, no sequence of keys reaches a goal.",
     "This is a proof, for the player in the settings. `tilec smoke` says what would fix it, and `tilec render` shows "
     "how far the player gets."},
    {goal_undecided, "goal-undecided", error, "The search used up its budget.",
     "No route was found, and no proof that there is none. If there is one it needs very exact moves. Ease the place "
     "named, or raise smoke.budget."},
    {goal_unused, "goal-unused", warning, "The level can be finished, but nobody can reach this goal.",
     "It is proved out of reach from every start."},
    {coin_unreachable, "coin-unreachable", warning, "Nobody can touch this coin.",
     "It is proved out of reach from every start. With smoke.collect_coins the goal is then unreachable too."},
    {soft_lock, "soft-lock", warning, "The player can get to a place and then neither finish nor die.",
     "The JSON report holds the keys that lead there. Add a way out, or a hazard."},
    {edge_open, "edge-open", warning, "The player can walk off a top-down map.",
     "It is checked where the settings make an edge open."},
    {margin_thin, "margin-thin", warning, "The level passes only barely.",
     "No route was found for a player whose jump and run are weaker by smoke.margin. No game's physics is exactly "
     "tilec's, so it may fail in yours."},
    {route_fragile, "route-fragile", warning, "The only route found may not work in a real engine.",
     "It depends on which axis moves first, or on contact of less than a pixel. Widen the ledge or the opening, or "
     "test the level by hand."},
    {route_leaves_map, "route-leaves-map", warning, "The only route found passes outside the map.",
     "The player is wholly off the map on the way. If your game has a ceiling or walls there, set edges.top or the "
     "others to \"wall\"."},
    {route_tight, "route-tight", warning, "A jump of the route leaves the player few frames.",
     "It is checked where smoke.jump_window is set. `tilec smoke` gives each route's tightest jump."},
    {search_incomplete, "search-incomplete", warning, "The search for unreachable coins or soft locks gave up.",
     "The map may have such faults that were not found. Raise smoke.budget, or switch those rules off for this map."},
    {start_skipped, "start-skipped", warning, "The smoke test did not run from this start.",
     "The cause, such as start-blocked, is not an error in this project, so the map passes without a verdict for this "
     "start."},
    {replay_failed, "replay-failed", error, "A recorded run does not reach a goal.",
     "The map or the player has changed since it was recorded."},

    {image_missing, "image-missing", warning, "An image is not there, or its name differs in letter case.",
     "The map is still read, with the sizes that its tileset states."},
    {file_missing, "file-missing", warning, "A file that a property or a world names is not there.",
     "Paths start from the folder of the file that holds them. A lost tileset gets this too, if collision.solid goes "
     "by gid."},
    {file_case, "file-case", warning, "A file's name differs in letter case from the reference to it.",
     "That works on Windows and macOS, and then fails on Linux."},
    {path_absolute, "path-absolute", warning, "A path is absolute.",
     "It works only on the computer where the map was saved."},
    {image_size, "image-size", warning, "An image's size is not the one that its tileset states.",
     "Tile ids count along the image's rows, so a change of width makes them name other tiles. Rows added at the "
     "bottom do no harm, and are only a note."},

    {gid_unknown, "gid-unknown", warning, "A cell or object holds a tile that no tileset has.",
     "The gid is kept as it is. In a TMX file one below every tileset is an error, since Tiled refuses that too."},
    {tileset_unused, "tileset-unused", off, "No tile of a tileset is used.",
     "Most real maps have such tilesets, so this is off until you switch it on."},
    {id_duplicate, "id-duplicate", warning, "Two objects or two layers have the same id.",
     "This usually follows a merge. A reference to that id finds only the first. For layers it is only a note, as "
     "nothing refers to a layer's id."},
    {reference_dangling, "reference-dangling", warning, "An object property points to no object.",
     "The object was probably deleted."},
    {object_outside, "object-outside", warning, "An object, or a layer's tiles, lie wholly off the map.",
     "This often follows resizing the map. A level file holds only the cells inside it. A ceiling, wall or trigger "
     "that runs along half a side of the map or more is taken to be meant."},
    {value_invalid, "value-invalid", warning, "A value is not one that its type, enum or class allows.",
     "tilec reads it as Tiled does, and the message says how. Often the file was written by another tool, or a custom "
     "type changed after it was saved."},
    {near_miss, "near-miss", warning, "A word is almost one of tilec's, such as collision = soild.",
     "It has no effect as it is written. The properties `tilec.*` and their values are checked too."},

    {layer_missing, "layer-missing", error, "A layer of layers.required is missing.", "Groups count as layers."},
    {layer_order, "layer-order", error, "The layers are not in the order of layers.order.",
     "The order is from back to front; other layers may stand between them."},
    {class_unknown, "class-unknown", error, "An object's class is not among objects.allowed.",
     "Classes declared under `classes` are allowed too, and so are objects with no class."},
    {class_count, "class-count", error, "There are too few or too many objects of a class.",
     "The bounds are classes.NAME.min and classes.NAME.max."},
    {property_missing, "property-missing", error,
     "An object lacks a property that its class requires, or it has another type.",
     "They are declared in classes.NAME.properties. Inherited values count."},
    {object_off_grid, "object-off-grid", error, "An object is not on the grid.",
     "It is checked for the objects of objects.on_grid."},
    {map_too_large, "map-too-large", error, "The map is past one of the project's own limits.",
     "They are set under `limits`."},

    {script_error, "script-error", error, "The project's script failed.",
     "It has a mistake, went past a limit, or described something in a way that makes no sense.", fatal},
    {script_rule, "script-rule", error, "A rule of the project's script is broken.",
     "Such a finding has the code and the grade that the script gives it. Regrading script-rule regrades them all."},

    {door_broken, "door-broken", error, "A door's target map or target object does not exist.",
     "The settings under `doors` say what a door is."},
    {map_orphaned, "map-orphaned", warning, "No door leads to this map.",
     "List the maps that the game opens by itself in doors.first_maps."},
    {world_empty, "world-empty", error, "None of a world's maps is there, so nothing was checked.",
     "The maps were probably moved, or the world's patterns match no file."},
    {world_overlap, "world-overlap", warning, "Two maps of a world overlap.",
     "Move one of them with Tiled's World tool."},
});

constexpr bool is_in_order() {
    for (std::size_t i = 0; i < rule_table.size(); ++i)
        if (rule_table[i].code != static_cast<Code>(i)) return false;
    return rule_table.back().code == world_overlap;
}
static_assert(is_in_order(), "the table has one row for each Code, in their order");

}  // namespace catalog

}  // namespace

std::span<const Rule> all_rules() {
    return catalog::rule_table;
}

const Rule& rule_of(Code code) {
    return catalog::rule_table.at(static_cast<std::size_t>(code));
}

std::string_view code_of(const Finding& finding) {
    return finding.script_code.empty() ? rule_of(finding.code).name : finding.script_code;
}

bool is_fatal(const Finding& finding) {
    return rule_of(finding.code).is_fatal;
}

const Rule* find_rule(std::string_view name) {
    const auto* const found = std::ranges::find_if(
        catalog::rule_table, [&](const Rule& rule) { return equal_ignoring_case(rule.name, name); });
    return found == catalog::rule_table.end() ? nullptr : found;
}

std::string_view nearest_rule(std::string_view name) {
    std::array<std::string_view, catalog::rule_table.size()> names;
    std::ranges::transform(catalog::rule_table, names.begin(), &Rule::name);
    return nearest(name, names);
}

}  // namespace tilec
