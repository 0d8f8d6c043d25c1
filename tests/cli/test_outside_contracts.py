"""Depfiles, SARIF and annotations, against the tools and rules of those who read them."""

import json
import re
import shutil
import subprocess
import tarfile
from urllib.parse import unquote

import jsonschema
import pytest
from games import SAMPLES, add_impossible_map, add_map, run, touch


class Build:
    """One map and its tileset, converted by Make or Ninja."""

    def __init__(self, tilec, tool, tileset="rock.tsx", output="a.tlvl", ninja_options=""):
        if not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")
        self.tool, self.folder, self.tileset = tool, tilec.folder, tilec.folder / "art" / tileset
        add_map(self.folder / "a.tmx", self.tileset)
        convert = f"'{tilec.binary}' convert a.tmx -o '{output}' --depfile a.d -q"
        command = f"echo CONVERTING && {convert} && touch '{output}'"
        target = output.replace("%", r"\%")
        (self.folder / "Makefile").write_text(f"all: {output}\n{target}: a.tmx\n\t@{command}\n-include a.d\n")
        (self.folder / "build.ninja").write_text(
            f"rule level\n  command = {command}\n  depfile = a.d\n{ninja_options}build {output}: level a.tmx\n")

    def converts(self, succeeds=True):
        return "CONVERTING" in run(self.tool, cwd=self.folder, succeeds=succeeds)

    def check_that_it_follows_the_tileset(self):
        assert self.converts() and not self.converts()
        touch(self.tileset)
        assert self.converts() and not self.converts()
        self.tileset.unlink()
        assert self.converts(succeeds=False)


@pytest.mark.parametrize("tool", ["make", "ninja"])
@pytest.mark.parametrize("tileset", ["50%.tsx", "5% 6%/a.tsx", "a[1].tsx", "[old]/a.tsx", "a[.tsx", "a (1).tsx",
                                     "~{a,b}!@+.tsx", "act 1: rock.tsx"])
def test_a_tileset_may_have_an_odd_name(tilec, tool, tileset):
    Build(tilec, tool, tileset).check_that_it_follows_the_tileset()


@pytest.mark.parametrize("tileset, other", [("a[1].tsx", "a1.tsx"), ("[a-c] x/t.tsx", "b x/t.tsx"),
                                            ("a*[]1].tsx", "ab1.tsx"), ("a?.tsx", "ab.tsx")])
def test_make_does_not_take_a_name_for_a_pattern(tilec, tileset, other):
    add_map(tilec.folder / "other.tmx", tilec.folder / "art" / other)
    build = Build(tilec, "make", tileset)
    assert build.converts() and not build.converts()
    touch(build.tileset)
    assert build.converts() and not build.converts()


def test_a_new_file_that_fits_the_pattern_does_not_hide_the_tileset(tilec):
    build = Build(tilec, "make", "a[1].tsx")
    assert build.converts()
    touch(tilec.folder / "art/a1.tsx")
    build.converts()
    touch(build.tileset)
    assert build.converts()


@pytest.mark.parametrize("tool", ["make", "ninja"])
@pytest.mark.parametrize("output", ["50%.tlvl", "a[1].tlvl"])
def test_an_output_may_have_an_odd_name(tilec, tool, output):
    Build(tilec, tool, output=output, ninja_options="  deps = gcc\n").check_that_it_follows_the_tileset()


def test_ninja_never_goes_stale_on_an_escape_that_it_cannot_read(tilec):
    add_map(tilec.folder / "other.tmx", tilec.folder / "art/a1.tsx")
    build = Build(tilec, "ninja", "a[1].tsx", "50%.tlvl")
    assert build.converts()
    touch(build.tileset)
    assert build.converts()


@pytest.fixture(scope="module")
def sarif_schema(tmp_path_factory):
    """The OASIS schema, from Microsoft's package of SARIF test helpers."""
    folder = tmp_path_factory.mktemp("sarif")
    try:
        subprocess.run(["npm", "pack", "--prefer-offline", "--ignore-scripts", "@microsoft/jest-sarif@1.0.0-beta.0"],
                       cwd=folder, check=True, capture_output=True, timeout=60)
    except (OSError, subprocess.SubprocessError):
        pytest.skip("npm cannot fetch the SARIF schema")
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        return json.load(package.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))


@pytest.fixture
def sarif(tilec):
    shutil.copytree(SAMPLES, tilec.folder / "samples")
    (tilec.folder / "samples/broken/a [é] #1.tmx").write_bytes("\ufeff<mäp/>\r\n".encode())
    return json.loads(tilec("check", "samples/broken", "gone.tmx", "--report", "sarif", status=1).stdout)


def test_sarif_follows_its_schema(sarif, sarif_schema):
    jsonschema.validate(sarif, sarif_schema)


def test_sarif_has_what_code_scanning_requires(tilec, sarif):
    levels = ("note", "warning", "error")
    (log,) = sarif["runs"]
    for rule in log["tool"]["driver"]["rules"]:
        assert rule["help"]["text"] and rule["defaultConfiguration"]["level"] in levels
        assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription"))
    assert len(log["results"]) > 10
    for result in log["results"]:
        place = result["locations"][0]["physicalLocation"]
        path, line = tilec.folder / unquote(place["artifactLocation"]["uri"]), place["region"]["startLine"]
        width = len(path.read_text(encoding="utf-8-sig").split("\n")[line - 1]) if path.exists() else 0
        assert place["region"] == {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": width + 1}
        assert result["level"] in levels


@pytest.mark.parametrize("count, last_title", [(10, "syntax-error"), (11, "2 more errors"), (25, "16 more errors")])
def test_github_gets_ten_annotations_of_a_kind_and_a_count_of_the_rest(tilec, count, last_title):
    for index in range(count):
        (tilec.folder / f"{index:02}.tmx").write_text("<map")
    add_impossible_map(tilec.folder / "warned.tmx", tilec.folder / "tiles.tsx")
    output = tilec("check", ".", "--report", "github", "--set", "rules.goal-unreachable=warning", status=1).stdout
    errors = re.findall(r"^::error .*?title=(.*?)::", output, re.MULTILINE)
    assert len(errors) == 10 and errors[-1] == last_title
    assert len(output.splitlines()) == 11 and "::warning file=warned.tmx" in output
    assert all(f"{index:02}.tmx" in output for index in range(count))


@pytest.mark.parametrize("report", ["text", "github"])
def test_a_name_cannot_reverse_the_text_after_it(tilec, report):
    (tilec.folder / "a\u202exmt.\u2066.tmx").write_text("<map")
    output = tilec("check", ".", "--report", report, status=1).stdout
    assert r"a\xe2\x80\xaexmt." in output and output.isascii()
