"""Starts, goals and mechanics: the words for them, and the findings about them."""

import json

import pytest

from levels import BARE, GIDS, ROOM, SKY, WALLED, at, element, objects, only, path, point, props, thing, tile, tiles

START, GOAL = at("start", 1, 6), at("goal", 10, 6)
SOLID = [tile("a", type="solid")]
UNMARKED = [row.replace("#", "x") for row in ROOM]


@pytest.mark.parametrize("start, goal", [
    (START, GOAL), (at("START", 1, 6), at("", 10, 6, name="Goal")), (point("start", 48, 224), point("goal", 330, 224)),
    (at("", 1, 6, name="player"), at("exit", 10, 6)), (at("spawn", 1, 6, name="player_start"), GOAL),
    (at("PlayerSpawn", 1, 6), at("Level End", 10, 6)),
    (thing("", 32, 224, gid=8), thing("", 320, 224, gid=9))])
def test_words_that_need_no_settings(game, start, goal):
    report = game.level(BARE, objects(start, goal)).report()
    assert report["findings"] == []
    assert [(run["start"], run["verdict"]) for run in report["smoke"]] == [([1, 6], "reached")]


def test_a_common_word_counts_only_for_a_role_that_is_not_marked(game):
    game.level(WALLED, objects(at("exit", 3, 6), at("player", 8, 6)), defined=SOLID)
    assert game.verdicts() == ["unreachable"]


def test_a_number_called_start_is_no_marker(game):
    assert game.level(BARE, objects(at("lift", 1, 6, props({"start": 1})), GOAL)).codes() == ["start-missing"]
    assert game.level(BARE, objects(at("lift", 1, 6, props({"start": True})), GOAL)).codes() == []


def test_shapes_settle_the_layer_that_they_are_on_and_no_other(game):
    shaped = [tile("b", shapes=[thing("", 0, 0)])]
    rows = [row.replace("#", "b") for row in WALLED]
    assert game.level(rows, name="Ground", defined=shaped).codes() == []
    assert game.level(rows, tiles(only(WALLED, "a"), "Walls"), defined=shaped).codes() == ["role-ambiguous"]


def test_an_ambiguous_word_is_named_with_a_line_that_works(game):
    game.level(BARE, objects(at("spawn", 1, 6), at("", 10, 6, name="Flag")))
    assert game.codes() == ["goal-missing", "start-missing"]
    lines = [line.strip() for line in game.text().splitlines() if ' = "' in line]
    assert sorted(lines) == ['goal = "name:Flag"', 'start = "class:spawn"']
    assert game.settings("\n".join(lines)).codes() == []


def test_a_layer_called_platforms_is_not_guessed_at(game):
    game.level(UNMARKED, name="Platforms")
    assert game.codes() == ["collision-missing"]
    for line in ['collision.solid = "layer:Platforms"', 'collision.platform = "layer:Platforms"']:
        assert line in game.settings("").text()
        assert game.settings(line).codes() == []
    assert game.settings("").level(ROOM, tiles(only(WALLED, "a"), "Platforms")).codes() == ["role-ambiguous"]


def test_an_ambiguous_layer_is_settled_by_its_own_tiles(game):
    game.level(WALLED, name="Platforms")
    assert game.codes() == []


@pytest.mark.parametrize("name", ["terrain", "Walls"])
def test_a_role_that_is_filled_has_no_candidates(game, tilec, name):
    game.level(ROOM, tiles(only(WALLED, "a"), name), objects(at("spawn", 3, 6), at("door", 4, 6)))
    assert tilec.report("info", "level.tmx")[0]["candidates"] == []
    assert game.codes() == []


def test_walls_seen_from_above_are_not_passed_in_silence(game):
    rows = ["S.x.G"]
    assert game.level(rows, name="Walls").codes("--mode", "top-down") == ["role-ambiguous"]
    assert not game.is_finishable("--mode", "top-down", "--set", "collision.solid=layer:walls")
    assert game.level(rows, name="Ground").codes("--mode", "top-down") == []


def test_ladders_and_ledges_do_not_hide_that_the_ground_is_unknown(game):
    assert game.level(["H-.........."] + UNMARKED, name="Ground").codes() == ["collision-missing"]
    ledges = [row.replace("#", "-") for row in ROOM]
    assert game.level(ledges, name="Ground").codes() == []
    assert game.level(ledges, tiles(only(UNMARKED, "x"), "Ground"), name="collision").codes() == []


@pytest.mark.parametrize("markers, codes", [
    ([], ["goal-missing", "start-missing"]), ([at("start", 1, 7), GOAL], ["start-blocked"]),
    ([thing("start", 32, 207), GOAL], ["start-sunk"]), ([thing("start", 32, 208), GOAL], ["start-blocked"]),
    ([at("start", 1, 2), at("goal", 10, 3)], ["goal-floating", "start-floating"]),
    ([START, at("goal", 10, 7)], ["goal-blocked"]), ([START, thing("goal", 320, 223)], []),
    ([START, at("goal", 1, 6)], ["start-on-goal"]), ([START, thing("goal", 60, 192)], []),
    ([at("start", -3, 6), GOAL], ["marker-outside"]), ([START, at("goal", 12, 6)], ["marker-outside"]),
    ([at("start", 1, 7), at("goal", 10, 7)], ["goal-blocked", "start-blocked"])])
def test_findings(game, markers, codes):
    assert game.level(BARE, objects(*markers)).codes() == codes


def severities(game, *options):
    return {finding["code"]: finding["severity"] for finding in game.report(*options)["findings"]}


def test_a_floating_marker_is_graded_by_its_fall(game):
    assert severities(game.level(BARE, objects(at("start", 1, 5), at("goal", 10, 5)))) == {}
    assert severities(game, "--set", "rules.start-floating=error") == {"start-floating": "error"}
    assert severities(game.level(BARE, objects(at("start", 1, 2), GOAL))) == {"start-floating": "note"}
    assert severities(game, "--set", "start=[1,2]") == {}
    for floor in ["#.##########", "#^##########"]:
        assert severities(game.level(BARE[:-1] + [floor], objects(at("start", 1, 5), GOAL))) == {
            "start-floating": "warning"}


def test_a_wide_goal_across_a_pit_is_meant(game):
    pit = BARE[:-1] + ["#######....#"]
    assert game.level(pit, objects(START, thing("goal", 224, 224, 128, 16))).codes() == []
    assert severities(game.level(pit, objects(START, at("goal", 8, 5)))) == {"goal-floating": "warning"}


def test_a_start_that_is_sunk_by_a_pixel_is_not_worth_a_warning(game):
    assert game.level(BARE, objects(thing("start", 32, 193), GOAL)).codes() == []
    assert game.codes("--set", "rules.start-sunk=warning") == ["start-sunk"]


def test_a_ceiling_off_the_map_is_meant(game):
    assert game.level(ROOM, objects(thing("solid", 0, -200, 384, 32))).codes() == []
    assert game.level(ROOM, objects(thing("solid", 0, -200, 64, 32))).codes() == ["object-outside"]
    assert game.level(ROOM, objects(thing("solid", 900, -200, 384, 32))).codes() == ["object-outside"]


def test_a_repeated_id_matters_less_on_a_layer(game):
    assert severities(game.level(ROOM, objects(id=7), objects(id=7))) == {"id-duplicate": "note"}
    assert severities(game.level(ROOM, objects(at("", 3, 3, id=7), at("", 4, 3, id=7)))) == {"id-duplicate": "warning"}


def test_a_finding_names_the_layer_that_blocks(game):
    game.level(ROOM, tiles(SKY + [".#..........", "." * 12], "hidden rock", visible=0))
    assert "inside a solid tile of layer 'hidden rock' at column 1, row 6 [start-blocked]" in game.text(status=1)


def test_a_start_that_cannot_be_left_says_why(game):
    assert "inside the wall at the map's edge" in game.level(BARE, objects(point("start", 0, 224), GOAL)).text()
    assert "inside a gate" in game.level(ROOM, objects(at("gate", 1, 6, link("key")), at("", 3, 6, id=50))).text()
    assert "which is in a hazard [goal-unreachable]" in game.level(ROOM, objects(at("hazard", 1, 6))).text()


def test_a_marker_that_is_two_tiles_high_does_not_float(game):
    assert game.level(SKY[1:] + [".S........G."] + ROOM[-2:]).codes() == []


def test_a_missing_marker_comes_with_its_likely_cause(game):
    assert "a slip for 'start'" in game.level(BARE, objects(at("strat", 1, 6), GOAL)).text()
    assert "its layer has parallax" in game.level(BARE, objects(START, GOAL, parallaxx=2)).text()
    assert 'Nothing here matches the setting start = "class:sapwn"' in game.text("--set", "start=class:sapwn")


def test_each_start_must_reach_a_goal_and_each_goal_should_be_reached(game):
    game.level(WALLED, objects(at("start", 8, 6)), defined=SOLID)
    assert (game.verdicts(), game.codes()) == (["unreachable", "reached"], ["goal-unreachable"])
    assert game.level(WALLED, objects(at("goal", 4, 6)), defined=SOLID).codes() == ["goal-unused"]
    assert game.level(WALLED, objects(at("goal", 4, 6), at("start", 8, 6)), defined=SOLID).codes() == []


@pytest.mark.parametrize("setting, verdict", [
    ("start=[8, 6]", "reached"), ("start=8,6", "reached"), ("start=pixel:270,224", "reached"), ("start=hut", "reached"),
    ("goal=edge:left", "reached"), ("goal=edge:right", "unreachable"), ("goal=tile:4", "reached"),
    ("start=class:absent", "unreachable")])
def test_settings_place_the_markers(game, setting, verdict):
    game.level(WALLED, objects(at("hut", 8, 6)), tiles(SKY + ["...x........", "." * 12], "d"), defined=SOLID)
    assert game.verdicts("--set", setting) == [verdict]


def test_coins(game):
    game.level(ROOM, objects(at("coin", 5, 0), at("coin", 6, 4)))
    assert game.codes() == ["coin-unreachable"]
    assert not game.is_finishable("--set", "smoke.collect_coins=true")


def test_a_start_may_be_on_a_goal_that_waits_for_coins(game):
    game.level(BARE, objects(START, at("goal", 1, 6), at("coin", 9, 6)))
    assert game.codes() == ["start-on-goal"]
    assert game.codes("--set", "smoke.collect_coins=true") == []


def link(name, target=50, **more):
    return props({name: ("object", target), **more})


HIGH = ["." * 12] * 3 + ["......#....."] * 6 + [".S....#...G.", "#" * 12]
CHASM = ["." * 30] * 6 + [".S" + "." * 26 + "G.", "###" + "." * 24 + "###"]


@pytest.mark.parametrize("rows, working, idle", [
    (HIGH, [at("spring", 5, 9, props({"speed": 800}))], [at("spring", 5, 9)]),
    (HIGH, [at("teleport", 3, 9, link("target")), point("", 270, 320, id=50)], [at("teleport", 3, 9)]),
    (HIGH, [at("Teleport", 3, 9, props({"target": "b"})), at("", 8, 9, name="b")],
     [at("teleport", 3, 9, link("target")), at("", 6, 9, id=50)]),
    (ROOM, [thing("gate", 192, 0, 32, 224, link("key")), at("", 3, 4, id=50)], [thing("gate", 192, 0, 32, 224)]),
    (CHASM, [thing("moving-platform", 96, 224, 64, 8, link("path", speed=120)), path("", "96,224 800,224", id=50)],
     [thing("moving-platform", 96, 224, 64, 8, props({"speed": 120}))])])
def test_mechanics(game, rows, working, idle):
    assert game.level(rows, objects(*working)).is_finishable()
    assert game.level(rows, objects(*idle)).codes() == ["goal-unreachable", "mechanic-invalid"]


def test_a_key_behind_its_own_gate(game):
    game.level(ROOM, objects(thing("gate", 192, 0, 32, 224, link("key")), at("", 8, 6, id=50)))
    assert not game.is_finishable()


def test_what_a_mechanic_points_to_is_not_solid_by_default(game):
    gate = thing("gate", 192, 0, 32, 224, link("key"))
    assert game.level(ROOM, objects(gate, at("", 3, 6, id=50), name="collision")).is_finishable()
    assert game.level(ROOM, objects(gate, thing("", 96, 224, gid=GIDS["a"], id=50)),
                      defined=[tile("a", shapes=[thing("", 0, 0)])]).is_finishable()
    lift = thing("moving-platform", 192, 0, 32, 8, link("path", speed=60))
    assert game.level(ROOM, objects(lift, path("", "192,0 192,224", id=50), name="collision")).is_finishable()


def test_a_pit_with_no_way_out_is_a_soft_lock(game):
    rows = ROOM[3:-1] + ["#####..#####"] * 6 + ["#" * 12]
    assert game.level(rows).codes() == ["soft-lock"]
    assert game.level(rows[:-1] + ["#####^^#####"]).codes() == []


def test_scenery_needs_no_markers(game):
    assert game.level(SKY).codes("--mode", "scenery") == []


def test_a_goal_is_its_own_shape_and_not_the_box_around_it(game):
    wall = [row[:6] + "#" + row[7:] for row in BARE]
    hook = "380,224 380,0 100,-40 370,20"  # Its box reaches over the wall; it does so only high above.
    assert game.level(wall, objects(START, path("goal", hook, "polygon"))).verdicts() == ["unreachable"]


@pytest.mark.parametrize("key_column, verdict", [(3, "reached"), (11, "unreachable")])
def test_a_slanted_gate_blocks_only_along_its_line(game, key_column, verdict):
    gate = thing("gate", 0, 0, 0, 0, element("polyline", points="20,-200 300,224"), props({"key": 9}))
    game.level(BARE, objects(START, GOAL, gate, at("", key_column, 6, id=9)))
    assert game.verdicts() == [verdict]


@pytest.mark.parametrize("flags, value, verdict", [(False, 1, "reached"), (False, 2, "unreachable"),
                                                   (True, 2, "reached"), (True, 6, "unreachable")])
def test_a_collision_enum_that_is_stored_as_a_number_means_its_name(game, flags, value, verdict):
    enum = {"name": "Kind", "storageType": "int", "valuesAsFlags": flags, "values": ["none", "platform", "solid"]}
    (game.folder / "game.tiled-project").write_text(json.dumps({"propertyTypes": [enum]}))
    kind = element("properties", element("property", name="collision", type="int", propertytype="Kind", value=value))
    assert game.level(ROOM, objects(thing("", 192, 0, 32, 224, kind))).verdicts() == [verdict]
