#include "base/files.hpp"

#include "base/disk.hpp"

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

std::vector<Path> list_folder(const Path& folder) {
    return system_disk().list(folder).value_or(std::vector<Path>{});
}

std::optional<Path> find_ignoring_case(const Path& path) {
    return system_disk().find_ignoring_case(path);
}

std::string read_file(const Path& path) {
    return system_disk().read(path);
}

bool write_file(const Path& path, std::string_view bytes) {
    return system_disk().write(path, bytes);
}

}  // namespace tilec
