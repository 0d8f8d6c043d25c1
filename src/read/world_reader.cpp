#include "read/world_reader.hpp"

#include "read/json/json_file.hpp"

#include <cmath>
#include <fmt/core.h>
#include <memory>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace tilec {
namespace {

// A regular expression whose two captures are a map's column and row. Tiled uses the same library.
class NamePattern {
public:
    explicit NamePattern(std::string_view expression) {
        int error = 0;
        PCRE2_SIZE offset = 0;
        code_.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(expression.data()), expression.size(),
                                  PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &error, &offset, nullptr));
        if (!data_ || !context_) throw std::bad_alloc{};
        pcre2_set_match_limit(context_.get(), most_steps);
    }

    bool is_valid() const {
        std::uint32_t captures = 0;
        return code_ && pcre2_pattern_info(code_.get(), PCRE2_INFO_CAPTURECOUNT, &captures) == 0 && captures == 2;
    }

    std::optional<Point> match(std::string_view name) {
        const int result = pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(name.data()), name.size(), 0, 0,
                                       data_.get(), context_.get());
        if (result == PCRE2_ERROR_NOMATCH) return std::nullopt;
        if (result < 0)
            throw Failure{Code::limit_exceeded, fmt::format("the pattern takes too long on the name {}", quote(name)),
                          "Simplify the pattern."};
        const auto capture = [&](std::size_t index) {  // As in Tiled, one that is not a number counts as 0.
            const PCRE2_SIZE* range = pcre2_get_ovector_pointer(data_.get()) + 2 * index;
            const std::string_view text = range[0] == PCRE2_UNSET ? "" : name.substr(range[0], range[1] - range[0]);
            return static_cast<double>(parse_integer(text).value_or(0));
        };
        return Point{capture(1), capture(2)};
    }

private:
    template <class Object>
    using Owned = std::unique_ptr<Object, void (*)(Object*)>;

    static constexpr std::uint32_t most_steps = 100'000;
    Owned<pcre2_code> code_{nullptr, pcre2_code_free};
    Owned<pcre2_match_data> data_{pcre2_match_data_create(3, nullptr), pcre2_match_data_free};
    Owned<pcre2_match_context> context_{pcre2_match_context_create(nullptr), pcre2_match_context_free};
};

void add_entry(JsonFile& json, Json value, std::vector<MapWorld::Entry>& maps) {
    MapWorld::Entry entry{.line = json.line()};
    json.fields(value, [&](const Field& field) {
        if (field.name == "fileName") entry.file = FileRef::resolve(field.text, json.folder()).path;
        else if (field.name == "x") entry.bounds.x = field.real();
        else if (field.name == "y") entry.bounds.y = field.real();
        else if (field.name == "width") entry.bounds.width = field.real();
        else if (field.name == "height") entry.bounds.height = field.real();
    });
    if (!entry.file.empty()) maps.push_back(std::move(entry));
    else json.log()->add(Code::value_invalid, "an entry of 'maps' has no 'fileName'", "Name its map, or remove it.");
}

void add_matches(const Disk& disk, JsonFile& json, Json value, std::vector<MapWorld::Entry>& maps) {
    const int line = json.line();
    std::string expression;
    Point multiplier{1, 1}, offset;
    std::optional<double> width, height;
    json.fields(value, [&](const Field& field) {
        if (field.name == "regexp") expression = field.text;
        else if (field.name == "multiplierX") multiplier.x = field.real(1);
        else if (field.name == "multiplierY") multiplier.y = field.real(1);
        else if (field.name == "offsetX") offset.x = field.real();
        else if (field.name == "offsetY") offset.y = field.real();
        else if (field.name == "mapWidth") width = field.real();
        else if (field.name == "mapHeight") height = field.real();
    });
    NamePattern pattern{expression};
    // Tiled loads the rest of the world too. It is an error, since the maps that were meant go unchecked.
    if (!pattern.is_valid())
        return json.log()->add(
            Code::value_invalid,
            fmt::format("{} is not a regular expression with two captures, so it finds no maps", quote(expression)),
            R"(Capture the column and the row, as in "map_(-?\\d+)_(-?\\d+)\\.tmx".)", Severity::error);
    for (const Disk::Entry& file : disk.entries(json.folder())) {
        const std::string name = to_text(file.path.filename());
        const std::optional<Point> place = name.starts_with('.') ? std::nullopt : pattern.match(name);
        if (!place || file.kind != Disk::Kind::file) continue;
        maps.push_back({to_text(file.path),
                        {place->x * multiplier.x + offset.x, place->y * multiplier.y + offset.y,
                         width.value_or(std::abs(multiplier.x)), height.value_or(std::abs(multiplier.y))},
                        line});
    }
}

}  // namespace

MapWorld read_world(const Disk& disk, const Path& path) {
    const Source source = Source::load(disk, path);
    source.require_text();
    JsonFile json{source, JsonFile::Dialect::tiled};
    return json.read([&](Json root) {
        MapWorld world{source.file};
        std::vector<MapWorld::Entry> matches;
        json.members(root, [&](std::string_view key, Json value) {
            if (key == "maps") json.items(value, [&](Json item) { add_entry(json, item, world.maps); });
            else if (key == "patterns") json.items(value, [&](Json item) { add_matches(disk, json, item, matches); });
        });
        std::ranges::move(matches, std::back_inserter(world.maps));
        world.problems = json.take_problems();
        return world;
    });
}

}  // namespace tilec
