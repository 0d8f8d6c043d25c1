#include "picture/page.hpp"

#include "base/text.hpp"
#include "picture/framing.hpp"
#include "picture/overlay.hpp"
#include "picture/page_art.hpp"
#include "picture/view.hpp"
#include "rules/catalog.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tilec {
namespace {

using nlohmann::json;

// web/page.html with its style and scripts; see cmake/Embed.cmake.
constexpr char page_bytes[] =
#include "page.inc"
    ;

// Inside a script element, "</script" and "<!--" mean something even in a string.
std::string inert_json(const json& value) {
    return join(split(value.dump(-1, ' ', false, json::error_handler_t::replace), '<'), "\\u003c");
}

json coordinate(double value) {
    const double rounded = std::round(value * 100) / 100;
    return rounded == std::trunc(rounded) ? json(std::llround(rounded)) : json(rounded);
}

json flat(std::span<const Rect> boxes) {
    json numbers = json::array();
    for (const Rect& box : boxes)
        for (const double value : {box.x, box.y, box.width, box.height}) numbers.push_back(coordinate(value));
    return numbers;
}

json flat(const Rect& box) {
    return flat(std::span{&box, 1});
}

json flat(std::span<const Point> points) {
    json numbers = json::array();
    for (const Point point : points)
        for (const double value : {point.x, point.y}) numbers.push_back(coordinate(value));
    return numbers;
}

json flat(const std::vector<std::vector<Point>>& lines) {
    json all = json::array();
    for (const std::vector<Point>& line : lines) all.push_back(flat(line));
    return all;
}

std::string css(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue, colour.alpha);
}

json describe(const Feature& feature) {
    json labels = json::array();
    for (const Label& label : feature.labels) labels.push_back({{"text", label.text}, {"place", flat(label.place)}});
    const Style& style = feature.style;
    return {{"name", feature.name()},       {"colour", css(style.colour)},
            {"fill", style.fill / 255.0},   {"lineWidth", style.line_width},
            {"boxes", flat(feature.boxes)}, {"polygons", flat(feature.polygons)},
            {"lines", flat(feature.lines)}, {"dashedLines", flat(feature.dashed_lines)},
            {"labels", std::move(labels)}};
}

json describe(const Recording& run) {
    json movers = json::array(), blocks = json::array();
    for (const MoverTrack& mover : run.movers)
        movers.push_back({{"colour", css(mover.colour)}, {"boxes", flat(mover.boxes)}});
    for (const BrokenBlock& block : run.broken_blocks)
        blocks.push_back({{"frame", block.frame}, {"box", flat(block.box)}});
    return {{"title", run.title},
            {"body", flat(run.body)},
            {"keys", run.keys},
            {"movers", std::move(movers)},
            {"brokenBlocks", std::move(blocks)}};
}

// Where the map has the things that a replay moves.
json resting_places(std::span<const Feature> features) {
    json places = json::array();
    for (const Feature& feature : features) {
        if (!feature.moves) continue;
        for (const Rect& box : feature.boxes) places.push_back(flat(box));
        for (const std::vector<Point>& polygon : feature.polygons) places.push_back(flat(bounds_of(polygon)));
    }
    return places;
}

// In the form that web/grid.js describes.
json describe_grid(const Map& map) {
    const Geometry& geometry = map.geometry;
    const CellRect area = map.area();
    std::vector<Point> centres;
    for (const Cell cell : {Cell{0, 0}, Cell{1, 0}, Cell{2, 0}, Cell{0, 1}, Cell{0, 2}})
        centres.push_back(geometry.centre(cell));
    return {{"area", {area.x, area.y, area.width, area.height}},
            {"centres", flat(centres)},
            {"outline", flat(geometry.outline({0, 0}))}};
}

// Of the runs that can be played, the one that shows what the finding is about.
json run_of(const Finding& finding, const Rect& place, std::span<const Recording> runs) {
    const bool is_trap = finding.code == Code::soft_lock;
    if (!is_trap && finding.code != Code::goal_unreachable && finding.code != Code::goal_undecided) return {};
    json best;
    double least = HUGE_VAL;
    std::size_t number = 0;
    for (const Recording& run : runs) {
        if (run.keys.empty()) continue;
        const Point away = run.body.back().centre() - place.centre();
        if ((is_trap ? run.ends_in_trap : run.nearest.has_value()) && std::hypot(away.x, away.y) < least) {
            least = std::hypot(away.x, away.y);
            best = number;
        }
        ++number;
    }
    return best;
}

// `map` is null if it could not be read.
json summary_of(const Annotations& annotations, const Map* map) {
    json findings = json::array();
    for (const Finding& finding : annotations.findings) {
        const std::optional<Rect> place = map ? place_of(*map, finding) : std::nullopt;
        const std::string file = to_text(to_path(finding.where.file).filename());
        findings.push_back({{"severity", name_of(finding.severity.value_or(Severity::error))},
                            {"code", code_of(finding)},
                            {"message", finding.message},
                            {"remedy", finding.remedy},
                            {"source", finding.where.line > 0 ? fmt::format("{}:{}", file, finding.where.line) : file},
                            {"place", place ? flat(*place) : json()},
                            {"run", place ? run_of(finding, *place, annotations.runs) : json()}});
    }
    return {{"title", annotations.title},
            {"verdict", !map ? "unreadable" : annotations.verdict},
            {"failed", annotations.has_failed},
            {"player", annotations.player},
            {"findings", std::move(findings)}};
}

json describe_layers(const Artwork& artwork, std::span<const PlacedLayer> shown) {
    json layers = json::array();
    auto next_shown = shown.begin();
    for (const ArtLayer& layer : artwork.layers()) {
        const bool is_shown = next_shown != shown.end() && next_shown->layer == layer.placed.layer;
        if (is_shown) ++next_shown;
        layers.push_back({{"name", layer.placed.path()},
                          {"shown", is_shown},
                          {"blend", layer.blend == Blend::add ? "lighter" : name_of(layer.blend)}});
    }
    return layers;
}

json shapes_by_layer(const Map& map, const Artwork& artwork) {
    json layers = json::array();
    for (const ArtLayer& layer : artwork.layers()) {
        std::vector<std::vector<Point>> lines;
        for (const Object& object : layer.placed.layer->objects)
            if (auto line = shape_line(map, layer.placed, object); !line.empty()) lines.push_back(std::move(line));
        layers.push_back(flat(lines));
    }
    return layers;
}

}  // namespace

std::vector<std::string> Page::set(std::size_t index, const Map& map, const Level& level,
                                   const Annotations& annotations, const PictureOptions& options) {
    const Artwork artwork{disk_, map, flatten(map.layers)};
    const std::vector<PlacedLayer> shown = visible_layers(map, options.hidden_layers);
    const Geometry& geometry = map.geometry;
    const Rect region = options.crop ? geometry.bounds(*options.crop) : whole_region(map);
    const Rect extent = options.crop ? region : with_annotations(map, region, annotations);
    const std::vector<Feature> features = overlay_of(map, {}, level, annotations);
    std::vector<std::string> images, notices = artwork.notices();

    json scene{{"region", flat(region)},
               {"extent", flat(extent)},
               {"opening", flat(around_failure(map, extent, annotations).value_or(extent))},
               {"tileHeight", geometry.tile_height},
               {"grid", describe_grid(map)},
               {"shapes", shapes_by_layer(map, artwork)},
               {"restingPlaces", resting_places(features)},
               {"background", css(map.background.value_or(Colour{.alpha = 0}))},
               {"framesPerSecond", annotations.frames_per_second},
               {"features", json::array()},
               {"runs", json::array()}};
    scene["art"] = page_art(artwork, region, images, notices);
    for (const Feature& feature : features) scene["features"].push_back(describe(feature));
    for (const Recording& run : annotations.runs)
        if (!run.keys.empty()) scene["runs"].push_back(describe(run));

    json summary = summary_of(annotations, &map);
    summary["description"] =
        fmt::format("{} x {} cells, {}", map.area().width, map.area().height, name_of(geometry.orientation));
    summary["notices"] = notices;
    summary["layers"] = describe_layers(artwork, shown);
    // Packed, as it is most of the page, and only the scene of the map in view is ever parsed.
    summary["scene"] = encode_base64(compress(inert_json(scene), Compression::zlib));
    entries_[index].summary = inert_json(summary);

    const std::scoped_lock lock{mutex_};
    for (std::string& image : images) entries_[index].images.push_back(&*images_.insert(std::move(image)).first);
    return notices;
}

void Page::set(std::size_t index, const Annotations& annotations) {
    entries_[index].summary = inert_json(summary_of(annotations, nullptr));
}

std::string Page::html() const {
    json images = json::array();
    std::unordered_map<const std::string*, std::size_t> numbers;
    for (const std::string& image : images_) {
        numbers[&image] = images.size();
        images.push_back(encode_base64(image));
    }
    std::vector<std::string> maps;
    for (const Entry& entry : entries_) {
        if (entry.summary.empty()) continue;
        json own = json::array();
        for (const std::string* image : entry.images) own.push_back(numbers[image]);
        maps.push_back(fmt::format(R"({{"images":{},"summary":{}}})", own.dump(), entry.summary));
    }
    constexpr std::string_view page{page_bytes, sizeof page_bytes - 1}, slot = "\"DATA\"";
    const std::size_t position = page.find(slot);
    return fmt::format("{}{{\"maps\":[\n{}\n],\"images\":{}}}{}", page.substr(0, position), join(maps, ",\n"),
                       images.dump(), page.substr(position + slot.size()));
}

}  // namespace tilec
