#include "write/level/pack.hpp"

#include "base/parallel.hpp"
#include "write/level/pack_cells.hpp"
#include "write/level/pack_values.hpp"
#include "write/level/varint.hpp"

namespace tilec {
namespace {

using namespace tlvl::format;

void put_sized(std::string& out, std::string_view bytes) {
    put_varint(out, bytes.size());
    out += bytes;
}

std::string pack_grids(const Document& document, const std::vector<Value>& grids) {
    struct Block {
        Value grid;
        CellRect area;
        std::string runs;
    };
    std::vector<Block> blocks;
    std::size_t cell_count = 0;
    for (const Value grid : grids) {
        const CellRect extent = extent_of(grid);
        for_each_block(extent, extent, [&](std::size_t, const CellRect& area) { blocks.push_back({grid, area, {}}); });
        cell_count += static_cast<std::size_t>(extent.count());
    }
    const auto pack = [&](std::size_t index) {
        thread_local std::vector<std::uint32_t> cells;
        Block& block = blocks[index];
        document.read(block.grid, block.area, cells);
        block.runs = pack_cells(cells, static_cast<std::size_t>(block.area.width));
    };
    parallel_for(blocks.size(), pack, cell_count >= cells_worth_threads);

    std::string section;
    for (const Block& block : blocks) put_sized(section, block.runs);
    return section;
}

}  // namespace

std::string pack_level(const Document& document) {
    const PackedValues packed = pack_values(document.root);
    const std::string cells = pack_grids(document, packed.grids);
    const Sections sections{packed.strings, packed.values, cells};

    std::string body;
    for (std::size_t id = 0; id < sections.size(); ++id) {
        put_varint(body, id);
        put_sized(body, sections[id]);
    }
    return seal_level(body);
}

std::string seal_level(std::string_view sections) {
    std::string file{magic};
    put_little_endian(file, version, 1);
    put_little_endian(file, header_size + sections.size(), 4);
    put_little_endian(file, checksum(sections), 4);
    file += sections;
    return file;
}

}  // namespace tilec
