#pragma once

#include "base/disk.hpp"

#include <mutex>
#include <set>

namespace tilec {

// Passes everything on to another disk, and notes the paths that were looked for in vain.
class NotingDisk final : public Disk {
public:
    explicit NotingDisk(Disk& disk) : disk_{disk} {}

    // Without those that were then written through this disk.
    const std::set<Path>& missing() const { return missing_; }

    Status status(const Path& path) const override {
        const Status found = disk_.status(path);
        const std::scoped_lock lock{mutex_};
        if (found.kind == Kind::missing) missing_.insert(normal_path(path));
        return found;
    }

    bool write(const Path& path, std::string_view bytes) override {
        const bool has_changed = disk_.write(path, bytes);
        const std::scoped_lock lock{mutex_};
        for (Path made = normal_path(path); made.has_relative_path(); made = made.parent_path()) missing_.erase(made);
        return has_changed;
    }

    Stamp stamp(const Path& path) const override { return disk_.stamp(path); }
    std::optional<std::vector<Entry>> list(const Path& folder) const override { return disk_.list(folder); }
    Path real_path(const Path& path) const override { return disk_.real_path(path); }
    bool is_same_file(const Path& a, const Path& b) const override { return disk_.is_same_file(a, b); }
    std::string read(const Path& path) const override { return disk_.read(path); }
    std::string read_start(const Path& path, std::size_t count) const override { return disk_.read_start(path, count); }

private:
    Disk& disk_;
    mutable std::mutex mutex_;
    mutable std::set<Path> missing_;
};

}  // namespace tilec
