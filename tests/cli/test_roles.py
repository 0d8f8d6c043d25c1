"""Which role wins, what is left out, and selectors that match nothing."""

import json

import pytest

from levels import GIDS, ROOM, SKY, WALLED, at, objects, only, path, point, props, thing, tile, tiles
from sketches import element

WALL = only(WALLED, "a")
FENCE = (200, 0, 8, 224)


def kinds(game, *options):
    """The kinds of collision in the fence, or in the wall of tiles."""
    collision = game.tilec.level(game.file, "--mode", "scenery", *options)["collision"]
    return sorted({box["kind"] for box in collision["boxes"] if box["bounds"][1] < 200})


def findings(game, code, *options, file=None):
    return [each for each in game.report(*options, file=file)["findings"] if each["code"] == code]


@pytest.mark.parametrize("own, common", [("hazard", "lava"), ("solid", "collider"), ("platform", "one way"),
                                         ("ladder", "climbable")])
def test_common_words_add_to_own_words_until_a_setting_names_the_role(game, own, common):
    game.level(ROOM, objects(thing(own, 0, 210, 2, 2), thing(common, *FENCE)))
    assert kinds(game) == [own]
    assert kinds(game, "--set", f"collision.{own}=class:{own}") == []


@pytest.mark.parametrize("name", ["Coins", "Ladders", "Spikes", "One Way"])
@pytest.mark.parametrize("kind", ["solid", "platform"])
def test_a_setting_replaces_the_word_in_a_layers_name(game, name, kind):
    game.level(ROOM, tiles(WALL, name))
    assert kinds(game, "--set", f"collision.{kind}=layer:{name}") == [kind]
    assert game.tilec.level(game.file, "--no-smoke", "--set", f"collision.{kind}=layer:{name}")["coins"] == []


@pytest.mark.parametrize("values, setting, expected", [
    ({"climbable": True}, "collision.solid=layer:w", ["solid"]),
    ({"oneway": True}, "collision.solid=layer:w", ["solid"]),
    ({"name": "coin"}, "collision.solid=layer:w", ["solid"]),
    ({"deadly": True}, "collision.solid=layer:w", ["hazard", "solid"]),
    ({"collision": "hazard"}, "collision.solid=layer:w", ["hazard", "solid"]),
    ({"collision": "ladder"}, "collision.solid=layer:w", ["ladder"]),
    ({"collision": "ladder"}, "collision.solid=tile:5", ["solid"]),
    ({"deadly": True}, "collision.solid=tile:5", ["solid"]),
    ({"collides": True}, "collision.hazard=tile:5", ["hazard", "solid"]),
    ({"collides": True, "speed": 500}, "spring=tile:5", ["solid"]),
    ({"collides": True, "isSpike": True}, "strict=false", ["hazard", "solid"])])
def test_settings_against_the_words_on_a_tile(game, values, setting, expected):
    game.level(ROOM, tiles(WALL, "w"), defined=[tile("a", props(values))])
    assert kinds(game, "--set", setting) == expected


def test_a_setting_for_a_group_leaves_a_layer_of_spikes_deadly(game):
    game.level(ROOM, element("group", tiles(WALL, "spikes"), name="world"))
    assert kinds(game, "--set", "collision.solid=layer:world") == ["hazard", "solid"]


def test_a_setting_takes_away_a_guessed_goal(game):
    game.level([row.replace("G", ".") for row in ROOM], objects(at("exit", 10, 6)))
    assert game.codes() == []
    assert game.codes("--set", "collision.hazard=class:exit") == ["goal-missing"]


class TestShapes:
    @pytest.mark.parametrize("shape, setting, expected", [
        (thing("thorns", 0, 0), "collision.hazard=class:thorns", ["hazard"]),
        (thing("", 0, 0, name="thorns"), "collision.hazard=thorns & layer:main", ["hazard"]),
        (thing("", 0, 0, 32, 32, props({"hurts": True})), "collision.hazard=property:hurts & tile:5", ["hazard"]),
        (thing("ledge", 0, 0), "collision.platform=class:ledge", ["platform"]),
        (thing("lava", 0, 0), "strict=false", ["hazard"]),
        (thing("lava", 0, 0), "collision.solid=class:lava", ["solid"]),
        (thing("shadow", 0, 0), "collision.ignore=class:shadow", []),
        (thing("shadow", 0, 0), "collision.only=!class:shadow", []),
        (thing("", 0, 0, 32, 32, props({"collision": "none"})), "strict=false", [])])
    def test_selectors_and_words_apply_to_a_shape(self, game, shape, setting, expected):
        game.level(WALLED, defined=[tile("a", shapes=[shape])])
        assert kinds(game, "--set", setting) == expected

    def test_each_shape_of_a_tile_object_has_its_own_kind(self, game):
        game.level(ROOM, objects(thing("", 200, 100, gid=GIDS["a"])),
                   defined=[tile("a", shapes=[thing("thorns", 0, 0, 32, 8), thing("", 0, 8, 32, 24)])])
        assert kinds(game, "--set", "collision.hazard=class:thorns") == ["hazard", "solid"]

    def test_a_shape_named_as_a_collider_keeps_its_tiles_role(self, game):
        game.level(WALLED, defined=[tile("a", type="spike", shapes=[thing("collider", 0, 0)])])
        assert kinds(game) == ["hazard"]

    def test_a_shape_collides_on_a_tile_that_does_not(self, game):
        game.level(WALLED, defined=[tile("a", type="coin", shapes=[thing("hazard", 0, 0)])])
        assert kinds(game) == ["hazard"]

    def test_a_shape_can_be_a_marker(self, game):
        game.level(SKY + [".S....a...G.", "#" * 12],
                   defined=[tile("a", props({"speed": 700}), shapes=[thing("spring", 4, 24, 24, 8)])])
        springs = game.tilec.level(game.file, "--no-smoke")["springs"]
        assert [(each["bounds"], each["speed"]) for each in springs] == [([196, 216, 24, 8], 700)]

    @pytest.mark.parametrize("is_slip, shape", [
        (True, thing("", 4, 4, 20, 0)), (True, thing("", 4, 4, 0, 0)), (True, thing("hazard", 4, 4, 0.6, 0.6)),
        (True, path("", "0,0 9,0 5,0.1", "polygon")), (False, path("", "0,0 32,0")), (False, thing("", 0, 0, 32, 1)),
        (False, point("", 4, 4)), (False, thing("", 4, 4, 20, 0, props({"tilec.ignore": True})))])
    def test_a_tiny_shape_is_reported_once_with_its_tile(self, game, is_slip, shape):
        game.level(ROOM, tiles(WALL, "w"), tiles(WALL, "again"), defined=[tile("a", shapes=[shape])])
        found = findings(game, "shape-empty", "--no-smoke")
        assert [each["message"].startswith("tile 5 of tileset 'set'") for each in found] == [True] * is_slip


@pytest.mark.parametrize("cause, part", [
    ("a point", objects(point("hazard", 200, 200))), ("no size", objects(thing("solid", 200, 200, 0, 0))),
    ("text", objects(thing("lava", *FENCE, element("text", "hot")))),
    ("parallax", objects(thing("hazard", *FENCE), at("coin", 3, 3), parallaxx=1.01)),
    ("parallax", element("group", tiles(WALL, "collision"), name="far", parallaxy=2)),
    ("image layer", element("imagelayer", name="collision")),
    ("opens", objects(thing("gate", 64, 0, 32, 8, props({"collision": "hazard"}))))])
def test_what_has_a_role_but_is_left_out_gets_a_warning(game, cause, part):
    game.level(ROOM, part)
    assert [cause in each["message"] for each in findings(game, "role-ignored")] == [True]
    assert findings(game, "role-ignored", "--set", "collision.ignore=!layer:main") == []


def test_a_backdrop_with_no_role_gets_no_warning(game):
    assert game.level(ROOM, tiles(WALL, "hills", parallaxx=0.5), objects(point("note", 9, 9))).codes() == []


class TestUnusedSelectors:
    @pytest.fixture
    def game(self, game):
        return game.level(ROOM, objects(thing("saw", 0, 0, 8, 8, props({"kind": "sharp"}), name="north"), name="Traps"))

    @pytest.mark.parametrize("key", ["collision.hazard", "collision.only", "collision.ignore", "coin", "goal", "gate",
                                     "objects.on_grid", "doors.select"])
    def test_every_key_is_checked(self, game, key):
        game.settings(f"\n{key} = [\n'class:saw',\n'class:dragon']\n")
        assert [(each["severity"], each["file"], each["line"]) for each in findings(game, "selector-unused")] == [
            ("warning", "tilec.toml", 4)]

    def test_the_keys_of_shapes_are_checked(self, game):
        game.settings("[collision.shapes]\n'tile:0' = [[0, 0], [32, 0], [0, 32]]\n'tile:4' = [[0, 0], [9, 0], [0, 9]]")
        assert [each["line"] for each in findings(game, "selector-unused")] == [3]

    @pytest.mark.parametrize("written, meant", [
        ("class:saws", "class:saw"), ("nroth", "north"), ("layer:Trap", "layer:Traps"),
        ("property:knid", "property:kind"), ("property:kind=shrap", "property:kind=sharp"),
        ("layer:Traps & name:nort", "layer:Traps & name:north"), ("tile:sets:0", "tile:set:0")])
    def test_a_near_spelling_is_an_error(self, game, written, meant):
        found = findings(game, "selector-unused", "--set", f"collision.hazard={written}")
        assert [(each["severity"], each["remedy"]) for each in found] == [("error", f"Did you mean '{meant}'?")]

    def test_the_map_is_then_not_written(self, game):
        game.settings("collision.hazard = 'class:saws'").tilec("convert", game.file, "-o", "out.tlvl", status=1)
        assert not (game.folder / "out.tlvl").exists()

    def test_a_match_in_any_map_of_the_project_is_enough(self, game):
        game.settings("collision.hazard = 'class:saws'").level(ROOM, objects(at("saws", 0, 0)), file="far/away.tmx")
        assert game.codes(file="level.tmx") == []

    def test_bad_settings_in_another_folder_do_not_stop_the_search(self, game):
        game.settings("coin = 'class:gem'").level(ROOM, file="other/b.tmx")
        (game.folder / "other" / "tilec.toml").write_text("goal = [")
        assert game.codes(file="level.tmx") == ["selector-unused"]

    def test_an_override_is_checked_with_its_maps(self, game):
        game.settings("[[override]]\nmaps = ['b.tmx']\ncoin = 'class:gem'").level(ROOM, file="b.tmx")
        assert (game.codes(), game.codes(file="level.tmx")) == (["selector-unused"], [])

    def test_it_is_shown_once_for_many_maps(self, game):
        game.settings("coin = 'class:gem'").level(ROOM, file="b.tmx")
        assert game.tilec("check", ".").stdout.count("[selector-unused]") == 1


def test_a_setting_names_the_custom_types(game):
    rock = {"id": 1, "name": "Rock", "type": "class", "useAs": ["object"],
            "members": [{"name": "solid", "type": "bool", "value": True}]}
    (game.folder / "editor").mkdir()
    (game.folder / "editor" / "types.json").write_text(json.dumps([rock]))
    game.level(ROOM, objects(thing("Rock", *FENCE)), file="maps/a.tmx")
    assert game.is_finishable()
    game.settings("custom_types = 'editor/types.json'")
    assert "unreachable" in game.tilec("check", "a.tmx", cwd=game.folder / "maps", status=1).stdout
    assert game.codes("--set", "custom_types=nowhere.json") == ["project-invalid"]
