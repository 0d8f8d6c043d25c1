#include "level_format/encoding.hpp"

#include "base/compression.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "level_format/level_file.hpp"
#include "read/locating.hpp"

#include <memory>

namespace tilec {
namespace {

// Whether the JSON has the member "format": "tilec-level".
bool names_format(std::string_view json) {
    constexpr std::string_view name = "\"tilec-level\"";
    for (std::size_t at = 0; (at = json.find(name, at)) != std::string_view::npos; at += name.size()) {
        const std::string_view before = trim(json.substr(0, at));
        if (before.ends_with(':') && trim(before.substr(0, before.size() - 1)).ends_with("\"format\"")) return true;
    }
    return false;
}

bool is_json(const Source& source) {
    return source.text().starts_with("version https://git-lfs") || source.syntax() == Syntax::json;
}

}  // namespace

bool is_level_file(const Source& source) {
    const std::string name = to_lower(source.file);
    if (name.ends_with(".tlvl") || source.bytes.starts_with(tlvl::format::magic) ||
        tlvl::format::is_compressed(source.bytes))
        return true;
    // tilec writes the format first, but another tool may have sorted the keys.
    constexpr std::size_t opening = 256;
    return source.syntax() == Syntax::json &&
           names_format(source.text().substr(0, name.ends_with(".level.json") ? std::string_view::npos : opening));
}

std::optional<Source> unwrap_level(const Source& source) {
    if (!tlvl::format::is_compressed(source.bytes)) return std::nullopt;
    const Compression compression = source.bytes.starts_with("\x28\xb5") ? Compression::zstd : Compression::zlib;
    // The wrappers do not all state a size. Memory that is not written to costs nothing, so the buffer grows in large
    // steps.
    for (std::int64_t room = std::ssize(source.bytes);;) {
        room = std::min(room * 32, limits::file_bytes);
        const std::unique_ptr<char[]> buffer{new char[static_cast<std::size_t>(room)]};
        if (const auto size = decompress(source.bytes, compression, {buffer.get(), static_cast<std::size_t>(room)})) {
            Source plain{source.file, {}};
            plain.bytes.reserve(*size + read_padding);
            plain.bytes.assign(buffer.get(), *size);
            return plain;
        }
        limits::require(room + 1, limits::file_bytes, "the inflated size of the level");
    }
}

Document read_level_document(const Source& source) {
    return locating({source.file, 1}, [&] {
        const std::optional<Source> unwrapped = unwrap_level(source);
        const Source& plain = unwrapped ? *unwrapped : source;
        Document document;
        if (is_json(plain)) parse_json_level(plain, document);
        else document.unpack(plain.bytes);
        require_within_limits(document.root);
        const std::int64_t version = document.root[version_key].integer();
        if (document.root[format_key].text() != format_name) require_no_error(tlvl::Error::not_a_level);
        if (version != tlvl::format::version)
            require_no_error(version > tlvl::format::version ? tlvl::Error::newer_version : tlvl::Error::malformed);
        return document;
    });
}

}  // namespace tilec
