#include "map/placement.hpp"
#include "support/map_dump.hpp"
#include "support/map_folder.hpp"
#include "write/export.hpp"

#include <catch2/catch.hpp>

using namespace tilec;
using namespace tilec::test;
using Catch::Contains;

namespace {

struct Everything : MapFolder {
    Everything() { copy_data("everything"); }

    // For another folder, so that every path has to be rebased.
    std::string written(const Map& map, ExportFormat format, const ExportOptions& options = {}) const {
        return export_map(map, {}, format, options, path() / "out/deep");
    }
    Map through(const Map& map, ExportFormat format, const ExportOptions& options = {}) const {
        return read("out/deep/map", written(map, format, options));
    }
};

}  // namespace

TEST_CASE_METHOD(Everything, "a map with everything in it comes back from both formats as it was", "[export]") {
    const Map map = read(GENERATE("map.tmx", "infinite.tmx"));
    const ExportFormat format = GENERATE(ExportFormat::tmx, ExportFormat::tmj);
    for (const ExportOptions& options :
         std::vector<ExportOptions>{{},
                                    {.encoding = Encoding::csv},
                                    {.encoding = Encoding::base64, .compression = Compression::none},
                                    {.compression = Compression::gzip},
                                    {.compression = Compression::zstd},
                                    {.detach_templates = true},
                                    {.embed_tilesets = true, .detach_templates = true}}) {
        const Map again = through(map, format, options);
        CHECK(dump(again) == dump(map));
        CHECK(written(again, format, options) == written(map, format, options));
    }
}

TEST_CASE_METHOD(Everything, "what is inherited is not written, and references stay unless asked", "[export]") {
    const Map map = read("map.tmx");
    CHECK_THAT(written(map, ExportFormat::tmx),
               Contains(R"(<object id="9" template="../../parts/lamp.tx" x="16" y="16"/>)") &&
                   Contains(R"(source="../../parts/sheet.tsx")") && !Contains("lights.tsj") && !Contains("gravity") &&
                   !Contains("angry"));
    CHECK_THAT(written(map, ExportFormat::tmx, {.detach_templates = true}),
               Contains("lights.tsj") && Contains("glow") && !Contains("template") && !Contains("warm"));
    CHECK_THAT(written(map, ExportFormat::tmj, {.embed_tilesets = true}),
               Contains("wangtiles") && !Contains("sheet.tsx"));
}

TEST_CASE_METHOD(Everything, "each layer keeps its encoding unless one is chosen", "[export]") {
    const Map map = read("map.tmx");
    CHECK_THAT(written(map, ExportFormat::tmx), Contains(R"("csv")") && Contains(R"(compression="zlib")"));
    CHECK_THAT(written(map, ExportFormat::tmx, {.compression = Compression::zstd}),
               !Contains(R"(encoding="csv")") && !Contains(R"(compression="zlib")"));
    CHECK(dump(through(map, ExportFormat::tmx, {.encoding = Encoding::xml})) == dump(map));
    CHECK_THROWS_AS(written(map, ExportFormat::tmj, {.encoding = Encoding::xml}), UsageError);
    CHECK_THROWS_AS(written(map, ExportFormat::tmx, {.encoding = Encoding::csv, .compression = Compression::zlib}),
                    UsageError);
    CHECK_THROWS_AS(written(map, ExportFormat::gale, {.encoding = Encoding::base64}), UsageError);
}

TEST_CASE_METHOD(Everything, "only TMX holds pictures, and only JSON control characters", "[export]") {
    const Map pictured = read("embedded.tmx");
    CHECK(dump(through(pictured, ExportFormat::tmx)) == dump(pictured));
    CHECK_THROWS_WITH(written(pictured, ExportFormat::tmj), Contains("cannot hold pictures stored inside"));
    CHECK(gids_of(through(pictured, ExportFormat::tmj, {.allow_loss = true}).layers[0]) == gids_of(pictured.layers[0]));

    const Map ringing = read("bell.tmj", json_map(R"("properties": [{"name": "a", "value": "\u0007\u0000"}])"));
    CHECK(dump(through(ringing, ExportFormat::tmj)) == dump(ringing));
    CHECK_THROWS_WITH(written(ringing, ExportFormat::tmx), Contains("cannot hold control characters"));
}

TEST_CASE_METHOD(Everything, "gale has no groups, templates or references, and states what is inherited", "[export]") {
    const Map map = read("map.tmx");
    CHECK_THAT(written(map, ExportFormat::gale), !Contains(R"("type": "group")") && !Contains(R"("template")") &&
                                                     !Contains(R"("source")") && !Contains(R"("encoding")") &&
                                                     Contains("gravity") && Contains(R"("type": "Light")"));
    const Map plain = through(map, ExportFormat::gale);
    CHECK(plain.layers.at(1).appearance.offset == Point{1.5, -2});
    CHECK(gids_of(plain.layers[1]) == gids_of(map.layers[1].layers[0]));
    CHECK_THROWS_WITH(written(read("a.tmx", tmx_map(R"(<group name="g" class="c"/>)")), ExportFormat::gale),
                      Contains("properties of groups ('g')"));
}

TEST_CASE_METHOD(Everything, "gale moves an infinite map as a whole, until it starts at 0, 0", "[export]") {
    Map map = read("infinite.tmx");
    map.geometry.orientation = GENERATE(Orientation::orthogonal, Orientation::isometric, Orientation::staggered,
                                        Orientation::hexagonal, Orientation::oblique);
    map.geometry.stagger_x = false;
    map.geometry.skew_x = 4;
    const Map plain = through(map, ExportFormat::gale);
    const Cell old_cell{-3, -3}, new_cell{1, map.geometry.is_staggered() ? 1 : 0};
    CHECK_FALSE(plain.infinite);
    CHECK(plain.layers[0].tiles.at(new_cell) == Gid{1});
    const auto object_from = [](const Map& in, Cell cell) {
        return bounds_of(in, in.layers[2].objects[0]).centre() - in.geometry.anchor(cell);
    };
    CHECK(object_from(plain, new_cell) == object_from(map, old_cell));
}

TEST_CASE_METHOD(Everything, "chunks may lie as far apart as their coordinates allow", "[export]") {
    const Map map = read(
        "far.tmx", tmx_map(R"(<layer><data encoding="csv"><chunk x="-999999" y="-999999" width="1" height="1">1</chunk>
        <chunk x="999999" y="999999" width="1" height="1">2</chunk></data></layer>)",
                           R"(infinite="1")"));
    CHECK(dump(through(map, ExportFormat::tmj)) == dump(map));
    CHECK_THROWS_WITH(written(map, ExportFormat::gale), Contains("past the limit"));
}
