#pragma once

#include "base/files.hpp"

#include <cstdint>

namespace tilec {

// A file that a map, tileset or template names.
struct FileRef {
    enum class Form : std::uint8_t { relative, absolute, url };

    std::string path;  // Absolute if it was written relative; otherwise as written. Empty for no file.
    Form form = Form::relative;

    // From the text in a file in `folder`. Backslashes count as slashes.
    static FileRef resolve(std::string_view written, const Path& folder);

    bool empty() const { return path.empty(); }
    bool is_local() const { return !empty() && form != Form::url; }
    // The text for a file that is written into `folder`.
    std::string relative_to(const Path& folder) const;
    // For a message.
    std::string shown() const { return form == Form::relative && !empty() ? display_path(to_path(path)) : path; }

    friend bool operator==(const FileRef&, const FileRef&) = default;
};

}  // namespace tilec
