#include "diff/diff.hpp"

#include "base/text.hpp"
#include "diff/cell_diff.hpp"
#include "diff/facts.hpp"

#include <fmt/core.h>
#include <set>

namespace tilec {
namespace {

using Kind = Change::Kind;
using Subject = Change::Subject;

std::string label_of(const PlacedLayer& placed) {
    return (placed.layer->kind == LayerKind::group ? "group " : "layer ") + quote(placed.path());
}

// A group's appearance shows in its layers, so only a group with a class or properties is a thing of its own.
std::vector<PlacedLayer> layers_and_groups(const Map& map) {
    std::vector<PlacedLayer> all = flatten(map.layers);
    for_each_layer(map.layers, [&](const Layer& layer) {
        if (layer.kind == LayerKind::group && !(layer.class_name.empty() && layer.properties.empty()))
            all.push_back({&layer});
    });
    return all;
}

Pairing<PlacedLayer> pair_layers(const Versions& versions) {
    Pairing pairing{layers_and_groups(*versions.maps[earlier]), layers_and_groups(*versions.maps[later])};
    const auto match = [&](const auto& likeness) {
        pairing.match([&](const PlacedLayer& placed, Version) {
            return fmt::format("{} {}", name_of(placed.layer->kind), likeness(placed));
        });
    };
    match([](const PlacedLayer& placed) { return fmt::format("{} {}", placed.layer->id, placed.path()); });
    match([](const PlacedLayer& placed) { return placed.path(); });
    match([](const PlacedLayer& placed) { return placed.layer->name; });
    match([](const PlacedLayer& placed) { return placed.layer->id; });
    return pairing;
}

struct PlacedObject {
    const Object* object = nullptr;
    std::size_t layer = 0;  // The place of its layer among the pairs of layers.
};

class Differ {
public:
    Differ(const Map& before, const Map& after)
        : versions_{{&before, &after}, {to_path(before.file).parent_path(), to_path(after.file).parent_path()}},
          tile_names_{versions_}, layer_pairing_{pair_layers(versions_)}, layers_{layer_pairing_.pairs()} {}

    std::vector<Change> run() && {
        const Map& after = *versions_.maps[later];
        note(Subject::map, "map", after.line, compare_facts(*versions_.maps[earlier], after));
        for (const auto& pair : tile_names_.tilesets())
            compare_tilesets(pair.before ? *pair.before : nullptr, pair.after ? *pair.after : nullptr);
        compare_layer_order();
        for (const auto& pair : layers_) compare_layers(pair.before, pair.after);
        compare_objects();
        return std::move(changes_);
    }

private:
    template <class Thing>
    std::vector<FieldChange> compare_facts(const Thing& before, const Thing& after) const {
        return compare(facts_of(before, versions_.folders[earlier]), facts_of(after, versions_.folders[later]));
    }

    void note(Subject subject, std::string name, int line, std::vector<FieldChange> fields) {
        if (!fields.empty()) changes_.push_back({Kind::changed, subject, std::move(name), line, std::move(fields)});
    }

    void compare_tilesets(const Tileset* before, const Tileset* after) {
        const Tileset& known = after ? *after : *before;
        const std::string label = "tileset " + quote(known.name);
        if (!before || !after)
            return changes_.push_back({after ? Kind::added : Kind::removed, Subject::tileset, label, known.line});
        if (before == after) return;
        note(Subject::tileset, label, known.line, compare_facts(*before, *after));

        std::set<std::uint32_t> ids;
        for (const Tileset* tileset : {before, after})
            for (const Tile& tile : tileset->tiles) ids.insert(tile.id);
        const Tile bare;
        for (const std::uint32_t id : ids) {
            const Tile *was = before->find(id), *is = after->find(id);
            note(Subject::tile, fmt::format("tile {} of {}", id, label), is ? is->line : known.line,
                 compare_facts(was ? *was : bare, is ? *is : bare));
        }
    }

    void compare_layer_order() {
        std::vector<const PlacedLayer*> order;
        for (const auto& pair : layers_)
            if (pair.before && pair.after && pair.after->layer->kind != LayerKind::group) order.push_back(pair.before);
        if (std::ranges::is_sorted(order)) return;
        const auto list = [&] {
            std::vector<std::string> names(order.size());
            std::ranges::transform(order, names.begin(), [](const auto* placed) { return quote(placed->path()); });
            return join(names, ", ");
        };
        const std::string now = list();
        std::ranges::sort(order);
        note(Subject::map, "map", versions_.maps[later]->line, {{"order of layers", list(), now}});
    }

    void compare_layers(const PlacedLayer* before, const PlacedLayer* after) {
        const PlacedLayer& known = after ? *after : *before;
        const std::string label = label_of(known);
        if (!before || !after) {
            const Facts contents = contents_of(known, after ? later : earlier);
            return changes_.push_back({after ? Kind::added : Kind::removed, Subject::layer, label, known.layer->line,
                                       after ? compare({}, contents) : compare(contents, {})});
        }
        std::vector<FieldChange> fields = compare_facts(*before, *after);
        if (before->path() != after->path())
            fields.insert(fields.begin(), {"name", quote(before->path()), quote(after->path())});
        note(Subject::layer, label, known.layer->line, std::move(fields));

        const auto tile = [&](TileKey key) { return key == CellRegion::various ? "various" : tile_names_.name(key); };
        for (const CellRegion& region : changed_regions(before->layer->tiles, after->layer->tiles, tile_names_))
            changes_.push_back({Kind::changed,
                                Subject::cells,
                                label,
                                known.layer->line,
                                {{"tile", tile(region.before), tile(region.after)}},
                                region});
    }

    // Only those facts that differ from the `blank` thing's.
    static Facts notable(const Facts& facts, const Facts& blank) {
        Facts kept;
        for (FieldChange& field : compare(blank, facts))
            kept.push_back({std::move(field.field), std::move(field.after)});
        return kept;
    }

    Facts contents_of(const PlacedLayer& placed, Version version) const {
        const Layer blank{.kind = placed.layer->kind};
        Facts facts = notable(facts_of(placed, versions_.folders[version]), facts_of(PlacedLayer{&blank}, {}));
        std::size_t cells = 0;
        placed.layer->tiles.for_each([&](Cell, Gid gid) { cells += gid.empty() ? 0 : 1; });
        if (placed.layer->kind == LayerKind::tiles) facts.insert(facts.begin(), {"painted", count_of(cells, "cell")});
        return facts;
    }

    std::vector<PlacedObject> objects_of(Version version) const {
        std::vector<PlacedObject> objects;
        for (std::size_t i = 0; i < layers_.size(); ++i)
            if (const PlacedLayer* placed = version == earlier ? layers_[i].before : layers_[i].after)
                for (const Object& object : placed->layer->objects) objects.push_back({&object, i});
        return objects;
    }

    const PlacedLayer& layer_at(std::size_t index) const {
        return layers_[index].after ? *layers_[index].after : *layers_[index].before;
    }

    Facts facts_in_map(const PlacedObject& placed, Version version) const {
        Facts facts = facts_of(*placed.object, versions_.folders[version]);
        facts.push_back({"tile", tile_names_.name(tile_names_.key(placed.object->gid, version))});
        return facts;
    }

    // Old maps have no ids, and those handed out shift when an object is inserted, so content counts for more.
    Pairing<PlacedObject> pair_objects() const {
        Pairing pairing{objects_of(earlier), objects_of(later)};
        const auto id = [](const PlacedObject& placed, Version) { return std::to_string(placed.object->id); };
        const auto content = [&](const PlacedObject& placed, Version version) {
            return fingerprint(facts_in_map(placed, version)) + std::to_string(placed.layer);
        };
        const auto title = [](const PlacedObject& placed, Version) {
            return placed.object->name + '\0' + placed.object->class_name;
        };
        pairing.match([&](const PlacedObject& placed, Version version) {
            return id(placed, version) + content(placed, version);
        });
        pairing.match(content);
        pairing.match([&](const PlacedObject& placed, Version version) {
            return title(placed, version) + '\0' + id(placed, version);
        });
        pairing.match(id);
        return pairing;
    }

    void compare_objects() {
        const Pairing<PlacedObject> pairing = pair_objects();
        std::vector<std::vector<const Object*>> kept(layers_.size());
        std::vector<std::vector<FieldChange>> new_ids(layers_.size());
        for (const auto& pair : pairing.pairs()) {
            compare_objects(pair.before, pair.after);
            if (!pair.before || !pair.after) continue;
            if (pair.before->layer == pair.after->layer) kept[pair.after->layer].push_back(pair.before->object);
            if (pair.before->object->id != pair.after->object->id)
                new_ids[pair.after->layer].push_back(
                    {{}, std::to_string(pair.before->object->id), std::to_string(pair.after->object->id)});
        }
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            std::vector<FieldChange> fields;
            if (!std::ranges::is_sorted(kept[i])) fields.push_back({"order of objects", "", "changed"});
            if (!new_ids[i].empty()) fields.push_back(listed("object ids", new_ids[i]));
            note(Subject::layer, label_of(layer_at(i)), layer_at(i).layer->line, std::move(fields));
        }
    }

    static FieldChange listed(std::string field, const std::vector<FieldChange>& parts) {
        FieldChange all{std::move(field)};
        for (const FieldChange& part : parts) {
            all.before += (all.before.empty() ? "" : ", ") + part.before;
            all.after += (all.after.empty() ? "" : ", ") + part.after;
        }
        return all;
    }

    void compare_objects(const PlacedObject* before, const PlacedObject* after) {
        const PlacedObject& known = after ? *after : *before;
        const Object& object = *known.object;
        const auto layer_name = [&](const PlacedObject* placed) { return quote(layer_at(placed->layer).path()); };
        Change change{.subject = Subject::object, .line = object.line};
        if (before && after) {
            change.fields = compare(facts_in_map(*before, earlier), facts_in_map(*after, later));
            if (before->layer != after->layer)
                change.fields.push_back({"layer", layer_name(before), layer_name(after)});
            if (change.fields.empty()) return;
        } else {
            const Facts facts =
                notable(facts_in_map(known, after ? later : earlier), facts_of(Object{.name = object.name}, {}));
            change.kind = after ? Kind::added : Kind::removed;
            change.fields = after ? compare({}, facts) : compare(facts, {});
        }
        change.name = fmt::format("object {}{} in layer {}", object.id,
                                  object.name.empty() ? "" : " " + quote(object.name), layer_name(&known));
        changes_.push_back(std::move(change));
    }

    Versions versions_;
    TileNames tile_names_;
    Pairing<PlacedLayer> layer_pairing_;
    std::vector<Pairing<PlacedLayer>::Pair> layers_;
    std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> diff(const Map& before, const Map& after) {
    return Differ{before, after}.run();
}

}  // namespace tilec
