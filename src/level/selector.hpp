#pragma once

#include "level/subject.hpp"

namespace tilec {

// How the settings name things: "class:door & property:level & !name:main". Letter case does not matter.
class Selector {
public:
    // Throws a UsageError that says what is wrong with the text.
    explicit Selector(std::string_view text, Location origin = {});

    bool matches(const Subject& subject) const;
    // Whether it says no more than which layer a thing is on.
    bool is_whole_layer() const;
    bool names_layer(std::string_view name) const;
    bool uses_gids() const;
    // The selector with one word changed to a similar one, if that would match.
    std::optional<std::string> corrected_for(const Subject& subject) const;

    const std::string& text() const { return text_; }
    // Where the settings have it; no file if it was given on the command line.
    const Location& origin() const { return origin_; }

private:
    enum class Kind : std::uint8_t { layer, class_name, name, property, tile, gid, id, class_or_name };

    struct Term {
        Kind kind = Kind::class_or_name;
        bool negated = false;
        std::string word;                                           // For a tile, its tileset's name, if given.
        std::optional<std::string> value;                           // Of a property.
        std::vector<std::pair<std::int64_t, std::int64_t>> ranges;  // Of ids or gids.

        bool matches(const Subject& subject) const;
    };

    Term parse_term(std::string_view text) const;

    std::string text_;
    Location origin_;
    std::vector<Term> terms_;
};

bool matches_any(std::span<const Selector> selectors, const Subject& subject);

}  // namespace tilec
