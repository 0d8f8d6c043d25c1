#include "init/survey.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "init/words.hpp"
#include "level/derive.hpp"
#include "map/placement.hpp"
#include "project/batch.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace tilec {
namespace {

constexpr std::size_t sample_size = 16;
constexpr std::size_t most_boxes = 64;   // For each group in each map.
constexpr std::size_t most_props = 400;  // In each map.
constexpr std::size_t rare_tile = 4;     // A tile with no more cells than this may be a marker.
constexpr double largest_prop = 4;       // In tiles.
constexpr double nearly_empty = 0.03;    // The share of a layer's cells.

// Such as bodyType = static. Other text is more often a message, a command or the name of a picture.
bool states_a_kind(const Property& property) {
    constexpr auto endings = spellings("type", "kind", "class", "role", "tag", "entity", "collision");
    const std::string name = to_lower(property.name);
    return property.type == PropertyType::string && !property.text().empty() &&
           std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

class GroupCollector {
public:
    explicit GroupCollector(std::size_t map_count) : map_count_{map_count} {}

    void add_map(std::size_t index, SampleMap& sample) {
        index_ = index;
        for (const PlacedLayer& layer : sample.layers) {
            if (has_parallax(layer)) continue;
            add_objects(sample, layer);
            add_tiles(sample, layer);
        }
    }

    std::vector<Group> finish() {
        std::vector<Group> all;
        for (auto& entry : groups_) all.push_back(std::move(entry.second));
        return all;
    }

private:
    void add(Group::Kind kind, const std::string& selector, std::string_view name, const Subject& subject,
             const Group::InMap& members) {
        const std::string key = to_lower(selector);
        if (!groups_.contains(key) && !can_select(selector, subject)) return;
        Group& group = groups_[key];
        if (group.in.empty())
            group = {selector, kind, std::string{name}, subject.layer->layer->name,
                     std::vector<Group::InMap>(map_count_)};
        Group::InMap& here = group.in[index_];
        here.count += members.count;
        here.bare_shapes += members.bare_shapes;
        for (const Rect& box : members.boxes)
            if (here.boxes.size() < most_boxes) here.boxes.push_back(box);
    }

    // Adds the members to each group that their layer, class, name or properties put them in.
    void add_subject(const Subject& subject, const Group::InMap& members) {
        const auto add_named = [&](Group::Kind kind, std::string_view prefix, std::string_view name) {
            if (!trim(name).empty()) add(kind, fmt::format("{}:{}", prefix, name), name, subject, members);
        };
        add_named(subject.object ? Group::Kind::object_layer : Group::Kind::tile_layer, "layer",
                  subject.layer->layer->name);
        add_named(Group::Kind::label, "class", subject.class_name);
        add_named(Group::Kind::label, "name", subject.name);
        for (const Property& property : *subject.properties) {

            const std::string value = property.text();
            if (property.number()) continue;
            if (property.is_true()) add_named(Group::Kind::label, "property", property.name);
            else if (states_a_kind(property))
                add(Group::Kind::label, fmt::format("property:{}={}", property.name, value), value, subject, members);
        }
    }

    void add_objects(SampleMap& sample, const PlacedLayer& layer) {
        const Geometry& geometry = sample.map.geometry;
        for (const Object& object : layer.layer->objects) {
            if (object.shape == Shape::text) continue;
            const Subject subject = Subject::of_object(sample.map, layer, object);
            const Rect box = bounds_of(sample.map, object).moved(layer.appearance.offset);
            const std::string label = object.class_name + ' ' + object.name;
            const bool is_bare = object.gid.empty() && box.width + box.height > 0 &&
                                 (trim(label).empty() || hint_in(label, Topic::wall) || hint_in(label, Topic::floor));
            add_subject(subject, {1, is_bare ? 1U : 0U, {box}});
            if (box.width <= largest_prop * geometry.tile_width && box.height <= largest_prop * geometry.tile_height &&
                !is_bare && sample.props.size() < most_props)
                sample.props.push_back({subject, box});
        }
    }

    void add_tiles(SampleMap& sample, const PlacedLayer& layer) {
        const Map& map = sample.map;
        std::map<std::uint32_t, Group::InMap> tiles;
        double painted = 0;
        layer.layer->tiles.for_each([&](Cell cell, Gid gid) {
            Group::InMap& members = tiles[gid.number()];
            ++painted;
            if (++members.count <= most_boxes)
                members.boxes.push_back(map.geometry.bounds({cell.x, cell.y, 1, 1}).moved(layer.appearance.offset));
        });
        const bool holds_props = painted <= nearly_empty * static_cast<double>(map.area().count());
        for (const auto& [number, members] : tiles) {
            const Subject subject = Subject::of_tile(map, layer, Gid{number});
            if (!subject.tile) continue;
            add_subject(subject, members);
            const std::string& tileset = subject.tile.tileset().name;
            if (members.count <= rare_tile)
                add(Group::Kind::tile,
                    tileset.empty() ? fmt::format("gid:{}", number)
                                    : fmt::format("tile:{}:{}", tileset, subject.tile.id),
                    "", subject, members);
            for (const Rect& box : members.boxes)
                if (holds_props && sample.props.size() < most_props) sample.props.push_back({subject, box});
        }
    }

    std::size_t map_count_, index_ = 0;
    std::map<std::string, Group> groups_;  // By the selector in lower case.
};

void read_all_maps(Workspace& workspace, const Path& folder, Survey& survey) {
    std::vector<Input> inputs = workspace.search(folder).maps;
    // A map with settings of its own, further down, will not use these.
    std::erase_if(inputs, [&](const Input& input) {
        const SettingsSource& source = workspace.settings_of(input.file);
        return source.file() && is_in_folder(source.folder(), folder);
    });
    std::vector<std::optional<FileReport>> reports(inputs.size());
    std::vector<Geometry> geometries(inputs.size());
    std::vector<std::set<std::string>> names(inputs.size());
    parallel_for(inputs.size(), [&](std::size_t i) {
        reports[i] = process_map(workspace, inputs[i], [&](const LoadedMap& loaded, FileReport&) {
            derive_level(loaded.map);  // It fails for a map that is past a limit.
            geometries[i] = loaded.map.geometry;
            for_each_layer(loaded.map.layers, [&](const Layer& layer) {
                for (const Object& object : layer.objects) names[i].insert(object.name);
            });
        });
    });

    std::set<Path> readable;
    for (std::size_t i = 0; i < inputs.size(); ++i)
        if (reports[i] && !reports[i]->has_failed()) readable.insert(inputs[i].file);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (!reports[i]) continue;
        const Path& file = inputs[i].file;
        const Path source = Path{file}.replace_extension(".tmx");
        if (source != file && readable.contains(source)) survey.exports.push_back(relative_text(file, folder));
        else if (!readable.contains(file)) survey.unreadable.push_back(std::move(*reports[i]));
        else survey.maps.push_back({inputs[i], relative_text(file, folder), geometries[i]});
        survey.object_names.merge(names[i]);
    }
    survey.object_names.erase("");
}

}  // namespace

std::size_t Group::map_count() const {
    return static_cast<std::size_t>(std::ranges::count_if(in, [](const InMap& here) { return here.count > 0; }));
}

std::size_t Group::member_count() const {
    std::size_t count = 0;
    for (const InMap& here : in) count += here.count;
    return count;
}

bool can_select(const std::string& selector, const Subject& subject) {
    try {
        return printable(selector) == selector && Selector{selector}.matches(subject);
    } catch (const UsageError&) {
        return false;
    }
}

std::vector<std::size_t> spread_indices(std::size_t count, std::size_t most) {
    std::vector<std::size_t> indices(std::min(count, most));
    for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = i * count / indices.size();
    return indices;
}

Survey survey_project(Workspace& workspace, const Path& folder) {
    Survey survey;
    read_all_maps(workspace, normal_path(folder), survey);
    const std::vector<std::size_t> chosen = spread_indices(survey.maps.size(), sample_size);
    GroupCollector groups{chosen.size()};
    for (const std::size_t index : chosen) {
        SampleMap& sample = survey.sample.emplace_back();
        sample.path = survey.maps[index].path;
        sample.map = load(workspace, survey.maps[index].input).map;
        sample.layers = flatten(sample.map.layers);
        Provenance provenance = derive_level(sample.map).provenance;
        sample.matches = std::move(provenance.matches);
        sample.candidates = std::move(provenance.candidates);
        groups.add_map(survey.sample.size() - 1, sample);
    }
    survey.groups = groups.finish();
    return survey;
}

}  // namespace tilec
