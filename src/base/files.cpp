#include "base/files.hpp"

#include <algorithm>

namespace fs = std::filesystem;

namespace tilec {

Path to_path(std::string_view utf8) {
    return std::u8string{utf8.begin(), utf8.end()};
}

std::string to_text(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Path normal_path(const Path& path) {
    const Path normal = fs::absolute(path.empty() ? "." : path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

std::string relative_text(const Path& path, const Path& folder) {
    const Path relative = path.lexically_relative(folder);
    return to_text(relative.empty() ? path : relative);
}

std::string display_path(const Path& path) {
    const std::string relative = relative_text(path, fs::current_path());
    return relative.starts_with("../../") ? to_text(path) : relative;
}

bool is_in_folder(const Path& path, const Path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace tilec
