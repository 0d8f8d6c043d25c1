#pragma once

#include "read/level_document.hpp"
#include "read/source.hpp"

namespace tilec {

// The file without its zlib, gzip or zstd wrapper, or nothing if it has none.
std::optional<Source> unwrap_level(const Source& source);

// A level file of either format, compressed or not. Throws a Failure with the file's name.
Document read_level_document(const Source& source);

// Runs `work`, and gives a Failure without a place this file.
template <class Work>
auto within(const std::string& file, Work&& work) {
    try {
        return work();
    } catch (Failure& failure) {
        failure.locate({file, 1});
        throw;
    }
}

}  // namespace tilec
