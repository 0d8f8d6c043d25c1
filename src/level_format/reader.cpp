#include "level/derive.hpp"
#include "level_format/encoding.hpp"
#include "level_format/level_fields.hpp"
#include "level_format/level_file.hpp"
#include "map/tile_table.hpp"
#include "read/locating.hpp"

namespace tilec {
namespace {

// Puts the layers back into their groups. The appearance that groups gave them stays with the layers.
class LayerTree {
public:
    explicit LayerTree(fields::FlatLayers<Layer>& flat) : flat_{flat} {}

    std::vector<Layer> build() && {
        for (auto& [layer, appearance, names, group] : flat_.layers) {
            // Groups are listed in drawing order too, so those before this one that are not open yet are empty.
            if (group) open_groups_before(static_cast<std::size_t>(*group) + 1);
            layer.appearance = appearance;
            children_of(group).push_back(std::move(layer));
        }
        open_groups_before(flat_.groups.size());
        return std::move(top_);
    }

private:
    std::vector<Layer>& children_of(std::optional<int> group, int depth = 0) {
        limits::require(depth, limits::nesting, "the depth of nesting");
        if (!group) return top_;
        const auto index = static_cast<std::size_t>(*group);
        return children_of(flat_.groups[index].group, depth + 1)[positions_[index]].layers;
    }

    void open_groups_before(std::size_t end) {
        while (positions_.size() < end) {
            auto& group = flat_.groups[positions_.size()];
            std::vector<Layer>& siblings = children_of(group.group, 1);
            positions_.push_back(siblings.size());
            siblings.emplace_back(std::move(group.layer)).kind = LayerKind::group;
        }
    }

    fields::FlatLayers<Layer>& flat_;
    std::vector<std::size_t> positions_;  // Of each open group, among its siblings.
    std::vector<Layer> top_;
};

// Fills in what follows from the layers: the next free ids, the tiles in use, and the objects that markers name.
void index_layers(Map& map, Provenance& provenance, const RecordReader::File& file) {
    std::unordered_map<int, MapPart> objects;
    TileTable<std::uint8_t> used;
    map.next_layer_id = map.next_object_id = 1;
    for_each_layer(map.layers, [&](const Layer& layer) {
        map.next_layer_id = std::max(map.next_layer_id, layer.id + 1);
        for (const std::uint32_t number : tiles_in(layer.tiles)) used[number] = 1;
        for (const Object& object : layer.objects) {
            map.next_object_id = std::max(map.next_object_id, object.id + 1);
            used[object.gid.number()] = 1;
            objects.try_emplace(object.id, MapPart{.layer = &layer, .object = &object});
        }
    });
    used[0] = 0;
    provenance.used_tiles = used.numbers();
    for (const auto& [line, id] : file.markers)
        provenance.sources.emplace_back(id ? objects[*id] : MapPart{}).line = line;
}

}  // namespace

LevelFile read_level(const Source& source, Library& library) {
    const Document document = read_level_document(source);
    return locating({source.file, 1}, [&] {
        LevelFile result{{.file = source.file}};
        Map& map = result.map;
        Level& level = result.derived.level;
        RecordReader::File file{document, source.file, to_path(source.file).parent_path(),
                                library,  level.area,  {{1, {}}}};
        RecordReader root{file, document.root, "level"};
        fields::FlatLayers<Layer> flat;
        fields::level_file(root, map, level, flat);

        map.geometry = level.geometry;
        map.layers = LayerTree{flat}.build();
        std::ranges::stable_sort(map.tilesets, {}, &MapTileset::first_gid);
        index_layers(map, result.derived.provenance, file);
        set_boundaries(level, map);
        return result;
    });
}

}  // namespace tilec
