"""Built-in and declared rules, regrading, folding, and the one table of codes."""

import json
import re
from pathlib import Path

import pytest

from levels import ROOM, at, objects, props, thing, tile
from sketches import element, layer, tileset, write_noise

BROKEN = sorted((Path(__file__).parents[2] / "samples" / "broken").glob("*.tmx"))


@pytest.mark.parametrize("sample", BROKEN, ids=lambda sample: sample.stem)
def test_a_broken_sample_gives_the_code_that_it_is_named_for(tilec, sample):
    (report,) = tilec.report("check", sample, "--strict", status=1)
    assert {finding["code"] for finding in report["findings"]} == {sample.stem}


def test_the_good_samples_are_quiet(tilec, root):
    assert [finding for report in tilec.report("check", root / "samples") for finding in report["findings"]] == []


@pytest.mark.parametrize("code, part", [
    ("gid-unknown", layer([[99]])), ("file-missing", props({"music": ("file", "none.ogg")})),
    ("file-case", props({"music": ("file", "Song.ogg")})),
    ("id-duplicate", objects(at("", 2, 2, id=7), at("", 3, 2, id=7))),
    ("reference-dangling", objects(at("", 2, 2, props({"friend": ("object", 99)})))),
    ("object-outside", objects(at("", 40, 2))), ("near-miss", objects(at("", 2, 2, props({"collision": "soild"})))),
    ("near-miss", objects(at("hazzard", 2, 2))), ("near-miss", objects(name="colision")),
    ("near-miss", props({"tilec.mode": "topdown"})), ("near-miss", props({"tilec.soft-lok": "off"})),
    ("near-miss", props({"tilec.soft-lock": "of"})), ("near-miss", props({"tilec.ignore": True})),
    ("near-miss", objects(props({"tilec.mode": "scenery"}))),
    ("image-missing", tileset(firstgid=20, source="none.png")),
    ("image-missing", tileset(firstgid=20, source="SHEET.png")),
    ("image-size", tileset(firstgid=20).replace('"sheet.png"', '"sheet.png" width="32" height="64"'))])
def test_built_in_rules(game, code, part):
    (game.folder / "song.ogg").touch()
    write_noise(game.folder / "sheet.png")
    assert game.level(ROOM, part).codes() == [code]


def test_an_absolute_path(game):
    assert game.level(ROOM, props({"self": ("file", game.folder / "level.tmx")})).codes() == ["path-absolute"]


def test_a_misspelt_solid_flag(game):
    assert game.level(ROOM, defined=[tile("a", props({"soild": True}))]).codes() == ["near-miss"]


def test_a_value_that_its_enum_does_not_allow(game):
    types = [{"id": 1, "name": "Side", "type": "enum", "storageType": "string", "values": ["left", "right"]}]
    (game.folder / "game.tiled-project").write_text(json.dumps({"propertyTypes": types}))
    for value, codes in [("left", []), ("up", ["value-invalid"])]:
        side = element("properties", element("property", name="side", propertytype="Side", value=value))
        assert game.level(ROOM, side).codes() == codes


def test_an_unused_tileset_is_off_until_asked_for(game):
    write_noise(game.folder / "sheet.png")
    assert game.level(ROOM, tileset(firstgid=20)).codes() == []
    assert game.codes("--set", "rules.tileset-unused=warning") == ["tileset-unused"]


@pytest.mark.parametrize("code, kept, broken", [
    ("layer-missing", "layers.required = ['Main']", "layers.required = ['sky']"),
    ("layer-order", "layers.order = ['main', 'sky', 'things']", "layers.order = ['things', 'main']"),
    ("class-unknown", "objects.allowed = []\n[classes.chest]", "objects.allowed = ['crate']"),
    ("class-count", "classes.chest = {min = 1, max = 1}", "classes.chest.min = 2"),
    ("class-count", "classes.Chest.max = 1", "classes.Chest.max = 0"),
    ("property-missing", "classes.chest.properties.gold = 'float'", "classes.chest.properties.gold = 'string'"),
    ("property-missing", "classes.chest.properties.gold = 'any'", "classes.chest.properties.key = 'any'"),
    ("object-off-grid", "objects = {on_grid = true, grid_step = 8}", "objects.on_grid = 'class:chest'"),
    ("map-too-large", "limits = {width = 12, height = 8, layers = 2, objects = 1}", "limits.width = 11")])
def test_declared_rules(game, code, kept, broken):
    game.level(ROOM, objects(thing("chest", 72, 64, 32, 32, props({"gold": 5}))))
    assert game.settings(kept).codes() == []
    assert game.settings(broken).codes() == [code]


def test_the_nearest_grade_wins(game):
    def severities(on_map=None, on_group=None, on_layer=None, on_object=None):
        def grade(value):
            return "" if value is None else props({"tilec.object-outside": value})
        things = objects(grade(on_layer), at("", 40, 2, grade(on_object)))
        game.level(ROOM, grade(on_map), element("group", grade(on_group), things, name="g"))
        return [finding["severity"] for finding in game.report()["findings"]]

    assert severities() == ["warning"]
    game.settings("rules.object-outside = 'error'")
    assert severities() == ["error"]
    game.settings("rules.object-outside = 'error'\n[[override]]\nmaps = 'lev*'\nrules.object-outside = false")
    assert severities() == []
    assert severities("note") == ["note"]
    assert severities("note", "Error") == ["error"]
    assert severities("note", "error", "warning") == ["warning"]
    assert severities("note", "error", "warning", False) == []


@pytest.mark.parametrize("kind, row, code", [
    ("spring", 6, "mechanic-invalid"), ("coin", 0, "coin-unreachable"), ("start", 2, "start-floating")])
def test_a_marker_switches_off_its_own_finding(game, kind, row, code):
    assert game.level(ROOM, objects(at(kind, 4, row))).codes() == [code]
    assert game.level(ROOM, objects(at(kind, 4, row, props({f"tilec.{code}": "off"})))).codes() == []


def test_warnings_fail_only_when_strict(game):
    game.level(ROOM, objects(at("", 40, 2)))
    assert "1 passed" in game.text(status=0)
    assert "1 failed" in game.text("--strict", status=1)


def test_many_findings_of_a_kind_fold_into_one(game):
    assert len(game.level(ROOM, objects(*(at("", 40 + i, 2) for i in range(4)))).codes()) == 4
    assert game.text().count("[object-outside]") == 4
    game.level(ROOM, objects(*(at("", 40 + i, 2) for i in range(30))))
    for text in game.text(), game.text("--report", "github"):
        assert text.count("object-outside") == 1 and "and 29 more like it: cell 41,2; " in text
    assert [finding["cell"] for finding in game.report()["findings"]] == [[40 + i, 2] for i in range(30)]
    assert game.text("--report", "sarif").count('"ruleId"') == 30


def test_overlapping_maps_of_a_world(game, tilec):
    game.level(ROOM, file="a.tmx").level(ROOM, file="b.tmx")
    for x, codes in [(384, []), (383, ["world-overlap"])]:
        maps = [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": x, "y": 0}]
        (game.folder / "w.world").write_text(json.dumps({"maps": maps, "type": "world"}))
        assert [found["code"] for report in tilec.report("check", "w.world") for found in report["findings"]] == codes


def test_explain(tilec):
    codes = [line.split()[0] for line in tilec("explain").stdout.splitlines()]
    assert len(set(codes)) == len(codes) > 40
    assert 'rules.soft-lock = "off"' in tilec("explain", "Soft-Lock").stdout
    assert "cannot be regraded" in tilec("explain", "syntax-error").stdout
    assert "did you mean 'soft-lock'" in tilec("explain", "softlock", status=2).stderr


def test_the_table_in_the_docs_is_current(tilec, root):
    page = (root / "docs" / "rules.md").read_text()
    assert re.search(r"^\| Code \|.*", page, re.M | re.S)[0] == tilec("explain", "--markdown").stdout
