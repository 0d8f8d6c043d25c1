// Seed it with tests/levels. Whatever is accepted must also survive the way to the other format and back.
#include "level_format/encoding.hpp"
#include "level_format/level_file.hpp"

#include <cstdlib>

namespace {

using namespace tilec;

Source source_of(std::string bytes) {
    bytes.reserve(bytes.size() + read_padding);
    return {"/nowhere/level", std::move(bytes)};
}

void read_as_a_game_would(std::string_view bytes) {
    tlvl::Level level;
    if (level.load(bytes.data(), bytes.size()) != tlvl::Error::none) return;
    for (const Value layer : {level["layers"][1], level["layers"][2], level["collision"]})
        for (const std::uint32_t gid : level.cells(layer, {-1, 3, 5, 5})) level.tile(gid);
}

// Cells within the limits can take seconds under the sanitizers, and show nothing that a few do not.
bool has_many_cells(Value value) {
    constexpr std::int64_t many = 1 << 17;
    return extent_of(value).count() > many || std::ranges::any_of(value, has_many_cells);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string bytes{reinterpret_cast<const char*>(data), size};
    // No mutation would get past the checksum.
    if (bytes.starts_with(tlvl::format::magic) && size >= tlvl::format::header_size)
        bytes = seal_level(std::move(bytes));
    read_as_a_game_would(bytes);

    const Source source = source_of(bytes);
    std::string packed;
    try {
        if (!is_level_file(source) || has_many_cells(read_level_document(source).root)) return 0;
        level_sections(source);
        rewrite_level(source, {.drop_editor_layers = true, .drop_unused_tiles = true}, "/elsewhere");
        Library library{system_disk()};
        read_level(source, library);
        packed = rewrite_level(source, {}, "/nowhere");
    } catch (const Failure&) {
        return 0;
    }
    const std::string text = rewrite_level(source_of(packed), {LevelFormat::json}, "/nowhere");
    if (rewrite_level(source_of(text), {}, "/nowhere") != packed) std::abort();
    return 0;
}
