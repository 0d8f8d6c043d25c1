#include "read/source.hpp"

#include "base/names.hpp"
#include "base/text.hpp"
#include "read/text_scan.hpp"

#include <locale>
#include <simdjson.h>

namespace tilec {
namespace {

bool declares_latin1(std::string_view text) {
    if (!text.starts_with("<?xml")) return false;
    const std::string_view start = text.substr(0, 100);
    const std::string declaration = to_lower(start.substr(0, start.find('>')));
    return std::ranges::any_of(spellings("iso-8859-1\"", "iso-8859-1'", "latin1"),
                               [&](std::string_view name) { return declaration.find(name) != std::string::npos; });
}

}  // namespace

Source Source::load(const Disk& disk, const Path& path) {
    return {to_text(path), disk.read(path)};
}

std::string_view Source::text() const {
    std::string_view text = bytes;
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    if (text.starts_with("(function(")) {
        const std::size_t first = text.find("\n{"), last = text.rfind('}');
        if (first < last && last != std::string_view::npos) return text.substr(first + 1, last - first);
    }
    return text;
}

Syntax Source::syntax() const {
    const std::string_view content = trim(text());
    if (content.starts_with('<')) return Syntax::xml;
    return content.starts_with('{') || content.starts_with('[') ? Syntax::json : Syntax::other;
}

int Source::line_at(const char* position) const {
    return 1 + count_line_ends({bytes.data(), position});
}

void Source::decode_xml() {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
    std::u16string units;
    if (is_utf16()) {
        const std::size_t high = bytes[0] == '\xfe' ? 0 : 1;
        for (std::size_t at = 2; at + 1 < bytes.size(); at += 2)
            units += static_cast<char16_t>(byte(at + high) << 8 | byte(at + 1 - high));
    } else if (declares_latin1(bytes) && !simdjson::validate_utf8(bytes)) {
        for (std::size_t at = 0; at < bytes.size(); ++at) units += byte(at);
    }
    if (!units.starts_with(u'<')) return;
    constexpr std::size_t most_bytes_per_unit = 3;
    std::string utf8(most_bytes_per_unit * units.size() + read_padding, '\0');
    auto* const start = reinterpret_cast<char8_t*>(utf8.data());
    char8_t* end = start;
    const char16_t* rest = nullptr;
    std::mbstate_t state{};
    if (std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic())
            .out(state, units.data(), units.data() + units.size(), rest, start, start + utf8.size(), end) !=
        std::codecvt_base::ok)
        return;
    utf8.resize(static_cast<std::size_t>(end - start));
    bytes = std::move(utf8);
}

void Source::require_text() const {
    const auto refuse = [&](std::string message, std::string remedy, int line = 1) {
        throw Failure{Code::file_unreadable, std::move(message), std::move(remedy), {file, line}};
    };
    if (trim(text()).empty()) refuse("the file is empty", "Restore it from version control, or save it again.");
    if (text().starts_with("version https://git-lfs"))
        refuse("the file is a Git LFS pointer, not the content", "Run `git lfs pull`.");
    if (is_utf16()) refuse("the file is in UTF-16", "Save it as UTF-8.");
    const auto is_text = [](std::string_view part) {
        return part.find('\0') == std::string_view::npos && simdjson::validate_utf8(part);
    };
    if (is_text(bytes)) return;
    std::string_view rest = bytes;
    for (std::size_t end = 0; is_text(rest.substr(0, end = rest.find('\n')));) rest.remove_prefix(end + 1);
    refuse("the file is not UTF-8 text", "If it is a map, save it as UTF-8.", line_at(rest.data()));
}

void Source::refuse_conflict_markers() const {
    constexpr std::string_view opening = "<<<<<<<";
    const std::string_view content = text();
    std::size_t marker = content.find(opening);
    while (marker != std::string_view::npos && marker > 0 && content[marker - 1] != '\n')
        marker = content.find(opening, marker + opening.size());
    if (marker == std::string_view::npos) return;
    throw Failure{Code::syntax_error,
                  "the file holds git conflict markers",
                  "Finish the merge: keep one side of each conflict and remove the markers.",
                  {file, line_at(content.data() + marker)}};
}

}  // namespace tilec
