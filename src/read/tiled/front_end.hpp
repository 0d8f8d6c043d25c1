#pragma once

#include "map/map.hpp"
#include "read/source.hpp"
#include "read/tiled/links.hpp"

// The XML and JSON readers. They give what a file says and no more: resolve.hpp applies templates and classes.
// All throw a Failure with file and line.
namespace tilec {

Map read_xml_map(Source source, const Links& links);
Tileset read_xml_tileset(Source source, const Links& links);
Template read_xml_template(Source source, const Links& links);
Project read_xml_object_types(Source source);

Map read_json_map(const Source& source, const Links& links);
Tileset read_json_tileset(const Source& source, const Links& links);
Template read_json_template(const Source& source, const Links& links);

}  // namespace tilec
