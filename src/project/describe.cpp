#include "project/describe.hpp"

namespace tilec {

MapInfo gather_info(const LoadedMap& loaded, const DerivedLevel& derived) {
    const Level& level = derived.level;
    // The sections are those of the file itself if it is a .tlvl, else of the one that `convert` would write beside it.
    std::vector<SectionSize> sections;
    if (loaded.level_file) sections = level_sections(loaded.level_file->source);
    if (sections.empty())
        sections =
            level_sections({loaded.map.file, write_level(loaded.map, level, {}, loaded.input.file.parent_path())});
    return {loaded.input.shown,
            loaded.map,
            level,
            derived.provenance,
            make_player(loaded.settings.physics.player, level.geometry, level.mode),
            std::move(sections)};
}

}  // namespace tilec
