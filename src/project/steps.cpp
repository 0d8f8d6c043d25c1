#include "project/steps.hpp"

#include "base/parallel.hpp"
#include "level/derive.hpp"
#include "level_format/level_file.hpp"
#include "project/scripting.hpp"
#include "read/input.hpp"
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

// Numbers that are given in tiles are known only once the map is read.
void fit_units(Workspace& workspace, LoadedMap& loaded) {
    if (loaded.settings.units.depends_on_map())
        loaded.settings = workspace.settings_of(loaded.input.file).for_map(loaded.input.file, loaded.map.geometry);
}

LoadedMap read_input(Workspace& workspace, const Input& input) {
    LoadedMap loaded{input, workspace.settings_of(input.file).for_map(input.file)};
    Source source = Source::load(workspace.disk, input.stored_at.value_or(input.file));
    source.file = to_text(input.file);
    if (!is_level_file(source)) {
        loaded.map = load_map(std::move(source), workspace.library, loaded.settings.grid, loaded.settings.custom_types,
                              lost_tilesets(loaded.settings));
        fit_units(workspace, loaded);
        return loaded;
    }
    auto [map, derived] = read_level(source, workspace.library);
    // This is how a map states its mode, so an export keeps it.
    map.properties.push_back({.name = "tilec.mode", .value = std::string{name_of(derived.level.mode)}, .line = 1});
    sort_properties(map.properties);
    loaded.map = std::move(map);
    fit_units(workspace, loaded);
    loaded.level_file = {std::move(source), std::move(derived)};
    return loaded;
}

// A script may name the role and yet find no door in any map.
bool has_doors(Workspace& workspace, const LoadedMap& loaded) {
    if (!may_have_doors(loaded)) return false;
    return !loaded.settings.doors.select.empty() ||
           std::ranges::any_of(doors_of_project(workspace, loaded.input.file).index.entries(),
                               [](const auto& each) { return !each.second.doors.empty(); });
}

}  // namespace

LoadedMap load(Workspace& workspace, const Input& input) {
    LoadedMap loaded = read_input(workspace, input);
    if (!loaded.settings.script.empty()) attach_script(workspace, loaded);
    return loaded;
}

DerivedLevel derive(Workspace& workspace, const LoadedMap& loaded) {
    if (loaded.script && loaded.script->failure) throw Failure{*loaded.script->failure};
    const LevelSettings& settings = loaded.settings.level;
    if (loaded.level_file) {
        DerivedLevel stored = loaded.level_file->derived;
        stored.level.mode = settings.mode.value_or(stored.level.mode);
        return stored;
    }
    if (!has_doors(workspace, loaded)) return derive_level(loaded.map, settings);
    return derive_level(loaded.map, settings,
                        doors_of_project(workspace, loaded.input.file).index.arrivals_in(loaded.map.file));
}

Findings check(Workspace& workspace, const LoadedMap& loaded, const DerivedLevel& derived) {
    const auto& [input, settings, map, level_file, script] = loaded;
    const Level& level = derived.level;
    FindingsLog log{settings.grades, &map};
    check_files(workspace.disk, map, log);
    check_content(map, derived, log);
    check_values(
        map, [&](std::string_view code) { return loaded.script && loaded.script->may_report(code); }, log);
    check_project_rules(map, settings.rules, log);
    if (has_doors(workspace, loaded)) {
        // Until the settings name the first maps, any map with a start of its own may be one.
        const bool is_first = settings.first_maps.empty()
                                  ? !level.starts.empty() && !level.starts_are_arrivals
                                  : workspace.settings_of(input.file).matches(settings.first_maps, input.file);
        doors_of_project(workspace, input.file)
            .index.check(workspace.disk, map, settings.doors, is_first || level.mode == Mode::scenery, log);
    }
    Findings findings = log.finish();
    if (script) std::ranges::move(grade_script_reports(loaded), std::back_inserter(findings));
    return findings;
}

Playable prepare(const LoadedMap& loaded, const DerivedLevel& derived) {
    const Settings& settings = loaded.settings;
    const Level& level = derived.level;
    Playable playable{build_world(level, settings.physics)};
    const Player& player = playable.world.player;
    playable.player = {
        level.mode,
        player.fps,
        {player.pixels(player.width), player.pixels(player.height)},
        {static_cast<double>(level.geometry.tile_width), static_cast<double>(level.geometry.tile_height)},
        measure_jump(player),
        derived.provenance.mode_is_default || settings.physics.player == PlayerSettings{}};
    FindingsLog log{settings.grades, &loaded.map};
    playable.starts = check_markers(loaded.map, derived, playable.world, settings.smoke, log);
    playable.findings = log.finish();
    return playable;
}

SmokeResult prove(const LoadedMap& loaded, const DerivedLevel& derived, const Playable& playable, Depth depth) {
    const Settings& settings = loaded.settings;
    const Course course{derived.level, settings.physics, settings.smoke};
    std::vector<std::optional<Run>> runs(playable.starts.size());
    parallel_for(runs.size(),
                 [&](std::size_t i) { runs[i] = smoke_test(course, playable.world, *playable.starts[i], depth); });
    SmokeResult result;
    for (std::optional<Run>& run : runs)
        if (run) result.runs.push_back(std::move(*run));
    FindingsLog log{settings.grades, &loaded.map};
    check_runs(loaded.map, derived, settings.smoke, result.runs, log);
    result.findings = log.finish();
    return result;
}

std::optional<Playable> check_and_prove(Workspace& workspace, const LoadedMap& loaded, const DerivedLevel& derived,
                                        std::optional<Depth> depth, FileReport& report) {
    report.add(check(workspace, loaded, derived));
    if (derived.level.mode == Mode::scenery) return std::nullopt;
    Playable playable = prepare(loaded, derived);
    report.player = playable.player;
    report.add(playable.findings);
    if (!loaded.settings.smoke_enabled) return playable;

    // An error says already that the map is not known to work.
    if (std::ranges::count(playable.findings, Severity::error, &Finding::severity) == 0) {
        FindingsLog log{loaded.settings.grades, &loaded.map};
        check_no_start_is_skipped(loaded.map, derived, playable.starts, log);
        report.add(log.finish());
    }
    report.is_unplayed = playable.starts.empty();
    if (!depth) return playable;
    SmokeResult result = prove(loaded, derived, playable, *depth);
    report.runs = std::move(result.runs);
    report.add(result.findings);
    return playable;
}

void add_finding(const LoadedMap& loaded, Finding finding, FileReport& report) {
    if (finding.where.file.empty()) finding.where = loaded.map.at(loaded.map.line);
    FindingsLog log{loaded.settings.grades, &loaded.map};
    log.add(std::move(finding));
    report.add(log.finish());
}

bool may_have_doors(const LoadedMap& loaded) {
    const Settings& settings = loaded.settings;
    if (loaded.level_file) return false;  // It is an output, and its doors were checked when it was made.
    return !settings.doors.select.empty() ||
           (loaded.script && (loaded.script->may_give_doors || !settings.first_maps.empty()));
}

const ProjectDoors& doors_of_project(Workspace& workspace, const Path& map) {
    const Path folder = workspace.project_folder(map);
    return workspace.doors.get(to_text(folder), [&] {
        const std::vector<Input> maps = workspace.search(folder).maps;
        std::vector<DoorIndex::Entry> entries(maps.size());
        std::vector<ScriptInputs> read(maps.size());
        parallel_for(maps.size(), [&](std::size_t i) {
            try {
                const LoadedMap loaded = load(workspace, maps[i]);
                if (loaded.script) read[i] = {loaded.script->inputs.files, loaded.script->inputs.missing};
                entries[i] = DoorIndex::summarise(loaded.map, loaded.settings.doors);
            } catch (const Failure&) {
                entries[i] = {to_text(maps[i].file)};  // The fault is reported when that map is checked.
            }
        });
        ProjectDoors doors{DoorIndex{std::move(entries)}};
        for (std::size_t i = 0; i < maps.size(); ++i) {
            doors.files.insert(to_text(maps[i].file));
            doors.files.merge(read[i].files);
            doors.missing.merge(read[i].missing);
        }
        return doors;
    });
}

std::vector<std::string> files_read(const LoadedMap& loaded) {
    std::vector<std::string> files = loaded.map.dependencies();
    files.insert(files.end(), {loaded.settings.file, to_text(loaded.settings.baseline)});
    if (loaded.script)
        files.insert(files.end(), loaded.script->inputs.files.begin(), loaded.script->inputs.files.end());
    // The real size of a sheet decides its columns, and that of a tile's own image decides the tile's size.
    for_each_image(loaded.map, [&](const Image& image) { files.push_back(image.found_path); });
    std::erase(files, "");
    std::ranges::sort(files);
    files.erase(std::unique(files.begin(), files.end()), files.end());
    files.insert(files.begin(), loaded.map.file);
    return files;
}

std::vector<std::string> files_named(const LoadedMap& loaded) {
    std::vector<std::string> files = files_read(loaded);
    if (loaded.script)
        files.insert(files.end(), loaded.script->inputs.missing.begin(), loaded.script->inputs.missing.end());
    const auto add_file = [&](const FileRef& file) {
        if (!file.empty() && file.form != FileRef::Form::url) files.push_back(file.path);
    };
    for_each_image(loaded.map, [&](const Image& image) { add_file(image.source); });
    for_each_owner(loaded.map, [&](const Owner& owner) {
        for_each_value(owner.properties, [&](const Property& property) {
            if (const auto* file = std::get_if<FileRef>(&property.value)) add_file(*file);
        });
    });
    return files;
}

}  // namespace tilec
