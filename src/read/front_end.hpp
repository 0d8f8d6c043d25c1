#pragma once

#include "map/map.hpp"
#include "read/source.hpp"

#include <functional>

// The XML and JSON readers. They give what a file says and no more: resolve.hpp applies templates and classes.
// All throw a Failure with file and line.
namespace tilec {

// What a front end needs from outside its own file.
struct Links {
    std::function<std::shared_ptr<const Template>(const FileRef&)> find_template;
    std::function<void(Tileset&)> resolve_embedded;
};

Map read_xml_map(Source source, const Links& links);
Tileset read_xml_tileset(Source source, const Links& links);
Template read_xml_template(Source source, const Links& links);
std::vector<ClassType> read_xml_object_types(Source source);
// The name of the first element, or nothing if the text is not well-formed.
std::optional<std::string> xml_root_name(const Source& source);

Map read_json_map(const Source& source, const Links& links);
Tileset read_json_tileset(const Source& source, const Links& links);
Template read_json_template(const Source& source, const Links& links);

}  // namespace tilec
