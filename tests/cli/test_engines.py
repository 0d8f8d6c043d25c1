"""Replays of ordinary levels, played by the examples in real engines. TILEC_ENGINE_LEVELS=200 makes a longer run."""

import os
import random
import runpy
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.plain_build

LEVELS = int(os.environ.get("TILEC_ENGINE_LEVELS", 20))
SEED = int(os.environ.get("TILEC_ENGINE_SEED", 7))


@pytest.fixture
def report(tilec, shared):
    workloads = runpy.run_path(shared / "tools" / "make_workloads.py")
    maps, dice = tilec.folder / "maps", random.Random(SEED)
    workloads["write_tileset"](maps)
    for number in range(LEVELS):
        workloads["write_tmx"](workloads["make_level"](dice, 200, 50, 0), maps / f"{number}.tmx")
    text = tilec("convert", "maps", "-o", "out", "--to", "json", "--report", "json").stdout
    (tilec.folder / "report.json").write_text(text)
    return "report.json"


def share_won(*command, **options):
    output = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    results = [line.rpartition(": ")[2] for line in output.stdout.splitlines() if line.startswith("maps/")]
    assert len(results) == LEVELS, output.stdout + output.stderr
    print(f"{results.count('won')} of {LEVELS} won")
    return results.count("won") / LEVELS


def test_replays_win_in_phaser(tilec, root, report):
    try:
        subprocess.run(["npm", "install", "--prefix", ".", "--prefer-offline", "--ignore-scripts", "--no-audit",
                        "phaser@3.90.0", "playwright-core@1"],
                       cwd=tilec.folder, check=True, capture_output=True, timeout=300)
    except (OSError, subprocess.SubprocessError):
        pytest.skip("npm cannot fetch Phaser")
    shutil.copy(root / "examples" / "phaser_test.js", tilec.folder)
    assert share_won("node", "phaser_test.js", report, cwd=tilec.folder) >= 0.95


def test_replays_win_in_godot(tilec, root, report):
    script = root / "examples" / "godot_test.gd"
    assert share_won("godot3-server", "--fixed-fps", "60", "-s", script, report, cwd=tilec.folder) >= 0.9
