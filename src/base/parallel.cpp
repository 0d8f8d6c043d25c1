#include "base/parallel.hpp"

#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace tilec {
namespace {

// The spare threads of the group that this thread works for.
thread_local std::atomic<int>* current_group = nullptr;

bool take_thread(std::atomic<int>& group) {
    int spare = group.load();
    while (spare > 0 && !group.compare_exchange_weak(spare, spare - 1)) {
    }
    return spare > 0;
}

}  // namespace

ThreadGroup::ThreadGroup(int threads)
    : spare_{(threads > 0 ? threads : static_cast<int>(std::thread::hardware_concurrency())) - 1}, outer_{std::exchange(
                                                                                                       current_group,
                                                                                                       &spare_)} {}

ThreadGroup::~ThreadGroup() {
    current_group = outer_;
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work, bool worth_threads) {
    std::atomic<std::size_t> next{0};
    std::mutex mutex;
    std::size_t failed_index = count;
    std::exception_ptr failure;
    const auto drain = [&] {
        for (std::size_t index = 0; (index = next++) < count;) {
            try {
                work(index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock{mutex};
                if (index > failed_index) return;
                failed_index = index;
                failure = std::current_exception();
            }
        }
    };

    std::vector<std::thread> threads;
    std::atomic<int>* const group = worth_threads ? current_group : nullptr;
    while (group && threads.size() + 1 < count && take_thread(*group)) {
        try {
            threads.emplace_back([&] {
                current_group = group;
                drain();
                ++*group;
            });
        } catch (const std::system_error&) {
            break;  // The system has no more threads to give; those that run will do the work.
        }
    }
    drain();
    for (std::thread& thread : threads) thread.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace tilec
