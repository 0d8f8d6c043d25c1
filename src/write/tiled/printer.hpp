#pragma once

#include "map/layer.hpp"
#include "write/losses.hpp"

namespace tilec {

struct CellFormat {
    Encoding encoding;
    Compression compression;
};

// What differs between TMX and Tiled's JSON. parts.hpp decides what is written, once for both.
// Names are literals. As in XML, the plain fields of a part come before the parts inside it.
class TiledPrinter {
public:
    virtual ~TiledPrinter() = default;

    // JSON always states some fields that XML leaves out when they have their default values.
    virtual bool is_json() const = 0;

    // An element; a member of an object, or an item of a list.
    virtual void open(const char* name) = 0;
    // An array, whose items XML holds in an element of that name only if it is `wrapped`.
    virtual void open_list(const char* name, bool wrapped = false) = 0;
    virtual void open_layer(LayerKind kind) = 0;
    virtual void open_cells(CellFormat format) = 0;
    // Ends the last of the four above.
    virtual void close() = 0;

    virtual void text(const char* name, std::string_view value) = 0;
    virtual void number(const char* name, double value) = 0;
    virtual void flag(const char* name, bool value) = 0;
    virtual void numbers(const char* name, std::span<const std::uint8_t> values) = 0;

    // The text of an element; a member of that name.
    virtual void content(const char* name, std::string_view value) = 0;
    // An empty element; a member that is true.
    virtual void mark(const char* name) = 0;
    virtual void points(const char* name, std::span<const Point> points) = 0;
    virtual void image(const Image& image) = 0;
    virtual void properties(const Properties& properties) = 0;
    // `encoded` is their CSV or base64 text.
    virtual void cells(const Chunk<Gid>& chunk, std::string_view encoded) = 0;

    virtual void reserve(std::size_t bytes) = 0;
    virtual std::string finish() = 0;
};

// Paths are written relative to `folder`.
std::unique_ptr<TiledPrinter> make_tmx_printer(const Path& folder, Losses& losses);
std::unique_ptr<TiledPrinter> make_tmj_printer(const Path& folder, Losses& losses);

// As Tiled writes it: without the alpha where that is 255.
inline std::string short_text(Colour colour) {
    return colour.alpha == 255 ? to_text(colour).erase(1, 2) : to_text(colour);
}

}  // namespace tilec
