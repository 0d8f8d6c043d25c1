#include "picture/font.hpp"

#include "base/text.hpp"

#include <bit>

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <stb/stb_truetype.h>

namespace tilec {
namespace {

// See cmake/Embed.cmake. stb_truetype does not check its input, so it is only ever given this font.
constexpr unsigned char font_bytes[] =
#include "font.inc"
    ;

constexpr double cap_height = 0.714;  // As a share of the size.
constexpr double bold_smear = 0.05;   // Bold text is drawn twice, this far apart.

const stbtt_fontinfo* typeface() {
    static const stbtt_fontinfo info = [] {
        stbtt_fontinfo opened{};
        stbtt_InitFont(&opened, font_bytes, 0);
        return opened;
    }();
    return &info;
}

struct Glyph {
    int index = 0;  // 0 is the box that stands for a character that the font lacks.
    std::size_t bytes = 1;
    double advance = 0;
};

Glyph first_glyph(const Font& font, std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    Glyph glyph;
    int code = lead == '\t' ? ' ' : lead & 0xff >> std::countl_one(lead);
    for (; glyph.bytes < std::min<std::size_t>(text.size(), 4) && continues_character(text[glyph.bytes]); ++glyph.bytes)
        code = code << 6 | (text[glyph.bytes] & 0x3f);
    glyph.index = stbtt_FindGlyphIndex(typeface(), code);
    int advance = 0;
    stbtt_GetGlyphHMetrics(typeface(), glyph.index, &advance, nullptr);
    glyph.advance =
        (advance * double{stbtt_ScaleForMappingEmToPixels(typeface(), 1)} + (font.bold ? bold_smear : 0)) * font.size;
    return glyph;
}

// `origin` is on the baseline.
void add_glyph(Stencil& stencil, int index, double size, Point origin) {
    const float scale = stbtt_ScaleForMappingEmToPixels(typeface(), static_cast<float>(size));
    const auto fraction = static_cast<float>(origin.x - std::floor(origin.x));
    CellRect area;
    unsigned char* mask = stbtt_GetGlyphBitmapSubpixel(typeface(), scale, scale, fraction, 0, index, &area.width,
                                                       &area.height, &area.x, &area.y);
    area.x += static_cast<int>(std::floor(origin.x));
    area.y += static_cast<int>(origin.y);
    if (mask) stencil.add_mask(area, mask);
    stbtt_FreeBitmap(mask, nullptr);
}

}  // namespace

double Font::width_of(std::string_view text) const {
    double width = 0;
    for (Glyph glyph; !text.empty(); text.remove_prefix(glyph.bytes)) {
        glyph = first_glyph(*this, text);
        width += glyph.advance;
    }
    return width;
}

std::vector<std::string> Font::wrap(std::string_view text, double width) const {
    std::vector<std::string> lines;
    for (std::string_view rest : split(text, '\n')) {
        if (rest.ends_with('\r')) rest.remove_suffix(1);
        do {
            std::size_t end = 0;
            for (double used = 0; end < rest.size();) {
                const Glyph glyph = first_glyph(*this, rest.substr(end));
                used += glyph.advance;
                if (used > width && end > 0) break;
                end += glyph.bytes;
            }
            const std::size_t space = end < rest.size() ? rest.rfind(' ', end) : std::string_view::npos;
            lines.emplace_back(rest.substr(0, std::min(space, end)));
            rest.remove_prefix(space == std::string_view::npos ? end : space + 1);
        } while (!rest.empty());
    }
    return lines;
}

void Font::write(Stencil& stencil, std::string_view text, Point start) const {
    // A baseline on the edge of a row of pixels keeps the feet of the letters sharp.
    Point origin{start.x, std::round(start.y + size * cap_height / 2)};
    for (Glyph glyph; !text.empty(); text.remove_prefix(glyph.bytes), origin.x += glyph.advance) {
        glyph = first_glyph(*this, text);
        if (!stencil.may_show(Rect{origin.x, origin.y}.grown(2 * size))) continue;
        add_glyph(stencil, glyph.index, size, origin);
        if (bold) add_glyph(stencil, glyph.index, size, origin + Point{bold_smear * size, 0});
    }
}

}  // namespace tilec
