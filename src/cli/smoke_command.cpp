#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "report/machine_reports.hpp"
#include "smoke/replay_file.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

struct SmokeOptions {
    CommonOptions common;
    ReportOptions report;
    std::string replay, save_replay;
};

std::vector<SavedReplay> load_replays(const std::string& file) {
    try {
        return read_replays(Source::load(normal_path(to_path(file))));
    } catch (const Failure& failure) {
        throw UsageError{
            fmt::format("{}:{}: {}. {}", file, failure.finding.where.line, failure.what(), failure.finding.remedy)};
    }
}

std::string ending(const Playback& playback) {
    switch (playback.fate) {
    case Fate::hurt: return "touches a hazard";
    case Fate::off_the_map: return "leaves the map";
    default:
        return playback.coins_left > 0
                   ? fmt::format("runs out of keys with {} to collect", count_of(playback.coins_left, "coin"))
                   : "runs out of keys";
    }
}

// A replay that names no start, or one that has moved, is tried from each.
void play_saved(Examination& examination, const SavedReplay& saved) {
    const World& world = *examination.world;
    std::vector<const Marker*> starts;
    std::ranges::copy_if(examination.playable_starts, std::back_inserter(starts),
                         [&](const Marker* start) { return start->cell == saved.start; });
    std::optional<std::pair<Run, Playback>> last;
    for (const Marker* start : starts.empty() ? examination.playable_starts : starts) {
        const Body body = place_body(world, *start).body;
        last = {{.start = start->cell, .line = start->line, .body = body},
                play(world, body, saved.replay, examination.settings.smoke.collect_coins)};
        if (last->second.fate == Fate::at_goal) break;
    }
    if (!last) return;
    auto& [run, playback] = *last;
    if (playback.fate == Fate::at_goal) {
        run.verdict = Verdict::reached;
        for (std::int64_t left = playback.frames; const KeyPress& press : saved.replay) {
            if (left > 0 && press.frames > 0) append(run.replay, press.keys, std::min(left, press.frames));
            left -= press.frames;
        }
        examination.report.runs.push_back(std::move(run));
        return;
    }
    const Cell cell = examination.map->geometry.cell_at(world.player.pixels(world.box_of(playback.body)).centre());
    examination.add({Code::replay_failed, examination.map->at(run.line),
                     fmt::format("in frame {} of the replay the player {}, at {}", playback.frames, ending(playback),
                                 place_text(cell)),
                     "Undo the change to the map or the player, or record the run anew with --save-replay.",
                     cell_of(cell)});
}

void play_all(Examination& examination, std::span<const SavedReplay> replays, bool is_only_map) {
    if (!examination.world) {
        if (is_only_map && examination.level && examination.level->mode == Mode::scenery)
            throw UsageError{examination.report.path + " is scenery, so nothing can be played on it"};
        return;
    }
    // A report on several maps holds the replays of each.
    const bool is_of_one_map =
        std::ranges::count(replays, replays.front().map, &SavedReplay::map) == std::ssize(replays);
    bool any = false;
    for (const SavedReplay& saved : replays) {
        if (!is_of_one_map && to_text(normal_path(to_path(saved.map))) != examination.report.file) continue;
        play_saved(examination, saved);
        any = true;
    }
    if (!any)
        examination.add({Code::replay_failed,
                         {},
                         "the file holds no replay for this map",
                         "Record one with `tilec smoke --report json`."});
}

void save_replay(const Examination& examination, const std::string& file) {
    const auto reached = std::ranges::find(examination.report.runs, Verdict::reached, &Run::verdict);
    if (reached == examination.report.runs.end()) return;
    refuse_to_overwrite(to_path(file), examination.files_read());
    write_file(to_path(file), replay_json(reached->replay));
}

Batch::Result run(const SmokeOptions& options, Workspace& workspace) {
    const Inputs inputs = workspace.find(options.common.paths);
    if (!options.save_replay.empty() && !inputs.is_one_file)
        throw UsageError{"--save-replay takes one map; for several, save --report json"};
    const std::vector<SavedReplay> replays =
        options.replay.empty() ? std::vector<SavedReplay>{} : load_replays(options.replay);
    const Batch batch{.stage = replays.empty() ? Stage::advice : Stage::markers,
                      .detail = true,
                      .finish = [&](std::size_t, Examination& examination) {
                          if (!replays.empty()) play_all(examination, replays, inputs.is_one_file);
                          if (!options.save_replay.empty()) save_replay(examination, options.save_replay);
                      }};
    return batch.run(workspace, inputs, options.report);
}

}  // namespace

Action declare_smoke(Arguments& arguments) {
    const auto options = std::make_shared<SmokeOptions>();
    arguments.maps(options->common);
    arguments.reporting(options->report);
    arguments.option("--replay", "FILE", options->replay, "Play this recorded run instead of searching");
    arguments.option("--save-replay", "FILE", options->save_replay, "Record the route that is found");
    return [options] {
        return run_or_watch(options->common, options->report,
                            [&](Workspace& workspace) { return run(*options, workspace); });
    };
}

}  // namespace tilec
