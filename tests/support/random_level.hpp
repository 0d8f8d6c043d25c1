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

// A small level for PictureLevel, with a start, a goal, and each of the letters of `extras` somewhere.
std::vector<std::string> random_rows(Dice& dice, std::string_view extras = "");

// Few frames a second and round speeds, so that every state can be visited. Each letter of `abilities` switches one on:
// a(ir jump), w(all jump), c(oyote time), d(rop through), u (jump cut), m(omentum).
PlayerSettings random_player(Dice& dice, std::string_view abilities = "");

}  // namespace tilec::test
