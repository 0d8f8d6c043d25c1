#include "support/level_files.hpp"

#include <catch2/catch.hpp>

using namespace tilec;
using namespace std::string_literals;
using Catch::Contains;
using test::level_of_everything;
using test::levels_folder;

namespace {

constexpr LevelOptions json_options{LevelFormat::json};

Source level_source(std::string_view bytes, const char* name = "level") {
    return test::source_at(levels_folder() / name, bytes);
}

LevelFile content_of(const Source& source) {
    Library library{system_disk()};
    return read_level(source, library);
}

Finding refusal_of(std::string_view bytes) {
    try {
        content_of(level_source(bytes));
    } catch (const Failure& failure) {
        CHECK(failure.finding.where.file == level_source("").file);
        return failure.finding;
    }
    FAIL("the level was read");
    return {};
}

std::string everything_with(std::string_view old_text, std::string_view new_text) {
    std::string level = level_of_everything(json_options);
    return level.replace(level.find(old_text), old_text.size(), new_text);
}

// The JSON level that is made again from all that is read from a level file.
std::string made_again(const Source& source) {
    const LevelFile file = content_of(source);
    return write_level(file.map, file.derived.level, json_options, levels_folder());
}

}  // namespace

TEST_CASE("level files are known by their content", "[level reader]") {
    const LevelOptions options{GENERATE(LevelFormat::rle, LevelFormat::json),
                               GENERATE(Compression::none, Compression::zlib, Compression::zstd),
                               GENERATE(false, true)};
    CHECK(is_level_file(level_source(level_of_everything(options))));
}

TEST_CASE("maps are not taken for levels", "[level reader]") {
    CHECK_FALSE(is_level_file(Source::load(system_disk(), levels_folder() / "everything.tmx")));
    CHECK_FALSE(is_level_file(level_source(R"({"type": "map", "class": "tilec-level"})", "a.level.json")));
    CHECK_FALSE(is_level_file(level_source("x^x\n###\n")));
}

TEST_CASE("a level is read back whole", "[level reader]") {
    const LevelFormat format = GENERATE(LevelFormat::rle, LevelFormat::json);
    CHECK(made_again(level_source(level_of_everything({format}))) == level_of_everything(json_options));
}

TEST_CASE("every orientation is read back whole", "[level reader]") {
    const std::string orientation = GENERATE("isometric", "staggered", "hexagonal", "oblique");
    const std::string tmx =
        "<map orientation='" + orientation + R"(' width='3' height='5' tilewidth='32' tileheight='16'
        hexsidelength='8' staggeraxis='x' staggerindex='even' skewx='4' infinite='1'>
        <tileset firstgid='1'/><layer name='collision'><data encoding='csv'>
        <chunk x='-2' y='-1' width='2' height='1'>1,2</chunk></data></layer>
        <objectgroup offsetx='3'><object class='goal' x='5' y='7' width='9' height='4' rotation='30'/></objectgroup></map>)";
    const std::string level = test::level_of(level_source(tmx), json_options);
    CHECK(made_again(level_source(level)) == level);
}

TEST_CASE("a level keeps its mode", "[level reader]") {
    CHECK(content_of(level_source(everything_with("platformer", "scenery"))).derived.level.mode == Mode::scenery);
}

TEST_CASE("a level keeps the collision of layers that were left out", "[level reader]") {
    const Source source = level_source(level_of_everything({.drop_editor_layers = true}));
    CHECK(content_of(source).derived.level.collision.cells.at({0, 0}) == Coverage::solid);
}

TEST_CASE("the frozen files of version 1 still open", "[level reader]") {
    const Source packed = Source::load(system_disk(), levels_folder() / "version1.tlvl");
    const Source text = Source::load(system_disk(), levels_folder() / "version1.level.json");
    CHECK(rewrite_level(packed, json_options, levels_folder()) == rewrite_level(text, json_options, levels_folder()));
    CHECK(content_of(packed).map.layers.at(2).tiles.at({8, 6}) == Gid{2147483651});
    CHECK(made_again(packed) == made_again(text));
}

// This pins the bytes across machines. A better packer may change them, but must leave the frozen files alone.
TEST_CASE("the frozen level of version 1 is still packed to the same bytes", "[level reader]") {
    const Source text = Source::load(system_disk(), levels_folder() / "version1.level.json");
    CHECK(rewrite_level(text, {}, levels_folder()) == system_disk().read(levels_folder() / "version1.tlvl"));
}

TEST_CASE("a damaged level is refused with its cause", "[level reader]") {
    const std::string bytes = level_of_everything();
    std::string altered = bytes;
    altered.back() ^= 1;
    CHECK_THAT(refusal_of(altered).message, Contains("altered"));
    CHECK_THAT(refusal_of(bytes.substr(0, 100)).message, Contains("cut off"));
    CHECK_THAT(refusal_of(compress(bytes, Compression::zstd).substr(0, 100)).message, Contains("cut off"));
    CHECK_THAT(refusal_of(compress(bytes, Compression::zlib).substr(0, 100)).message, Contains("cut off"));
    CHECK_THAT(refusal_of("version https://git-lfs.github.com/spec/v1\n").message, Contains("LFS"));
    CHECK_THAT(refusal_of(everything_with("\"version\": 1", "\"version\": 2")).message, Contains("newer"));
    CHECK_THAT(refusal_of(everything_with("\"dark\"", "\"boss\"")).message, Contains("'boss' twice"));
    CHECK(refusal_of(level_of_everything(json_options).substr(0, 900)).code == Code::syntax_error);
}

TEST_CASE("a wrong value in a JSON level is refused on its line", "[level reader]") {
    const auto [old_text, new_text, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"[0,0,0,2,2,2,0,0,0,0,0,0]", "[0,0,0,2]", "row"},
        {"[0,0,0,2,2,2,", "[0,0,0,2,4294967296,2,", "32 bits"},
        {R"("shape": "capsule")", R"("shape": "star")", "'shape'"},
        {R"("rotation": 90)", R"("rotation": 1e300)", "'rotation'"},
        {R"("kind": "platform")", R"("kind": "goal")", "'kind'"},
        {R"("group": 0)", R"("group": 1)", "'group'"},
    }));
    const std::string level = level_of_everything(json_options);
    const Finding finding = refusal_of(everything_with(old_text, new_text));
    CHECK_THAT(finding.message, Contains(cause));
    CHECK(finding.where.line == 1 + std::ranges::count(level.substr(0, level.find(old_text)), '\n'));
}

TEST_CASE("a small file that stands for a huge tree is refused", "[level reader]") {
    // Each list holds another, and then the same again: 2 to the 40th values in 81 bytes.
    const std::string values = "\x01\x06\x01\x08\x01" + std::string(40, '\x15') + '\x10' + std::string(40, '\0');
    CHECK(refusal_of(test::sealed("\x01"s + static_cast<char>(values.size()) + values)).code == Code::limit_exceeded);
}
