#pragma once

#include "map/map.hpp"

namespace tilec {

// Something that may have a role: an object, or a tile as it stands on one layer.
struct Subject {
    const PlacedLayer* layer = nullptr;
    const Object* object = nullptr;
    TileRef tile;
    std::string_view class_name, name;
    const Properties* properties = nullptr;  // Never null.

    static Subject of_object(const Map& map, const PlacedLayer& layer, const Object& object);
    static Subject of_tile(const Map& map, const PlacedLayer& layer, Gid gid);
};

// How the settings name things: "class:door & property:level & !name:main". Letter case does not matter.
class Selector {
public:
    // Throws a UsageError that says what is wrong with the text.
    explicit Selector(std::string_view text);

    bool matches(const Subject& subject) const;
    // Whether it says no more than which layer a thing is on.
    bool is_whole_layer() const;
    const std::string& text() const { return text_; }

private:
    enum class Kind : std::uint8_t { layer, class_name, name, property, tile, gid, class_or_name };

    struct Term {
        Kind kind = Kind::class_or_name;
        bool negated = false;
        std::string word;                                           // For a tile, its tileset's name, if given.
        std::optional<std::string> value;                           // Of a property.
        std::vector<std::pair<std::int64_t, std::int64_t>> ranges;  // Of tile ids or gids.

        bool matches(const Subject& subject) const;
    };

    Term parse_term(std::string_view text) const;

    std::string text_;
    std::vector<Term> terms_;
};

bool matches_any(std::span<const Selector> selectors, const Subject& subject);

}  // namespace tilec
