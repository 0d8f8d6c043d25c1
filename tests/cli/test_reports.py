"""The reports that programs read."""

import json
import re
import shutil
from urllib.parse import unquote

import jsonschema
import pytest
from games import SAMPLES, add_impossible_map, add_map, make_game, replace

ODD_NAME = "a, b: 100% [é]\n::error::x\x1b[31m.tmx"


@pytest.fixture(scope="module")
def schema(root):
    return json.loads((root / "schemas/report.schema.json").read_text())


@pytest.fixture
def odd_map(tmp_path):
    """Its name, and the name of the tileset that it misses, hold what each form of report gives a meaning."""
    path = add_map(tmp_path / ODD_NAME, tmp_path / "tiles.tsx")
    replace(path, "tiles.tsx", "[link](x) {0} 50%0A&#10;::warning::y.tsx")
    return path.name


def fields(node):
    """Every named field that a schema describes, at any depth."""
    if isinstance(node, dict):
        yield from node.get("properties", {}).items()
        for child in node.values():
            yield from fields(child)


def keys(value):
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return set(value if isinstance(value, dict) else []).union(*map(keys, children))


def sarif_run(tilec, *paths):
    log = json.loads(tilec("check", *paths, "--report", "sarif", status=None).stdout)
    assert log["version"] == "2.1.0"
    (only,) = log["runs"]
    return only


class TestJson:
    def test_the_schema_describes_every_field(self, schema):
        jsonschema.Draft202012Validator.check_schema(schema)
        assert [name for name, field in fields(schema) if not field.get("description")] == []

    def test_real_reports_fit_the_schema_and_use_all_of_it(self, tilec, tmp_path, schema, odd_map):
        shutil.copytree(SAMPLES, tmp_path / "samples")
        (tmp_path / "cut.world").write_text("{")
        (tmp_path / "cut.tlvl").write_text("TLVL")
        reports = [json.loads(tilec(*command, "--report", "json", status=None).stdout) for command in [
            ("check", "samples/broken", "cut.world", "cut.tlvl", "absent.tmx", odd_map),
            ("check", "cut.world", "--write-baseline", "known.json"),
            ("check", "cut.world", "--baseline", "known.json"),
            ("convert", "samples", "-o", "out"),
            ("smoke", "samples/cave.tmx", "samples/broken/goal-unreachable.tmx"),
            ("check", SAMPLES.parent / "tests/data/faults/hairline-ledge/m.tmx"),
            ("check", SAMPLES.parent / "tests/data/faults/over-the-top/m.tmx"),
            ("check", "samples/cave.tmx", "--set", "smoke.budget=1")]]
        for report in reports:
            jsonschema.validate(report, schema)
        assert keys(reports) == {name for name, _ in fields(schema)}

    def test_names_come_back_as_they_are(self, tilec, odd_map):
        (entry,) = tilec.report("check", odd_map)
        assert entry["path"] == entry["findings"][0]["file"] == ODD_NAME

    def test_a_name_that_is_not_utf8_still_gives_json(self, tilec):
        (entry,) = tilec.report("check", "caf\udce9.tmx", status=1)
        assert entry["path"] == "caf\ufffd.tmx"


class TestSarif:
    def test_results_point_at_their_rule_and_line(self, tilec, tmp_path):
        shutil.copytree(SAMPLES, tmp_path / "samples")
        run = sarif_run(tilec, "samples/broken")
        results = []
        for result in run["results"]:
            assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
            place = result["locations"][0]["physicalLocation"]
            results.append((result["ruleId"], result["level"], place["artifactLocation"]["uri"],
                            place["region"]["startLine"]))
        assert results and results == [(finding["code"], finding["severity"], finding["file"], finding["line"])
                                       for entry in tilec.report("check", "samples/broken")
                                       for finding in entry["findings"]]

    def test_good_maps_give_an_empty_list(self, tilec):
        assert sarif_run(tilec, SAMPLES / "cave.tmx")["results"] == []

    def test_text_makes_no_link_or_placeholder(self, tilec, odd_map):
        (result,) = sarif_run(tilec, odd_map)["results"]
        assert r"\[link\](x) {{0}}" in result["message"]["text"]
        uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        assert re.fullmatch(r"[\w.%]+", uri, re.ASCII) and unquote(uri) == ODD_NAME


class TestGitHub:
    def test_a_finding_is_an_annotation(self, tilec, tmp_path):
        add_impossible_map(tmp_path / "maps/bad.tmx", tmp_path / "tiles.tsx")
        output = tilec("check", ".", "--report", "github", status=1).stdout
        assert re.fullmatch(r"::error file=maps/bad\.tmx,line=\d+,title=goal-unreachable::.+%0A.+\n", output)

    def test_text_starts_no_command(self, tilec, odd_map):
        output = tilec("check", odd_map, "--report", "github", status=1).stdout
        file, message = re.fullmatch(r"::error file=([^,:]+),line=\d+,title=tileset-missing::(.+)\n", output).groups()
        assert unquote(file) == ODD_NAME.replace("\x1b", r"\x1b")
        assert "50%250A" in message and "\x1b" not in output


@pytest.mark.parametrize("report, sign", [("text", "[image-missing]"), ("github", "title=image-missing"),
                                          ("sarif", '"ruleId": "image-missing"')])
def test_a_fault_in_a_shared_tileset_is_told_once(tilec, tmp_path, report, sign):
    (make_game(tmp_path) / "art/tiles.png").unlink()
    assert tilec("check", "maps/a.tmx", "maps/deep/b.tmx", "--report", report).stdout.count(sign) == 1


def test_no_control_character_reaches_the_text_report(tilec, odd_map):
    output = tilec("check", odd_map, status=1).stdout
    assert "\x1b" not in output and "\n::" not in output
