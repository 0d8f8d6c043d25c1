"""Grids and Tiled's formats, through the command line and through Tiled itself."""

import json
import os
import shutil
import subprocess
import sys

import pytest

needs_tiled = pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")


@pytest.fixture
def grids(tilec, root):
    shutil.copytree(root / "tests" / "data" / "grids", tilec.folder, dirs_exist_ok=True)


def verdicts(files):
    return [run["verdict"] for entry in files for run in entry["smoke"]]


@pytest.mark.parametrize("name, markers", [
    ("level.txt", []), ("editor.json", []), ("rows.json", ["start=[1,4]", "goal=[18,4]"]),
    ("layers.json", ["start=[1,4]", "goal=[18,4]"]), ("agk.txt", ["start=[1,1]", "goal=[6,1]"])])
def test_a_grid_is_played_like_any_map_and_so_is_its_tmx(tilec, grids, name, markers):
    settings = [word for marker in markers for word in ("--set", marker)]
    tilec("convert", name, "-o", "moved/map.tmx")
    assert verdicts(tilec.report("check", name, "moved/map.tmx", *settings, status=0)) == ["reached"] * 2


def test_an_impossible_grid_is_refused(tilec):
    (tilec.folder / "wide.txt").write_text("S" + "." * 20 + "G\n#" + "." * 20 + "#\n")
    assert verdicts(tilec.report("check", "wide.txt", status=1)) == ["unreachable"]


def test_the_settings_give_the_legend(tilec):
    (tilec.folder / "tilec.toml").write_text('[grid]\ntile_size = 16\nlegend = {X = "solid", P = "start"}\n')
    (tilec.folder / "a.txt").write_text("P..G\nXXXX\n")
    level = tilec.level("a.txt")
    assert (level["tile_width"], level["collision"]["rows"][1]) == (16, [1] * 4)


def test_a_loss_is_named_and_nothing_is_written_unless_it_is_allowed(tilec, grids):
    arguments = ["convert", "layers.json", "-o", "out.txt", "--mode", "scenery"]
    assert "a second tile layer ('background' and 1 more)" in tilec(*arguments, status=1).stdout
    assert not (tilec.folder / "out.txt").exists()
    tilec(*arguments, "--allow-loss")
    assert (tilec.folder / "out.txt").read_text().splitlines()[-1] == "######..############"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_never_waited_on(tilec):
    os.mkfifo(tilec.folder / "pipe")
    (tilec.folder / "map.tmx").write_text("""<map width="1" height="1" tilewidth="8" tileheight="8">
        <imagelayer><image source="pipe"/></imagelayer><tileset firstgid="1" source="pipe"/></map>""")
    assert "it is a pipe or a device" in tilec("check", "map.tmx", status=1).stdout


@needs_tiled
@pytest.mark.parametrize("name", ["level.txt", "editor.json", "rows.json", "layers.json", "agk.txt"])
@pytest.mark.parametrize("format", ["tmx", "tmj"])
def test_tiled_opens_a_converted_grid_and_keeps_its_meaning(tilec, grids, name, format):
    tilec("convert", name, "-o", f"map.{format}")
    subprocess.run(["tiled", "--export-map", "json", f"map.{format}", "saved.tmj"], cwd=tilec.folder, check=True,
                   timeout=60, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    before, after = (tilec.level(each, "--mode", "scenery") for each in (name, "saved.tmj"))
    for key in ("collision", "starts", "goals", "coins", "properties"):
        assert after[key] == before[key]


@needs_tiled
def test_tiled_agrees_on_the_samples(tilec, root):
    data = root / "tests" / "data"
    maps = [path for path in data.glob("read/*/map.tm?") if "broken" not in path.parent.name]
    maps.append(data / "everything" / "infinite.tmx")
    result = subprocess.run([sys.executable, root / "tests" / "compare_tiled.py", "--tilec", tilec.binary, *maps],
                            capture_output=True, text=True)
    assert f"{len(maps)} read: the same" in result.stdout and result.returncode == 0, result.stdout + result.stderr


def test_gale_output_is_plain_json(tilec, root):
    source = root / "tests/data/read/infinite-map-negative-chunks/map.tmx"
    tilec("convert", source, "-o", "map.json", "--to", "gale", "--mode", "scenery")
    written = json.loads((tilec.folder / "map.json").read_text())
    assert not written["infinite"] and "image" in written["tilesets"][0]
    assert len(written["layers"][0]["data"]) == written["width"] * written["height"]


@pytest.mark.parametrize("extension", ["tmx", "tmj"])
def test_resolved_properties_survive_outside_their_project(tilec, tmp_path, extension):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/objecttypes.xml").write_text(
        '<objecttypes><objecttype name="chest"><property name="gold" type="int" default="7"/></objecttype>'
        "</objecttypes>")
    (tmp_path / "game/map.tmx").write_text(
        '<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">'
        '<objectgroup><object id="1" type="chest" x="0" y="0"/></objectgroup></map>')
    tilec("convert", "game/map.tmx", "-o", f"export/map.{extension}", "--resolve-properties")
    level = tilec.level(f"export/map.{extension}", "--mode", "scenery")
    assert level["layers"][0]["objects"][0]["properties"] == {"gold": 7}


def test_outputs_that_differ_only_in_letter_case_are_refused(tilec, tmp_path):
    for name in ("Cave.txt", "cave.text"):
        (tmp_path / name).write_text("S..G\n####\n")
    assert "would both be written" in tilec("convert", "Cave.txt", "cave.text", "-o", "out/", status=2).stderr
    assert not (tmp_path / "out").exists()
