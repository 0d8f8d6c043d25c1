#pragma once

#include <cstddef>
#include <functional>

namespace tilec {

// How many threads the whole process may keep busy. One, until this is called.
void set_thread_limit(int threads);

// Calls `work` for 0 to count - 1, on as many threads as are spare, so a call inside another runs in place. If
// calls throw, the exception of the lowest index comes out, as it would from a plain loop.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work, bool worth_threads = true);

// Work on fewer cells than this is done before a thread has started.
inline constexpr std::size_t cells_worth_threads = 200'000;

}  // namespace tilec
