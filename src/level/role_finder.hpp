#pragma once

#include "level/level_settings.hpp"
#include "level/provenance.hpp"

#include <map>
#include <set>

namespace tilec {

// Points and text cover nothing, and neither does a rectangle with no size.
bool can_collide(const Object& shape);

// The roles of a tile or object.
struct Assignment {
    // One of the shapes that Tiled's collision editor gave its tile.
    struct TileShape {
        const Object* object = nullptr;
        std::optional<Roles> roles;  // Unset for a shape with no class, name or properties: it collides as its tile.
    };

    Roles roles;
    std::vector<TileShape> shapes;

    // Of the subject and its shapes together.
    Roles all() const;
};

// Finds the roles of a map's tiles and objects, from the settings and from the words in the map. docs/settings.md
// states the rules. Pass every subject to `survey` first: a common word for a marker counts only if the map has no
// other such marker.
class RoleFinder {
public:
    RoleFinder(const LevelSettings& settings, const Project& project) : settings_{settings}, project_{project} {}

    // Returns the roles that the subject might have. If there are none, it need not be assigned.
    Roles survey(const Subject& subject);
    // A mechanic's key, target or path is not made solid by its layer or by its tile's shapes.
    void note_link(const Object* object) { links_.insert(object); }
    // A path often shares a name or a layer with what moves along it, but does not share its role.
    void note_path(const Object* object) {
        links_.insert(object);
        paths_.insert(object);
    }
    // A role that the script gives counts as one that the settings give.
    void note_described(Role role);
    // A subject on a layer with parallax gets its roles too, but does not count among the matches.
    Assignment assign(const Subject& subject);

    // A selector of the settings that matched nothing is listed too, with a count of 0.
    std::vector<RoleMatch> matches() const;
    std::vector<Candidate> candidates() const;

private:
    // One reason to give a role.
    struct Evidence {
        // What the word is on, or what the setting names. `has_shapes` is the default for a tile with shapes.
        enum class Scope : std::uint8_t { has_shapes, layer, thing, shape };

        Role role;
        Trust trust;
        Scope scope;
        std::string_view kind, word, value;

        std::string selector() const;
        bool yields_to(const Evidence& other) const;
    };
    using Scope = Evidence::Scope;

    void collect(const Subject& subject);
    void collect_settings(const Subject& subject);
    void collect_words(const Subject& subject);
    bool counts(const Evidence& evidence) const;
    void let_shape_decide();
    Roles decide(const Subject& subject, Roles& counted);
    void note_candidate(const Evidence& evidence, const Subject& subject, Roles given, bool only_by_shapes);

    const LevelSettings& settings_;
    const Project& project_;
    Roles by_own_word_, by_setting_;  // What the survey found anywhere in the map.
    Roles filled_;                    // Given by anything except a tile's shapes.
    std::set<const Object*> links_, paths_;
    std::set<std::string> decided_;  // Ambiguous layers whose tiles have the role for another reason.
    std::set<std::string> shaped_;   // The same, where that reason is that they have shapes.
    std::vector<Evidence> evidence_;
    std::vector<const Selector*> layer_settings_;  // Those among the evidence that name a whole layer.
    std::map<std::tuple<Role, std::string, Trust>, std::size_t> matches_;
    std::map<std::string, Candidate> candidates_;
};

}  // namespace tilec
