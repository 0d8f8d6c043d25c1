#include "picture/font.hpp"

#include "base/text.hpp"
#include "picture/glyphs.hpp"

namespace tilec {
namespace {

double advance(const Font& font, char byte) {
    return continues_character(byte) ? 0 : (glyph_for(byte).advance + (font.bold ? 0.7 : 0)) * font.size / Glyph::em;
}

}  // namespace

double Font::width_of(std::string_view text) const {
    double width = 0;
    for (const char byte : text) width += advance(*this, byte);
    return width;
}

std::vector<std::string> Font::wrap(std::string_view text, double width) const {
    std::vector<std::string> lines;
    for (std::string_view rest : split(text, '\n')) {
        if (rest.ends_with('\r')) rest.remove_suffix(1);
        do {
            std::size_t end = 0;
            for (double used = 0; end < rest.size(); ++end) {
                used += advance(*this, rest[end]);
                if (used > width && end > 0 && !continues_character(rest[end])) break;
            }
            const std::size_t space = end < rest.size() ? rest.rfind(' ', end) : std::string_view::npos;
            lines.emplace_back(rest.substr(0, std::min(space, end)));
            rest.remove_prefix(space == std::string_view::npos ? end : space + 1);
        } while (!rest.empty());
    }
    return lines;
}

void Font::write(Stencil& stencil, std::string_view text, Point start) const {
    const double unit = size / Glyph::em, pen = std::max((bold ? 2.5 : 1.7) * unit, 1.0);
    // A baseline through the middle of a row of pixels keeps the feet of the letters sharp.
    const double top = std::floor(start.y + Glyph::baseline * unit / 2) + 0.5 - Glyph::baseline * unit;
    for (const char byte : text) {
        if (continues_character(byte)) continue;
        for (std::vector<Point> stroke : glyph_for(byte).strokes) {
            for (Point& point : stroke) point = {start.x + point.x * unit, top + point.y * unit};
            stencil.add_lines(stroke, pen);
        }
        start.x += advance(*this, byte);
    }
}

}  // namespace tilec
