#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "project/describe.hpp"
#include "report/machine_reports.hpp"

namespace tilec {
namespace {

struct InfoOptions {
    CommonOptions common;
    std::string format = "text";
    bool json = false;
};

int run_info(const InfoOptions& options) {
    const bool as_json = options.json || options.format == "json";
    Session session{options.common};
    const Inputs inputs = session.workspace.find(options.common.paths);
    std::map<std::string, std::string> described;  // By file.
    for (const Input& map : inputs.maps) described[to_text(map.file)];
    std::vector<std::string> entries;
    int status = exit_ok;
    const auto describe_map = [&](std::size_t, const LoadedMap& loaded, FileReport& report) {
        const DerivedLevel derived = derive(session.workspace, loaded);
        const MapInfo info = gather_info(loaded, derived);
        described.at(report.file) = as_json ? info_as_json(info) : info_as_text(info);
    };
    const auto add_entry = [&](const FileReport& report) {
        if (report.count(Severity::error) > 0) {
            entries.push_back(as_json ? json_entry(report) : TextReport{{.quiet = true}}.add(report));
            status = exit_map_errors;
        } else if (report.is_map) {
            entries.push_back(std::move(described.at(report.file)));
        }
    };
    run_batch(session.workspace, inputs, {describe_map, add_entry, false});
    if (as_json) print(Stream::out, json_files(entries));
    else print_text(Stream::out, join(entries, "\n"));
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
