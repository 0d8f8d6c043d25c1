#include "write/tiled/cells.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"

#include <charconv>

namespace tilec {
namespace {

CellFormat choose_format(const Layer& layer, const ExportOptions& options, bool for_json) {
    const bool compress = options.compression.value_or(Compression::none) != Compression::none;
    Encoding encoding = options.encoding.value_or(compress ? Encoding::base64 : layer.encoding);
    if (for_json && encoding == Encoding::xml) encoding = Encoding::csv;
    return {encoding,
            encoding == Encoding::base64 ? options.compression.value_or(layer.compression) : Compression::none};
}

std::string to_csv(const Chunk<Gid>& chunk) {
    constexpr std::size_t widest = sizeof "4294967295";
    std::string text, line(widest * static_cast<std::size_t>(chunk.area.width) + 1, '\0');
    text.reserve(3 * chunk.cells.size());
    for (int y = chunk.area.y; y < chunk.area.bottom(); ++y) {
        char* end = line.data();
        for (const Gid gid : chunk.row(y)) {
            end = std::to_chars(end, end + widest, gid.bits()).ptr;
            *end++ = ',';
        }
        if (y + 1 < chunk.area.bottom()) *end++ = '\n';
        else --end;
        text.append(line.data(), end);
    }
    return text;
}

std::string encode(const Chunk<Gid>& chunk, CellFormat format, int compression_level) {
    if (format.encoding == Encoding::xml) return {};
    if (format.encoding == Encoding::csv) return to_csv(chunk);
    const std::string_view bytes{reinterpret_cast<const char*>(chunk.cells.data()), chunk.cells.size() * sizeof(Gid)};
    if (format.compression == Compression::none) return encode_base64(bytes);
    return encode_base64(compress(bytes, format.compression, compression_level));
}

}  // namespace

EncodedCells::EncodedCells(const Map& map, const ExportOptions& options, bool for_json) {
    std::vector<std::pair<Part*, CellFormat>> jobs;
    std::int64_t cells = 0;
    for_each_layer(map.layers, [&](const Layer& layer) {
        if (layer.kind != LayerKind::tiles) return;
        OfLayer& encoded = layers_[&layer] = {choose_format(layer, options, for_json)};
        if (map.infinite || layer.tiles.chunks.size() == 1) {
            for (const Chunk<Gid>& chunk : layer.tiles.chunks) {
                cells += chunk.area.count();
                encoded.parts.push_back({&chunk});
            }
        } else {
            const CellRect area = map.area().united(layer.tiles.bounds());
            limits::require(cells += area.count(), limits::cells, "the number of cells", map.at(layer.line));
            encoded.parts.push_back({&joined_.emplace_back(layer.tiles.copy(area))});
        }
        for (Part& part : encoded.parts) jobs.emplace_back(&part, encoded.format);
    });
    const auto run = [&](std::size_t index) {
        Part& part = *jobs[index].first;
        part.text = encode(*part.chunk, jobs[index].second, map.compression_level);
    };
    parallel_for(jobs.size(), run, static_cast<std::size_t>(cells) >= cells_worth_threads);
    for (const auto& job : jobs) size_ += job.first->text.size();
}

}  // namespace tilec
