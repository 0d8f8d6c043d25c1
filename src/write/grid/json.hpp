#pragma once

#include "base/json_writer.hpp"
#include "write/grid/source.hpp"

// What the writers of the three kinds of grid JSON share.
namespace tilec {

// An array of rows, one a line, without flips.
void print_rows(JsonWriter& json, const Chunk<Gid>& ids);

// As members of the open object. One whose name is among the format's `own_keys` is lost.
void print_members(JsonWriter& json, const Properties& properties, std::initializer_list<std::string_view> own_keys,
                   const Path& folder, Losses& losses);

}  // namespace tilec
