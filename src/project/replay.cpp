#include "project/replay.hpp"

#include "project/outputs.hpp"
#include "report/machine_reports.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

std::string ending(const Playback& playback) {
    switch (playback.fate) {
    case Fate::hurt: return "touches a hazard";
    case Fate::off_the_map: return "leaves the map";
    default:
        return playback.coins_left > 0
                   ? fmt::format("runs out of input with {} to collect", count_of(playback.coins_left, "coin"))
                   : "runs out of input";
    }
}

// The presses of the first `frames` frames.
Replay cut_after(const Replay& replay, std::int64_t frames) {
    Replay played;
    for (const Press& press : replay) {
        if (frames > 0 && press.frames > 0) append(played, press.buttons, std::min(frames, press.frames));
        frames -= press.frames;
    }
    return played;
}

// The replays for one start: those that name it or, if there are none, those that name no start of this map.
std::vector<const SavedReplay*> replays_for(const Marker& start, std::span<const SavedReplay* const> replays,
                                            std::span<const Marker* const> starts) {
    std::vector<const SavedReplay*> own, unclaimed;
    for (const SavedReplay* saved : replays) {
        if (saved->start == start.cell) own.push_back(saved);
        if (std::ranges::count(starts, saved->start, &Marker::cell) == 0) unclaimed.push_back(saved);
    }
    return own.empty() ? unclaimed : own;
}

}  // namespace

std::vector<SavedReplay> load_replays(const Disk& disk, const std::string& file) {
    try {
        return read_replays(Source::load(disk, normal_path(to_path(file))));
    } catch (const Failure& failure) {
        throw UsageError{
            fmt::format("{}:{}: {}. {}", file, failure.finding.where.line, failure.what(), failure.finding.remedy)};
    }
}

SmokeResult play_replays(const LoadedMap& loaded, const DerivedLevel& derived, const Playable& playable,
                         std::span<const SavedReplay> replays) {
    // A report on several maps holds the replays of each.
    const bool is_of_one_map =
        std::ranges::count(replays, replays.front().map, &SavedReplay::map) == std::ssize(replays);
    std::vector<const SavedReplay*> of_this_map;
    for (const SavedReplay& saved : replays)
        if (is_of_one_map || normal_path(to_path(saved.map)) == loaded.input.file) of_this_map.push_back(&saved);

    SmokeResult result;
    FindingsLog log{loaded.settings.grades, &loaded.map};
    for (const Marker* start : playable.starts) {
        const std::optional<Level> level = without_entry_door(derived.level, playable.world, *start);
        if (!level) continue;
        const World world = build_world(*level, loaded.settings.physics);
        const Body body = place_body(world, *start).body;
        const MapPart& source = derived.provenance.of(*start);
        Finding failure{Code::replay_failed, loaded.map.at(source.line),
                        "the file holds no replay for the start at " + place_text(start->cell),
                        "Record one with --save-replay, or with `tilec smoke --report json`.", cell_of(start->cell)};
        const auto wins = [&](const SavedReplay* saved) {
            const Playback playback = play(world, body, saved->replay, loaded.settings.smoke.collect_coins);
            if (playback.fate == Fate::at_goal) {
                result.runs.push_back({.start = start->cell,
                                       .source = start->source,
                                       .body = body,
                                       .verdict = Verdict::reached,
                                       .replay = cut_after(saved->replay, playback.frames)});
                return true;
            }
            const Cell cell = level->geometry.cell_at(world.player.pixels(world.box_of(playback.body)).centre());
            failure.message = fmt::format("in frame {} of the replay the player {}, at {}", playback.frames,
                                          ending(playback), place_text(cell));
            failure.remedy = "Undo the change to the map or the player, or record the run again with --save-replay.";
            failure.cell = cell_of(cell);
            return false;
        };
        if (std::ranges::none_of(replays_for(*start, of_this_map, playable.starts), wins))
            log.add(std::move(failure), source);
    }
    result.findings = log.finish();
    return result;
}

void save_replays(Disk& disk, const LoadedMap& loaded, const FileReport& report, const std::string& file) {
    if (std::ranges::count(report.runs, Verdict::reached, &Run::verdict) == 0) return;
    refuse_to_overwrite(disk, to_path(file), files_read(loaded));
    // Each start needs its own route, and only the report's form says which is which.
    disk.write(to_path(file), report.runs.size() == 1 ? replay_json(report.runs[0].replay) : json_report({&report, 1}));
}

}  // namespace tilec
