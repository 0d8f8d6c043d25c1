#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/examine.hpp"
#include "cli/terminal.hpp"
#include "report/info_report.hpp"
#include "report/machine_reports.hpp"
#include "report/text_report.hpp"

#include <atomic>

namespace tilec {
namespace {

struct InfoOptions {
    CommonOptions common;
    std::string format = "text";
    bool json = false;
};

// Those of the file itself if it is a .tlvl; otherwise of the one that `convert` would write beside it.
std::vector<SectionSize> sections_of(const Map& map, const Level& level, bool is_level_file) {
    const Path file = to_path(map.file);
    std::vector<SectionSize> sections;
    if (is_level_file) sections = level_sections(Source::load(file));
    return sections.empty() ? level_sections({map.file, write_level(map, level, {}, file.parent_path())}) : sections;
}

// Nothing if the map has a fault that stops it, which is then among its findings.
std::optional<std::string> describe_map(Examination& examination, bool as_json) {
    if (!examination.map || !examination.level) return std::nullopt;
    const Map& map = *examination.map;
    const Level& level = *examination.level;
    try {
        const MapInfo info{examination.report.path, map, level,
                           make_player(examination.settings.physics.player, map.geometry),
                           sections_of(map, level, examination.is_level_file)};
        return as_json ? info_as_json(info) : info_as_text(info);
    } catch (const Failure& failure) {
        examination.add(failure.finding);
        return std::nullopt;
    }
}

int run_info(const InfoOptions& options) {
    const bool as_json = options.json || options.format == "json";
    Workspace workspace{options.common};
    const Inputs inputs = workspace.find(options.common.paths);
    std::vector<std::string> entries(inputs.maps.size());
    std::atomic<int> status = exit_ok;
    parallel_for(entries.size(), [&](std::size_t index) {
        Examination examination{workspace, inputs.maps[index], Stage::level};
        if (examination.is_passed_over) return;
        if (std::optional<std::string> entry = describe_map(examination, as_json)) {
            entries[index] = std::move(*entry);
            return;
        }
        entries[index] = as_json ? json_entry(examination.report) : TextReport{{.quiet = true}}.add(examination.report);
        status = exit_map_errors;
    });
    for (const WorldInput& world : inputs.worlds) {
        if (!world.failure) continue;
        const FileReport report{
            .file = to_text(world.input.file), .path = world.input.shown, .findings = {*world.failure}};
        entries.push_back(as_json ? json_entry(report) : TextReport{{.quiet = true}}.add(report));
        status = exit_map_errors;
    }
    std::erase(entries, "");
    print(Stream::out, as_json ? json_files(entries) : join(entries, "\n"));
    return status;
}

}  // namespace

Action declare_info(Arguments& arguments) {
    const auto options = std::make_shared<InfoOptions>();
    arguments.maps(options->common);
    arguments.choice("--report", options->format, spellings("text", "json"), "The form of the report (default: text)");
    arguments.flag("--json", options->json, "The same as --report json");
    return [options] { return run_info(*options); };
}

}  // namespace tilec
