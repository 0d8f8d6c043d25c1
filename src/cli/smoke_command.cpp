#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "project/replay.hpp"

#include <atomic>

namespace tilec {
namespace {

struct SmokeOptions {
    CommonOptions common;
    ReportOptions report;
    std::string replay, save_replay;
};

int run_smoke(const SmokeOptions& options, Session& session) {
    Workspace& workspace = session.workspace;
    const Inputs inputs = workspace.find(options.common.paths);
    if (!options.save_replay.empty() && !inputs.is_one_file)
        throw UsageError{"--save-replay takes one map; for several, save --report json"};
    const std::vector<SavedReplay> replays =
        options.replay.empty() ? std::vector<SavedReplay>{} : load_replays(workspace.disk, options.replay);
    std::atomic<bool> any_is_played = false;
    const Batch batch{[&](std::size_t, const LoadedMap& loaded, FileReport& report) {
        const DerivedLevel derived = derive(workspace, loaded);
        const auto depth = replays.empty() ? std::optional{Depth::detail} : std::nullopt;
        const std::optional<Playable> playable = check_and_prove(workspace, loaded, derived, depth, report);
        if (!playable) return;
        any_is_played = true;
        if (!replays.empty()) {
            SmokeResult played = play_replays(loaded, derived, *playable, replays);
            report.runs = std::move(played.runs);
            report.add(played.findings);
        }
        if (!options.save_replay.empty()) save_replays(workspace.disk, loaded, report, options.save_replay);
    }};
    const int status = session.report_batch(inputs, batch, options.report);
    if (status == exit_ok && !any_is_played)
        throw UsageError{(inputs.is_one_file ? inputs.maps[0].shown : "every map") +
                         " is scenery, so nothing can be played on it"};
    return status;
}

}  // namespace

Action declare_smoke(Arguments& arguments) {
    const auto options = std::make_shared<SmokeOptions>();
    arguments.maps(options->common);
    arguments.reporting(options->report);
    arguments.option("--replay", "FILE", options->replay, "Play this recorded run instead of searching");
    arguments.option("--save-replay", "FILE", options->save_replay, "Record the route that is found");
    arguments.flag("-v,--verbose", options->report.verbose, "Also say which stage of the search decided");
    return [options] {
        if (options->common.no_smoke)
            throw UsageError{"--no-smoke leaves `tilec smoke` nothing to do; use `tilec check`"};
        options->common.assignments.emplace_back(
            "smoke.enabled=true");  // Asking for it by name outweighs the settings.
        options->report.detail = true;
        return run_or_watch(options->common, options->report,
                            [&](Session& session) { return run_smoke(*options, session); });
    };
}

}  // namespace tilec
