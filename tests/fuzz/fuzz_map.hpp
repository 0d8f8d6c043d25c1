#pragma once

#include "level/derive.hpp"
#include "support/map_dump.hpp"
#include "support/map_folder.hpp"
#include "write/export.hpp"

#include <cstdio>
#include <cstdlib>

namespace tilec::test {

// The bytes, as if they lay among the tilesets and templates of tests/data/everything.
inline Map load_bytes(const char* name, std::string_view bytes) {
    static const MapFolder folder;
    static Library library{system_disk()};
    [[maybe_unused]] static const bool copied = (folder.copy_data("everything"), true);
    Source source{to_text(folder.path() / name)};
    source.bytes.reserve(bytes.size() + read_padding);
    source.bytes = bytes;
    return load_map(std::move(source), library, {});
}

[[noreturn]] inline void report(std::string_view what, std::string_view written) {
    std::fprintf(stderr, "%s\n%s\n", std::string{what}.c_str(), std::string{written}.c_str());
    std::abort();
}

// Whatever is written must be read again, and a Tiled map must come back from TMX as it was.
inline void check_export(const Map& map, const DerivedLevel& level, ExportFormat format) {
    std::string written;
    try {
        written = export_map(map, level, format, {}, to_path(map.file).parent_path());
    } catch (const Failure&) {
        return;
    }
    try {
        const Map again = load_bytes("written", written);
        if (format == ExportFormat::tmx && !map.from_grid && dump(again) != dump(map))
            report("the map changed:\n" + dump(map) + "\n" + dump(again), written);
    } catch (const Failure& failure) {
        report(failure.what(), written);
    }
}

// A map may be refused, but only with a Failure that says where.
inline int fuzz_map(const char* name, const std::uint8_t* data, std::size_t size) {
    constexpr std::int64_t quick_cells = 2'000;
    try {
        const Map map = load_bytes(name, {reinterpret_cast<const char*>(data), size});
        CellRect extent = map.area().united({0, 0, 1, 1});
        for_each_layer(map.layers, [&](const Layer& layer) { extent = extent.united(layer.tiles.bounds()); });
        if (extent.count() > quick_cells) return 0;
        const DerivedLevel level = derive_level(map);
        check_export(map, level, ExportFormat::tmx);
        check_export(map, level, static_cast<ExportFormat>(1 + size % (names_of<ExportFormat>.size() - 1)));
    } catch (const Failure& failure) {
        if (failure.finding.where.file.empty() || failure.finding.where.line < 1) report("no place", failure.what());
    }
    return 0;
}

}  // namespace tilec::test
