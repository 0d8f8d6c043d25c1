#include "map/file_ref.hpp"

#include "base/names.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace tilec {
namespace {

bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

// File names may hold colons too ("act 1: rock.tsx", "act1:rock.tsx"). So a URL needs a valid scheme, and one more
// sign: a slash after it, a well-known scheme, or no file extension ("game:stone").
bool is_url(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) return false;
    const std::string_view scheme = text.substr(0, colon), rest = text.substr(colon + 1);
    if (scheme.empty()) return rest.starts_with('/');  // One of Tiled's built-in resources.
    const auto is_allowed = [](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '+' || c == '-' || c == '.';
    };
    if (scheme.size() < 2 || !is_letter(scheme[0]) || !std::ranges::all_of(scheme, is_allowed)) return false;
    return rest.starts_with('/') || rest.find('.') == std::string_view::npos ||
           std::ranges::count(spellings("data", "ext", "mailto", "qrc"), scheme) > 0;
}

}  // namespace

FileRef FileRef::resolve(std::string_view written, const Path& folder) {
    if (written.empty()) return {};
    std::string text{written};
    if (is_url(text)) return {text, Form::url};
    std::ranges::replace(text, '\\', '/');
    const bool has_drive = is_letter(text[0]) && text.compare(1, 2, ":/") == 0;
    if (has_drive || text.starts_with('/')) return {text, Form::absolute};
    return {to_text(normal_path(folder / to_path(text))), Form::relative};
}

std::string FileRef::relative_to(const Path& folder) const {
    return form == Form::relative && !empty() ? relative_text(to_path(path), folder) : path;
}

}  // namespace tilec
