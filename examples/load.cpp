// Loads levels as a game would, and says what is in each. Build it with
//     c++ -std=c++17 -O2 -fno-exceptions -I runtime examples/load.cpp -o load
#include <cstdio>
#include <fstream>
#include <tlvl.hpp>

namespace {

bool read_file(const char* path, std::vector<char>& bytes) {
    std::ifstream file{path, std::ios::binary | std::ios::ate};
    if (!file || file.tellg() > (1 << 28)) return false;
    bytes.resize(static_cast<std::size_t>(file.tellg()));
    return file.seekg(0) && file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
}

// A level may be far larger than the screen, so this goes through it a square at a time, as a game does on scrolling.
tlvl::Error read_layer(const tlvl::Level& level, tlvl::Value layer, std::vector<std::uint32_t>& cells) {
    constexpr int side = 256;
    const tlvl::Area whole = level.area();
    for (int y = 0; y < whole.height; y += side) {
        for (int x = 0; x < whole.width; x += side) {
            const tlvl::Area square = whole.intersected({whole.x + x, whole.y + y, side, side});
            cells.resize(square.count());
            if (const tlvl::Error error = level.read_cells(layer, square, cells.data()); error != tlvl::Error::none)
                return error;
        }
    }
    return tlvl::Error::none;
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<char> bytes;
    std::vector<std::uint32_t> cells;
    for (int i = 1; i < argc; ++i) {
        if (!read_file(argv[i], bytes)) {
            std::fprintf(stderr, "%s: the file cannot be read\n", argv[i]);
            return 1;
        }
        tlvl::Level level;
        tlvl::Error error = level.load(bytes.data(), bytes.size());
        std::size_t objects = 0;
        for (const tlvl::Value layer : level["layers"]) {
            objects += layer["objects"].size();
            if (error == tlvl::Error::none && layer["rows"].exists()) error = read_layer(level, layer, cells);
        }
        if (error != tlvl::Error::none) {
            std::fprintf(stderr, "%s: %s\n", argv[i], tlvl::describe(error));
            return 1;
        }
        std::printf("%s: %d x %d cells, %zu layers, %zu objects, %zu collision boxes\n", argv[i], level.area().width,
                    level.area().height, level["layers"].size(), objects, level["collision"]["boxes"].size());
    }
}
