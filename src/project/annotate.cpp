#include "project/annotate.hpp"

#include "picture/legend.hpp"
#include "picture/maybe_solid.hpp"
#include "report/text_report.hpp"
#include "rules/findings_log.hpp"
#include "smoke/attempt.hpp"

#include <utility>

namespace tilec {
namespace {

constexpr std::size_t most_attempts = 8;
// A mover beyond these is shown only where it starts.
constexpr std::size_t most_mover_boxes = 1'000'000;

Style style_of(const Mover& mover) {
    if (mover.kind == PieceKind::platform) return legend::moving_platform;
    if (mover.kind == PieceKind::solid) return legend::solid_platform;
    return mover.bounce > 0 ? legend::enemy : mover.blink.off > 0 ? legend::blinking_hazard : legend::moving_hazard;
}

class Recorder {
public:
    Recorder(const World& world, bool needs_coins) : world_{world}, needs_coins_{needs_coins} {}

    Recording record(std::string title, const Body& start, const Replay& replay) {
        Recording recording{std::move(title)};
        if (replay.empty()) return recording;
        const auto frames = static_cast<std::size_t>(play(world_, start, replay, needs_coins_).frames);
        Stepper stepper{world_};
        Body body = start;
        recording.body.push_back(pixels(world_.box_of(body)));
        std::vector<bool> broken(world_.movers.size());
        for (const Press& press : replay) {
            for (std::int64_t i = 0; i < press.frames && recording.keys.size() < frames; ++i) {
                const auto broken_before = body.broken;
                stepper.step(body, press.buttons);
                recording.keys.push_back(buttons_text(press.buttons));
                recording.body.push_back(pixels(world_.box_of(body)));
                for (std::uint32_t block = 0; body.broken != broken_before && block < broken.size(); ++block) {
                    if (broken[block] || !stepper.has_broken(body, block)) continue;
                    broken[block] = true;
                    recording.broken_blocks.push_back(
                        {recording.keys.size(), pixels(world_.movers[block].patrol.at(0))});
                }
            }
        }
        for (const Mover& mover : world_.movers)
            if (!mover.breaks_by) recording.movers.push_back(track_of(mover, frames));
        return recording;
    }

private:
    Rect pixels(const Box& box) const { return world_.player.pixels(box); }

    MoverTrack track_of(const Mover& mover, std::size_t frames) {
        MoverTrack track{style_of(mover).colour, {pixels(mover.patrol.at(0))}};
        if ((mover_boxes_ += frames) > most_mover_boxes) return track;
        for (std::int64_t time = 1; std::cmp_less_equal(time, frames); ++time)
            track.boxes.push_back(mover.is_on(time) ? pixels(mover.patrol.at(time)) : Rect{});
        return track;
    }

    const World& world_;
    bool needs_coins_;
    std::size_t mover_boxes_ = 0;
};

std::vector<Recording> record_runs(const Level& level, const World& world, const Settings& settings,
                                   std::span<const Run> runs) {
    const Course course{level, settings.physics, settings.smoke};
    Recorder recorder{world, settings.smoke.collect_coins};
    std::vector<Recording> recordings;
    std::size_t attempts = 0;
    for (const Run& run : runs) {
        const std::string from = " from " + place_text(run.start);
        if (run.verdict == Verdict::reached) {
            recordings.push_back(recorder.record("To the goal" + from, run.body, run.replay));
        } else {
            const Replay attempt = ++attempts <= most_attempts ? find_best_attempt(course, world, run) : Replay{};
            recordings.push_back(recorder.record("Best attempt" + from, run.body, attempt));
            recordings.back().nearest = run.nearest;
            if (run.barrier) recordings.back().barrier = {run.repairs.front(), *run.barrier};
        }
        if (!run.soft_lock) continue;
        recordings.push_back(recorder.record("Into a trap" + from, run.body, run.soft_lock->replay));
        recordings.back().ends_in_trap = true;
    }
    return recordings;
}

}  // namespace

Annotations annotate(const FileReport& report) {
    Annotations annotations{.title = report.path,
                            .verdict = report.worst_verdict(),
                            .has_failed = report.has_failed(),
                            .findings = fold(report.findings)};
    if (annotations.has_failed && (annotations.verdict.empty() || annotations.verdict == name_of(Verdict::reached)))
        annotations.verdict = "failed";
    std::ranges::stable_sort(annotations.findings, std::greater{}, &Finding::severity);
    return annotations;
}

Annotations annotate(const FileReport& report, const LoadedMap& loaded, const DerivedLevel& derived,
                     const std::optional<Playable>& playable) {
    Annotations annotations = annotate(report);
    if (std::ranges::count(report.findings, Code::collision_missing, &Finding::code) > 0)
        annotations.maybe_solid = find_maybe_solid(loaded.map, derived.provenance);
    if (!playable) return annotations;
    annotations.player = describe(playable->player);
    annotations.frames_per_second = playable->player.fps;
    for (const Run& run : report.runs)
        annotations.reachable.insert(annotations.reachable.end(), run.region.begin(), run.region.end());
    annotations.runs = record_runs(derived.level, playable->world, loaded.settings, report.runs);
    return annotations;
}

}  // namespace tilec
