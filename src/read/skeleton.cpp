#include "read/skeleton.hpp"

#include "base/text.hpp"
#include "read/stretches.hpp"

namespace tilec {
namespace {

constexpr std::size_t shortest_run = 256;

std::string token_for(std::size_t index) {
    return '#' + std::to_string(index);
}

// `stretch` is a tag and the text after it. Entities are left to the parser.
std::string_view xml_cells(std::string_view stretch) {
    const std::size_t tag_end = stretch.find('>');
    const bool holds_cells = stretch.starts_with("<data ") || stretch.starts_with("<chunk ");
    if (!holds_cells || tag_end == std::string_view::npos || stretch.find('&') != std::string_view::npos) return {};
    return stretch.substr(tag_end + 1);
}

// `stretch` starts with a quote, which may be the one that ends a key.
std::string_view json_cells(std::string_view before, std::string_view stretch) {
    const std::size_t open = stretch.find('['), close = stretch.find(']');
    if (!before.ends_with("\"data") || open > close || close == std::string_view::npos) return {};
    return trim(stretch.substr(1, open - 1)) == ":" ? stretch.substr(open + 1, close - open - 1) : std::string_view{};
}

}  // namespace

std::optional<Skeleton> Skeleton::of(const Source& whole) {
    const std::string_view text = whole.bytes;
    const bool is_xml = whole.syntax() == Syntax::xml;
    Skeleton skeleton;
    std::size_t saved = 0;
    for_each_long_stretch(text, is_xml ? '<' : '"', shortest_run, [&](std::string_view stretch) {
        const std::string_view run = is_xml ? xml_cells(stretch) : json_cells({text.data(), stretch.data()}, stretch);
        if (trim(run).size() < shortest_run) return;
        skeleton.runs_.push_back(run);
        saved += run.size();
    });
    if (saved <= text.size() / 2) return std::nullopt;

    skeleton.source.file = whole.file;
    std::string& bytes = skeleton.source.bytes;
    const char* copied_to = text.data();
    for (std::size_t index = 0; index < skeleton.runs_.size(); ++index) {
        const std::string_view run = skeleton.runs_[index];
        bytes.append(copied_to, run.data()).append(token_for(index));
        bytes.append(static_cast<std::size_t>(count_line_ends(run)), '\n');
        copied_to = run.data() + run.size();
    }
    bytes.append(copied_to, text.data() + text.size());
    bytes.reserve(bytes.size() + read_padding);
    return skeleton;
}

std::string_view Skeleton::claim(std::string_view text) {
    return !is_all_claimed() && trim(text) == token_for(claimed_) ? runs_[claimed_++] : text;
}

}  // namespace tilec
