#include "base/text.hpp"
#include "read/tiled/tiled_names.hpp"
#include "write/tiled/printer.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <simdjson.h>
#include <tinyxml2.h>

namespace tilec {
namespace {

// Prints into a string, indented as Tiled does. tinyxml2 leaves white space in a value as it is, but an XML reader
// turns a tab or line end in an attribute into a space, and a carriage return anywhere into a line end.
class XmlText final : public tinyxml2::XMLPrinter {
public:
    std::string text;

    void attribute(const char* name, std::string_view value) {
        value_ = value;
        fragile_ = "\t\n\r";
        PushAttribute(name, value_.c_str());
        fragile_ = {};
    }

    void content(std::string_view value) {
        value_ = value;
        fragile_ = trim(value).empty() ? " \t\n\r" : "\r";
        PushText(value_.c_str());
        fragile_ = {};
    }

    // For text that holds no markup.
    void plain_content(std::string_view value) {
        PushText("");
        text += value;
    }

private:
    void PrintSpace(int depth) override { text.append(static_cast<std::size_t>(depth), ' '); }
    void Putc(char c) override { text += c; }
    void Write(const char* data, std::size_t size) override {
        if (fragile_.empty()) {
            text.append(data, size);
            return;
        }
        for (const char c : std::string_view{data, size}) {
            if (is_space(c) && fragile_.find(c) != std::string_view::npos) text += fmt::format("&#{};", int{c});
            else text += c;
        }
    }

    std::string value_;
    std::string_view fragile_;
};

bool xml_can_hold(std::string_view text) {
    const auto is_ordinary = [](char c) { return (c >= ' ' && c <= '~') || is_space(c); };
    if (std::ranges::all_of(text, is_ordinary)) return true;
    return std::ranges::none_of(text, [](char c) { return static_cast<unsigned char>(c) < ' ' && !is_space(c); }) &&
           simdjson::validate_utf8(text) && text.find("\xef\xbf\xbe") == std::string_view::npos &&
           text.find("\xef\xbf\xbf") == std::string_view::npos;
}

class TmxPrinter final : public TiledPrinter {
public:
    TmxPrinter(const Path& folder, Losses& losses) : folder_{folder}, losses_{losses} {
        xml_.PushDeclaration(R"(xml version="1.0" encoding="UTF-8")");
    }

    bool is_json() const override { return false; }

    void open(const char* name) override { open_list(name, true); }
    void open_list(const char* name, bool wrapped) override {
        if (wrapped) xml_.OpenElement(name);
        is_element_.push_back(wrapped);
    }
    void open_layer(LayerKind kind) override { open(xml_layer_tags[static_cast<std::size_t>(kind)].data()); }
    void open_cells(CellFormat format) override {
        open("data");
        encoding_ = format.encoding;
        if (format.encoding != Encoding::xml) text("encoding", name_of(format.encoding));
        if (format.compression != Compression::none) text("compression", name_of(format.compression));
    }
    void close() override {
        if (is_element_.back()) xml_.CloseElement();
        is_element_.pop_back();
    }

    void text(const char* name, std::string_view value) override {
        if (xml_can_hold(value)) xml_.attribute(name, value);
        else xml_.attribute(name, spelt_out(value));
    }
    void number(const char* name, double value) override {
        xml_.PushAttribute(name, fmt::format(FMT_COMPILE("{}"), value).c_str());
    }
    void flag(const char* name, bool value) override { xml_.PushAttribute(name, value ? "1" : "0"); }
    void numbers(const char* name, std::span<const std::uint8_t> values) override {
        text(name, fmt::to_string(fmt::join(values, ",")));
    }

    void content(const char*, std::string_view value) override {
        if (xml_can_hold(value)) xml_.content(value);
        else xml_.content(spelt_out(value));
    }
    void mark(const char* name) override {
        open(name);
        close();
    }
    void points(const char* name, std::span<const Point> points) override {
        std::string pairs;
        for (const Point point : points) pairs += fmt::format(FMT_COMPILE("{},{} "), point.x, point.y);
        open(name);
        text("points", trim(pairs));
        close();
    }

    void image(const Image& image) override {
        if (image.empty()) return;
        open("image");
        if (!image.format.empty()) text("format", image.format);
        if (!image.source.empty()) text("source", image.source.relative_to(folder_));
        if (image.transparent) text("trans", to_text(*image.transparent).substr(3));
        if (image.width > 0) number("width", image.width);
        if (image.height > 0) number("height", image.height);
        if (!image.embedded.empty()) {
            open_cells({Encoding::base64, Compression::none});
            xml_.plain_content(encode_base64(image.embedded));
            close();
        }
        close();
    }

    void properties(const Properties& properties) override {
        if (properties.empty()) return;
        open("properties");
        for (const Property& each : properties) {
            open("property");
            text("name", each.name);
            typed_value(each);
            close();
        }
        close();
    }

    void cells(const Chunk<Gid>& chunk, std::string_view encoded) override {
        if (encoding_ != Encoding::xml) {
            for (const std::string_view part : spellings("\n", encoded, "\n")) xml_.plain_content(part);
            return;
        }
        for (const Gid gid : chunk.cells) {
            open("tile");
            if (gid != Gid{}) number("gid", gid.bits());
            close();
        }
    }

    void reserve(std::size_t bytes) override { xml_.text.reserve(bytes); }
    std::string finish() override { return std::move(xml_.text); }

private:
    std::string spelt_out(std::string_view value) {
        losses_.add("control characters in text", quote(value));
        return printable(value);
    }

    void typed_value(const Property& property) {
        if (property.type != PropertyType::string) text("type", name_of(property.type));
        if (!property.custom_type.empty()) text("propertytype", property.custom_type);
        if (property.type == PropertyType::class_value) {
            properties(std::get<Properties>(property.value));
        } else if (property.type == PropertyType::list) {
            for (const Property& item : std::get<Properties>(property.value)) {
                open("item");
                typed_value(item);
                close();
            }
        } else if (const auto* file = std::get_if<FileRef>(&property.value)) {
            text("value", file->relative_to(folder_));
        } else {
            // Tiled ignores an element's text if it is all white space.
            const std::string value = property.text();
            if (value.find('\n') == std::string::npos || trim(value).empty()) text("value", value);
            else content("value", value);
        }
    }

    const Path& folder_;
    Losses& losses_;
    XmlText xml_;
    std::vector<bool> is_element_;
    Encoding encoding_ = Encoding::csv;
};

}  // namespace

std::unique_ptr<TiledPrinter> make_tmx_printer(const Path& folder, Losses& losses) {
    return std::make_unique<TmxPrinter>(folder, losses);
}

}  // namespace tilec
