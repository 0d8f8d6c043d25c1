"""With a baseline, only new findings count."""

import json
import shutil

import jsonschema
import pytest

from levels import ROOM, at, objects, props

KNOWN = ("--baseline", "known.json")
PIT = ["." * 40] * 6 + [".S" + "." * 36 + "G.", "####" + "." * 32 + "####"]


def record(game, *paths):
    game.tilec("check", *(paths or ["."]), "--write-baseline", "known.json")
    return game


def stray(id, column, **values):
    return at("", column, 2, **({"id": id} if id else {}), **values)


def new_cells(game):
    return [finding["cell"] for finding in game.report(*KNOWN)["findings"]]


def test_every_broken_sample_can_start_green(tilec, root, tmp_path):
    shutil.copytree(root / "samples", tmp_path / "samples")
    (tmp_path / "samples/tilec.toml").unlink()  # It excludes the broken ones.
    tilec("check", "samples", "--strict", status=1)
    tilec("check", "samples", "--write-baseline", "known.json")
    text = tilec("check", "samples", "--strict", *KNOWN).stdout
    assert "0 failed; 0 errors, 0 warnings; " in text and " more in the baseline" in text
    assert "goal-unreachable.tmx: allowed by the baseline, despite goal unreachable" in text
    assert "tileset-missing.tmx: allowed by the baseline, despite tileset-missing; not checked" in text
    assert "start-blocked.tmx: allowed by the baseline, despite start-blocked; not played" in text
    report = json.loads(tilec("check", "samples", *KNOWN, "--report", "json").stdout)
    jsonschema.validate(report, json.loads((root / "schemas/report.schema.json").read_text()))
    assert any(file.get("known") for file in report["files"])

    tilec("check", ".", "--strict", "--baseline", "../../known.json", cwd=tmp_path / "samples/broken")
    tilec("convert", "samples/broken/goal-unreachable.tmx", "-o", "a.tlvl", *KNOWN, "--depfile", "a.d")
    assert "known.json" in (tmp_path / "a.d").read_text()
    tilec("convert", "samples/broken/tileset-missing.tmx", "-o", "b.tlvl", *KNOWN, status=1)


@pytest.mark.parametrize("ids", [True, False])
def test_an_entry_survives_edits_elsewhere(game, ids):
    old = [stray(ids and 10 + i, 40 + i) for i in range(6)]
    record(game.level(ROOM, objects(*old)))
    game.level(ROOM + ["#" * 12], props({"music": "a"}), objects(stray(ids and 30, 3), *old, name="renamed"))
    assert new_cells(game) == []
    game.level(ROOM, objects(stray(ids and 30, 60), *old))
    assert new_cells(game) == [[60, 2]]


def test_fixing_one_finding_makes_no_room_for_another(game):
    record(game.level(ROOM, objects(stray(1, 40), stray(2, 3))))
    assert new_cells(game.level(ROOM, objects(stray(1, 45), stray(2, 3)))) == []
    assert new_cells(game.level(ROOM, objects(stray(1, 4), stray(2, 50)))) == [[50, 2]]
    assert new_cells(game.level(ROOM, objects(stray(1, 40)), file="copy.tmx")) == [[40, 2]]


def test_a_verdict_stays_known_when_the_player_gets_further(game):
    record(game.level(PIT))
    game.level(PIT[:-1] + ["#" * 9 + "." * 27 + "####"]).text(*KNOWN, "--strict", status=0)


def test_a_shared_tileset_is_known_for_every_map(tilec, root, tmp_path):
    for name in "cave.tmx", "tiles.tsx":
        shutil.copy(root / "samples" / name, tmp_path)
    tilec("check", ".", "--write-baseline", "known.json")
    assert "image-missing" in (tmp_path / "known.json").read_text()
    shutil.copy(tmp_path / "cave.tmx", tmp_path / "new.tmx")
    assert not any(finding["code"] == "image-missing" for file in tilec.report("check", ".", *KNOWN)
                   for finding in file["findings"])


def test_the_setting_and_the_scripts_codes(game):
    (game.folder / "game.lua").write_text("""function check(map)
      for _, name in ipairs{"music", "title"} do
        if not map.properties[name] then report(map, "error", "unset", name .. " is not set") end
      end
    end""")
    game.level(ROOM, props({"title": "a"})).settings('script = "game.lua"\nbaseline = "known.json"')
    assert "--write-baseline known.json" in game.text(status=2)
    record(record(game)).text(status=0)
    assert "title is not set" in game.level(ROOM, props({"music": "a"})).text(status=1)

    before = (game.folder / "known.json").read_text()
    (game.folder / "game.lua").write_text("error()")
    game.text("--write-baseline", "known.json", status=1)
    assert (game.folder / "known.json").read_text() == before


def test_writing_again_keeps_the_maps_that_were_not_checked(game):
    for name in "abc":
        game.level(PIT, file=f"{name}.tmx")
    record(game).level(ROOM, file="a.tmx")
    (game.folder / "c.tmx").unlink()
    record(game, "a.tmx")
    assert {entry["file"] for entry in json.loads((game.folder / "known.json").read_text())["findings"]} == {"b.tmx"}


@pytest.mark.parametrize("text, words", [("{}", "a field is missing"), ("\n{", "known.json:2: "),
                                         ("<<<<<<< ours\n", "conflict markers"), ("<map/>", "not valid JSON")])
def test_another_file_is_neither_used_nor_overwritten(game, text, words):
    (game.folder / "known.json").write_text(text)
    for option in "--baseline", "--write-baseline":
        assert words in game.level(ROOM).text(option, "known.json", status=2)
    assert (game.folder / "known.json").read_text() == text
