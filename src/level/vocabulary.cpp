#include "level/vocabulary.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace tilec {
namespace {

constexpr int as_thing = as_class | as_name;
constexpr int as_kind = as_class | as_collision_value;
constexpr int anywhere = as_kind | as_layer | as_flag;

constexpr auto sorted(auto words) {
    std::ranges::sort(
        words, [](const Word& a, const Word& b) { return a.text != b.text ? a.text < b.text : a.role < b.role; });
    return words;
}

// clang-format off
constexpr auto all_words() {
  using enum Role;
  using enum Trust;
  return std::to_array<Word>({
    {"start", start, own, as_thing},           {"goal", goal, own, as_thing},
    {"solid", solid, own, as_kind | as_flag},  {"collision", solid, own, as_layer},
    {"platform", platform, own, as_kind},      {"hazard", hazard, own, as_kind},
    {"ladder", ladder, own, as_kind},          {"coin", coin, own, as_class},
    {"spring", spring, own, as_class},         {"teleport", teleport, own, as_class},
    {"gate", gate, own, as_class},             {"movingplatform", moving_platform, own, as_class},
    {"breakable", breakable, own, as_class},   {"zone", zone, own, as_class},
    {"turningwall", turning_wall, own, as_class},

    {"player", start, common, as_thing},       {"playerstart", start, common, as_thing},
    {"playerspawn", start, common, as_thing},  {"playerspawnpoint", start, common, as_thing},
    {"mainplayer", start, common, as_thing},   {"hero", start, common, as_thing},
    {"startpoint", start, common, as_thing},   {"startposition", start, common, as_thing},
    {"levelstart", start, common, as_thing},   {"start", start, common, as_flag},
    {"exit", goal, common, as_thing},          {"finish", goal, common, as_thing},
    {"finishline", goal, common, as_thing},    {"levelend", goal, common, as_thing},
    {"levelexit", goal, common, as_thing},     {"win", goal, common, as_thing | as_flag},
    {"goal", goal, common, as_flag},
    {"collides", solid, common, as_flag},      {"collide", solid, common, as_flag},
    {"collidable", solid, common, as_flag},    {"issolid", solid, common, as_flag},
    {"collisions", solid, common, as_layer},   {"collision", solid, common, as_class | as_flag},
    {"colliders", solid, common, as_layer},    {"collider", solid, common, as_class},
    {"solids", solid, common, as_layer},       {"solid", solid, common, as_layer},
    {"collisionline", solid, common, as_class},
    {"oneway", platform, common, anywhere},    {"onewayplatform", platform, common, anywhere},
    {"jumpthrough", platform, common, anywhere}, {"onewaytopplatform", platform, common, as_class},
    {"onewayplatforms", platform, common, as_layer},
    {"spike", hazard, common, as_kind},        {"spikes", hazard, common, as_kind | as_layer},
    {"isspike", hazard, common, as_flag},      {"lava", hazard, common, as_kind},
    {"kill", hazard, common, as_kind | as_flag}, {"killingfloor", hazard, common, as_class},
    {"deadly", hazard, common, anywhere},      {"hazard", hazard, common, as_layer | as_flag},
    {"hazards", hazard, common, as_layer},     {"donttouch", hazard, common, as_layer},
    {"ladders", ladder, common, as_layer},     {"ladder", ladder, common, as_layer | as_flag},
    {"climbable", ladder, common, as_kind | as_flag}, {"basicladder", ladder, common, as_class},
    {"coin", coin, common, as_name},           {"coins", coin, common, as_layer},
    {"movingplatforms", moving_platform, common, as_layer},

    {"spawn", start, ambiguous, as_thing},     {"spawnpoint", start, ambiguous, as_thing},
    {"entrance", start, ambiguous, as_thing},  {"entry", start, ambiguous, as_thing},
    {"main", start, ambiguous, as_name},
    {"flag", goal, ambiguous, as_thing},       {"door", goal, ambiguous, as_thing},
    {"end", goal, ambiguous, as_thing},        {"portal", goal, ambiguous, as_thing},
    {"warp", goal, ambiguous, as_thing},       {"metrigger", goal, ambiguous, as_thing},
    {"platforms", solid, ambiguous, as_layer}, {"platforms", platform, ambiguous, as_layer},
    {"ground", solid, ambiguous, as_layer},    {"terrain", solid, ambiguous, as_layer},
    {"walls", solid, ambiguous, as_layer},     {"wall", solid, ambiguous, as_kind | as_layer},
    {"platform", solid, ambiguous, as_layer},  {"platform", platform, ambiguous, as_layer},
    {"obstacles", solid, ambiguous, as_layer}, {"obstacle", solid, ambiguous, as_class},
    {"floor", solid, ambiguous, as_layer},     {"blocks", solid, ambiguous, as_layer},
  });
}
// clang-format on

constexpr auto words = sorted(all_words());

constexpr std::size_t longest_word = 24;

// By first letter: a bit for each length that a word has. It rejects nearly all of a map's text at once.
constexpr auto lengths = [] {
    std::array<std::uint32_t, 256> bits{};
    for (const Word& word : words) bits[static_cast<unsigned char>(word.text[0])] |= 1U << word.text.size();
    return bits;
}();

}  // namespace

std::span<const Word> look_up(std::string_view text) {
    if (text.empty()) return {};
    std::array<char, longest_word> buffer{};
    std::size_t length = 0;
    for (const char c : text) {
        if (c == ' ' || c == '_' || c == '-' || c == '.' || c == '\'') continue;
        if (length == buffer.size()) return {};
        buffer[length++] = to_lower(c);
    }
    const std::string_view key{buffer.data(), length};
    if ((lengths[static_cast<unsigned char>(buffer[0])] >> length & 1) == 0) return {};
    const auto* const first = std::ranges::lower_bound(words, key, {}, &Word::text);
    return {first, std::find_if(first, words.end(), [&](const Word& word) { return word.text != key; })};
}

std::span<const Word> vocabulary() {
    return words;
}

}  // namespace tilec
