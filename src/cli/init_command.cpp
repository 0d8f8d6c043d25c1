#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "init/marker_types.hpp"
#include "init/starter_settings.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace tilec {
namespace {

constexpr std::string_view types_file_name = "tilec-types.json";

struct InitOptions {
    std::string folder = ".";
    bool types = false;
};

void print_unreadable(std::span<const FileReport> reports) {
    constexpr std::size_t most_shown = 3;
    TextReport text{{.colour = wants_colour(Stream::out), .quiet = true}};
    for (const FileReport& report : reports.first(std::min(reports.size(), most_shown)))
        print_text(Stream::out, text.add(report));
}

// Returns false, and writes nothing, if there are maps but none can be read.
bool write_settings(Workspace& workspace, const std::string& folder, const Path& file) {
    const auto say = [](const std::string& line) { print_text(Stream::out, printable(line) + '\n'); };
    const std::optional<Path> above = workspace.configuration.source_for(normal_path(to_path(folder))).file();
    const Survey survey = survey_project(workspace, to_path(folder));
    print_unreadable(survey.unreadable);
    if (survey.maps.empty() && !survey.unreadable.empty()) {
        say(fmt::format(
            "No map could be read, of {} found, so nothing was written. Fix that, and run `tilec init` again.",
            survey.unreadable.size()));
        if (std::ranges::count(survey.unreadable[0].findings, Code::tileset_missing, &Finding::code) > 0)
            say("A game that goes by gids needs no tilesets: write a tilec.toml with a line such as collision.solid = "
                "\"gid:1-40\".");
        return false;
    }

    const StarterSettings starter = starter_settings(workspace, survey);
    workspace.disk.write(file, starter.text);
    say("wrote " + to_text(file));
    if (survey.maps.empty()) say("  No map was found, so it has only defaults.");
    if (!survey.unreadable.empty())
        say(fmt::format("  It leaves out {} that could not be read.", count_of(survey.unreadable.size(), "map")));
    for (const std::string& line : starter.summary) say("  " + line);
    say(fmt::format("Next: {}fill in your player's numbers, and run `tilec check {}`.",
                    starter.guesses == 0 ? "" : "check what is marked GUESS, ", folder));
    if (above)
        say(fmt::format("For the maps here it takes the place of {}; copy what they need from that.",
                        display_path(*above)));
    return true;
}

int run_init(const InitOptions& options) {
    Session session{{}};
    Disk& disk = session.workspace.disk;
    const auto is_taken = [&](const Path& path) { return disk.exists(path) || disk.status(path).is_link; };
    const Path folder = to_path(options.folder);
    if (!disk.is_folder(folder)) throw UsageError{options.folder + " is not a folder"};
    const Path settings = (folder / settings_file_name).lexically_normal(),
               types = (folder / types_file_name).lexically_normal();
    const bool keeps_settings = is_taken(settings);
    if (options.types ? is_taken(types) : keeps_settings)
        throw UsageError{to_text(options.types ? types : settings) +
                         " is there already, and init overwrites nothing; move it away to start again"};

    if (!keeps_settings && !write_settings(session.workspace, options.folder, settings)) return exit_map_errors;
    if (options.types) {
        disk.write(types, marker_types());
        print_text(Stream::out,
                   fmt::format("wrote {}; import it in Tiled's Custom Types Editor\n", printable(to_text(types))));
    }
    return exit_ok;
}

}  // namespace

Action declare_init(Arguments& arguments) {
    const auto options = std::make_shared<InitOptions>();
    arguments.option("DIR", "", options->folder, "The project's folder (default: this one)");
    arguments.flag("--types", options->types, "Also write Tiled custom types for tilec's markers");
    return [options] { return run_init(*options); };
}

}  // namespace tilec
