#pragma once

#include <algorithm>
#include <cstdint>

namespace tilec {

// Counts work, not seconds, so that a verdict is the same on every machine. One unit is about one frame of movement.
class Budget {
public:
    explicit Budget(std::int64_t work) : left_{work} {}

    // A budget for one stage, which spends from this one too.
    Budget part(std::int64_t work) { return Budget{std::min(work, left_), this}; }

    void spend(std::int64_t work) {
        for (Budget* budget = this; budget; budget = budget->parent_) budget->left_ -= work;
    }
    bool exhausted() const { return left_ <= 0; }
    std::int64_t left() const { return left_; }

private:
    Budget(std::int64_t work, Budget* parent) : left_{work}, parent_{parent} {}

    std::int64_t left_;
    Budget* parent_ = nullptr;
};

}  // namespace tilec
