#pragma once

#include "cli/arguments.hpp"

namespace tilec {

Action declare_check(Arguments& arguments);
Action declare_convert(Arguments& arguments);
Action declare_smoke(Arguments& arguments);
Action declare_render(Arguments& arguments);
Action declare_info(Arguments& arguments);
Action declare_diff(Arguments& arguments);
Action declare_init(Arguments& arguments);
Action declare_explain(Arguments& arguments);

inline constexpr Command commands[] = {
    {"check", "Run the rules and the smoke test; write nothing", "tilec check levels/", declare_check},
    {"convert", "Check, then write; a map with errors is not written",
     "tilec convert levels/ -o build/levels/ --to json", declare_convert},
    {"smoke", "Show the smoke test in detail, or play a recorded run",
     "tilec smoke levels/cave.tmx --set player.jump_speed=560", declare_smoke},
    {"render", "Draw a map with its collision, route and findings, as PNG or HTML",
     "tilec render levels/ -o report.html", declare_render},
    {"info", "Say what a map holds, and what was taken for what", "tilec info levels/cave.tmx", declare_info},
    {"diff", "Say what changed in meaning between two maps", "tilec diff old/cave.tmx levels/cave.tmx", declare_diff},
    {"init", "Write a tilec.toml from what a project's maps hold", "tilec init my-game", declare_init},
    {"explain", "Explain a finding's code, or list them all", "tilec explain goal-unreachable", declare_explain},
};

}  // namespace tilec
