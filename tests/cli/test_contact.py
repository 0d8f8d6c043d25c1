"""What acts on the body, and what it cannot act through."""

import pytest

from levels import BARE, SKY, at, objects, path, point, props, thing, tile

LOW_CORRIDOR = ["#" * 24, "." * 24, "." * 24, "#" * 24]
SPIKES = tile("a", props({"collision": "solid,hazard"}))
TOP_DOWN = ("--mode", "top-down")


def corridor(game, *things, floor="#" * 24, **values):
    return game.level(LOW_CORRIDOR[:3] + [floor], objects(at("start", 0, 2), at("goal", 23, 2), *things), **values)


@pytest.mark.parametrize("hazard", [
    thing("hazard", 96, 96, 500, 32),  # Over the floor's tiles.
    thing("hazard", 96, 95.5, 500, 0.5),  # Thinner than the strip that gives footing.
    path("hazard", "96,96 596,96"),
], ids=["over", "thin", "line"])
def test_a_hazard_on_a_floors_face_kills(game, hazard):
    assert not corridor(game, hazard).is_finishable()


def test_a_hazard_inside_the_floor_does_not(game):
    assert corridor(game, thing("hazard", 96, 97, 500, 31)).is_finishable()


@pytest.mark.parametrize("kind", ["solid,hazard", "platform,hazard"])
def test_spikes_that_can_be_stood_on_kill_and_a_short_stretch_can_be_jumped(game, kind):
    defined = [tile("a", props({"collision": kind}))]
    assert not corridor(game, floor="###" + "a" * 18 + "###", defined=defined).is_finishable()
    assert corridor(game, floor="###a" + "#" * 20, defined=defined).is_finishable()


def test_a_wall_of_solid_spikes_gives_no_wall_jump(game):
    for wall, finishable in ("#", True), ("a", False):
        game.level(["...G"] + [f"{wall}..{wall}"] * 9 + [f"{wall}S.{wall}", "####"], defined=[SPIKES])
        assert game.is_finishable("--set", "player.wall_jump=true") == finishable


def test_a_top_down_body_dies_against_solid_spikes_but_can_walk_past_them(game):
    game.level(["aaaaaa", "......", "S....G", "......", "aaaaaa"], defined=[SPIKES])
    assert game.is_finishable(*TOP_DOWN)
    game.level(["#aaaa#", "S....G", "#aaaa#"], defined=[SPIKES])
    assert not game.is_finishable(*TOP_DOWN, "--set", "player.height=32")


@pytest.mark.parametrize("mode", ["platformer", "top-down"])
def test_a_fast_body_does_not_skip_a_thin_hazard(game, mode):
    corridor(game, thing("hazard", 300, 32, 1, 64))
    assert not game.is_finishable("--mode", mode, "--set", "player.run_speed=3000")


def test_a_start_in_a_hazard_is_named(game):
    corridor(game, thing("hazard", 0, 94, 32, 2))
    assert "which is in a hazard" in game.text(status=1)


def test_a_point_acts_only_on_its_own_side_of_a_thin_wall(game):
    wall = thing("solid", 300, 32, 2, 64)
    game.level(LOW_CORRIDOR, objects(at("start", 0, 2), wall, point("goal", 304, 96)))
    assert not game.is_finishable()
    game.level(LOW_CORRIDOR, objects(at("start", 0, 2), wall, point("coin", 304, 96), point("goal", 298, 96)))
    assert game.codes() == ["coin-unreachable"]


def test_a_point_that_is_sunk_a_little_into_the_floor_still_counts(game):
    assert game.level(LOW_CORRIDOR, objects(at("start", 0, 2), point("goal", 304, 99))).is_finishable()


def test_a_key_does_not_act_through_its_own_gate(game):
    gate = thing("gate", 300, 32, 2, 64, props({"key": ("object", 9)}))
    assert not corridor(game, gate, point("", 304, 96, id=9)).is_finishable()


def test_a_start_is_not_lifted_through_a_line_above_its_feet(game):
    game.level(BARE, objects(at("start", 1, 6), at("goal", 9, 4), path("solid", "0,212 384,212")))
    assert "start-blocked" in game.codes()


def test_a_teleport_to_far_above_the_map_drops_the_body_in(game):
    rows = ["######..", "S....#..", "######.G", "########"]
    game.level(rows, objects(at("teleport", 3, 1, props({"target": ("object", 9)})), point("", 224, -5000, id=9)))
    assert game.is_finishable()


def test_an_isometric_body_does_not_walk_round_an_open_edge(game):
    game.level([".S..", "....", "####", "....", "..G."], orientation="isometric", tilewidth=64)
    assert not game.is_finishable("--set", "edges.left=open")


def test_a_goal_of_several_tiles_is_one_goal(game):
    assert game.level(SKY[:4] + ["#" * 12, "..........GG", ".S........GG", "#" * 12]).codes() == []


def test_a_fast_body_does_not_skip_a_slanted_line(game):
    game.level(["S" + "." * 7] + ["." * 8] * 6 + ["." * 7 + "G"], objects(path("hazard", "256,0 0,256")))
    assert not game.is_finishable(*TOP_DOWN, "--set", "player.run_speed=3000")


def test_a_ladder_of_several_boxes_has_one_top(game, tilec):
    game.level(["....", ".S..", "HH..", "H...", "H..G", "####"], objects(thing("ladder", 32, 0, 32, 64)))
    (game.folder / "run.json").write_text('[{"keys": "", "frames": 40}, {"keys": "R", "frames": 13}]')
    tilec("smoke", "level.tmx", "--replay", "run.json")
