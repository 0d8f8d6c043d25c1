#include "base/text.hpp"
#include "read/input.hpp"
#include "read/json/json_syntax.hpp"

namespace tilec {
namespace {

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

// Other programs' files have `layers` and `rows` too, so each kind needs a second sign.
bool is_json_map(std::string_view text, JsonKind kind) {
    const bool is_cut_off = !text.ends_with('}');
    switch (kind) {
    case JsonKind::tiled_map:
        return has(text, R"("tilewidth")") || has(text, R"("tilelayer")") ||
               (is_cut_off && (has(text, R"("data")") || has(text, R"("compressionlevel")")));
    case JsonKind::rows:
    case JsonKind::layers: return has(text, R"("tile_size")") || has(text, R"("tile_types")");
    case JsonKind::editor: return is_cut_off || has(text, R"("start")") || has(text, R"("goal")");
    case JsonKind::broken: return has(text, R"("tilelayer")") || has(text, R"("tile_size")");
    default: return false;
    }
}

// Either nearly all of it is in the default legend, or it is a solid block of text that is largely empty cells.
bool looks_like_text_grid(std::string_view text) {
    std::array<std::size_t, 256> counts{};
    std::size_t cells = 0, rows = 0, first_width = 0;
    bool is_block = true;
    for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
        end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view row = text.substr(0, end);
        if (trim(row).empty() || row.starts_with("<<<<<<<") || row.starts_with(">>>>>>>") || row == "=======") continue;
        if (rows++ == 0) first_width = row.size();
        is_block = is_block && row.size() == first_width;
        cells += row.size();
        for (const char c : row) ++counts[static_cast<unsigned char>(c)];
    }
    std::size_t in_legend = 0;
    for (const LegendEntry& entry : full_legend({})) in_legend += counts[static_cast<unsigned char>(entry.character)];
    const bool has_ground = counts['#'] + counts['B'] > 0;
    const bool has_air = 3 * std::max(counts['.'], counts[' ']) >= cells;
    return (rows >= 2 && has_ground && 10 * in_legend >= 9 * cells) || (rows >= 3 && is_block && has_air);
}

bool looks_like_agk(std::string_view text) {
    constexpr std::size_t enough = 4096;
    const std::vector<std::string_view> header =
        split(text.substr(0, std::min(text.find_first_of("\r\n"), enough)), ',');
    const auto is_integer = [](std::string_view field) { return parse_integer(trim(field)).has_value(); };
    return header.size() >= 4 && std::all_of(header.begin(), header.begin() + 3, is_integer) && !parse_real(header[3]);
}

FileKind classify_content(Source source, bool may_be_text) {
    // A JSON map or grid saved as UTF-16 is refused when it is read, which is better than skipping it.
    if (source.is_utf16()) std::erase(source.bytes.erase(0, 2), '\0');
    const std::string_view text = trim(source.text());
    if (text.empty() || text.starts_with("version https://git-lfs")) return FileKind::unreadable;
    bool is_map = has(text, "<map") && has(text, "tilewidth") && source.syntax() == Syntax::xml;
    if (source.syntax() == Syntax::json) {
        const JsonKind kind = find_json_kind(text);
        if (kind == JsonKind::level) return FileKind::level;
        is_map = is_json_map(text, kind);
    } else if (text.starts_with("<<<<<<<")) {
        is_map = is_map || is_json_map(text, JsonKind::broken);
    }
    if (may_be_text && !is_map) is_map = looks_like_agk(text) || looks_like_text_grid(source.text());
    return is_map ? FileKind::map : FileKind::other;
}

}  // namespace

FileKind classify(const Disk& disk, const Path& path) {
    const std::string extension = to_lower(to_text(path.extension()));
    if (to_text(path.filename()).starts_with("._")) return FileKind::other;  // What macOS leaves on other systems.
    if (extension == ".tmx" || extension == ".tmj") return FileKind::map;
    if (extension == ".tlvl") return FileKind::level;
    if (extension == ".world") return FileKind::world;
    if (extension != ".json" && extension != ".xml" && extension != ".js" && extension != ".txt")
        return FileKind::other;
    FileKind kind = FileKind::unreadable;
    try {
        kind = classify_content(Source::load(disk, path), extension == ".txt");
    } catch (const std::exception&) {
        if (!disk.is_file(path)) return FileKind::other;
    }
    // Few text files and scripts are maps, and empty ones are common.
    return kind == FileKind::unreadable && (extension == ".txt" || extension == ".js") ? FileKind::other : kind;
}

}  // namespace tilec
