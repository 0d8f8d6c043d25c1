"""tilec.toml and --set: where they are found, which wins, and what a mistake is told."""

import json
import re
import tomllib

import jsonschema
import pytest

from levels import ROOM, SKY, STEP, props

WEAK = "# Café\n[player]\njump_speed = 400\n"


@pytest.fixture(scope="module")
def schema(root):
    return json.loads((root / "schemas" / "settings.schema.json").read_text())


@pytest.mark.parametrize("data", [
    WEAK.encode(), WEAK.encode("utf-8-sig"), WEAK.replace("\n", "\r\n").encode(), WEAK.strip().encode(),
    WEAK.replace("\n", " \t\n\n").encode(), b"player = { jump_speed = 4e2 }"])
def test_a_file_as_people_save_it(game, data):
    (game.folder / "tilec.toml").write_bytes(data)
    assert not game.level(STEP).is_finishable()


@pytest.mark.parametrize("data, cause", [
    (WEAK.encode("utf-16"), "UTF-16"), (WEAK.encode("latin-1"), "(?i)utf-8"), (b"mode = platformer", "tilec.toml:1"),
    (b"<<<<<<< HEAD\nstrict = true\n=======\n>>>>>>> x\n", "conflict")])
def test_a_file_that_cannot_be_read_names_the_cause(game, data, cause):
    (game.folder / "tilec.toml").write_bytes(data)
    assert re.search(cause, game.level(ROOM).text(status=2))


def test_an_empty_file_sets_nothing(game):
    assert game.level(STEP).settings("").is_finishable()


@pytest.mark.parametrize("text, advice", [
    ("[player]\njump_sped = 1",
     "tilec.toml:2: there is no setting 'player.jump_sped'; did you mean 'player.jump_speed'"),
    ("[Player]\nWidth = 1", "'player.width'"), ("gravity = 900", "'player.gravity'"),
    ("[player]\nwidth = 9\ncollision.solid = 'a'", "'collision.solid'? Then move the line above the first [heading]"),
    ("[player]\nstart = 'a'", "'start'? Then move"), ("rules.soft_lock = 'off'", "'rules.soft-lock'"),
    ("rules.soft-lock = 'warn'", "one of off, note, warning, error"),
    ("[[override]]\nmaps = 'a'\nexclude = 'b'", "has no effect"),
    ("rules.syntax-error = 'off'", "cannot be regraded"),
    ("mode = 'topdown'", "'top-down'"), ("player.width = -1", "a number from"), ("player.width = '24'", "not '24'"),
    ("player.width = nan", "a number from"), ("player.fps = 59.5", "a whole number"), ("strict = 1", "true or false"),
    ("start = 'clas:door'", "'class:'"), ("start = [1]", "a cell such as"), ("start = 'edge:left'", "only a goal"),
    ("goal = 'edge:rigth'", "'right'"), ("coin = 'tile:9-2'", "a range"), ("coin = 'class:a &'", "a name is missing"),
    ("strict = true\n[player]\njump_speed = 5\njump_height = 5\nwidth = 3", "tilec.toml:4: the jump is given twice"),
    ("classes.a = {min = 2, max = 1}", "above its max"), ("[override]\nmaps = 'a'", "two brackets"),
    ("[[override]]\nmode = 'scenery'", "needs a list of patterns"),
    ("[[override]]\nmaps = 'unused'\nmdoe = 'scenery'", "did you mean 'mode'")])
def test_a_mistake_is_wrong_usage_with_advice(game, text, advice):
    assert advice in game.level(ROOM).settings(text).text(status=2)


@pytest.mark.parametrize("assignment", ["player.widht=3", "player.width", "=3", "player.width=", "player=3", "a.=1"])
def test_a_mistake_on_the_command_line(game, assignment):
    assert f"--set {assignment}: " in game.level(ROOM).text("--set", assignment, status=2)


def test_precedence(game):
    game.level(STEP, file="levels/one.tmx").settings(WEAK)
    assert not game.is_finishable()
    assert game.is_finishable("--set", "player.jump_speed=520")
    game.settings(WEAK + "[[override]]\nmaps = ['levels/*']\nplayer.jump_speed = 520\n"
                  "[[override]]\nmaps = ['two.tmx']\nplayer.jump_speed = 1")
    assert game.is_finishable()
    assert not game.is_finishable("--set", "player.jump_speed=400")
    (game.folder / "levels" / "tilec.toml").write_text(WEAK)
    assert not game.is_finishable()
    assert game.is_finishable("--config", "tilec.toml")


def test_a_map_states_its_mode_against_the_project_but_not_against_an_override(game):
    game.level(SKY, props({"tilec.mode": "Scenery"})).settings("mode = 'platformer'")
    assert game.codes() == []
    assert "start-missing" in game.codes("--mode", "top-down")
    assert "start-missing" in game.settings("[[override]]\nmaps = 'level.tmx'\nmode = 'top-down'").codes()


FORMS = ["jump_speed = 300, gravity = 980", "jump_height = 50, jump_time = 0.32", "gravity = 980, jump_time = 0.3",
         "jump_height = 50, gravity = 980", "jump_speed = 300, jump_time = 0.3"]


@pytest.mark.parametrize("first", FORMS)
@pytest.mark.parametrize("later", ["jump_height = 140", "jump_speed = 560, jump_time = 0.55", "jump_speed = 1000",
                                   "gravity = 980, jump_time = 0.6", "jump_height = 140, jump_time = 0.5"])
def test_a_later_jump_replaces_an_earlier_one_in_any_form(game, first, later):
    game.level(STEP).settings(f"player = {{{first}}}")
    assert not game.is_finishable()
    assert game.is_finishable("--set", f"player = {{{later}}}")


def test_the_report_says_once_what_it_assumed(game, tilec):
    game.level(ROOM, file="a.tmx").level(ROOM, file="b.tmx")
    assert tilec("check", ".").stdout.count("assumed a platformer, jumping 4.2 tiles high") == 1
    game.settings("mode = 'platformer'\n" + WEAK)
    assert "assumed" not in tilec("check", ".").stdout


def test_the_examples_fit_the_schema(root, schema):
    jsonschema.Draft7Validator.check_schema(schema)
    for file in [root / "samples" / "tilec.toml", *(root / "docs" / "examples").glob("*.toml")]:
        jsonschema.validate(tomllib.loads(file.read_text()), schema)


@pytest.mark.parametrize("text", ["player.widht = 3", "player.fps = 0", "[[override]]\nmode = 'scenery'", "maps = 'a'",
                                  "[[override]]\nmaps = 'a'\nmode = 'flat'", "rules.soft-lock = 'warn'"])
def test_the_schema_refuses_what_tilec_does(game, schema, text):
    game.level(ROOM).settings(text).text(status=2)
    assert not jsonschema.Draft7Validator(schema).is_valid(tomllib.loads(text))


def test_the_examples_in_the_docs_are_valid(game, root, schema):
    examples = re.findall(r"```toml\n(.*?)```", "".join((root / "docs" / page).read_text()
                                                        for page in ("settings.md", "rules.md")), re.S)
    assert examples
    for text in examples:
        jsonschema.validate(tomllib.loads(text), schema)
        assert game.level(ROOM).settings(text).report()["path"] == "level.tmx"
