#pragma once

#include "read/grid/grid_settings.hpp"
#include "read/library.hpp"

// The plain formats of tutorial and home-made engines. All throw a Failure, which lacks only the file's name.
namespace tilec {

Map read_text_grid(const Source& source, Library& library, const GridSettings& settings);
// Whether the text starts with a number and a comma.
bool starts_like_agk(std::string_view text);
Map read_agk_grid(const Source& source, Library& library);
Map read_rows_json(const Source& source, Library& library, const GridSettings& settings);
Map read_layers_json(const Source& source, Library& library, const GridSettings& settings);
Map read_editor_json(const Source& source, Library& library);

// The name of a grid's only layer or, where there are several, of the one that collides.
inline constexpr std::string_view main_layer = "main";
inline constexpr std::string_view grid_tileset = "grid tiles";
// The tile property in which a text grid's tiles keep their character.
inline constexpr std::string_view character_property = "character";
inline constexpr int editor_tile_size = 32;
// The roles of the ids 1, 2 and 3 in editor-json.
inline constexpr auto editor_roles = spellings("solid", "hazard", "coin");

}  // namespace tilec
