#include "base/parallel.hpp"
#include "project/affected.hpp"
#include "project/batch.hpp"
#include "project/convert.hpp"
#include "support/memory_disk.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>
#include <thread>

using namespace tilec;
using test::MemoryDisk;

namespace {

const std::string rock_tileset =
    "<tileset name='rock' tilewidth='32' tileheight='32'><tile id='0' class='solid'/></tileset>";

// A floor of four tiles with a start and a goal on it, and one more object of this class in the air.
std::string room_with(std::string_view class_name) {
    return fmt::format(R"(<map width='4' height='3' tilewidth='32' tileheight='32'>
        <tileset firstgid='1' source='rock.tsx'/>
        <layer name='floor' width='4' height='3'><data encoding='csv'>0,0,0,0,0,0,0,0,1,1,1,1</data></layer>
        <objectgroup><object id='1' class='start' x='0' y='32' width='32' height='32'/>
        <object id='2' class='goal' x='96' y='32' width='32' height='32'/>
        <object id='3' class='{}' x='60' y='0' width='4' height='4'/></objectgroup></map>)",
                       class_name);
}

Inputs inputs_of(Workspace& workspace, const std::string& path) {
    return workspace.find({&path, 1});
}

// The reports of a batch that only loads the maps.
std::vector<FileReport> reports_on(MemoryDisk& disk, const std::string& path) {
    Workspace workspace{disk, "", {}};
    std::vector<FileReport> reports;
    run_batch(workspace, inputs_of(workspace, path),
              {[](auto&&...) {}, [&](const FileReport& report) { reports.push_back(report); }});
    return reports;
}

}  // namespace

TEST_CASE("each step returns a value for the next", "[project]") {
    MemoryDisk disk{
        {"/game/a.tmx", room_with("coin")}, {"/game/rock.tsx", rock_tileset}, {"/game/tilec.toml", "player.fps = 30"}};
    Workspace workspace{disk, "", {}};
    const LoadedMap loaded = load(workspace, {"/game/a.tmx"});
    const DerivedLevel derived = derive(workspace, loaded);
    const Playable playable = prepare(loaded, derived);
    const SmokeResult result = prove(loaded, derived, playable, Depth::verdict);

    CHECK(files_read(loaded) == std::vector<std::string>{"/game/a.tmx", "/game/rock.tsx", "/game/tilec.toml"});
    CHECK(derived.provenance.of(derived.level.coins.at(0)).line == 6);
    CHECK(check(workspace, loaded, derived).empty());
    CHECK(playable.player.fps == 30);
    CHECK(result.runs.at(0).verdict == Verdict::reached);
}

TEST_CASE("a level outlives its map", "[project]") {
    MemoryDisk disk{{"/game/a.tmx", room_with("")}, {"/game/rock.tsx", rock_tileset}};
    Workspace workspace{disk, "", {}};
    const Level level = derive(workspace, load(workspace, {"/game/a.tmx"})).level;
    const auto run = smoke_test({level, {}, {}}, build_world(level, {}), level.starts.at(0), Depth::verdict);
    CHECK(run.value().verdict == Verdict::reached);
}

TEST_CASE("a level file is read once, and needs no other file", "[project]") {
    MemoryDisk disk{{"/game/a.tmx", room_with("coin")}, {"/game/rock.tsx", rock_tileset}};
    Workspace workspace{disk, "", {}};
    const Inputs inputs = inputs_of(workspace, "/game/a.tmx");
    const ConvertOptions options{.out = "/out/a.tlvl"};
    FileReport report;
    Converter{workspace, options, inputs}.convert(0, load(workspace, inputs.maps[0]), report);

    MemoryDisk shipped{{"/a.tlvl", disk.read("/out/a.tlvl")}};
    Workspace elsewhere{shipped, "", {}};
    CHECK(derive(elsewhere, load(elsewhere, {"/a.tlvl"})).level.coins.size() == 1);
    CHECK(shipped.times_read("/a.tlvl") == 1);
}

TEST_CASE("other maps are read for a selector only until one matches", "[project]") {
    MemoryDisk disk{{"/game/a.tmx", room_with("")},
                    {"/game/b.tmx", room_with("saw")},
                    {"/game/c.tmx", room_with("saw")},
                    {"/game/rock.tsx", rock_tileset},
                    {"/game/tilec.toml", "collision.hazard = 'class:saw'"}};
    CHECK(reports_on(disk, "/game/b.tmx").at(0).findings.empty());
    CHECK(disk.times_read("/game/a.tmx") == 0);
    CHECK(reports_on(disk, "/game/a.tmx").at(0).findings.empty());
    CHECK(disk.times_read("/game/b.tmx") == 2);
    CHECK(disk.times_read("/game/c.tmx") == 0);
}

TEST_CASE("reports come in the order of the inputs, and shared files are read once", "[project]") {
    MemoryDisk disk{{"/game/rock.tsx", rock_tileset}};
    for (int i = 10; i < 50; ++i) disk.write(fmt::format("/game/{}.tmx", i), i == 30 ? "<map" : room_with(""));
    const ThreadGroup threads{4};
    const std::vector<FileReport> reports = reports_on(disk, "/game");
    CHECK(reports.size() == 40);
    CHECK(std::ranges::is_sorted(reports, {}, &FileReport::file));
    CHECK(std::ranges::count(reports, true, &FileReport::has_failed) == 1);
    CHECK(disk.times_read("/game/rock.tsx") == 1);
}

TEST_CASE("a changed tileset affects only the maps that use it", "[project]") {
    MemoryDisk disk{{"/game/cave/a.tmx", room_with("")},
                    {"/game/cave/rock.tsx", rock_tileset},
                    {"/game/sky/b.tmx", room_with("")},
                    {"/game/sky/rock.tsx", rock_tileset},
                    {"/game/tilec.toml", ""},
                    {normal_path("README"), ""}};
    Workspace workspace{disk, "", {}};
    const Inputs affected = find_affected(workspace, std::array<std::string, 1>{"/game/sky/rock.tsx"});
    REQUIRE(affected.maps.size() == 1);
    CHECK(affected.maps[0].file == "/game/sky/b.tmx");
}

TEST_CASE("a thread group limits only its own work", "[project]") {
    const auto threads_used = [] {
        std::mutex mutex;
        std::set<std::thread::id> ids;
        parallel_for(64, [&](std::size_t) {
            parallel_for(4, [&](std::size_t) {
                const std::scoped_lock lock{mutex};
                ids.insert(std::this_thread::get_id());
            });
        });
        return ids.size();
    };
    const ThreadGroup threads{8};
    std::size_t outside = 0;
    std::thread{[&] { outside = threads_used(); }}.join();
    CHECK(outside == 1);
    const ThreadGroup inner{1};
    CHECK(threads_used() == 1);
}
