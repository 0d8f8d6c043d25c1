#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "project/describe.hpp"
#include "report/marker_types.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

constexpr std::string_view types_file_name = "tilec-types.json";

struct InitOptions {
    std::string folder = ".";
    bool types = false;
};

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

    if (!keeps_settings) {
        const std::optional<Path> above = session.workspace.configuration.source_for(normal_path(folder)).file();
        const StarterSettings starter = starter_settings(survey_project(session.workspace, folder));
        disk.write(settings, starter.text);
        print_text(Stream::out,
                   fmt::format("wrote {}\nNext: {}fill in your player's numbers, and run `tilec check {}`.\n",
                               printable(to_text(settings)),
                               starter.open_questions == 0 ? ""
                                                           : fmt::format("answer the {} marked DECIDE, ",
                                                                         count_of(starter.open_questions, "question")),
                               printable(options.folder)));
        if (above)
            print_text(Stream::out,
                       fmt::format("For the maps here it takes the place of {}; copy what they need from that.\n",
                                   printable(display_path(*above))));
    }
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
