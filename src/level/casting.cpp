#include "level/casting.hpp"

#include "base/text.hpp"
#include "level/tile_shapes.hpp"

namespace tilec {
namespace {

constexpr std::string_view ignore_property = "tilec.ignore";

bool says_ignore(const Properties& properties) {
    const Property* property = find_property(properties, ignore_property);
    return property && property->is_true();
}

bool is_ground(Role role) {
    return role == Role::solid || role == Role::platform;
}

// `collision = none`, `solid = false` or `collides = false`, and not as a mere default of a class.
bool denies_collision(const Properties& properties) {
    return std::ranges::any_of(spellings("collision", "solid", "collides"), [&](std::string_view name) {
        const Property* property = find_property(properties, name);
        if (!property || property->origin == Origin::from_class) return false;
        const std::string value = to_lower(trim(property->text()));
        return value == "false" || value == "none";
    });
}

bool is_solid_by_shapes(const Subject& subject) {
    const Tile* tile = subject.tile.data();
    return tile && tile->shapes && std::ranges::any_of(tile->shapes->objects, can_collide) &&
           !denies_collision(*subject.properties);
}

// Calls `visit(word, kind, text, value)` for each word of the vocabulary that a class or its properties use.
template <class Visit>
void visit_words(std::string_view text, int usage, std::string_view kind, Visit&& visit,
                 std::string_view property = {}) {
    for (const Word& word : look_up(text))
        if ((word.usages & usage) != 0)
            visit(word, kind, property.empty() ? text : property, property.empty() ? "" : text);
}

// The words that a text or an enum holds; an enum of flags holds several. Nothing if it is a plain number or flag.
std::optional<std::vector<std::string_view>> words_in(const Property& property, const Project& project) {
    if (const auto* text = std::get_if<std::string>(&property.value)) return split(*text, ',');
    const auto* number = std::get_if<std::int64_t>(&property.value);
    const EnumType* type = number ? project.find_enum(property.custom_type) : nullptr;
    if (!type) return std::nullopt;
    std::vector<std::string_view> words;
    for (std::int64_t i = 0; i < std::ssize(type->values); ++i)
        if (type->flags ? i < 32 && (*number >> i & 1) != 0 : i == *number) words.emplace_back(type->values[i]);
    return words;
}

template <class Visit>
void visit_property_words(const Properties& properties, const Project& project, Visit&& visit) {
    for (const Property& property : properties) {
        if (const auto kinds =
                equal_ignoring_case(property.name, "collision") ? words_in(property, project) : std::nullopt) {
            for (const std::string_view kind : *kinds)
                visit_words(kind, as_collision_value, "property", visit, property.name);
            if (property.type == PropertyType::integer) continue;  // An enum's number is no flag.
        }
        if (!property.is_true()) continue;
        visit_words(property.name, as_flag, "property", [&](const Word& meaning, auto... spelling) {
            // solid = 1 is a flag, but start = 1 is a time or a place along a path.
            if (is_collision(meaning.role) || !property.number()) visit(meaning, spelling...);
        });
    }
}

}  // namespace

std::string Casting::Claim::selector() const {
    if (kind.empty()) return std::string{word};
    return std::string{kind} + ':' + std::string{word} + (value.empty() ? "" : '=' + std::string{value});
}

bool Casting::Claim::yields_to(Strength strongest) const {
    if (strength >= strongest || role == Role::start || role == Role::goal) return false;
    if (is_ground(role)) return true;
    // A setting for a whole layer leaves the spikes and ladders on it what they are. One that names the thing itself
    // has the last word, but cannot make harmless what the map calls a hazard.
    return strongest == Strength::setting && trust && !(role == Role::hazard && trust == Trust::own);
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
        for (const Selector& selector : settings_.of(role).selectors) {
            if (!selector.matches(subject)) continue;
            const auto for_layer = role == Role::solid ? solid_layer : layer_setting;
            claims_.push_back({role, selector.is_whole_layer() ? for_layer : setting, {}, "", selector.text()});
        }
    }
    const auto add = [&](const Word& meaning, std::string_view kind, std::string_view text, std::string_view value) {
        claims_.push_back({meaning.role, meaning.role == Role::solid && kind == "layer" ? solid_layer : word,
                           meaning.trust, kind, text, value});
    };
    visit_words(subject.class_name, as_class, "class", add);
    visit_words(subject.name, as_name, "name", add);
    visit_property_words(*subject.properties, project_, add);
    // What a layer's name, class or properties say holds for everything on it.
    const auto add_layer = [&](const Layer* layer) {
        const auto add_kind = [&](const Word& meaning, auto...) {
            if (is_collision(meaning.role)) add(meaning, "layer", layer->name, "");
        };
        visit_words(layer->name, as_layer, "layer", add);
        visit_words(layer->class_name, as_class, "", add_kind);
        visit_property_words(layer->properties, project_, add_kind);
    };
    add_layer(subject.layer->layer);
    std::ranges::for_each(subject.layer->groups, add_layer);
    if (is_solid_by_shapes(subject))
        claims_.push_back({Role::solid, shapes, Trust::own, "", "tiles with collision shapes"});

    if (claims_.empty()) return;
    if (is_left_out(subject)) claims_.clear();
    if (!settings_.only.empty() && !matches_any(settings_.only, subject))
        std::erase_if(claims_, [](const Claim& claim) { return is_collision(claim.role); });
}

Roles Casting::survey(const Subject& subject) {
    gather_claims(subject);
    Roles possible;
    for (const Claim& claim : claims_) {
        possible.add(claim.role);
        if (!claim.trust) named_.add(claim.role);
        else if (claim.trust == Trust::own && claim.strength != Claim::Strength::shapes) marked_.add(claim.role);
    }
    return possible;
}

bool Casting::counts(const Claim& claim) const {
    if (!claim.trust) return true;
    const RoleSetting& setting = settings_.of(claim.role);
    if (claim.trust != Trust::own) return claim.trust == Trust::common && setting.empty() && !marked_.has(claim.role);
    // Settings add to tilec's own words, but where they find a start or a goal, it is the only one.
    return (claim.role != Role::start && claim.role != Role::goal) ||
           (!named_.has(claim.role) && setting.places.empty());
}

void Casting::note_candidate(const Claim& claim, const Subject& subject, Roles given, Claim::Strength strongest) {
    if (is_collision(claim.role) && !given.empty()) {
        if (given.has(claim.role)) (strongest == Claim::Strength::shapes ? shaped_ : settled_).insert(claim.selector());
        return;
    }
    Candidate& candidate = candidates_[claim.selector()];
    if (candidate.roles.empty())
        candidate = {{},
                     claim.selector(),
                     subject.object ? subject.object->line : subject.layer->layer->line,
                     subject.layer->layer};
    if (std::ranges::count(candidate.roles, claim.role) == 0) candidate.roles.push_back(claim.role);
}

Roles Casting::cast(const Subject& subject) {
    using enum Claim::Strength;
    gather_claims(subject);
    if (spared_.contains(subject.object))
        std::erase_if(claims_, [](const Claim& claim) { return claim.strength < word; });
    Claim::Strength strongest = shapes;
    for (const Claim& claim : claims_)
        if (counts(claim)) strongest = std::max(strongest, claim.strength);

    Roles roles;
    for (const Claim& claim : claims_) {
        if (!counts(claim) || claim.yields_to(strongest) || roles.has(claim.role)) continue;
        roles.add(claim.role);
        if (claim.strength > shapes) filled_.add(claim.role);
        const std::string_view reason = !claim.trust                ? by_the_settings
                                        : claim.trust == Trust::own ? "tilec's own word"
                                                                    : "a common word";
        ++readings_[{claim.role, claim.selector(), reason}];
    }
    for (const Claim& claim : claims_)
        if (claim.trust == Trust::ambiguous) note_candidate(claim, subject, roles, strongest);
    // These are solid in their own way, and must not stay behind as walls.
    return roles.has(Role::gate) || roles.has(Role::moving_platform) ? roles.without_collision() : roles;
}

Roles Casting::cast_shape(const Object& shape, Roles of_tile) const {
    Roles own;
    const auto add = [&](const Word& meaning, auto...) {
        if (meaning.trust != Trust::ambiguous && is_collision(meaning.role)) own.add(meaning.role);
    };
    visit_words(shape.class_name, as_class, "", add);
    visit_property_words(shape.properties, project_, add);
    return says_ignore(shape.properties) ? Roles{} : own.empty() ? of_tile : own;
}

std::vector<Reading> Casting::readings() const {
    auto counted = readings_;
    for (std::size_t role = 0; role < role_count; ++role)
        for (const Selector& selector : settings_.roles[role].selectors)
            counted.try_emplace({static_cast<Role>(role), selector.text(), by_the_settings}, 0);
    std::vector<Reading> all;
    all.reserve(counted.size());
    for (const auto& [key, count] : counted)
        all.push_back({std::get<0>(key), std::get<1>(key), std::string{std::get<2>(key)}, count});
    return all;
}

std::vector<Candidate> Casting::candidates() const {
    std::vector<Candidate> all;
    for (const auto& [selector, candidate] : candidates_) {
        const Role role = candidate.roles[0];
        const bool is_open = !filled_.has(role) && !marked_.has(role) && settings_.of(role).places.empty() &&
                             !shaped_.contains(selector);
        // A layer that is either solid or one-way is one of the two, whatever else the map has.
        if (!settled_.contains(selector) && (is_open || candidate.roles.size() > 1)) all.push_back(candidate);
    }
    return all;
}

}  // namespace tilec
