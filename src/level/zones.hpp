#pragma once

#include "level/kind_grid.hpp"
#include "level/level_settings.hpp"

namespace tilec {

// Gathers the places where the player moves differently: zones, and the walls that turn a player who runs by itself.
class ZoneBuilder {
public:
    ZoneBuilder(const Map& map, const LevelSettings& settings, DerivedLevel& derived)
        : map_{map}, settings_{settings}, level_{derived.level}, provenance_{derived.provenance} {}

    // A tile takes effect with the next `add_cells`.
    void add(const Subject& subject, Roles roles, std::span<const Description> described);
    void add_cells(const PlacedLayer& layer);
    void finish();

private:
    // All the places with one effect.
    struct Group {
        std::optional<ZoneEffect> effect;  // In pixels and seconds. Unset for the turning walls.
        std::size_t rank = 0;              // Of overlapping zones, that of the highest rank counts.
        std::vector<Marker> areas;
        std::vector<std::uint32_t> tiles;  // On the layer at hand.
    };

    void add_zone(const Subject& subject, ZoneEffect effect, std::size_t rank, const Description* described);
    void add_to_group(const Subject& subject, const std::optional<ZoneEffect>& effect, std::size_t rank,
                      const Description* described);

    const Map& map_;
    const LevelSettings& settings_;
    Level& level_;
    Provenance& provenance_;
    std::vector<Group> groups_;
};

// Converts a zone's numbers to pixels and seconds. Returns the name of one that is out of range, if there is one.
std::optional<std::string_view> convert_zone(ZoneEffect& zone, const Units& units);

}  // namespace tilec
