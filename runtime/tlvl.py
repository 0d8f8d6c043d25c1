"""Reads the levels that tilec writes. Copy this file into your game: it needs only Python 3.9's standard library.

    level = tlvl.load("cave.tlvl")
    for row in level.cells(level.layer("ground")): ...
    for thing in level.layer("things")["objects"]: ...

A level is made of plain dicts and lists, just as `json.load` gives the JSON level, except that `rows` is a Grid, which
decodes only what you ask of it. docs/level-format.md specifies the bytes, and schemas/level.schema.json the fields.
"""

from __future__ import annotations

import math
import os
import struct
import zlib
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

VERSION = 1

# The flags above a gid's tile number. Transpose first, then mirror. On hexagonal maps mirror first, and then
# FLIP_DIAGONAL turns by 60 degrees and TURN_120 by 120.
FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28

# The values of the collision grid.
EMPTY, SOLID, PLATFORM, HAZARD, LADDER, MIXED = range(6)

# The most that Level.cells returns at once. No finite map has more.
MAX_CELLS = 1 << 27

Record = dict[str, Any]

_WORDS = [""] + """
format version orientation width height tile_width tile_height origin mode render_order properties starts goals coins
springs teleports gates moving_platforms tilesets layers collision type id name class groups offset visible opacity
parallax draw_order objects rows boxes shapes kind shape gid bounds position size rotation points outline closed cell
object first_gid image image_size columns tile_count tiles animation tile duration property_types tilec-level
orthogonal platformer top-down scenery right-down topdown rectangle polygon polyline point ellipse solid platform
hazard ladder color file background margin spacing probability wang_sets colors group repeat index transparent speed
start goal true
""".split()
_HEADER = struct.Struct("<4sBII")
_NUMBER_MASK, _CELL_MASK = TURN_120 - 1, (1 << 32) - 1
_BLOCK_SIDE, _MASK_BITS = 256, 56
_MAX_SIDE, _MAX_DEPTH, _MAX_VALUES, _MAX_INFLATED = 1 << 22, 100, 1 << 25, 1 << 28


class LevelError(ValueError):
    """The file cannot be read; the message says why."""


class Area(NamedTuple):
    """Whole cells, or whole pixels of an image. pygame takes it as a Rect."""

    x: int
    y: int
    width: int
    height: int


class Tile(NamedTuple):
    """What a gid stands for."""

    tileset: Record
    id: int  # Within the tileset.
    data: Record  # Its class, properties, animation and shapes; empty if it has none.
    image: str  # A path from the level's folder.
    pixels: Area  # Within that image.


def _require(condition: bool) -> None:
    if not condition:
        raise LevelError("the level breaks the rules of the format")


def _signed(number: int) -> int:
    return ~(number >> 1) if number & 1 else number >> 1


class _Bytes:
    """Reads front to back."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def left(self) -> int:
        return len(self.data) - self.at

    def take(self, count: int) -> bytes:
        _require(count <= self.left())
        self.at += count
        return self.data[self.at - count:self.at]

    def byte(self) -> int:
        if self.at == len(self.data):
            _require(False)
        self.at += 1
        return self.data[self.at - 1]

    def varint(self) -> int:
        value = shift = 0
        while (byte := self.byte()) >= 128:
            value |= (byte & 127) << shift
            shift += 7
            _require(shift < 63)
        return value | byte << shift


class _BlockReader:
    """Turns one block's runs into cells."""

    def __init__(self, data: bytes, width: int) -> None:
        self.source = _Bytes(data)
        self.width = width
        self.cells = array("I")
        self.palette = [0]
        self.stride = 0

    def read(self, count: int) -> array[int]:
        source, cells = self.source, self.cells
        distance = 2 * self.width
        while source.left():
            length, run = divmod(source.byte(), 8)
            length += 1 + (source.varint() if length == 31 else 0)
            _require(len(cells) + length <= count)
            if run <= 1:
                cells.extend(array("I", [self.gid() if run else 0]) * length)
            elif run == 2:
                first = self.gid()
                cells.extend([gid & _CELL_MASK for gid in range(first, first + length)])
            elif run == 3:
                for _ in range(length):
                    cells.append(self.gid())
            elif run <= 5:
                self.copy(length, self.width, self.stride if run == 5 else 0)
            else:
                distance = source.varint() if run == 6 else distance
                self.copy(length, distance, 0)
        return cells + array("I", [0]) * (count - len(cells))

    def copy(self, length: int, distance: int, added: int) -> None:
        cells = self.cells
        _require(0 < distance <= len(cells))
        if added:
            for _ in range(length):
                cells.append((cells[-distance] + added) & _CELL_MASK)
        else:
            start = len(cells) - distance
            cells.extend((cells[start:start + length] * (length // distance + 1))[:length])

    def gid(self) -> int:
        code = self.source.varint()
        if code & 1:
            flips = 0
            if code == 1:
                flips = self.source.byte() & 15
                code = self.source.varint()
            gid = flips << 28 | (self.palette[-1] + _signed(code >> 1)) & _NUMBER_MASK
            self.palette.append(gid)
        else:
            _require(code >> 1 < len(self.palette))
            gid = self.palette[code >> 1]
        above = self.cells[-self.width] if len(self.cells) >= self.width else 0
        if above and 2 <= (gid - above) & _CELL_MASK <= 256:
            self.stride = (gid - above) & _CELL_MASK
        return gid


class Grid:
    """The `rows` of a layer. It decodes a block when it is first needed, and keeps it."""

    def __init__(self, width: int, height: int, blocks: list[bytes]) -> None:
        self.width = width
        self.height = height
        self._blocks = blocks
        self._decoded: dict[int, array[int]] = {}

    def __len__(self) -> int:
        return self.height

    def __getitem__(self, y: int) -> list[int]:
        rows = [[0] * self.width]
        self.paste(rows, Area(0, range(self.height)[y], self.width, 1))
        return rows[0]

    def __iter__(self) -> Iterator[list[int]]:
        return (self[y] for y in range(self.height))

    def paste(self, rows: list[list[int]], wanted: Area) -> None:
        """Copies the cells that the grid has in `wanted` into `rows`, which stand for all of `wanted`."""
        for top, first_y, end_y in _spans(wanted.y, wanted.height, self.height):
            for left, first_x, end_x in _spans(wanted.x, wanted.width, self.width):
                cells, width = self._block(left, top)
                for y in range(first_y, end_y):
                    start = (y - top) * width - left
                    rows[y - wanted.y][first_x - wanted.x:end_x - wanted.x] = cells[start + first_x:start + end_x]

    def _block(self, left: int, top: int) -> tuple[array[int], int]:
        width, height = min(_BLOCK_SIDE, self.width - left), min(_BLOCK_SIDE, self.height - top)
        index = top // _BLOCK_SIDE * _blocks_along(self.width) + left // _BLOCK_SIDE
        if index not in self._decoded:
            self._decoded[index] = _BlockReader(self._blocks[index], width).read(width * height)
        return self._decoded[index], width


def _blocks_along(cells: int) -> int:
    return (cells + _BLOCK_SIDE - 1) // _BLOCK_SIDE


def _spans(start: int, length: int, size: int) -> Iterator[tuple[int, int, int]]:
    """Along one axis: where each block that a span touches begins, and the span's first cell and end within it."""
    first, end = max(start, 0), min(start + length, size)
    while first < end:
        block = first - first % _BLOCK_SIDE
        yield block, first, min(block + _BLOCK_SIDE, end)
        first = block + _BLOCK_SIDE


class _ValueReader:
    """Turns the values section into a tree. None stands for no base."""

    def __init__(self, strings: bytes, values: bytes, cells: bytes) -> None:
        *texts, rest = strings.split(b"\xff")
        _require(not rest)
        self.strings = [text.decode(errors="replace") for text in texts]
        self.strings_used = 0
        self.source = _Bytes(values)
        self.cells = _Bytes(cells)
        self.unit = self.source.varint()
        self.shapes: list[list[str]] = []
        self.ids: set[str] = set()  # The keys of kind 2.
        self.remembered: Record = {}
        self.count = 0

    def root(self) -> Record:
        root: Record = self.value(None, 0)
        _require(isinstance(root, dict) and not self.source.left() and not self.cells.left())
        return root

    def value(self, base: Any, depth: int) -> Any:
        number, tag = divmod(self.source.varint(), 8)
        _require(depth <= _MAX_DEPTH)
        if tag == 0:
            return self.special(number, base, depth)
        if tag <= 2:
            return (base if type(base) is int else 0) + _signed(number) * (self.unit if tag == 2 else 1)
        if tag == 3:
            return _signed(number >> 3) / 10.0 ** (number & 7)
        if tag == 4:
            return self.string(number)
        if tag == 5:
            self.spend(number)
            items: list[Any] = []
            for _ in range(number):
                items.append(self.value(items[-1] if items else None, depth + 1))
            return items
        if tag == 6:
            return self.record(self.shape(number), self.source.varint(), depth)
        if isinstance(base, dict):
            return self.record(list(base), number, depth)
        _require(isinstance(base, list))
        self.spend(len(base))
        return [self.member(item, index, number, depth) for index, item in enumerate(base)]

    def special(self, number: int, base: Any, depth: int) -> Any:
        if number == 0:
            return self.copy(base, depth)
        if number <= 2:
            return number == 2
        if number <= 4:
            value = struct.unpack("<q" if number == 3 else "<d", self.source.take(8))[0]
            _require(math.isfinite(value))
            return value
        return self.grid() if number == 5 else self.word(number - 6)

    def copy(self, value: Any, depth: int) -> Any:
        """A game may change one object's properties, so no two share them."""
        if not isinstance(value, (list, dict)):
            _require(value is not None)
            return value
        _require(depth <= _MAX_DEPTH)
        self.spend(len(value))
        if isinstance(value, list):
            return [self.copy(item, depth + 1) for item in value]
        return {key: self.copy(item, depth + 1) for key, item in value.items()}

    def spend(self, count: int) -> None:
        self.count += count
        _require(self.count <= _MAX_VALUES)

    def word(self, index: int) -> str:
        _require(0 <= index < len(_WORDS))
        return _WORDS[index]

    def string(self, number: int) -> str:
        if number == 0:
            number = self.strings_used = self.strings_used + 1
        _require(number <= len(self.strings))
        return self.strings[number - 1]

    def member(self, base: Any, index: int, mask: int, depth: int) -> Any:
        return self.value(base, depth + 1) if index >= _MASK_BITS or mask >> index & 1 else self.copy(base, depth + 1)

    def record(self, keys: list[str], mask: int, depth: int) -> Record:
        self.spend(len(keys))
        record: Record = {}
        value = None
        for index, (key, base) in enumerate([(key, self.remembered.get(key)) for key in keys]):
            value = record[key] = self.member(value if base is None else base, index, mask, depth)
        self.remembered.update((key, value) for key, value in record.items() if key not in self.ids)
        return record

    def shape(self, number: int) -> list[str]:
        if number > 0:
            _require(number <= len(self.shapes))
            return self.shapes[number - 1]
        keys = []
        word = tile_id = 0
        for _ in range(self.source.varint()):
            step, kind = divmod(self.source.varint(), 4)
            if kind == 0:
                word += _signed(step)
                keys.append(self.word(word))
            elif kind == 1:
                keys.append(self.string(step))
            else:
                _require(kind == 2)
                tile_id += _signed(step)
                keys.append(str(tile_id))
                self.ids.add(keys[-1])
        self.shapes.append(keys)
        return keys

    def grid(self) -> Grid:
        width, height = self.source.varint(), self.source.varint()
        _require(max(width, height) <= _MAX_SIDE)
        count = _blocks_along(width) * _blocks_along(height)
        return Grid(width, height, [self.cells.take(self.cells.varint()) for _ in range(count)])


def _inflated(data: bytes) -> bytes:
    if data.startswith(b"\x28\xb5\x2f\xfd"):
        raise LevelError("the level is compressed with zstd, and must be inflated first")
    if not data.startswith((b"\x78\x01", b"\x78\x9c", b"\x78\xda", b"\x1f\x8b")):
        return data
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        plain = inflater.decompress(data, _MAX_INFLATED)
    except zlib.error as error:
        raise LevelError("the level was altered: it does not inflate") from error
    if not inflater.eof:
        raise LevelError("the level inflates past 256 MB" if inflater.unconsumed_tail else "the level is cut off")
    if inflater.unused_data:
        raise LevelError("the level has stray bytes after its end")
    return plain


def _sections(data: bytes) -> dict[int, bytes]:
    if not b"TLVL".startswith(data[:4]):
        raise LevelError("the file is not a tilec level")
    if len(data) < _HEADER.size:
        raise LevelError("the level is cut off")
    _, version, size, checksum = _HEADER.unpack_from(data)
    if version > VERSION:
        raise LevelError("the level is in a newer version of the format")
    if size != len(data):
        raise LevelError("the level is cut off" if size > len(data) else "the level has stray bytes after its end")
    source = _Bytes(data[_HEADER.size:])
    if version != VERSION or checksum != zlib.crc32(source.data):
        raise LevelError("the level was altered: its checksum is wrong")
    sections = {}
    while source.left():
        section = source.varint()
        sections[section] = source.take(source.varint())
    return sections


def _require_fields(record: Any, required: Record, optional: Record | None = None) -> None:
    """Each field is given with its type or, for a list of whole numbers, with its length."""
    _require(isinstance(record, dict) and required.keys() <= record.keys())
    for key, kind in {**required, **(optional or {})}.items():
        if key in record and isinstance(kind, int):
            _require(type(record[key]) is list and [type(item) for item in record[key]] == [int] * kind)
        elif key in record:
            _require(type(record[key]) is kind)


def _require_structure(root: Record) -> None:
    """Checks the level's own fields, and all that the methods of Level rely on."""
    _require_fields(root, {
        "origin": 2, "properties": dict, "collision": dict,
        **dict.fromkeys(["format", "orientation", "mode", "render_order"], str),
        **dict.fromkeys(["version", "width", "height", "tile_width", "tile_height"], int),
        **dict.fromkeys(["starts", "goals", "coins", "springs", "teleports", "gates", "moving_platforms", "tilesets",
                         "layers"], list)})
    _require_fields(root, {}, dict.fromkeys(["moving_hazards", "breakables", "zones", "turning_walls", "goal_needs"],
                                            list))
    _require(0 <= root["width"] <= _MAX_SIDE and 0 <= root["height"] <= _MAX_SIDE)
    for layer in root["layers"]:
        _require_fields(layer, {"type": str, "name": str, "properties": dict}, {"objects": list})
    for layer in root["collision"], *root["layers"]:
        _require_fields(layer, {}, {"rows": Grid, "origin": 2, "chunks": list})
        for chunk in layer.get("chunks", []):
            _require_fields(chunk, {"rows": Grid, "origin": 2})
    for tileset in root["tilesets"]:
        sizes = dict.fromkeys(["first_gid", "columns", "tile_width", "tile_height"], int)
        _require_fields(tileset, {**sizes, "tiles": dict}, {"image": str, "margin": int, "spacing": int})
        for tile in tileset["tiles"].values():
            _require_fields(tile, {}, {"image": str, "part": 4, "image_size": 2})


@contextmanager
def _within_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise LevelError("there is not enough memory for the level") from None


class Level:
    """A level, from the bytes of a .tlvl, which may be compressed with zlib. Raises LevelError."""

    def __init__(self, data: bytes) -> None:
        with _within_memory():
            sections = _sections(_inflated(data))
            self.root = _ValueReader(sections.get(0, b""), sections.get(1, b""), sections.get(2, b"")).root()
        _require_structure(self.root)

    def __getitem__(self, key: str) -> Any:
        """Any field of the JSON level: level["properties"], level["starts"][0], level["collision"]["boxes"]."""
        return self.root[key]

    @property
    def area(self) -> Area:
        """The columns and rows of the level. They start at 0, unless the map is infinite."""
        x, y = self["origin"]
        return Area(x, y, self["width"], self["height"])

    def layer(self, name: str) -> Record:
        """The first layer of that name. Raises KeyError if there is none."""
        layers: list[Record] = self["layers"]
        for layer in layers:
            if layer["name"] == name:
                return layer
        raise KeyError(name)

    def cells(self, layer: Record, wanted: tuple[int, int, int, int] | None = None) -> list[list[int]]:
        """The rows of a tile layer or of level["collision"], within `wanted`. Cells outside the level are 0.

        Raises LevelError for more than MAX_CELLS. A small infinite map can have such an `area`, if its chunks are far
        apart: walk it with `areas`.
        """
        x, y, width, height = self.area if wanted is None else wanted
        if width * height > MAX_CELLS:
            raise LevelError(f"{width} x {height} cells are too many at once; ask for each of the layer's areas")
        with _within_memory():
            rows = [[0] * width for _ in range(height)]
            for grid, at in self._grids(layer):
                grid.paste(rows, Area(x - at.x, y - at.y, width, height))
        return rows

    def areas(self, layer: Record) -> list[Area]:
        """The rectangles in which the layer stores cells. All its other cells are 0."""
        return [at for _, at in self._grids(layer)]

    def _grids(self, layer: Record) -> Iterator[tuple[Grid, Area]]:
        for piece in [layer, *layer.get("chunks", [])]:
            if "rows" in piece:
                left, top = piece.get("origin", self["origin"])
                yield piece["rows"], Area(left, top, piece["rows"].width, piece["rows"].height)

    def tile(self, gid: int) -> Tile | None:
        """None if the gid is 0 or below every tileset."""
        number = gid & _NUMBER_MASK
        tileset = next((each for each in reversed(self["tilesets"]) if each["first_gid"] <= number), None)
        if tileset is None:
            return None
        tile_id = number - tileset["first_gid"]
        data = tileset["tiles"].get(str(tile_id), {})
        if "image" in data:
            pixels = data.get("part") or [0, 0, *data.get("image_size", [0, 0])]
            return Tile(tileset, tile_id, data, data["image"], Area(*pixels))
        row, column = divmod(tile_id, max(tileset["columns"], 1))
        width, height = tileset["tile_width"], tileset["tile_height"]
        margin, spacing = tileset.get("margin", 0), tileset.get("spacing", 0)
        return Tile(tileset, tile_id, data, tileset.get("image", ""),
                    Area(margin + column * (width + spacing), margin + row * (height + spacing), width, height))


def load(path: str | os.PathLike[str]) -> Level:
    """Reads a .tlvl file. Raises LevelError, with the cause, if it is cut off, altered or of a newer version."""
    return Level(Path(path).read_bytes())
