#pragma once

#include "level_format/level_file.hpp"
#include "write/export.hpp"

#include <variant>

namespace tilec {

// A format that `convert` writes.
struct Target {
    std::string_view name, extension;
    std::variant<LevelFormat, ExportFormat> format;

    bool is(ExportFormat other) const { return format == decltype(format){other}; }
    bool is_level() const { return std::holds_alternative<LevelFormat>(format); }
    // Tiled's own formats are still sources, so they need not be playable.
    bool is_source() const { return is(ExportFormat::tmx) || is(ExportFormat::tmj); }
};

inline constexpr std::array targets{
    Target{"rle", ".tlvl", LevelFormat::rle},
    Target{"json", ".level.json", LevelFormat::json},
    Target{"tmx", ".tmx", ExportFormat::tmx},
    Target{"tmj", ".tmj", ExportFormat::tmj},
    Target{"text", ".txt", ExportFormat::text},
    Target{"rows-json", ".rows.json", ExportFormat::rows_json},
    Target{"layers-json", ".layers.json", ExportFormat::layers_json},
    Target{"editor-json", ".editor.json", ExportFormat::editor_json},
    Target{"agk", ".agk.txt", ExportFormat::agk},
    Target{"gale", ".gale.json", ExportFormat::gale},
};

}  // namespace tilec
