"""From a folder of maps to a first verdict."""

import json
import re
import shutil
import tomllib

import pytest

from levels import BARE, ROOM, at, objects, props


def settings_of(folder):
    return tomllib.loads((folder / "tilec.toml").read_text())


def uncomment(folder, *lines):
    text = (folder / "tilec.toml").read_text()
    for line in lines:
        assert f"# {line}" in text
        text = text.replace(f"# {line}", line)
    (folder / "tilec.toml").write_text(text)


def fill_in(folder, **numbers):
    text = (folder / "tilec.toml").read_text()
    for key, value in numbers.items():
        text = re.sub(f"^{key} = .*", f"{key} = {value}", text, flags=re.M)
    (folder / "tilec.toml").write_text(text)


def test_it_changes_no_verdict_whatever_the_tiles_and_modes(game, tilec):
    game.level(ROOM, file="a.tmx").level(ROOM, file="b.tmx").level(ROOM, file="small/a.tmx", tilewidth=7, tileheight=7)
    game.level(["S.#", "#..", "#.G"], file="iso.tmx", orientation="isometric", tilewidth=64)
    before = [report["smoke"] for report in tilec.report("check", ".", status=0)]
    tilec("init")
    assert [report["smoke"] for report in tilec.report("check", ".", status=0)] == before
    assert "assumed" not in tilec("check", ".").stdout


def test_what_it_cannot_decide_is_one_edit_away(game, tilec):
    game.level([row.replace("#", "x") for row in BARE], objects(at("spawn", 1, 6), at("chest", 9, 6)),
               name="Rock &amp; &quot;Roll&quot;")
    assert "3 questions" in tilec("init").stdout
    uncomment(game.folder, r'collision.solid = "layer:Rock & \"Roll\""', 'start = "class:spawn"',
              'goal = "class:chest"')
    assert game.is_finishable()


def test_it_finds_doors(game, tilec):
    game.level(ROOM, objects(at("warp", 3, 6, props({"to": "cave", "at": "mouth"}), name="gap")), file="town.tmx")
    game.level(ROOM, objects(at("", 3, 6, name="mouth"), at("crab", 5, 6, props({"age": "1"}))), file="cave.tmx")
    game.level(ROOM, file="1.tmx")
    tilec("init")
    uncomment(game.folder, "doors.select", "doors.map_property", "doors.target_property")
    assert settings_of(game.folder)["doors"] == {"select": "class:warp", "map_property": "to", "target_property": "at"}


def test_it_excludes_exports_and_nothing_else(game, tilec):
    game.level(ROOM, file="a.tmx")
    for name in ("a.tmj", "other/a.tmj"):
        tilec("convert", "a.tmx", "-o", name)
    tilec("init")
    assert [report["path"].removeprefix("./") for report in tilec.report("check", ".")] == ["a.tmx", "other/a.tmj"]


def test_it_overwrites_nothing(game, tilec):
    game.level(ROOM).settings("# mine\n")
    assert "overwrites nothing" in tilec("init", status=2).stderr
    tilec("init", "--types")
    assert (game.folder / "tilec.toml").read_text() == "# mine\n"
    types = json.loads((game.folder / "tilec-types.json").read_text())
    assert {"start", "goal", "spring"} < {kind["name"] for kind in types}
    tilec("init", "--types", status=2)


def test_it_says_which_settings_it_takes_the_place_of(game, tilec):
    game.level(BARE, objects(at("hut", 1, 6)), file="extra/a.tmx").settings("start = 'class:hut'")
    assert "takes the place of tilec.toml" in tilec("init", "extra").stdout
    assert "DECIDE: no start" in (game.folder / "extra" / "tilec.toml").read_text()


def test_a_project_with_no_maps_yet(tilec):
    tilec("init")
    assert settings_of(tilec.folder)["player"]["jump_speed"] == 520
    tilec("init", "nowhere", status=2)


@pytest.mark.parametrize("name, lines, player, count", [
    ("melonjs-platformer", ['goal = "name:me.Trigger"', "air_jumps", "drop_through"],
     {"width": 35, "height": 88, "run_speed": 180, "gravity": 3528, "jump_speed": 900, "max_fall_speed": 900}, 2),
    ("fxgl-platformer", ['collision.solid = "class:platform"', 'goal = "class:doorBot"', "air_jumps", "start = [2,"],
     {"start": [0, 0], "width": 24, "height": 41, "run_speed": 170, "gravity": 760, "jump_speed": 300}, 5)])
def test_a_real_game_takes_two_commands_and_one_edit(tilec, shared, name, lines, player, count):
    shutil.copytree(shared / "corpus" / "games" / name, tilec.folder, dirs_exist_ok=True)
    tilec("init")
    uncomment(tilec.folder, *lines)
    fill_in(tilec.folder, **player)
    reports = tilec.report("check", ".", status=0)
    assert [run["verdict"] for report in reports for run in report["smoke"]] == ["reached"] * count
