#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "project/compare.hpp"
#include "report/machine_reports.hpp"

namespace tilec {
namespace {

struct DiffOptions {
    CommonOptions common;
    std::string format = "text";
    bool from_git = false, exit_code = false;
};

int print_comparison(Workspace& workspace, const MapVersions& versions, const DiffOptions& options) {
    const bool as_json = options.format == "json";
    const auto result = compare_maps(workspace, versions);
    if (const auto* report = std::get_if<DiffReport>(&result)) {
        if (as_json) print(Stream::out, diff_as_json(*report));
        else print_text(Stream::out, diff_as_text(*report));
        return options.exit_code && !report->is_same() ? exit_map_errors : exit_ok;
    }
    const auto& unreadable = std::get<std::vector<FileReport>>(result);
    TextReport text{{.colour = wants_colour(Stream::out), .quiet = true}};
    if (as_json) print(Stream::out, json_report(unreadable));
    else
        for (const FileReport& report : unreadable) print_text(Stream::out, text.add(report));
    return exit_map_errors;
}

// At any status but 0 git stops, and shows no more files. So only a wrong command line is an error here.
int run_for_git(const DiffOptions& options) {
    const std::vector<std::string>& words = options.common.paths;
    if (words.size() == 1) {
        print_text(Stream::out, printable(words[0]) + ": unmerged\n");
        return exit_ok;
    }
    const MapVersions versions = versions_from_git(system_disk(), words, to_path(environment("GIT_PREFIX")));
    try {
        Session session{options.common};
        print_comparison(session.workspace, versions, options);
    } catch (const UsageError& error) {
        print_note(std::string{"comparing without the settings: "} + error.what());
        Workspace defaults{system_disk(), std::nullopt, std::array<std::string, 1>{"smoke.enabled=false"}};
        print_comparison(defaults, versions, options);
    }
    return exit_ok;
}

int run_diff(const DiffOptions& options) {
    if (options.from_git) return run_for_git(options);
    const std::vector<std::string>& paths = options.common.paths;
    if (paths.size() != 2) throw UsageError{"name two maps; see `tilec diff --help`"};
    const auto input = [](const std::string& path) { return Input{.file = normal_path(to_path(path)), .shown = path}; };
    Session session{options.common};
    return print_comparison(session.workspace, {input(paths[0]), input(paths[1])}, options);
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
