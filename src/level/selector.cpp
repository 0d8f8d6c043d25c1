#include "level/selector.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

const Properties no_properties;

// Present, and not false, zero or empty.
bool is_set(const Property& property) {
    const std::string text = property.text();
    return property.is_true() || (!property.number() && !text.empty() && !equal_ignoring_case(text, "false"));
}

// An ampersand joins terms only before a kind or a !, since names hold it too: "layer:Walls & Floors".
std::size_t find_joint(std::string_view text) {
    for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&', at + 1)) {
        const std::string_view rest = trim(text.substr(at + 1));
        const std::size_t end = rest.find_first_of(":&");
        if (rest.empty() || rest.starts_with('!') || (end != std::string_view::npos && rest[end] == ':')) return at;
    }
    return std::string_view::npos;
}

}  // namespace

Subject Subject::of_object(const Map& map, const PlacedLayer& layer, const Object& object) {
    return {&layer,      &object,           object.gid.empty() ? TileRef{} : map.tile(object.gid), object.class_name,
            object.name, &object.properties};
}

Subject Subject::of_tile(const Map& map, const PlacedLayer& layer, Gid gid) {
    const TileRef tile = map.tile(gid);
    const Tile* data = tile.data();
    if (!data) return {.layer = &layer, .tile = tile, .properties = &no_properties};
    // Tiled gives a tile no name, so users give it a property.
    const Property* name = find_property(data->properties, "name");
    const auto* text = name ? std::get_if<std::string>(&name->value) : nullptr;
    return {&layer, nullptr, tile, data->class_name, text ? std::string_view{*text} : "", &data->properties};
}

Selector::Selector(std::string_view text) : text_{trim(text)} {
    for (std::size_t end = 0; (end = find_joint(text)) != std::string_view::npos; text.remove_prefix(end + 1))
        terms_.push_back(parse_term(trim(text.substr(0, end))));
    terms_.push_back(parse_term(trim(text)));
}

Selector::Term Selector::parse_term(std::string_view text) const {
    constexpr auto kinds = spellings("layer", "class", "name", "property", "tile", "gid");
    const auto refuse = [&](std::string_view cause) {
        return UsageError{fmt::format("in {}, {}", quote(text_), cause)};
    };
    Term term{.negated = text.starts_with('!')};
    if (term.negated) text = trim(text.substr(1));
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
        const std::string kind = to_lower(trim(text.substr(0, colon)));
        const auto* const found = std::ranges::find(kinds, kind);
        if (found == kinds.end())
            throw refuse(fmt::format("{} is not known; did you mean '{}:'?", quote(kind + ':'), nearest(kind, kinds)));
        term.kind = static_cast<Kind>(found - kinds.begin());
        text = trim(text.substr(colon + 1));
    }
    if (text.empty()) throw refuse("a name is missing");
    term.word = text;
    if (const std::size_t equals = text.find('='); term.kind == Kind::property && equals != std::string_view::npos) {
        term.word = trim(text.substr(0, equals));
        term.value = trim(text.substr(equals + 1));
    } else if (term.kind == Kind::tile || term.kind == Kind::gid) {
        const std::size_t colon = text.rfind(':');
        term.word = colon == std::string_view::npos ? "" : trim(text.substr(0, colon));
        for (const std::string_view range : split(text.substr(colon + 1), ',')) {
            const std::vector<std::string_view> ends = split(range, '-');
            const auto first = parse_integer(ends.front()), last = parse_integer(ends.back());
            if (ends.size() > 2 || !first || !last || *first > *last)
                throw refuse(fmt::format("{} is not an id or a range such as 0-25", quote(range)));
            term.ranges.emplace_back(*first, *last);
        }
    }
    return term;
}

bool Selector::Term::matches(const Subject& subject) const {
    const auto is_named = [&](const Layer* layer) { return equal_ignoring_case(layer->name, word); };
    switch (kind) {
    case Kind::layer: return is_named(subject.layer->layer) || std::ranges::any_of(subject.layer->groups, is_named);
    case Kind::class_name: return equal_ignoring_case(subject.class_name, word);
    case Kind::name: return equal_ignoring_case(subject.name, word);
    case Kind::class_or_name:
        return equal_ignoring_case(subject.class_name, word) || equal_ignoring_case(subject.name, word);
    case Kind::property: {
        const Property* property = find_property(*subject.properties, word);
        return property && (value ? equal_ignoring_case(trim(property->text()), *value) : is_set(*property));
    }
    case Kind::tile:
    case Kind::gid: break;
    }
    if (!subject.tile || (!word.empty() && !equal_ignoring_case(subject.tile.tileset().name, word))) return false;
    const std::int64_t id = subject.tile.id + (kind == Kind::gid ? subject.tile.owner->first_gid : 0);
    return std::ranges::any_of(ranges, [&](const auto& range) { return range.first <= id && id <= range.second; });
}

bool Selector::matches(const Subject& subject) const {
    return std::ranges::all_of(terms_, [&](const Term& term) { return term.matches(subject) != term.negated; });
}

bool Selector::is_whole_layer() const {
    return std::ranges::all_of(terms_, [](const Term& term) { return term.kind == Kind::layer || term.negated; });
}

bool matches_any(std::span<const Selector> selectors, const Subject& subject) {
    return std::ranges::any_of(selectors, [&](const Selector& selector) { return selector.matches(subject); });
}

}  // namespace tilec
