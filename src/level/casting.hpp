#pragma once

#include "level/level_settings.hpp"
#include "level/vocabulary.hpp"

#include <map>
#include <set>

namespace tilec {

// Gives each subject its roles, from the settings and from the words in the map.
// Show it every subject with `survey` first: a common word counts only for a role that nothing else fills.
class Casting {
public:
    Casting(const LevelSettings& settings, const Project& project) : settings_{settings}, project_{project} {}

    // Returns the roles that the subject might have; with none, it need not be cast.
    Roles survey(const Subject& subject);
    // A key, a target or a path has a use of its own, so neither its layer nor its tile's shapes make it solid.
    void spare(const Object* object) { spared_.insert(object); }
    Roles cast(const Subject& subject);
    // The kinds of one of a tile's collision shapes: its own if it names any, else the tile's.
    Roles cast_shape(const Object& shape, Roles of_tile) const;

    // A selector of the settings that matched nothing has a reading too, with a count of 0.
    std::vector<Reading> readings() const;
    std::vector<Candidate> candidates() const;

private:
    // A reason to give a role.
    struct Claim {
        enum class Strength : std::uint8_t { shapes, solid_layer, word, layer_setting, setting };

        Role role;
        Strength strength;
        std::optional<Trust> trust;  // None for a setting.
        std::string_view kind, word, value;

        std::string selector() const;
        bool yields_to(Strength strongest) const;
    };

    bool is_left_out(const Subject& subject) const;
    void gather_claims(const Subject& subject);
    bool counts(const Claim& claim) const;
    void note_candidate(const Claim& claim, const Subject& subject, Roles given, Claim::Strength strongest);

    const LevelSettings& settings_;
    const Project& project_;
    Roles marked_, named_;  // By tilec's own words, and by the settings.
    Roles filled_;          // By anything but a tile's shapes.
    std::set<const Object*> spared_;
    std::set<std::string> settled_;  // Ambiguous layers whose tiles say for themselves what they are.
    std::set<std::string> shaped_;   // And those where some have shapes.
    std::vector<Claim> claims_;
    std::map<std::tuple<Role, std::string, std::string_view>, std::size_t> readings_;
    std::map<std::string, Candidate> candidates_;
};

}  // namespace tilec
