#include "level/casting.hpp"

#include "base/text.hpp"

namespace tilec {
namespace {

constexpr std::string_view ignore_property = "tilec.ignore";

bool says_ignore(const Properties& properties) {
    const Property* property = find_property(properties, ignore_property);
    return property && property->is_true();
}

bool has_shapes(const Subject& subject) {
    const Tile* tile = subject.tile.data();
    return tile && tile->shapes && !tile->shapes->objects.empty();
}

// Calls `visit(word, kind, text, value)` for each word of the vocabulary that a class or its properties use.
template <class Visit>
void visit_words(std::string_view text, int usage, std::string_view kind, Visit&& visit,
                 std::string_view property = {}) {
    for (const Word& word : look_up(text))
        if ((word.usages & usage) != 0)
            visit(word, kind, property.empty() ? text : property, property.empty() ? "" : text);
}

template <class Visit>
void visit_property_words(const Properties& properties, Visit&& visit) {
    for (const Property& property : properties) {
        const auto* text = std::get_if<std::string>(&property.value);
        if (text && equal_ignoring_case(property.name, "collision"))
            visit_words(*text, as_collision_value, "property", visit, property.name);
        if (property.is_true()) visit_words(property.name, as_flag, "property", visit);
    }
}

}  // namespace

std::string Casting::Claim::selector() const {
    if (kind.empty()) return std::string{word};
    return std::string{kind} + ':' + std::string{word} + (value.empty() ? "" : '=' + std::string{value});
}

bool Casting::is_left_out(const Subject& subject) const {
    const PlacedLayer& layer = *subject.layer;
    return layer.appearance.parallax != Point{1, 1} || says_ignore(*subject.properties) ||
           says_ignore(layer.layer->properties) ||
           std::ranges::any_of(layer.groups, [](const Layer* group) { return says_ignore(group->properties); }) ||
           matches_any(settings_.ignore, subject);
}

void Casting::gather_claims(const Subject& subject) {
    using enum Claim::Strength;
    claims_.clear();
    for (std::size_t index = 0; index < role_count; ++index) {
        const auto role = static_cast<Role>(index);
        for (const Selector& selector : settings_.of(role).selectors)
            if (selector.matches(subject))
                claims_.push_back({role,
                                   role == Role::solid && selector.is_whole_layer() ? whole_layer : setting,
                                   {},
                                   "",
                                   selector.text()});
    }
    const auto add = [&](const Word& meaning, std::string_view kind, std::string_view text, std::string_view value) {
        claims_.push_back({meaning.role, meaning.role == Role::solid && kind == "layer" ? whole_layer : word,
                           meaning.trust, kind, text, value});
    };
    visit_words(subject.class_name, as_class, "class", add);
    visit_words(subject.name, as_name, "name", add);
    visit_property_words(*subject.properties, add);
    visit_words(subject.layer->layer->name, as_layer, "layer", add);
    for (const Layer* group : subject.layer->groups) visit_words(group->name, as_layer, "layer", add);
    // What a layer's own properties say holds for everything on it.
    visit_property_words(subject.layer->layer->properties, [&](const Word& meaning, auto...) {
        if (is_collision(meaning.role)) add(meaning, "layer", subject.layer->layer->name, "");
    });
    if (has_shapes(subject)) claims_.push_back({Role::solid, shapes, Trust::own, "", "tiles with collision shapes"});

    if (claims_.empty()) return;
    if (is_left_out(subject)) claims_.clear();
    if (!settings_.only.empty() && !matches_any(settings_.only, subject))
        std::erase_if(claims_, [](const Claim& claim) { return is_collision(claim.role); });
}

bool Casting::survey(const Subject& subject) {
    gather_claims(subject);
    for (const Claim& claim : claims_)
        if (claim.trust == Trust::own && claim.strength != Claim::Strength::shapes) marked_.add(claim.role);
    return !claims_.empty();
}

bool Casting::counts(const Claim& claim) const {
    if (!claim.trust) return true;
    const bool is_set = !settings_.of(claim.role).empty();
    // Settings add to tilec's own words, but a start or goal that they name is the only one.
    if (claim.trust == Trust::own) return !is_set || (claim.role != Role::start && claim.role != Role::goal);
    return claim.trust == Trust::common && !is_set && !marked_.has(claim.role);
}

Roles Casting::cast(const Subject& subject) {
    gather_claims(subject);
    std::optional<Claim::Strength> strongest;
    for (const Claim& claim : claims_)
        if (counts(claim)) strongest = std::max(strongest.value_or(claim.strength), claim.strength);

    Roles roles;
    for (const Claim& claim : claims_) {
        if (claim.trust == Trust::ambiguous && (!strongest || !is_collision(claim.role))) {
            Candidate& candidate = candidates_[claim.selector()];
            if (candidate.roles.empty())
                candidate = {{}, claim.selector(), subject.object ? subject.object->line : subject.layer->layer->line};
            if (std::ranges::count(candidate.roles, claim.role) == 0) candidate.roles.push_back(claim.role);
        }
        // A layer that is full of ladders or coins does not hide the start that stands among them.
        const bool is_marker = claim.role == Role::start || claim.role == Role::goal;
        if (!counts(claim) || (claim.strength != strongest && !is_marker) || roles.has(claim.role)) continue;
        roles.add(claim.role);
        const std::string_view reason = !claim.trust                ? "the settings"
                                        : claim.trust == Trust::own ? "tilec's own word"
                                                                    : "a common word";
        ++readings_[{claim.role, claim.selector(), reason}];
    }
    // These are solid in their own way, and must not stay behind as walls.
    return roles.has(Role::gate) || roles.has(Role::moving_platform) ? roles.without_collision() : roles;
}

Roles Casting::cast_shape(const Object& shape, Roles of_tile) const {
    Roles own;
    const auto add = [&](const Word& meaning, auto...) {
        if (meaning.trust != Trust::ambiguous && is_collision(meaning.role)) own.add(meaning.role);
    };
    visit_words(shape.class_name, as_class, "", add);
    visit_property_words(shape.properties, add);
    return says_ignore(shape.properties) ? Roles{} : own.empty() ? of_tile : own;
}

std::vector<Reading> Casting::readings() const {
    std::vector<Reading> all;
    all.reserve(readings_.size());
    for (const auto& [key, count] : readings_)
        all.push_back({std::get<0>(key), std::get<1>(key), std::string{std::get<2>(key)}, count});
    return all;
}

std::vector<Candidate> Casting::candidates() const {
    std::vector<Candidate> all;
    all.reserve(candidates_.size());
    for (const auto& entry : candidates_) all.push_back(entry.second);
    return all;
}

}  // namespace tilec
