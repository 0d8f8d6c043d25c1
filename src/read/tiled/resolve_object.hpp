#pragma once

#include "map/tileset.hpp"
#include "read/types/classes.hpp"

#include <unordered_map>

namespace tilec {

// Notes which fields the object states itself, and takes the others from its template, except the gid.
void apply_template_fields(Object& object);

// Hands properties down to the objects of one file: from class, tile and template, weakest first.
class ObjectResolver {
public:
    ObjectResolver(const Project& project, const std::string& file)
        : inheritance{project}, folder{to_path(file).parent_path()} {}

    // The template's fields are already applied; `tile` is that of the object's gid, if it has data.
    void resolve(Object& object, const Tile* tile);

    Inheritance inheritance;
    const Path folder;

private:
    const Properties& properties_of(const Template& base);

    std::unordered_map<const Template*, Properties> templates_;
};

}  // namespace tilec
