#include "fuzz/fuzz_map.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return tilec::test::fuzz_map("fuzzed.txt", data, size);
}
