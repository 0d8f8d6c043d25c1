"""`tilec smoke`, recorded runs, and the levels with known verdicts."""

import csv
import json
import re

from levels import ROOM, SKY, STEP, props

PIT = SKY + [".S........G.", "#####..#####"]


def test_levels_with_known_verdicts(tilec, shared):
    folder = shared / "cases" / "smoke"
    cases = list(csv.DictReader((folder / "verdicts.tsv").read_text().splitlines(), delimiter="\t"))
    found = {case["map"]: [run["verdict"] for run in
                           tilec.report("check", folder / case["map"], *case["options"].split())[0]["smoke"]]
             for case in cases}
    assert len(found) == 48
    assert found == {case["map"]: [case["verdict"]] for case in cases}


def test_a_real_level_needs_only_its_players_numbers(game, tilec, shared):
    source = shared / "corpus/games/gale-planks/assets/tilemaps/level.json"
    game.settings("[player]\nwidth = 12\nheight = 14\nrun_speed = 110\ngravity = 900\njump_speed = 300\n"
                  "max_fall_speed = 500")
    for output in ("level.tlvl", "level.level.json"):
        (report,) = tilec.report("convert", source, "-o", output, "--config", "tilec.toml", status=0)
        assert [run["verdict"] for run in report["smoke"]] == ["reached"]
        assert (game.folder / output).exists()


def test_it_gives_the_jump_the_margin_and_the_keys(game, tilec):
    game.level(PIT)
    text = tilec("smoke", "level.tmx").stdout
    assert all(part in text for part in ("jumping 4.2 tiles high", "margin: the jump could be", "keys: "))


def test_it_says_what_would_mend_a_level(game, tilec):
    game.level(STEP)
    text = tilec("smoke", "level.tmx", "--set", "player.jump_speed=480", status=1).stdout
    speed = re.search(r"jump_speed (\d+)", text)[1]
    assert game.is_finishable("--set", f"player.jump_speed={speed}")


def test_a_thin_margin_is_a_warning_when_asked_for(game):
    game.level(STEP)
    assert game.codes() == []
    assert game.codes("--set", "smoke.margin=10") == ["margin-thin"]


def test_a_spent_budget_is_no_pass(game):
    assert "[goal-undecided]" in game.level(PIT).text("--set", "smoke.budget=1", status=1)


def test_a_saved_run_plays_until_the_map_changes(game, tilec):
    game.level(ROOM)
    tilec("smoke", "level.tmx", "--save-replay", "run.json")
    assert tilec.report("smoke", "level.tmx", "--replay", "run.json", status=0)[0]["smoke"][0]["verdict"] == "reached"
    game.level(["......^....."] * 6 + [".S....^...G.", "#" * 12])
    assert "touches a hazard, at column 5" in tilec("smoke", "level.tmx", "--replay", "run.json", status=1).stdout


def test_a_run_that_falls_or_stops_short(game, tilec):
    game.level(PIT)
    for frames, ending in [(3, "runs out of keys"), (200, "leaves the map")]:
        (game.folder / "run.json").write_text(json.dumps([{"keys": "R", "frames": frames}]))
        assert ending in tilec("smoke", "level.tmx", "--replay", "run.json", status=1).stdout


def test_the_report_on_a_folder_replays_that_folder(game, tilec):
    game.level(ROOM, file="maps/a.tmx").level(PIT, file="maps/b.tmx")
    game.level(SKY, props({"tilec.mode": "scenery"}), file="maps/menu.tmx")
    (game.folder / "runs.json").write_text(tilec("check", "maps", "--report", "json").stdout)
    assert "3 passed" in tilec("smoke", "maps", "--replay", "runs.json").stdout
    assert "is scenery" in tilec("smoke", "maps/menu.tmx", "--replay", "runs.json", status=2).stderr


def test_a_bad_replay_file_is_wrong_usage_and_no_map_is_overwritten(game, tilec):
    game.level(ROOM)
    (game.folder / "run.json").write_text('[{"keys": "X"}]')
    assert "L, R, U, D and J" in tilec("smoke", "level.tmx", "--replay", "run.json", status=2).stderr
    tilec("smoke", "level.tmx", "--save-replay", "level.tmx", status=2)
    assert game.is_finishable()
