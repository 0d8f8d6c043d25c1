#pragma once

#include <cstdint>

namespace tilec {

// What a finding is about. Each has its name, default severity and explanation in rules/catalog.cpp.
enum class Code : std::uint8_t {
    // Reading and writing
    file_unreadable,
    syntax_error,
    map_invalid,
    limit_exceeded,
    tileset_missing,
    template_missing,
    project_invalid,
    file_skipped,
    element_unknown,
    format_lossy,
    size_budget,
    // Markers
    start_missing,
    goal_missing,
    collision_missing,
    role_ambiguous,
    selector_unused,
    role_ignored,
    shape_empty,
    start_blocked,
    goal_blocked,
    start_sunk,
    start_floating,
    goal_floating,
    start_on_goal,
    marker_outside,
    mechanic_invalid,
    // The smoke test
    goal_unreachable,
    goal_undecided,
    goal_unused,
    coin_unreachable,
    soft_lock,
    edge_open,
    margin_thin,
    route_fragile,
    route_leaves_map,
    route_tight,
    search_incomplete,
    start_skipped,
    replay_failed,
    // Files
    image_missing,
    file_missing,
    file_case,
    path_absolute,
    image_size,
    // Content
    gid_unknown,
    tileset_unused,
    id_duplicate,
    reference_dangling,
    object_outside,
    value_invalid,
    near_miss,
    // Declared in tilec.toml
    layer_missing,
    layer_order,
    class_unknown,
    class_count,
    property_missing,
    object_off_grid,
    map_too_large,
    // The project's script
    script_error,
    script_rule,
    // Across maps
    door_broken,
    map_orphaned,
    world_empty,
    world_overlap,
};

}  // namespace tilec
