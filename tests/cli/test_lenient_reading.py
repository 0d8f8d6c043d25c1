"""Whatever Tiled loads, tilec loads, with a finding where something looks wrong."""

import base64
import json
import os
import shutil
import struct
import subprocess
import zlib

import pytest
from PIL import Image

CELLS = base64.b64encode(struct.pack("<4I", 1, 2, 3, 4)).decode()
TILESET = '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">{}</tileset>'


def tmx(body, fields='orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16"'):
    return f"<map {fields}>\n{body}\n</map>\n"


def tmj(**members):
    tileset = {"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16}
    return json.dumps({"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
                       "tilesets": [tileset], **members})


def layer(data):
    return TILESET.format("") + f'<layer name="a" width="2" height="2">{data}</layer>'


def thing(fields="", inside=""):
    return tmx(f'<objectgroup name="a"><object id="1" {fields}>{inside}</object></objectgroup>')


def typed(kind, value):
    return tmx(f'<properties><property name="p" type="{kind}" value="{value}"/></properties>')


def json_layer(**members):
    return tmj(layers=[{"type": "tilelayer", "name": "a", "width": 2, "height": 2, **members}])


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def findings(tilec, *paths):
    return [finding for file in tilec.report("check", *paths, "--mode", "scenery") for finding in file["findings"]]


def as_json(tilec, name):
    tilec("convert", name, "-o", "out.tmj", "--mode", "scenery", "--encoding", "csv", "--resolve-properties",
          "--embed-tilesets", "--set", "rules.gid-unknown=off")
    return json.loads((tilec.folder / "out.tmj").read_text(encoding="utf-8"))


def pick(tree, path):
    for key in path.split("."):
        tree = tree[int(key)] if isinstance(tree, list) else tree.get(key)
    return tree


OBJECT, DATA, VALUE = "layers.0.objects.0.", "layers.0.data", "properties.0.value"
INVALID, UNSET, UNKNOWN = ("value-invalid", "warning"), ("value-invalid", "note"), ("element-unknown", "warning")
NAMED = '<?xml version="1.0" encoding="{}"?>\n' + thing('name="Höhle"')

# The file, a place in its JSON export, the value there, and the finding.
CASES = {
    "colour name": (tmx('<objectgroup color="Green"/>'), "layers.0.color", "#008000", None),
    "short colour": (tmx('<objectgroup color="#f80"/>'), "layers.0.color", "#ff8800", None),
    "long colour": (tmx('<objectgroup color="#ffff80800000"/>'), "layers.0.color", "#ff8000", None),
    "colour property": (typed("color", "navy"), VALUE, "#ff000080", None),
    "no colour": (tmx('<objectgroup color="grassy"/>'), "layers.0.color", None, INVALID),
    "null int": (typed("int", "null"), VALUE, "null", UNSET),
    "null float": (typed("float", "null"), VALUE, "null", UNSET),
    "word as int": (typed("int", "many"), VALUE, "many", INVALID),
    "fraction as int": (typed("int", "1.75"), VALUE, "1.75", INVALID),
    "JSON fraction as int": (tmj(properties=[{"name": "p", "type": "int", "value": 1.75}]), VALUE, 2, INVALID),
    "empty x": (thing('x=""'), OBJECT + "x", 0, UNSET),
    "decimal comma": (thing('x="1,5"'), OBJECT + "x", 0, INVALID),
    "word as gid": (thing('gid="none"'), OBJECT + "gid", None, INVALID),
    "word as opacity": (tmx('<objectgroup opacity="half"/>'), "layers.0.opacity", 1, INVALID),
    "word as flag": (thing('visible="yes"'), OBJECT + "visible", True, INVALID),
    "render order": (tmx("").replace("<map", '<map renderorder="up"'), "renderorder", "right-down", INVALID),
    "misspelt data": (tmx(layer('<Data encoding="csv">1,2,3,4</Data>')), DATA, [0] * 4, UNKNOWN),
    "misspelt shape": (thing(inside="<Ellipse/>"), OBJECT + "ellipse", None, UNKNOWN),
    "misplaced property": (thing(inside='<property name="p"/>'), OBJECT + "properties", None, UNKNOWN),
    "misplaced object": (tmx('<object id="1"/>'), "layers", [], UNKNOWN),
    "in a tile": (tmx(TILESET.format('<tile id="0"><shapes/></tile>')), "layers", [], UNKNOWN),
    "second root": (thing('x="3"') + tmx(""), OBJECT + "x", 3, UNKNOWN),
    "junk at the end": (thing('x="3"') + "oup>\n</map>\n", OBJECT + "x", 3, UNKNOWN),
    "instruction": (thing('x="3"', "<?note a > b?>"), OBJECT + "x", 3, None),
    "comment in text": (thing(inside="<text>a<!-- ? -->b<![CDATA[<?c?>]]></text><?d?>"), OBJECT + "text.text",
                        "ab<?c?>", None),
    "comment in cells": (tmx(layer('<data encoding="csv"><!-- a -->1,2,3,4</data>')), DATA, [1, 2, 3, 4], None),
    "no padding": (tmx(layer(f'<data encoding="base64">{CELLS.rstrip("=")}</data>')), DATA, [1, 2, 3, 4], None),
    "stray in base64": (tmx(layer(f'<data encoding="base64">"{CELLS}"</data>')), DATA, [1, 2, 3, 4], None),
    "tiles under csv": (tmx(layer('<data encoding="csv"><tile gid="2"/></data>')), DATA, [2, 0, 0, 0], None),
    "tile twice": (tmx(TILESET.format('<tile id="0"/><tile id="0" type="b"/>')), "tilesets.0.tiles.0.type", "b", None),
    "UTF-16": (NAMED.format("UTF-16").encode("utf-16"), OBJECT + "name", "Höhle", None),
    "UTF-16, big end": (("\ufeff" + NAMED.format("UTF-16")).encode("utf-16-be"), OBJECT + "name", "Höhle", None),
    "Latin-1": (NAMED.format("ISO-8859-1").encode("latin-1"), OBJECT + "name", "Höhle", None),
    "data and chunks": (json_layer(data=[1, 2, 3, 4], chunks=[]), DATA, [1, 2, 3, 4], None),
    "quoted gids": (json_layer(data=["1", "2", 3, 4]), DATA, [1, 2, 3, 4], None),
    "signed gid": (json_layer(data=[1 - 2 ** 31, 0, 0, 0]), DATA, [2 ** 31 + 1, 0, 0, 0], None),
    "{} for []": (tmj(layers=[{"type": "objectgroup", "objects": {}}]), "layers.0.objects", [], None),
    "[] for {}": (tmj(editorsettings=[], layers=[]), "layers", [], None),
    "text for {}": (tmj(properties="none", layers=[]), "properties", None, INVALID),
    "list for x": (tmj(layers=[{"type": "objectgroup", "objects": [{"x": [1]}]}]), OBJECT + "x", 0, INVALID),
}


def write_case(folder, case):
    content = CASES[case][0]
    name = "map.tmj" if content[:1] == "{" else "map.tmx"
    write(folder, name, content)
    return name


@pytest.mark.parametrize("case", CASES)
def test_it_is_read_as_tiled_reads_it(tilec, case):
    _, place, value, finding = CASES[case]
    name = write_case(tilec.folder, case)
    assert pick(as_json(tilec, name), place) == value
    found = [(each["code"], each["severity"]) for each in findings(tilec, name)
             if each["code"] in ("value-invalid", "element-unknown")]
    assert found == ([finding] if finding else [])


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
@pytest.mark.parametrize("case", CASES)
def test_tiled_agrees(tmp_path, case):
    _, place, value, _ = CASES[case]
    name = write_case(tmp_path, case)
    source = (tmp_path / name).rename(tmp_path / name.replace("tmj", "json"))
    subprocess.run(["tiled", "--export-map", "json", source, tmp_path / "out.json"], check=True, capture_output=True,
                   env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path)})
    exported = json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))
    if place == DATA and isinstance(pick(exported, place), str):
        cells = base64.b64decode(pick(exported, place))
        assert list(struct.unpack("<4I", cells if len(cells) == 16 else zlib.decompress(cells))) == value
    else:
        assert pick(exported, place) == value


def test_a_finding_is_on_its_own_file_and_line(tilec):
    write(tilec.folder, "t.tsx", '<tileset name="t">\n\n<Tile id="0"/></tileset>')
    write(tilec.folder, "o.tj", '{"type": "template",\n"object": {"rotation": "left"}}')
    write(tilec.folder, "map.tmx", tmx('<tileset firstgid="1" source="t.tsx"/>\n'
                                       '<objectgroup>\n<object template="o.tj" y="up"/></objectgroup>'))
    places = {(each["file"], each["line"]) for each in findings(tilec, "map.tmx") if each["code"] != "tileset-unused"}
    assert places == {("t.tsx", 3), ("o.tj", 2), ("map.tmx", 4)}


def test_a_missing_file_is_reported_on_each_map_that_names_it(tilec):
    for name, gap in ("a.tmx", ""), ("b.tmx", "\n\n"):
        write(tilec.folder, name, tmx(gap + '<tileset firstgid="1" source="gone.tsx"/>'))
    for name, gap in ("c.tmx", ""), ("d.tmx", "\n"):
        write(tilec.folder, name, tmx(gap + '<objectgroup><object template="gone.tx"/></objectgroup>'))
    assert [(each["file"], each["line"]) for each in findings(tilec, ".")] == [
        ("a.tmx", 2), ("b.tmx", 4), ("c.tmx", 2), ("d.tmx", 3)]


def test_the_automapping_tileset_is_built_in(tilec):
    write(tilec.folder, "map.tmx", tmx('<tileset firstgid="1" source=":/automap-tiles.tsx"/>'
                                       '<layer width="2" height="2"><data encoding="csv">1,2,3,5</data></layer>'))
    assert findings(tilec, "map.tmx") == []
    tilec("convert", "map.tmx", "-o", "copy.tmx", "--mode", "scenery", "--depfile", "copy.d")
    assert 'source=":/automap-tiles.tsx"' in (tilec.folder / "copy.tmx").read_text()
    assert "automap" not in (tilec.folder / "copy.d").read_text()


@pytest.mark.parametrize("stem", ["act 1: rock", "act1:rock", "a:b", ":rock", "art: old/rock"])
def test_a_colon_does_not_make_a_url(tilec, stem):
    write(tilec.folder, f"{stem}.tsx", f'<tileset name="t" tilewidth="16" tileheight="16">'
                                       f'<image source="{stem.split("/")[-1]}.png"/></tileset>')
    Image.new("RGB", (48, 16)).save(tilec.folder / f"{stem}.png")
    write(tilec.folder, "map.tmx", tmx(f'<tileset firstgid="1" source="{stem}.tsx"/>'))
    assert as_json(tilec, "map.tmx")["tilesets"][0]["tilecount"] == 3


@pytest.mark.parametrize("url", ["https://example.org/a.png", "qrc:/a.png", "ext:a.png", "game:stone"])
def test_a_url_stays_as_it_is(tilec, url):
    write(tilec.folder, "deep/map.tmx", typed("file", url))
    assert pick(as_json(tilec, "deep/map.tmx"), VALUE) == url and findings(tilec, "deep") == []


class TestSheets:
    @staticmethod
    def write_map(folder, image):
        cells = '<layer width="2" height="2"><data encoding="csv">1,2,3,6</data></layer>'
        write(folder, "map.tmx", tmx(TILESET.format(f'<image source="{image}"/>') + cells))

    @pytest.mark.parametrize("name, options", [
        ("a.webp", {"lossless": True}), ("a.webp", {"quality": 100}), ("a.tga", {}), ("a.TGA", {"rle": True}),
        ("a.jpg", {"quality": 100, "icc_profile": bytes(20_000)})])
    def test_they_are_measured_and_drawn(self, tilec, name, options):
        sheet = Image.new("RGB", (48, 32), (200, 40, 40))
        sheet.paste((40, 40, 200), (32, 16, 48, 32))
        sheet.save(tilec.folder / name, **options)
        self.write_map(tilec.folder, name)
        assert as_json(tilec, "map.tmx")["tilesets"][0]["tilecount"] == 6
        assert tilec("render", "map.tmx", "--plain", "-o", "out.png").stderr == ""
        picture = Image.open(tilec.folder / "out.png")
        assert picture.getpixel((8, 8)) == pytest.approx((200, 40, 40, 255), abs=4)
        assert picture.getpixel((24, 24)) == pytest.approx((40, 40, 200, 255), abs=4)

    @pytest.mark.parametrize("size", ['width="48" height="32px"', 'viewBox="0,0 48 32"', 'width="13.6mm" height="32"',
                                      'width="50%" height="100%" viewBox="0 0 96 32"'])
    def test_an_svg_is_measured(self, tilec, size):
        write(tilec.folder, "a.svg", f'<?xml version="1.0"?><!--{" " * 5000}--><svg {size}><g/></svg>')
        self.write_map(tilec.folder, "a.svg")
        assert as_json(tilec, "map.tmx")["tilesets"][0]["tilecount"] == 6
        assert "is an SVG image" in tilec("render", "map.tmx", "--plain", "-o", "out.png").stderr

    def test_only_its_name_makes_a_file_a_tga(self, tilec):
        Image.new("RGB", (48, 32)).save(tilec.folder / "notes.bin", "TGA")
        self.write_map(tilec.folder, "notes.bin")
        assert "is not a PNG" in tilec("render", "map.tmx", "--plain", "-o", "out.png").stderr


class TestCustomTypes:
    @staticmethod
    def types(hardness):
        return [{"name": "Rock", "type": "class", "useAs": ["object"],
                 "members": [{"name": "hardness", "type": "int", "value": hardness}]}]

    def project(self, hardness, *folders):
        return json.dumps({"folders": folders, "propertyTypes": self.types(hardness) if hardness else []})

    @staticmethod
    def hardness(tilec, files):
        for name, content in {".git/HEAD": "", "game/data/maps/a.tmx": thing('type="Rock"'), **files}.items():
            write(tilec.folder, name, content)
        properties = pick(as_json(tilec, "game/data/maps/a.tmx"), OBJECT + "properties")
        return properties and properties[0]["value"]

    @pytest.mark.parametrize("folder, listed", [
        ("game/data/editor", "../maps"), ("tools/tiled", "../../game/data/"), ("game/data/maps/.tiled", "..")])
    def test_a_project_in_another_folder_that_lists_the_map(self, tilec, folder, listed):
        assert self.hardness(tilec, {f"{folder}/a.tiled-project": self.project(1, "art"),
                                     f"{folder}/b.tiled-project": self.project(2, listed)}) == 2

    def test_another_game_s_project_is_not_used(self, tilec):
        assert not self.hardness(tilec, {"other/a.tiled-project": self.project(1, ".", "../game/dat"),
                                         "other/b.tiled-project": "{broken"})

    def test_a_project_above_the_map_wins(self, tilec):
        assert self.hardness(tilec, {"game/data/editor/a.tiled-project": self.project(1, ".."),
                                     "b.tiled-project": self.project(2),
                                     "propertytypes.json": json.dumps(self.types(3))}) == 2

    def test_exported_types_stand_in_for_a_project_without_any(self, tilec):
        assert self.hardness(tilec, {"game/a.tiled-project": self.project(None),
                                     "game/PropertyTypes.json": json.dumps(self.types(3))}) == 3

    def test_exported_types_above_a_project_without_any(self, tilec):
        assert self.hardness(tilec, {"game/a.tiled-project": self.project(None),
                                     "propertytypes.json": json.dumps(self.types(3))}) == 3

    def test_object_types_as_json(self, tilec):
        types = [{"name": "Rock", "properties": [{"name": "hardness", "type": "int", "value": 4}]}]
        assert self.hardness(tilec, {"game/objecttypes.json": json.dumps(types)}) == 4


class TestWorlds:
    @staticmethod
    def codes(tilec, **world):
        write(tilec.folder, "a.world", json.dumps(world))
        return [finding["code"] for finding in findings(tilec, "a.world")]

    @pytest.mark.parametrize("pattern", [r"m_(?<x>\d+)_(?<y>\d+)", r"^(?!old)\w+?_(\d+)_(\d++)(?=\.tmx)"])
    def test_patterns_are_tiled_s(self, tilec, pattern):
        write(tilec.folder, "m_0_0.tmx", tmx(""))
        write(tilec.folder, "m_1_0.tmx", tmx("<unknown/>"))
        for other in ".m_2_0.tmx.swp", "m_3_0.tmx/notes.txt":
            write(tilec.folder, other, "?")
        patterns = [{"regexp": pattern, "multiplierX": 32, "multiplierY": 32}]
        assert self.codes(tilec, patterns=patterns) == ["element-unknown"]

    def test_a_bad_pattern_is_an_error_and_the_rest_is_checked(self, tilec):
        write(tilec.folder, "a.tmx", tmx("<unknown/>"))
        codes = self.codes(tilec, maps=[{"fileName": "a.tmx"}], patterns=[{"regexp": r"(\d+"}, {"regexp": r"(\d+)"}])
        assert codes == ["element-unknown", "value-invalid", "value-invalid"]
        tilec("check", "a.world", "--mode", "scenery", status=1)

    def test_a_pattern_cannot_hang(self, tilec):
        write(tilec.folder, "a" * 60 + "!", "")
        assert "limit-exceeded" in self.codes(tilec, patterns=[{"regexp": r"^(a|aa)+(a?)$"}])

    @pytest.mark.parametrize("shape, joined, overlapping", [
        ('orientation="orthogonal"', (128, 5), (127, 5)),
        ('orientation="isometric"', (64, 32), (48, 24)),
        ('orientation="isometric"', (-64, 32), (0, 32)),
        ('orientation="staggered"', (0, 32), (0, 16)),
        ('orientation="hexagonal" hexsidelength="8"', (0, 48), (96, 0)),
        ('orientation="hexagonal" hexsidelength="16" staggeraxis="x"', (96, 0), (48, 0)),
        ('orientation="oblique" skewx="8"', (128, 0), (96, 0))])
    def test_maps_overlap_only_if_their_cells_do(self, tilec, shape, joined, overlapping):
        for name in "a.tmx", "b.tmx":
            write(tilec.folder, name, tmx("", shape + ' width="4" height="4" tilewidth="32" tileheight="16"'))
        for (x, y), codes in (joined, []), (overlapping, ["world-overlap"]):
            assert self.codes(tilec, maps=[{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": x, "y": y}]) == codes
