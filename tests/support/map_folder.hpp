#pragma once

#include "read/input.hpp"
#include "support/scratch.hpp"

namespace tilec::test {

// A scratch folder in which maps are written and read.
class MapFolder : public Scratch {
public:
    // Copies the contents of a folder of tests/data.
    void copy_data(const Path& name) const;
    void write_png(const Path& name, int width, int height) const;

    Map read(const Path& name, const GridSettings& settings = {}) const;
    Map read(const Path& name, std::string_view bytes, const GridSettings& settings = {}) const;
    // Why the file is not read. Throws a std::logic_error if it is.
    Finding refusal(const Path& name, std::string_view bytes) const;
};

// A map of 2 by 2 cells of 16 pixels, whose first line is its start tag. `fields` are added to its own.
std::string tmx_map(std::string_view body, std::string_view fields = R"(orientation="orthogonal")");
std::string json_map(std::string_view members);

Map read_tmx(std::string_view body, std::string_view fields = R"(orientation="orthogonal")");
Map read_json(std::string_view members);

// The gids of a layer with one chunk.
std::vector<std::uint32_t> gids_of(const Layer& layer);
// Throws a std::logic_error if there is none.
const Property& property_of(const Properties& properties, std::string_view name);

}  // namespace tilec::test
