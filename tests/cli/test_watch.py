"""--watch follows all that a run reads or misses, and says what changed."""

import contextlib
import queue
import shutil
import subprocess
import threading

import pytest

from levels import ROOM, at, objects


@contextlib.contextmanager
def watching(tilec, *arguments):
    """Gives a function that waits for the end of the next run, and returns what it printed."""
    lines = queue.Queue()
    with subprocess.Popen([tilec.binary, *arguments, "--watch"], cwd=tilec.folder, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True) as process:
        reader = threading.Thread(target=lambda: [lines.put(line) for line in process.stdout])
        reader.start()
        try:
            yield lambda seconds=60: "".join(iter(lambda: lines.get(timeout=seconds),
                                                  "watching for changes; Ctrl+C stops\n"))
        finally:
            process.kill()
            reader.join()


def save(path, text):
    """In one step, so that no run sees half of it."""
    path.with_name(".new").write_text(text)
    path.with_name(".new").replace(path)


def test_it_lists_what_is_new_and_what_is_fixed(game, tilec):
    game.level(ROOM, objects(at("", 40, 2, id=1), at("", 41, 2, id=2)))
    with watching(tilec, "check", ".") as next_run:
        assert "since the last run" not in next_run()
        game.level(ROOM, objects(at("", 42, 2, id=3), at("", 41, 2, id=2)), file=".edit")
        (game.folder / ".edit").replace(game.folder / "level.tmx")
        heading, fixed, new = next_run().split("since the last run: ")[1].splitlines()
        assert heading == "1 new, 1 fixed"
        assert fixed.startswith("  fixed level.tmx:") and "object 1 " in fixed and "object 3 " in new
        save(game.folder / "level.tmx", "<map")
        assert "1 new, 0 fixed" in next_run()


def test_a_tileset_that_arrives_later_is_noticed(tilec, root, tmp_path):
    shutil.copy(root / "samples/cave.tmx", tmp_path)
    with watching(tilec, "convert", "cave.tmx", "-o", "out/", "--depfile", "deps/cave.d") as next_run:
        assert "tileset-missing" in next_run()
        save(tmp_path / "tiles.tsx", (root / "samples/tiles.tsx").read_text())
        assert "1 written" in next_run()
        with pytest.raises(queue.Empty):  # Its own outputs are no reason to run again.
            next_run(seconds=1)


def test_the_script_and_what_it_reads_are_followed(game, tilec):
    game.level(ROOM).settings('script = "game.lua"')
    with watching(tilec, "check", ".") as next_run:
        assert "is not there" in next_run()
        save(game.folder / "game.lua", 'error(assert(io.open("words.txt")):read("a"))')
        assert "'words.txt' is not there" in next_run()
        for word in "first", "second":
            save(game.folder / "words.txt", word)
            assert f"error: {word} " in next_run()
        save(game.folder / "game.lua", "")
        assert "0 new, 1 fixed" in next_run()
