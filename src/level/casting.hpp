#pragma once

#include "level/level_settings.hpp"
#include "level/vocabulary.hpp"

#include <map>

namespace tilec {

// Gives each subject its roles, from the settings and from the words in the map.
// Show it every subject with `survey` first: a common word counts only for a role that nothing else fills.
class Casting {
public:
    explicit Casting(const LevelSettings& settings) : settings_{settings} {}

    // Returns false if the subject can have no role, so that it need not be cast.
    bool survey(const Subject& subject);
    Roles cast(const Subject& subject);
    // The kinds of one of a tile's collision shapes: its own if it names any, else the tile's.
    Roles cast_shape(const Object& shape, Roles of_tile) const;

    std::vector<Reading> readings() const;
    std::vector<Candidate> candidates() const;

private:
    // A reason to give a role. Only the strongest reasons that a subject has count.
    struct Claim {
        enum class Strength : std::uint8_t { shapes, whole_layer, word, setting };

        Role role;
        Strength strength;
        std::optional<Trust> trust;  // None for a setting.
        std::string_view kind, word, value;

        std::string selector() const;
    };

    bool is_left_out(const Subject& subject) const;
    void gather_claims(const Subject& subject);
    bool counts(const Claim& claim) const;

    const LevelSettings& settings_;
    Roles marked_;
    std::vector<Claim> claims_;
    std::map<std::tuple<Role, std::string, std::string_view>, std::size_t> readings_;
    std::map<std::string, Candidate> candidates_;
};

}  // namespace tilec
