#include "read/tiled/tile_data.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "read/locating.hpp"
#include "read/text_scan.hpp"
#include "read/tiled/field.hpp"

#include <bit>
#include <fmt/core.h>
#include <limits>
#include <map>
#include <set>

namespace tilec {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(Gid) == 4, "cells are inflated straight into gids");

Failure wrong_size(const Layer& layer, const CellRect& area, std::string_view found) {
    return {Code::map_invalid,
            fmt::format("layer {} has {}, but {} by {} cells need {}", quote(layer.name), found, area.width,
                        area.height, area.count()),
            "Restore the missing or extra cells from version control, or correct the width and height."};
}

// Reads one field that may be anything, and the comma after it. In CSV, an empty field is an empty cell. In JSON,
// Tiled also accepts a gid as a string.
Gid read_any_field(const char*& at, const char* end, bool is_csv) {
    const char* const comma = std::find(at, end, ',');
    const std::string_view text = trim({at, comma});
    if (!text.empty()) at = text.data();
    const bool is_quoted = !is_csv && text.size() > 1 && text.starts_with('"') && text.ends_with('"');
    const Field field{"gid", is_quoted ? text.substr(1, text.size() - 2) : text, nullptr, !is_csv};
    const Gid gid = text.empty() && is_csv ? Gid{} : field.gid();
    at = comma == end ? end : comma + 1;
    return gid;
}

// Reads as many values as there are, up to the room in `cells`; `at` is left after them or, on a Failure, at the fault.
std::size_t read_csv(const char*& position, const char* end, std::span<Gid> cells, bool is_csv) {
    constexpr std::ptrdiff_t most_digits = 10;
    const char* at = position;
    std::size_t count = 0;
    while (count < cells.size() && at < end) {
        // The text is followed by something other than a digit or a space, so these loops stop in time.
        while (is_space(*at)) ++at;
        const char* const first = at;
        std::uint64_t bits = 0;
        for (unsigned digit = 0; (digit = static_cast<unsigned char>(*at) - unsigned{'0'}) < 10; ++at)
            bits = bits * 10 + digit;
        if (*at == ',' && at > first && at - first <= most_digits &&
            bits <= std::numeric_limits<std::uint32_t>::max()) {
            cells[count++] = Gid{static_cast<std::uint32_t>(bits)};
            ++at;
        } else if (first < end) {
            position = first;
            cells[count++] = read_any_field(position, end, is_csv);
            at = position;
        }
    }
    position = at;
    return count;
}

std::vector<Gid> decode_csv(const Layer& layer, const EncodedChunk& chunk, std::string_view text) {
    const auto needed = static_cast<std::size_t>(chunk.area.count());
    std::vector<Gid> cells(std::min(needed, text.size()));
    const char *at = text.data(), *const end = at + text.size();
    try {
        if (read_csv(at, end, cells, chunk.form == EncodedChunk::Form::csv) == needed && trim({at, end}).empty())
            return cells;
    } catch (Failure& failure) {
        failure.locate({"", chunk.line + count_line_ends({text.data(), at})});
        throw;
    }
    const std::string_view content = trim(text);
    const auto values = std::ranges::count(content, ',') + (content.empty() || content.ends_with(',') ? 0 : 1);
    throw wrong_size(layer, chunk.area, count_of(static_cast<std::size_t>(values), "value"));
}

std::vector<Gid> decode_binary(const Layer& layer, const EncodedChunk& chunk, std::string_view text) {
    const std::string bytes = decode_base64(text);
    std::vector<Gid> cells(static_cast<std::size_t>(chunk.area.count()));
    const std::span room{reinterpret_cast<char*>(cells.data()), cells.size() * sizeof(Gid)};
    const auto size = decompress(bytes, layer.compression, room);
    if (size == room.size()) return cells;
    throw wrong_size(layer, chunk.area, size ? "data for " + count_of(*size / sizeof(Gid), "cell") : "too much data");
}

std::vector<Gid> decode(const Layer& layer, EncodedChunk& chunk) {
    const auto needed = static_cast<std::size_t>(chunk.area.count());
    if (chunk.text)
        return chunk.form == EncodedChunk::Form::base64 ? decode_binary(layer, chunk, *chunk.text)
                                                        : decode_csv(layer, chunk, *chunk.text);
    if (chunk.listed.size() > needed) throw wrong_size(layer, chunk.area, count_of(chunk.listed.size(), "tile"));
    chunk.listed.resize(needed);
    return std::move(chunk.listed);
}

// True of all that Tiled writes: chunks of one size, on multiples of that size, each place once.
bool is_regular(const Grid<Gid>& grid) {
    std::set<std::pair<int, int>> places;
    const CellRect first = grid.chunks.front().area;
    return std::ranges::all_of(grid.chunks, [&](const Chunk<Gid>& chunk) {
        const CellRect area = chunk.area;
        return area.width == first.width && area.height == first.height && area.x % area.width == 0 &&
               area.y % area.height == 0 && places.emplace(area.x, area.y).second;
    });
}

}  // namespace

void separate_chunks(Grid<Gid>& grid) {
    std::erase_if(grid.chunks, [](const Chunk<Gid>& chunk) { return chunk.area.empty(); });
    if (grid.chunks.size() < 2 || is_regular(grid)) return;
    constexpr int side = 16;
    const CellRect bounds = grid.bounds();
    std::map<std::pair<int, int>, Chunk<Gid>> blocks;
    for (const Chunk<Gid>& chunk : grid.chunks) {
        for (int top = floor_div(chunk.area.y, side) * side; top < chunk.area.bottom(); top += side) {
            for (int left = floor_div(chunk.area.x, side) * side; left < chunk.area.right(); left += side) {
                Chunk<Gid>& block = blocks[{top, left}];
                block.area = bounds.intersected({left, top, side, side});
                block.cells.resize(static_cast<std::size_t>(block.area.count()));
                block.paste(chunk);
                limits::require(std::ssize(blocks) * side * side, limits::cells, "the number of cells");
            }
        }
    }
    grid.chunks.clear();
    for (auto& block : blocks) grid.chunks.push_back(std::move(block.second));
}

void decode_tile_data(Map& map, EncodedLayers encoded, StrippedMap* stripped) {
    for (std::vector<EncodedChunk>& chunks : encoded)
        for (EncodedChunk& chunk : chunks)
            if (stripped && chunk.text) chunk.text = stripped->take_cells(*chunk.text);
    struct Job {
        const Layer* layer;
        EncodedChunk* from;
        Chunk<Gid>* to;
    };
    std::vector<Job> jobs;
    std::int64_t cells = 0;
    auto next = encoded.begin();
    for_each_layer(map.layers, [&](Layer& layer) {
        if (layer.kind != LayerKind::tiles) return;
        // Maps written by hand for simple loaders leave out a layer's size.
        if (!map.infinite && next->size() == 1 && next->front().area == CellRect{}) next->front().area = map.area();
        layer.tiles.chunks.reserve(next->size());
        for (EncodedChunk& chunk : *next++) {
            limits::require(cells += chunk.area.count(), limits::cells, "the number of cells", {"", layer.line});
            jobs.push_back({&layer, &chunk, &layer.tiles.chunks.emplace_back(Chunk<Gid>{chunk.area})});
        }
    });
    const auto run = [&](std::size_t index) {
        const Job& job = jobs[index];
        job.to->cells = locating({"", job.from->line}, [&] { return decode(*job.layer, *job.from); });
    };
    parallel_for(jobs.size(), run, static_cast<std::size_t>(cells) >= cells_worth_threads);
    for_each_layer(map.layers, [](Layer& layer) { separate_chunks(layer.tiles); });
}

}  // namespace tilec
