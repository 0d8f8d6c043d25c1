#pragma once

#include "support/picture_level.hpp"

#include <random>

namespace tilec::test {

// The standard distributions differ between libraries, so a seed would not mean one level everywhere.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_{seed} {}

    int between(int low, int high) { return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1)); }
    bool chance(int percent) { return between(1, 100) <= percent; }
    template <class Value>
    Value one_of(std::initializer_list<Value> values) {
        return values.begin()[between(0, static_cast<int>(values.size()) - 1)];
    }

private:
    std::mt19937 engine_;
};

struct LevelRecipe {
    // Each letter switches one on: a(ir jump), w(all jump), c(oyote time), d(rop through), u (jump cut), m(omentum),
    // f(all gravity), r(elease gravity), h(eld jump), p (wall push and slide), x (dash), X (in eight ways), g(lide),
    // k (crouch), A(uto-run), F(lip).
    std::string_view abilities;
    std::string_view extras;  // Letters of PictureLevel, each of which is placed somewhere.
    int fps = 0;              // 0 is 10 or 12. The higher it is, the smaller the level.
    Mode mode = Mode::platformer;
    bool has_shaft = false;  // A deep pit with a floor.
};

// A small level for PictureLevel, with a start and a goal.
std::vector<std::string> random_rows(Dice& dice, const LevelRecipe& recipe);

// Round speeds, so that every state can be visited.
PlayerSettings random_player(Dice& dice, const LevelRecipe& recipe = {});

}  // namespace tilec::test
