"""What blocks, carries and kills the player, from all that games draw."""

import itertools
import random

import pytest

from levels import BARE, GIDS, ROOM, SKY, WALLED, at, objects, only, path, point, props, thing, tile, tiles
from sketches import FLIP_DIAGONAL, FLIP_X, FLIP_Y, element, layer

WALL = only(WALLED, "a")
PIT = SKY + [".S" + "." * 9 + "G", "##" + "a" * 9 + "#"]
SLOW = ("--set", "player.run_speed=100")  # Too slow to jump the pit.
BOX = thing("", 0, 0)


@pytest.mark.parametrize("definition", [
    tile("a", props({"collision": "solid"})), tile("a", props({"Collision": " SOLID"})), tile("a", type="Solid"),
    tile("a", props({"solid": True})), tile("a", props({"SOLID": "true"})), tile("a", props({"solid": 1})),
    tile("a", shapes=[BOX]), tile("a", shapes=[path("", "16,0 16,32")]), tile("a", props({"collision": "hazard"})),
    tile("a", props({"collision": "ladder,hazard"}))])
def test_these_tiles_stop_the_player(game, definition):
    assert not game.level(WALLED, defined=[definition]).is_finishable()


@pytest.mark.parametrize("definition", [
    tile("a"), tile("a", props({"solid": False})), tile("a", props({"collision": "platform"})),
    tile("a", props({"collision": "ladder"})), tile("a", shapes=[point("", 4, 4)]),
    tile("a", shapes=[BOX], type="coin"),
    tile("a", props({"collision": "none"}), shapes=[BOX]), tile("a", props({"solid": False}), shapes=[BOX]),
    tile("a", props({"solid": True, "tilec.ignore": True})), tile("a", shapes=[thing("platform", 0, 0)])])
def test_these_tiles_do_not(game, definition):
    assert game.level(WALLED, defined=[definition]).is_finishable()


@pytest.mark.parametrize("diagonal, x, y", itertools.product([0, FLIP_DIAGONAL], [0, FLIP_X], [0, FLIP_Y]))
def test_a_shape_is_flipped_as_its_tile_is(game, diagonal, x, y):
    left, top, width, height = (4, 2, 6, 10) if diagonal else (2, 4, 10, 6)
    expected = [32 + (32 - left - width if x else left), 32 - top - height if y else top, width, height]
    game.level([".."], layer([[0, GIDS["a"] | diagonal | x | y]]), defined=[tile("a", shapes=[thing("", 2, 4, 10, 6)])])
    assert game.collision()["boxes"] == [{"kind": "solid", "bounds": expected}]
    assert game.collision()["rows"] == [[0, 5]]


@pytest.mark.parametrize("flip, rotation, bounds", [
    (0, 0, [68, 8, 20, 12]), (FLIP_X, 0, [104, 8, 20, 12]), (FLIP_Y, 0, [68, 44, 20, 12]), (0, 90, [108, 68, 12, 20])])
def test_a_tile_object_scales_flips_and_turns_its_shapes(game, flip, rotation, bounds):
    game.level(SKY, objects(thing("", 64, 64, 64, 64, gid=GIDS["a"] | flip, rotation=rotation)),
               defined=[tile("a", shapes=[thing("", 2, 4, 10, 6)])])
    assert game.collision()["boxes"] == [{"kind": "solid", "bounds": bounds}]


@pytest.mark.parametrize("blocks, obstacle", [
    (True, thing("solid", 200.5, 10.25, 0.25, 213.75)), (False, thing("solid", 200.5, 0, 3, 194)),
    (True, thing("solid", 200.5, 0, 3, 194.1)), (True, thing("SOLID", 200, 0, 224, 8, rotation=90)),
    (False, thing("solid", 200, 0, 8, 224, rotation=90)), (True, thing("solid", 160, 0, 8, 230, rotation=-12)),
    (True, path("solid", "200,0 200,224")), (True, path("solid", "190,0 210,224")),
    (True, path("solid", "200,0 230,224 190,224", "polygon")),
    (False, path("solid", "120,224 200,160 280,224", "polygon")),
    (True, thing("solid", 180, 0, 40, 230, element("ellipse"))),
    (False, thing("solid", 180, 190, 34, 34, element("ellipse"))),
    (True, thing("solid", 200, 224, 32, 224, gid=GIDS["x"])), (False, thing("", 200, 224, 32, 224, gid=GIDS["x"])),
    (True, thing("", 200, 224, 32, 224, gid=GIDS["#"])), (True, thing("solid", 200, 0, 8, 224, visible=0)),
    (False, point("solid", 200, 210))])
def test_objects_collide_as_they_are_drawn(game, blocks, obstacle):
    assert game.level(ROOM, objects(obstacle)).is_finishable() != blocks


def test_a_polyline_is_hollow_and_a_polygon_is_not(game):
    corners = "10,100 100,100 100,230 10,230"
    assert game.level(ROOM, objects(path("solid", corners))).codes() == ["goal-unreachable"]
    assert game.level(ROOM, objects(path("solid", corners, "polygon"))).codes() == ["start-blocked"]


@pytest.mark.parametrize("blocks, wall", [
    (True, tiles(WALL, "Collision")), (True, tiles(WALL, "collision", visible=0)),
    (False, tiles(WALL, "collision", parallaxx=0.5)), (False, tiles(WALL, "collision", offsety=-30)),
    (True, tiles(WALL, "collision", offsety=-29)), (True, tiles(WALL, "w", props({"collision": "solid"}))),
    (True, tiles(WALL, "w", **{"class": "solid"})), (False, tiles(WALL, "collision", props({"tilec.ignore": True}))),
    (True, element("group", tiles(WALL, "w"), name="collision")),
    (True, element("group", props({"solid": True}), tiles(WALL, "w"), name="g")),
    (False, element("group", tiles(WALL, "collision"), name="g", parallaxy=2)),
    (False, element("group", tiles(WALL, "collision", offsety=-15), name="g", offsety=-15)),
    (True, objects(thing("", 200, 0, 8, 224), name="collision")),
    (False, objects(thing("platform", 200, 0, 8, 224), name="collision")),
    (False, objects(thing("", 200, 0, 8, 224), name="collision", offsety=-30))])
def test_layers(game, blocks, wall):
    assert game.level(ROOM, wall).is_finishable() != blocks


def test_settings_narrow_the_layers(game):
    game.level(ROOM, tiles([row.replace("a", "#") for row in WALL], "Walls &amp; Pillars"))
    assert not game.is_finishable()
    assert game.is_finishable("--set", "collision.only=layer:main")
    assert game.is_finishable("--set", "collision.ignore=layer:walls & pillars")
    assert game.is_finishable("--set", "collision.ignore=tile:set:0-2 & !layer:main")
    assert game.is_finishable("--set", "collision.ignore=gid:1&!layer:main")


def test_where_kinds_overlap_all_apply(game):
    game.level(ROOM, tiles([row.replace("a", "H") for row in WALL], "ladder"))
    assert game.is_finishable()
    game.level(ROOM, *(tiles([row.replace("a", letter) for row in WALL], letter) for letter in "H^-"))
    assert not game.is_finishable()
    assert game.collision()["rows"][6][6] == 5


@pytest.mark.parametrize("definition, setting", [
    (props({"collision": "hazard"}), "collision.platform=layer:fence"),
    (props({"collision": "hazard"}), "collision.platform=tile:5"),
    (props({"deadly": True}), "collision.platform=layer:fence"), (props({"deadly": True}), "coin=layer:fence")])
def test_a_setting_for_another_role_leaves_a_hazard_deadly(game, definition, setting):
    assert not game.level(ROOM, tiles(WALL, "fence"), defined=[tile("a", definition)]).is_finishable("--set", setting)


def test_a_setting_settles_solid_against_one_way(game):
    game.level(ROOM, objects(thing("platform", 200, 0, 8, 224)))
    assert game.is_finishable()
    assert not game.is_finishable("--set", "collision.solid=class:platform")


def test_a_ladder_leads_over_a_wall(game):
    rows = ["......"] * 2 + ["..H#.."] * 7 + ["S.H#.G", "######"]
    assert game.level(rows).is_finishable()
    assert not game.level([row.replace("H", ".") for row in rows]).is_finishable()


def test_slopes_from_settings(game):
    game.level(SKY[1:] + ["..........G.", ".S...a######", "############"],
               defined=[tile("a", props({"l": 0, "r": 32}))])
    walker = "player.jump_speed = 0\ncollision.solid = 'tile:5'\n"
    assert not game.settings(walker).is_finishable()
    assert game.settings(walker + "collision.slope_heights = ['l', 'r']").is_finishable()
    assert game.settings(walker + "collision.shapes.'tile:5' = [[0, 32], [32, 0], [32, 32]]").is_finishable()


@pytest.mark.parametrize("origin", [None, (0, 0)])
def test_a_map_with_no_tile_layer(game, origin):
    parts = [thing("solid", 0, 224, 384, 32), point("start", 12, 224), point("goal", 372, 224)]
    assert game.level(BARE, objects(*parts), name=None, origin=origin).codes() == []
    assert not game.level(BARE, objects(*parts, thing("solid", 200, 0, 8, 224)), name=None,
                          origin=origin).is_finishable()


def test_an_infinite_map_in_negative_chunks(game):
    assert game.level(ROOM, origin=(-32, -16)).report()["smoke"][0]["start"] == [-31, -10]
    assert game.codes() == []
    assert not game.level(WALLED, origin=(-32, -16), defined=[tile("a", type="solid")]).is_finishable()


def test_an_infinite_map_reaches_to_what_lies_outside_its_chunks(game):
    floor = thing("solid", -128, 224, 128, 32)
    assert game.level(SKY + ["..........G.", "#" * 12], objects(floor, point("start", -128, 224)),
                      origin=(0, 0)).codes() == []
    assert game.level(ROOM, objects(at("coin", -2, 3)), origin=(0, 0)).codes() == []


def test_edges(game):
    fence = ["......#....."] * 3 + [".S....#...G.", "############"]
    game.level(fence)
    assert game.is_finishable()
    assert not game.is_finishable("--set", "edges.top=wall")
    assert not game.level(fence, props({"tilec.edges": "wall"})).is_finishable()
    game.level([row.replace("a", ".") for row in PIT])
    assert not game.is_finishable(*SLOW)
    assert game.is_finishable(*SLOW, "--set", "edges.bottom=wall")


def test_top_down(game):
    rows = ["S.#..", "..-.G", "..#.."]
    assert game.level(rows).codes("--mode", "top-down") == []
    assert game.codes("--mode", "top-down", "--set", "edges.left=open") == ["edge-open"]
    assert not game.level([row.replace("-", "^") for row in rows]).is_finishable("--mode", "top-down")
    assert not game.level(["S#", "#G"]).is_finishable("--mode", "top-down")


LATTICES = [{"orientation": "isometric", "tilewidth": 64},
            {"orientation": "isometric", "tilewidth": 16, "tileheight": 8}]
LATTICES += [{"orientation": orientation, "staggeraxis": axis, "staggerindex": index, **size}
             for axis in "xy" for index in ("odd", "even")
             for orientation, size in [("staggered", {"tilewidth": 64}), ("hexagonal", {"hexsidelength": 16})]]


def neighbours(lattice, x, y):
    """The cells that share a side with one."""
    if lattice["orientation"] == "isometric":
        return [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    along, across = (x, y) if lattice["staggeraxis"] == "y" else (y, x)
    shift = int(across % 2 == (lattice["staggerindex"] == "odd"))
    cells = [(along + shift - back, across + step) for back in (0, 1) for step in (1, -1)]
    cells += [(along + 1, across), (along - 1, across)] if lattice["orientation"] == "hexagonal" else []
    return cells if lattice["staggeraxis"] == "y" else [cell[::-1] for cell in cells]


def drawn(cells, rest):
    return ["".join(cells.get((x, y), rest) for x in range(9)) for y in range(9)]


@pytest.mark.parametrize("lattice", LATTICES, ids=lambda lattice: "-".join(map(str, lattice.values())))
class TestOtherLattices:
    def test_a_corridor_of_one_cell_is_open_in_every_direction(self, game, lattice):
        for direction, first in enumerate(neighbours(lattice, 4, 4)):
            second = neighbours(lattice, *first)[direction]
            corridor = {(4, 4): "S", first: ".", second: "G"}
            assert game.level(drawn(corridor, "#"), **lattice).codes() == []
            assert not game.level(drawn({**corridor, first: "#"}, "#"), **lattice).is_finishable()

    def test_a_goal_is_sealed_by_the_cells_at_its_sides(self, game, lattice):
        ring = neighbours(lattice, 4, 4)
        sealed = {(0, 0): "S", (4, 4): "G", **dict.fromkeys(ring, "#")}
        assert not game.level(drawn(sealed, "."), **lattice).is_finishable()
        assert game.level(drawn({**sealed, ring[0]: "."}, "."), **lattice).is_finishable()

    def test_a_wall_from_edge_to_edge_cannot_be_walked_round(self, game, lattice):
        wall = {(x, y): "#" for x in range(9) for y in (4, 5)}
        assert not game.level(drawn({(0, 0): "S", (8, 8): "G", **wall}, "."), **lattice).is_finishable()

    def test_random_mazes_agree_with_a_walk_from_cell_to_cell(self, game, tilec, lattice):
        generator = random.Random(str(lattice))
        expected = []
        for number in range(8):
            cells = {(x, y): generator.choice("#.." if number % 2 else "#.") for x in range(9) for y in range(9)}
            start, goal = generator.sample(sorted(cells), 2)
            cells.update({start: "S", goal: "G"})
            seen = [start]
            for cell in seen:
                seen += [to for to in neighbours(lattice, *cell) if cells.get(to, "#") != "#" and to not in seen]
            expected.append(["reached" if goal in seen else "unreachable"])
            game.level(drawn(cells, ""), file=f"{number}.tmx", origin=(-16, -32) if number > 3 else None, **lattice)
        assert [[run["verdict"] for run in report["smoke"]] for report in tilec.report("check", ".")] == expected

    def test_a_goal_in_a_lone_solid_cell_is_blocked(self, game, lattice):
        game.level(drawn({(0, 0): "S", (4, 4): "G"}, "."), tiles(drawn({(4, 4): "#"}, "."), "rock"), **lattice)
        assert game.codes() == ["goal-blocked"]


def test_objects_on_an_isometric_map_lie_on_its_ground(game):
    markers = [at("start", 0, 0), point("goal", 8.5 * 32, 16)]
    for length, is_open in [(288, False), (256, True)]:
        game.level(drawn({}, "."), objects(*markers, thing("solid", 128, 0, 4, length)), **LATTICES[0])
        assert game.is_finishable() == is_open
