// Part of the program and not of the library: it replaces the global allocator.
//
// Most of the time that a large map takes would go on page faults, one for every 4 kB. Linux can map 2 MB at a fault
// instead, but by default only where it is asked to. Asking here covers the libraries' buffers as well as ours.
#ifdef __linux__

#include <cstdint>
#include <cstdlib>
#include <new>
#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>

namespace {

// Left alone, glibc hands the heap back after each map of a batch only to fault it in again, and keeps large blocks
// that are not needed twice.
[[maybe_unused]] const bool tuned =
    mallopt(M_TOP_PAD, 1 << 20) + mallopt(M_TRIM_THRESHOLD, 4 << 20) + mallopt(M_MMAP_THRESHOLD, 1 << 20) > 0;

}  // namespace
#endif

void* operator new(std::size_t size) {
    constexpr std::size_t page = 4096, huge_page = 2 << 20;
    void* const block = std::malloc(size == 0 ? 1 : size);
    if (!block) throw std::bad_alloc{};
    if (size >= 2 * huge_page) {
        const std::size_t to_page = (page - reinterpret_cast<std::uintptr_t>(block) % page) % page;
        madvise(static_cast<char*>(block) + to_page, size - to_page, MADV_HUGEPAGE);
    }
    return block;
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

#endif
