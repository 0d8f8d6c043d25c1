#include "support/memory_disk.hpp"

#include "base/finding.hpp"

#include <utility>

namespace tilec::test {

Disk::Status MemoryDisk::status(const Path& path) const {
    const std::scoped_lock lock{mutex_};
    const Path normal = normal_path(path);
    const auto next = files_.lower_bound(normal);
    if (next == files_.end() || !is_in_folder(next->first, normal)) return {};
    return {next->first == normal ? Kind::file : Kind::folder};
}

Disk::Stamp MemoryDisk::stamp(const Path& path) const {
    return {0, is_file(path) ? std::hash<std::string>{}(read(path)) : 0};
}

std::optional<std::vector<Disk::Entry>> MemoryDisk::list(const Path& folder) const {
    if (!is_folder(folder)) return std::nullopt;
    const std::scoped_lock lock{mutex_};
    const Path normal = normal_path(folder);
    std::vector<Entry> found;
    for (const auto& [path, bytes] : files_) {
        if (!is_in_folder(path, normal)) continue;
        const Path child = folder / *path.lexically_relative(normal).begin();
        if (found.empty() || found.back().path != child)
            found.push_back({{path.parent_path() == normal ? Kind::file : Kind::folder}, child});
    }
    return found;
}

std::string MemoryDisk::read(const Path& path) const {
    const std::scoped_lock lock{mutex_};
    const auto found = files_.find(normal_path(path));
    if (found == files_.end())
        throw Failure{Code::file_unreadable, "cannot read the file", "Check the path.", {to_text(path), 1}};
    reads_.insert(found->first);
    std::string bytes = found->second;
    bytes.reserve(bytes.size() + read_padding);
    return bytes;
}

bool MemoryDisk::write(const Path& path, std::string_view bytes) {
    const std::scoped_lock lock{mutex_};
    const auto [entry, is_new] = files_.try_emplace(normal_path(path));
    return std::exchange(entry->second, bytes) != bytes || is_new;
}

std::size_t MemoryDisk::times_read(const Path& path) const {
    const std::scoped_lock lock{mutex_};
    return reads_.count(path);
}

}  // namespace tilec::test
