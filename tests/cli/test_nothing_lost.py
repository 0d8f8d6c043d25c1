"""Whatever goes wrong, each output is the old one or the new one, whole, and each input is as it was."""

import os
import resource
import shutil
import signal
import subprocess

import pytest
from games import add_map, contents, make_game, replace, run


@pytest.fixture(autouse=True)
def game(tmp_path):
    return make_game(tmp_path)


@pytest.fixture
def old_outputs(tilec, game):
    """What out/ holds. Its maps have changed since."""
    tilec("convert", "maps", "-o", "out", "--to", "json")
    for path in (game / "maps").rglob("*.tmx"):
        replace(path, "Mossy", "Rocky")
    return contents(game / "out")


CONVERT = ["convert", "maps", "-o", "out", "--to", "json"]


def need_to_run(reason, *command):
    if not shutil.which(command[0]) or subprocess.run(command, capture_output=True).returncode != 0:
        pytest.skip(reason)


@pytest.fixture
def unprivileged(tilec):
    """Runs tilec so that permissions bind it: root gives up its capabilities first."""
    prefix = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    need_to_run("root ignores permissions, and cannot give that up here", *prefix, "true")
    return lambda *arguments: subprocess.run([*prefix, tilec.binary, *arguments], cwd=tilec.folder,
                                             capture_output=True, text=True)


class TestInterrupted:
    @pytest.mark.plain_build  # UBSan makes calls of its own to write().
    @pytest.mark.parametrize("calls", ["write,writev", "rename,renameat,renameat2"])
    @pytest.mark.parametrize("count", [1, 2, 3])
    def test_killed_at_each_step_of_writing(self, tilec, game, old_outputs, calls, count):
        need_to_run("strace is not installed, or may not trace", "strace", "true")
        calls = "?" + calls.replace(",", ",?")  # Not every processor has them all.
        killed = subprocess.run(["strace", "-e", f"inject={calls}:signal=KILL:when={count}", tilec.binary, *CONVERT,
                                 "-j1", "--quiet"], cwd=game, capture_output=True)
        assert killed.returncode == -signal.SIGKILL
        left = contents(game / "out")
        tilec(*CONVERT)
        new_outputs = contents(game / "out")
        assert all(left[name] in (old_outputs[name], new_outputs[name]) for name in old_outputs)
        assert sum(left[name] == new_outputs[name] for name in old_outputs) == count - 1
        assert all(".tilec-" in name for name in set(left) - set(old_outputs))

    def test_two_runs_writing_one_output(self, tilec, game):
        replace(game / "maps/c.tmx", "Mossy", "Mossy" * 50_000)
        output, maps = game / "one.level.json", ["maps/a.tmx", "maps/c.tmx"]
        wholes = []
        for name in maps:
            tilec("convert", name, "-o", output)
            wholes.append(output.read_bytes())
        runs = [subprocess.Popen([tilec.binary, "convert", name, "-o", output, "-q"], cwd=game) for name in maps * 10]
        while any(process.poll() is None for process in runs):
            assert output.read_bytes() in wholes
        assert {process.returncode for process in runs} == {0}
        assert output.read_bytes() in wholes and not list(game.glob(".tilec-*"))


class TestUnwritable:
    def test_a_limit_on_the_size_of_files(self, tilec, game, old_outputs):
        result = tilec(*CONVERT, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
        assert result.stderr.count("File too large") == 3
        assert contents(game / "out") == old_outputs

    def test_a_full_disk(self, tilec, game, old_outputs):
        mount = "mount -t tmpfs -o size=256k tmpfs"
        need_to_run("no file system can be mounted here", "unshare", "-rm", *mount.split(), game / "out")
        (game / "out").rename(game / "old")
        (game / "out").mkdir()
        script = f"""{mount} out && cp -r old/. out && ! head -c 1M /dev/zero >out/filler &&
                     {{ "$@"; echo "status $?"; rm out/filler; cp -r out left; }}"""
        output = run("unshare", "-rm", "sh", "-c", script, "sh", tilec.binary, *CONVERT, cwd=game)
        assert "cannot write out/a.level.json: No space left on device" in output and "status 2" in output
        assert contents(game / "left") == old_outputs

    def test_a_read_only_folder_stops_only_its_own_maps(self, game, old_outputs, unprivileged):
        (game / "out/deep").chmod(0o555)
        result = unprivileged(*CONVERT)
        assert result.returncode == 2 and "cannot write out/deep/b.level.json: Permission denied" in result.stderr
        outputs = contents(game / "out")
        assert [name for name in outputs if outputs[name] == old_outputs[name]] == ["deep/b.level.json"]

    def test_a_full_standard_output(self, tilec):
        if not os.path.exists("/dev/full"):
            pytest.skip("there is no /dev/full")
        with open("/dev/full", "wb") as full:
            result = subprocess.run([tilec.binary, "convert", "maps/a.tmx", "-o", "-"], cwd=tilec.folder, stdout=full,
                                    stderr=subprocess.PIPE)
        assert result.returncode == 2 and b"cannot write to standard output" in result.stderr

    def test_something_else_in_the_way(self, tilec, game):
        os.mkfifo(game / "pipe")
        assert "not an ordinary file" in tilec("convert", "maps/a.tmx", "-o", "pipe", status=2).stderr
        assert "cannot write" in tilec("convert", "maps", "-o", "art/rock.tsx", status=2).stderr

    def test_a_bad_map_leaves_its_old_output(self, tilec, game, old_outputs):
        replace(game / "art/ice.tsx", '"solid"', '"hazard"')
        tilec(*CONVERT, status=1)
        assert (game / "out/c.level.json").read_bytes() == old_outputs["c.level.json"]

    def test_a_new_output_keeps_the_permissions_of_the_old(self, tilec, game, old_outputs):
        (game / "out/a.level.json").chmod(0o640)
        tilec(*CONVERT)
        assert (game / "out/a.level.json").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("arguments", [
    "maps/a.tmx -o maps/a.tmx", "maps/a.tmx -o ./maps/../maps/a.tmx", "maps -o maps --to tmx",
    "maps/a.tmx -o soft.tmx", "maps/soft.tmx -o maps/a.tmx", "maps/a.tmx -o hard.tmx", "maps -o linked --to tmx",
    "maps/a.tmx -o art/rock.tsx", "maps/a.tmx -o art/tiles.png", "maps/a.tmx -o tilec.toml",
    "maps/a.tmx -o absent/../art/rock.tsx", "maps/a.tmx -o deep/../a.tmx", "maps/a.tmx -o absent/../deep/../a.tmx",
    "maps/a.tmx -o a.tlvl --depfile maps/a.tmx", "maps/a.tmx -o a.tlvl --depfile linked/../art/rock.tsx"])
def test_an_output_that_is_an_input_is_refused(tilec, game, arguments):
    (game / "tilec.toml").write_text('exclude = ["soft.tmx"]')
    (game / "soft.tmx").symlink_to("maps/a.tmx")
    (game / "maps/soft.tmx").symlink_to("a.tmx")
    (game / "linked").symlink_to("maps")
    (game / "deep").symlink_to("maps/deep")
    os.link(game / "maps/a.tmx", game / "hard.tmx")
    before = contents(game)
    assert "would overwrite the input" in tilec("convert", *arguments.split(), status=2).stderr
    assert before.items() <= contents(game).items()


class TestUnreadable:
    def test_a_missing_input_stops_no_other(self, tilec, game):
        output = tilec("convert", "maps/absent.tmx", "maps/a.tmx", "-o", "out", status=1).stdout
        assert "maps/absent.tmx:1: error: cannot read the file: No such file" in output
        assert list(contents(game / "out")) == ["a.tlvl"]

    @pytest.mark.parametrize("name", ["maps/c.tmx", "art/ice.tsx"])
    def test_an_unreadable_file_stops_no_other(self, game, unprivileged, name):
        (game / name).chmod(0)
        result = unprivileged("convert", "maps", "-o", "out")
        assert result.returncode == 1 and "Permission denied" in result.stdout
        assert sorted(contents(game / "out")) == ["a.tlvl", "deep/b.tlvl"]

    def test_an_unreadable_folder_does_not_pass_for_an_empty_one(self, game, unprivileged):
        (game / "maps/deep").chmod(0)
        result = unprivileged("check", "maps")
        (game / "maps/deep").chmod(0o755)
        assert result.returncode == 2 and "cannot search maps/deep" in result.stderr


@pytest.mark.parametrize("locale", ["C", "C.UTF-8", "xx_YY.absent"])
def test_spaces_and_accents(tilec, game, locale):
    add_map(game / "mes niveaux/forêt 森.tmx", game / "décor à moi/tuiles é.tsx")
    tilec("convert", "mes niveaux", "-o", "déjà fait", "--to", "json", env={"LC_ALL": locale})
    assert '"../décor à moi/tiles.png"' in (game / "déjà fait/forêt 森.level.json").read_text(encoding="utf-8")


def test_a_locale_with_decimal_commas_changes_nothing(tilec, game):
    need_to_run("localedef cannot make de_DE", "localedef", "-i", "de_DE", "-f", "ISO-8859-1", game / "de_DE")
    german = {"LOCPATH": str(game), "LC_ALL": "de_DE"}
    assert run("locale", "decimal_point", env=german) == ",\n"
    replace(game / "maps/a.tmx", 'name="background"', 'name="background" opacity="0.25" offsetx="1234.5"')
    (game / "tilec.toml").write_text("player.run_speed = 220.5")
    for form in "json", "tmx", "tmj":
        plain, local = (tilec("convert", "maps/a.tmx", "-o", "-", "--to", form, "--set", "player.width=23.5", env=env)
                        for env in ({}, german))
        assert (plain.stdout, plain.stderr) == (local.stdout, local.stderr) and "1234.5" in local.stdout
