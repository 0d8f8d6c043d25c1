#include "picture/annotated_picture.hpp"

#include "base/text.hpp"
#include "picture/badge_layout.hpp"
#include "picture/legend.hpp"
#include "picture/limits.hpp"
#include "picture/overlay.hpp"
#include "picture/palette.hpp"
#include "picture/pen.hpp"
#include "rules/catalog.hpp"

#include <fmt/core.h>
#include <functional>

namespace tilec {
namespace {

constexpr std::size_t most_listed_findings = 12, most_lines_in_paragraph = 6;

// The least of 1, 2, 5, 10, 20… that is at least `minimum`.
int round_step(double minimum) {
    for (int power = 1;; power *= 10)
        for (const int step : {power, 2 * power, 5 * power})
            if (step >= std::min(minimum, 1e8)) return step;
}

// Cut at its start, so that a path keeps the file's name.
std::string shortened(std::string text, const Font& font, double room) {
    if (font.width_of(text) <= room) return text;
    while (!text.empty() && font.width_of("..." + text) > room) text.erase(0, 1 + text.size() / 16);
    while (!text.empty() && continues_character(text[0])) text.erase(0, 1);
    return "..." + text;
}

Rect frame_of(const View& view) {
    const CellRect pixels = view.pixels();
    return {1.0 * pixels.x, 1.0 * pixels.y, 1.0 * pixels.width, 1.0 * pixels.height};
}

// The part of `box` that is in `region`, which it touches.
Rect part_in(const Rect& region, const Rect& box) {
    const double left = std::max(box.x, region.x), top = std::max(box.y, region.y);
    return {left, top, std::min(box.right(), region.right()) - left, std::min(box.bottom(), region.bottom()) - top};
}

class AnnotatedPicture {
public:
    AnnotatedPicture(const Map& map, const Artwork& artwork, const View& view, const Rect& whole,
                     const Annotations& annotations, std::vector<Feature> features)
        : map_{map}, artwork_{artwork}, annotations_{annotations}, features_{std::move(features)}, view_{view},
          zoom_{std::clamp(std::min(view.pixels().width / 1300.0, view.pixels().height / 500.0), 1.0, 3.0)} {
        const int ruler = has_rulers() ? static_cast<int>(row_ruler_width()) : 0;
        view_.corner = {static_cast<int>(margin()) + ruler, static_cast<int>((has_rulers() ? 76 : 60) * zoom_)};
        width_ = std::max(view_.pixels().right() + margin(), 760.0);
        if (whole == view.region) return;
        const double scale = std::min((width_ - margin() - frame().x) / whole.width, 200 * zoom_ / whole.height);
        overview_ = View{whole,
                         fit_scale(artwork, whole, scale, limits::annotated_pixels),
                         {view_.corner.x, static_cast<int>(frame().bottom() + 34 * zoom_)}};
    }

    Bitmap draw() const {
        // The caption is first drawn into an empty bitmap, to measure its height.
        Bitmap empty;
        Pen measuring_pen{empty, zoom_};
        Bitmap bitmap{static_cast<int>(width_), static_cast<int>(draw_caption(measuring_pen)),
                      to_pixel(palette::background)};

        Pen pen{bitmap, zoom_};
        draw_heading(pen);
        draw_caption(pen);
        if (has_rulers()) draw_rulers(pen);
        draw_map(bitmap, pen, view_);
        draw_badges(pen, view_, badges_where([&](const Rect& place) { return place.touches(view_.region); }));
        if (overview_) draw_overview(bitmap, pen, *overview_);
        return bitmap;
    }

private:
    struct Badge {
        Label label;
        Colour colour;
    };

    double margin() const { return 20 * zoom_; }
    Font font(double size, bool bold = false) const { return {size * zoom_, bold}; }
    bool has_rulers() const { return map_.geometry.orientation == Orientation::orthogonal; }

    Rect frame() const { return frame_of(view_); }

    CellRect cells() const {
        const Cell first = map_.geometry.cell_at({view_.region.x, view_.region.y});
        const Cell end = map_.geometry.cell_at({view_.region.right(), view_.region.bottom()});
        return {first.x, first.y, end.x - first.x, end.y - first.y};
    }

    double widest_number(int low, int high) const {
        return std::max(font(12).width_of(std::to_string(low)), font(12).width_of(std::to_string(high)));
    }
    double row_ruler_width() const { return widest_number(cells().y, cells().bottom()) + 6 * zoom_; }

    void draw_heading(Pen& pen) const {
        const Font title = font(20, true), small = font(14, true);
        const std::string verdict = annotations_.verdict.empty() ? "no smoke test" : annotations_.verdict;
        const Point badge = Pen::badge_size(small, verdict);
        const double y = 30 * zoom_, room = width_ - 3 * margin() - badge.x;
        const std::string name = shortened(printable(annotations_.title), title, room);
        pen.write(title, name, {margin(), y}, palette::text);
        const Colour colour = annotations_.verdict.empty()        ? palette::faint_text
                              : annotations_.verdict == "reached" ? palette::good
                                                                  : palette::error;
        pen.badge(small, verdict, {margin() + title.width_of(name) + 12 * zoom_ + badge.x / 2, y}, colour);
    }

    void draw_rulers(Pen& pen) const {
        const Font small = font(12);
        const CellRect area = cells();
        const auto each_mark = [&](int first, int end, double spacing, const auto& mark) {
            const int step = round_step(spacing / view_.scale);
            for (int index = -floor_div(-first, step) * step; index < end; index += step)
                mark(std::to_string(index), view_.to_pixels()(map_.geometry.centre({index, index})));
        };
        each_mark(area.x, area.right(), (widest_number(area.x, area.right()) + 40 * zoom_) / map_.geometry.tile_width,
                  [&](const std::string& number, Point centre) {
                      pen.write(small, number, {centre.x - small.width_of(number) / 2, frame().y - 11 * zoom_},
                                palette::faint_text);
                  });
        each_mark(area.y, area.bottom(), 48 * zoom_ / map_.geometry.tile_height,
                  [&](const std::string& number, Point centre) {
                      pen.write(small, number, {frame().x - small.width_of(number) - 6 * zoom_, centre.y},
                                palette::faint_text);
                  });
    }

    void draw_map(Bitmap& bitmap, Pen& pen, const View& view) const {
        pen.clip(view.pixels());
        const Rect ground = transformed(whole_region(map_), view.to_pixels());
        pen.fill(ground, palette::map_background);
        if (map_.background) pen.fill(ground, *map_.background);
        draw_layers(bitmap, view, artwork_, artwork_.layers());
        pen.fill(frame_of(view), palette::with_alpha(palette::background, 90));  // Bright art would hide the overlay.
        pen.draw({{.colour = palette::faint_text, .line_width = 1}, {ground}}, {});  // Shows if the view goes past it.
        for (const Feature& feature : features_) pen.draw(feature, view.to_pixels());
        pen.clip(bitmap.area());
    }

    // It outlines the part that is shown above, and has the starts, goals and findings that lie outside that.
    void draw_overview(Bitmap& bitmap, Pen& pen, const View& view) const {
        Pen fine_pen{bitmap, zoom_ / 2};
        draw_map(bitmap, fine_pen, view);
        pen.draw({{.colour = palette::text}, {view_.region}}, view.to_pixels());
        std::vector<Badge> badges =
            badges_where([&](const Rect& place) { return place.touches(view.region) && !place.touches(view_.region); });
        std::erase_if(badges, [](const Badge& badge) {
            return badge.label.text != legend::start.name && badge.label.text != legend::goal.name &&
                   !parse_integer(badge.label.text);
        });
        draw_badges(pen, view, badges);
    }

    // The most important first, as they get the best places.
    std::vector<Badge> badges_where(const std::function<bool(const Rect&)>& is_shown) const {
        std::vector<Badge> badges;
        for (auto feature = features_.rbegin(); feature != features_.rend(); ++feature)
            for (const Label& label : feature->labels)
                if (is_shown(label.place)) badges.push_back({label, feature->style.colour});
        for (std::size_t i = 0; i < std::min(annotations_.findings.size(), most_listed_findings); ++i) {
            const Finding& finding = annotations_.findings[i];
            if (const std::optional<Rect> place = place_of(map_, finding); place && is_shown(*place))
                badges.push_back({{std::to_string(i + 1), *place}, colour_of(finding)});
        }
        return badges;
    }

    void draw_badges(Pen& pen, const View& view, std::vector<Badge> badges) const {
        const Font small = font(13, true);
        const double gap = 5 * zoom_;
        // A small map has room beside it, and an overview above it.
        const Rect inner = frame_of(view);
        const double headroom = &view == &view_ ? 0 : 28 * zoom_;
        const Rect room{inner.x, inner.y - headroom, width_ - margin() - inner.x, inner.height + headroom};
        BadgeLayout layout{room, gap};
        for (Badge& badge : badges) {
            badge.label.place = transformed(part_in(view.region, badge.label.place), view.to_pixels());
            badge.label.text = shortened(printable(badge.label.text), small, room.width - 20 * zoom_);
            layout.keep_clear(badge.label.place);
        }
        std::vector<Point> centres;
        for (const auto& [label, colour] : badges) {
            const Rect box = layout.add(label.place, Pen::badge_size(small, label.text));
            centres.push_back(box.centre());
            if (box.grown(2 * gap).touches(label.place)) continue;
            const Point end = nearest_point(label.place, box.centre());
            pen.draw({.style = {.colour = colour, .line_width = 1}, .lines = {{nearest_point(box, end), end}}}, {});
        }
        for (std::size_t i = 0; i < badges.size(); ++i)
            pen.badge(small, badges[i].label.text, centres[i], badges[i].colour);
    }

    static Colour colour_of(const Finding& finding) { return palette::of(finding.severity.value_or(Severity::error)); }

    // Each of these returns the y below what it drew.
    double draw_caption(Pen& pen) const {
        double y = draw_legend(pen, frame_of(overview_.value_or(view_)).bottom() + 12 * zoom_);
        for (std::size_t i = 0; i < std::min(annotations_.findings.size(), most_listed_findings); ++i) {
            const Finding& finding = annotations_.findings[i];
            const double indent = margin() + 32 * zoom_;
            y += 10 * zoom_;
            pen.badge(font(13, true), std::to_string(i + 1), {margin() + 11 * zoom_, y + font(16).line_height() / 2},
                      colour_of(finding));
            y = draw_paragraph(pen, font(16), fmt::format("{} [{}]", finding.message, code_of(finding)), {indent, y},
                               palette::text);
            y = draw_paragraph(pen, font(14), finding.remedy, {indent, y}, palette::faint_text);
        }
        std::vector<std::string> notes;
        if (annotations_.findings.size() > most_listed_findings)
            notes.push_back(
                fmt::format("'tilec check' lists {} more.", annotations_.findings.size() - most_listed_findings));
        if (overview_) notes.emplace_back("The part around the failure is shown; --scale 1 draws all of the map.");
        if (!annotations_.player.empty()) notes.push_back("The player: " + annotations_.player + ".");
        if (!notes.empty())
            y = draw_paragraph(pen, font(14), join(notes, " "), {margin(), y + 10 * zoom_}, palette::faint_text);
        return y + 14 * zoom_;
    }

    double draw_legend(Pen& pen, double y) const {
        const Font small = font(14);
        const double swatch = 14 * zoom_, row_height = 24 * zoom_;
        double x = margin();
        for (const Feature& feature : features_) {
            const std::string name = printable(feature.name());
            const double width = swatch + small.width_of(name) + 26 * zoom_;
            if (x + width > width_) {
                x = margin();
                y += row_height;
            }
            const double middle = y + row_height / 2;
            Feature sample{feature.style};
            if (feature.has_area()) sample.boxes = {{x, middle - swatch / 2, swatch, swatch}};
            else sample.lines = {{{x, middle}, {x + swatch, middle}}};
            pen.draw(sample, {});
            pen.write(small, name, {x + swatch + 7 * zoom_, middle}, palette::text);
            x += width;
        }
        return features_.empty() ? y : y + row_height;
    }

    double draw_paragraph(Pen& pen, const Font& type, std::string_view text, Point corner, Colour colour) const {
        if (text.empty()) return corner.y;
        std::vector<std::string> parts;
        for (const std::string_view part : split(text, '\n')) parts.push_back(printable(part));
        std::vector<std::string> lines =
            type.wrap(join(parts, "\n"), std::min(width_ - margin() - corner.x, 1200 * zoom_));
        if (lines.size() > most_lines_in_paragraph) {
            lines.resize(most_lines_in_paragraph);
            lines.back() += "...";
        }
        for (const std::string& line : lines) {
            pen.write(type, line, {corner.x, corner.y + type.line_height() / 2}, colour);
            corner.y += type.line_height();
        }
        return corner.y;
    }

    const Map& map_;
    const Artwork& artwork_;
    const Annotations& annotations_;
    std::vector<Feature> features_;
    View view_;
    double zoom_, width_ = 0;
    std::optional<View> overview_;
};

}  // namespace

Bitmap lay_out_annotated_picture(const Map& map, const Artwork& artwork, const View& view, const Rect& whole,
                                 const Level& level, const Annotations& annotations) {
    std::vector<PlacedLayer> layers;
    for (const ArtLayer& layer : artwork.layers()) layers.push_back(layer.placed);
    return AnnotatedPicture{map, artwork, view, whole, annotations, overlay_of(map, layers, level, annotations)}.draw();
}

}  // namespace tilec
