#include "write/level/pack_cells.hpp"

#include "write/level/varint.hpp"

namespace tilec {

std::string pack_cells(std::span<const std::uint32_t> cells, std::size_t /*width*/) {
    std::string out;
    for (std::size_t at = 0, end = 0; at < cells.size(); at = end) {
        while (end < cells.size() && cells[end] == cells[at]) ++end;
        if (end == cells.size() && cells[at] == 0) break;
        put_varint(out, end - at);
        put_varint(out, cells[at]);
    }
    return out;
}

}  // namespace tilec
