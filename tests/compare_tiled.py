"""Compares tilec with `tiled --export-map`, by meaning.

Usage: /usr/bin/python3 tests/compare_tiled.py [--tilec BINARY] [MAP...]
Without maps it takes all of ../shared/corpus. Tiled's export of each map is held against three things: tilec's JSON
level, Tiled's export of the TMX that tilec wrote, and that of the JSON that tilec wrote, embedded and detached.
"""

import argparse
import base64
import collections
import csv
import ctypes
import ctypes.util
import json
import math
import os
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
NUMBER_BITS = 0x0FFFFFFF
LEVEL_ROUNDING = 1e-4  # A level gives lengths to four decimals.
WRITE_BACK = {"tmx": [], "tmj": ["--embed-tilesets", "--detach-templates"]}

# How a file is stored; ids, which Tiled and tilec hand out differently where an old map has none; and columns, which
# only tilec works out when the image is missing.
STORAGE = {"encoding", "compression", "tiledversion", "version", "nextlayerid", "nextobjectid", "id", "columns"}


class Some(dict):
    """Members that must be there, though others may be too."""


class Anything:
    """Stands for a value that Tiled 1.8 is known to lose."""


def differences(expected, actual, tolerance=0, where=""):
    if isinstance(expected, Anything):
        return
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key in expected if isinstance(expected, Some) else expected.keys() | actual.keys():
            yield from differences(expected.get(key), actual.get(key), tolerance, f"{where}/{key}")
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, (one, other) in enumerate(zip(expected, actual)):
            yield from differences(one, other, tolerance, f"{where}/{index}")
    elif {type(expected), type(actual)} in ({float}, {int, float}):
        if not math.isclose(expected, actual, abs_tol=tolerance):
            yield f"{where}: Tiled has {expected}, tilec {actual}"
    elif expected != actual:
        yield f"{where}: Tiled has {expected!r:.100}, tilec {actual!r:.100}"


def tiled_export(source, out):
    """Nothing if Tiled fails, or hangs, as it does on cut-off zlib data."""
    command = ["tiled", "--embed-tilesets", "--detach-templates", "--export-map", "json", source, out]
    try:
        subprocess.run(command, check=True, capture_output=True, timeout=60,
                       env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    except subprocess.SubprocessError:
        return None
    return json.loads(out.read_text())


def gids_of(part, compression):
    count = part["width"] * part["height"]
    if isinstance(part["data"], list):
        return part["data"]
    data = base64.b64decode(part["data"])
    if compression == "zstd":
        room = ctypes.create_string_buffer(4 * count)
        zstd = ctypes.CDLL(ctypes.util.find_library("zstd"))
        zstd.ZSTD_decompress(room, ctypes.c_size_t(len(room)), data, ctypes.c_size_t(len(data)))
        data = room.raw
    elif compression:
        data = zlib.decompress(data, wbits=zlib.MAX_WBITS | 32)
    return struct.unpack(f"<{count}I", data)


def tiled_cells(layer):
    return {(part["x"] + index % part["width"], part["y"] + index // part["width"]): gid
            for part in layer.get("chunks", [layer])
            for index, gid in enumerate(gids_of(part, layer.get("compression"))) if gid & NUMBER_BITS}


def level_cells(layer, origin):
    return {(part["origin"][0] + x, part["origin"][1] + y): gid
            for part in [{"origin": origin, "rows": layer.get("rows", [])}, *layer.get("chunks", [])]
            for y, row in enumerate(part["rows"]) for x, gid in enumerate(row) if gid & NUMBER_BITS}


def tile_of(gid, first_gids):
    """Which tileset, which tile and which flips: Tiled renumbers gids when it saves."""
    number = gid & NUMBER_BITS
    index = sum(first <= number for first in first_gids) - 1
    return (index, number - first_gids[index], gid >> 28) if number else None


class Export:
    """What Tiled's export says that a level should hold."""

    def __init__(self, export, has_custom_types, has_classes):
        self.export = export
        self.first_gids = [tileset["firstgid"] for tileset in export["tilesets"]]
        self.tiles = [{tile["id"]: tile for tile in tileset.get("tiles", [])} for tileset in export["tilesets"]]
        self.has_custom_types, self.has_classes = has_custom_types, has_classes

    def value(self, value):
        """Tiled 1.8 reads no project, so it knows no defaults."""
        if not isinstance(value, dict):
            return value
        return (Some if self.has_custom_types else dict)((name, self.value(each)) for name, each in value.items())

    def properties(self, *owners):
        return self.value({each["name"]: Anything() if each["value"] in ("", None, []) else each["value"]
                           for owner in owners for each in owner.get("properties", [])})

    def class_of(self, *owners):
        names = [owner["type"] for owner in owners if owner.get("type")]
        return Anything() if self.has_classes else names[-1] if names else ""

    def object(self, each, offset):
        tile = tile_of(each.get("gid", 0), self.first_gids)
        owners = [self.tiles[tile[0]].get(tile[1], {}), each] if tile else [each]
        shapes = [shape for shape in ("ellipse", "point", "polygon", "polyline", "text") if shape in each]
        projected = self.export["orientation"] == "isometric"
        return {"name": each["name"], "class": self.class_of(*owners), "tile": tile,
                "shape": "tile" if tile else shapes[0] if shapes else "rectangle",
                "position": [each[axis] + (0 if projected else by) for axis, by in zip("xy", offset)],
                "size": [each[side] or (Anything() if tile else 0) for side in ("width", "height")],
                "points": [[point["x"], point["y"]] for point in each.get("polygon", each.get("polyline", []))],
                "text": each.get("text", {}).get("text"), "rotation": each["rotation"], "visible": each["visible"],
                "properties": self.properties(*owners)}

    def layers(self, layers, groups=()):
        for layer in layers:
            chain = [*groups, layer]
            if layer["type"] == "group":
                yield from self.layers(layer["layers"], chain)
                continue
            offset = [sum(each.get(key, 0) for each in chain) for key in ("offsetx", "offsety")]
            cells = tiled_cells(layer) if layer["type"] == "tilelayer" else {}
            yield {"names": [each["name"] for each in chain], "offset": offset, "properties": self.properties(layer),
                   "visible": all(each["visible"] for each in chain),
                   "opacity": math.prod(each["opacity"] for each in chain),
                   "cells": {cell: tile_of(gid, self.first_gids) for cell, gid in cells.items()},
                   "objects": [self.object(each, offset) for each in layer.get("objects", [])]}

    def meaning(self):
        def tile(each):
            return {"class": self.class_of(each), "properties": self.properties(each),
                    "frames": [[frame["tileid"], frame["duration"]] for frame in each.get("animation", [])],
                    "shapes": len(each.get("objectgroup", {}).get("objects", []))}

        def has_data(each):
            return each.keys() & {"type", "properties", "animation"} or each.get("objectgroup", {}).get("objects")

        return {"grid": [self.export[key] for key in ("orientation", "tilewidth", "tileheight")],
                "properties": self.properties(self.export), "layers": list(self.layers(self.export["layers"])),
                "tiles": [Some((str(id), tile(each)) for id, each in tiles.items() if has_data(each))
                          for tiles in self.tiles]}


def level_meaning(level):
    first_gids = [tileset["first_gid"] for tileset in level["tilesets"]]

    def object_of(each):
        points = each.get("points", [])
        return {"name": each["name"], "class": each["class"], "tile": tile_of(each.get("gid", 0), first_gids),
                "shape": each["shape"].replace("capsule", "rectangle"),
                "position": each.get("map_position", each.get("position", each["bounds"][:2])),
                "size": each.get("size", [0, 0] if points else each["bounds"][2:]), "points": points,
                "text": each.get("text", {}).get("text"), "rotation": each.get("rotation", 0),
                "visible": each.get("visible", True), "properties": each.get("properties", {})}

    def layer_of(each):
        return {"names": [*each["groups"], each["name"]], "offset": each["offset"],
                "properties": each.get("properties", {}), "visible": each["visible"], "opacity": each["opacity"],
                "cells": {cell: tile_of(gid, first_gids) for cell, gid in level_cells(each, level["origin"]).items()},
                "objects": [object_of(one) for one in each.get("objects", [])]}

    def tile(each):
        return {"class": each.get("class", ""), "properties": each.get("properties", {}),
                "frames": [[frame["tile"], frame["duration"]] for frame in each.get("animation", [])],
                "shapes": len(each.get("shapes", []))}

    return {"grid": [level[key] for key in ("orientation", "tile_width", "tile_height")],
            "properties": level["properties"], "layers": [layer_of(each) for each in level["layers"]],
            "tiles": [{id: tile(each) for id, each in tileset["tiles"].items()} for tileset in level["tilesets"]]}


def comparable(part, has_classes):
    """All of an export but how it is stored. Tiled 1.8 drops a `class`, but reads the `type` that tilec writes."""
    if isinstance(part, list):
        return [comparable(each, has_classes) for each in part]
    if not isinstance(part, dict):
        return part
    if part.get("value", 0) in ("", None, {}) or isinstance(part.get("value"), list):
        return {"name": part["name"]}  # From TMX, Tiled 1.8 loses lists, and the type of an empty colour or class.
    is_object, is_tile = "rotation" in part, "id" in part and "name" not in part
    ignored = STORAGE - {"id"} if is_tile else STORAGE
    if has_classes and (is_object or is_tile):
        ignored = ignored | {"type"}
    if part.get("type") == "tilelayer":
        part = {**part, "data": tiled_cells(part), "chunks": None}
    if has_classes and "tiles" in part:
        part = {**part, "tiles": [tile for tile in part["tiles"] if tile.keys() - {"id", "type"}] or None}
    return {key: each if key in ("data", "value") else comparable(each, has_classes)
            for key, each in part.items() if key not in ignored}


def compare(binary, path, folder):
    """The differences in each of the three comparisons, or the reason why there can be none."""
    def convert(name, *options):
        command = [binary, "convert", path, "-o", folder / name, "--mode", "scenery", *options]
        return subprocess.run(command, capture_output=True).returncode == 0

    if not convert("map.level.json", "--depfile", folder / "map.d"):
        return "refused by tilec"
    export = tiled_export(path, folder / "tiled.json")
    if export is None:
        return "not exported by Tiled"

    names = (folder / "map.d").read_text().replace("\\\n", "").replace("\\ ", "\0").split()
    sources = [Path(name.replace("\0", " ")) for name in names if not name.endswith(":")]
    texts = [source.read_bytes() for source in sources if source.suffix not in (".png", ".tiled-project")]
    has_classes = any(b' class="' in text or b'"class":' in text for text in texts)
    has_types = any(source.suffix == ".tiled-project" or source.name == "objecttypes.xml" for source in sources)
    level = json.loads((folder / "map.level.json").read_text())
    expected = Export(export, has_types, has_classes).meaning()
    results = {"read": list(differences(expected, level_meaning(level), LEVEL_ROUNDING))}
    for format, options in WRITE_BACK.items():
        again = convert(f"back.{format}", *options) and tiled_export(folder / f"back.{format}", folder / "again.json")
        results[format] = list(differences(comparable(export, has_classes), comparable(again, has_classes)))
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tilec", type=Path, default=ROOT / "build" / "tilec")
    parser.add_argument("maps", nargs="*", type=Path)
    arguments = parser.parse_args()
    maps = arguments.maps
    if not maps:
        with open(CORPUS / "maps.tsv") as table:
            maps = [CORPUS / row["path"] for row in csv.DictReader(table, delimiter="\t")]

    counts = collections.Counter()
    for path in maps:
        with tempfile.TemporaryDirectory() as folder:
            results = compare(arguments.tilec, path.resolve(), Path(folder))
        if isinstance(results, str):
            print(f"{path}: {results}", flush=True)
            counts[results] += 1
            continue
        for name, found in results.items():
            counts[f"{name}: {'different' if found else 'the same'}"] += 1
            for difference in found[:3]:
                print(f"{path}: {name}: {difference}", flush=True)
    for outcome, count in sorted(counts.items()):
        print(f"{count:4} {outcome}")
    return 1 if any(outcome.endswith("different") for outcome in counts) else 0


if __name__ == "__main__":
    sys.exit(main())
