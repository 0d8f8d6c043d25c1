"""`tilec smoke`, recorded runs, and the levels with known verdicts."""

import csv
import json
import re

import pytest

from levels import ROOM, SKY, STEP, at, objects, props

PIT = SKY + [".S........G.", "#####..#####"]


def test_levels_with_known_verdicts(tilec, root):
    folder = root / "tests" / "data" / "smoke"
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


def test_it_says_what_would_fix_a_level(game, tilec):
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
    for frames, ending in [(3, "runs out of input"), (200, "leaves the map")]:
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
    (game.folder / "run.json").write_text('[{"keys": "Q"}]')
    assert "L, R, U, D, J and X" in tilec("smoke", "level.tmx", "--replay", "run.json", status=2).stderr
    tilec("smoke", "level.tmx", "--save-replay", "level.tmx", status=2)
    assert game.is_finishable()


def test_check_and_smoke_give_the_same_distance(game, tilec):
    game.level(STEP).settings("player.jump_speed = 400\nplayer.coyote_time = 0.1")
    checked, smoked = (tilec.report(command, "level.tmx")[0]["smoke"][0]["nearest"] for command in ("check", "smoke"))
    assert checked == smoked and checked["distance"] > 0


def test_smoke_does_not_advise_running_itself(game, tilec):
    game.level(["...#........"] * 6 + [".S.#......G.", "#" * 12]).settings('mode = "top-down"')
    assert "`tilec smoke`" in game.text(status=1)
    assert "`tilec smoke`" not in tilec("smoke", "level.tmx", status=1).stdout


@pytest.mark.plain_build
def test_a_hard_level_has_the_margin_that_it_really_has(tilec, shared):
    folder = shared / "games" / "lonely-keys"
    [level] = folder.rglob("*3.tmx")
    [run] = tilec.report("smoke", level, "--config", folder / "attempt.toml")[0]["smoke"]
    assert run["margin"]["both"] >= 10


def test_a_search_for_coins_that_gives_up_says_so(game):
    game.level(["." * 60] * 12 + [".S" + "." * 56 + "G.", "#" * 60], objects(at("coin", 30, 0)))
    game.settings("player.air_jumps = 1\nplayer.jump_cut_speed = 150")
    assert game.codes() == ["coin-unreachable"]
    assert game.codes("--set", "smoke.budget=35000") == ["search-incomplete"]
    assert "coins that are out of reach" in game.text("--set", "smoke.budget=35000", "--strict", status=1)
