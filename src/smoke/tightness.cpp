#include "smoke/tightness.hpp"

namespace tilec {
namespace {

class JumpTimer {
public:
    JumpTimer(const Task& task, const Replay& replay)
        : task_{task}, stepper_{task.world}, route_{timeline_of(stepper_, task.start, replay)} {}

    std::optional<TightestJump> run() {
        std::optional<TightestJump> tightest;
        for (int frame = 0; frame < frames(); ++frame) {
            const Body &before = route_.bodies[frame], &after = route_.bodies[frame + 1];
            const bool jumps = (route_.buttons[frame] & button::jump) != 0 &&
                               (after.flipped != before.flipped || after.vy < std::min<Length>(before.vy, 0));
            if (!jumps) continue;
            const Jump jump = jump_at(frame);
            const TightestJump found{task_.world.player.pixels(task_.world.box_of(before)), slack(jump, -1),
                                     slack(jump, 1)};
            if (!tightest || found.window() < tightest->window()) tightest = found;
        }
        return tightest;
    }

private:
    struct Jump {
        int first, release, landing;  // Frames. It has landed, or won, before `landing` begins.
    };

    int frames() const { return static_cast<int>(route_.buttons.size()); }

    static bool has_landed(const Body& before, const Body& after) {
        return (before.vy > 0 && after.vy == 0) || (after.climbing && !before.climbing) || after.arriving;
    }

    Jump jump_at(int first) const {
        Jump jump{first, first, first + 1};
        while (jump.landing < frames() && !has_landed(route_.bodies[jump.landing - 1], route_.bodies[jump.landing]))
            ++jump.landing;
        while (jump.release < jump.landing && (route_.buttons[jump.release] & button::jump) != 0) ++jump.release;
        return jump;
    }

    int slack(const Jump& jump, int sign) {
        int frames = 0;
        while (frames < TightestJump::most_frames && lands_alike(jump, sign * (frames + 1))) ++frames;
        return frames;
    }

    // The buttons of the flight move with the jump. Before it, the player does as before the real one.
    Buttons shifted(const Jump& jump, int shift, int frame) const {
        const auto without_jump = [&](int at) { return static_cast<Buttons>(route_.buttons[at] & ~button::jump); };
        const int own = frame - shift;
        if (own < jump.first) return without_jump(std::max(jump.first - 1, 0));
        // An early jump has further to go, so the player holds the direction for longer.
        const int across = std::min(shift < 0 ? std::max(frame, jump.first) : frame, jump.landing - 1);
        constexpr Buttons sideways = button::left | button::right;
        const Buttons others = own < jump.landing ? route_.buttons[own] : without_jump(jump.landing - 1);
        return static_cast<Buttons>((others & ~sideways) | (route_.buttons[across] & sideways));
    }

    bool lands_alike(const Jump& jump, int shift) {
        const int from = jump.first + std::min(shift, 0);
        // A player cannot jump before the start or before the landing, but can press early and hold on.
        if (from < 0 || (shift < 0 && route_.bodies[jump.first].vy == 0 && route_.bodies[from].vy != 0)) return true;
        const Body& landing = route_.bodies[jump.landing];
        Body body = route_.bodies[from];
        for (int frame = from; frame < jump.landing + 2 * TightestJump::most_frames; ++frame) {
            const Body before = body;
            const Fate fate = stepper_.step(body, shifted(jump, shift, frame));
            if (fate != Fate::alive && (is_dead(fate) || task_.ends_at_any_goal() || jump.landing == frames()))
                return fate == Fate::at_goal;
            if (frame <= jump.first + shift || !has_landed(before, body)) continue;
            // A jump that ends in the goal may as well land near it, and walk on.
            if (jump.landing < frames()) return is_same_floor(body, landing, shift);
        }
        return false;
    }

    bool is_same_floor(const Body& body, const Body& landing, int shift) const {
        const World& world = task_.world;
        const Length apart = std::abs(body.x - landing.x);
        const bool is_level =
            std::get<Platformer>(world.movement).has_ramps || !world.movers.empty() || landing.climbing
                ? std::abs(body.y - landing.y) <= std::max(apart, world.tile / 2)
                : body.y == landing.y;
        return is_level && apart <= (std::abs(shift) + 1) * world.reach_x;
    }

    const Task& task_;
    Stepper stepper_;
    Timeline route_;
};

}  // namespace

std::optional<TightestJump> find_tightest_jump(const Task& task, const Replay& replay) {
    return task.world.has_gravity() ? JumpTimer{task, replay}.run() : std::nullopt;
}

}  // namespace tilec
