"""What `tilec smoke` says about a route, and about what is in the way when there is none."""

import pytest

from levels import ROOM, at, objects, props, thing


def level(floor, above=None):
    above = above or "S" + "." * (len(floor) - 2) + "G"
    return ["." * len(floor)] * 6 + [above, floor]


def advice(game, tilec, rows, *things):
    game.level(rows, objects(*things))
    [file] = tilec.report("smoke", "level.tmx", status=1)
    return file["smoke"][0]["repairs"][0], file["findings"][0]["cell"]


def test_a_gap_is_named_and_narrowing_it_by_that_much_works(game, tilec):
    text, cell = advice(game, tilec, level("####...#####" + "." * 9 + "#" * 9))
    assert (text, cell) == ("the gap between columns 11 and 21 is 2 tiles too wide", [16, 7])
    assert game.level(level("####...#######" + "." * 7 + "#" * 9)).is_finishable()
    assert not game.level(level("####...######" + "." * 8 + "#" * 9)).is_finishable()


def test_of_two_gaps_the_first_is_named(game, tilec):
    text, _ = advice(game, tilec, level("####" + "." * 9 + "#" * 9 + "." * 9 + "#" * 9))
    assert text == "the gap between columns 3 and 13 is 2 tiles too wide; there may be more obstacles after it"


@pytest.mark.parametrize("rows, things, expected", [
    (ROOM, [thing("solid", 160, -400, 64, 604)], "the roof at column 5, row 6 is 10 px too low"),
    (["S...........", "#####.######", "....G.......", "#" * 12], [thing("solid", 160, 32, 12, 32)], "px too narrow"),
    (level("#" * 30, "S..^......" + "^" * 9 + "." * 10 + "G"), [], "the hazard at column 10, row 6 is in the way"),
    (["#" * 12, ".S........G.", "#" * 12], [at("gate", 5, 1, props({"key": ("object", 9)})), at("", 8, 1, id=9)],
     "the gate at column 5, row 1 is shut, and the player cannot bring its key from column 8, row 1"),
    (level("####" + "." * 30 + "#" * 6), [], "there is nothing to land on; add a platform at column"),
    (["." * 12, ".........###", ".........#G#", ".S.......###", "#" * 12], [], "the wall at column 9, row 2"),
], ids=["roof", "passage", "hazard", "key", "stones", "wall"])
def test_the_cause_is_named_in_the_maps_terms(game, tilec, rows, things, expected):
    assert expected in advice(game, tilec, rows, *things)[0]


def test_a_route_on_level_ground_is_a_plain_run(game):
    assert [press["keys"] for press in game.level(ROOM).report()["smoke"][0]["replay"]] == ["R"]


def test_a_route_over_the_top_is_taken_only_if_there_is_no_other(game):
    wall = ["....#...."] * 5
    game.settings("player.wall_jump = true")
    assert game.level(wall + ["S...#...G", "#" * 9]).codes() == ["route-leaves-map"]
    assert game.level(["....#....", ".........", "........."] + wall + ["S...#...G", "#" * 9]).codes() == []


def test_a_wider_gap_leaves_fewer_frames(game):
    def codes(width):
        return game.level(level("#" * 8 + "." * width + "#" * 8)).codes("--set", "smoke.jump_window=10")
    assert codes(3) == []
    assert codes(7) == ["route-tight"]
