"""Nothing passes for checked that was not, and the status of a map never contradicts itself."""

import json
import subprocess

import pytest

from levels import BARE, ROOM, SKY, WALLED, at, objects, props, thing, tile
from sketches import element, layer, write_map

SOLID = [tile("a", type="solid")]
TWO_STARTS = SKY + [".S...G....S.", "#" * 12]
LFS = "version https://git-lfs.github.com/spec/v1\noid sha256:aa\nsize 1\n"


def status_line(result):
    return next(line for line in result.stdout.splitlines() if line.startswith("level.tmx: "))[len("level.tmx: "):]


class TestNoMaps:
    @pytest.mark.parametrize("world", [{"maps": [{"fileName": "gone.tmx", "x": 0, "y": 0}]}, {"maps": []}])
    @pytest.mark.parametrize("path", ["a.world", "."])
    def test_a_world_with_none(self, tilec, world, path):
        (tilec.folder / "a.world").write_text(json.dumps({"type": "world", **world}))
        tilec("check", path, status=1)
        tilec("convert", path, "-o", "out/", status=1)

    def test_only_automapping_rules(self, tilec):
        write_map(tilec.folder / "rules.tmx", layer([[0]], "input_a"), layer([[0]], "output_a"), width=1, height=1)
        assert "no maps" in tilec("check", ".", status=2).stderr

    @pytest.mark.parametrize("content", ["", LFS])
    def test_a_file_that_may_be_a_map(self, game, tilec, content):
        (game.folder / "two.json").write_text(content)
        assert "[file-skipped]" in tilec("check", ".", status=1).stdout
        game.level(ROOM)
        assert "two.json:1: warning" in tilec("check", ".").stdout
        tilec("check", ".", "--strict", status=1)
        tilec("check", "--changed", "two.json", "--strict", status=1)
        game.settings("exclude = ['two.json']").tilec("check", ".", "--strict")


class TestChangedOutsideTheWorkingFolder:
    @pytest.fixture
    def check(self, game):
        (game.folder / "tools").mkdir()
        game.level(WALLED, defined=SOLID, file="maps/bad.tmx").level(ROOM, file="maps/good.tmx")
        return lambda path: game.tilec("check", "--changed", path, cwd=game.folder / "tools", status=None)

    @pytest.mark.parametrize("settings", [False, True])
    def test_a_map(self, game, check, settings):
        if settings:
            game.settings("")
        assert check("../maps/bad.tmx").returncode == check(game.folder / "maps").returncode == 1
        assert "1 map: 1 passed" in check("../maps/good.tmx").stdout

    def test_its_settings(self, game, check):
        game.settings("")
        assert "2 maps: 1 passed" in check("../tilec.toml").stdout


class TestSmokeCommand:
    def test_it_runs_where_the_settings_switch_it_off(self, game, tilec):
        game.level(WALLED, defined=SOLID).settings("smoke.enabled = false")
        tilec("check", game.file)
        assert "[goal-unreachable]" in tilec("smoke", game.file, status=1).stdout
        tilec("smoke", game.file, "--no-smoke", status=2)

    def test_scenery_is_nothing_to_play(self, game, tilec):
        assert "scenery" in tilec("smoke", game.level(ROOM).file, "--mode", "scenery", status=2).stderr

    def test_every_start_needs_a_replay(self, game, tilec):
        report = tilec.report("smoke", game.level(TWO_STARTS).file, "--save-replay", "both.json")
        assert len(tilec.report("smoke", game.file, "--replay", "both.json", status=0)[0]["smoke"]) == 2
        (game.folder / "keys.json").write_text(json.dumps(report[0]["smoke"][0]["replay"]))
        tilec("smoke", game.file, "--replay", "keys.json", status=1)
        del report[0]["smoke"][1]
        (game.folder / "one.json").write_text(json.dumps({"files": report}))
        assert "no replay for the start at column 10" in tilec("smoke", game.file, "--replay", "one.json",
                                                               status=1).stdout

    def test_verbose_names_the_stage(self, game, tilec):
        stage = game.level(ROOM).report()["smoke"][0]["stage"]
        assert f"decided by: {stage}, after " in tilec("smoke", game.file, "--verbose").stdout
        assert "decided by" not in tilec("smoke", game.file).stdout


def test_a_start_that_is_skipped_is_reported(game, tilec):
    game.level(ROOM, objects(at("start", 4, 7))).settings("rules.start-blocked = 'off'")
    assert game.codes() == ["start-skipped"]
    assert game.codes("--no-smoke") == []
    tilec("check", game.file, "--strict", status=1)


@pytest.mark.parametrize("rows, options, line", [
    (WALLED, [], "failed, goal unreachable"),
    (WALLED, ["--set", "rules.goal-unreachable=warning"], "allowed by its rules, despite goal unreachable"),
    (WALLED[:6] + [".S....a.S.G.", "#" * 12], [], "failed, goal unreachable from 1 of 2 starts"),
    (TWO_STARTS, [], "ok, goal reached from 2 of 2 starts"),
    (ROOM, ["--set", "layers.required=sky"], "failed, 1 error"),
    (ROOM, ["--set", "coin=class:gem", "--strict"], "failed, 1 warning in strict mode"),
    (BARE, ["--set", "rules.start-missing=off", "--set", "rules.goal-missing=off"], "ok, not played")])
def test_status_lines(game, tilec, rows, options, line):
    game.level(rows, defined=SOLID)
    assert status_line(tilec("check", game.file, *options, status=int(line.startswith("failed")))) == line


def test_info_leaves_out_what_top_down_ignores(game, tilec):
    game.level(["S-G"]).settings("mode = 'top-down'\n[player]\nacceleration = 100\nfriction = 50\nair_jumps = 1")
    assert set(tilec.report("info", game.file)[0]["player"]) == {"width", "height", "fps", "run_speed", "acceleration",
                                                                 "friction"}
    assert "(no effect in top-down)" in tilec("info", game.file).stdout


def test_a_missing_tileset_is_reported_on_each_map_that_names_it(tilec):
    for name, blank_lines in [("a", 0), ("b", 3)]:
        write_map(tilec.folder / f"{name}.tmx", "\n" * blank_lines, element("tileset", firstgid=1, source="gone.tsx"))
    assert [(each["file"], each["line"]) for report in tilec.report("check", ".") for each in report["findings"]] == [
        ("a.tmx", 2), ("b.tmx", 5)]


@pytest.mark.parametrize("name", ["::error::x", " ::stop-commands::x", "a ##[error]x", "##vso[task.complete]"])
def test_no_name_becomes_a_command_to_a_ci_runner(game, tilec, name):
    game.level(BARE, objects(thing(name, 0, 0), name=name), file=f"{name}.tmx")
    game.level(ROOM)
    for command in [("check", "."), ("info", "."), ("diff", "level.tmx", f"{name}.tmx")]:
        text = tilec(*command, status=None).stdout
        assert name[-1] in text and "##[" not in text and "##vso[" not in text
        assert not any(line.lstrip().startswith("::") for line in text.splitlines())


class TestMapsEnteredByDoors:
    @pytest.fixture
    def game(self, game):
        def door(column, name, to, target):
            return at("door", column, 6, props({"map": to, "target": target}), name=name, id=column)
        game.level(SKY + [".S" + "." * 10, "#" * 12], objects(door(10, "east", "cave", "west")), file="town.tmx")
        game.level(BARE, objects(door(1, "west", "town", "east"), door(10, "far", "town", "east")), file="cave.tmx")
        return game.settings("goal = 'class:door'\ndoors.select = 'class:door'")

    @pytest.mark.parametrize("output", ["out/cave.tlvl", "out/cave.level.json"])
    def test_the_level_file_passes_as_its_map_does(self, game, tilec, output):
        tilec("convert", "cave.tmx", "-o", output)
        assert game.report(file=output)["smoke"] == game.report()["smoke"]
        assert game.codes("--strict", file=output) == []

    def test_a_replay_does_not_win_by_the_door_that_it_came_in_by(self, game, tilec):
        (game.folder / "wait.json").write_text('[{"keys": "", "frames": 5}]')
        tilec("smoke", "cave.tmx", "--replay", "wait.json", status=1)


class TestGitDiffDriver:
    @pytest.fixture
    def git(self, game):
        def run(*arguments, cwd="."):
            result = subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.org", "-c",
                                     f"diff.tilec.command='{game.tilec.binary}' diff --git --", *arguments],
                                    cwd=game.folder / cwd, capture_output=True, text=True)
            assert result.returncode == 0, result.stderr
            return result.stdout + result.stderr
        run("init", "-q")
        (game.folder / ".gitattributes").write_text("*.tmx diff=tilec\n*.tlvl diff=tilec\n")
        return run

    @staticmethod
    def commit(git):
        git("add", ".")
        git("commit", "-qm", "change")

    def test_each_version_of_a_level_file_is_played(self, game, git):
        game.level(ROOM, defined=SOLID, file=".source.tmx").tilec("convert", game.file, "-o", "a.tlvl")
        self.commit(git)
        game.level(WALLED, defined=SOLID, file=game.file).tilec("convert", game.file, "-o", "a.tlvl", "--no-smoke")
        assert "verdict changed: reached -> unreachable" in git("diff", "a.tlvl")

    @pytest.mark.parametrize("settings", ["goal = [", "no_such_key = 1", "<<<<<<< HEAD\n"])
    def test_bad_settings_do_not_stop_git(self, game, git, settings):
        game.level(ROOM, file="a.tmx").level(ROOM, file="b.tmx")
        self.commit(git)
        game.level(WALLED, file="a.tmx").level(WALLED, file="b.tmx").settings(settings)
        text = git("diff")
        assert text.count("7 cells painted") == 2 and "tilec.toml:1" in text

    @pytest.mark.parametrize("cwd, options", [("game/maps", ["--relative"]), ("game", ["--relative"]),
                                              (".", ["--relative=game/maps"]), ("game/maps", [])])
    def test_relative_paths_keep_the_tilesets(self, game, git, cwd, options):
        def write(cells):
            write_map(game.folder / "game/maps/a.tmx", element("tileset", firstgid=1, source="../set.tsx"),
                      layer([cells]), width=2, height=1)
        write([0, 0])
        (game.folder / "game/set.tsx").write_text(element("tileset", element("tile", id=0), name="set", tilewidth=16,
                                                          tileheight=16))
        self.commit(git)
        write([0, 1])
        assert "1 cell painted" in git("diff", *options, cwd=cwd)
        self.commit(git)
        assert "1 cell painted" in git("diff", *options, "HEAD~", "HEAD", cwd=cwd)
