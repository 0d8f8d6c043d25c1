"""From a folder of maps to a first verdict."""

import json
import re
import shutil
import tomllib

import pytest

from levels import BARE, ROOM, SKY, STEP, at, objects, only, props, tiles


def settings_of(folder):
    return tomllib.loads((folder / "tilec.toml").read_text())


def text_of(folder):
    return (folder / "tilec.toml").read_text()


def unmarked(rows):
    """With plain tiles for the ground, and no start or goal."""
    return [row.replace("#", "x").replace("S", ".").replace("G", ".") for row in rows]


def verdicts(tilec):
    return [run["verdict"] for report in tilec.report("check", ".") for run in report.get("smoke", [])]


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


def test_layers_named_for_their_role_are_enough(game, tilec):
    game.level(unmarked(BARE), objects(at("", 1, 6), name="player"), objects(at("", 10, 6), name="exit"), name="main")
    assert "check what is marked GUESS" in tilec("init").stdout
    settings = settings_of(game.folder)
    assert (settings["start"], settings["goal"]) == ("layer:player", "layer:exit")
    assert settings["collision"] == {"solid": "layer:main"}
    assert verdicts(tilec) == ["reached"]


def test_geometry_is_enough_where_no_word_is_known(game, tilec):
    for index in range(4):
        things = objects(at("held", 1, 6), at("ziel", 10, 6), *(at("biene", column, 2) for column in (2, 4, 6, 8)))
        game.level(["a" * 12] * 8, tiles(unmarked(BARE), "Fels &amp; &quot;Sand&quot;"), things, name="Himmel",
                   file=f"{index}.tmx")
    tilec("init")
    settings = settings_of(game.folder)
    assert (settings["start"], settings["goal"]) == ("class:held", "class:ziel")
    assert settings["collision"] == {"solid": 'layer:Fels & "Sand"'}
    assert "exactly one in 4 of 4 maps" in text_of(game.folder)
    assert verdicts(tilec) == ["reached"] * 4


def test_enemies_and_hazards_are_never_markers(game, tilec):
    walled_in = ["#" + row[1:-1] + "#" for row in BARE]
    for index in range(3):
        game.level(walled_in, objects(at("MonsterSpawn", 1, 6), at("bee", 10, 6), at("saw", 8, 6)), file=f"{index}.tmx")
    assert "MISSING: no goal was found" in tilec("init").stdout
    assert not {"start", "goal"} & settings_of(game.folder).keys()
    assert not re.search("(start|goal) = .*(Monster|bee|saw)", text_of(game.folder))
    assert settings_of(game.folder)["collision"] == {"hazard": "class:saw"}


def test_an_alternative_is_a_line_that_works(game, tilec):
    game.level(BARE, objects(at("start", 1, 6), at("flag", 10, 6), at("portal", 8, 6)))
    tilec("init")
    assert settings_of(game.folder)["goal"] == "class:flag"
    other = re.search('^# (goal = "class:portal")$', text_of(game.folder), re.M)
    assert game.settings(other[1]).is_finishable()


def test_a_goal_is_not_chosen_for_being_easy(game, tilec):
    cliff = SKY[:1] * 2 + ["........####"] * 9 + ["#" * 12]
    game.level(cliff, objects(at("start", 1, 10), at("door", 2, 10), at("flag", 10, 1)))
    tilec("init")
    assert settings_of(game.folder)["goal"] == "class:flag"
    assert verdicts(tilec) == ["unreachable"]


def test_it_names_the_weakest_jump_and_leaves_the_player_alone(game, tilec):
    game.level(ROOM, file="flat.tmx").level(STEP[:4] + ["........####"] * 2 + STEP[4:], file="high.tmx")
    output = tilec("init").stdout
    assert "default player finished 1 of 2 levels" in output
    assert "finishes every level tried is 6 tiles high (jump_height = 192); high.tmx needs it" in output
    assert settings_of(game.folder)["player"]["jump_speed"] == 520
    assert game.is_finishable("--set", "player.jump_height=192")
    assert not game.is_finishable("--set", "player.jump_height=176")


def test_it_says_when_no_jump_helps(game, tilec):
    game.level(["#" * 12, ".....#......", ".S...#....G.", "#" * 12])
    assert "No route was found in level.tmx" in tilec("init").stdout


def test_a_start_and_goal_that_are_only_in_the_code(game, tilec):
    game.level([row * 2 for row in unmarked(BARE)], name="Platforms")
    assert "nothing marks the start" in tilec("init").stdout
    settings = settings_of(game.folder)
    assert (settings["goal"], settings["override"]) == ("edge:right", [{"maps": ["./level.tmx"], "start": [0, 6]}])
    assert verdicts(tilec) == ["reached"]


def test_thin_platforms_beside_the_ground_are_one_way(game, tilec):
    ledges = SKY[:4] + ["....xxx....."] + SKY[:3]
    game.level(unmarked(BARE), tiles(ledges, "Platforms"), objects(at("start", 1, 6), at("goal", 10, 6)),
               name="Terrain")
    tilec("init")
    assert settings_of(game.folder)["collision"] == {"solid": "layer:Terrain", "platform": "layer:Platforms"}
    assert game.codes() == []


def test_a_guess_keeps_the_common_words_that_it_would_switch_off(game, tilec):
    game.level(ROOM, objects(at("lava", 4, 2), at("saw", 6, 2)))
    tilec("init")
    assert settings_of(game.folder)["collision"]["hazard"] == ["class:saw", "class:lava"]


def test_a_flag_that_mentions_the_ground_is_not_ground(game, tilec):
    goal = at("goal", 10, 6, props({"requireOnGround": True}))
    game.level(unmarked(BARE), objects(at("start", 1, 6), goal), name="tiles")
    tilec("init")
    assert settings_of(game.folder)["collision"] == {"solid": "layer:tiles"}


def test_a_game_that_is_seen_from_above(game, tilec):
    room = ["xxxxxxxx"] + ["x......x"] * 6 + ["xxxxxxxx"]
    things = objects(at("start", 2, 3), at("goal", 5, 1), at("npc", 3, 1), at("npc", 4, 4))
    game.level(["a" * 8] * 8, tiles(room, "Walls"), things, name="Ground")
    tilec("init")
    settings = settings_of(game.folder)
    assert (settings["mode"], settings["collision"]) == ("top-down", {"solid": "layer:Walls"})
    assert verdicts(tilec) == ["reached"]


def test_a_map_with_no_start_and_no_goal_among_levels_is_scenery(game, tilec):
    game.level(ROOM, file="a.tmx").level(ROOM, file="b.tmx").level(BARE, file="title.tmx")
    game.level(only(ROOM, "S#"), file="unfinished.tmx").level(ROOM, file="c.tmx")
    output = tilec("init").stdout
    assert "nobody plays title.tmx" in output and "no goal was found in unfinished.tmx" in output
    assert (game.codes(file="title.tmx"), game.codes(file="unfinished.tmx")) == ([], ["goal-missing"])


def test_it_finds_doors(game, tilec):
    game.level(ROOM, objects(at("warp", 3, 6, props({"to": "cave", "at": "mouth"}), name="gap")), file="town.tmx")
    game.level(ROOM, objects(at("", 3, 6, name="mouth"), at("crab", 5, 6, props({"age": "1"}))), file="cave.tmx")
    game.level(ROOM, file="1.tmx")
    tilec("init")
    assert settings_of(game.folder)["doors"] == {
        "select": "class:warp & property:to", "map_property": "to", "target_property": "at"}
    tilec("check", ".")


def test_it_says_when_no_map_can_be_read(game, tilec):
    game.level(ROOM)
    path = game.folder / "level.tmx"
    path.write_text(path.read_text()[:-30])
    output = tilec("init", status=1).stdout
    assert "[syntax-error]" in output and "No map could be read" in output
    assert not (game.folder / "tilec.toml").exists()
    game.level(ROOM, file="whole.tmx")
    assert "leaves out 1 map that could not be read" in tilec("init").stdout


def test_names_that_no_selector_can_hold_are_passed_over(game, tilec):
    game.level(BARE, objects(at("start", 1, 6), at("exit &amp; x:y", 10, 6), at("flag&#10;mode = 1", 8, 6)))
    tilec("init")
    assert settings_of(game.folder)["mode"] == "platformer"
    assert "selector-unused" not in game.codes()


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
    assert "nothing marks the start" in text_of(game.folder / "extra")


def test_a_project_with_no_maps_yet(tilec):
    assert "No map was found" in tilec("init").stdout
    assert settings_of(tilec.folder)["player"]["jump_speed"] == 520
    tilec("init", "nowhere", status=2)


@pytest.mark.parametrize("name, expected", [
    ("corpus/games/melonjs-platformer", {"mode": "platformer", "goal": "name:me.Trigger & property:to"}),
    ("corpus/games/super-pirate-world", {"mode": "platformer", "goal": "name:flag"}),
    ("corpus/games/the-mana-world", {"mode": "top-down", "start": None, "goal": "class:warp & property:dest_map"}),
    ("corpus/games/tuxemon", {"mode": "top-down", "start": None, "goal": None}),
    ("games/realpython-arcade", {"mode": "platformer", "goal": "layer:goal"})])
def test_real_games(tilec, shared, name, expected):
    shutil.copytree(shared / name, tilec.folder, dirs_exist_ok=True)
    tilec("init")
    assert {key: settings_of(tilec.folder).get(key) for key in expected} == expected


def test_a_real_game_needs_only_its_player(tilec, shared):
    shutil.copytree(shared / "corpus" / "games" / "fxgl-platformer", tilec.folder, dirs_exist_ok=True)
    tilec("init")
    fill_in(tilec.folder, width=24, height=41, run_speed=170, gravity=760, jump_speed=300)
    reports = tilec.report("check", ".", "--set", "player.air_jumps=1", status=0)
    assert [run["verdict"] for report in reports for run in report["smoke"]] == ["reached"] * 5
