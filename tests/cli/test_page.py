"""tilec render, to HTML, in headless Chromium."""

import base64
import json
import re
import shutil
import zlib
from xml.sax.saxutils import escape

import pytest

from browser import Browser
from sketches import IMPOSSIBLE, PLAYABLE, element, layer, tileset, write_level, write_map, write_noise

PICTURE = "document.querySelector('#canvas').toDataURL()"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    program = shutil.which("chromium")
    if not program:
        pytest.skip("chromium is not installed")
    browser = Browser(program, tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def show(tilec, chromium):
    """Renders and opens a page. At the end, it must have raised no error and fetched nothing."""
    def open_page(source, *options, status=0):
        tilec("render", source, "-o", "page.html", *options, status=status)
        chromium.open(tilec.folder / "page.html")
        return chromium

    yield open_page
    assert chromium.happened("Runtime.exceptionThrown") == chromium.happened("Log.entryAdded") == []
    assert [each["request"]["url"] for each in chromium.happened("Network.requestWillBeSent")] == [
        (tilec.folder / "page.html").as_uri()]


def cell_under(page, x, y):
    page.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
    return [int(number) for number in re.findall(r"-?\d+", page.texts("#pointer")[0])]


def test_a_folder_has_a_table_of_verdicts_and_opens_at_the_first_error(show, tmp_path):
    write_level(tmp_path / "levels" / "a.tmx", PLAYABLE)
    write_level(tmp_path / "levels" / "b.tmx", IMPOSSIBLE)
    (tmp_path / "levels" / "c.tmx").write_text("<map")
    page = show("levels", status=1)
    assert page.texts("#maps a") == ["levels/a.tmx", "levels/b.tmx", "levels/c.tmx"]
    assert page.texts("#maps .badge") == ["reached", "unreachable", "unreadable"]
    assert page.texts("#title") == ["levels/b.tmx"]
    page.click("#maps tr:last-child")
    page.wait_for("document.title.includes('c.tmx')")
    assert "c.tmx:1" in page.texts("#findings li")[0]
    assert page.texts("#layers label") == []


def test_dragging_pans_and_the_wheel_zooms_about_the_pointer(show, tmp_path):
    page = show(write_level(tmp_path / "map.tmx", PLAYABLE))
    x, y = page.centre("#canvas")
    x += 10
    assert cell_under(page, x, y) == [7, 3]
    page.drag((x, y), (x - 200, y - 100))
    x, y = x - 200, y - 100
    assert cell_under(page, x, y) == [7, 3]
    far_before, before = cell_under(page, x + 400, y), page.evaluate(PICTURE)
    page.call("Input.dispatchMouseEvent", type="mouseWheel", x=x, y=y, deltaX=0, deltaY=-400)
    page.wait_for(f"{PICTURE} !== '{before}'")
    assert cell_under(page, x, y) == [7, 3]
    assert cell_under(page, x + 400, y) < far_before


@pytest.mark.parametrize("switch", ["#layers label:last-child", "#features label:first-child"])
def test_a_switch_takes_its_part_out_of_the_picture_and_puts_it_back(show, tmp_path, switch):
    page = show(write_level(tmp_path / "map.tmx", PLAYABLE))
    whole = page.evaluate(PICTURE)
    page.click(switch)
    assert page.evaluate(PICTURE) != whole
    page.click(switch)
    assert page.evaluate(PICTURE) == whole


def test_a_finding_jumps_to_its_place(show, tilec, tmp_path):
    source = write_level(tmp_path / "map.tmx", IMPOSSIBLE)
    page = show(source, status=1)
    page.click("#findings button")
    assert cell_under(page, *page.centre("#canvas")) == tilec.report("check", source)[0]["findings"][0]["cell"]


def test_the_replay_has_the_frames_of_the_smoke_test_and_plays_to_its_end(show, tilec, tmp_path):
    source = write_level(tmp_path / "map.tmx", PLAYABLE)
    frames = sum(step["frames"] for step in tilec.report("smoke", source)[0]["smoke"][0]["replay"])
    page = show(source)
    at_start = page.evaluate(PICTURE)
    page.click("#scrubber")
    assert page.evaluate("document.querySelector('#scrubber').valueAsNumber") == pytest.approx(frames / 2, abs=2)
    assert page.evaluate(PICTURE) != at_start
    page.click("#play")
    page.wait_for("document.querySelector('#play').textContent === 'Play'")
    assert page.texts("#clock")[0].endswith(f"frame {frames}")


def test_a_level_that_cannot_be_finished_has_its_best_attempt_to_play(show, tmp_path):
    page = show(write_level(tmp_path / "map.tmx", IMPOSSIBLE), status=1)
    assert page.texts("#run option") == ["Best attempt from column 1, row 5"]


def test_names_from_the_map_stay_text(show, tmp_path):
    name = "</script><!--<script><img src=x onerror=document.title=1> \"DATA\" é"
    page = show(write_level(tmp_path / "<b>map&amp;.tmx", PLAYABLE, layer_name=escape(name, {'"': "&quot;"})).name)
    assert page.texts("#layers label") == ["markers", name]
    assert page.texts("#title") == ["<b>map&amp;.tmx"]
    assert page.texts("img, b") == []


@pytest.mark.parametrize("side", [4, 700], ids=["as tiles", "as one picture"])
def test_the_map_is_drawn_in_its_own_colours(show, tmp_path, side):
    green = element("tile", element("properties", element("property", name="color", value="#00ff00")), id=0)
    page = show(write_map(tmp_path / "map.tmx", tileset(green, tilewidth=2, tileheight=2), layer([[1] * side] * side),
                          width=side, height=side, tilewidth=2, tileheight=2), "--plain")
    assert page.evaluate("{ const c = document.querySelector('#canvas');"
                         "[...c.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data] }") == [
        0, 255, 0, 255]


def test_only_decoded_pixels_reach_the_page(tilec, tmp_path):
    secret = b"a line that is no pixel"
    write_noise(tmp_path / "sheet.png")
    with open(tmp_path / "sheet.png", "ab") as image:
        image.write(secret)
    (tmp_path / "notes.png").write_bytes(secret)
    source = write_map(tmp_path / "map.tmx", tileset(), tileset(source="notes.png", firstgid=17), layer([[1, 17]]),
                       width=2, height=1)
    tilec("render", source.name, "-o", "page.html", status=1)
    text = (tmp_path / "page.html").read_text()
    images = [base64.b64decode(each) for each in re.findall(r'"(iVBOR[^"]*)"', text)]
    assert len(images) == 2
    assert not any(secret in each for each in [text.encode(), *images])
    assert str(tmp_path) not in text


def test_a_moving_platform_is_recorded_in_each_frame(tilec, tmp_path):
    settings = element("properties", element("property", name="path", type="object", value=4),
                       element("property", name="speed", value=60))
    mechanics = element("objectgroup", element("object", settings, id=3, type="moving-platform", x=64, y=0, width=64,
                                               height=8),
                        element("object", element("polyline", points="0,0 300,0"), id=4, x=64, y=0))
    tilec("render", write_level(tmp_path / "map.tmx", PLAYABLE, mechanics), "-o", "page.html")
    packed = re.search(r'"scene":"([^"]*)"', (tmp_path / "page.html").read_text())[1]
    run = json.loads(zlib.decompress(base64.b64decode(packed)))["runs"][0]
    assert len(run["platforms"][0]) == len(run["body"])
    assert run["platforms"][0][:12] == [64, 0, 64, 8, 65, 0, 64, 8, 66, 0, 64, 8]
