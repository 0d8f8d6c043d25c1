#include "diff/object_diff.hpp"

#include "base/text.hpp"
#include "diff/facts.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

struct LayerObject {
    const Object* object = nullptr;
    std::size_t layer = 0;  // The place of its layer among the pairs of layers.
};

// What became of the objects that a layer has in both maps.
struct Survivors {
    std::vector<const Object*> old_order;
    std::vector<std::string> old_ids, new_ids;  // Of those whose id changed.
};

class ObjectDiffer {
public:
    ObjectDiffer(const Versions& versions, const TileNames& tiles, std::span<const LayerPair> layers)
        : versions_{versions}, tiles_{tiles}, layers_{layers} {}

    std::vector<Change> run() const {
        std::vector<Change> changes;
        std::vector<Survivors> survivors(layers_.size());
        const Pairing<LayerObject> pairing = pair_objects();
        for (const auto& pair : pairing.pairs()) {
            const LayerObject *before = pair.before, *after = pair.after;
            if (std::optional<Change> change = compare_objects(pair)) changes.push_back(std::move(*change));
            if (!before || !after) continue;
            Survivors& layer = survivors[after->layer];
            if (before->layer == after->layer) layer.old_order.push_back(before->object);
            if (before->object->id == after->object->id) continue;
            layer.old_ids.push_back(std::to_string(before->object->id));
            layer.new_ids.push_back(std::to_string(after->object->id));
        }
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            Change change{Change::Kind::changed, Change::Subject::layer, label_of(layer_at(i)),
                          layer_at(i).layer->line};
            if (!std::ranges::is_sorted(survivors[i].old_order))
                change.fields.push_back({"order of objects", "as it was", "rearranged"});
            if (!survivors[i].new_ids.empty())
                change.fields.push_back(
                    {"object ids", join(survivors[i].old_ids, ", "), join(survivors[i].new_ids, ", ")});
            if (!change.fields.empty()) changes.push_back(std::move(change));
        }
        return changes;
    }

private:
    const PlacedLayer& layer_at(std::size_t index) const { return *layers_[index].latest; }

    std::vector<LayerObject> objects_of(Version version) const {
        std::vector<LayerObject> objects;
        for (std::size_t i = 0; i < layers_.size(); ++i)
            if (const PlacedLayer* placed = version == earlier ? layers_[i].before : layers_[i].after)
                for (const Object& object : placed->layer->objects) objects.push_back({&object, i});
        return objects;
    }

    Facts facts_in_map(const LayerObject& each, Version version) const {
        Facts facts = facts_of(*each.object, versions_.folders[version]);
        facts.push_back({"tile", tiles_.name(tiles_.key(each.object->gid, version))});
        return facts;
    }

    // Old maps have no ids, and the ids that the reader gives change when an object is inserted, so content is matched
    // first.
    Pairing<LayerObject> pair_objects() const {
        Pairing pairing{objects_of(earlier), objects_of(later)};
        const auto id = [](const LayerObject& each, Version) { return std::to_string(each.object->id); };
        const auto content = [&](const LayerObject& each, Version version) {
            return fingerprint(facts_in_map(each, version)) + std::to_string(each.layer);
        };
        pairing.match(
            [&](const LayerObject& each, Version version) { return id(each, version) + content(each, version); });
        pairing.match(content);
        pairing.match(id);
        return pairing;
    }

    std::optional<Change> compare_objects(const Pairing<LayerObject>::Pair& pair) const {
        const LayerObject *before = pair.before, *after = pair.after, &known = *pair.latest;
        const Object& object = *known.object;
        const auto layer_name = [&](const LayerObject& each) { return quote(layer_at(each.layer).path()); };
        Change change{.subject = Change::Subject::object, .line = object.line};
        if (before && after) {
            change.fields = compare(facts_in_map(*before, earlier), facts_in_map(*after, later));
            if (before->layer != after->layer)
                change.fields.push_back({"layer", layer_name(*before), layer_name(*after)});
            if (change.fields.empty()) return std::nullopt;
        } else {
            change.kind = after ? Change::Kind::added : Change::Kind::removed;
            change.fields = notable(facts_in_map(known, after ? later : earlier),
                                    facts_of(Object{.name = object.name}, {}), change.kind);
        }
        change.name = fmt::format("object {}{} in layer {}", object.id,
                                  object.name.empty() ? "" : " " + quote(object.name), layer_name(known));
        return change;
    }

    const Versions& versions_;
    const TileNames& tiles_;
    std::span<const LayerPair> layers_;
};

}  // namespace

std::vector<Change> diff_objects(const Versions& versions, const TileNames& tiles, std::span<const LayerPair> layers) {
    return ObjectDiffer{versions, tiles, layers}.run();
}

}  // namespace tilec
