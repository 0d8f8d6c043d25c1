#include "support/level_files.hpp"

#include "level/derive.hpp"
#include "level_format/encoding.hpp"
#include "read/tiled/tiled_map.hpp"

namespace tilec::test {

Path levels_folder() {
    return to_path(TILEC_SOURCE_DIR) / "tests" / "levels";
}

Source source_at(const Path& path, std::string_view bytes) {
    Source source{to_text(path), std::string{bytes}};
    source.bytes.reserve(bytes.size() + read_padding);
    return source;
}

std::string level_of(Source map, const LevelOptions& options) {
    const Path folder = to_path(map.file).parent_path();
    Library library{system_disk()};
    const Map read = read_tiled_map(std::move(map), library);
    return write_level(read, derive_level(read).level, options, folder);
}

std::string level_of_everything(const LevelOptions& options) {
    return level_of(Source::load(system_disk(), levels_folder() / "everything.tmx"), options);
}

std::string sealed(const std::string& sections) {
    return seal_level(std::string(tlvl::format::header_size, '\0') + sections);
}

}  // namespace tilec::test
