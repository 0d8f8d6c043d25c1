"""The examples with scripts, on their games' own levels."""

import json

import pytest

from test_games import walled

pytestmark = pytest.mark.plain_build

LEVELS = {"jelly-jumper": 1, "jump-around": 3, "jungle-runner": 2, "lonely-keys": 5, "realpython-arcade": 4}


@pytest.fixture(params=LEVELS)
def example(request, root, shared):
    """The game's folder, the options for its settings, and the number of its levels."""
    game = request.param
    return shared / "games" / game, ["--config", root / f"docs/examples/{game}.toml"], LEVELS[game]


def verdicts(file):
    return [run["verdict"] for run in file["smoke"]]


def test_every_level_is_reached(tilec, example):
    folder, settings, count = example
    files = tilec.report("check", folder, *settings, status=0)
    assert [verdicts(file) for file in files] == [["reached"]] * count
    assert not any(finding["code"] == "mechanic-invalid" for file in files for finding in file["findings"])


def test_no_walled_off_goal_is_reached(tilec, example, tmp_path):
    folder, settings, count = example
    files = tilec.report("info", folder, *settings, status=0)
    assert len(files) == count
    for file in files:
        goals = [goal["bounds"] for goal in tilec.level(file["path"], *settings, "--no-smoke")["goals"]]
        copy = tmp_path / file["path"].rsplit("/", 1)[1]
        tilec("convert", file["path"], "-o", copy, "--to", "tmj", *settings)
        copy.write_text(json.dumps(walled(json.loads(copy.read_text()), goals)))
        [result] = tilec.report("check", copy, *settings, status=1)
        assert verdicts(result) == ["unreachable"], (file["path"], result["findings"])
