#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace tilec {

// One block of a grid, as runs. Empty if all its cells are.
std::string pack_cells(std::span<const std::uint32_t> cells, std::size_t width);

}  // namespace tilec
