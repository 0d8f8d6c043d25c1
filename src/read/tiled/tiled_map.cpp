#include "read/tiled/tiled_map.hpp"

#include "read/tiled/resolve.hpp"
#include "read/tiled/stripped_map.hpp"

namespace tilec {
namespace {

Map read_front_end(Source source, const Links& links) {
    return source.syntax() == Syntax::xml ? read_xml_map(std::move(source), links) : read_json_map(source, links);
}

// Nothing if stripping saves too little, or took out text that was not a layer's cells.
std::optional<Map> read_stripped(const Source& whole, Links links) {
    std::optional<StrippedMap> stripped = StrippedMap::of(whole);
    if (!stripped) return std::nullopt;
    links.stripped = &*stripped;
    try {
        Map map = read_front_end(std::move(stripped->source), links);
        if (stripped->is_all_claimed()) return map;
    } catch (const Failure&) {
        whole.refuse_conflict_markers();
        if (stripped->is_all_claimed()) throw;
    }
    return std::nullopt;
}

Map read_unresolved(Source source, const Links& links) {
    std::optional<Map> map = read_stripped(source, links);
    return map ? std::move(*map) : read_front_end(std::move(source), links);
}

}  // namespace

Map read_tiled_map(Source source, Library& library, const Path& types_file, LostTilesets lost) {
    const std::shared_ptr<const Project> project = library.project_for(to_path(source.file).parent_path(), types_file);
    Map map = read_unresolved(std::move(source), library.links(*project));
    map.project = project;
    resolve(map, library, lost);
    return map;
}

}  // namespace tilec
