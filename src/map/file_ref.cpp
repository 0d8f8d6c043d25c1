#include "map/file_ref.hpp"

#include <algorithm>

namespace tilec {

FileRef FileRef::resolve(std::string_view written, const Path& folder) {
    if (written.empty()) return {};
    std::string text{written};
    const std::size_t colon = text.find_first_of(":/\\");
    const bool has_prefix = colon != std::string::npos && text[colon] == ':';
    if (has_prefix && colon != 1) return {text, Form::url};  // Also Tiled's own qrc:, ext: and :/ resources.
    std::ranges::replace(text, '\\', '/');
    if (has_prefix || text.starts_with('/')) return {text, Form::absolute};
    return {to_text(normal_path(folder / to_path(text))), Form::relative};
}

std::string FileRef::relative_to(const Path& folder) const {
    return form == Form::relative && !empty() ? relative_text(to_path(path), folder) : path;
}

}  // namespace tilec
