#include "read/source.hpp"

#include "base/text.hpp"
#include "read/stretches.hpp"

#include <simdjson.h>

namespace tilec {

Source Source::load(const Path& path) {
    return {to_text(path), read_file(path)};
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
