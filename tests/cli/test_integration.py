"""pre-commit, CMake and the packages, each with the real tool."""

import os
import re
import shutil
from pathlib import Path

import pytest
from conftest import ROOT, Tilec
from games import add_impossible_map, add_map, make_game, replace, run, touch

pytestmark = pytest.mark.plain_build
BINARY = Tilec(None).binary
# Neither the user's own settings nor the repository of a hook that runs these tests may reach the tests' git.
ENVIRONMENT = {**{name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
               "GIT_CONFIG_GLOBAL": os.devnull}


def need(*tools):
    for tool in tools:
        if not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")


def commit_all(folder, env=ENVIRONMENT, succeeds=True):
    run("git", "init", "-q", cwd=folder, env=env)
    run("git", "add", "-A", cwd=folder, env=env)
    return run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Change",
               cwd=folder, env=env, succeeds=succeeds)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository, uncommitted changes included."""
    need("git")
    folder = tmp_path_factory.mktemp("repository") / "tilec"
    shutil.copytree(ROOT, folder, ignore=lambda parent, names: [
        name for name in names if Path(parent) == ROOT and name.startswith(("build", ".git", ".mypy"))])
    commit_all(folder)
    return folder


class HookedGame:
    def __init__(self, folder, hook_repository, path, arguments=()):
        need("pre-commit")
        self.folder = make_game(folder / "game")
        self.env = {**ENVIRONMENT, "PRE_COMMIT_HOME": str(folder / "cache"), "PATH": path}
        revision = run("git", "rev-parse", "HEAD", cwd=hook_repository, env=ENVIRONMENT).strip()
        (self.folder / ".pre-commit-config.yaml").write_text(
            f"repos:\n- repo: {hook_repository.as_uri()}\n  rev: '{revision}'\n"
            f"  hooks:\n  - id: tilec\n    args: {list(arguments)}\n")
        add_impossible_map(self.folder / "maps/old.tmx", self.folder / "art/old.tsx")
        (self.folder / "maps/cut off.tmx").write_text("<map")
        (self.folder / "notes.md").write_text("Notes")
        commit_all(self.folder)
        run("pre-commit", "install", cwd=self.folder, env=self.env)

    def commit(self, succeeds):
        return commit_all(self.folder, self.env, succeeds)


def maps_in(output):
    return set(re.findall(r"^maps/(.+)\.tmx:\d+: ", output, re.MULTILINE))


class TestPreCommit:
    """The game has two bad maps from before the hook, which must not stop work on the others."""

    PATH = f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"

    @pytest.fixture
    def game(self, tmp_path, repository):
        return HookedGame(tmp_path, repository, self.PATH)

    def test_an_impossible_level_is_stopped_and_a_good_one_is_not(self, game):
        new = add_impossible_map(game.folder / "maps/new é.tmx", game.folder / "art/rock.tsx")
        output = game.commit(succeeds=False)
        assert "[goal-unreachable]" in output and maps_in(output) == {"new é"}
        add_map(new, game.folder / "art/rock.tsx")
        game.commit(succeeds=True)

    def test_a_changed_tileset_rechecks_its_maps(self, game):
        replace(game.folder / "art/rock.tsx", '"solid"', '"hazard"')
        assert maps_in(game.commit(succeeds=False)) == {"a", "deep/b"}

    def test_unrelated_commits_pass(self, game):
        (game.folder / "-notes.txt").write_text("More")
        assert "Passed" in game.commit(succeeds=True)
        (game.folder / "notes.md").unlink()
        assert "Passed" in game.commit(succeeds=True)

    def test_a_deleted_tileset_is_stopped(self, game):
        (game.folder / "art/ice.tsx").unlink()
        output = game.commit(succeeds=False)
        assert "[tileset-missing]" in output and maps_in(output) == {"c"}

    def commit_staged(self, game, succeeds):
        return run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Change",
                   cwd=game.folder, env=game.env, succeeds=succeeds)

    def test_a_tileset_that_leaves_only_the_repository_is_stopped(self, game):
        run("git", "rm", "--cached", "notes.md", "maps/old.tmx", "art/old.tsx", cwd=game.folder, env=game.env)
        self.commit_staged(game, succeeds=True)
        run("git", "rm", "--cached", "art/ice.tsx", cwd=game.folder, env=game.env)
        output = self.commit_staged(game, succeeds=False)
        assert "[tileset-missing]" in output and maps_in(output) == {"c"} and "git add" in output
        assert (game.folder / "art/ice.tsx").exists()

    def test_a_tileset_that_was_never_added_is_stopped(self, game):
        add_map(game.folder / "maps/new é.tmx", game.folder / "art/new.tsx")
        run("git", "add", "maps", cwd=game.folder, env=game.env)
        assert maps_in(self.commit_staged(game, succeeds=False)) == {"new é"}
        game.commit(succeeds=True)

    def test_an_ignored_tileset_may_be_used(self, game):
        add_map(game.folder / "maps/new.tmx", game.folder / "generated/new.tsx")
        (game.folder / ".gitignore").write_text("generated")
        game.commit(succeeds=True)

    def test_a_renamed_tileset_is_stopped_until_all_its_maps_follow(self, game):
        (game.folder / "art/rock.tsx").rename(game.folder / "art/stone.tsx")
        replace(game.folder / "maps/a.tmx", "rock.tsx", "stone.tsx")
        assert maps_in(game.commit(succeeds=False)) == {"deep/b"}
        replace(game.folder / "maps/deep/b.tmx", "rock.tsx", "stone.tsx")
        game.commit(succeeds=True)

    def test_a_deletion_is_found_between_two_commits(self, game):
        (game.folder / "art/ice.tsx").unlink()
        commit_all(game.folder, {**game.env, "SKIP": "tilec"})
        output = run("pre-commit", "run", "--from-ref", "HEAD~", "--to-ref", "HEAD", cwd=game.folder, env=game.env,
                     succeeds=False)
        assert maps_in(output) == {"c"}

    def test_args_reach_tilec(self, tmp_path, repository):
        game = HookedGame(tmp_path, repository, self.PATH, ["--set", "player.jump_speed=100"])
        replace(game.folder / "maps/c.tmx", "Mossy", "Icy")
        assert maps_in(game.commit(succeeds=False)) == {"c"}

    @staticmethod
    def game_without_tilec(folder, build_script):
        """The hook's repository has a stand-in for the build, which takes minutes and has its own test below."""
        need("git", "cmake", "ninja")
        if shutil.which("tilec", path=os.defpath):
            pytest.skip("tilec is installed")
        hook = folder / "hook"
        shutil.copytree(ROOT / "scripts", hook / "scripts")
        shutil.copy(ROOT / ".pre-commit-hooks.yaml", hook)
        (hook / "CMakeLists.txt").write_text(f"cmake_minimum_required(VERSION 3.21)\nproject(p NONE)\n{build_script}\n")
        commit_all(hook)
        return HookedGame(folder, hook, os.defpath)

    def test_without_tilec_on_the_path_it_is_built_once(self, tmp_path):
        game = self.game_without_tilec(
            tmp_path, f'file(APPEND "{tmp_path}/builds" x)\nadd_custom_target(tilec cp "{BINARY}" tilec)')
        new = add_impossible_map(game.folder / "maps/new.tmx", game.folder / "art/rock.tsx")
        assert maps_in(game.commit(succeeds=False)) == {"new"}
        add_map(new, game.folder / "art/rock.tsx")
        game.commit(succeeds=True)
        assert (tmp_path / "builds").read_text() == "x"

    def test_a_failed_build_says_what_to_install(self, tmp_path):
        game = self.game_without_tilec(tmp_path, "find_package(Absent REQUIRED)")
        (game.folder / "notes.md").write_text("More")
        output = game.commit(succeeds=False)
        assert "Absent" in output and re.search("apt-get install .*libtinyxml2-dev", output)


@pytest.fixture(scope="module")
def build_folder():
    need("cmake")
    if not (BINARY.parent / "cmake_install.cmake").exists():
        pytest.skip("the binary is not in its build folder")
    return BINARY.parent


@pytest.fixture(scope="module")
def prefix(tmp_path_factory, build_folder):
    """Moved after it is installed, so nothing in it can lean on its first place."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", build_folder, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "second place")


class CMakeGame:
    LEVELS = """
        file(GLOB_RECURSE maps CONFIGURE_DEPENDS maps/*.tmx)
        tilec_add_levels(levels MAPS ${maps} BASE_DIR maps OUTPUT_DIR levels)
        add_executable(load load.cpp)
        target_link_libraries(load PRIVATE tilec::runtime)"""

    def __init__(self, folder, script):
        self.folder, self.build_folder = make_game(folder / "my game"), folder / "my build"
        shutil.copy(ROOT / "examples/load.cpp", self.folder)
        (self.folder / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.21)\nproject(game CXX)\n{script}\n")

    def configure(self, *options, succeeds=True):
        return run("cmake", "-S", self.folder, "-B", self.build_folder, *options, env=ENVIRONMENT, succeeds=succeeds)

    def build(self, succeeds=True):
        """The maps that were compiled."""
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count())
        output = run("cmake", "--build", self.build_folder, "--parallel", jobs, env=ENVIRONMENT, succeeds=succeeds)
        return set(re.findall(r"Compiling level (.+)\.tmx", output))

    def check_that_it_builds_only_what_changed(self):
        assert self.build() == {"a", "deep/b", "c"}
        assert "60 x 15 cells" in run(self.build_folder / "load", self.build_folder / "levels/deep/b.tlvl")
        assert self.build() == set()
        for file, maps in ("art/rock.tsx", {"a", "deep/b"}), ("art/ice.tsx", {"c"}), ("maps/a.tmx", {"a"}):
            touch(self.folder / file)
            assert self.build() == maps
            assert self.build() == set()
        touch(self.folder / "maps/deep/tilec.toml")
        assert self.build() == {"deep/b"}
        replace(self.folder / "art/ice.tsx", "<tileset", "<<tileset")
        assert self.build(succeeds=False) == self.build(succeeds=False) == {"c"}


class TestCMake:
    @pytest.mark.parametrize("generator, tool", [("Ninja", "ninja"), ("Unix Makefiles", "make")])
    def test_find_package(self, tmp_path, prefix, generator, tool):
        need(tool)
        game = CMakeGame(tmp_path, "find_package(tilec 0.1 REQUIRED)" + CMakeGame.LEVELS)
        game.configure("-G", generator, f"-DCMAKE_PREFIX_PATH={prefix}")
        game.check_that_it_builds_only_what_changed()

    def test_format_options_and_outputs(self, tmp_path, prefix):
        game = CMakeGame(tmp_path, """
            find_package(tilec REQUIRED)
            tilec_add_levels(levels MAPS maps/a.tmx FORMAT json OPTIONS --minify OUTPUTS_VARIABLE files)
            message("files=${files}")""")
        output = game.build_folder / "maps/a.level.json"
        assert f"files={output}\n" in game.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
        game.build()
        assert output.read_text().startswith('{"format":"tilec-level"')

    @pytest.mark.parametrize("generator, tool", [("Ninja", "ninja"), ("Unix Makefiles", "make")])
    def test_names_that_make_would_read_as_patterns(self, tmp_path, prefix, generator, tool):
        need(tool)
        game = CMakeGame(tmp_path, "find_package(tilec REQUIRED)\ntilec_add_levels(levels MAPS ${map})")
        tileset = game.folder / "art/5% [1].tsx"
        for name in "a.tmx", "50%.tmx":
            add_map(game.folder / name, tileset)
        game.configure("-G", generator, f"-DCMAKE_PREFIX_PATH={prefix}", "-Dmap=a.tmx")
        assert game.build() == {"a"} and game.build() == set()
        touch(tileset)
        assert game.build() == {"a"}
        assert ("cannot build" in game.configure("-Dmap=50%.tmx", succeeds=tool == "ninja")) == (tool == "make")

    @pytest.mark.parametrize("arguments, complaint", [
        ("maps/a.tmx", "then MAPS"), ("MAPS maps", "not a file"), ("MAPS maps/a.tmx BASE_DIR art", "not a file"),
        ("MAPS maps/a.tmx maps/a.tmj", "both be written"), ("MAPS maps/a.tmx FORMAT png", "rle or json")])
    def test_a_wrong_call_is_explained(self, tmp_path, arguments, complaint):
        need("cmake")
        (make_game(tmp_path) / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.21)
            project(game NONE)
            include("{ROOT}/cmake/TilecAddLevels.cmake")
            tilec_add_levels(levels {arguments})""")
        assert complaint in " ".join(run("cmake", "-B", "build", cwd=tmp_path, succeeds=False).split())

    def test_fetch_content(self, tmp_path, repository):
        """Builds all of tilec, with no build type and so unoptimised."""
        need("cmake", "ninja")
        game = CMakeGame(tmp_path, f"""
            enable_testing()
            include(FetchContent)
            FetchContent_Declare(tilec GIT_REPOSITORY "{repository.as_uri()}" GIT_TAG HEAD)
            FetchContent_MakeAvailable(tilec)""" + CMakeGame.LEVELS)
        game.configure("-G", "Ninja")

        command = run("ninja", "-t", "commands", "load", cwd=game.build_folder)
        assert not re.search(r" -(W|O|ffp|std=c\+\+20|DTILEC)", command)
        assert "Total Tests: 0" in run("ctest", "--show-only", cwd=game.build_folder)
        assert not {"compile_commands.json", "CPackConfig.cmake"} & set(os.listdir(game.build_folder))
        game.check_that_it_builds_only_what_changed()
        run("cmake", "--install", game.build_folder, "--prefix", tmp_path / "installed")
        assert not (tmp_path / "installed").exists()


def check_installation(prefix, scratch):
    for file in ("include/tlvl.hpp", "share/tilec/runtime/tlvl.py", "share/tilec/schemas/level.schema.json",
                 "share/tilec/schemas/report.schema.json", "share/man/man1/tilec.1", "share/doc/tilec/LICENSE",
                 "share/cmake/tilec/tilecConfig.cmake"):
        assert (prefix / file).is_file()
    output = run(prefix / "bin/tilec", "convert", prefix / "share/tilec/samples/cave.tmx", "-o", "cave.tlvl",
                 cwd=scratch, env={})
    assert "goal reached" in output and (scratch / "cave.tlvl").is_file()


def pack(generator, pattern, build_folder, scratch):
    need("cpack", "dpkg-query", "dpkg-shlibdeps", "file")
    run("cpack", "-G", generator, "--config", build_folder / "CPackConfig.cmake", "-B", scratch, cwd=scratch)
    (package,) = scratch.glob(pattern)
    return package


class TestPackages:
    def test_install(self, tmp_path, prefix):
        check_installation(prefix, tmp_path)

    def test_the_deb_depends_on_the_libraries(self, tmp_path, build_folder):
        package = pack("DEB", "tilec_*.deb", build_folder, tmp_path)
        run("dpkg-deb", "-x", package, tmp_path / "root")
        check_installation(tmp_path / "root/usr", tmp_path)
        assert "libtinyxml2" in run("dpkg-deb", "--field", package, "Depends")
        assert (tmp_path / "root/usr/share/doc/tilec/licenses/pcre2/copyright").is_file()
        assert not list((tmp_path / "root").rglob("*.so*"))

    def test_the_archive_brings_its_libraries_and_their_licences(self, tmp_path, build_folder):
        package = pack("TGZ", "tilec-*.tar.gz", build_folder, tmp_path)
        run("tar", "-xf", package, cwd=tmp_path)
        prefix = tmp_path / package.name.removesuffix(".tar.gz")
        check_installation(prefix, tmp_path)

        loaded = dict(re.findall(r"(\S+)\.so\S* => (\S+)", run("ldd", prefix / "bin/tilec")))
        from_system = {name for name, path in loaded.items() if not path.startswith(str(prefix))}
        assert "libtinyxml2" in loaded and from_system <= {"libc", "libm", "libgcc_s", "libstdc++"}
        for licence in "tinyxml2/copyright", "simdjson/Apache-2.0", "pcre2/copyright", "fonts-open-sans/copyright":
            assert (prefix / "share/doc/tilec/licenses" / licence).is_file()

    def test_the_man_page_has_all_that_help_has(self, tilec, prefix):
        need("groff")
        page = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=400n", prefix / "share/man/man1/tilec.1")
        assert "warning:" not in page
        words = " ".join(page.split())
        commands = re.findall(r"^  ([a-z]+)  ", tilec("--help").stdout, re.MULTILINE)
        assert {"check", "explain"} <= set(commands)
        for command in commands:
            for line in tilec(command, "--help").stdout.splitlines():
                if not line.endswith(":"):
                    assert " ".join(line.removeprefix("Usage:").split()) in words
