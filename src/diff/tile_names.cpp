#include "diff/tile_names.hpp"

#include "diff/facts.hpp"

#include <fmt/core.h>
#include <unordered_set>

namespace tilec {
namespace {

constexpr int tileset_shift = 32;

// A map may list one file twice.
std::vector<const Tileset*> distinct_tilesets(const Map& map) {
    std::vector<const Tileset*> tilesets;
    std::unordered_set<const Tileset*> seen;
    for (const MapTileset& entry : map.tilesets)
        if (seen.insert(entry.tileset.get()).second) tilesets.push_back(entry.tileset.get());
    return tilesets;
}

const FileRef& first_image(const Tileset& tileset) {
    return tileset.is_collection() && !tileset.by_id.empty() ? tileset.tiles[tileset.by_id.front()].image.source
                                                             : tileset.image.source;
}

}  // namespace

TileNames::TileNames(const Versions& versions)
    : maps_{versions.maps}, pairing_{distinct_tilesets(*maps_[earlier]), distinct_tilesets(*maps_[later])} {
    const auto image = [&](const Tileset* set, Version version) {
        return first_image(*set).relative_to(versions.folders[version]);
    };
    pairing_.match(
        [&](const Tileset* set, Version version) { return set->file == maps_[version]->file ? "" : set->file; });
    pairing_.match([&](const Tileset* set, Version version) {
        return fingerprint(facts_of(*set, versions.folders[version])) + image(set, version);
    });
    pairing_.match([](const Tileset* set, Version) { return set->name + '\0' + first_image(*set).path; });
    pairing_.match([](const Tileset* set, Version) { return set->name; });
    pairing_.match([](const Tileset* set, Version) { return first_image(*set).path; });
    pairing_.match(image);
    pairs_ = pairing_.pairs();

    std::array<std::unordered_map<const Tileset*, TileKey>, 2> numbers;
    std::unordered_map<std::string, int> uses;
    names_.emplace_back("no tileset");
    for (const auto& pair : pairs_) {
        if (pair.before) numbers[earlier][*pair.before] = names_.size();
        if (pair.after) numbers[later][*pair.after] = names_.size();
        const std::string& name = (*pair.latest)->name;
        const int use = ++uses[name];
        names_.push_back(use == 1 ? name : fmt::format("{} ({})", name, use));
    }
    for (const Version version : {earlier, later})
        for (const MapTileset& entry : maps_[version]->tilesets)
            pair_numbers_[version].push_back(numbers[version][entry.tileset.get()]);
}

TileKey TileNames::key(Gid gid, Version version) const {
    if (gid.empty()) return 0;
    const TileRef tile = maps_[version]->tile(gid);
    if (!tile) return gid.bits();
    return pair_numbers_[version][tile.owner - maps_[version]->tilesets.data()] << tileset_shift |
           gid.with_number(tile.id).bits();
}

std::string TileNames::name(TileKey key) const {
    if (key == 0) return {};
    const Gid gid{static_cast<std::uint32_t>(key)};
    const bool hexagonal = maps_[later]->geometry.orientation == Orientation::hexagonal;
    std::string name = fmt::format("{} #{}", names_[key >> tileset_shift], gid.number());
    if (gid.has(Flip::x)) name += ", flipped horizontally";
    if (gid.has(Flip::y)) name += ", flipped vertically";
    if (gid.has(Flip::diagonal)) name += hexagonal ? ", turned 60 degrees" : ", flipped diagonally";
    if (gid.has(Flip::hex120)) name += hexagonal ? ", turned 120 degrees" : ", with the hexagonal flag";
    return name;
}

}  // namespace tilec
