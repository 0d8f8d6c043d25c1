#include "write/level/json_printer.hpp"

#include <charconv>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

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

class Printer {
public:
    Printer(const Document& document, bool minify) : document_{document}, minify_{minify} {}

    std::string print() && {
        print(document_.root, minify_ ? Layout::flat : Layout::section);
        out_ += '\n';
        return std::move(out_);
    }

private:
    void print(Value value, Layout layout) {
        switch (value.kind()) {
        case Kind::none: break;
        case Kind::boolean: out_ += value.boolean() ? "true" : "false"; break;
        case Kind::integer: integer(value.integer()); break;
        case Kind::real: real(value.number()); break;
        case Kind::text: text(value.text()); break;
        case Kind::list: list(value, layout); break;
        case Kind::record: record(value, layout); break;
        case Kind::grid: grid(value, layout); break;
        }
    }

    void integer(std::int64_t value) {
        const fmt::format_int digits{value};
        out_.append(digits.data(), digits.size());
    }

    // Always with a fraction or an exponent, so that it is read back as a real.
    void real(double value) {
        const std::size_t start = out_.size();
        fmt::format_to(std::back_inserter(out_), "{}", value);
        if (out_.find_first_of(".e", start) == std::string::npos) out_ += ".0";
    }

    void text(std::string_view value) {
        const auto [entry, is_new] = quoted_.try_emplace(value);
        if (is_new) {
            require_utf8(value);
            entry->second = nlohmann::json(value).dump();
        }
        out_ += entry->second;
    }

    template <class PrintItem>
    void sequence(std::string_view brackets, std::size_t count, Layout layout, PrintItem&& print_item) {
        const bool broken = layout != Layout::flat && count > 0;
        out_ += brackets[0];
        ++depth_;
        for (std::size_t i = 0; i < count; ++i) {
            if (i > 0) out_ += ',';
            if (broken) new_line();
            else if (i > 0 && !minify_) out_ += ' ';
            print_item(i);
        }
        --depth_;
        if (broken) new_line();
        out_ += brackets[1];
    }

    void new_line() {
        out_ += '\n';
        out_.append(2 * depth_, ' ');
    }

    void list(Value items, Layout layout) {
        sequence("[]", items.size(), layout,
                 [&](std::size_t i) { print(items[i], layout == Layout::sections ? Layout::section : Layout::flat); });
    }

    void record(Value members, Layout layout) {
        sequence("{}", members.size(), layout, [&](std::size_t i) {
            const std::string_view key = members.keys()[i].text();
            text(key);
            out_ += minify_ ? ":" : ": ";
            print(members[i], layout == Layout::section ? layout_of(key, members[i]) : Layout::flat);
        });
    }

    void grid(Value cells, Layout layout) {
        constexpr int band_height = tlvl::format::block_side;
        const CellRect extent = extent_of(cells);
        const auto width = static_cast<std::size_t>(extent.width);
        sequence("[]", static_cast<std::size_t>(extent.height), layout, [&](std::size_t y) {
            if (y % band_height == 0)
                document_.read(cells, extent.intersected({0, static_cast<int>(y), extent.width, band_height}), band_);
            row(std::span{band_}.subspan(y % band_height * width, width));
        });
    }

    void row(std::span<const std::uint32_t> cells) {
        constexpr std::size_t most_digits = 10;
        row_.resize(cells.size() * (most_digits + 1));
        char* next = row_.data();
        for (const std::uint32_t cell : cells) {
            next = std::to_chars(next, next + most_digits, cell).ptr;
            *next++ = ',';
        }
        out_ += '[';
        out_.append(row_.data(), static_cast<std::size_t>(next - row_.data()) - 1);
        out_ += ']';
    }

    const Document& document_;
    bool minify_;
    std::size_t depth_ = 0;
    std::string out_, row_;
    std::vector<std::uint32_t> band_;
    std::unordered_map<std::string_view, std::string> quoted_;
};

}  // namespace

std::string print_json_level(const Document& document, bool minify) {
    return Printer{document, minify}.print();
}

}  // namespace tilec
