#include "base/parallel.hpp"
#include "cli/commands.hpp"
#include "cli/examine.hpp"
#include "cli/terminal.hpp"
#include "report/marker_types.hpp"
#include "report/starter_settings.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

constexpr std::string_view types_file_name = "tilec-types.json";

struct InitOptions {
    std::string folder = ".";
    bool types = false;
};

bool is_taken(const Path& path) {
    std::error_code error;
    return std::filesystem::exists(std::filesystem::symlink_status(path, error));
}

ProjectSurvey survey(const std::string& folder, Configuration& configuration) {
    Workspace workspace{{}};
    const Inputs inputs = find_inputs(std::array{folder}, configuration);  // A new project has no maps yet.
    std::vector<std::optional<MapSurvey>> maps(inputs.maps.size());
    parallel_for(maps.size(), [&](std::size_t i) {
        const Examination examination{workspace, inputs.maps[i], Stage::level};
        if (examination.is_passed_over) return;
        maps[i] = examination.level ? survey_map(*examination.map, *examination.level) : MapSurvey{};
        maps[i]->path = relative_text(inputs.maps[i].file, normal_path(to_path(folder)));
    });
    ProjectSurvey all;
    for (std::optional<MapSurvey>& map : maps)
        if (map) all.push_back(std::move(*map));
    return all;
}

int run(const InitOptions& options) {
    const Path folder = to_path(options.folder);
    std::error_code error;
    if (!std::filesystem::is_directory(folder, error)) throw UsageError{options.folder + " is not a folder"};
    const Path settings = (folder / settings_file_name).lexically_normal(),
               types = (folder / types_file_name).lexically_normal();
    const bool keeps_settings = is_taken(settings);
    if (options.types ? is_taken(types) : keeps_settings)
        throw UsageError{to_text(options.types ? types : settings) +
                         " is there already, and init overwrites nothing; move it away to start anew"};

    if (!keeps_settings) {
        Configuration configuration{"", {}};
        const std::optional<Path> above = configuration.source_for(normal_path(folder)).file();
        const StarterSettings starter = starter_settings(survey(options.folder, configuration));
        write_file(settings, starter.text);
        print(Stream::out,
              fmt::format("wrote {}\nNext: {}fill in your player's numbers, and run `tilec check {}`.\n",
                          printable(to_text(settings)),
                          starter.open_questions == 0 ? ""
                                                      : fmt::format("settle the {} marked DECIDE, ",
                                                                    count_of(starter.open_questions, "question")),
                          printable(options.folder)));
        if (above)
            print(Stream::out,
                  fmt::format("For the maps here it takes the place of {}; copy what they need from that.\n",
                              printable(display_path(*above))));
    }
    if (options.types) {
        write_file(types, marker_types());
        print(Stream::out,
              fmt::format("wrote {}; import it in Tiled's Custom Types Editor\n", printable(to_text(types))));
    }
    return exit_ok;
}

}  // namespace

Action declare_init(Arguments& arguments) {
    const auto options = std::make_shared<InitOptions>();
    arguments.option("DIR", "", options->folder, "The project's folder (default: this one)");
    arguments.flag("--types", options->types, "Also write Tiled custom types for tilec's markers");
    return [options] { return run(*options); };
}

}  // namespace tilec
