#include "read/tiled/stripped_map.hpp"

#include "base/text.hpp"
#include "read/text_scan.hpp"

namespace tilec {
namespace {

constexpr std::size_t shortest_run = 256;

std::string token_for(std::size_t index) {
    return '#' + std::to_string(index);
}

// `span` is a tag and the text after it. Entities are left to the parser.
std::string_view xml_cells(std::string_view span) {
    const std::size_t tag_end = span.find('>');
    const bool holds_cells = span.starts_with("<data ") || span.starts_with("<chunk ");
    if (!holds_cells || tag_end == std::string_view::npos || span.find('&') != std::string_view::npos) return {};
    return span.substr(tag_end + 1);
}

// `span` starts with a quote, which may be the one that ends a key.
std::string_view json_cells(std::string_view before, std::string_view span) {
    const std::size_t open = span.find('['), close = span.find(']');
    if (!before.ends_with("\"data") || open > close || close == std::string_view::npos) return {};
    return trim(span.substr(1, open - 1)) == ":" ? span.substr(open + 1, close - open - 1) : std::string_view{};
}

}  // namespace

std::optional<StrippedMap> StrippedMap::of(const Source& whole) {
    const std::string_view text = whole.bytes;
    const bool is_xml = whole.syntax() == Syntax::xml;
    StrippedMap stripped;
    std::size_t saved = 0;
    for_each_long_span(text, is_xml ? '<' : '"', shortest_run, [&](std::string_view span) {
        const std::string_view run = is_xml ? xml_cells(span) : json_cells({text.data(), span.data()}, span);
        if (trim(run).size() < shortest_run) return;
        stripped.runs_.push_back(run);
        saved += run.size();
    });
    if (saved <= text.size() / 2) return std::nullopt;

    stripped.source.file = whole.file;
    std::string& bytes = stripped.source.bytes;
    const char* copied_to = text.data();
    for (std::size_t index = 0; index < stripped.runs_.size(); ++index) {
        const std::string_view run = stripped.runs_[index];
        bytes.append(copied_to, run.data()).append(token_for(index));
        bytes.append(static_cast<std::size_t>(count_line_ends(run)), '\n');
        copied_to = run.data() + run.size();
    }
    bytes.append(copied_to, text.data() + text.size());
    bytes.reserve(bytes.size() + read_padding);
    return stripped;
}

std::string_view StrippedMap::take_cells(std::string_view text) {
    return !is_all_claimed() && trim(text) == token_for(claimed_) ? runs_[claimed_++] : text;
}

}  // namespace tilec
