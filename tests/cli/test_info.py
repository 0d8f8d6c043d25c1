"""tilec info."""

import json

from sketches import FLIP_X, PLAYABLE, element, layer, tileset, write_level, write_map, write_noise


def info(tilec, *arguments):
    return json.loads(tilec("info", *arguments, "--report", "json").stdout)["files"][0]


def test_size_layers_objects_and_roles(tilec, tmp_path):
    found = info(tilec, write_level(tmp_path / "map.tmx", PLAYABLE))
    assert (found["width"], found["height"], found["tile_width"], found["mode"]) == (14, 7, 32, "platformer")
    assert [(each["name"], each["type"], each["count"]) for each in found["layers"]] == [
        ("ground", "tiles", 14), ("markers", "objects", 2)]
    assert found["objects"] == {"goal": 1, "start": 1}
    assert (found["starts"], found["goals"]) == ([[1, 5]], [[12, 5]])
    assert {each["role"] for each in found["roles"]} == {"solid", "hazard", "start", "goal"}
    assert {"role": "start", "selector": "class:start", "reason": "tilec's own word", "count": 1} in found["roles"]


def test_flipped_tiles_tile_objects_and_animation_frames_are_used(tilec, tmp_path):
    write_noise(tmp_path / "sheet.png")
    animated = element("tile", element("animation", element("frame", tileid=9, duration=100)), id=0)
    source = write_map(tmp_path / "map.tmx", tileset(animated), tileset(firstgid=17, name="spare"),
                       layer([[1, 2 + FLIP_X, 0, 0]] * 3), element("objectgroup", element("object", gid=16)))
    sheet, spare = info(tilec, source)["tilesets"]
    assert (sheet["used"], sheet["used_ranges"]) == (4, [[0, 1], [9, 9], [15, 15]])
    assert (sheet["unused"], sheet["unused_ranges"]) == (12, [[2, 8], [10, 14]])
    assert (spare["used"], spare["unused"]) == (0, 16)
    assert "12 unused (2-8, 10-14)" in tilec("info", source).stdout


def test_the_player_is_scaled_to_the_tiles_but_for_what_is_set(tilec, tmp_path):
    player = info(tilec, write_map(tmp_path / "map.tmx"), "--set", "player.jump_speed=300", "--set",
                  "player.air_jumps=1")["player"]
    assert {"width": 12, "gravity": 490, "jump_speed": 300, "air_jumps": 1}.items() <= player.items()


def test_the_sections_add_up_to_the_level_file(tilec, tmp_path):
    source = write_level(tmp_path / "map.tmx", PLAYABLE)
    tilec("convert", source, "-o", "map.tlvl")
    for path in (source, "map.tlvl"):
        sizes = info(tilec, path)["level_file"]
        assert sizes["bytes"] == sum(sizes["sections"].values()) == (tmp_path / "map.tlvl").stat().st_size


def test_an_ambiguous_word_comes_with_its_settings_line(tilec, tmp_path):
    source = write_map(tmp_path / "map.tmx", element("objectgroup", element("object", type="spawn")))
    assert {"role": "start", "selector": "class:spawn"} in info(tilec, source)["candidates"]
    assert '"class:spawn"' in tilec("info", source).stdout


def test_names_cannot_command_the_terminal(tilec, tmp_path):
    text = tilec("info", write_level(tmp_path / "map.tmx", PLAYABLE, layer_name="a&#27;[2Jb")).stdout
    assert "[2Jb" in text and "\x1b" not in text


def test_one_unreadable_map_does_not_stop_the_others(tilec, tmp_path):
    (tmp_path / "a.tmx").write_text("<map")
    write_level(tmp_path / "b.tmx", PLAYABLE)
    broken, good = json.loads(tilec("info", ".", "--json", status=1).stdout)["files"]
    assert broken["findings"][0]["code"] == "syntax-error" and good["width"] == 14
