#include "project/describe.hpp"

#include "base/parallel.hpp"
#include "project/batch.hpp"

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

ProjectSurvey survey_project(Workspace& workspace, const Path& folder) {
    const std::vector<Input> inputs = workspace.search(folder).maps;
    ProjectSurvey maps(inputs.size());
    parallel_for(maps.size(), [&](std::size_t i) {
        const auto survey = [&](const LoadedMap& loaded, FileReport&) {
            maps[i] = survey_map(loaded.map, derive(workspace, loaded));
        };
        if (process_map(workspace, inputs[i], survey))
            maps[i].path = relative_text(inputs[i].file, normal_path(folder));
    });
    std::erase_if(maps, [](const MapSurvey& map) { return map.path.empty(); });
    return maps;
}

}  // namespace tilec
