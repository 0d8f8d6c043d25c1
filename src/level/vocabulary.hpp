#pragma once

#include "level/role.hpp"

#include <span>

namespace tilec {

enum class Trust : std::uint8_t {
    own,        // tilec's own word; it always counts.
    common,     // Unmistakable; it counts where the map marks the role in no other way.
    ambiguous,  // Games disagree on it, so it is only ever suggested.
};

// Where a word has its meaning.
enum Usage : std::uint8_t { as_class = 1, as_name = 2, as_layer = 4, as_flag = 8, as_collision_value = 16 };

struct Word {
    std::string_view text;  // Lower case, letters and digits only.
    Role role;
    Trust trust;
    int usages;
};

// The meanings of a word, whatever its letter case and whatever stands between its letters: PlayerSpawn, player_spawn.
std::span<const Word> look_up(std::string_view text);

std::span<const Word> vocabulary();

}  // namespace tilec
