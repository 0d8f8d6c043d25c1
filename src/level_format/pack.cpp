#include "base/parallel.hpp"
#include "level_format/encoding.hpp"
#include "level_format/pack_cells.hpp"
#include "level_format/pack_values.hpp"
#include "level_format/varint.hpp"

namespace tilec {
namespace {

using namespace tlvl::format;

// The pieces of the cells section: each block's length and runs.
std::vector<std::string> pack_grids(const Document& document, const std::vector<Value>& grids) {
    std::vector<std::pair<Value, CellRect>> blocks;
    std::size_t cell_count = 0;
    for (const Value grid : grids) {
        const CellRect extent = extent_of(grid);
        for_each_block(extent, extent, [&](std::size_t, const CellRect& area) { blocks.emplace_back(grid, area); });
        cell_count += static_cast<std::size_t>(extent.count());
    }
    std::vector<std::string> pieces(blocks.size());
    const auto pack = [&](std::size_t index) {
        thread_local std::vector<std::uint32_t> cells;
        const auto& [grid, area] = blocks[index];
        document.read(grid, area, cells);
        const std::string runs = pack_cells(cells, static_cast<std::size_t>(area.width));
        put_varint(pieces[index], runs.size());
        pieces[index] += runs;
    };
    parallel_for(blocks.size(), pack, cell_count >= cells_worth_threads);
    return pieces;
}

void put_section(std::string& file, Section id, std::span<const std::string> pieces) {
    std::size_t size = 0;
    for (const std::string& piece : pieces) size += piece.size();
    put_varint(file, id);
    put_varint(file, size);
    file.reserve(file.size() + size);
    for (const std::string& piece : pieces) file += piece;
}

}  // namespace

std::string pack_level(const Document& document) {
    const PackedValues packed = pack_values(document.root);
    std::string file(header_size, '\0');
    put_section(file, strings_section, {&packed.strings, 1});
    put_section(file, values_section, {&packed.values, 1});
    put_section(file, cells_section, pack_grids(document, packed.grids));
    return seal_level(std::move(file));
}

std::string seal_level(std::string file) {
    std::string header{magic};
    put_little_endian(header, version, 1);
    put_little_endian(header, file.size(), 4);
    put_little_endian(header, checksum(std::string_view{file}.substr(header_size)), 4);
    std::ranges::copy(header, file.begin());
    return file;
}

}  // namespace tilec
