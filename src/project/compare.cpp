#include "project/compare.hpp"

#include "base/parallel.hpp"
#include "diff/diff.hpp"
#include "project/batch.hpp"

namespace tilec {
namespace {

bool ends_with_path(const Path& whole, const Path& tail) {
    return ('/' + to_text(whole)).ends_with('/' + to_text(tail));
}

// Git runs a driver in the top folder, but with --relative it gives paths from another folder, and does not say which.
Path place_in_work_tree(const Disk& disk, const Path& path, const Path& later_file, const Path& prefix) {
    if (later_file.is_relative() && ends_with_path(later_file, path)) return later_file;
    const bool starts_in_prefix = is_in_folder(normal_path(path), normal_path(prefix));
    const std::array guesses{starts_in_prefix ? path : prefix / path, starts_in_prefix ? prefix / path : path};
    for (const Path& guess : guesses)
        if (disk.exists(guess)) return guess;
    // With --relative=FOLDER it can be anywhere. Bad settings must not stop this search, so it reads none.
    for (std::vector<Path> folders{"."}; !folders.empty();) {
        std::vector<Path> deeper;
        for (const Path& folder : folders) {
            if (disk.exists(folder / path)) return folder / path;
            for (const Disk::Entry& entry : disk.entries(folder))
                if (entry.kind == Disk::Kind::folder && !entry.is_link && !is_passed_over(disk, entry.path))
                    deeper.push_back(entry.path);
        }
        folders = std::move(deeper);
    }
    // The map has been deleted, but its folder may still be there.
    return disk.is_folder(normal_path(guesses[0]).parent_path()) ? guesses[0] : guesses[1];
}

// The same frame with nothing in it, to compare a new or deleted map with.
Map emptied(const Map& map) {
    return {.file = map.file, .geometry = map.geometry, .render_order = map.render_order, .infinite = map.infinite};
}

struct ComparedMap {
    std::optional<FileReport> report;
    std::optional<Map> map;
    bool is_level_file = false;
};

ComparedMap load_and_play(Workspace& workspace, const Input& input) {
    ComparedMap result;
    result.report = process_map(workspace, input, [&](LoadedMap& loaded, FileReport& report) {
        // A map that is past a limit of the smoke test can still be compared.
        record_failure(report, 1, [&] {
            if (!loaded.settings.smoke_enabled) return;
            const DerivedLevel derived = derive(workspace, loaded);
            if (derived.level.mode != Mode::scenery)
                report.runs = prove(loaded, derived, prepare(loaded, derived), Depth::verdict).runs;
        });
        result.is_level_file = loaded.level_file.has_value();
        result.map = std::move(loaded.map);
    });
    return result;
}

}  // namespace

// The words are PATH OLD-FILE OLD-HEX OLD-MODE NEW-FILE NEW-HEX NEW-MODE and, after a rename, the new path and a
// remark. The files are temporary, so each is read as if it were at its path, where its tilesets and settings are.
MapVersions versions_from_git(const Disk& disk, std::span<const std::string> words, const Path& prefix) {
    if (words.size() < 7 || words.size() > 9)
        throw UsageError{"--git takes the arguments that git gives a diff driver"};
    const std::string& later_path = words.size() > 7 ? words[7] : words[0];
    const std::string later = to_text(place_in_work_tree(disk, to_path(later_path), to_path(words[4]), prefix));
    const std::string base = later.substr(0, later.size() - to_text(to_path(later_path)).size());
    const auto version = [&](const std::string& side, const std::string& path, const std::string& file) {
        const Input input{
            .file = normal_path(to_path(base + path)), .shown = side + path, .stored_at = normal_path(to_path(file))};
        return file == "/dev/null" ? std::nullopt : std::optional{input};
    };
    return {version("a/", words[0], words[1]), version("b/", later_path, words[4])};
}

std::variant<DiffReport, std::vector<FileReport>> compare_maps(Workspace& workspace, const MapVersions& versions) {
    std::array<ComparedMap, 2> sides;
    parallel_for(sides.size(), [&](std::size_t i) {
        if (const std::optional<Input>& input = versions[i]) sides[i] = load_and_play(workspace, *input);
    });
    std::vector<FileReport> unreadable;
    for (const ComparedMap& side : sides)
        if (side.report && !side.map) unreadable.push_back(*side.report);
    auto& [before, after] = sides;
    if (!unreadable.empty() || (!before.map && !after.map)) return unreadable;

    // A level file always states its mode, and its map mostly leaves that to the settings.
    for (ComparedMap& side : sides)
        if (side.map && before.is_level_file != after.is_level_file)
            std::erase_if(side.map->properties, [](const Property& property) { return property.name == "tilec.mode"; });
    const auto describe_side = [](const ComparedMap& side) {
        return side.report ? DiffSide{side.report->path, side.report->worst_verdict()} : DiffSide{"/dev/null"};
    };
    const Map nothing = emptied(before.map ? *before.map : *after.map);
    return DiffReport{describe_side(before), describe_side(after),
                      diff(before.map ? *before.map : nothing, after.map ? *after.map : nothing)};
}

}  // namespace tilec
