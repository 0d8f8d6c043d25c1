#include "read/tiled_map.hpp"

#include "read/resolve.hpp"
#include "read/skeleton.hpp"

namespace tilec {
namespace {

Map read_front_end(Source source, const Links& links) {
    return source.syntax() == Syntax::xml ? read_xml_map(std::move(source), links) : read_json_map(source, links);
}

// Nothing if the map has no skeleton, or if that turns out not to be true to it.
std::optional<Map> read_skeleton(const Source& whole, Links links) {
    std::optional<Skeleton> skeleton = Skeleton::of(whole);
    if (!skeleton) return std::nullopt;
    links.skeleton = &*skeleton;
    try {
        Map map = read_front_end(std::move(skeleton->source), links);
        if (skeleton->is_all_claimed()) return map;
    } catch (const Failure&) {
        whole.refuse_conflict_markers();
        if (skeleton->is_all_claimed()) throw;
    }
    return std::nullopt;
}

Map read_unresolved(Source source, const Links& links) {
    std::optional<Map> map = read_skeleton(source, links);
    return map ? std::move(*map) : read_front_end(std::move(source), links);
}

}  // namespace

Map read_tiled_map(Source source, Library& library) {
    const std::shared_ptr<const Project> project = library.project_for(to_path(source.file).parent_path());
    Map map = read_unresolved(std::move(source), library.links(*project));
    map.project = project;
    resolve(map, library);
    return map;
}

}  // namespace tilec
