"""The smoke test on real games' levels, with the settings of docs/examples."""

import collections
import json

import pytest

pytestmark = pytest.mark.plain_build

# Levels that tilec proves unreachable, which they are in the game too, or for a reason in docs/smoke-test.md.
UNREACHABLE = {
    "agb-platform": set(),
    "arcade": {"map.json"},
    "fxgl-platformer": set(),
    "gale-planks": set(),
    "hat-chooses-the-wizard": set(),
    "hawkthorne": set(),
    "leap": set(),
    "melonjs-platformer": set(),
    "super-pirate-world": set(),
    "the-mana-world": {"001-1.tmx", "001-2.tmx", "009-2.tmx"},
}
REACHED = {"agb-platform": 2, "arcade": 4, "fxgl-platformer": 5, "gale-planks": 1, "hat-chooses-the-wizard": 16,
           "hawkthorne": 46, "leap": 3, "melonjs-platformer": 3, "super-pirate-world": 6, "the-mana-world": 7}


def played(tilec, root, shared, game):
    files = tilec.report("check", shared / "corpus/games" / game, "--config", root / f"docs/examples/{game}.toml")
    assert not [each for file in files for each in file["findings"] if each["code"] == "selector-unused"]
    return [file for file in files if file["smoke"]]


def verdict(file):
    return max((run["verdict"] for run in file["smoke"]), key=["reached", "unreachable", "undecided"].index)


@pytest.mark.parametrize("game, path, without", [
    ("hawkthorne", "src/maps/vents.tmx", "player.crouch_height=41"),
    ("hawkthorne", "src/maps/forest.tmx", "player.crouch_height=41"),
    ("arcade", "tiled_maps/map2_level_1.json", "player.jump_speed=20")])
def test_a_level_is_unreachable_without_the_move_that_it_needs(tilec, root, shared, game, path, without):
    [file] = tilec.report("check", shared / "corpus/games" / game / path,
                          "--config", root / f"docs/examples/{game}.toml", "--set", without)
    assert verdict(file) == "unreachable"


def walled(copy, goals):
    """The map with four walls, each one pixel thick, round every goal."""
    walls = []
    for goal in goals:
        x, y, width, height = goal
        x, y, width, height = x - 2, y - 2, width + 4, height + 4
        for box in ((x, y, width, 1), (x, y + height - 1, width, 1), (x, y, 1, height), (x + width - 1, y, 1, height)):
            walls.append(dict(zip(("x", "y", "width", "height"), box), type="solid"))
    return {**copy, "layers": [*copy["layers"], {"type": "objectgroup", "name": "Collision", "objects": walls}]}


@pytest.mark.parametrize("game", UNREACHABLE)
def test_shipped_levels_are_reached_or_explained_and_none_once_walled_off(tilec, root, shared, tmp_path, game):
    files = played(tilec, root, shared, game)
    names = collections.defaultdict(list)
    for file in files:
        names[verdict(file)].append(file["path"].rsplit("/", 1)[1])
    assert names["undecided"] == []
    assert set(names["unreachable"]) == UNREACHABLE[game]
    assert len(names["reached"]) == REACHED[game]

    settings = ["--config", root / f"docs/examples/{game}.toml"]
    lenient = ["--no-smoke", "--set", "rules.door-broken=off", "--set", "rules.goal-blocked=off"]
    tried = 0
    for file in files:
        level = tilec.level(file["path"], *settings, *lenient)
        copy = tmp_path / file["path"].rsplit("/", 1)[1]
        tilec("convert", file["path"], "-o", copy, "--to", "tmj", "--embed-tilesets", *settings, *lenient)
        goals, starts = [goal["bounds"] for goal in level["goals"]], []
        if game == "the-mana-world":  # The copy has no other maps to arrive from.
            starts = ["--set", f"start={file['smoke'][0]['start']}"]
        copy.write_text(json.dumps(walled(json.loads(copy.read_text()), goals)))
        [result] = tilec.report("check", copy, *settings, *starts, "--set", "smoke.budget=10000000", status=1)
        assert [run["verdict"] for run in result["smoke"]] == ["unreachable"], (file["path"], result["findings"])
        tried += 1
    assert tried == REACHED[game] + len(UNREACHABLE[game])
