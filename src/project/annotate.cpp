#include "project/annotate.hpp"

#include "report/text_report.hpp"
#include "rules/findings_log.hpp"
#include "smoke/attempt.hpp"

namespace tilec {
namespace {

constexpr std::size_t most_attempts = 8;
// A platform beyond these is shown only where it starts.
constexpr std::size_t most_platform_boxes = 1'000'000;

class Recorder {
public:
    explicit Recorder(const World& world) : world_{world} {}

    Recording record(std::string title, const Body& start, const Replay& replay, bool needs_coins) {
        Recording recording{std::move(title)};
        std::vector<std::int32_t> times;
        const auto note = [&](const Body& body) {
            recording.body.push_back(world_.player.pixels(world_.box_of(body)));
            times.push_back(body.time);
        };
        if (replay.empty()) return recording;
        note(start);
        play(world_, start, replay, needs_coins, note);
        for (const Press& press : replay)
            recording.keys.insert(recording.keys.end(), static_cast<std::size_t>(press.frames),
                                  buttons_text(press.buttons));
        recording.keys.resize(times.size() - 1);

        for (const Mover& mover : world_.movers) {
            if (mover.kind == PieceKind::hazard || mover.breaks_by) continue;
            if ((platform_boxes_ += times.size()) > most_platform_boxes) break;
            Track& track = recording.moving_platforms.emplace_back();
            for (const std::int32_t time : times) track.push_back(world_.player.pixels(mover.patrol.at(time)));
        }
        return recording;
    }

private:
    const World& world_;
    std::size_t platform_boxes_ = 0;
};

std::vector<Recording> record_runs(const Level& level, const World& world, const Settings& settings,
                                   std::span<const Run> runs) {
    const Course course{level, settings.physics, settings.smoke};
    const bool needs_coins = settings.smoke.collect_coins;
    Recorder recorder{world};
    std::vector<Recording> recordings;
    std::size_t attempts = 0;
    for (const Run& run : runs) {
        const std::string from = " from " + place_text(run.start);
        if (run.verdict == Verdict::reached) {
            recordings.push_back(recorder.record("To the goal" + from, run.body, run.replay, needs_coins));
        } else {
            const Replay attempt = ++attempts <= most_attempts ? find_best_attempt(course, world, run) : Replay{};
            recordings.push_back(recorder.record("Best attempt" + from, run.body, attempt, needs_coins));
            recordings.back().nearest = run.nearest;
            if (!run.repairs.empty()) recordings.back().obstacle = run.repairs.front();
        }
        if (!run.soft_lock) continue;
        recordings.push_back(recorder.record("Into a trap" + from, run.body, run.soft_lock->replay, needs_coins));
        recordings.back().ends_in_trap = true;
    }
    return recordings;
}

}  // namespace

Annotations annotate(const FileReport& report) {
    Annotations annotations{.title = report.path, .verdict = report.worst_verdict(), .findings = report.findings};
    std::ranges::stable_sort(annotations.findings, std::greater{}, &Finding::severity);
    return annotations;
}

Annotations annotate(const FileReport& report, const Settings& settings, const Level& level, const Playable& playable) {
    Annotations annotations = annotate(report);
    annotations.player = describe(playable.player);
    annotations.frames_per_second = playable.player.fps;
    for (const Run& run : report.runs)
        annotations.reachable.insert(annotations.reachable.end(), run.region.begin(), run.region.end());
    annotations.runs = record_runs(level, playable.world, settings, report.runs);
    return annotations;
}

}  // namespace tilec
