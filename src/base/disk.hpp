#pragma once

#include "base/files.hpp"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace tilec {

// Spare capacity after the bytes that Disk::read returns, so that a parser may read whole vectors.
inline constexpr std::size_t read_padding = 64;

// Every use of the file system goes through this. Any thread may call it.
class Disk {
public:
    enum class Kind : std::uint8_t { missing, file, folder, other };

    struct Status {
        Kind kind = Kind::missing;  // Of what a link leads to.
        bool is_link = false;
    };

    struct Entry : Status {
        Path path;
    };

    // Changes whenever a file is saved.
    using Stamp = std::pair<std::int64_t, std::uintmax_t>;

    Disk() = default;
    Disk(const Disk&) = delete;
    Disk& operator=(const Disk&) = delete;
    virtual ~Disk() = default;

    virtual Status status(const Path& path) const = 0;
    virtual Stamp stamp(const Path& path) const = 0;
    // The entries of a folder, sorted. Nothing if it cannot be listed.
    virtual std::optional<std::vector<Entry>> list(const Path& folder) const = 0;
    // The normal path with all links followed, as far as it exists.
    virtual Path real_path(const Path& path) const = 0;
    // Also true for hard links, and for names that differ only in letter case where the system ignores that.
    virtual bool is_same_file(const Path& a, const Path& b) const = 0;

    // Throws a Failure unless `path` is a readable, ordinary file within the size limit.
    virtual std::string read(const Path& path) const = 0;
    // Up to `count` bytes; none if the file cannot be read.
    virtual std::string read_start(const Path& path, std::size_t count) const = 0;
    // Leaves the old file or the new one, whole, however the process ends. Makes missing folders. Returns false, and
    // touches nothing, if the file has these bytes already. Throws a UsageError if it cannot be written.
    virtual bool write(const Path& path, std::string_view bytes) = 0;

    bool exists(const Path& path) const { return status(path).kind != Kind::missing; }
    bool is_file(const Path& path) const { return status(path).kind == Kind::file; }
    bool is_folder(const Path& path) const { return status(path).kind == Kind::folder; }
    std::vector<Entry> entries(const Path& folder) const { return list(folder).value_or(std::vector<Entry>{}); }
    // `path` if it exists, else the file whose path differs from it only in letter case.
    std::optional<Path> find_ignoring_case(const Path& path) const;
};

// The operating system's.
Disk& system_disk();

}  // namespace tilec
