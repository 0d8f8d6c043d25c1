#include "read/world_reader.hpp"

#include "read/json_file.hpp"

#include <cmath>
#include <re2/re2.h>

namespace tilec {
namespace {

MapWorld::Entry read_entry(JsonFile& json, Json value) {
    MapWorld::Entry entry{.line = json.line()};
    json.fields(value, [&](const Field& field) {
        if (field.name == "fileName") entry.file = FileRef::resolve(field.text, json.folder()).path;
        else if (field.name == "x") entry.bounds.x = field.real();
        else if (field.name == "y") entry.bounds.y = field.real();
        else if (field.name == "width") entry.bounds.width = field.real();
        else if (field.name == "height") entry.bounds.height = field.real();
    });
    if (entry.file.empty()) throw Field{"fileName", ""}.invalid("the path of a map");
    return entry;
}

void add_matches(JsonFile& json, Json value, std::vector<MapWorld::Entry>& maps) {
    const int line = json.line();
    std::string expression;
    Point multiplier{1, 1}, offset;
    std::optional<double> width, height;
    json.fields(value, [&](const Field& field) {
        if (field.name == "regexp") expression = field.text;
        else if (field.name == "multiplierX") multiplier.x = field.real();
        else if (field.name == "multiplierY") multiplier.y = field.real();
        else if (field.name == "offsetX") offset.x = field.real();
        else if (field.name == "offsetY") offset.y = field.real();
        else if (field.name == "mapWidth") width = field.real();
        else if (field.name == "mapHeight") height = field.real();
    });
    const RE2 pattern{expression, RE2::Quiet};
    if (!pattern.ok()) throw Field{"regexp", expression}.invalid("a pattern that RE2 takes (" + pattern.error() + ")");
    if (pattern.NumberOfCapturingGroups() != 2)
        throw Field{"regexp", expression}.invalid("a pattern with two captures, for x and y");
    for (const Path& file : list_folder(json.folder())) {
        int x = 0, y = 0;
        if (!RE2::PartialMatch(to_text(file.filename()), pattern, &x, &y)) continue;
        maps.push_back({to_text(file),
                        {x * multiplier.x + offset.x, y * multiplier.y + offset.y,
                         width.value_or(std::abs(multiplier.x)), height.value_or(std::abs(multiplier.y))},
                        line});
    }
}

}  // namespace

MapWorld read_world(const Path& path) {
    const Source source = Source::load(path);
    source.require_text();
    JsonFile json{source};
    return json.read([&](Json root) {
        MapWorld world{source.file};
        std::vector<MapWorld::Entry> matches;
        json.members(root, [&](std::string_view key, Json value) {
            if (key == "maps") json.items(value, [&](Json item) { world.maps.push_back(read_entry(json, item)); });
            else if (key == "patterns") json.items(value, [&](Json item) { add_matches(json, item, matches); });
        });
        std::ranges::move(matches, std::back_inserter(world.maps));
        return world;
    });
}

}  // namespace tilec
