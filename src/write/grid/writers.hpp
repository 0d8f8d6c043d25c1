#pragma once

#include "read/grid/grid_settings.hpp"
#include "write/grid/source.hpp"

// Each writes what it can, and notes the rest among the source's losses. Paths are relative to `folder`.
namespace tilec {

// In these a cell is a role.
std::string write_text_grid(GridSource& source, const GridSettings& settings);
std::string write_editor_json(GridSource& source, const Path& folder);

// In these a cell is a tile's id.
std::string write_rows_json(GridSource& source, const Path& folder);
std::string write_layers_json(GridSource& source, const Path& folder);
std::string write_agk(GridSource& source, const Path& folder);

}  // namespace tilec
