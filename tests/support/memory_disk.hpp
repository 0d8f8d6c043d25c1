#pragma once

#include "base/disk.hpp"

#include <map>
#include <mutex>
#include <set>

namespace tilec::test {

// A disk with only ordinary files, so that a test can state its input inline. A folder exists if a file is in it.
class MemoryDisk final : public Disk {
public:
    // The paths are absolute.
    MemoryDisk(std::initializer_list<std::pair<const Path, std::string>> files) : files_{files} {}

    Status status(const Path& path) const override;
    Stamp stamp(const Path& path) const override;
    std::optional<std::vector<Entry>> list(const Path& folder) const override;
    Path real_path(const Path& path) const override { return normal_path(path); }
    bool is_same_file(const Path& a, const Path& b) const override { return normal_path(a) == normal_path(b); }
    std::string read(const Path& path) const override;
    std::string read_start(const Path& path, std::size_t count) const override {
        return is_file(path) ? read(path).substr(0, count) : "";
    }
    bool write(const Path& path, std::string_view bytes) override;

    std::size_t times_read(const Path& path) const;

private:
    mutable std::mutex mutex_;
    std::map<Path, std::string> files_;
    mutable std::multiset<Path> reads_;
};

}  // namespace tilec::test
