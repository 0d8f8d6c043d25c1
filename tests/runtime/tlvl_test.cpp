#include "level_format/pack_cells.hpp"
#include "support/level_files.hpp"

#include <catch2/catch.hpp>
#include <random>
#include <tlvl.hpp>
#include <zlib.h>

using namespace tilec;
using namespace std::string_literals;
using tlvl::Error;
using Cells = std::vector<std::uint32_t>;

namespace {

Error error_of(std::string_view bytes) {
    return tlvl::Level{}.load(bytes.data(), bytes.size());
}

tlvl::Level loaded(std::string_view bytes) {
    tlvl::Level level;
    REQUIRE(level.load(bytes.data(), bytes.size()) == Error::none);
    return level;
}

std::optional<Cells> decoded(std::string_view runs, int width, int height) {
    Cells cells(static_cast<std::size_t>(width * height), 77);
    if (!tlvl::format::BlockReader{runs, {0, 0, width, height}, cells.data()}.read()) return std::nullopt;
    return cells;
}

// Stretches of every kind that a run can describe, and noise.
Cells random_cells(std::mt19937& random, std::size_t width, std::size_t count) {
    const std::uint32_t gids = std::array{3U, 300U, ~0U}[random() % 3];
    Cells cells;
    while (cells.size() < count) {
        const std::uint32_t kind = random() % 7, gid = random() % gids;
        const std::size_t back = kind == 3 || kind == 4 ? width : 1 + random() % 500;
        for (std::uint32_t i = 0, length = 1 + random() % (random() % 8 == 0 ? 200 : 6); i < length; ++i) {
            if (kind <= 2) cells.push_back(kind == 0 ? 0 : gid + (kind - 1) * i);
            else if (kind == 6 || back > cells.size()) cells.push_back(random() % gids);
            else cells.push_back(cells[cells.size() - back] + (kind == 4 ? 16 : 0));
        }
    }
    cells.resize(count);
    return cells;
}

}  // namespace

TEST_CASE("a game reads layers, objects, properties, markers and collision", "[tlvl]") {
    const tlvl::Level level = loaded(test::level_of_everything());
    CHECK(level["properties"]["music"].text() == "sounds/cave.ogg");
    CHECK(level["properties"]["gravity"].number() == 2);
    CHECK(level["properties"]["door"]["facing"].text() == "left");
    CHECK(level["starts"][0]["bounds"].rect().y == 96);
    CHECK(level.layer("things")["objects"][2]["properties"]["speed"].number() == 300.5);
    CHECK(level.cells(level.layer("ground"), {7, 6, 3, 2}) == Cells{3, 3 | tlvl::flip_x, 0, 1, 1, 1});
    CHECK(level.cells(level["collision"], {5, 5, 3, 2}) == Cells{tlvl::platform, 0, 0, 0, 0, tlvl::mixed});
}

TEST_CASE("what is not there gives the fallback", "[tlvl]") {
    const tlvl::Level level = loaded(test::level_of_everything());
    CHECK(level.layer("nowhere")["objects"][9]["properties"]["health"].integer(100) == 100);
    CHECK(level["properties"]["music"].integer(5) == 5);
    CHECK(level.cells(level.layer("things"), {0, 0, 2, 1}) == Cells{0, 0});
}

TEST_CASE("a gid leads to its image and its pixels", "[tlvl]") {
    const tlvl::Level level = loaded(test::level_of_everything());
    const auto pixels = [](const tlvl::Tile& tile) {
        return std::array{tile.pixels.x, tile.pixels.y, tile.pixels.width, tile.pixels.height};
    };
    CHECK(level.tile(11 | tlvl::flip_y).image == "art/rock.png");
    CHECK(pixels(level.tile(11)) == std::array{37, 19, 16, 16});
    CHECK(level.tile(4).data["animation"][1]["duration"].integer() == 150);
    CHECK(level.tile(107).image == "art/trees.png");
    CHECK(pixels(level.tile(107)) == std::array{8, 0, 32, 48});
    CHECK_FALSE(level.tile(tlvl::flip_x).tileset.exists());
}

TEST_CASE("every prefix of a file is refused as cut off", "[tlvl]") {
    const std::string bytes = test::level_of_everything();
    for (std::size_t size = 0; size < bytes.size(); ++size) REQUIRE(error_of(bytes.substr(0, size)) == Error::cut_off);
    CHECK(error_of(bytes + '\n') == Error::too_long);
}

TEST_CASE("every single flipped bit is refused", "[tlvl]") {
    std::string bytes = test::level_of_everything();
    for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
        char& byte = bytes[bit / 8];
        byte = static_cast<char>(byte ^ 1 << bit % 8);
        const Error error = error_of(bytes);
        if (bit / 8 >= tlvl::format::checksum_at) REQUIRE(error == Error::altered);
        else REQUIRE(error != Error::none);
        byte = static_cast<char>(byte ^ 1 << bit % 8);
    }
}

TEST_CASE("a newer version, a compressed file and a stranger are told apart", "[tlvl]") {
    std::string newer = test::level_of_everything();
    ++newer[tlvl::format::magic.size()];
    CHECK(error_of(newer) == Error::newer_version);
    CHECK(error_of(test::level_of_everything({.compression = Compression::zlib})) == Error::compressed);
    CHECK(error_of(test::level_of_everything({.compression = Compression::zstd})) == Error::compressed);
    CHECK(error_of("<map/>") == Error::not_a_level);
}

TEST_CASE("sections of a later tilec are skipped", "[tlvl]") {
    const std::string sections = test::level_of_everything().substr(tlvl::format::header_size);
    CHECK(loaded(test::sealed("\x40\x03new" + sections)).area().width == 12);
}

TEST_CASE("values that break the rules are refused, though the checksum is right", "[tlvl]") {
    const auto with_values = [](const std::string& values) {
        return error_of(test::sealed("\x01"s + static_cast<char>(values.size() + 1) + '\x01' + values));
    };
    const std::string one_member = "\x06\x01\x08\x01";
    CHECK(with_values(one_member + '\x10') == Error::none);
    CHECK(with_values(one_member + "\x10\x10") == Error::malformed);          // Bytes left over.
    CHECK(with_values(one_member + '\0') == Error::malformed);                // No base.
    CHECK(with_values(one_member + '\x04') == Error::malformed);              // No such string.
    CHECK(with_values(one_member + '\x16') == Error::malformed);              // No such shape.
    CHECK(with_values(one_member + "\xfd\xff\xff\x7f") == Error::malformed);  // A list longer than the file.
    CHECK(with_values(one_member + "\x28\x01\x01") == Error::malformed);      // A grid without its block.
    CHECK(with_values(one_member + std::string(110, '\x0d') + '\x10') == Error::malformed);  // Too deep.
}

TEST_CASE("the checksum is zlib's", "[tlvl]") {
    const std::string bytes = test::level_of_everything();
    for (const unsigned size : {0U, 1U, 8U, 15U, 1000U})
        CHECK(tlvl::format::checksum(bytes.substr(0, size)) ==
              crc32(0, reinterpret_cast<const Bytef*>(bytes.data()), size));
}

TEST_CASE("the specification's block decodes as it says", "[tlvl]") {
    CHECK(decoded("\x12\x15\x12\x21\x15", 3, 3) == Cells{5, 6, 7, 13, 14, 15, 21, 22, 23});
}

TEST_CASE("runs that break the rules are refused", "[tlvl]") {
    CHECK(decoded("\x18", 2, 2) == Cells{0, 0, 0, 0});
    CHECK_FALSE(decoded("\x20", 2, 2));           // Past the end.
    CHECK_FALSE(decoded("\x04", 2, 2));           // Nothing above.
    CHECK_FALSE(decoded("\x00\x06\x00"s, 2, 2));  // A copy of itself.
    CHECK_FALSE(decoded("\x01\x02", 2, 2));       // No such palette entry.
    CHECK_FALSE(decoded("\x0b\x05", 2, 2));       // Cut off.
}

TEST_CASE("any block survives packing", "[tlvl]") {
    std::mt19937 random{5};
    for (int round = 0; round < 300; ++round) {
        const std::size_t side = round % 50 == 0 ? 256 : 40;
        const std::size_t width = round == 0 ? side : 1 + random() % side;
        const std::size_t height = round == 0 ? side : 1 + random() % side;
        const Cells cells = random_cells(random, width, width * height);
        REQUIRE(decoded(pack_cells(cells, width), static_cast<int>(width), static_cast<int>(height)) == cells);
    }
}

TEST_CASE("any rectangle of a large layer can be read alone", "[tlvl]") {
    std::mt19937 random{6};
    const CellRect area{-300, -16, 600, 530};
    Grid<Gid> tiles{{{area, {}}}};
    for (const std::uint32_t bits : random_cells(random, 600, 600 * 530)) tiles.chunks[0].cells.emplace_back(bits);
    const Map map{.geometry = {.tile_width = 8, .tile_height = 8}, .infinite = true, .layers = {{.tiles = tiles}}};
    const tlvl::Level level = loaded(write_level(map, {.area = area}, {}, test::levels_folder()));

    const auto from = [&](int low, unsigned range) { return low + static_cast<int>(random() % range); };
    for (int round = 0; round < 40; ++round) {
        const CellRect part = round == 0   ? area
                              : round == 1 ? CellRect{-44, -20, 256, 300}
                                           : CellRect{from(-400, 750), from(-100, 650), from(1, 300), from(1, 100)};
        Cells cells(static_cast<std::size_t>(part.count()), 77);
        REQUIRE(level.read_cells(level["layers"][0], {part.x, part.y, part.width, part.height}, cells.data()) ==
                Error::none);
        REQUIRE(std::ranges::equal(cells, tiles.copy(part).cells, {}, {}, &Gid::bits));
    }
}
