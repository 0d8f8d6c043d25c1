"""The ways in which other loaders have gone wrong, each with its known answers, and the corpus of real maps."""

import csv
import json
import os
import shutil
from pathlib import Path

import pytest

CASES = Path(__file__).parent.parent / "data" / "read"


def actual(level, check):
    """The level's answer to one line of expect.json, and the right one."""
    if "map_property" in check:
        return level["properties"][check["map_property"]], check["value"]
    if "tile" in check:
        tileset = [each for each in level["tilesets"] if each["first_gid"] <= check["tile"]][-1]
        owner = tileset["tiles"][str(check["tile"] - tileset["first_gid"])]
    elif "object" in check:
        objects = [each for layer in level["layers"] for each in layer.get("objects", [])]
        [owner] = [each for each in objects if each["id"] == check["object"]]
    else:
        [owner] = [layer for layer in level["layers"] if layer["name"] == check["layer"]]
    if "cell" in check:
        column, row = (index - first for index, first in zip(check["cell"], level["origin"]))
        assert min(column, row) >= 0
        return owner["rows"][row][column], check["gid"]
    if "property" in check:
        return owner["properties"][check["property"]], check["value"]
    [key] = check.keys() - {"object", "layer", "tile"}
    return owner[key], pytest.approx(check[key], abs=0.01) if key == "bounds" else check[key]


@pytest.mark.parametrize("name, through", [
    (name, through) for name in sorted(os.listdir(CASES)) for through in (None, "tmx", "tmj", "gale")
    if (name, through) != ("infinite-map-negative-chunks", "gale")])  # That moves the map to start at 0, 0.
def test_case_holds_also_after_writing_back(tilec, name, through):
    case = CASES / name
    checks = json.loads((case / "expect.json").read_text())["expect"]
    [source] = case.glob("map.tm?")
    if checks == [{"error": True}]:
        result = tilec("convert", source, "-o", "out", "--to", through or "json", "--mode", "scenery", status=1)
        assert f"{source.name}:" in result.stdout and "error:" in result.stdout
        assert not (tilec.folder / "out").exists()
        return
    if through:
        tilec("convert", source, "-o", "written", "--to", through, "--mode", "scenery")
        source = "written"
    level = tilec.level(source, "--mode", "scenery")
    for check in checks:
        found, expected = actual(level, check)
        assert found == expected, check
        assert isinstance(found, bool) == isinstance(expected, bool), check


@pytest.fixture(scope="module")
def corpus(shared):
    with open(shared / "corpus" / "maps.tsv") as table:
        return {shared / "corpus" / row["path"]: row["note"] for row in csv.DictReader(table, delimiter="\t")}


def convert_all(tilec, maps, out, *options):
    """In two batches, as a map's TMX and JSON would have one output. Gives each map's errors."""
    errors = {}
    for suffix in {path.suffix for path in maps}:
        batch = [path for path in maps if path.suffix == suffix]
        for entry in tilec.report("convert", *batch, "-o", f"{out}/{suffix[1:]}/", "--mode", "scenery", *options):
            path = (tilec.folder / entry["path"]).resolve()
            errors[path] = [each for each in entry["findings"] if each["severity"] == "error"]
    return errors


def test_every_sound_map_of_the_corpus_converts(tilec, corpus):
    errors = convert_all(tilec, corpus, "levels")
    for path, note in corpus.items():
        codes = {error["code"] for error in errors[path.resolve()]}
        if "includes a tileset or template" in note:
            assert codes and codes <= {"tileset-missing", "template-missing"}, path
        elif "deliberately invalid" not in note:
            assert not codes, path
    messages = [error["message"] for each in errors.values() for error in each]
    assert any("tileset is neither XML nor JSON" in message for message in messages)
    assert any("must be one of tilelayer" in message for message in messages)


def without_member_types(record):
    """Tiled's JSON does not state them, and not every project of the corpus declares its classes."""
    return {key: value for key, value in record.items() if key != "members"}


@pytest.mark.parametrize("format", ["tmx", "tmj"])
def test_the_corpus_gives_the_same_levels_after_writing_back(tilec, shared, corpus, format):
    """Each map is written beside itself, where its project still applies."""
    shutil.copytree(shared / "corpus", tilec.folder / "corpus", copy_function=shutil.copyfile)
    for path, note in corpus.items():
        if "invalid" in note or "includes a tileset or template" in note:
            continue
        source = tilec.folder / path.relative_to(shared)
        written = source.with_name(f"written.{format}")
        tilec("convert", source, "-o", written)
        levels = [tilec("convert", each, "-o", "-", "--to", "json", "--mode", "scenery").stdout
                  for each in (source, written)]
        if format == "tmj":
            levels = [json.loads(level, object_hook=without_member_types) for level in levels]
        assert levels[0] == levels[1], path
