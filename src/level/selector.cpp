#include "level/selector.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

// Present, and not false, zero or empty.
bool is_set(const Property& property) {
    const std::string text = property.text();
    return property.is_true() || (!property.number() && !text.empty() && !equal_ignoring_case(text, "false"));
}

// An ampersand joins terms only before a kind or a !, since names hold it too: "layer:Walls & Floors".
std::size_t find_separator(std::string_view text) {
    for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&', at + 1)) {
        const std::string_view rest = trim(text.substr(at + 1));
        const std::size_t end = rest.find_first_of(":&");
        if (rest.empty() || rest.starts_with('!') || (end != std::string_view::npos && rest[end] == ':')) return at;
    }
    return std::string_view::npos;
}

// Short words differ by chance, so they may differ by less.
bool is_similar(std::string_view a, std::string_view b) {
    const auto [shorter, longer] = std::minmax({a.size(), b.size()});
    if (shorter == 0 || longer < 3) return false;
    const std::size_t most_edits = longer >= 5 && to_lower(a[0]) == to_lower(b[0]) ? 2 : 1;
    return longer - shorter <= most_edits && edit_distance(a, b) <= most_edits;
}

// Every text that a term could be compared with.
std::vector<std::string> texts_of(const Subject& subject) {
    std::vector<std::string> texts{std::string{subject.class_name}, std::string{subject.name},
                                   subject.layer->layer->name};
    const auto add_properties = [&](const Properties& properties) {
        for (const Property& property : properties) texts.insert(texts.end(), {property.name, property.text()});
    };
    add_properties(*subject.properties);
    for (const Layer* group : subject.layer->groups) texts.push_back(group->name);
    if (subject.tile) texts.push_back(subject.tile.tileset().name);
    if (subject.shape) {
        texts.insert(texts.end(), {subject.shape->class_name, subject.shape->name});
        add_properties(subject.shape->properties);
    }
    return texts;
}

}  // namespace

Selector::Selector(std::string_view text, Location origin) : text_{trim(text)}, origin_{std::move(origin)} {
    for (std::size_t end = 0; (end = find_separator(text)) != std::string_view::npos; text.remove_prefix(end + 1))
        terms_.push_back(parse_term(trim(text.substr(0, end))));
    terms_.push_back(parse_term(trim(text)));
}

Selector::Term Selector::parse_term(std::string_view text) const {
    constexpr auto kinds = spellings("layer", "class", "name", "property", "tile", "gid", "id");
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
    } else if (term.kind == Kind::tile || term.kind == Kind::gid || term.kind == Kind::id) {
        const std::size_t colon = term.kind == Kind::id ? std::string_view::npos : text.rfind(':');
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
    const auto is_word = [&](std::string_view text, std::string Object::*of_shape) {
        return equal_ignoring_case(text, word) ||
               (subject.shape && equal_ignoring_case(subject.shape->*of_shape, word));
    };
    const auto is_listed = [&](std::int64_t id) {
        return std::ranges::any_of(ranges, [&](const auto& range) { return range.first <= id && id <= range.second; });
    };
    switch (kind) {
    case Kind::id: return subject.object && is_listed(subject.object->id);
    case Kind::layer: return is_named(subject.layer->layer) || std::ranges::any_of(subject.layer->groups, is_named);
    case Kind::class_name: return is_word(subject.class_name, &Object::class_name);
    case Kind::name: return is_word(subject.name, &Object::name);
    case Kind::class_or_name:
        return is_word(subject.class_name, &Object::class_name) || is_word(subject.name, &Object::name);
    case Kind::property: {
        const Property* property = subject.shape ? find_property(subject.shape->properties, word) : nullptr;
        if (!property) property = find_property(*subject.properties, word);
        return property && (value ? equal_ignoring_case(trim(property->text()), *value) : is_set(*property));
    }
    case Kind::tile:
    case Kind::gid: break;
    }
    if (!subject.tile || (!word.empty() && !equal_ignoring_case(subject.tile.tileset().name, word))) return false;
    return is_listed(subject.tile.id + (kind == Kind::gid ? subject.tile.owner->first_gid : 0));
}

bool Selector::matches(const Subject& subject) const {
    return std::ranges::all_of(terms_, [&](const Term& term) { return term.matches(subject) != term.negated; });
}

bool Selector::is_whole_layer() const {
    return std::ranges::all_of(terms_, [](const Term& term) { return term.kind == Kind::layer || term.negated; });
}

bool Selector::uses_gids() const {
    return std::ranges::count(terms_, Kind::gid, &Term::kind) > 0;
}

bool Selector::names_layer(std::string_view name) const {
    return std::ranges::any_of(terms_, [&](const Term& term) {
        return term.kind == Kind::layer && !term.negated && equal_ignoring_case(term.word, name);
    });
}

std::optional<std::string> Selector::corrected_for(const Subject& subject) const {
    const auto fails = [&](const Term& term) { return term.matches(subject) == term.negated; };
    if (std::ranges::count_if(terms_, fails) != 1) return std::nullopt;
    const Term& wrong = *std::ranges::find_if(terms_, fails);
    for (const std::string& text : texts_of(subject)) {
        for (const bool in_value : {false, true}) {
            if (in_value && !wrong.value) continue;
            const std::string& written = in_value ? *wrong.value : wrong.word;
            if (wrong.negated || !is_similar(written, text)) continue;
            Term term = wrong;
            (in_value ? *term.value : term.word) = text;
            if (term.matches(subject)) return std::string{text_}.replace(text_.rfind(written), written.size(), text);
        }
    }
    return std::nullopt;
}

bool matches_any(std::span<const Selector> selectors, const Subject& subject) {
    return std::ranges::any_of(selectors, [&](const Selector& selector) { return selector.matches(subject); });
}

}  // namespace tilec
