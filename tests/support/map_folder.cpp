#include "support/map_folder.hpp"

#include "base/image_codec.hpp"

#include <fmt/core.h>
#include <stdexcept>

namespace tilec::test {

void MapFolder::copy_data(const Path& name) const {
    std::filesystem::copy(Path{TILEC_SOURCE_DIR} / "tests/data" / name, path(),
                          std::filesystem::copy_options::recursive);
}

void MapFolder::write_png(const Path& name, int width, int height) const {
    const std::vector<std::uint8_t> white(static_cast<std::size_t>(width) * height * 4, 255);
    write(name, encode_png(white, {width, height}));
}

Map MapFolder::read(const Path& name, const GridSettings& settings) const {
    Library library{system_disk()};
    return load_map(Source::load(system_disk(), path() / name), library, settings);
}

Map MapFolder::read(const Path& name, std::string_view bytes, const GridSettings& settings) const {
    write(name, bytes);
    return read(name, settings);
}

Finding MapFolder::refusal(const Path& name, std::string_view bytes) const {
    try {
        read(name, bytes);
    } catch (const Failure& failure) {
        return failure.finding;
    }
    throw std::logic_error{"the file was read"};
}

std::string tmx_map(std::string_view body, std::string_view fields) {
    return fmt::format("<map width=\"2\" height=\"2\" tilewidth=\"16\" tileheight=\"16\" {}>\n{}\n</map>\n", fields,
                       body);
}

std::string json_map(std::string_view members) {
    return fmt::format("{{\"width\": 2, \"height\": 2, \"tilewidth\": 16, \"tileheight\": 16,\n{}\n}}\n", members);
}

Map read_tmx(std::string_view body, std::string_view fields) {
    return MapFolder{}.read("map.tmx", tmx_map(body, fields));
}

Map read_json(std::string_view members) {
    return MapFolder{}.read("map.tmj", json_map(members));
}

std::vector<std::uint32_t> gids_of(const Layer& layer) {
    std::vector<std::uint32_t> gids;
    for (const Gid gid : layer.tiles.chunks.at(0).cells) gids.push_back(gid.bits());
    return gids;
}

const Property& property_of(const Properties& properties, std::string_view name) {
    if (const Property* property = find_property(properties, name)) return *property;
    throw std::logic_error{fmt::format("there is no property {}", name)};
}

}  // namespace tilec::test
