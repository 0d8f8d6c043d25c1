// Part of the program and not of the library: it replaces the global allocator.
//
// Much of the time that a large map takes would go on page faults, one for every 4 kB. Linux can map 2 MB at a fault
// instead, but by default only where it is asked to. Asking here covers the libraries' memory as well as ours.
#include <cstdlib>

#if defined(__linux__) && defined(__GLIBC__)

#include <atomic>
#include <cstdint>
#include <malloc.h>
#include <new>
#include <sys/mman.h>
#include <unistd.h>

namespace {

constexpr int megabyte = 1 << 20;
constexpr std::ptrdiff_t large_block = 4 * megabyte, large_heap = 8 * megabyte;

void ask_for_huge_pages(char* from, const char* to) {
    constexpr std::uintptr_t page = 4096;
    from += (page - reinterpret_cast<std::uintptr_t>(from) % page) % page;
    if (from < to) madvise(from, static_cast<std::size_t>(to - from), MADV_HUGEPAGE);
}

// Left alone, glibc hands the heap back after each map of a batch, only to fault it in again.
char* tune_heap() {
    mallopt(M_TOP_PAD, megabyte);
    mallopt(M_TRIM_THRESHOLD, 2 * megabyte);
    mallopt(M_MMAP_THRESHOLD, megabyte / 4);
    return static_cast<char*>(sbrk(0));
}

// Small blocks come from one heap, which gets huge pages once it is large itself: a small map would only pay for them.
void watch_heap() {
    static const char* const start = tune_heap();
    static std::atomic<char*> known_end{nullptr};
    char* const end = static_cast<char*>(sbrk(0));
    if (end - start < large_heap || end == known_end.load(std::memory_order_relaxed)) return;
    if (!known_end.exchange(end, std::memory_order_relaxed)) mallopt(M_TOP_PAD, 4 * large_heap);
    ask_for_huge_pages(const_cast<char*>(start), end);
}

}  // namespace

void* operator new(std::size_t size) {
    auto* const block = static_cast<char*>(std::malloc(size == 0 ? 1 : size));
    if (!block) throw std::bad_alloc{};
    if (size >= large_block) ask_for_huge_pages(block, block + size);
    watch_heap();
    return block;
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

#endif
