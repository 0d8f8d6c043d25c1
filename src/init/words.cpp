#include "init/words.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace tilec {
namespace {

struct WordRow {
    Topic topic;
    int points;
    std::string_view words;
};

// Within a topic, the strongest come first.
constexpr auto word_rows = std::to_array<WordRow>({
    {Topic::start, 5, "start player hero"},
    {Topic::start, 3, "spawn begin entrance entry character avatar"},
    {Topic::start, 2, "main origin"},
    {Topic::goal, 5, "goal exit finish win victory end endlevel levelend endpoint nextlevel complete"},
    {Topic::goal, 3, "flag door portal trophy next levelchange changelevel"},
    {Topic::goal, 2, "warp gate teleport transition castle princess target"},
    {Topic::door, 3, "door warp portal exit teleport transition map level dest destination next to room target"},
    {Topic::floor, 5, "ground terrain floor"},
    {Topic::floor, 4, "platform land"},
    {Topic::floor, 2, "main world level map foreground fg stage base"},
    {Topic::wall, 6, "collision collide collidable collider solid blocked blocking impassable"},
    {Topic::wall, 4, "wall block obstacle brick pipe barrier slope"},
    {Topic::wall, 2, "bound boundary border crate static"},
    {Topic::ledge, 4, "oneway semisolid jumpthrough passthrough platform ledge"},
    {Topic::hazard, 5, "spike lava hazard deadly death kill killer lethal danger acid saw trap thorn"},
    {Topic::ladder, 5, "ladder climb"},
    {Topic::spring, 5, "spring bounce trampoline jumppad"},
    {Topic::mover, 5, "moving elevator lift"},
    {Topic::actor, 8,
     "enemy enemies monster mob npc boss slime bee bat spider zombie bullet coin gem key item pickup powerup "
     "collectible collectable heart ammo checkpoint camera"},
    {Topic::decoration, 6,
     "background backdrop back bg sky cloud deco decor detail parallax shadow shading light tree sign text fake"},
    {Topic::side_view, 1,
     "platform ladder climb jump spring bounce oneway slope gravity sky cloud spike parallax background"},
    {Topic::top_view, 3, "fringe above overhead"},
    {Topic::top_view, 2, "road furniture indoor"},
    {Topic::top_view, 1, "over roof warp"},
});

// These change nothing about what a name means.
constexpr std::string_view neutral_words =
    "point position pos location level layer object entity zone area tile trigger marker";

bool is_lower_letter(char c) {
    return c >= 'a' && c <= 'z';
}

// "PlayerSpawn_2" has the parts "player" and "spawn".
std::vector<std::string> parts_of_name(std::string_view name) {
    std::vector<std::string> parts;
    char previous = ' ';
    for (const char c : name) {
        const bool is_letter = is_lower_letter(to_lower(c));
        const bool begins = !is_lower_letter(to_lower(previous)) || (is_lower_letter(previous) && !is_lower_letter(c));
        if (is_letter && begins) parts.emplace_back();
        if (is_letter) parts.back() += to_lower(c);
        previous = c;
    }
    return parts;
}

bool is_form_of(std::string_view part, std::string_view word) {
    return part.starts_with(word) && (part.size() == word.size() || part.substr(word.size()) == "s");
}

bool is_in_list(std::string_view part, std::string_view words) {
    return std::ranges::any_of(split(words, ' '), [&](std::string_view word) { return is_form_of(part, word); });
}

// Names are often written as one word: "playerspawn". But a short word is often part of another by chance.
bool holds_word(std::string_view text, std::string_view word) {
    constexpr std::size_t shortest_inner_word = 5;
    if (word == "ground") return text.starts_with(word);  // Not "background".
    return word.size() >= shortest_inner_word && text.find(word) != std::string_view::npos;
}

bool is_on_topic(std::string_view part, Topic topic) {
    return is_in_list(part, neutral_words) || std::ranges::any_of(word_rows, [&](const WordRow& row) {
               return row.topic == topic && is_in_list(part, row.words);
           });
}

}  // namespace

Hint hint_in(std::string_view name, Topic topic) {
    const std::vector<std::string> parts = parts_of_name(name);
    const std::string joined = join(parts, "");
    for (const WordRow& row : word_rows) {
        if (row.topic != topic) continue;
        for (const std::string_view word : split(row.words, ' '))
            if (holds_word(joined, word) ||
                std::ranges::any_of(parts, [&](const std::string& part) { return is_form_of(part, word); }))
                return {word, row.points};
    }
    return {};
}

Hint strict_hint_in(std::string_view name, Topic topic) {
    Hint hint = hint_in(name, topic);
    for (const std::string& part : parts_of_name(name))
        if (hint && !is_on_topic(part, topic) && !holds_word(part, hint.word)) --hint.points;
    return hint;
}

}  // namespace tilec
