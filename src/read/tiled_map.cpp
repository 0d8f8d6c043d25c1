#include "read/tiled_map.hpp"

#include "read/resolve.hpp"

namespace tilec {

Map read_tiled_map(Source source, Library& library) {
    const std::shared_ptr<const Project> project = library.project_for(to_path(source.file).parent_path());
    const Links links = library.links(*project);
    Map map = source.syntax() == Syntax::xml ? read_xml_map(std::move(source), links) : read_json_map(source, links);
    map.project = project;
    resolve(map, library);
    return map;
}

}  // namespace tilec
