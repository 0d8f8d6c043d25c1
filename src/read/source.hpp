#pragma once

#include "base/disk.hpp"
#include "base/finding.hpp"

namespace tilec {

enum class Syntax : std::uint8_t { xml, json, other };

// A file's bytes, with spare capacity after them (read_padding).
struct Source {
    std::string file;
    std::string bytes;

    // `path` is normal. Throws a Failure if it cannot be read.
    static Source load(const Disk& disk, const Path& path);

    // Without a byte order mark and, for a .js map, without the JavaScript around the JSON.
    std::string_view text() const;
    Syntax syntax() const;
    bool is_utf16() const { return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"); }
    int line_at(const char* position) const;

    // Converts XML in UTF-16 or ISO-8859-1, which Tiled reads too, to UTF-8. Other files stay as they are.
    void decode_xml();
    // Throws a Failure that names the cause unless this is UTF-8 text with something in it.
    void require_text() const;
    // Throws a Failure if a merge left its markers.
    void refuse_conflict_markers() const;
};

}  // namespace tilec
