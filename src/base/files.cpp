#include "base/files.hpp"

#include "base/finding.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cerrno>
#include <fmt/core.h>
#include <fstream>
#include <random>

namespace fs = std::filesystem;

namespace tilec {
namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

bool holds(const Path& path, std::string_view bytes) {
    std::error_code error;
    if (fs::file_size(path, error) != bytes.size()) return false;
    std::ifstream file{path, std::ios::binary};
    std::string block(std::min<std::size_t>(bytes.size(), 1 << 16), '\0');
    for (; !bytes.empty(); bytes.remove_prefix(block.size())) {
        block.resize(std::min(block.size(), bytes.size()));
        if (!file.read(block.data(), std::ssize(block)) || !bytes.starts_with(block)) return false;
    }
    return true;
}

std::error_code write_bytes(const Path& path, std::string_view bytes) {
    std::ofstream file{path, std::ios::binary};
    if (!file) return last_error();
    file.write(bytes.data(), std::ssize(bytes));
    file.close();
    return file ? std::error_code{} : last_error();
}

Path temporary_beside(const Path& path) {
    thread_local std::mt19937_64 random{std::random_device{}()};
    return path.parent_path() / fmt::format(".tilec-{:016x}.tmp", random());
}

}  // namespace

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

std::vector<Path> list_folder(const Path& folder) {
    std::vector<Path> entries;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; entry != fs::directory_iterator{}; entry.increment(error))
        entries.push_back(entry->path());
    std::ranges::sort(entries, {}, &Path::native);
    return entries;
}

std::optional<Path> find_ignoring_case(const Path& path) {
    std::error_code error;
    if (fs::exists(path, error)) return path;
    Path found = path.root_path();
    for (const Path& part : path.relative_path()) {
        if (fs::exists(found / part, error)) {
            found /= part;
            continue;
        }
        const std::vector<Path> entries = list_folder(found);
        const auto match = std::ranges::find_if(
            entries, [&](const Path& entry) { return equal_ignoring_case(to_text(entry.filename()), to_text(part)); });
        if (match == entries.end()) return std::nullopt;
        found = *match;
    }
    return found;
}

std::string read_file(const Path& path) {
    const Location where{to_text(path), 1};
    const auto unreadable = [&](std::string_view cause) {
        return Failure{Code::file_unreadable, fmt::format("cannot read the file: {}", cause),
                       "Check the path and the file's permissions.", where};
    };
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw unreadable(error.message());
    if (fs::is_directory(status)) throw unreadable("it is a folder");
    if (!fs::is_regular_file(status)) throw unreadable("it is a pipe or a device");

    std::ifstream file{path, std::ios::binary | std::ios::ate};
    if (!file) throw unreadable(last_error().message());
    const std::streamoff size = file.tellg();
    if (size < 0) throw unreadable("it has no size");
    limits::require(size, limits::file_bytes, "the file's size in bytes", where);
    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(size) + read_padding);
    bytes.resize(static_cast<std::size_t>(size));
    if (!file.seekg(0).read(bytes.data(), size)) throw unreadable("it changed while it was being read");
    return bytes;
}

bool write_file(const Path& path, std::string_view bytes) {
    const auto unwritable = [&](const std::string& cause) {
        return UsageError{fmt::format("cannot write {}: {}", display_path(normal_path(path)), cause)};
    };
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) throw unwritable("it is not an ordinary file");
    if (fs::exists(old) && holds(path, bytes)) return false;

    error.clear();
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
    const Path temporary = temporary_beside(path);
    if (!error) error = write_bytes(temporary, bytes);
    std::error_code ignored;  // Some file systems have no permissions.
    if (!error && fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    if (!error) fs::rename(temporary, path, error);
    if (!error) return true;
    fs::remove(temporary, ignored);
    throw unwritable(error.message());
}

}  // namespace tilec
