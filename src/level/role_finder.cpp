#include "level/role_finder.hpp"

#include "base/text.hpp"

namespace tilec {
namespace {

bool says_ignore(const Properties& properties) {
    const Property* property = find_property(properties, "tilec.ignore");
    return property && property->is_true();
}

bool is_marked_ignored(const Subject& subject) {
    const auto is_ignored_layer = [](const Layer* layer) { return says_ignore(layer->properties); };
    return says_ignore(*subject.properties) || (subject.shape && says_ignore(subject.shape->properties)) ||
           is_ignored_layer(subject.layer->layer) || std::ranges::any_of(subject.layer->groups, is_ignored_layer);
}

bool is_ignored(const Subject& subject, const LevelSettings& settings) {
    return is_marked_ignored(subject) || matches_any(settings.ignore, subject);
}

bool is_ground(Role role) {
    return role == Role::solid || role == Role::platform;
}

bool is_start_or_goal(Role role) {
    return role == Role::start || role == Role::goal;
}

// `collision = none`, `solid = false` or `collides = false`, unless that is only the default of a class.
bool denies_collision(const Properties& properties) {
    return std::ranges::any_of(spellings("collision", "solid", "collides"), [&](std::string_view name) {
        const Property* property = find_property(properties, name);
        if (!property || property->origin == Origin::from_class) return false;
        const std::string value = to_lower(trim(property->text()));
        return value == "false" || value == "none";
    });
}

// No word or selector can tell such a shape from its tile.
bool is_plain(const Object& shape) {
    return shape.class_name.empty() && shape.name.empty() && shape.properties.empty();
}

bool is_solid_by_shapes(const Subject& subject) {
    const auto is_plain_collider = [](const Object& shape) { return is_plain(shape) && can_collide(shape); };
    const bool has_shape = subject.shape ? can_collide(*subject.shape) && !denies_collision(subject.shape->properties)
                                         : std::ranges::any_of(subject.tile_shapes(), is_plain_collider);
    return has_shape && !denies_collision(*subject.properties);
}

// Calls `visit(word, kind, text, value)` for each meaning that `text` has in this usage.
template <class Visit>
void visit_words(std::string_view text, int usage, std::string_view kind, Visit&& visit,
                 std::string_view property = {}) {
    for (const Word& word : look_up(text))
        if ((word.usages & usage) != 0)
            visit(word, kind, property.empty() ? text : property, property.empty() ? "" : text);
}

// The words in a text or an enum; an enum of flags has several. Nothing if the property is a plain number or flag.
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
            if (property.type == PropertyType::integer) continue;  // An enum's number is not a flag.
        }
        if (!property.is_true()) continue;
        visit_words(property.name, as_flag, "property", [&](const Word& word, auto... text) {
            // solid = 1 is a flag, but start = 1 is a time or a place along a path.
            if (is_collision(word.role) || !property.number()) visit(word, text...);
        });
    }
}

}  // namespace

bool can_collide(const Object& shape) {
    if (shape.shape == Shape::polygon || shape.shape == Shape::polyline) return shape.points.size() > 1;
    return shape.shape != Shape::text && shape.shape != Shape::point && (shape.width != 0 || shape.height != 0);
}

Roles Assignment::all() const {
    Roles together = roles;
    for (const TileShape& shape : shapes) together.add(shape.roles.value_or(Roles{}));
    return together;
}

std::string RoleFinder::Evidence::selector() const {
    if (kind.empty()) return std::string{word};
    return std::string{kind} + ':' + std::string{word} + (value.empty() ? "" : '=' + std::string{value});
}

// The order of precedence. Evidence that yields to nothing gives its role.
bool RoleFinder::Evidence::yields_to(const Evidence& other) const {
    if (other.role == role || other.scope == Scope::has_shapes || is_effect(role) || is_effect(other.role))
        return false;
    // These two are defaults, for things that have no other role.
    if (scope == Scope::has_shapes || (role == Role::solid && scope == Scope::layer && trust != Trust::setting))
        return true;
    // Ground can hurt or bounce and still be ground.
    if (is_ground(role) && (other.role == Role::hazard || other.role == Role::spring)) return false;
    // A platform can move and be deadly.
    if (role == Role::hazard && other.role == Role::moving_platform) return false;

    const bool by_setting = other.trust == Trust::setting;
    if (trust == Trust::setting) {
        if (scope != Scope::layer || !is_ground(role)) return false;
        if (role == Role::platform) return by_setting && other.scope == Scope::thing;
        return by_setting || other.trust == Trust::own || is_start_or_goal(other.role);
    }
    const bool is_vital = role == Role::hazard || is_start_or_goal(role);
    if (!by_setting || (is_vital && trust == Trust::own)) return false;
    if (other.scope == Scope::thing) return true;
    return other.role == Role::solid ? trust == Trust::common && !is_vital : is_ground(role);
}

void RoleFinder::collect_settings(const Subject& subject) {
    for (std::size_t index = 0; index < role_count; ++index) {
        for (const Selector& selector : settings_.roles[index].selectors) {
            if (!selector.matches(subject)) continue;
            const Scope scope = selector.is_whole_layer()                                   ? Scope::layer
                                : subject.shape && !selector.matches(subject.for_shape({})) ? Scope::shape
                                                                                            : Scope::thing;
            if (scope == Scope::layer) layer_settings_.push_back(&selector);
            evidence_.push_back({static_cast<Role>(index), Trust::setting, scope, "", selector.text()});
        }
    }
    for (const ZoneSetting& zone : settings_.zones)
        for (const Selector& selector : zone.select)
            if (selector.matches(subject))
                evidence_.push_back({Role::zone, Trust::setting, Scope::thing, "", selector.text()});
}

void RoleFinder::collect_words(const Subject& subject) {
    const auto add_words = [&](Scope scope, std::string_view class_name, std::string_view name,
                               const Properties& properties) {
        const auto add = [&](const Word& word, auto... text) {
            // On a shape, a word such as `collider` says no more than that it is a collision shape.
            if (scope != Scope::shape || word.role != Role::solid || word.trust == Trust::own)
                evidence_.push_back({word.role, word.trust, scope, text...});
        };
        visit_words(class_name, as_class, "class", add);
        visit_words(name, as_name, "name", add);
        visit_property_words(properties, project_, add);
    };
    // What a layer's name, class or properties say holds for everything on it, unless a setting names that layer.
    const auto add_layer = [&](const Layer* layer) {
        const auto add = [&](const Word& word, auto...) {
            const auto names_it = [&](const Selector* selector) { return selector->names_layer(layer->name); };
            if ((word.role == Role::hazard && word.trust == Trust::own) ||
                std::ranges::none_of(layer_settings_, names_it))
                evidence_.push_back({word.role, word.trust, Scope::layer, "layer", layer->name});
        };
        const auto add_collision = [&](const Word& word, auto...) {
            if (is_collision(word.role)) add(word);
        };
        visit_words(layer->name, as_layer, "", add);
        visit_words(layer->class_name, as_class, "", add_collision);
        visit_property_words(layer->properties, project_, add_collision);
    };
    if (const Object* shape = subject.shape) add_words(Scope::shape, shape->class_name, shape->name, shape->properties);
    add_words(Scope::thing, subject.class_name, subject.name, *subject.properties);
    add_layer(subject.layer->layer);
    std::ranges::for_each(subject.layer->groups, add_layer);
}

void RoleFinder::collect(const Subject& subject) {
    evidence_.clear();
    layer_settings_.clear();
    collect_settings(subject);
    collect_words(subject);
    if (is_solid_by_shapes(subject))
        evidence_.push_back({Role::solid, Trust::own, Scope::has_shapes, "", "tiles with collision shapes"});

    if (evidence_.empty()) return;
    if (is_marked_ignored(subject)) evidence_.clear();
    // So water that is drawn on a solid layer can be taken out of the collision, and still be water.
    if (matches_any(settings_.ignore, subject))
        std::erase_if(evidence_, [](const Evidence& evidence) { return !is_effect(evidence.role); });
    if (!settings_.only.empty() && !matches_any(settings_.only, subject))
        std::erase_if(evidence_, [](const Evidence& evidence) { return is_collision(evidence.role); });
}

Roles RoleFinder::survey(const Subject& subject) {
    collect(subject);
    Roles possible;
    for (const Evidence& evidence : evidence_) {
        possible.add(evidence.role);
        if (has_parallax(*subject.layer) || evidence.scope == Scope::has_shapes) continue;
        if (evidence.trust == Trust::setting) by_setting_.add(evidence.role);
        if (evidence.trust == Trust::own) by_own_word_.add(evidence.role);
    }
    if (subject.shape) return possible;
    for (const Object& shape : subject.tile_shapes()) {
        // A shape that covers nothing may have been meant to, so it is looked at again.
        if (!can_collide(shape) && !is_ignored(subject, settings_)) possible.add(Role::solid);
        if (!is_plain(shape)) possible.add(survey(subject.for_shape(&shape)));
    }
    return possible;
}

void RoleFinder::note_described(Role role) {
    by_setting_.add(role);
    filled_.add(role);
    ++matches_[{role, "the script", Trust::setting}];
}

bool RoleFinder::counts(const Evidence& evidence) const {
    const Role role = evidence.role;
    const RoleSetting& setting = settings_.of(role);
    switch (evidence.trust) {
    case Trust::setting: return true;
    // Settings add to tilec's own words, but a start or goal that they find is the only one.
    case Trust::own: return !is_start_or_goal(role) || (!by_setting_.has(role) && setting.places.empty());
    case Trust::common:
        return setting.empty() && (is_collision(role) || !(by_own_word_.has(role) || by_setting_.has(role)));
    case Trust::ambiguous: break;
    }
    return false;
}

// A shape that has its own kind of collision drops the words of its tile and layer. The settings for its tile then
// relate to it as those for a layer relate to a thing.
void RoleFinder::let_shape_decide() {
    const bool has_own_kind = std::ranges::any_of(evidence_, [&](const Evidence& evidence) {
        return evidence.scope == Scope::shape && is_collision(evidence.role) && counts(evidence);
    });
    std::erase_if(evidence_, [&](const Evidence& evidence) {
        return has_own_kind && evidence.scope != Scope::shape && evidence.trust != Trust::setting;
    });
    for (Evidence& evidence : evidence_)
        evidence.scope = evidence.scope == Scope::shape ? Scope::thing : has_own_kind ? Scope::layer : evidence.scope;
}

// `counted` holds the roles for which the subject's tile or object is already among the matches.
Roles RoleFinder::decide(const Subject& subject, Roles& counted) {
    collect(subject);
    if (subject.shape) let_shape_decide();
    if (links_.contains(subject.object))
        std::erase_if(evidence_, [](const Evidence& evidence) {
            return evidence.role == Role::solid && evidence.scope != Scope::thing;
        });
    if (paths_.contains(subject.object))
        std::erase_if(evidence_, [](const Evidence& evidence) {
            return evidence.role == Role::hazard || Roles{evidence.role}.brings_own_collision();
        });

    Roles roles;
    bool only_by_shapes = true;
    const bool is_played = !has_parallax(*subject.layer);
    for (const Evidence& evidence : evidence_) {
        const auto wins = [&](const Evidence& other) { return counts(other) && evidence.yields_to(other); };
        if (!counts(evidence) || std::ranges::any_of(evidence_, wins)) continue;
        roles.add(evidence.role);
        if (!is_played) continue;
        if (evidence.scope != Scope::has_shapes && !is_effect(evidence.role)) {
            filled_.add(evidence.role);
            only_by_shapes = false;
        }
        if (!counted.has(evidence.role)) ++matches_[{evidence.role, evidence.selector(), evidence.trust}];
        counted.add(evidence.role);
    }
    for (const Evidence& evidence : evidence_)
        if (is_played && evidence.trust == Trust::ambiguous)
            note_candidate(evidence, subject, roles.without_effects(), only_by_shapes);
    return roles;
}

Assignment RoleFinder::assign(const Subject& subject) {
    Roles counted;
    Assignment assignment{decide(subject, counted)};
    const Roles markers = assignment.roles.without_collision();
    for (const Object& shape : subject.tile_shapes()) {
        assignment.shapes.push_back({&shape});
        if (is_plain(shape)) continue;
        const Roles own = decide(subject.for_shape(&shape), counted);
        assignment.shapes.back().roles = own.without(markers).without_effects();
        assignment.roles.add(own.without(own.without_effects()));
    }
    return assignment;
}

void RoleFinder::note_candidate(const Evidence& evidence, const Subject& subject, Roles given, bool only_by_shapes) {
    // A path or a point cannot collide, and a setting that picks from a layer has decided about the rest of it.
    const auto picks_from_layer = [&](Role role) {
        return std::ranges::any_of(settings_.of(role).selectors,
                                   [&](const Selector& selector) { return selector.names_layer(evidence.word); });
    };
    const bool covers_nothing =
        subject.object && (links_.contains(subject.object) || (!subject.tile && !can_collide(*subject.object)));
    if (is_collision(evidence.role) &&
        (covers_nothing ||
         (evidence.kind == "layer" && (picks_from_layer(Role::solid) || picks_from_layer(Role::platform)))))
        return;
    if (is_collision(evidence.role) && !given.empty()) {
        if (given.has(evidence.role)) (only_by_shapes ? shaped_ : decided_).insert(evidence.selector());
        return;
    }
    Candidate& candidate = candidates_[evidence.selector()];
    if (candidate.roles.empty()) candidate = {{}, evidence.selector(), source_of(subject)};
    if (std::ranges::count(candidate.roles, evidence.role) == 0) candidate.roles.push_back(evidence.role);
}

std::vector<RoleMatch> RoleFinder::matches() const {
    auto counted = matches_;
    for (std::size_t role = 0; role < role_count; ++role)
        for (const Selector& selector : settings_.roles[role].selectors)
            counted.try_emplace({static_cast<Role>(role), selector.text(), Trust::setting}, 0);
    std::vector<RoleMatch> all;
    all.reserve(counted.size());
    for (const auto& [key, count] : counted)
        all.push_back({std::get<0>(key), std::get<1>(key), std::get<2>(key), count});
    return all;
}

std::vector<Candidate> RoleFinder::candidates() const {
    std::vector<Candidate> all;
    for (const auto& [selector, candidate] : candidates_) {
        const Role role = candidate.roles[0];
        const bool is_open = !filled_.has(role) && !by_own_word_.has(role) && !by_setting_.has(role) &&
                             settings_.of(role).places.empty() && !shaped_.contains(selector);
        // A layer that may be solid or one-way is one of the two, whatever else the map has.
        if (!decided_.contains(selector) && (is_open || candidate.roles.size() > 1)) all.push_back(candidate);
    }
    return all;
}

}  // namespace tilec
