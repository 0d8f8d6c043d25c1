#include "base/disk.hpp"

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

bool has_content(const Path& path, std::string_view bytes) {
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

class SystemDisk final : public Disk {
public:
    Status status(const Path& path) const override {
        std::error_code error;
        fs::file_status found = fs::symlink_status(path, error);
        const bool is_link = fs::is_symlink(found);
        if (is_link) found = fs::status(path, error);
        if (fs::is_regular_file(found)) return {Kind::file, is_link};
        return {fs::is_directory(found) ? Kind::folder : fs::exists(found) ? Kind::other : Kind::missing, is_link};
    }

    Stamp stamp(const Path& path) const override {
        std::error_code error;
        const fs::file_time_type time = fs::last_write_time(path, error);
        return error ? Stamp{} : Stamp{time.time_since_epoch().count(), fs::file_size(path, error)};
    }

    std::optional<std::vector<Entry>> list(const Path& folder) const override {
        std::vector<Entry> found;
        std::error_code error, ignored;
        for (fs::directory_iterator entry{folder, error}; entry != fs::directory_iterator{}; entry.increment(error)) {
            // The listing itself gives the kind of most entries, which saves a system call for each.
            const Status kind = entry->is_symlink(ignored)        ? status(entry->path())
                                : entry->is_directory(ignored)    ? Status{Kind::folder}
                                : entry->is_regular_file(ignored) ? Status{Kind::file}
                                                                  : Status{Kind::other};
            found.push_back({kind, entry->path()});
        }
        if (error) return std::nullopt;
        std::ranges::sort(found, [](const Entry& a, const Entry& b) { return a.path.native() < b.path.native(); });
        return found;
    }

    std::string read_start(const Path& path, std::size_t count) const override {
        std::string bytes(count, '\0');
        std::ifstream file{path, std::ios::binary};
        bytes.resize(static_cast<std::size_t>(file.read(bytes.data(), std::ssize(bytes)).gcount()));
        return bytes;
    }

    // Part by part, so that a link is followed before a .. after it is folded away.
    Path real_path(const Path& path) const override {
        std::error_code error;
        if (Path whole = fs::canonical(path, error); !error) return whole;
        Path real;
        for (const Path& part : fs::absolute(path.empty() ? "." : path)) {
            const Path next = fs::weakly_canonical(real / part, error);
            real = error ? real / part : next;
        }
        return normal_path(real);
    }

    bool is_same_file(const Path& a, const Path& b) const override {
        std::error_code error;
        return fs::equivalent(a, b, error);
    }

    std::string read(const Path& path) const override;
    bool write(const Path& path, std::string_view bytes) override;
};

std::string SystemDisk::read(const Path& path) const {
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

bool SystemDisk::write(const Path& path, std::string_view bytes) {
    const auto unwritable = [&](const std::string& cause) {
        return UsageError{fmt::format("cannot write {}: {}", display_path(normal_path(path)), cause)};
    };
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) throw unwritable("it is not an ordinary file");
    if (fs::exists(old) && has_content(path, bytes)) return false;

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

}  // namespace

std::optional<Path> Disk::find_ignoring_case(const Path& path) const {
    if (exists(path)) return path;
    Path found = path.root_path();
    for (const Path& part : path.relative_path()) {
        if (exists(found / part)) {
            found /= part;
            continue;
        }
        const std::vector<Entry> all = entries(found);
        const auto match = std::ranges::find_if(all, [&](const Entry& entry) {
            return equal_ignoring_case(to_text(entry.path.filename()), to_text(part));
        });
        if (match == all.end()) return std::nullopt;
        found = match->path;
    }
    return found;
}

Disk& system_disk() {
    static SystemDisk disk;
    return disk;
}

}  // namespace tilec
