#pragma once

#include <filesystem>
#include <string>
#include <string_view>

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

}  // namespace tilec
