#include "cli/examine.hpp"

#include "base/parallel.hpp"
#include "level/derive.hpp"
#include "level/stored_level.hpp"
#include "read/input.hpp"
#include "read/level_reader.hpp"
#include "rules/owners.hpp"
#include "rules/rules.hpp"

namespace tilec {
namespace {

void for_each_image(const Map& map, const std::function<void(const Image&)>& visit) {
    for (const MapTileset& entry : map.tilesets) {
        visit(entry.tileset->image);
        for (const Tile& tile : entry.tileset->tiles) visit(tile.image);
    }
    for_each_layer(map.layers, [&](const Layer& layer) { visit(layer.image); });
}

}  // namespace

Examination::Examination(Workspace& workspace, const Input& input, Stage stage, LevelFiles level_files)
    : settings{workspace.source_for(input.file).for_map(input.file)}, report{.file = to_text(input.file),
                                                                             .path = input.shown,
                                                                             .is_strict = settings.strict},
      settings_file_{workspace.source_for(input.file).file()} {
    std::optional<FindingsLog> log;
    std::optional<Failure> failure;
    try {
        run(workspace, input, stage, level_files, log);
    } catch (const Failure& fault) {
        failure = fault;
    } catch (const std::bad_alloc&) {
        failure.emplace(Code::limit_exceeded, "there is not enough memory for this map",
                        "Use fewer threads (-j), a smaller smoke.budget, or a smaller map.");
    }
    if (log) report.findings = log->finish();
    if (failure) add(failure->finding);
}

void Examination::run(Workspace& workspace, const Input& input, Stage stage, LevelFiles level_files,
                      std::optional<FindingsLog>& log) {
    Source source = Source::load(input.stored_at.value_or(input.file));
    source.file = report.file;
    is_level_file = tilec::is_level_file(source);
    const Map& read = map.emplace(workspace.load(std::move(source), settings));
    is_passed_over = !input.is_named && is_automapping_rules(read);
    if (is_passed_over || stage == Stage::map) return;

    const DoorIndex* doors = settings.doors.select.empty() ? nullptr : &workspace.doors_for(input.file);
    if (doors) settings.level.arrivals = doors->arrivals_in(read.file);
    const Level& derived =
        level.emplace(is_level_file ? read_stored_level(Source::load(input.file), read, settings.level)
                                    : derive_level(read, settings.level));
    if (stage == Stage::level) return;

    FindingsLog& findings = log.emplace(settings.grades, &read);
    check_files(read, findings);
    check_content(read, derived, findings);
    check_values(read, findings);
    check_project_rules(read, settings.rules, findings);
    if (doors) {
        // Until the settings name the first maps, any map with a start of its own may be one.
        const bool is_first = settings.first_maps.empty()
                                  ? !derived.starts.empty() && !derived.starts_are_arrivals
                                  : workspace.source_for(input.file).matches(settings.first_maps, input.file);
        doors->check(read, settings.doors, is_first || derived.mode == Mode::scenery, findings);
    }
    if (is_level_file && level_files == LevelFiles::trust) return;
    if (stage >= Stage::markers && derived.mode != Mode::scenery) play(stage, findings);
}

void Examination::play(Stage stage, FindingsLog& log) {
    const Geometry& geometry = map->geometry;
    const Player& player = world.emplace(build_world(geometry, *level, settings.physics)).player;
    playable_starts = check_markers(*map, *level, *world, settings.smoke, log);
    report.player = {level->mode,
                     player.fps,
                     {player.pixels(player.width), player.pixels(player.height)},
                     {static_cast<double>(geometry.tile_width), static_cast<double>(geometry.tile_height)},
                     measure_jump(player),
                     level->mode_is_default || settings.physics.player == PlayerSettings{}};
    if (stage < Stage::smoke || !settings.smoke_enabled) return;

    const Course course{geometry, *level, settings.physics, settings.smoke};
    const Depth depth = stage == Stage::advice    ? Depth::detail
                        : stage == Stage::picture ? Depth::picture
                                                  : Depth::verdict;
    std::vector<std::optional<Run>> runs(playable_starts.size());
    parallel_for(runs.size(), [&](std::size_t i) { runs[i] = smoke_test(course, *world, *playable_starts[i], depth); });
    for (std::optional<Run>& run : runs)
        if (run) report.runs.push_back(std::move(*run));
    check_runs(*map, *level, settings.smoke, report.runs, log);
}

void Examination::add(Finding finding) {
    if (finding.where.file.empty()) finding.where = {report.file, map ? map->line : 1};
    FindingsLog log{settings.grades, map ? &*map : nullptr};
    log.add(std::move(finding));
    std::ranges::move(log.finish(), std::back_inserter(report.findings));
}

std::vector<std::string> Examination::files_read() const {
    std::vector<std::string> files{report.file};
    if (settings_file_) files.push_back(to_text(*settings_file_));
    if (!map) {
        // The fault may lie in a tileset or a template.
        for (const Finding& finding : report.findings)
            if (finding.where.file != report.file) files.push_back(finding.where.file);
        return files;
    }
    std::ranges::move(map->dependencies(), std::back_inserter(files));
    // A sheet's real size decides its columns, and a picture's the size of its tile.
    for_each_image(*map, [&](const Image& image) { files.push_back(image.found_path); });
    std::erase(files, "");
    std::sort(files.begin() + 1, files.end());
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
}

std::vector<std::string> Examination::files_named() const {
    std::vector<std::string> files = files_read();
    if (!map) return files;
    const auto add_file = [&](const FileRef& file) {
        if (!file.empty() && file.form != FileRef::Form::url) files.push_back(file.path);
    };
    for_each_image(*map, [&](const Image& image) { add_file(image.source); });
    for_each_owner(*map, [&](const Owner& owner) {
        for_each_value(owner.properties, [&](const Property& property) {
            if (const auto* file = std::get_if<FileRef>(&property.value)) add_file(*file);
        });
    });
    return files;
}

}  // namespace tilec
