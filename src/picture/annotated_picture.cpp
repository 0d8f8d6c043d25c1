#include "picture/annotated_picture.hpp"

#include "base/text.hpp"
#include "picture/palette.hpp"
#include "picture/pen.hpp"
#include "rules/catalog.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

constexpr std::size_t most_listed_findings = 12, most_lines_in_paragraph = 6;

// The least of 1, 2, 5, 10, 20… that is at least `minimum`.
int round_step(double minimum) {
    for (int power = 1;; power *= 10)
        for (const int step : {power, 2 * power, 5 * power})
            if (step >= std::min(minimum, 1e8)) return step;
}

class AnnotatedPicture {
public:
    AnnotatedPicture(const Map& map, const View& view, const Annotations& annotations, std::vector<Feature> features)
        : map_{map}, annotations_{annotations}, features_{std::move(features)}, view_{view},
          zoom_{std::clamp(std::min(view.pixels().width / 1300.0, view.pixels().height / 500.0), 1.0, 3.0)} {
        const int ruler = has_rulers() ? static_cast<int>(row_ruler_width()) : 0;
        view_.corner = {static_cast<int>(margin()) + ruler, static_cast<int>((has_rulers() ? 76 : 60) * zoom_)};
        width_ = std::max(view_.pixels().right() + margin(), 760.0);
    }

    Bitmap draw(const Artwork& artwork) {
        // The caption is first drawn into an empty bitmap, to measure its height.
        Bitmap empty;
        Pen measuring_pen{empty, zoom_};
        Bitmap bitmap{static_cast<int>(width_), static_cast<int>(draw_caption(measuring_pen)),
                      to_pixel(palette::background)};

        Pen pen{bitmap, zoom_};
        draw_heading(pen);
        draw_caption(pen);
        if (has_rulers()) draw_rulers(pen);
        pen.fill(frame(), palette::map_background);
        if (map_.background) pen.fill(frame(), *map_.background);
        draw_layers(bitmap, view_, artwork, artwork.layers());
        pen.fill(frame(), palette::with_alpha(palette::background, 90));  // Bright art would hide the overlay.
        pen.clip(view_.pixels());
        for (const Feature& feature : features_) pen.draw(feature, view_.to_pixels());
        pen.clip(bitmap.area());
        draw_badges(pen);
        return bitmap;
    }

private:
    double margin() const { return 20 * zoom_; }
    Font font(double size, bool bold = false) const { return {size * zoom_, bold}; }
    bool has_rulers() const { return map_.geometry.orientation == Orientation::orthogonal; }

    Rect frame() const {
        const CellRect pixels = view_.pixels();
        return {1.0 * pixels.x, 1.0 * pixels.y, 1.0 * pixels.width, 1.0 * pixels.height};
    }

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
        std::string name = printable(annotations_.title);
        if (title.width_of(name) > room) {
            while (title.width_of("..." + name) > room) name.erase(0, 1 + name.size() / 16);
            while (continues_character(name[0])) name.erase(0, 1);
            name.insert(0, "...");
        }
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

    // Above `foot`, moved up past the badges that are there already and in from the sides of the map.
    Point place_badge(Point foot, Point size) {
        Rect box{std::max(std::min(foot.x - size.x / 2, frame().right() - size.x), frame().x),
                 foot.y - size.y - 5 * zoom_, size.x, size.y};
        const auto is_taken = [&] {
            return std::ranges::any_of(badges_, [&](const Rect& other) { return box.touches(other); });
        };
        while (is_taken() && box.y > frame().y) box.y -= 2 * zoom_;
        while (is_taken()) box.x += 2 * zoom_;
        return badges_.emplace_back(box.grown(2 * zoom_)).centre();
    }

    void draw_badges(Pen& pen) {
        const Font small = font(13, true);
        const auto add = [&](std::string_view text, Point on_screen, Colour colour) {
            if (!view_.region.touches({on_screen.x, on_screen.y})) return;
            pen.badge(small, text, place_badge(view_.to_pixels()(on_screen), Pen::badge_size(small, text)), colour);
        };
        for (const Feature& feature : features_)
            for (const Label& label : feature.labels) add(label.text, label.foot, feature.colour);
        for (std::size_t i = 0; i < std::min(annotations_.findings.size(), most_listed_findings); ++i) {
            const Finding& finding = annotations_.findings[i];
            if (const std::optional<Rect> place = place_of(map_, finding))
                add(std::to_string(i + 1), {place->centre().x, place->y}, colour_of(finding));
        }
    }

    static Colour colour_of(const Finding& finding) { return palette::of(finding.severity.value_or(Severity::error)); }

    // Each of these returns the y below what it drew.
    double draw_caption(Pen& pen) const {
        double y = draw_legend(pen, frame().bottom() + 12 * zoom_);
        for (std::size_t i = 0; i < std::min(annotations_.findings.size(), most_listed_findings); ++i) {
            const Finding& finding = annotations_.findings[i];
            const double indent = margin() + 32 * zoom_;
            y += 10 * zoom_;
            pen.badge(font(13, true), std::to_string(i + 1), {margin() + 11 * zoom_, y + font(16).line_height() / 2},
                      colour_of(finding));
            y = draw_paragraph(pen, font(16), fmt::format("{} [{}]", finding.message, rule_of(finding.code).name),
                               {indent, y}, palette::text);
            y = draw_paragraph(pen, font(14), finding.remedy, {indent, y}, palette::faint_text);
        }
        std::vector<std::string> notes;
        if (annotations_.findings.size() > most_listed_findings)
            notes.push_back(
                fmt::format("'tilec check' lists {} more.", annotations_.findings.size() - most_listed_findings));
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
            const double width = swatch + small.width_of(feature.name) + 26 * zoom_;
            if (x + width > width_) {
                x = margin();
                y += row_height;
            }
            const double middle = y + row_height / 2;
            Feature sample{feature.name, feature.colour, feature.fill, feature.line_width};
            if (feature.has_area()) sample.boxes = {{x, middle - swatch / 2, swatch, swatch}};
            else sample.lines = {{{x, middle}, {x + swatch, middle}}};
            pen.draw(sample, {});
            pen.write(small, feature.name, {x + swatch + 7 * zoom_, middle}, palette::text);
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
    const Annotations& annotations_;
    std::vector<Feature> features_;
    View view_;
    double zoom_, width_ = 0;
    std::vector<Rect> badges_;
};

}  // namespace

Bitmap lay_out_annotated_picture(const Map& map, const Artwork& artwork, const View& view, const Level& level,
                                 const Annotations& annotations) {
    std::vector<PlacedLayer> layers;
    for (const ArtLayer& layer : artwork.layers()) layers.push_back(layer.placed);
    return AnnotatedPicture{map, view, annotations, overlay_of(map, layers, level, annotations)}.draw(artwork);
}

}  // namespace tilec
