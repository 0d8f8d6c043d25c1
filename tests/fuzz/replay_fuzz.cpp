#include "smoke/replay_file.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace tilec;
    Source source{"/fuzzed.json"};
    source.bytes.reserve(size + read_padding);
    source.bytes.assign(reinterpret_cast<const char*>(data), size);
    try {
        for (const SavedReplay& saved : read_replays(source))
            if (frames_of(saved.replay) > longest_replay) std::abort();
    } catch (const Failure& failure) {
        if (failure.finding.where.line < 1 || failure.finding.remedy.empty()) std::abort();
    }
    return 0;
}
