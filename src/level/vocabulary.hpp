#pragma once

#include "level/role.hpp"

#include <span>

namespace tilec {

// Why tilec believes that something has a role.
enum class Trust : std::uint8_t {
    setting,
    own,        // tilec's own word.
    common,     // A word that has one meaning in all games.
    ambiguous,  // Games disagree on it, so it is only ever suggested.
};
template <>
inline constexpr auto names_of<Trust> = spellings("the settings", "tilec's own word", "a common word", "a guess");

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
