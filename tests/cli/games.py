"""A small game's folder, for the tests of batches and of the tools that run them."""

import os
import shutil
import subprocess
import time
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "samples"


def add_map(path, tileset, sample="cave.tmx"):
    """A copy of a sample that uses `tileset`, which is made if it is not there."""
    for folder in path.parent, tileset.parent:
        folder.mkdir(parents=True, exist_ok=True)
    if not tileset.exists():
        shutil.copy(SAMPLES / "tiles.tsx", tileset)
        shutil.copy(SAMPLES / "tiles.png", tileset.parent)
    text = (SAMPLES / sample).read_text().replace("../tiles.tsx", "tiles.tsx")
    path.write_text(text.replace("tiles.tsx", os.path.relpath(tileset, path.parent)), encoding="utf-8")
    return path


def add_impossible_map(path, tileset):
    return add_map(path, tileset, "broken/goal-unreachable.tmx")


def make_game(folder):
    """Maps a and deep/b use the tileset rock; c uses ice."""
    for name, tileset in ("a", "rock"), ("deep/b", "rock"), ("c", "ice"):
        add_map(folder / "maps" / f"{name}.tmx", folder / "art" / f"{tileset}.tsx")
    return folder


def replace(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    wait_for_the_clock(path.parent)
    path.write_text(text.replace(old, new), encoding="utf-8")


def touch(path):
    wait_for_the_clock(path.parent)
    path.touch()


def wait_for_the_clock(folder):
    """Until a file written now is newer than all that were written before."""
    probe = folder / ".clock"
    probe.touch()
    before = probe.stat().st_mtime_ns
    while probe.stat().st_mtime_ns == before:
        time.sleep(0.002)
        probe.touch()
    probe.unlink()


def contents(folder):
    """The bytes of every file below a folder, hidden ones too."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run(*command, succeeds=True, **options):
    """All that another tool prints."""
    result = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                            **options)
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout
