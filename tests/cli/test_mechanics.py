"""From a map's words and the settings to what moves, breaks and changes the player's moves."""

import json

import jsonschema
import pytest

from levels import BARE, ROOM, SKY, WALLED, at, objects, only, path, point, props, thing, tile, tiles
from sketches import FLIP_X, element, layer

PIT = ["." * 20] * 3 + [".S" + "." * 16 + "G.", "###" + "." * 14 + "###"]
CORRIDOR = ["#" * 12] * 3 + [".S........G.", "#" * 12]
TRACK = path("", "96,128 480,128", id=50, name="track")


def with_properties(kind, box, values, **attributes):
    return thing(kind, *box, props(values), **attributes)


def ferry(kind="moving-platform", **values):
    return with_properties(kind, (96, 128, 64, 8), values, name="ferry")


def level_of(game, *options):
    return game.tilec.level(game.file, "--no-smoke", *options)


def message(game, code, *options):
    [text] = [each["message"] for each in game.report(*options)["findings"] if each["code"] == code]
    return text


def test_a_platform_follows_the_nearest_line_of_its_name(game):
    lines = [path("", "0,0 384,0", name="ferry").replace('x="0" y="0"', f'x="96" y="{y}"') for y in (0, 128)]
    game.level(PIT, objects(ferry("", speed=90), *lines)).settings('moving_platform = "name:ferry"')
    assert [each["path"] for each in level_of(game)["moving_platforms"]] == [[[96, 128], [480, 128]]]
    assert game.codes() == [] and game.is_finishable()


@pytest.mark.parametrize("values, corners, speed", [
    ({"change_x": 2, "boundary_left": 96, "boundary_right": 544}, [[96, 128], [480, 128]], 120),
    ({"change_x": -2, "boundary_left": 32, "boundary_right": 544}, [[96, 128], [32, 128], [480, 128]], 120),
    ({"change_y": 1, "boundary_bottom": 0, "boundary_top": 100}, [[96, 128], [96, 60], [96, 152]], 60),
    ({"change_x": 3, "change_y": 4, "boundary_left": 96, "boundary_right": 190, "boundary_bottom": 24,
      "boundary_top": 72}, [[96, 128], [126, 88]], 300)])
def test_arcades_properties_give_a_path(game, values, corners, speed):
    [platform] = level_of(game.level(PIT, objects(ferry(**values))))["moving_platforms"]
    assert (platform["path"], platform["speed"], platform["solid"]) == (corners, speed, True)


def test_arcades_properties_are_in_the_games_pixels(game):
    game.level(PIT, objects(ferry(change_x=1, boundary_left=48, boundary_right=272))).settings("units.length = 2")
    [platform] = level_of(game)["moving_platforms"]
    assert (platform["path"], platform["speed"]) == ([[96, 128], [480, 128]], 120)
    assert game.is_finishable()


@pytest.mark.parametrize("values", [{}, {"change_x": 2}, {"path": "track"}, {"path": "track", "speed": 60, "phase": 7}])
def test_the_verdict_names_a_platform_whose_motion_is_not_known(game, values):
    game.level(PIT, objects(ferry(**values), TRACK))
    assert "mechanic-invalid" in game.codes()
    assert "possible cause is the moving-platform at column 4, row 4" in message(game, "goal-unreachable")


@pytest.mark.parametrize("kind, values, settings", [("slime", {}, 'enemy = "slime"'), ("hazard", {"speed": 40}, "")])
def test_the_verdict_names_a_hazard_whose_motion_is_not_known(game, kind, values, settings):
    game.level(CORRIDOR, objects(at(kind, 5, 3, props(values)))).settings(settings)
    assert "column 5, row 3, which stands still" in message(game, "goal-unreachable")


@pytest.mark.parametrize("end, is_finishable", [("160,0", True), ("224,96", False)])
def test_a_hazard_with_a_path_moves(game, end, is_finishable):
    game.level(CORRIDOR, objects(at("hazard", 5, 3, props({"path": "rail", "speed": 60})),
                                 path("", f"160,96 {end}", name="rail")))
    assert game.is_finishable() == is_finishable
    assert "possible cause" not in game.text()


@pytest.mark.parametrize("off_time, is_finishable", [(1.0, True), (0.1, False)])
@pytest.mark.parametrize("kinds, row", [("hazard", 3), ("hazard,solid", 4)])
def test_tiles_blink(game, kinds, row, off_time, is_finishable):
    rows = list(CORRIDOR)
    rows[row] = rows[row][:4] + "aaa" + rows[row][7:]
    game.level(rows, defined=[tile("a", props({"collision": kinds, "on_time": 1, "off_time": off_time}))])
    assert game.is_finishable("--set", "player.height=32") == is_finishable


def test_one_shape_of_a_tile_blinks_and_the_other_stays(game):
    shapes = [thing("hazard", 0, 0, 32, 8, props({"on_time": 1, "off_time": 2})), thing("solid", 0, 8, 32, 24)]
    level = level_of(game.level(["..a........."] + ROOM[1:], defined=[tile("a", shapes=shapes)]))
    assert [each["bounds"] for each in level["moving_hazards"]] == [[64, 0, 32, 8]]
    assert {"kind": "solid", "bounds": [64, 8, 32, 24]} in level["collision"]["boxes"]


def test_a_hazard_with_half_a_blink_is_reported_and_stays_deadly(game):
    game.level(CORRIDOR, objects(at("hazard", 5, 3, props({"on_time": 1}))))
    assert game.codes() == ["goal-unreachable", "mechanic-invalid"]


def test_only_enemies_get_the_bounce_of_the_settings(game):
    rows = [".......G"] + ["......##"] * 5 + ["S.....##", "########"]
    game.level(rows, objects(at("slime", 4, 6))).settings("mechanics.bounce_speed = 700")
    assert game.is_finishable("--set", "enemy=slime")
    assert not game.is_finishable("--set", "collision.hazard=slime")


@pytest.mark.parametrize("values, options, is_finishable", [
    ({"breaks_by": "Touch"}, [], True), ({"breaks_by": "jump"}, [], False), ({"breaks_by": "dash"}, [], False),
    ({"breaks_by": "dash"}, ["--set", "player.dash_speed=600"], True), ({}, [], False),
    ({}, ["--set", "mechanics.breaks_by=touch"], True)])
def test_a_block_breaks_in_its_own_way(game, values, options, is_finishable):
    game.level(CORRIDOR[:3] + [".S...a....G.", "#" * 12], defined=[tile("a", props(values), type="breakable")])
    assert game.is_finishable(*options) == is_finishable
    assert ("mechanic-invalid" in game.codes(*options)) == (not values and not options)


@pytest.mark.parametrize("column, is_finishable", [(0, True), (11, False)])
def test_a_solid_switch_opens_a_gate_on_contact(game, column, is_finishable):
    game.level(CORRIDOR, objects(at("gate", 5, 3, props({"switch": "lever"})), at("solid", column, 3, name="lever")))
    assert game.is_finishable() == is_finishable


CAGE = ["###" + "." * 9, "#.#" + "." * 9, "###" + "." * 9] + ROOM[3:]


def test_a_goal_needs_certain_things_and_not_the_coins(game):
    game.level(CAGE, objects(at("coin", 1, 1, id=1), at("", 5, 6, id=2)))
    assert game.codes("--set", "needed=id:2") == ["coin-unreachable"]
    assert "needs the thing at column 1, row 1" in message(game, "goal-unreachable", "--set", "needed=id:1-2")


@pytest.mark.parametrize("needs, ids", [("gem, crown", [1, 2, 3]), (("object", 3), [3]), ("", [])])
def test_a_goal_names_what_it_needs(game, needs, ids):
    things = [at("", 2 + id, 6, id=id, name=name) for id, name in enumerate(["gem", "gem", "crown"], 1)]
    game.level(BARE, objects(*things, at("start", 1, 6), at("goal", 10, 6, props({"needs": needs}))))
    assert [each["object"] for each in level_of(game).get("goal_needs", [])] == ids


def test_needs_that_cannot_be_followed_are_reported(game):
    goal = at("goal", 10, 6, props({"needs": "gem"}))
    assert "'gem'" in message(game.level(BARE, objects(at("start", 1, 6), goal)), "mechanic-invalid")
    game.level(BARE, objects(at("start", 1, 6, id=1), at("goal", 10, 6, props({"needs": 1}))))
    assert "'1'" in message(game, "mechanic-invalid")
    game.level(BARE, objects(at("start", 1, 6), goal, at("goal", 8, 6), at("", 4, 6, name="gem")))
    assert "different things" in message(game, "mechanic-invalid")


SHAFT = [".......G"] + [".....a##"] * 8 + ["S....a##", "########"]


@pytest.mark.parametrize("effect", ["swim_speed = 120", "push_y = -400", "gravity = 100", "player.air_jumps = 3"])
def test_a_zone_changes_how_high_the_player_gets(game, effect):
    assert not game.level(SHAFT).is_finishable()
    assert game.settings(f'[[zone]]\nselect = "tile:5"\n{effect}').is_finishable()


def test_a_zone_on_solid_tiles_acts_on_their_top_and_leaves_them_solid(game):
    game.level(CORRIDOR[:4] + ["###aaaaaa###"], defined=[tile("a", props({"solid": True}), type="belt")])
    game.settings('player.height = 32\n[[zone]]\nselect = "belt"\npush_x = -250')
    assert not game.is_finishable()
    assert game.is_finishable("--set", "player.run_speed=300")


def test_zones_are_merged_and_keep_their_order(game):
    game.level(SHAFT, objects(at("zone", 0, 0, props({"push_x": 5})), at("mud", 1, 0), at("tar", 2, 0)))
    game.settings('zone = [{select = "tar", run_speed = 9}, {select = "mud", run_speed = 9}, '
                  '{select = "tile:5", swim_speed = 50}]')
    assert [[area["bounds"] for area in zone["areas"]] for zone in level_of(game)["zones"]] == [
        [[32, 0, 32, 32], [64, 0, 32, 32]], [[160, 32, 32, 288]], [[0, 0, 32, 32]]]
    assert len(level_of(game, "--set", "zone=[]")["zones"]) == 1


def test_water_on_a_solid_layer_is_ignored_as_collision_only(game):
    game.level([row.replace("a", ".") for row in SHAFT], tiles(only(SHAFT, "a"), "collision"))
    assert game.settings('collision.ignore = "tile:5"\n[[zone]]\nselect = "tile:5"\nswim_speed = 99').is_finishable()


def test_too_many_different_zones_are_refused(game):
    zones = [at("zone", 0, 0, props({"push_x": 1 + push})) for push in range(65)]
    assert game.level(ROOM, objects(*zones)).codes() == ["limit-exceeded"]
    assert game.level(ROOM, objects(*zones[:64], *zones[:64])).codes() == []


def test_a_zone_with_a_senseless_property_is_reported(game):
    assert "'gravity'" in message(game.level(ROOM, objects(at("zone", 0, 0, props({"gravity": "low"})))),
                                  "mechanic-invalid")


@pytest.mark.parametrize("text, says", [
    ('[zone]\nselect = "a"', "two brackets"), ("[[zone]]\nfriction = 1", "needs selectors"),
    ('[[zone]]\nselect = "a"', "a number that differs"), ('[[zone]]\nselect = "a"\nfrcition = 1', "friction'"),
    ('[[zone]]\nselect = "a"\ngravity = -1', "tilec.toml:3"), ('[[zone]]\nselect = "a"\nwidth = 3', "no setting"),
    ('units.time = "frame"\nplayer.run_speed = 5000', "tilec.toml:2"), ('units.length = "yard"', "pixel, tile"),
    ('goal = "id:door"', "not an id")])
def test_senseless_settings_are_refused(game, text, says):
    assert says in game.level(ROOM).settings(text).text(status=2)


def test_turning_walls_turn_a_runner(game):
    game.level(["G..S...a", "########"]).settings('collision.solid = "tile:5"\nplayer.auto_run = true')
    assert not game.is_finishable()
    assert game.is_finishable("--set", "turning_wall=tile:5")


@pytest.mark.parametrize("units, numbers", [
    ('time = "frame"', (4, 0.25, 9, 6)), ('length = "tile"', (7.5, 28.125, 16.875, 0.1)),
    ("length = 10", (24, 90, 54, 0.1)), ('length = 2, time = "frame"', (2, 0.125, 4.5, 6))])
def test_numbers_in_the_games_units_give_the_same_player(game, units, numbers):
    keys = "[player]\nrun_speed = {}\ngravity = {}\njump_speed = {}\njump_hold_time = {}"
    game.level(SKY[:2] + ["..........G.", "........####"] + ROOM[4:6] + [".S..........", "#" * 12])
    expected = game.settings(keys.format(240, 900, 540, 0.1)).report()
    actual = game.settings(f"units = {{{units}}}\n" + keys.format(*numbers)).report()
    assert actual["smoke"] == expected["smoke"] != game.settings("").report()["smoke"]


def test_units_apply_to_properties_and_zones(game):
    game.level(ROOM, objects(at("spring", 3, 6, props({"speed": 2})),
                             at("hazard", 0, 0, props({"on_time": 15, "off_time": 45, "time_offset": -15}))))
    game.settings('units = {length = "tile", time = "frame"}\nplayer.fps = 30\n'
                  '[[zone]]\nselect = "spring"\npush_x = 0.1\ngravity = 0.01')
    level = level_of(game)
    [spring], [hazard], [zone] = level["springs"], level["moving_hazards"], level["zones"]
    assert (spring["speed"], zone["push_x"], zone["player"]) == (1920, 96, {"gravity": 288})
    assert (hazard["on_time"], hazard["off_time"], hazard["time_offset"]) == (0.5, 1.5, 1.5)


@pytest.mark.parametrize("units, start, feet", [
    ('anchor = "centre"', "point:48,209", [48, 224]), ('anchor = "top-left"', "point:36,194", [48, 224]),
    ('y = "up", length = "tile"', "point:1.5,1", [48, 224]), ('anchor = "centre"', "class:here", [48, 215]),
    ('y = "up", anchor = "centre", length = 2', "pixel:48,224", [48, 224])])
def test_a_start_is_given_in_the_games_frame(game, units, start, feet):
    game.level(ROOM, objects(point("here", 48, 200))).settings(f'start = "{start}"\nunits = {{{units}}}')
    assert [each["bounds"] for each in level_of(game)["starts"]] == [[*feet, 0, 0]]


@pytest.mark.parametrize("rows, is_finishable", [(ROOM, True), (WALLED, False)])
def test_a_map_is_played_without_its_tileset_if_the_settings_go_by_gid(game, rows, is_finishable):
    file = game.level(rows).folder / game.file
    text = file.read_text()
    file.write_text(text[:text.index("<tileset")] + element("tileset", firstgid=1, source="lost.tsx") +
                    text[text.index("</tileset>") + len("</tileset>"):])
    game.settings('start = "gid:8"\ngoal = "gid:9"\nedges.top = "wall"')
    assert game.codes() == ["tileset-missing"]
    by_gid = ["--set", "collision.solid=gid:1,6"]
    assert game.is_finishable(*by_gid) == is_finishable
    assert set(game.codes(*by_gid)) - {"goal-unreachable"} == {"file-missing"}
    game.tilec("convert", game.file, "-o", "a.tlvl", "--no-smoke", *by_gid)
    assert game.report(file="a.tlvl")["smoke"][0]["verdict"] == game.verdicts(*by_gid)[0]


@pytest.mark.parametrize("origin", [None, (0, 0)])
def test_level_files_carry_all_mechanics(game, root, origin):
    game.level(PIT, objects(
        ferry(path="track", speed=90, phase=0.25, solid=True), TRACK, at("turning-wall", 0, 0), at("key", 2, 3),
        at("hazard", 9, 0, props({"path": "rail", "speed": 30, "on_time": 1, "off_time": 0.5, "time_offset": 0.25,
                                  "bounce_speed": 300})), path("", "288,0 320,0", name="rail"),
        at("breakable", 0, 2, props({"breaks_by": "jump"})),
        at("zone", 1, 0, props({"push_x": -3, "push_y": 4, "swim_speed": 50, "air_jumps": 2, "wall_jump": True}))),
        origin=origin).settings('needed = "key"')
    level = level_of(game)
    jsonschema.validate(level, json.loads((root / "schemas/level.schema.json").read_text()))
    assert all(level[key] for key in ("moving_hazards", "breakables", "zones", "turning_walls", "goal_needs"))
    game.tilec("convert", "out.level.json", "-o", "packed.tlvl", "--no-smoke")
    assert game.tilec.level("packed.tlvl", "--no-smoke") == level
    assert game.report(file="packed.tlvl")["smoke"] == game.report()["smoke"]
    assert game.is_finishable()


@pytest.mark.parametrize("key, field, value", [("moving_hazards", "on_time", -1), ("moving_hazards", "phase", 2),
                                               ("zones", "player", {"gravity": 0}), ("zones", "swim_speed", 0)])
def test_a_level_file_with_a_senseless_number_is_refused(game, key, field, value):
    level = level_of(game.level(ROOM, objects(at("hazard", 0, 0, props({"on_time": 1, "off_time": 1})),
                                              at("zone", 1, 0, props({"push_x": 1})))))
    level[key][0][field] = value
    (game.folder / "bad.level.json").write_text(json.dumps(level))
    assert game.codes(file="bad.level.json") == ["map-invalid"]


def with_script(game, body):
    (game.folder / "game.lua").write_text(f"function describe(thing) {body} end")
    return game.settings('script = "game.lua"')


@pytest.mark.parametrize("solid, is_finishable", [("nil", False), ("false", True)])
def test_a_described_ladder_can_lead_through_the_ground(game, solid, is_finishable):
    game.level(["S....", "#####", "#####", "....G", "#####"], objects(thing("rope", 64, 32, 32, 96)))
    with_script(game, f'if thing.class == "rope" then return {{role = "ladder", solid = {solid}}} end')
    assert game.is_finishable() == is_finishable


def test_a_described_shape_is_flipped_with_its_tile(game):
    game.level(ROOM, layer([[0] * 12] * 7 + [[6, 6 | FLIP_X] + [0] * 10], "more"))
    with_script(game, 'if thing.gid == 6 then return {role = "hazard", width = 8, height = 4} end')
    assert [box["bounds"] for box in game.collision()["boxes"] if box["kind"] == "hazard"] == [
        [0, 224, 8, 4], [56, 224, 8, 4]]


def test_a_described_zone_leaves_its_tile_solid(game):
    with_script(game.level(ROOM), 'if thing.gid == 1 then return {role = "zone", push_x = -30} end')
    assert [zone["areas"][0]["bounds"] for zone in level_of(game)["zones"]] == [[0, 224, 384, 32]]
    assert game.is_finishable()
