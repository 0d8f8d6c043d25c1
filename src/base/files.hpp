#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilec {

using Path = std::filesystem::path;

// Paths are kept as UTF-8 text with forward slashes, on every system.
Path to_path(std::string_view utf8);
std::string to_text(const Path& path);

// Absolute, with . and .. folded away without following links, as Tiled does.
Path normal_path(const Path& path);
// The way from `folder` to `path`, or `path` itself if there is none (another drive).
std::string relative_text(const Path& path, const Path& folder);
// Whether `path` is `folder` or below it. Both are normal.
bool is_in_folder(const Path& path, const Path& folder);
// For messages: relative to the working folder if the file is in or just beside it.
std::string display_path(const Path& path);

// The entries of a folder, sorted; none if it cannot be listed.
std::vector<Path> list_folder(const Path& folder);
// `path` if it exists, else the file whose path differs from it only in letter case.
std::optional<Path> find_ignoring_case(const Path& path);

// Spare capacity after the bytes of read_file, so that a parser may read whole vectors.
inline constexpr std::size_t read_padding = 64;

// Throws a Failure if `path` is not a readable, ordinary file within the size limit.
std::string read_file(const Path& path);

// Leaves the old file or the new one, whole, however the process ends. Makes missing folders. Returns false, and
// touches nothing, if the file holds these bytes already. Throws a UsageError if it cannot be written.
bool write_file(const Path& path, std::string_view bytes);

}  // namespace tilec
