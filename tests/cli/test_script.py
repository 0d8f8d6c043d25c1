"""The project's script: what it sees, what it can say, and how its findings are treated."""

import json
import re

import jsonschema
import pytest

from levels import BARE, ROOM, STEP, WALLED, at, objects, path, point, props, thing

CHEST_RULE = """function check(map)
  for _, object in ipairs(map.objects) do
    if object.class == "chest" and not object.properties.gold then
      report(object, "error", "chest-empty", "this chest has no gold")
    end
  end
end
"""


def script(game, code, settings=""):
    (game.folder / "game.lua").write_text(code, encoding="utf-8")
    return game.settings('script = "game.lua"\n' + settings)


def describing(game, value, settings=""):
    """The script returns `value` for objects of class `it`, in its line 3."""
    return script(game, f'function describe(thing, map)\n  if thing.class ~= "it" then return end\n  return {value}\n'
                  "end\n", settings)


def printed(game):
    return [line.split(": ", 1)[1] for line in game.tilec("check", game.file).stderr.splitlines()]


def test_a_thing_has_its_bounds_and_properties(game):
    values = {"n": 3, "f": 2.5, "b": True, "s": "text", "to": ("object", 8), "notes": ("file", "game.lua")}
    game.level(ROOM, objects(at("box", 2, 3, props(values), id=7, name="one"), thing("", 64, 96, gid=5 | 1 << 31, id=8),
                             path("", "1,2 30,40", id=9), offsetx=10, name="stuff"))
    script(game, """function check(map)
      local box, picture, line = table.unpack(map.objects)
      print(box.id, box.name, box.class, box.layer, box.gid, box.x, box.y, box.width, box.height, box.column, box.row)
      for name, value in pairs(box.properties) do print(name, value) end
      print(picture.gid, picture.tile, picture.tileset, picture.x, picture.y, picture.flipped_x, picture.flipped_y)
      print(line.points[1].x, line.points[2][2], line.width, map.object(box.properties.to) == picture,
            map:object("one").id)
      print(map.name, map.path, map.width, map.tile_height, #map.layers, map.layers[2].kind)
    end""")
    assert printed(game) == ["7 one box stuff nil 74 96 32 32 2 3", "b true", "f 2.5", "n 3", "notes game.lua",
                             "s text", "to 8", "5 4 set 74 64 true nil", "11 40 29 true 7",
                             "level level.tmx 12 32 2 objects"]


@pytest.mark.parametrize("origin", [None, (-16, 32)])
def test_cells_can_be_looked_up_and_gone_through(game, origin):
    script(game.level(ROOM, origin=origin), """function check(map)
      local count = 0
      for tile in map.tiles("main") do
        assert(map.tile_at(tile.column, tile.row).gid == tile.gid and tile.x == 32 * tile.column)
        count = count + 1
      end
      print(count, map.tile_at(map.column + 1, map.row + 6, map.layers[1]).class, map.tile_at(map.column, map.row),
            map.tiles("other")() == nil)
    end""")
    assert printed(game) == ["14 start nil true"]


def test_each_different_tile_is_described_once(game):
    script(game.level(WALLED), "function describe(thing) print(thing.gid, thing.id, thing.x, thing.width) end")
    assert printed(game) == [f"{gid} nil 0 32" for gid in (1, 6, 8, 9)]


def test_a_tile_becomes_collision(game):
    game.level(WALLED)
    assert not script(game, 'function describe(t) return t.gid == 6 and "solid" end').is_finishable(
        "--set", "edges.top=wall")
    assert script(game, "function describe() return {} end").is_finishable()
    script(game, 'function describe(t) return t.gid == 6 and {role = "hazard", y = 30, height = 2} end')
    assert all([192, 32 * row + 30, 32, 2] in [box["bounds"] for box in game.collision()["boxes"]] for row in range(7))


def test_ignore_takes_a_role_away(game):
    game.level(BARE, objects(at("start", 1, 6), at("goal", 10, 6), thing("solid", 160, -400, 32, 640)))
    assert not game.is_finishable()
    assert script(game, 'function describe(t) if t.class == "solid" then return "ignore" end end').is_finishable()


@pytest.mark.parametrize("speed, reached", [(700, True), (300, False)])
def test_a_spring_has_the_speed_that_it_is_given(game, speed, reached):
    game.level(STEP, objects(at("it", 6, 6)))
    describing(game, f'{{role = "spring", speed = {speed}}}', "player.jump_speed = 200")
    assert game.is_finishable() == reached


@pytest.mark.parametrize("value, part, fields", [
    ('{role = "moving-platform", speed = "60", phase = 0.5, solid = true, path = {thing, {x = 9, y = 8}, {1, 2}}}',
     "moving_platforms", {"speed": 60, "phase": 0.5, "solid": True, "path": [[128, 64], [9, 8], [1, 2]]}),
    ('{role = "enemy", speed = 5, path = {{0, 0}, {9, 0}}, bounce_speed = 300}', "moving_hazards",
     {"speed": 5, "bounce_speed": 300}),
    ('{role = "hazard", on_time = 1, off_time = 2, time_offset = 0.5}', "moving_hazards",
     {"on_time": 1, "off_time": 2, "time_offset": 0.5}),
    ('{role = "breakable", breaks_by = "dash"}', "breakables", {"bounds": [128, 64, 32, 32]}),
    ('{role = "coin", x = 3, height = 5}', "coins", {"bounds": [3, 64, 32, 5]}),
    ('{"needed", "turning_wall"}', "goal_needs", {"bounds": [128, 64, 32, 32]}),
    ('{role = "zone", swim_speed = 50, push_x = -3, gravity = 100, air_jumps = 2}', "zones", {"swim_speed": 50}),
])
def test_mechanics_get_into_the_level(game, value, part, fields):
    describing(game.level(ROOM, objects(at("it", 4, 2))), value)
    [made] = game.tilec.level(game.file, "--no-smoke")[part]
    assert {name: made[name] for name in fields} == fields


@pytest.mark.parametrize("link", ["8", '"far"', "map.object(8)", "{x = 304, y = 224}"])
def test_a_link_is_an_object_or_a_place(game, link):
    game.level(WALLED, objects(at("it", 3, 6, id=7), point("", 304, 224, id=8, name="far")))
    settings = 'collision.solid = "gid:6"\nedges.top = "wall"'
    assert not describing(game, "nil", settings).is_finishable()
    assert describing(game, f'{{role = "teleport", target = {link}}}', settings).is_finishable()


@pytest.mark.parametrize("key_row, reached", [(6, True), (0, False)])
@pytest.mark.parametrize("value, box", [('{role = "gate", key = 8}', (160, -400, 32, 624)),
                                        ('{role = "goal", needs = {8}}', (320, 192, 32, 32))])
def test_gates_and_goals_wait_for_their_keys(game, value, box, key_row, reached):
    goal = "" if "goal" in value else at("goal", 10, 6)
    game.level(BARE, objects(at("start", 1, 6), goal, thing("it", *box), at("", 3, key_row, id=8)))
    assert describing(game, value).is_finishable() == reached


def test_doors_lead_to_other_maps(game, tilec):
    game.level(ROOM, objects(at("it", 4, 6, props({"to": "town"})), at("it", 5, 6, props({"to": "lost"}))),
               file="a.tmx")
    game.level(BARE, objects(at("goal", 10, 6)), file="town.tmx")
    describing(game, '{role = "door", map = thing.properties.to, column = 4, row = 6}')
    assert game.codes(file="a.tmx") == ["door-broken"]
    assert [(run["start"], run["verdict"]) for run in game.report(file="town.tmx")["smoke"]] == [([4, 6], "reached")]
    tilec("convert", "town.tmx", "-o", "town.tlvl", "--depfile", "town.d")
    assert "a.tmx" in (game.folder / "town.d").read_text()
    assert len(tilec.report("check", "--changed", "a.tmx")) == 2


def test_a_file_with_the_doors_of_one_map_is_an_input_of_all(game, tilec):
    game.level(ROOM, objects(at("it", 4, 6)), file="a.tmx").level(BARE, objects(at("goal", 10, 6)), file="town.tmx")
    (game.folder / "a.doors").write_text("town")
    describing(game, '{role = "door", map = io.open(map.name .. ".doors"):read(), column = 4, row = 6}')
    tilec("convert", "town.tmx", "-o", "town.tlvl", "--depfile", "town.d")
    assert "a.doors" in (game.folder / "town.d").read_text()
    assert len(tilec.report("check", "--changed", "a.doors")) == 2


def test_a_script_without_doors_leaves_other_maps_alone(game, tilec):
    game.level(BARE, file="other.tmx").level(ROOM, objects(at("door", 4, 6)))
    script(game, 'function describe(t) if t.class == "door" then return "coin" end end')
    assert [file["findings"] for file in tilec.report("check", "--changed", game.file)] == [[]]


@pytest.mark.parametrize("value, words", [
    ("42", "42, but must return a table"),
    ("true", "true, but must return a table"),
    ('"soild"', "Did you mean 'solid'?"),
    ("{speed = 3}", "no `role`"),
    ('{role = "spring", sped = 3}', "Did you mean 'speed'?"),
    ('{role = "solid", speed = 3}', "which the role solid does not have"),
    ('{role = "spring", speed = "fast"}', "'fast' as `speed`, which must be a number"),
    ('{role = "spring", speed = -1}', "-1 as `speed`"),
    ('{role = "spring", speed = 0/0}', "nan as `speed`"),
    ('{role = "solid", x = math.huge}', "inf as `x`"),
    ('{role = "enemy", path = {{1, 2}, {3, {}}}}', "a table as `path[2][2]`"),
    ('{role = "enemy", path = {1, 2}}', "1 as `path[1]`, which must be a point"),
    ('{role = "enemy", path = {{1, 2}, nil, {3, 4}}}', "no gaps"),
    ('{"solid", {role = "gate", key = true}}', "true as `[2].key`"),
    ('{role = "zone", width = 1, fps = 30}', "the key 'fps'"),
    ('{role = "breakable", breaks_by = "kick"}', "touch, jump, dash"),
    ('{role = "door", map = "a", column = 1}', "only one of"),
    ('{role = "door"}', "neither"),
    ('{role = "solid"}, {role = "hazard"}', "more than one value"),
    ("thing.properties.none + 1", "attempt to perform arithmetic on a nil value (field 'none')"),
    ("error({})", "is a table"),
    ('error("my own words", 0)', "my own words"),
    ('report(thing, "fatal", "a", "b")', "the grade must be"),
    ('report(thing, "error", "a b", "b")', "a code is"),
    ('report(thing, "error", "soft-lock", "b")', "tilec has a rule with this code"),
    ('report("here", "error", "a", "b")', "an object, a tile, a layer"),
    ("1 +* 2", "unexpected symbol"),
])
def test_nonsense_is_an_error_at_its_line(game, value, words):
    text = describing(game.level(ROOM, objects(at("it", 4, 2, id=7))), value).text(status=1)
    assert text.startswith("game.lua:3: error: ") and "[script-error]" in text and words in text
    assert "unexpected" in words or "It was describing object 7 'it' at level.tmx:" in text


@pytest.mark.parametrize("code, words", [("check = 3", "must be a function"),
                                         ("local function check(map) end", "is local")])
def test_a_function_that_tilec_cannot_call(game, code, words):
    assert words in script(game.level(ROOM), code).text(status=1)


@pytest.mark.parametrize("code, words", [(b"\xef\xbb\xbf#!/bin/lua\r\nerror('here')\r\n", "here"),
                                         (b"x = 1\n-- caf\xe9\n", "the file is not UTF-8"),
                                         (b"x = 1\n<<<<<<< ours\n", "the file holds git conflict markers")])
def test_a_script_as_people_save_it(game, code, words):
    script(game.level(ROOM), "")
    (game.folder / "game.lua").write_bytes(code)
    assert game.text(status=1).startswith(f"game.lua:2: error: {words}")


def test_a_missing_script_is_a_fault_of_the_settings(game):
    assert "the script none.lua is not there" in game.level(ROOM).settings('script = "none.lua"').text(status=2)


def test_own_findings_are_in_every_report(game, root):
    script(game.level(ROOM, objects(at("chest", 4, 6), at("chest", 5, 6, props({"gold": 1})))), CHEST_RULE)
    line = 1 + (game.folder / game.file).read_text().split('type="chest"')[0].count("\n")
    assert f"level.tmx:{line}: error: this chest has no gold [chest-empty]\n  This is the project's own rule, at " \
           "game.lua:4." in game.text(status=1)
    assert f"::error file=level.tmx,line={line},title=chest-empty::" in game.text("--report", "github")
    report = json.loads(game.text("--report", "json"))
    jsonschema.validate(report, json.loads((root / "schemas/report.schema.json").read_text()))
    assert [(each["code"], each["cell"]) for each in report["files"][0]["findings"]] == [("chest-empty", [4, 6])]
    [run] = json.loads(game.text("--report", "sarif"))["runs"]
    [result] = run["results"]
    assert result["ruleId"] == run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "chest-empty"
    game.tilec("convert", game.file, "-o", "out.tlvl", status=1)
    assert not (game.folder / "out.tlvl").exists()


@pytest.mark.parametrize("settings, own, grades", [
    ('rules.chest-empty = "warning"', {}, ["warning"]),
    ("rules.chest-empty = false", {}, []),
    ('rules.script-rule = "note"', {}, ["note"]),
    ('rules = {script-rule = "off", chest-empty = "note"}', {}, ["note"]),
    ('rules.chest-empty = "warning"', {"tilec.chest-empty": "off"}, []),
    ('rules.chest-empty = "off"', {"tilec.chest-empty": "note"}, ["note"]),
])
def test_own_findings_are_regraded(game, settings, own, grades):
    script(game.level(ROOM, objects(at("chest", 4, 6, props(own)))), CHEST_RULE, settings)
    assert [finding["severity"] for finding in game.report()["findings"]] == grades


def test_a_typing_mistake_in_one_of_tilecs_codes_is_still_noticed(game):
    script(game.level(ROOM, objects(at("", 4, 6, props({"tilec.soft-lok": "off"})))), CHEST_RULE)
    assert game.codes() == ["near-miss"]
    assert "did you mean 'rules.soft-lock'" in game.text("--set", "rules.soft-lok=off", status=2)
    script(game, 'function check() report(nil, "error", "tile-missing", "like file-missing") end')
    game.text("--set", "rules.tile-missing=off", status=0)


def test_findings_about_tiles_layers_and_cells(game):
    script(game.level(ROOM), """function check(map)
      report(map.tile_at(1, 6), "note", "tile", "m", "r")
      report(map.layers[1], "note", "layer", "m")
      report({column = 2, row = 3}, "note", "cell", "m")
      report(map, "note", "map", "m")
    end""")
    findings = {each["code"]: each for each in game.report()["findings"]}
    cells = {code: each.get("cell") for code, each in findings.items()}
    assert cells == {"tile": [1, 6], "layer": None, "cell": [2, 3], "map": None}
    assert findings["tile"]["line"] == findings["layer"]["line"] > findings["map"]["line"]


def reading(game):
    (game.folder / "data").mkdir()
    (game.folder / "data/names.txt").write_bytes(b"\xef\xbb\xbfone\r\n\r\nthree")
    (game.folder / "data/helper.lua").write_text("return {answer = 42,\n fail = function() return nil + 1 end}")
    return script(game.level(ROOM), """local helper = require "data.helper"
    function check()
      for line in io.lines("data/names.txt") do print("<" .. line .. ">") end
      local file <close> = io.open("data/names.txt")
      print(file:read(), #file:read("a"), file:read("l"), helper.answer, helper == require "data.helper")
      print(io.open("data/later.txt"))
    end""")


def test_it_reads_text_and_modules(game):
    assert printed(reading(game)) == ["<one>", "<>", "<three>", "one 6 nil 42 true",
                                      "nil the file 'data/later.txt' is not there"]
    assert script(game, 'require("data.helper").fail()').text(status=1).startswith("data/helper.lua:2: error")


def test_what_it_reads_is_an_input(game, tilec):
    reading(game)
    tilec("convert", game.file, "-o", "out.tlvl", "--depfile", "out.d")
    assert {"game.lua", "data/names.txt", "data/helper.lua", "data"} <= set((game.folder / "out.d").read_text().split())
    for name in "game.lua", "data/names.txt", "data/helper.lua", "data/later.txt":
        assert [file["path"] for file in tilec.report("check", "--changed", name)] == [game.file]
    (game.folder / "data/other.txt").touch()
    assert tilec.report("check", "--changed", "data/other.txt") == []
    assert "would overwrite" in tilec("convert", game.file, "-o", "data/names.txt", status=2).stderr


def test_the_manual_shows_the_example_as_it_is(root):
    blocks = re.findall(r"```lua\n(.*?)```", (root / "docs/scripts.md").read_text(), re.S)
    assert "\n".join(blocks) == (root / "docs/examples/jump-around.lua").read_text()


def test_the_annotations_and_the_manual_have_every_role_and_field(game, root):
    annotations, manual = (root / "schemas/tilec.lua").read_text(), (root / "docs/scripts.md").read_text()
    game.level(ROOM, objects(at("it", 4, 2), thing("", 64, 96, gid=5 | 7 << 29), path("", "1,2 30,40")))
    roles = re.search(r"Choose among: (.*)\.", describing(game, '"?"').text())[1].split(", ")
    assert sorted(re.findall(r'^---\| "(.*?)"', annotations, re.M)) == sorted(roles)
    names = {"push_x", "push_y", "swim_speed"}
    for role in set(roles) - {"zone"}:
        text = describing(game, f'{{role = "{role}", q = 1}}').text()
        names.update(re.search(r"Its keys are: (.*)\.", text)[1].split(", "))
    names.update(printed(script(game, """function check(map)
      for _, each in ipairs{map, map.layers[1], table.unpack(map.objects)} do
        for name in pairs(each) do print(name) end
      end
    end""")))
    assert set(re.findall(r"^---@field (\w+)", annotations, re.M)) == names
    assert [name for name in [*names, *roles] if f"`{name}" not in manual] == []
