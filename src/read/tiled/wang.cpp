#include "read/tiled/wang.hpp"

#include "base/limits.hpp"

#include <charconv>

namespace tilec {
namespace {

constexpr int most_colours = 255;

// Terrains had no colours; these are the ones that Tiled gives them.
constexpr auto terrain_colours =
    spellings("ff0000", "00ff00", "0000ff", "ff7700", "00e9ff", "ff00d8", "ffff00", "a000ff", "00ffa1", "ffa8a8",
              "b4a8ff", "96ffa7", "8e7848", "5a5a5a", "0e7a46");

// Nothing unless there are exactly `count`.
std::vector<std::string_view> split_into(std::string_view text, std::size_t count) {
    const bool fits = static_cast<std::size_t>(std::ranges::count(text, ',')) + 1 == count;
    return fits ? split(text, ',') : std::vector<std::string_view>{};
}

}  // namespace

void WangSetBuilder::add_colour(WangColour colour, List list) {
    set.colours.push_back(std::move(colour));
    limits::require(std::ssize(set.colours), most_colours, "the number of colours in a Wang set");
    if (list != List::all)
        (list == List::edge ? edge_colours_ : corner_colours_).push_back(static_cast<std::uint8_t>(set.colours.size()));
}

void WangSetBuilder::add_tile(std::uint32_t tile, const Field& wang_id) {
    WangTile entry{tile};
    const std::vector<std::string_view> parts = split_into(wang_id.text, entry.colours.size());
    const std::string_view hex = wang_id.text.substr(wang_id.text.starts_with("0x") ? 2 : 0);
    std::uint32_t digits = 0;
    const bool is_packed =
        std::from_chars(hex.data(), hex.data() + hex.size(), digits, 16).ptr == hex.data() + hex.size();
    if (!is_packed && parts.empty()) return wang_id.reject("eight numbers", "no colours");
    for (std::size_t i = 0; i < entry.colours.size(); ++i)
        entry.colours[i] = static_cast<std::uint8_t>(is_packed ? digits >> (4 * i) & 0xf
                                                               : Field{"wangid", parts[i]}.integer(0, most_colours));
    set.tiles.push_back(entry);
}

void WangSetBuilder::add_terrain_tile(std::uint32_t tile, const Field& corners) {
    constexpr std::array<std::size_t, 4> positions{7, 1, 5, 3};
    const std::vector<std::string_view> parts = split_into(corners.text, positions.size());
    WangTile entry{tile};
    for (std::size_t i = 0; i < parts.size(); ++i)
        if (!trim(parts[i]).empty())
            entry.colours[positions[i]] = static_cast<std::uint8_t>(
                Field{"terrain", parts[i], corners.log}.integer(-1, most_colours - 1, -1) + 1);
    if (entry.colours != WangTile{}.colours) set.tiles.push_back(entry);
}

WangSet WangSetBuilder::finish() {
    const bool has_two_lists = !edge_colours_.empty() || !corner_colours_.empty();
    if (edge_colours_.empty() != corner_colours_.empty()) set.type = edge_colours_.empty() ? "corner" : "edge";
    for (WangTile& tile : set.tiles) {
        for (std::size_t i = 0; i < tile.colours.size(); ++i) {
            std::uint8_t& colour = tile.colours[i];
            const std::vector<std::uint8_t>& list = i % 2 == 0 ? edge_colours_ : corner_colours_;
            if (has_two_lists && colour > 0 && colour <= list.size()) colour = list[colour - 1];
            if (colour > set.colours.size())
                throw Field{"wangid", std::to_string(colour)}.invalid("one of the colours of Wang set " +
                                                                      quote(set.name));
        }
    }
    std::ranges::stable_sort(set.tiles, {}, &WangTile::tile);
    return std::move(set);
}

void WangSetBuilder::finish_terrains(Tileset& tileset) {
    if (set.colours.empty()) return;
    set.name = "Terrains";
    set.type = "corner";
    for (std::size_t i = 0; i < set.colours.size(); ++i)
        set.colours[i].colour = parse_colour(terrain_colours[i % terrain_colours.size()]).value_or(Colour{});
    for (WangTile& tile : set.tiles)
        for (std::uint8_t& colour : tile.colours)
            if (colour > set.colours.size()) colour = 0;
    tileset.wang_sets.insert(tileset.wang_sets.begin(), finish());
}

}  // namespace tilec
