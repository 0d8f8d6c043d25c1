"""tilec render, to HTML, in headless Chromium and Firefox."""

import base64
import itertools
import re
import shutil
from xml.sax.saxutils import escape

import pytest

from browser import DESKTOP, PROGRAMS, Browser
from levels import at, objects, path, props, thing
from sketches import IMPOSSIBLE, PLAYABLE, element, layer, tileset, write_level, write_map, write_noise

PICTURE = "document.querySelector('#canvas').toDataURL()"
UPRIGHT, SIDEWAYS = (390, 760), (760, 340)
WHITE = [255, 255, 255]


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request, tmp_path_factory):
    if not shutil.which(PROGRAMS[request.param]):
        pytest.skip(f"{PROGRAMS[request.param]} is not installed")
    browser = Browser(request.param, tmp_path_factory.mktemp("profile"))
    try:
        browser.connect()
        yield browser
    finally:
        browser.close()


@pytest.fixture
def show(tilec, browser):
    """Renders and opens a page. At the end, it must have raised no error and fetched nothing."""
    address = (tilec.folder / "page.html").as_uri()

    def open_page(source, *options, status=0, link="", size=DESKTOP):
        tilec("render", source, "-o", "page.html", *options, status=status)
        browser.open(address + link, size)
        return browser

    browser.events.clear()
    yield open_page
    assert browser.happened("log.entryAdded") == []
    assert {each["request"]["url"].split("#")[0] for each in browser.happened("network.beforeRequestSent")} <= {address}


@pytest.fixture
def folder(tmp_path):
    """One map passes, one is impossible, one cannot be read, and many have no start."""
    write_level(tmp_path / "levels" / "a.tmx", PLAYABLE)
    write_level(tmp_path / "levels" / "b.tmx", IMPOSSIBLE)
    (tmp_path / "levels" / "c.tmx").write_text("<map")
    for number in range(12):
        write_level(tmp_path / "levels" / f"d{number:02}.tmx", [row.replace("S", ".") for row in PLAYABLE],
                    *[layer([[0] * 14] * 7, f"layer {index}") for index in range(40 * (number < 2))])
    return "levels"


def readout(page):
    return [int(number) for number in re.findall(r"-?\d+", page.texts("#pointer")[0])]


def cell_under(page, x, y):
    page.point((x, y))
    return readout(page)


def wait_for_map(page, name):
    page.wait_for(f"document.title.includes('{name}') && document.querySelector('#stage').ariaBusy === 'false'")


def on_screen(page, width, height):
    """A function from the pixels of a map of this size, which is fitted, to the window's."""
    [box] = page.boxes("#canvas")
    zoom = min((box["width"] - 64) / width, (box["height"] - 64) / height)
    middle = page.centre("#canvas")
    return lambda x, y: (middle[0] + (x - width / 2) * zoom, middle[1] + (y - height / 2) * zoom)


def colour_at(page, place):
    [box] = page.boxes("#canvas")
    area = f"{round(place[0] - box['x'])}, {round(place[1] - box['y'])}, 1, 1"
    return page.each("#canvas", f"[...element.getContext('2d').getImageData({area}).data]")[0][:3]


def go_to_frame(page, frame):
    page.each("#scrubber", f"(element.value = {frame}, element.dispatchEvent(new Event('input')))")


def is_in_window(box, size):
    return box["top"] >= -1 and box["bottom"] <= size[1] + 1 and box["right"] <= size[0] + 1


def test_a_folder_has_a_table_of_verdicts_and_opens_at_the_first_failure(show, folder):
    page = show(folder, status=1)
    assert page.texts("#maps a")[:3] == ["levels/a.tmx", "levels/b.tmx", "levels/c.tmx"]
    assert page.texts("#maps .badge")[:4] == ["reached", "unreachable", "unreadable", "failed"]
    passed, *failed = page.each("#maps .badge", "getComputedStyle(element).backgroundColor")
    assert set(failed) == {"rgb(255, 107, 107)"} and passed not in failed
    assert page.texts("#title") == ["levels/b.tmx"]

    page.click("#maps tr:nth-child(3)")
    wait_for_map(page, "c.tmx")
    assert "c.tmx:1" in page.texts("#findings li")[0]
    assert "could not be read" in page.texts("#no-picture")[0]
    assert page.texts("#layers label, #zoom, #findings button") == []


def test_the_filter_finds_failures_and_is_part_of_the_link(show, folder):
    page = show(folder, status=1)
    for words, count in [("errors", 14), ("FAILED d0", 10), ("start-missing", 12), ("passed", 1), ("zebra", 0)]:
        page.click("#filter")
        page.each("#filter", "element.select()")
        page.press(*words)
        assert (len(page.texts("#maps tr")), bool(page.texts("#no-match"))) == (count, count == 0), words
    page.each("#filter", "element.select()")
    page.press(*"reach")
    page.click("#failing")
    assert page.texts("#maps a") == ["levels/b.tmx"]
    page.open(page.evaluate("location.href"))
    assert page.texts("#maps a") == ["levels/b.tmx"]
    assert page.each("#filter", "element.value") == ["reach"]


def test_a_link_opens_the_same_map_after_another_is_added(show, tmp_path):
    for name in ("b", "c & d #1+é"):
        write_level(tmp_path / "levels" / f"{name}.tmx", PLAYABLE)
    page = show("levels")
    page.click("#maps tr:last-child")
    wait_for_map(page, "c & d")
    link = page.evaluate("location.hash")
    write_level(tmp_path / "levels" / "a.tmx", PLAYABLE)
    assert show("levels", link=link).texts("#title") == ["levels/c & d #1+é.tmx"]
    assert "no such map" in show("levels", link="#map=levels/gone.tmx").texts("#no-picture")[0]


def test_the_keyboard_gets_through_the_table_quickly_and_the_panel_starts_at_its_top(show, folder):
    page = show(folder, status=1, link="#map=levels/d00.tmx")
    assert page.each("#details", "(element.scrollTop = 300, element.scrollTop)") == [300]
    page.click("#filter")
    page.press("Tab", "Tab", "ArrowDown")
    wait_for_map(page, "d01.tmx")
    assert page.each("#details", "element.scrollTop") == [0]
    page.press("Tab")
    assert page.evaluate("document.activeElement.id") == "canvas"


def test_dragging_pans_and_the_wheel_zooms_about_the_pointer(show, tmp_path):
    page = show(write_level(tmp_path / "map.tmx", PLAYABLE))
    x, y = page.centre("#canvas")
    x += 10
    assert cell_under(page, x, y) == [7, 3]
    page.drag([(x, y), (x - 200, y - 100)])
    x, y = x - 200, y - 100
    assert cell_under(page, x, y) == [7, 3]
    far_before = cell_under(page, x + 300, y)
    page.turn_wheel((x, y), -400)
    assert cell_under(page, x, y) == [7, 3]
    assert cell_under(page, x + 300, y) < far_before


def test_the_readout_follows_the_arrow_keys_and_names_no_cell_off_the_map(show, tmp_path):
    page = show(write_level(tmp_path / "map.tmx", PLAYABLE))
    place = on_screen(page, 14 * 32, 7 * 32)
    assert cell_under(page, *place(100, -10)) == []
    page.drag([place(80, 80)] * 2)
    assert readout(page) == [2, 2]
    page.press("ArrowRight", "ArrowRight")
    assert readout(page)[0] > 3


@pytest.mark.parametrize("geometry, size, centre", [
    ({"orientation": "isometric"}, (256, 128), (160, 96)),
    ({"orientation": "staggered", "staggeraxis": "y", "staggerindex": "even"}, (288, 80), (256, 48)),
    ({"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd", "hexsidelength": 32}, (208, 144),
     (176, 96))
], ids=["isometric", "staggered", "hexagonal"])
def test_the_readout_names_cells_that_are_not_squares(show, tmp_path, geometry, size, centre):
    page = show(write_map(tmp_path / "map.tmx", tileset(), layer([[1] * 4] * 4), width=4, height=4, tilewidth=64,
                          tileheight=32, **geometry), "--plain")
    place = on_screen(page, *size)
    assert cell_under(page, *place(*centre)) == [3, 2]
    assert cell_under(page, *place(2, 2)) == []


def test_each_switch_takes_its_part_out_of_the_picture_and_puts_it_back(show, tmp_path):
    page = show(write_level(tmp_path / "map.tmx", PLAYABLE, objects(thing("", 100, 20), name="notes", visible=0)))
    whole = page.evaluate(PICTURE)
    for switch in [f"#layers label:nth-child({number})" for number in (1, 2, 3)] + ["#features label:first-child"]:
        page.click(switch)
        assert page.evaluate(PICTURE) != whole, switch
        page.click(switch)
        assert page.evaluate(PICTURE) == whole, switch


def test_a_finding_jumps_to_its_place(show, tilec, tmp_path):
    source = write_level(tmp_path / "map.tmx", IMPOSSIBLE)
    page = show(source, status=1)
    page.click("#findings button")
    assert cell_under(page, *page.centre("#canvas")) == tilec.report("smoke", source)[0]["findings"][0]["cell"]


def test_a_soft_lock_chooses_its_replay(show, root):
    page = show(root / "samples" / "broken" / "soft-lock.tmx")
    chosen = "element.selectedOptions[0].text"
    assert page.each("#run", chosen)[0].startswith("To the goal")
    page.click("#findings button")
    assert page.each("#run", chosen)[0].startswith("Into a trap")
    assert colour_at(page, page.centre("#canvas")) == WHITE


def test_badges_do_not_cover_each_other(show, tmp_path):
    goals = objects(*(at("goal", column, 8) for column in range(4, 8)))
    page = show(write_level(tmp_path / "map.tmx", ["." * 40] * 8 + [".S.G" + "." * 36, "#" * 40], goals))
    boxes = page.boxes("#badges > *")
    assert len(boxes) == 6
    for a, b in itertools.combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


def test_two_fingers_zoom_and_one_pans(show, tmp_path):
    page = show(write_level(tmp_path / "map.tmx", PLAYABLE), size=UPRIGHT)
    x, y = page.centre("#canvas")

    def column_at(offset):
        page.drag([(x + offset, y)] * 2, device="touch")
        return readout(page)[0]

    assert (column_at(-160), column_at(160)) == (0, 13)
    page.drag([(x - 30, y), (x - 120, y)], [(x + 30, y), (x + 120, y)], device="touch")
    assert (column_at(-160), column_at(160)) == (5, 8)
    page.drag([(x + 100, y), (x - 100, y)], device="touch")
    assert column_at(-160) == 7


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_on_a_phone_the_table_has_rows_and_a_tap_brings_the_picture_into_view(show, folder, size):
    page = show(folder, status=1, size=size)
    assert page.boxes("nav .scroll")[0]["height"] > 3 * page.boxes("#maps tr")[0]["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    for target in ("#findings button", "#maps tr"):
        page.click(target, device="touch")
        [picture] = page.boxes("#canvas")
        assert is_in_window(picture, size) and picture["height"] > 180, target


def test_the_replay_has_the_frames_of_the_smoke_test_and_plays_to_its_end(show, tilec, tmp_path):
    source = write_level(tmp_path / "map.tmx", PLAYABLE)
    frames = sum(step["frames"] for step in tilec.report("smoke", source)[0]["smoke"][0]["replay"])
    page = show(source)
    at_start = page.evaluate(PICTURE)
    page.click("#scrubber")
    assert page.evaluate("document.querySelector('#scrubber').valueAsNumber") == pytest.approx(frames / 2, abs=3)
    assert page.evaluate(PICTURE) != at_start
    page.each("#speed", "element.value = 4")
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
    assert colour_at(page, page.centre("#canvas")) == [0, 255, 0]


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


def test_in_a_replay_things_move_blink_and_break_and_the_body_crouches_and_dashes(show, game):
    def mover(kind, y, **values):
        return thing(kind, 32, y, 32, 16, props({"path": ("object", y), "speed": 120, **values})) + \
            path("", f"32,{y} 400,{y}", id=y)

    things = objects(mover("moving-platform", 8), mover("hazard", 40),
                     at("breakable", 4, 5, props({"breaks_by": "dash"})),
                     at("hazard", 12, 1, props({"on_time": 0.1, "off_time": 0.1})))
    game.level(["." * 14] * 3 + ["#" * 14, "....#########.", ".S..........G.", "#" * 14], things)
    game.settings("[player]\nheight = 44\ncrouch_height = 20\ndash_speed = 300\njump_speed = 0")
    page = show(game.file)
    place, empty = on_screen(page, 14 * 32, 7 * 32), [0x1d, 0x24, 0x30]
    platform, hazard, blinking = [0x5e, 0xea, 0xd4], [0xff, 0x7a, 0x59], [0xff, 0x9f, 0xb0]

    def colours(frame, *places):
        go_to_frame(page, frame)
        return [colour_at(page, place(*each)) for each in places]

    assert colours(25, (98, 12), (98, 44), (40, 44), (400, 40)) == [platform, hazard, empty, blinking]
    assert colours(31, (110, 12), (400, 40)) == [platform, empty]
    assert colours(1, (144, 165)) != [empty]
    assert colours(9999, (144, 165)) == [empty]

    keys = [press["keys"] for press in game.report()["smoke"][0]["replay"] for _ in range(press["frames"])]
    go_to_frame(page, next(frame for frame, held in enumerate(keys) if "X" in held))
    assert "dash" in page.texts("kbd.held")
    go_to_frame(page, len(keys) - 15)
    tunnel = range(160, 400, 8)
    assert WHITE in [colour_at(page, place(x, 176)) for x in tunnel]
    assert WHITE not in [colour_at(page, place(x, 166)) for x in tunnel]
