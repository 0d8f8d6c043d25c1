#include "write/grid/json.hpp"

#include "base/text.hpp"
#include "write/json_values.hpp"

namespace tilec {

void print_rows(JsonWriter& json, const Chunk<Gid>& ids) {
    json.open_array();
    for (int y = ids.area.y; y < ids.area.bottom(); ++y) {
        json.open_array(JsonWriter::Layout::one_line);
        for (const Gid id : ids.row(y)) json.integer(id.number());
        json.close();
    }
    json.close();
}

void print_members(JsonWriter& json, const Properties& properties, std::initializer_list<std::string_view> own_keys,
                   const Path& folder, Losses& losses) {
    for (const Property& property : properties) {
        if (std::ranges::count(own_keys, property.name) == 0)
            print_plain_value(json.key(property.name), property, folder);
        else losses.add("properties named like its own keys", quote(property.name));
    }
}

}  // namespace tilec
