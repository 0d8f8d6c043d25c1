"""tilec diff."""

import json
import os
import re
import shutil
import subprocess

import pytest

from sketches import (FLIP_X, PLAYABLE, chunked_layer, element, layer, properties, tileset, write_level, write_map,
                      write_noise)

ROWS = [[1, 2, 3, 4], [0, 0, 0, 0], [5, 5, 5, 5]]


def changes(tilec, before, after):
    return json.loads(tilec("diff", before, after, "--report", "json").stdout)["changes"]


@pytest.fixture
def compare(tilec, tmp_path):
    """The lines of the report on two maps with these children, without those on the files and the verdict."""
    def run(before, after, **values):
        write_noise(tmp_path / "sheet.png")
        paths = [write_map(tmp_path / name, *parts, **values) for name, parts in (("a.tmx", before), ("b.tmx", after))]
        return tilec("diff", *paths).stdout.splitlines()[2:]
    return run


def things(*objects, name="things"):
    return element("objectgroup", *objects, name=name)


def thing(*children, **values):
    return element("object", *children, **{"x": 0, "y": 0, **values})


def test_gid_numbering_is_no_change(compare):
    def parts(first, second):
        sets = sorted([(first, tileset(firstgid=first)), (second, tileset(firstgid=second, name="other"))])
        return [*(text for _, text in sets), layer([[first, second + 3 + FLIP_X, 0, FLIP_X]] * 3),
                things(thing(id=1, gid=second + 1))]

    assert compare(parts(1, 17), parts(100, 1)) == ["no change in meaning"]


def test_the_same_gids_with_swapped_tilesets_are_a_change(compare):
    tiles = layer([[1, 0, 0, 0], [0] * 4, [0] * 4])
    assert compare([tileset(), tileset(firstgid=17, name="other"), tiles],
                   [tileset(name="other"), tileset(firstgid=17), tiles]) == [
        "~ layer 'ground', column 0, row 0: 1 cell replaced", "    tile: sheet #0 -> other #0"]


def test_changed_cells_are_reported_as_regions(compare):
    edited = [[1, 2, 3, 4 + FLIP_X], [6, 0, 0, 0], [0, 0, 5, 5]]
    assert compare([tileset(), layer(ROWS)], [tileset(), layer(edited)]) == [
        "~ layer 'ground', column 3, row 0: 1 cell replaced",
        "    tile: sheet #3 -> sheet #3, flipped horizontally",
        "~ layer 'ground', columns 0 to 1, rows 1 to 2: 1 cell painted, 2 cells erased",
        "    tile: various -> various"]


def test_chunks_are_no_change_and_distance_costs_nothing(compare):
    before = chunked_layer({(-900_000, -2): [[1, 2], [3, 4]], (900_000, 900_000): [[5]]})
    after = chunked_layer({(-900_000, -2): [[1], [3]], (-899_999, -2): [[2, 0], [4, 0]], (900_000, 900_000): [[0]]})
    assert compare([tileset(), before], [tileset(), after], infinite=1) == [
        "~ layer 'ground', column 900000, row 900000: 1 cell erased", "    tile: sheet #4 -> none"]


def test_objects_are_followed_by_id(compare):
    before = [things(thing(properties(key="red"), id=1, name="door"), thing(id=2, type="bat"), thing(id=3, x=9)),
              things(name="far")]
    after = [things(thing(properties(key="blue", open="yes"), id=1, name="door", x=16), thing(id=4, type="rat", y=5)),
             things(thing(id=3, x=9), name="far")]
    assert compare(before, after) == [
        "- object 2 in layer 'things'", "    class: 'bat'",
        "~ object 1 'door' in layer 'things'", "    position: 0, 0 -> 16, 0", "    property key: 'red' -> 'blue'",
        "    property open: none -> 'yes'",
        "+ object 4 in layer 'things'", "    position: 0, 5", "    class: 'rat'",
        "~ object 3 in layer 'far'", "    layer: 'things' -> 'far'"]


def test_rounding_is_no_change_but_a_small_move_is(compare):
    assert compare([things(thing(x=46.3333333333, y=0.363636))], [things(thing(x=46.3333, y=0.3636))]) == [
        "no change in meaning"]
    assert compare([things(thing(x=46.3))], [things(thing(x=46.4))])[1] == "    position: 46.3, 0 -> 46.4, 0"


def test_an_object_inserted_into_a_map_without_ids_leaves_the_others_alone(compare):
    old = [thing(x=1), thing(x=2)]
    assert compare([things(*old)], [things(thing(x=7), *old)]) == [
        "+ object 1 in layer 'things'", "    position: 7, 0", "~ layer 'things'", "    object ids: 1, 2 -> 2, 3"]


def test_layers_that_are_renamed_reordered_and_added(compare):
    before = [tileset(), layer(ROWS, "a", id=1), layer(ROWS, "b", id=2)]
    after = [tileset(), layer(ROWS, "b", id=2, opacity=0.5), layer(ROWS, "c", id=1), layer(ROWS, "d", id=3)]
    assert compare(before, after) == [
        "~ map", "    order of layers: 'a', 'b' -> 'b', 'a'",
        "~ layer 'b'", "    opacity: 1 -> 0.5",
        "~ layer 'c'", "    name: 'a' -> 'c'",
        "+ layer 'd'", "    painted: 8 cells"]


def test_properties_of_the_map_and_of_tiles(compare):
    def parts(music, kind):
        return [properties(music=music), tileset(element("tile", properties(collision=kind), id=4)), layer(ROWS)]

    assert compare(parts("cave", "solid"), parts("x\x9b", "platform")) == [
        "~ map", "    property music: 'cave' -> 'x\\xc2\\x9b'",
        "~ tile 4 of tileset 'sheet'", "    property collision: 'solid' -> 'platform'"]


def test_the_difference_shows_in_a_long_value(compare):
    line = compare([properties(story="a" * 500 + "cat")], [properties(story="a" * 500 + "dog")])[1]
    assert "cat" in line and "dog" in line and len(line) < 150


def test_a_changed_verdict_is_reported(tilec, tmp_path):
    write_level(tmp_path / "a.tmx", PLAYABLE)
    write_level(tmp_path / "b.tmx", PLAYABLE[:-1] + ["##^^^^^^^^^^^#"])
    assert tilec("diff", "a.tmx", "b.tmx").stdout.endswith("verdict changed: reached -> unreachable\n")
    assert tilec("diff", "a.tmx", "a.tmx", "--exit-code").stdout.endswith("verdict unchanged: reached\n")
    tilec("diff", "a.tmx", "b.tmx", "--exit-code", status=1)


def test_an_unreadable_map_is_an_error(tilec, tmp_path):
    (tmp_path / "b.tmx").write_text("<map")
    assert "b.tmx:1" in tilec("diff", write_level(tmp_path / "a.tmx", PLAYABLE), "b.tmx", status=1).stdout


@pytest.mark.parametrize("output", [["out/map.tmj"], ["out/map.tmx", "--compress", "zstd"], ["out/map.tlvl"],
                                    ["out/map.level.json"]], ids=" ".join)
def test_another_format_in_another_folder_is_no_change(tilec, tmp_path, output):
    source = write_level(tmp_path / "map.tmx", PLAYABLE)
    tilec("convert", source, "-o", *output)
    assert changes(tilec, source, output[0]) == []


def test_tileds_own_tmx_and_json_of_one_map_are_the_same(tilec, shared):
    for name in ("1-1", "1-7", "2-3"):
        stem = shared / "corpus" / "games" / "hat-chooses-the-wizard" / "map" / name
        assert changes(tilec, f"{stem}.tmx", f"{stem}.json") == []


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_the_lines_in_the_docs_make_it_gits_diff_driver(tilec, tmp_path, root):
    def shell(script):
        environment = {"PATH": f"{tilec.binary.parent}{os.pathsep}{os.environ['PATH']}", "HOME": str(tmp_path)}
        return subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, check=True, capture_output=True,
                              text=True).stdout

    def write_cave(rows):
        write_map(tmp_path / "maps" / "cave.tmx", element("tileset", firstgid=1, source="../sheet.tsx"), layer(rows))

    (tmp_path / "sheet.tsx").write_text(tileset())
    write_cave(ROWS)
    shell("git init -q; git config user.name test; git config user.email test@example.invalid")
    shell(re.search(r"```sh\n(git config diff.*?)```", (root / "docs" / "pictures.md").read_text(), re.S)[1])
    shell("git add .; git commit -qm first")
    assert "+ layer 'ground'" in shell("git show --ext-diff maps")

    write_cave([[0, 2, 3, 4], *ROWS[1:]])
    erased = "~ layer 'ground', column 0, row 0: 1 cell erased"
    assert shell("cd maps; git diff").splitlines()[:3] == ["--- a/maps/cave.tmx", "+++ b/maps/cave.tmx", erased]
    assert erased in shell("git mv maps/cave.tmx maps/den.tmx; git add .; git diff --cached -M")
    assert "- layer 'ground'" in shell("git diff --cached --no-renames")
    (tmp_path / "maps" / "den.tmx").write_text("<map")
    assert "error" in shell("git diff")
