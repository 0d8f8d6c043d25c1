#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace tilec {

// While this exists, parallel_for may use so many threads in all, when it is called from the thread that made the
// group or from work that it runs. Outside any group it uses one.
class ThreadGroup {
public:
    // 0 is one thread for each core.
    explicit ThreadGroup(int threads);
    ThreadGroup(const ThreadGroup&) = delete;
    ThreadGroup& operator=(const ThreadGroup&) = delete;
    ~ThreadGroup();

private:
    std::atomic<int> spare_;
    std::atomic<int>* outer_;
};

// Calls `work` for 0 to count - 1, on as many threads as the group has to spare. If calls throw, the exception of the
// lowest index comes out, as it would from a plain loop.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work, bool worth_threads = true);

// Work on fewer cells than this takes less time than starting a thread.
inline constexpr std::size_t cells_worth_threads = 200'000;

}  // namespace tilec
