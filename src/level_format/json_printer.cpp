#include "base/json_writer.hpp"
#include "level_format/encoding.hpp"

#include <charconv>

namespace tilec {
namespace {

// How a record or list is laid out.
enum class Layout : std::uint8_t {
    flat,     // On one line.
    lines,    // Each item flat, on a line of its own.
    section,  // Each member on a line of its own, laid out as its key asks.
    sections
};

Layout layout_of(std::string_view key, Value member) {
    if (key == "layers" || key == "tilesets" || key == "wang_sets" || key == "chunks") return Layout::sections;
    if (key == "collision") return Layout::section;
    const bool is_flat = member.kind() == Kind::list && member[0].kind() != Kind::record;
    return is_flat ? Layout::flat : Layout::lines;
}

class LevelPrinter {
public:
    LevelPrinter(const Document& document, bool minify) : document_{document}, json_{{.indent = 2, .minify = minify}} {}

    std::string print() && {
        print(document_.root, Layout::section);
        return json_.finish();
    }

private:
    void print(Value value, Layout layout) {
        const auto breaks = layout == Layout::flat ? JsonWriter::Layout::one_line : JsonWriter::Layout::lines;
        switch (value.kind()) {
        case Kind::none: return;
        case Kind::boolean: return json_.boolean(value.boolean());
        case Kind::integer: return json_.integer(value.integer());
        case Kind::real: return json_.real_with_fraction(value.number());
        case Kind::text: require_utf8(value.text()); return json_.string(value.text());
        case Kind::list:
            json_.open_array(breaks);
            for (const Value item : value) print(item, layout == Layout::sections ? Layout::section : Layout::flat);
            break;
        case Kind::record:
            json_.open_object(breaks);
            for_each_member(value, [&](std::string_view key, Value member) {
                require_utf8(key);
                json_.key(key);
                print(member, layout == Layout::section ? layout_of(key, member) : Layout::flat);
            });
            break;
        case Kind::grid: json_.open_array(breaks); print_rows(value);
        }
        json_.close();
    }

    void print_rows(Value grid) {
        constexpr int band_height = tlvl::format::block_side;
        constexpr std::size_t most_digits = 10;
        const CellRect extent = extent_of(grid);
        const auto width = static_cast<std::size_t>(extent.width);
        std::string row(width * (most_digits + 1) + 1, '[');
        for (int y = 0; y < extent.height; ++y) {
            if (y % band_height == 0)
                document_.read(grid, extent.intersected({0, y, extent.width, band_height}), band_);
            char* next = row.data() + 1;
            for (const std::uint32_t cell :
                 std::span{band_}.subspan(static_cast<std::size_t>(y % band_height) * width, width)) {
                next = std::to_chars(next, next + most_digits, cell).ptr;
                *next++ = ',';
            }
            next[-1] = ']';
            json_.raw({row.data(), next});
        }
    }

    const Document& document_;
    JsonWriter json_;
    std::vector<std::uint32_t> band_;
};

}  // namespace

std::string print_json_level(const Document& document, bool minify) {
    return LevelPrinter{document, minify}.print();
}

}  // namespace tilec
