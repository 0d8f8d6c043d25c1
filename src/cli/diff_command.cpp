#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/annotate.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "diff/diff.hpp"
#include "report/diff_report.hpp"
#include "report/machine_reports.hpp"
#include "report/text_report.hpp"

namespace tilec {
namespace {

struct DiffOptions {
    CommonOptions common;
    std::string format = "text";
    bool from_git = false, exit_code = false;
};

// The earlier and the later map; none where git says that the file was added or deleted.
using Sides = std::array<std::optional<Input>, 2>;

Input input_for(const std::string& path) {
    return {.file = normal_path(to_path(path)), .shown = path};
}

// Git gives PATH OLD-FILE OLD-HEX OLD-MODE NEW-FILE NEW-HEX NEW-MODE, and after a rename the new path and a remark.
// The files are temporary, so each is read as if it lay at its path, where its tilesets and settings are.
Sides sides_from_git(const std::vector<std::string>& words) {
    if (words.size() < 7 || words.size() > 9)
        throw UsageError{"--git takes the arguments that git gives a diff driver"};
    const auto side = [](const std::string& prefix, const std::string& path, const std::string& file) {
        Input input = input_for(path);
        input.shown.insert(0, prefix);
        input.stored_at = normal_path(to_path(file));
        return file == "/dev/null" ? std::nullopt : std::optional{input};
    };
    return {side("a/", words[0], words[1]), side("b/", words.size() > 7 ? words[7] : words[0], words[4])};
}

Sides sides_from_user(const std::vector<std::string>& paths) {
    if (paths.size() != 2) throw UsageError{"name two maps; see `tilec diff --help`"};
    return {input_for(paths[0]), input_for(paths[1])};
}

// The same frame with nothing in it, to compare a new or deleted map with.
Map emptied(const Map& map) {
    return {.file = map.file, .geometry = map.geometry, .render_order = map.render_order, .infinite = map.infinite};
}

// A level file always states its mode, where its map mostly leaves that to the settings.
void forget_mode(Map& map) {
    std::erase_if(map.properties, [](const Property& property) { return property.name == "tilec.mode"; });
}

void print_failures(const std::vector<FileReport>& reports, const std::string& format) {
    if (format == "json") return print(Stream::out, json_report(reports));
    TextReport text{{.colour = wants_colour(Stream::out), .quiet = true}};
    for (const FileReport& report : reports) print(Stream::out, text.add(report));
}

int compare(const Sides& sides, const DiffOptions& options) {
    Workspace workspace{options.common};
    std::array<std::optional<Examination>, 2> examined;
    parallel_for(sides.size(), [&](std::size_t i) {
        if (const std::optional<Input>& input = sides[i])
            examined[i].emplace(workspace, *input, options.common.no_smoke ? Stage::map : Stage::smoke);
    });

    std::array<DiffSide, 2> described{DiffSide{"/dev/null"}, DiffSide{"/dev/null"}};
    std::array<Map*, 2> maps{};
    int level_files = 0;
    std::vector<FileReport> unreadable;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        std::optional<Examination>& examination = examined[i];
        if (!examination) continue;
        level_files += examination->is_level_file ? 1 : 0;
        described[i] = {examination->report.path, overall_verdict(examination->report)};
        if (examination->map) maps[i] = &*examination->map;
        else unreadable.push_back(examination->report);
    }
    if (!unreadable.empty() || (!maps[0] && !maps[1])) {
        print_failures(unreadable, options.format);
        return exit_map_errors;
    }

    for (Map* map : maps)
        if (map && level_files == 1) forget_mode(*map);
    const Map nothing = emptied(maps[0] ? *maps[0] : *maps[1]);
    const DiffReport report{described[0], described[1],
                            diff(maps[0] ? *maps[0] : nothing, maps[1] ? *maps[1] : nothing)};
    print(Stream::out, options.format == "json" ? diff_as_json(report) : diff_as_text(report));
    return options.exit_code && !report.is_same() ? exit_map_errors : exit_ok;
}

int run_diff(const DiffOptions& options) {
    const std::vector<std::string>& words = options.common.paths;
    if (!options.from_git) return compare(sides_from_user(words), options);
    if (words.size() == 1) print(Stream::out, printable(words[0]) + ": unmerged\n");
    else compare(sides_from_git(words), options);
    return exit_ok;  // At any other status git stops, and shows no more files.
}

}  // namespace

Action declare_diff(Arguments& arguments) {
    const auto options = std::make_shared<DiffOptions>();
    arguments.option("MAPS", "", options->common.paths, "The earlier map and the later one, in any formats", true);
    arguments.choice("--report", options->format, spellings("text", "json"), "The form of the report (default: text)");
    arguments.flag("--exit-code", options->exit_code, "Exit with 1 if the maps differ");
    arguments.flag("--git", options->from_git, "Take the arguments that git gives a diff driver");
    arguments.settings(options->common);
    return [options] { return run_diff(*options); };
}

}  // namespace tilec
