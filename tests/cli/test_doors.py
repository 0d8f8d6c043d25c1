"""Doors across the maps of a project."""

import pytest

from levels import BARE, ROOM, WALLED, at, objects, props, tile

DOORS = "doors.select = 'class:door'\n"


def door(column, name="", **values):
    return at("door", column, 6, props(values), name=name)


@pytest.mark.parametrize("written", ["cave", "cave.tmx", "../deep/cave.tmx", "..\\deep\\cave.tmx", "maps/deep/cave.tmx",
                                     "deep/cave", ("file", "../deep/cave.tmx")])
def test_ways_to_name_a_map(game, written):
    game.settings(DOORS).level(ROOM, objects(door(3, "in")), file="maps/deep/cave.tmx")
    assert game.level(ROOM, objects(door(3, map=written, target="in")), file="maps/top/town.tmx").codes() == []
    assert game.level(ROOM, objects(door(3, map=written, target="out")), file=game.file).codes() == ["door-broken"]


def test_a_map_that_is_not_there(game):
    game.settings(DOORS).level(ROOM, objects(door(3, map="cave")))
    assert "leads to the map 'cave', which does not exist [door-broken]" in game.text(status=1)


def test_a_map_that_is_excluded_is_still_there(game):
    game.settings(DOORS + "exclude = ['draft.tmx']").level(ROOM, file="draft.tmx")
    assert game.level(ROOM, objects(door(3, map="draft"))).codes() == []


def test_a_map_that_no_door_leads_to(game):
    game.settings(DOORS + "doors.first_maps = ['town.tmx']")
    game.level(ROOM, file="cave.tmx").level(ROOM, file="lost.tmx")
    game.level(BARE, props({"tilec.mode": "scenery"}), file="menu.tmx")
    game.level(ROOM, objects(door(3, map="cave")), file="town.tmx")
    found = {name: game.codes(file=f"{name}.tmx") for name in ("town", "cave", "lost", "menu")}
    assert found == {"town": [], "cave": [], "lost": ["map-orphaned"], "menu": []}


@pytest.mark.parametrize("wall, verdict", [("solid", "unreachable"), ("fog", "reached")])
def test_the_door_that_leads_in_is_a_start_and_no_way_out(game, wall, verdict):
    game.settings(DOORS + "goal = 'class:door'").level(ROOM, objects(door(3, map="cave", target="in")), file="town.tmx")
    rows = [row.replace("S", ".").replace("G", ".") for row in WALLED]
    game.level(rows, objects(door(1, "in", map="town"), door(10, map="town")), file="cave.tmx",
               defined=[tile("a", type=wall)])
    assert game.verdicts() == [verdict]


def test_a_door_may_lead_to_a_cell(game):
    game.settings(DOORS + "doors.column_property = 'x'\ndoors.row_property = 'y'")
    game.level(ROOM, objects(door(3, map="cave", x=2, y=6), door(5, map="cave", x=12, y=6)), file="town.tmx")
    game.level(BARE, objects(at("goal", 9, 6)), file="cave.tmx")
    assert game.codes(file="town.tmx") == ["door-broken"]
    assert [(run["start"], run["verdict"]) for run in game.report()["smoke"]] == [([2, 6], "reached")]
