#include "base/text.hpp"
#include "rules/rules.hpp"

#include <fmt/core.h>

namespace tilec {

void check_world(const MapWorld& world, const std::map<std::string, Point>& sizes, FindingsLog& log) {
    const auto name = [&](const MapWorld::Entry& entry) {
        return quote(relative_text(to_path(entry.file), to_path(world.file).parent_path()));
    };
    std::vector<MapWorld::Entry> maps;
    for (MapWorld::Entry entry : world.maps) {
        // Tiled goes by the map's real size; the one in the world may be stale.
        if (const auto size = sizes.find(entry.file); size != sizes.end())
            entry.bounds = {entry.bounds.x, entry.bounds.y, size->second.x, size->second.y};
        const auto found = find_ignoring_case(to_path(entry.file));
        if (!found)
            log.add({Code::file_missing,
                     {world.file, entry.line},
                     fmt::format("the map {} is not there", name(entry)),
                     "Put it back, or take it out of the world."});
        else if (to_text(*found) != entry.file)
            log.add({Code::file_case,
                     {world.file, entry.line},
                     fmt::format("the map {} differs in letter case from its file", name(entry)),
                     "Rename one to match the other."});
        if (found) maps.push_back(std::move(entry));
    }
    std::ranges::stable_sort(maps, {}, [](const MapWorld::Entry& entry) { return entry.bounds.x; });
    for (auto a = maps.begin(); a != maps.end(); ++a) {
        for (auto b = a + 1; b != maps.end() && b->bounds.x < a->bounds.right(); ++b) {
            const double width = std::min(a->bounds.right(), b->bounds.right()) - b->bounds.x;
            const double height = std::min(a->bounds.bottom(), b->bounds.bottom()) - std::max(a->bounds.y, b->bounds.y);
            if (width <= 0 || height <= 0 || a->file == b->file) continue;
            log.add({Code::world_overlap,
                     {world.file, std::max(a->line, b->line)},
                     fmt::format("the maps {} and {} overlap by {} by {} pixels", name(*a), name(*b), brief(width),
                                 brief(height)),
                     "Move one of them."});
            break;  // One finding for each map is enough, and keeps a heap of maps from taking quadratic time.
        }
    }
}

}  // namespace tilec
