#include "base/text.hpp"
#include "init/guesses.hpp"
#include "map/placement.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace tilec {
namespace {

constexpr double least_for_doors = 5;  // Points.

// The objects of one class, name or layer that have text in one property.
struct MapLink {
    std::string property, name;
    std::vector<const Object*> objects;
    std::vector<Group::InMap> in;
    std::size_t naming_maps = 0;
};

std::string map_stem(std::string_view path) {
    return to_text(to_path(path).stem());
}

std::map<std::string, MapLink> find_links(const Survey& survey) {
    std::set<std::string> stems;
    for (const Survey::Entry& entry : survey.maps) stems.insert(map_stem(entry.path));
    std::map<std::string, MapLink> links;  // By selector.
    for (std::size_t i = 0; i < survey.sample.size(); ++i) {
        const SampleMap& sample = survey.sample[i];
        const auto add = [&](const PlacedLayer& layer, const Object& object, const Property& property) {
            const auto [kind, name] = !object.class_name.empty() ? std::pair{"class", object.class_name}
                                      : !object.name.empty()     ? std::pair{"name", object.name}
                                                                 : std::pair{"layer", layer.layer->name};
            const std::string selector = fmt::format("{}:{} & property:{}", kind, name, property.name);
            if (!can_select(selector, Subject::of_object(sample.map, layer, object))) return;
            MapLink& link = links.try_emplace(selector, MapLink{property.name, name}).first->second;
            link.objects.push_back(&object);
            link.in.resize(survey.sample.size());
            ++link.in[i].count;
            link.in[i].boxes.push_back(bounds_of(sample.map, object).moved(layer.appearance.offset));
            const std::string text = property.text();
            if (stems.contains(map_stem(text)) && map_stem(text) != map_stem(sample.path)) ++link.naming_maps;
        };
        for (const PlacedLayer& layer : sample.layers)
            for (const Object& object : layer.layer->objects)
                for (const Property& property : object.properties)
                    // A bare number says too little, even where the maps are called 1 and 2.
                    if ((property.type == PropertyType::string || property.type == PropertyType::file) &&
                        !property.number() && !property.text().empty())
                        add(layer, object, property);
    }
    return links;
}

// The property for which most of the doors pass a test, if at least half do.
template <class Test>
std::string commonest_property(const MapLink& link, Test&& test) {
    std::map<std::string, std::size_t> counts;
    for (const Object* object : link.objects)
        for (const Property& property : object->properties)
            if (property.name != link.property && test(property)) ++counts[property.name];
    const auto best = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return best != counts.end() && 2 * best->second >= link.objects.size() ? best->first : "";
}

void find_arrival_properties(const Survey& survey, const MapLink& link, DoorGuess& guess) {
    guess.target_property = commonest_property(link, [&](const Property& property) {
        return !property.number() && survey.object_names.contains(property.text());
    });
    int largest = 0;  // A coordinate beyond this is in pixels.
    for (const Survey::Entry& entry : survey.maps)
        largest = std::max({largest, entry.geometry.width, entry.geometry.height});
    const auto coordinate = [&](std::string_view letter, std::string_view word) {
        return commonest_property(link, [&](const Property& property) {
            const std::string name = to_lower(property.name);
            return (name.ends_with(letter) || name.ends_with(word)) && property.number().value_or(largest) < largest;
        });
    };
    const std::string column = coordinate("x", "column"), row = coordinate("y", "row");
    if (column.empty() || row.empty()) return;
    guess.column_property = column;
    guess.row_property = row;
}

}  // namespace

std::optional<DoorGuess> guess_doors(const Survey& survey) {
    std::optional<DoorGuess> best;
    for (const auto& [selector, link] : find_links(survey)) {
        if (link.naming_maps == 0) continue;
        Option option{selector};
        option.add_word(hint_in(link.name + ' ' + link.property, Topic::door));
        option.add(Clue::names_map, link.naming_maps, link.objects.size());
        if (option.score() < (best ? best->select.score() : least_for_doors)) continue;
        best = {.select = std::move(option),
                .map_property = link.property,
                .doors = {selector, Group::Kind::label, link.name, link.name, link.in}};
        find_arrival_properties(survey, link, *best);
    }
    return best;
}

}  // namespace tilec
