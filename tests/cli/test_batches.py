"""Many maps at once: which are found, where they go, and what is shown on the way."""

import json
import os
import queue
import shutil
import subprocess
import threading

import pytest
from games import SAMPLES, add_impossible_map, add_map, contents, make_game, replace, run, touch
from sketches import layer, write_map


@pytest.fixture(autouse=True)
def game(tmp_path):
    return make_game(tmp_path)


GAME_MAPS = ["maps/a.tmx", "maps/c.tmx", "maps/deep/b.tmx"]


def found(tilec, *arguments):
    return [entry["path"] for entry in tilec.report("check", *arguments)]


def write_world(path, **places):
    path.write_text(json.dumps({"type": "world", "maps": [{"fileName": f"{name}.tmx", "x": x, "y": 0}
                                                          for name, x in places.items()]}))


@pytest.mark.parametrize("report", ["text", "json", "sarif", "github"])
def test_any_number_of_jobs_gives_the_same_bytes_in_the_same_order(tilec, game, report):
    shutil.copytree(SAMPLES / "broken", game / "maps/broken")
    for name in "tiles.tsx", "tiles.png":
        shutil.copy(SAMPLES / name, game / "maps")
    (game / "art/tiles.png").unlink()  # A finding that several maps share.
    results = []
    for jobs in 1, 2, 16:
        result = tilec("convert", "maps", "-o", "out", "-j", jobs, "--report", report, status=1)
        results.append((result.stdout, result.stderr, contents(game / "out")))
        shutil.rmtree(game / "out")
    assert results[0] == results[1] == results[2]
    assert {"a.tlvl", "c.tlvl", "deep/b.tlvl"} <= set(results[0][2])
    assert "broken/goal-unreachable.tlvl" not in results[0][2]


class TestTerminal:
    @staticmethod
    def on_terminal(tilec, *arguments, **environment):
        controller, terminal = pytest.importorskip("pty").openpty()
        with subprocess.Popen([tilec.binary, *arguments], cwd=tilec.folder, stdout=terminal, stderr=terminal,
                              env={"TERM": "xterm", **environment}):
            os.close(terminal)
            output = b""
            try:
                while block := os.read(controller, 4096):
                    output += block
            except OSError:  # How Linux says that the other side is closed.
                pass
        os.close(controller)
        return output.decode()

    def test_colour_unless_it_is_declined(self, tilec):
        assert "\x1b[32mok" in self.on_terminal(tilec, "check", "maps")
        assert "\x1b[32mok" in self.on_terminal(tilec, "check", "maps", NO_COLOR="")
        assert "\x1b" not in self.on_terminal(tilec, "check", "maps", NO_COLOR="1")
        assert "\x1b" not in self.on_terminal(tilec, "check", "maps", TERM="dumb")

    def test_the_progress_line_leaves_no_trace(self, tilec):
        output = self.on_terminal(tilec, "check", "maps", NO_COLOR="1")
        assert "\r1 of 3 maps" in output
        screen = []
        for line in output.split("\r\n"):
            shown = ""
            for part in line.split("\r"):
                shown = part + shown[len(part):]
            screen.append(shown.rstrip())
        assert "\n".join(screen) == tilec("check", "maps").stdout

    def test_a_pipe_gets_plain_lines_and_a_summary(self, tilec):
        result = tilec("check", "maps", text=False)
        assert result.stderr == b"" and b"\x1b" not in result.stdout and b"\r" not in result.stdout
        assert result.stdout.endswith(b"3 maps: 3 passed, 0 failed; 0 errors, 0 warnings\n")


class TestSearch:
    def test_other_files_are_passed_over(self, tilec, game):
        (game / "package.json").write_text('{"name": "game", "layers": []}')
        (game / "App.tsx").write_text("export const App = () => <map width={3} />;")
        (game / "notes.txt").write_text("# To do\nMore levels.\n")
        (game / "pom.xml").write_text("<project/>")
        os.mkfifo(game / "pipe.json")
        write_map(game / "maps/rules.tmx", layer([[0]], "input_ground"), layer([[0]], "output_ground"),
                  width=1, height=1)
        for folder in ".git", "node_modules", "build":
            add_impossible_map(game / folder / "copy.tmx", game / "art/rock.tsx")
        (game / "build/CMakeCache.txt").touch()
        for form in "rle", "json", "rows-json", "agk", "agk":
            tilec("convert", "maps", "-o", "maps", "--to", form, "--allow-loss")
        assert found(tilec, ".") == GAME_MAPS

    def test_a_grid_with_no_map_beside_it_is_a_map(self, tilec):
        tilec("convert", "maps/a.tmx", "-o", "grids/", "--to", "rows-json", "--allow-loss")
        assert found(tilec, "grids") == ["grids/a.rows.json"]

    def test_excluded_maps_are_checked_only_when_named(self, tilec, game):
        (game / "tilec.toml").write_text('exclude = ["deep", "c.*"]')
        assert found(tilec, ".") == ["maps/a.tmx"]
        assert found(tilec, "maps/deep", "maps/c.tmx") == ["maps/deep/b.tmx", "maps/c.tmx"]

    def test_the_output_folder_is_no_input(self, tilec, game):
        for _ in range(2):
            tilec("convert", ".", "-o", "out", "--to", "tmj")
        assert sorted(contents(game / "out")) == [name.replace("tmx", "tmj") for name in GAME_MAPS]

    def test_loops_of_links_end_and_each_map_comes_once(self, tilec, game):
        (game / "maps/deep/up").symlink_to("..")
        (game / "maps/alias").symlink_to("deep")
        (game / "maps/self").symlink_to("self")
        assert found(tilec, "maps", "maps/a.tmx", "./maps/") == GAME_MAPS

    def test_a_linked_folder_is_searched(self, tilec, game):
        add_map(game / "more/levels/d.tmx", game / "art/rock.tsx")
        (game / "maps/linked").symlink_to("../more/levels")
        assert found(tilec, "maps") == GAME_MAPS + ["maps/linked/d.tmx"]

    def test_a_world_is_reported_once(self, tilec, game):
        write_world(game / "maps/all.world", a=0, c=32)
        assert tilec("check", "maps", "maps/all.world", status=None).stdout.count("[world-overlap]") == 1

    def test_a_folder_without_maps_is_wrong_usage(self, tilec):
        assert "no maps in art" in tilec("check", "art", status=2).stderr


class TestChanged:
    @pytest.mark.parametrize("changed, maps", [
        ("art/rock.tsx", ["maps/a.tmx", "maps/deep/b.tmx"]), ("maps/c.tmx", ["maps/c.tmx"]),
        ("art/tiles.png", GAME_MAPS), ("maps/deep", ["maps/deep/b.tmx"]), ("README.md", [])])
    def test_the_users_of_a_file(self, tilec, changed, maps):
        assert found(tilec, "--changed", changed) == maps

    def test_settings_count_when_changed_and_when_deleted(self, tilec, game):
        (game / "maps/deep/tilec.toml").touch()
        assert found(tilec, "--changed", "maps/deep/tilec.toml") == ["maps/deep/b.tmx"]
        (game / "maps/deep/tilec.toml").unlink()
        assert found(tilec, "--changed", "maps/deep/tilec.toml") == ["maps/deep/b.tmx"]

    def test_a_broken_tileset_and_a_deleted_image(self, tilec, game):
        replace(game / "art/ice.tsx", "<tileset", "<<tileset")
        assert found(tilec, "--changed", "art/ice.tsx") == ["maps/c.tmx"]
        (game / "art/tiles.png").unlink()
        assert found(tilec, "--changed", "art/tiles.png") == ["maps/a.tmx", "maps/deep/b.tmx"]
        assert found(tilec, "--changed", "art/unused.png") == []

    def test_a_deleted_file_that_a_property_names(self, tilec, game):
        replace(game / "maps/c.tmx", 'value="Mossy Cave"', 'type="file" value="cave.ogg"')
        assert found(tilec, "--changed", "maps/cave.ogg") == ["maps/c.tmx"]

    def test_worlds(self, tilec, game):
        write_world(game / "maps/all.world", a=0, c=32)
        assert "[world-overlap]" in tilec("check", "--changed", "maps/all.world", status=None).stdout
        (game / "maps/c.tmx").unlink()
        assert "[file-missing]" in tilec("check", "--changed", "maps/c.tmx", status=None).stdout

    def test_doors_join_all_maps(self, tilec):
        assert found(tilec, "--changed", "maps/c.tmx", "--set", 'doors.select=["door"]') == GAME_MAPS


class TestOutputs:
    def test_a_collision_is_refused_before_anything_is_written(self, tilec, game):
        tilec("convert", "maps/c.tmx", "-o", "maps/c.tmj")
        assert "maps/c.tmj and maps/c.tmx would both" in tilec("convert", "maps", "-o", "out", status=2).stderr
        assert not (game / "out").exists()

    def test_an_unchanged_output_is_not_touched(self, tilec, game):
        tilec("convert", "maps", "-o", "out")
        for path in (game / "out").rglob("*.tlvl"):
            os.utime(path, (1, 1))
        replace(game / "maps/c.tmx", "Mossy", "Rocky")
        assert "1 written, 2 unchanged" in tilec("convert", "maps", "-o", "out").stdout
        assert [path.name for path in (game / "out").rglob("*.tlvl") if path.stat().st_mtime != 1] == ["c.tlvl"]

    @pytest.mark.parametrize("form", ["rle", "json"])
    def test_standard_output_gets_the_level_alone(self, tilec, game, form):
        result = tilec("convert", "maps/a.tmx", "-o", "-", "--to", form, text=False)
        tilec("convert", "maps/a.tmx", "-o", "maps/beside", "--to", form)
        assert result.stdout == (game / "maps/beside").read_bytes()
        assert b"maps/a.tmx: ok" in result.stderr

    def test_standard_output_gets_nothing_of_a_bad_map_or_of_several(self, tilec, game):
        add_impossible_map(game / "maps/bad.tmx", game / "art/rock.tsx")
        assert tilec("convert", "maps/bad.tmx", "-o", "-", status=1).stdout == ""
        assert tilec("convert", "maps", "-o", "-", status=2).stdout == ""

    def test_a_level_file_is_not_proved_again_to_become_another(self, tilec, game):
        add_impossible_map(game / "high.tmx", game / "art/rock.tsx")
        tilec("convert", "high.tmx", "-o", "high.tlvl", "--set", "player.jump_speed=700")
        (entry,) = tilec.report("convert", "high.tlvl", "-o", "high.level.json", status=0)
        assert entry["smoke"] == []
        tilec("convert", "high.level.json", "-o", "again.tlvl", "--set", "player.height=900")
        assert (game / "again.tlvl").read_bytes() == (game / "high.tlvl").read_bytes()
        assert "[goal-unreachable]" in tilec("check", "high.tlvl", status=1).stdout


class TestDepfile:
    TILESET = "my art/#1 $x é.tsx"
    SCRIPTS = {
        "make": ("Makefile", "out/a\\ \\#$$.tlvl: maps/a.tmx\n\t{command} && touch '$@'\n-include a.d\n"),
        "ninja": ("build.ninja", "rule level\n  command = {command}\n  depfile = a.d\n  restat = 1\n"
                                 "build out/a$ #$$.tlvl: level maps/a.tmx\n"),
    }

    @pytest.fixture(params=SCRIPTS)
    def rebuilds(self, request, tilec, game):
        """Runs the tool, which has built the level once, and says whether it ran tilec."""
        tool = request.param
        if not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")
        add_map(game / "maps/a.tmx", game / self.TILESET)
        name, script = self.SCRIPTS[tool]
        command = f"'{tilec.binary}' convert maps/a.tmx -o 'out/a #$$.tlvl' --depfile a.d"
        (game / name).write_text(script.format(command=command))
        run(tool, cwd=game)
        return lambda succeeds=True: "1 map:" in run(tool, cwd=game, succeeds=succeeds)

    def test_only_what_the_map_uses_rebuilds_it(self, game, rebuilds):
        assert not rebuilds()
        touch(game / "art/ice.tsx")
        assert not rebuilds()
        touch(game / self.TILESET)
        assert rebuilds()
        assert not rebuilds()

    def test_a_build_fails_until_the_tileset_is_back(self, game, rebuilds):
        (game / self.TILESET).unlink()
        assert rebuilds(succeeds=False)
        assert rebuilds(succeeds=False)
        add_map(game / "maps/a.tmx", game / "art/rock.tsx")
        assert rebuilds()
        assert not rebuilds()

    def test_it_names_every_kind_of_source(self, tilec, game, root):
        shutil.copytree(root / "tests/data/everything", game / "all")
        (game / "all/tilec.toml").write_text('mode = "scenery"')
        tilec("convert", "all/map.tmx", "-o", "map.tlvl", "--depfile", "map.d")
        names = "map.tmx tilec.toml game.tiled-project parts/sheet.tsx parts/lamp.tx parts/lights.tsj art/sheet.png"
        assert {f"all/{name}" for name in names.split()} <= set((game / "map.d").read_text().split())

    def test_with_doors_it_names_the_other_maps(self, tilec, game):
        (game / "tilec.toml").write_text('doors.select = ["door"]')
        tilec("convert", "maps/a.tmx", "-o", "a.tlvl", "--depfile", "a.d")
        assert set(GAME_MAPS) <= set((game / "a.d").read_text().split())

    def test_a_name_that_make_would_misread_is_refused(self, tilec, game):
        add_map(game / "maps/a.tmx", game / "art/a;b.tsx")
        assert "cannot hold" in tilec("convert", "maps/a.tmx", "-o", "a.tlvl", "--depfile", "a.d", status=2).stderr


class TestWatch:
    @pytest.fixture
    def wait_for(self, tilec):
        """Reads what `check --watch` prints, up to the end of a run that has the text. The first run is over."""
        lines = queue.Queue()

        def wait(text):
            output = ""
            while not (text in output and output.endswith("Ctrl+C stops\n")):
                output += lines.get(timeout=60)

        with subprocess.Popen([tilec.binary, "check", "maps", "--watch"], cwd=tilec.folder, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
            reader = threading.Thread(target=lambda: [lines.put(line) for line in process.stdout])
            reader.start()
            try:
                wait("3 passed")
                yield wait
            finally:
                process.terminate()
                reader.join()

    def test_a_saved_tileset_and_a_new_map(self, game, wait_for):
        replace(game / "art/ice.tsx", "<tileset", "<<tileset")
        wait_for("2 passed, 1 failed")
        replace(game / "art/ice.tsx", "<<tileset", "<tileset")
        wait_for("3 passed, 0 failed")
        add_impossible_map(game / "maps/deep/new.tmx", game / "art/rock.tsx")
        wait_for("[goal-unreachable]")

    def test_new_settings_and_a_slip_in_them(self, game, wait_for):
        (game / "maps/deep/tilec.toml").write_text("player.jump_speed = 100")
        wait_for("2 passed, 1 failed")
        replace(game / "maps/deep/tilec.toml", "100", "")
        wait_for("tilec: error:")
        (game / "maps/deep/tilec.toml").unlink()
        wait_for("3 passed")
