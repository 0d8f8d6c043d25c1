#include "physics/stepper.hpp"

#include "physics/frame.hpp"

#include <tuple>

namespace tilec {
namespace {

// The driver of a frame for one body and one set of buttons; see PlatformerFrame.
class OneBody {
public:
    struct Bodies {
        Body& body;
    };

    OneBody(const World& world, Pieces near, Buttons buttons) : world_{world}, near_{near}, buttons_{buttons} {}

    Fate step(const Platformer& platformer, Body& body) {
        Bodies one{body};
        PlatformerFrame{world_, platformer, near_, *this}.run(one);
        return fate_;
    }

    Fate step(const TopDown& /*top_down*/, Body& body) {
        const Length run = world_.player.run;
        Bodies one{body};
        if (!survives(touch(world_, near_, body, probe_).killer) ||
            !survives(move_x(world_, near_, body, axis(buttons_, button::left, button::right) * run, probe_)) ||
            !survives(move_y(world_, near_, body, axis(buttons_, button::up, button::down) * run, true, probe_)))
            return fate_;
        const Touch touched = touch(world_, near_, body, probe_);
        if (survives(touched.killer)) finish(one, {}, touched);
        return fate_;
    }

    template <class Phase, class Then>
    void split(Bodies& one, Phase&& phase, Then&& then) {
        Probe probe;
        then(one, phase(one.body, probe));
    }

    template <class Phase, class Then>
    void classify(Bodies& one, Phase&& phase, Then&& then) {
        split(one, phase, then);
    }

    template <class Then>
    void carry(Bodies& one, Then&& then) {
        const bool is_riding = !world_.carriers.empty() && ride(one.body);
        if (!is_dead(fate_)) then(one, is_riding);
    }

    template <class Then>
    void steer(Bodies& one, const Footing& footing, Then&& then) {
        Body& body = one.body;
        Controller controller{static_cast<Controller::Bits>(buttons_ | Controller::before(body.held))};
        const Intent intent = steer_vertically(world_.player, body, controller, footing);
        body.held = buttons_ & world_.player.edge_buttons();
        const Length dx = steer_across(world_.player, body.vx, axis(buttons_, button::left, button::right), intent);
        then(one, intent, Range{dx, dx});
    }

    template <class Then>
    void move_across(Bodies& one, Range dx, Then&& then) {
        Probe probe;
        const Piece* wall = move_x(world_, near_, one.body, dx.low, probe);
        one.body.vx = wall || !world_.player.has_momentum ? 0 : dx.low;
        if (survives(wall)) then(one);
    }

    template <class Then>
    Length board(const Bodies& one, Then&& /*then*/) const {
        const Body& body = one.body;
        Length room = body.vy;
        for (const Piece& piece : near_) {
            if (piece.effect() != Effect::carry) continue;
            const Box top = world_.carriers[piece.index].top_at(body.time);
            if (positions_over(world_, top, room).overlaps(body.position()))
                room = top.top - world_.box_of(body).bottom;
        }
        return room;
    }

    void die(const Piece& killer) { fate_ = killer.kind == PieceKind::outside ? Fate::off_the_map : Fate::hurt; }

    void finish(Bodies& one, const Move& /*move*/, const Touch& touched) {
        fate_ = touched.at_goal ? Fate::at_goal : Fate::alive;
        end_box_ = world_.box_of(one.body);
        react(world_, one.body, touched);
    }

    // Where the body ended its move, before any teleport.
    const Box& end_box() const { return end_box_; }

private:
    bool survives(const Piece* met) {
        if (met && met->kills()) die(*met);
        return !is_dead(fate_);
    }

    // Advances the moving platforms, and with them a body that one picks up. Returns whether one does.
    bool ride(Body& body) {
        const std::int32_t before = body.time;
        body.time = (body.time + 1) % world_.period;
        std::optional<std::tuple<Length, std::uint32_t, Length>> best;  // The new top, which platform, its move across.
        for (const Piece& piece : body.climbing ? Pieces{} : near_) {
            if (piece.effect() != Effect::carry) continue;
            const Carrier& carrier = world_.carriers[piece.index];
            const Box from = carrier.top_at(before), to = carrier.top_at(body.time);
            const std::tuple candidate{to.top, piece.index, to.left - from.left};
            if (positions_over(world_, from, boarding_gap(world_.player, body, to.top - from.top))
                    .overlaps(body.position()))
                best = std::min(best.value_or(candidate), candidate);
        }
        if (!best) return false;
        const auto [top, index, dx] = *best;
        if (survives(touch(world_, near_, body, probe_).killer) && survives(move_x(world_, near_, body, dx, probe_)))
            survives(move_y(world_, near_, body, top - world_.box_of(body).bottom, false, probe_));
        stop(world_.player, body, true);
        return true;
    }

    const World& world_;
    Pieces near_;
    Buttons buttons_;
    Probe probe_;
    Fate fate_ = Fate::alive;
    Box end_box_;
};

}  // namespace

Fate Stepper::step(Body& body, Buttons buttons) {
    const Pieces near = surroundings_.around(world_.box_of(body), body.keys);
    OneBody driver{world_, near, buttons};
    const Fate fate = std::visit([&](const auto& movement) { return driver.step(movement, body); }, world_.movement);
    coins_.clear();
    for (const Piece& piece : is_dead(fate) || world_.coins.empty() ? Pieces{} : near)
        if (piece.effect() == Effect::collect && piece.box.overlaps(driver.end_box())) coins_.push_back(piece.index);
    return fate;
}

std::span<const Buttons> Stepper::choices(const Body& body) {
    buttons_.clear();
    std::visit([&](const auto& movement) { list_choices(movement, body); }, world_.movement);
    return buttons_;
}

void Stepper::list_choices(const Platformer& platformer, const Body& body) {
    const Pieces near = surroundings_.around(world_.box_of(body), body.keys);
    OneBody driver{world_, near, button::none};
    Body copy = body;
    OneBody::Bodies one{copy};
    PlatformerFrame{world_, platformer, near, driver}.begin(one, [&](OneBody::Bodies& ready, const Footing& footing) {
        for (const Choice& choice : choices_.of_body(world_.player, ready.body, footing))
            add_directions(choice.buttons);
    });
}

void Stepper::list_choices(const TopDown& /*top_down*/, const Body& /*body*/) {
    for (const Buttons vertical : {button::up, button::down, button::none}) add_directions(vertical);
}

void Stepper::add_directions(Buttons others) {
    for (const Buttons across : {button::none, button::left, button::right}) buttons_.push_back(others | across);
}

}  // namespace tilec
