#include "picture/page_art.hpp"

#include "picture/image_codec.hpp"
#include "picture/limits.hpp"
#include "picture/view.hpp"

#include <fmt/core.h>
#include <map>
#include <nlohmann/json.hpp>

namespace tilec {
namespace {

using nlohmann::json;

// Positions are whole numbers of this part of a pixel, each counted from the one before, which compresses well.
constexpr double position_unit = 1.0 / 16;

json pose_of(std::size_t image, const Sprite& sprite) {
    const Transform& t = sprite.placement;
    return {{"image", image},
            {"matrix", {t.xx, t.yx, t.xy, t.yy}},
            {"repeatX", sprite.repeat_x},
            {"repeatY", sprite.repeat_y}};
}

class StampList {
public:
    void add(std::size_t pose, Point corner) {
        const std::int64_t x = std::llround(corner.x / position_unit), y = std::llround(corner.y / position_unit);
        numbers.insert(numbers.end(), {static_cast<std::int64_t>(pose), x - x_, y - y_});
        x_ = x;
        y_ = y;
    }

    std::vector<std::int64_t> numbers;

private:
    std::int64_t x_ = 0, y_ = 0;
};

struct Art {
    std::vector<Bitmap> images;
    json poses = json::array();
    std::vector<StampList> layers;
};

// Each sprite by itself, which is small and stays sharp however far the page zooms in.
class SpriteArt {
public:
    // Nothing if the map is past the limits for that.
    std::optional<Art> collect(const Artwork& artwork, const Rect& region) && {
        for (const ArtLayer& layer : artwork.layers()) {
            StampList& stamps = art_.layers.emplace_back();
            artwork.for_each_sprite(layer, region, [&](const Sprite& sprite, Point where) {
                if (is_within_limits()) stamps.add(pose(sprite, layer.tint), sprite.placement.offset + where);
                ++sprites_;
            });
        }
        if (!is_within_limits()) return std::nullopt;
        return std::move(art_);
    }

private:
    bool is_within_limits() const {
        return sprites_ <= limits::page_sprites && pixels_ <= limits::page_pixels &&
               std::ssize(images_) <= limits::page_images;
    }

    std::size_t image(const Sprite& sprite, Colour tint) {
        const CellRect& part = sprite.part;
        const auto [entry, is_new] = images_.try_emplace(
            {sprite.bitmap, part.x, part.y, part.width, part.height, std::bit_cast<std::uint32_t>(tint)},
            images_.size());
        if (is_new) pixels_ += part.count();
        if (is_new && is_within_limits()) {
            Bitmap& piece = art_.images.emplace_back(part.width, part.height);
            SpriteBrush{piece, piece.area()}.draw({sprite.bitmap, part}, {}, tint, Blend::normal);
        }
        return entry->second;
    }

    std::size_t pose(const Sprite& sprite, Colour layer_tint) {
        const std::size_t number = image(sprite, multiply(sprite.tint, layer_tint));
        const Transform& t = sprite.placement;
        const auto [entry, is_new] =
            poses_.try_emplace({number, t.xx, t.xy, t.yx, t.yy, sprite.repeat_x, sprite.repeat_y}, poses_.size());
        if (is_new) art_.poses.push_back(pose_of(number, sprite));
        return entry->second;
    }

    Art art_;
    std::map<std::tuple<const Bitmap*, int, int, int, int, std::uint32_t>, std::size_t> images_;
    std::map<std::tuple<std::size_t, double, double, double, double, bool, bool>, std::size_t> poses_;
    std::int64_t sprites_ = 0, pixels_ = 0;
};

// Each layer as one picture.
Art flat_art(const Artwork& artwork, const View& view) {
    Art art;
    for (const ArtLayer& layer : artwork.layers()) {
        StampList& stamps = art.layers.emplace_back();
        if (layer.is_blank()) continue;
        stamps.add(art.images.size(), {view.region.x, view.region.y});
        art.poses.push_back(
            pose_of(art.images.size(), {.placement = Transform::scaling(1 / view.scale, 1 / view.scale)}));
        draw_layers(art.images.emplace_back(view.pixels().width, view.pixels().height), view, artwork, {&layer, 1});
    }
    return art;
}

}  // namespace

json page_art(const Artwork& artwork, const Rect& region, std::vector<std::string>& images,
              std::vector<std::string>& notices) {
    std::optional<Art> art = SpriteArt{}.collect(artwork, region);
    if (!art) {
        const auto pictures =
            std::ssize(artwork.layers()) - std::ranges::count_if(artwork.layers(), &ArtLayer::is_blank);
        const View view{region, fit_scale(artwork, region, 1, limits::page_pixels / pictures)};
        if (view.scale < 1)
            notices.push_back(
                fmt::format("the layers are scaled down to {} x {} pixels; --crop shows a part of the map",
                            view.pixels().width, view.pixels().height));
        art = flat_art(artwork, view);
    }
    for (Bitmap& image : art->images) images.push_back(encode_png(std::move(image)));
    json stamps = json::array();
    for (const StampList& layer : art->layers) stamps.push_back(layer.numbers);
    return {{"unit", position_unit}, {"poses", std::move(art->poses)}, {"stamps", std::move(stamps)}};
}

}  // namespace tilec
