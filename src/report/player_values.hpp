#pragma once

#include "level/level.hpp"
#include "physics/player.hpp"

#include <variant>

namespace tilec {

struct PlayerValue {
    std::string_view name;  // That of its setting under `player.`.
    std::variant<std::int64_t, double, bool> value;
};

// The values in effect, in pixels and seconds. Those that play no part in this mode, or are off, are left out.
std::vector<PlayerValue> player_values(const Player& player, Mode mode);

}  // namespace tilec
