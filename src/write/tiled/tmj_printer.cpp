#include "read/tiled/tiled_names.hpp"
#include "write/json_values.hpp"
#include "write/tiled/printer.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

using Layout = JsonWriter::Layout;

class TmjPrinter final : public TiledPrinter {
public:
    TmjPrinter(const Path& folder, Losses& losses) : folder_{folder}, losses_{losses} {}

    bool is_json() const override { return true; }

    void open(const char* name) override {
        if (!scopes_.empty() && scopes_.back() != Scope::list) json_.key(name);
        json_.open_object();
        scopes_.push_back(Scope::object);
    }
    void open_list(const char* name, bool) override {
        json_.key(name).open_array();
        scopes_.push_back(Scope::list);
    }
    void open_layer(LayerKind kind) override {
        const std::string_view type = json_layer_types[static_cast<std::size_t>(kind)];
        open(type.data());
        text("type", type);
    }
    void open_cells(CellFormat format) override {
        scopes_.push_back(Scope::cells);
        is_base64_ = format.encoding == Encoding::base64;
        if (!is_base64_) return;
        text("encoding", "base64");
        text("compression", format.compression == Compression::none ? "" : name_of(format.compression));
    }
    void close() override {
        if (scopes_.back() != Scope::cells) json_.close();
        scopes_.pop_back();
    }

    void text(const char* name, std::string_view value) override { json_.key(name).string(value); }
    void number(const char* name, double value) override { json_.key(name).real(value); }
    void flag(const char* name, bool value) override { json_.key(name).boolean(value); }
    void numbers(const char* name, std::span<const std::uint8_t> values) override {
        json_.key(name).open_array(Layout::one_line);
        for (const std::uint8_t value : values) json_.integer(value);
        json_.close();
    }

    void content(const char* name, std::string_view value) override { text(name, value); }
    void mark(const char* name) override { flag(name, true); }
    void points(const char* name, std::span<const Point> points) override {
        json_.key(name).open_array();
        for (const Point point : points) {
            json_.open_object(Layout::one_line);
            number("x", point.x);
            number("y", point.y);
            json_.close();
        }
        json_.close();
    }

    void image(const Image& image) override {
        if (!image.embedded.empty()) losses_.add("pictures stored inside the map");
        text("image", image.source.relative_to(folder_));
        // Many JSON loaders need the size, which old TMX files leave out.
        const bool is_stated = image.width > 0 && image.height > 0;
        if (image.best_width() > 0) number("imagewidth", is_stated ? image.width : image.best_width());
        if (image.best_height() > 0) number("imageheight", is_stated ? image.height : image.best_height());
        if (image.transparent) text("transparentcolor", short_text(*image.transparent));
    }

    void properties(const Properties& properties) override {
        if (properties.empty()) return;
        json_.key("properties").open_array();
        for (const Property& property : properties) {
            json_.open_object(Layout::one_line);
            text("name", property.name);
            print_typed_value(json_, property, folder_);
            json_.close();
        }
        json_.close();
    }

    void cells(const Chunk<Gid>&, std::string_view encoded) override {
        json_.key("data").raw(is_base64_ ? fmt::format("\"{}\"", encoded) : fmt::format("[\n{}]", encoded));
    }

    void reserve(std::size_t bytes) override { json_.reserve(bytes); }
    std::string finish() override { return json_.finish(); }

private:
    enum class Scope : std::uint8_t { object, list, cells };  // The fields of a layer's cells are the layer's own.

    const Path& folder_;
    Losses& losses_;
    JsonWriter json_;
    std::vector<Scope> scopes_;
    bool is_base64_ = false;
};

}  // namespace

std::unique_ptr<TiledPrinter> make_tmj_printer(const Path& folder, Losses& losses) {
    return std::make_unique<TmjPrinter>(folder, losses);
}

}  // namespace tilec
