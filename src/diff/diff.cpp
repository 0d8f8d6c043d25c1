#include "diff/diff.hpp"

#include "base/text.hpp"
#include "diff/cell_diff.hpp"
#include "diff/facts.hpp"
#include "diff/object_diff.hpp"

#include <fmt/core.h>
#include <set>

namespace tilec {
namespace {

using Kind = Change::Kind;
using Subject = Change::Subject;

class Differ {
public:
    Differ(const Map& before, const Map& after)
        : versions_{{&before, &after}, {to_path(before.file).parent_path(), to_path(after.file).parent_path()}},
          tile_names_{versions_}, layer_pairing_{pair_layers(versions_)}, layers_{layer_pairing_.pairs()} {}

    std::vector<Change> run() && {
        const Map& after = *versions_.maps[later];
        note(Subject::map, "map", after.line, compare_facts(*versions_.maps[earlier], after));
        for (const auto& pair : tile_names_.tilesets()) compare_tilesets(pair);
        compare_layer_order();
        for (const auto& pair : layers_) compare_layers(pair);
        std::ranges::move(diff_objects(versions_, tile_names_, layers_), std::back_inserter(changes_));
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

    void compare_tilesets(const Pairing<const Tileset*>::Pair& pair) {
        const Tileset& known = **pair.latest;
        const std::string label = "tileset " + quote(known.name);
        if (!pair.before || !pair.after)
            return changes_.push_back({pair.after ? Kind::added : Kind::removed, Subject::tileset, label, known.line});
        const Tileset *before = *pair.before, *after = *pair.after;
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

    void compare_layers(const LayerPair& pair) {
        const PlacedLayer *before = pair.before, *after = pair.after, &known = *pair.latest;
        const std::string label = label_of(known);
        if (!before || !after) {
            const Kind kind = after ? Kind::added : Kind::removed;
            return changes_.push_back({kind, Subject::layer, label, known.layer->line, describe_layer(known, kind)});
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

    std::vector<FieldChange> describe_layer(const PlacedLayer& placed, Kind kind) const {
        const Layer blank{.kind = placed.layer->kind};
        Facts facts = facts_of(placed, versions_.folders[kind == Kind::added ? later : earlier]);
        std::size_t cells = 0;
        placed.layer->tiles.for_each([&](Cell, Gid gid) { cells += gid.empty() ? 0 : 1; });
        if (cells > 0) facts.insert(facts.begin(), {"painted", count_of(cells, "cell")});
        return notable(facts, facts_of(PlacedLayer{&blank}, {}), kind);
    }

    Versions versions_;
    TileNames tile_names_;
    Pairing<PlacedLayer> layer_pairing_;
    std::vector<LayerPair> layers_;
    std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> diff(const Map& before, const Map& after) {
    return Differ{before, after}.run();
}

}  // namespace tilec
