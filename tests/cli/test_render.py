"""tilec render, to PNG."""

import base64
import os
import random
import resource
import shutil
import struct
import zlib

import numpy
import pytest
from PIL import Image

import compare_tmxrasterizer as oracle
from levels import at, objects, path, props, thing
from sketches import (FLIP_DIAGONAL, FLIP_X, FLIP_Y, IMPOSSIBLE, PLAYABLE, chunked_layer, element, layer, properties,
                      tileset, write_level, write_map, write_noise)

needs_tmxrasterizer = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="tmxrasterizer is not installed")
ROWS = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]
MAP_TOP = 76  # In an annotated picture.
GEOMETRIES = [
    *({"renderorder": order} for order in ("right-down", "right-up", "left-down", "left-up")),
    {"orientation": "isometric", "tilewidth": 16, "tileheight": 8},
    *({"orientation": orientation, "hexsidelength": 8, "staggeraxis": axis, "staggerindex": index}
      for orientation in ("staggered", "hexagonal") for axis in "xy" for index in ("odd", "even")),
]


def render(tilec, source, *options, **run_options):
    """The picture, and all that tilec said."""
    result = tilec("render", source, "-o", "out.png", *options, **run_options)
    return Image.open(tilec.folder / "out.png").convert("RGBA"), result.stdout + result.stderr


def plain(tilec, source, *options):
    return render(tilec, source, "--plain", *options)[0]


def same(a, b):
    return a.size == b.size and a.convert("RGBa").tobytes() == b.convert("RGBa").tobytes()


def places_of(image, colour):
    """The rows and the columns of the pixels of this colour."""
    return numpy.nonzero((numpy.asarray(image)[:, :, :3] == tuple(bytes.fromhex(colour))).all(axis=2))


def count(image, colour):
    return len(places_of(image, colour)[0])


def limit_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))


@pytest.fixture
def sheet(tmp_path):
    return write_noise(tmp_path / "sheet.png").crop((0, 0, 64, 48))


@pytest.fixture
def sheet_map(tmp_path, sheet):
    """It looks like `sheet`."""
    return write_map(tmp_path / "map.tmx", tileset(), layer(ROWS))


@needs_tmxrasterizer
@pytest.mark.parametrize("infinite", [0, 1])
@pytest.mark.parametrize("geometry", GEOMETRIES, ids=lambda values: "-".join(map(str, values.values())))
def test_large_flipped_and_moved_tiles_fall_where_tmxrasterizer_puts_them(tilec, tmp_path, sheet, geometry, infinite):
    generator = random.Random(5)
    flags = [FLIP_X, FLIP_Y] + ([] if geometry.get("orientation") == "hexagonal" else [FLIP_DIAGONAL])

    def rows(width, height):
        return [[generator.randint(1, 22) + sum(flag for flag in flags if generator.random() < 0.5)
                 for _ in range(width)] for _ in range(height)]

    large = tileset(element("tileoffset", x=-3, y=5), firstgid=17, name="large", tilewidth=26, tileheight=18, margin=2,
                    spacing=3)
    tiles = chunked_layer({(-16, -16): rows(16, 16), (0, -16): rows(16, 16)}) if infinite else layer(rows(7, 5))
    source = write_map(tmp_path / "map.tmx", tileset(), large, element("group", tiles, offsetx=-7.25, offsety=4),
                       width=7, height=5, infinite=infinite, **geometry)
    assert oracle.compare(tilec.binary, source, tmp_path).exact == 1


@needs_tmxrasterizer
def test_tint_opacity_image_layers_and_tile_objects_agree_with_tmxrasterizer(tilec, tmp_path, sheet):
    write_noise(tmp_path / "sky.png", (23, 11))
    animated = element("tile", element("animation", element("frame", tileid=9, duration=100)), id=0)
    source = write_map(
        tmp_path / "map.tmx", tileset(animated),
        element("imagelayer", element("image", source="sky.png"), name="sky", offsetx=5, offsety=9, repeatx=1),
        element("group", layer(ROWS, tintcolor="#80ff80", opacity=0.5), tintcolor="#ff8080", opacity=0.8),
        layer(ROWS[::-1], "hidden", visible=0),
        element("objectgroup", element("object", gid=3 + FLIP_X, x=8, y=40, width=32, height=16),
                element("object", gid=4, x=20, y=18, rotation=90), name="things"))
    assert oracle.compare(tilec.binary, source, tmp_path, objects=True).agreement == 1


@needs_tmxrasterizer
def test_a_sample_of_the_corpus_agrees_with_tmxrasterizer(tilec, tmp_path, shared):
    examples = shared / "corpus" / "formats" / "tiled" / "examples"
    for name in ("desert", "hexagonal-mini", "isometric_grass_and_water", "isometric_staggered_grass_and_water",
                 "orthogonal-outside", "perspective_walls", "sewers", "test_hexagonal_tile_60x60x30"):
        assert oracle.compare(tilec.binary, examples / f"{name}.tmx", tmp_path).agreement >= 0.99, name


@pytest.mark.parametrize("extension", ["png", "jpg", "bmp", "gif"])
def test_each_image_format_is_read(tilec, tmp_path, extension):
    Image.new("RGB", (64, 64), "#c08040").save(tmp_path / f"sheet.{extension}")
    source = write_map(tmp_path / "map.tmx", tileset(source=f"sheet.{extension}"), layer(ROWS))
    assert plain(tilec, source).getpixel((40, 40)) == pytest.approx((0xc0, 0x80, 0x40, 255), abs=2)


def test_an_embedded_image_is_drawn(tilec, tmp_path, sheet):
    data = element("data", base64.b64encode((tmp_path / "sheet.png").read_bytes()).decode(), encoding="base64")
    embedded = element("tileset", element("image", data, format="png"), firstgid=1, tilewidth=16, tileheight=16)
    assert same(plain(tilec, write_map(tmp_path / "map.tmx", embedded, layer(ROWS))), sheet)


def test_scale_and_crop(tilec, sheet_map, sheet):
    assert same(plain(tilec, sheet_map), sheet)
    assert same(plain(tilec, sheet_map, "--scale", 3), sheet.resize((192, 144), Image.Resampling.NEAREST))
    assert plain(tilec, sheet_map, "--scale", 0.25).size == (16, 12)
    assert same(plain(tilec, sheet_map, "--crop", "1,1,2,2"), sheet.crop((16, 16, 48, 48)))


def test_a_level_file_looks_like_its_map(tilec, sheet_map, sheet):
    tilec("convert", sheet_map, "--mode", "scenery", "-o", "out/map.tlvl")
    assert same(plain(tilec, "out/map.tlvl"), sheet)


def test_layers_and_groups_are_hidden_by_name(tilec, tmp_path, sheet):
    source = write_map(tmp_path / "map.tmx", tileset(), layer(ROWS),
                       element("group", layer(ROWS[::-1], "Roof, upper"), name="house"))
    assert not same(plain(tilec, source), sheet)
    assert same(plain(tilec, source, "--hide-layer", "roof, upper"), sheet)
    assert same(plain(tilec, source, "--hide-layer", "house"), sheet)
    assert "no layer is named 'huose'" in render(tilec, source, "--plain", "--hide-layer", "huose")[1]


def test_flat_colours_stand_in_for_a_missing_image(tilec, tmp_path):
    red = element("tile", properties(color="#ff0000"), id=2)
    image = plain(tilec, write_map(tmp_path / "map.tmx", tileset(red), layer([[1, 2, 3, 0]]), height=1))
    cells = [image.crop((16 * x, 0, 16 * x + 16, 16)).getcolors() for x in range(4)]
    assert [len(colours) for colours in cells] == [1] * 4
    first, second, third, empty = (colours[0][1] for colours in cells)
    assert first != second and first[3] == second[3] == 255
    assert (third, empty[3]) == ((255, 0, 0, 255), 0)


def png_header(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT\0\0\0\0"


@pytest.mark.parametrize("content, reason", [(b"private notes", "is not a PNG"), (png_header(64, 64), "is damaged"),
                                             (png_header(16000, 16000), "past the limit")])
@pytest.mark.plain_build
def test_a_damaged_or_huge_image_gets_flat_colours_and_a_notice(tilec, tmp_path, content, reason):
    (tmp_path / "sheet.png").write_bytes(content)
    source = write_map(tmp_path / "map.tmx", tileset(), layer(ROWS))
    image, said = render(tilec, source, "--plain", preexec_fn=limit_memory)
    assert "'sheet.png'" in said and reason in said
    assert len(image.getcolors()) <= 12


def test_an_image_that_is_a_pipe_is_not_opened(tilec, tmp_path):
    os.mkfifo(tmp_path / "sheet.png")
    assert plain(tilec, write_map(tmp_path / "map.tmx", tileset(), layer(ROWS))).size == (64, 48)


@pytest.mark.plain_build
def test_a_sparse_infinite_map_is_scaled_down_in_bounded_memory(tilec, tmp_path):
    far = chunked_layer({(-900_000, 0): [[1] * 16] * 16, (900_000, 16_000): [[2] * 16] * 16})
    source = write_map(tmp_path / "map.tmx", tileset(), far, infinite=1)
    image, said = render(tilec, source, "--plain", preexec_fn=limit_memory)
    assert "scaled down" in said and image.width <= 30_000
    assert image.getpixel((0, 0))[3] == 255
    assert plain(tilec, source, "--crop", "-900000,0,2,2").getextrema()[3] == (255, 255)


def test_the_overlay_shows_the_route_or_how_far_the_player_gets(tilec, tmp_path):
    route, nearest, reach, hazard, goal = "ffffff", "ff9a4d", "38bdf8", "ff4d4d", "ffd84a"
    good = render(tilec, write_level(tmp_path / "good.tmx", PLAYABLE))[0]
    bad = render(tilec, write_level(tmp_path / "bad.tmx", IMPOSSIBLE), status=1)[0]
    assert count(good, route) > 200 and count(good, nearest) == 0
    assert count(bad, nearest) > 200 and count(bad, reach) > 200
    assert all(count(image, colour) > 200 for image in (good, bad) for colour in (hazard, goal))


TRACK = {"path": ("object", 9), "speed": 50}


@pytest.mark.parametrize("colour, kind, values", [
    ("3b6cff", "zone", {"swim_speed": 90}), ("d8b4fe", "zone", {"gravity": 400}), ("a5f3fc", "zone", {"push_x": 50}),
    ("5eead4", "moving-platform", TRACK), ("14a394", "moving-platform", {**TRACK, "solid": True}),
    ("ff7a59", "hazard", TRACK), ("ff9fb0", "hazard", {"on_time": 1, "off_time": 1}),
    ("e040fb", "hazard", {**TRACK, "bounce_speed": 300}), ("c9884f", "breakable", {"breaks_by": "touch"}),
    ("a3e635", "turning-wall", {})])
def test_each_mechanic_is_drawn_in_its_place_and_in_the_legend(tilec, tmp_path, colour, kind, values):
    things = objects(at(kind, 2, 1, props(values)), path("", "64,32 200,32", id=9))
    image = render(tilec, write_level(tmp_path / "map.tmx", PLAYABLE, things), "--no-smoke", "--scale", 2)[0]
    rows = places_of(image, colour)[0]
    assert MAP_TOP + 2 * 32 in rows and rows.max() > MAP_TOP + 2 * 7 * 32


def test_what_a_goal_needs_is_drawn(tilec, tmp_path):
    things = objects(at("", 3, 5, name="gem"), at("goal", 12, 5, props({"needs": "gem"})))
    source = write_level(tmp_path / "map.tmx", [row.replace("G", ".") for row in PLAYABLE], things)
    assert count(render(tilec, source)[0], "f5b301") > 200


def test_a_push_shows_its_direction(tilec, tmp_path):
    def middle(push):
        things = objects(thing("zone", 64, 32, 64, 64, props({"push_x": push})))
        image = render(tilec, write_level(tmp_path / "map.tmx", PLAYABLE, things), "--no-smoke", "--scale", 2)[0]
        return places_of(image, "a5f3fc")[1].mean()

    assert middle(50) > middle(-50)


def test_a_wide_level_that_fails_is_cropped_to_the_failure(tilec, tmp_path):
    rows = ["." * 300] * 6 + [".S" + "." * 296 + "G.", "#" * 200 + "^" * 14 + "#" * 86]
    source = write_level(tmp_path / "map.tmx", rows)
    image = render(tilec, source, status=1)[0]
    nearest_columns = places_of(image, "ff9a4d")[1]
    assert image.width < 1400 and 400 < numpy.median(nearest_columns) < 1000
    assert places_of(image, "4ade80")[0].min() > MAP_TOP + 8 * 32  # The start is only in the overview.
    assert render(tilec, source, "--scale", 0.5, status=1)[0].width > 300 * 16
    assert render(tilec, source, "--set", "player.run_speed=600")[0].width > 300 * 32


def test_the_label_stands_on_the_barrier_and_leaves_the_nearest_body_clear(tilec, tmp_path):
    rows = ["." * 20] * 2 + ["." * 18 + "G."] + ["." * 10 + "#" * 10] * 4 + [".S" + "." * 8 + "#" * 10, "#" * 20]
    image = render(tilec, write_level(tmp_path / "map.tmx", rows), "--scale", 1, status=1)[0]
    left = places_of(image, "cbd5e1")[1].min()
    above_ledge = image.crop((left + 10 * 32, MAP_TOP + 2 * 32, left + 11 * 32, MAP_TOP + 3 * 32))
    assert count(above_ledge, "ff5fa2") > 150
    assert count(image.crop((left + 9 * 32, MAP_TOP + 3 * 32, left + 10 * 32 - 2, MAP_TOP + 4 * 32)), "ff5fa2") == 0


def test_a_route_above_the_map_is_not_clipped(tilec, tmp_path):
    source = write_level(tmp_path / "map.tmx", [".S..........G.", "####^^^^^#####"])
    rows = places_of(render(tilec, source, "--scale", 1)[0], "ffffff")[0]
    assert rows.min() > MAP_TOP and rows.max() - rows.min() > 120


@pytest.mark.parametrize("name", ["Ground", "main"])
def test_missing_collision_shows_the_layer_that_might_be_solid(tilec, tmp_path, sheet, name):
    markers = objects(thing("start", 0, 16, 16, 16), thing("goal", 48, 16, 16, 16))
    ground = layer([[0] * 4] * 2 + [[1] * 4], name)
    source = write_map(tmp_path / "map.tmx", tileset(), layer(ROWS, "sky"), ground, markers)
    image, said = render(tilec, source, "--scale", 4, status=1)
    assert "collision-missing" in said and places_of(image, "22d3ee")[0].min() == MAP_TOP + 4 * 32


def test_a_map_with_errors_is_still_drawn(tilec, sheet_map):
    error_badge = "ff6b6b"
    assert count(render(tilec, sheet_map, status=1)[0], error_badge) > 200


def test_the_bytes_do_not_depend_on_the_threads(tilec, tmp_path):
    source = write_level(tmp_path / "map.tmx", IMPOSSIBLE)
    for jobs in (1, 4):
        tilec("render", source, "--scale", 3, "-j", jobs, "-o", f"{jobs}.png", status=1)
    assert (tmp_path / "1.png").read_bytes() == (tmp_path / "4.png").read_bytes()


def test_a_folder_gives_a_picture_for_each_map_that_loads(tilec, tmp_path):
    write_level(tmp_path / "levels" / "a.tmx", PLAYABLE)
    write_level(tmp_path / "levels" / "deep" / "b.tmx", IMPOSSIBLE)
    (tmp_path / "levels" / "broken.tmx").write_text("<map")
    assert "broken.tmx" in tilec("render", "levels", "-o", "out", status=1).stdout
    assert sorted(str(path.relative_to(tmp_path)) for path in tmp_path.glob("out/**/*.png")) == [
        "out/a.png", "out/deep/b.png"]


def test_an_image_of_the_map_is_never_overwritten(tilec, tmp_path, sheet_map):
    before = (tmp_path / "sheet.png").read_bytes()
    tilec("render", sheet_map, "-o", "sheet.png", status=2)
    assert (tmp_path / "sheet.png").read_bytes() == before


def test_nor_is_an_image_of_another_map(tilec, tmp_path, sheet_map):
    write_map(tmp_path / "sheet.tmx")
    before = (tmp_path / "sheet.png").read_bytes()
    tilec("render", ".", "-o", ".", status=2)
    assert (tmp_path / "sheet.png").read_bytes() == before


@pytest.mark.parametrize("options", [("--scale", "0"), ("--scale", "nan"), ("--crop", "1,2,3"), ("--crop", "0,0,0,5"),
                                     ("--crop", "0,0,2147483647,1"), ("--crop", "50,50,2,2")])
def test_wrong_options_write_nothing(tilec, tmp_path, sheet_map, options):
    tilec("render", sheet_map, "-o", "out.png", *options, status=2)
    assert not (tmp_path / "out.png").exists()


def test_an_unknown_extension_is_refused(tilec, sheet_map):
    assert ".png" in tilec("render", sheet_map, "-o", "out.jpg", status=2).stderr
