#include "smoke/shortcuts.hpp"

#include "smoke/hashing.hpp"

namespace tilec {
namespace {

constexpr int longest_shortcut = 2;  // In seconds.

class Shortener {
public:
    Shortener(const Task& task, const Replay& replay, Care care, bool minds_time)
        : world_{task.world}, stepper_{world_}, judge_{world_, care}, route_{timeline_of(stepper_, task.start, replay)},
          minds_time_{minds_time} {
        // From the end, so that a state which comes twice is found at its later frame.
        for (auto frame = static_cast<std::uint32_t>(route_.bodies.size() - 1); frame-- > 0;)
            frame_of(route_.bodies[frame], frame);
    }

    Replay run() {
        Replay result;
        for (std::size_t frame = 0; frame < route_.buttons.size();) {
            const bool changes = frame == 0 || route_.buttons[frame] != route_.buttons[frame - 1];
            Shortcut best{frame + 1, {route_.buttons[frame], 1}};
            for (const Buttons direction : {button::left, button::right})
                if (changes && direction != route_.buttons[frame]) try_running(frame, direction, best);
            append(result, best.press.buttons, best.press.frames);
            frame = best.to;
        }
        return result;
    }

private:
    struct Shortcut {
        std::size_t to;
        Press press;
    };

    static constexpr std::uint32_t nowhere = 0;

    Body comparable(Body body) const {
        if (!minds_time_) body.time = 0;
        return body;
    }

    std::uint32_t frame_of(const Body& state, std::uint32_t otherwise = nowhere) {
        const Body body = comparable(state);
        const auto is_same = [&](std::uint32_t frame) { return comparable(route_.bodies[frame]) == body; };
        return otherwise == nowhere ? frames_.find(hash_of(body), is_same).value_or(nowhere)
                                    : frames_.insert(hash_of(body), otherwise, is_same);
    }

    void try_running(std::size_t from, Buttons direction, Shortcut& best) {
        Body body = route_.bodies[from];
        for (std::int64_t frames = 1; frames <= longest_shortcut * world_.player.fps; ++frames) {
            const Body before = body;
            const Fate fate = stepper_.step(body, direction);
            if (is_dead(fate) || body == before || !judge_.allows(before, body, direction, fate)) return;
            const std::size_t to = fate == Fate::at_goal ? route_.buttons.size() : frame_of(body);
            if ((to > best.to || fate == Fate::at_goal) && to >= from + static_cast<std::size_t>(frames))
                best = {to, {direction, frames}};
            if (fate == Fate::at_goal) return;
        }
    }

    const World& world_;
    Stepper stepper_;
    FrameJudge judge_;
    Timeline route_;
    IndexSet frames_;
    bool minds_time_;
};

}  // namespace

Replay with_shortcuts(const Task& task, const Replay& replay, Care care) {
    if (task.world.period == 1 && task.ends_at_any_goal()) return Shortener{task, replay, care, true}.run();
    // A shortcut may miss a coin that the goal waits for, or bring the body to a mover too early.
    for (const bool minds_time : {false, true}) {
        Replay shorter = Shortener{task, replay, care, minds_time}.run();
        shorter = first_frames(shorter, play(task.world, task.start, shorter, task.needs_coins).frames);
        if (wins_with(care, task, shorter)) return shorter;
    }
    return replay;
}

}  // namespace tilec
