#include "base/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace tilec {
namespace {

std::atomic<int> spare_threads{0};

bool take_thread() {
    int spare = spare_threads.load();
    while (spare > 0 && !spare_threads.compare_exchange_weak(spare, spare - 1)) {
    }
    return spare > 0;
}

}  // namespace

void set_thread_limit(int threads) {
    spare_threads = threads - 1;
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
    while (worth_threads && threads.size() + 1 < count && take_thread()) {
        try {
            threads.emplace_back([&] {
                drain();
                ++spare_threads;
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
