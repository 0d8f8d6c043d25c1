"""Level files from the real binary, against their schema, the readers in runtime/ and the examples."""

import importlib.util
import json
import os
import random
import re
import shutil
import struct
import subprocess
import sys
import zlib

import jsonschema
import pytest


@pytest.fixture(scope="session")
def tlvl(root):
    spec = importlib.util.spec_from_file_location("tlvl", root / "runtime" / "tlvl.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture(scope="session")
def schema(root):
    return json.loads((root / "schemas" / "level.schema.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def frozen(root):
    return root / "tests" / "levels" / "version1.tlvl"


def spelt(tree):
    """Unlike ==, this tells 1 from 1.0 and from True."""
    return json.dumps(tree, default=list)


def abridged(tree):
    """Validating every cell and box of the corpus would take minutes."""
    if isinstance(tree, dict):
        return {key: value[:1] if key in ("rows", "boxes") else abridged(value) for key, value in tree.items()}
    return [abridged(item) for item in tree] if isinstance(tree, list) else tree


def write_infinite_map(path, side, chunks):
    """`chunks` has the gids of each square, by its column and row."""
    layer = {"type": "tilelayer", "name": "ground",
             "chunks": [{"x": x, "y": y, "width": side, "height": side, "data": data}
                        for (x, y), data in chunks.items()]}
    path.write_text(json.dumps({"type": "map", "orientation": "orthogonal", "infinite": True, "width": 1, "height": 1,
                                "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1}], "layers": [layer]}))


def test_the_schema_describes_every_field(schema):
    jsonschema.Draft202012Validator.check_schema(schema)

    def check(node):
        if isinstance(node, dict):
            if node.get("type") == "object":
                assert all("description" in field for field in node.get("properties", {}).values()), node
            for child in node.values():
                check(child)

    check(schema)
    assert all("description" in definition for definition in schema["$defs"].values())


def test_a_level_with_everything_follows_the_schema(tilec, root, schema):
    level = tilec.level(root / "tests" / "levels" / "everything.tmx", "--mode", "scenery")
    jsonschema.validate(level, schema)
    level["layers"][1]["colour"] = 1
    assert not jsonschema.Draft202012Validator(schema).is_valid(level)


def test_the_corpus_is_the_same_in_both_formats_and_both_readers(tilec, shared, schema, tlvl):
    def converted(source, name):
        status = tilec("convert", source, "-o", name, "--mode", "scenery", status=None).returncode
        return (tilec.folder / name).read_bytes() if status == 0 else None

    validator = jsonschema.Draft202012Validator(schema)
    compared = 0
    for line in (shared / "corpus" / "maps.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        source = shared / "corpus" / line.split("\t")[0]
        if packed := converted(source, "a.tlvl"):
            text = converted(source, "a.level.json")
            assert converted("a.level.json", "b.tlvl") == packed, source
            assert converted("a.tlvl", "b.level.json") == text, source
            assert spelt(tlvl.Level(packed).root) == spelt(json.loads(text)), source
            validator.validate(abridged(json.loads(text)))
            compared += 1
    assert compared > 400


def test_the_bytes_do_not_depend_on_the_working_folder(tilec, root):
    source = root / "tests" / "levels" / "everything.tmx"
    tilec("convert", source, "-o", "a.tlvl", "--mode", "scenery")
    tilec("convert", source.name, "-o", tilec.folder / "b.tlvl", "--mode", "scenery", cwd=source.parent)
    assert (tilec.folder / "a.tlvl").read_bytes() == (tilec.folder / "b.tlvl").read_bytes()


def test_the_specification_and_both_readers_have_the_same_words(root, tlvl):
    specified = (root / "docs" / "level-format.md").read_text(encoding="utf-8").split("```")[1].split()
    in_header = re.search(r"words\[\]\{(.*?)\}", (root / "runtime" / "tlvl.hpp").read_text(), re.DOTALL)[1]
    assert ["", *specified] == re.findall(r'"(.*?)"', in_header) == tlvl._WORDS


def test_python_opens_the_frozen_file_of_version_1(tlvl, frozen):
    expected = json.loads(frozen.with_suffix(".level.json").read_text(encoding="utf-8"))
    assert spelt(tlvl.load(frozen).root) == spelt(expected)
    assert spelt(tlvl.Level(zlib.compress(frozen.read_bytes())).root) == spelt(expected)


def test_python_finds_tiles_and_cells(tlvl, frozen):
    level = tlvl.load(frozen)
    assert level.cells(level.layer("ground"), (7, 6, 3, 3)) == [[3, 3 | tlvl.FLIP_X, 0], [1, 1, 1], [0, 0, 0]]
    assert level.cells(level["collision"])[5][3] == tlvl.PLATFORM
    assert level.tile(11 | tlvl.FLIP_Y)[3:] == ("art/rock.png", (37, 19, 16, 16))
    assert level.tile(107)[3:] == ("art/trees.png", (8, 0, 32, 48))
    assert level.tile(0) is None


def test_python_gives_each_object_its_own_properties(tlvl, frozen):
    first, second = tlvl.load(frozen).layer("things")["objects"][:2]
    first["properties"]["health"] = 3
    assert second["properties"] == {}


def test_python_refuses_every_prefix_and_every_flipped_bit(tlvl, frozen):
    data = frozen.read_bytes()
    for size in range(len(data)):
        with pytest.raises(tlvl.LevelError, match="cut off"):
            tlvl.Level(data[:size])
    for bit in range(len(data) * 8):
        changed = bytearray(data)
        changed[bit // 8] ^= 1 << bit % 8
        with pytest.raises(tlvl.LevelError, match="altered" if bit // 8 >= 9 else None):
            tlvl.Level(bytes(changed))
    with pytest.raises(tlvl.LevelError, match="newer"):
        tlvl.Level(b"TLVL\x02" + data[5:])


def test_python_raises_only_its_own_error_when_the_checksum_is_right(tlvl, frozen):
    rng = random.Random(1)
    refused = 0
    for _ in range(500):
        body = bytearray(frozen.read_bytes()[13:])
        body[rng.randrange(len(body))] = rng.randrange(256)
        try:
            spelt(tlvl.Level(struct.pack("<4sBII", b"TLVL", 1, 13 + len(body), zlib.crc32(body)) + body).root)
        except tlvl.LevelError:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize("far", [300, 900_000])
def test_python_reads_a_rectangle_of_a_huge_layer(tilec, tlvl, schema, far):
    rng = random.Random(2)
    chunks = {corner: [rng.choice([0, 1, 2, 1 << 31 | 2]) for _ in range(300 * 300)]
              for corner in [(-9, 0), (far, far)]}
    write_infinite_map(tilec.folder / "map.tmj", 300, chunks)
    tilec("convert", "map.tmj", "-o", "map.tlvl", "--mode", "scenery")
    level = tlvl.load(tilec.folder / "map.tlvl")
    for (left, top), data in chunks.items():
        expected = [data[y * 300 + 200:y * 300 + 300] + [0] for y in range(250, 300)]
        assert level.cells(level.layer("ground"), (left + 200, top + 250, 101, 50)) == expected
    jsonschema.validate(abridged(tilec.level("map.tlvl")), schema)


def test_the_header_builds_alone_as_cpp17_without_exceptions(root, frozen, tmp_path):
    if not shutil.which("c++"):
        pytest.skip("there is no compiler named c++")
    subprocess.run(["c++", "-std=c++17", "-fno-exceptions", "-fno-rtti", "-Wall", "-Wextra", "-Wpedantic",
                    "-Wconversion", "-Wsign-conversion", "-Wshadow", "-Werror", "-I", root / "runtime",
                    root / "examples" / "load.cpp", "-o", tmp_path / "load"], check=True)
    said = subprocess.run([tmp_path / "load", frozen], capture_output=True, text=True, check=True).stdout
    assert "12 x 8 cells, 6 layers, 13 objects, 3 collision boxes" in said


def test_the_pygame_example_follows_the_replay_to_the_goal(tilec, root):
    def play(report):
        (tilec.folder / "route.json").write_text(json.dumps({"files": report}))
        return subprocess.run([sys.executable, root / "examples" / "play.py", "cave.tlvl", "--replay", "route.json",
                               "--fast"], cwd=tilec.folder, env={**os.environ, "SDL_VIDEODRIVER": "dummy"},
                              capture_output=True, text=True, timeout=300)

    tilec("convert", root / "samples" / "cave.tmx", "-o", "cave.tlvl")
    report = tilec.report("smoke", root / "samples" / "cave.tmx", status=0)
    replay = report[0]["smoke"][0]["replay"]
    result = play(report)
    assert f"Reached the goal in {sum(step['frames'] for step in replay)} frames" in result.stdout, result.stderr
    replay.pop()
    assert play(report).returncode == 1


def test_a_level_is_checked_with_the_collision_and_markers_that_it_holds(tilec):
    (tilec.folder / "map.tmx").write_text("""<map width="6" height="3" tilewidth="32" tileheight="32">
        <objectgroup name="qq" visible="0"><object x="0" y="64" width="192" height="32"/></objectgroup></map>""")
    tilec("convert", "map.tmx", "-o", "map.tlvl", "--drop-editor-layers", "--set", 'collision.solid="layer:qq"',
          "--set", "start=[0, 1]", "--set", "goal=[5, 1]")
    assert tilec.report("smoke", "map.tlvl", status=0)[0]["smoke"][0]["verdict"] == "reached"
    assert tilec.level("map.tlvl")["layers"] == []
