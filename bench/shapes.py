"""Large maps of other shapes than the main workloads: tall, noisy, mazes, many platforms, sparse."""

import base64
import random
import struct
import zlib
from pathlib import Path
from typing import Iterable

Rows = list[list[int]]
SOLID, PLATFORM, HAZARD, LADDER, SLOPE_UP, SLOPE_DOWN = range(1, 7)


def tileset(first_gid: int = 1) -> str:
    classes = ["solid", "platform", "hazard", "ladder"]
    kinds = "".join(f'<tile id="{i}" type="{kind}"/>' for i, kind in enumerate(classes))
    slopes = "".join(f'<tile id="{i}"><objectgroup><object x="0" y="0"><polygon points="0,32 {x},0 32,32"/></object>'
                     "</objectgroup></tile>" for i, x in ((4, 32), (5, 0)))
    return (f'<tileset firstgid="{first_gid}" name="t{first_gid}" tilewidth="32" tileheight="32">'
            f'<image source="../small/tiles.png" width="1024" height="1024"/>{kinds}{slopes}</tileset>\n')


def encode(cells: list[int]) -> str:
    return base64.b64encode(zlib.compress(struct.pack(f"<{len(cells)}I", *cells))).decode()


def thing(kind: str, column: float, row: float, inside: str = "", number: int = 0) -> str:
    box = f'x="{column * 32}" y="{row * 32}" width="32" height="32"'
    return f'<object id="{number}" type="{kind}" {box}>{inside}</object>\n'


def properties(**values: int) -> str:
    return "<properties>" + "".join(f'<property name="{k}" value="{v}"/>' for k, v in values.items()) + "</properties>"


def tmx(rows: Rows, objects: Iterable[str], tilesets: int = 1, chunks: str = "") -> str:
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    data = chunks or encode([cell for row in rows for cell in row])
    return (f'<map orientation="orthogonal" {size} tilewidth="32" tileheight="32" infinite="{int(bool(chunks))}">\n'
            + "".join(tileset(1 + 1024 * i) for i in range(tilesets))
            + f'<layer name="terrain" {size}><data encoding="base64" compression="zlib">{data}</data></layer>\n'
            + f'<objectgroup name="things">{"".join(objects)}</objectgroup></map>\n')


def room(width: int, height: int) -> Rows:
    return [[0] * width for _ in range(height - 1)] + [[SOLID] * width]


def ends(rows: Rows) -> list[str]:
    """A start and a goal at the two ends of the floor."""
    return [thing("start", 0, len(rows) - 2), thing("goal", len(rows[0]) - 1, len(rows) - 2)]


def tower(rng: random.Random, height: int) -> str:
    rows, x = room(40, height), 20
    for y in range(height - 4, 2, -3):
        x = min(36, max(0, x + rng.randint(-4, 4)))
        rows[y][x:x + 3] = [PLATFORM] * 3
    return tmx(rows, [thing("start", 0, height - 2), thing("goal", x, y - 1)])


def platforms(rng: random.Random, width: int) -> str:
    rows = room(width, 60)
    for _ in range(width * 2):
        x = rng.randrange(width - 3)
        rows[rng.randrange(2, 57)][x:x + 3] = [PLATFORM] * 3
    return tmx(rows, ends(rows))


def noise(rng: random.Random, side: int) -> str:
    rows = [[SOLID if rng.random() < 0.25 else rng.randrange(7, 1024) for _ in range(side)] for _ in range(side)]
    for y in (*range(4), *range(side - 4, side)):
        rows[y][:4] = rows[y][-4:] = [0] * 4
    return tmx(rows, [thing("start", 1, 1), thing("goal", side - 2, side - 2)])


def maze(rng: random.Random, side: int) -> str:
    rows, path = [[SOLID] * side for _ in range(side)], [(1, 1)]
    rows[1][1] = 0
    while path:
        x, y = path[-1]
        ways = [(x + dx, y + dy) for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2))
                if 0 < x + dx < side and 0 < y + dy < side and rows[y + dy][x + dx]]
        if ways:
            path.append(rng.choice(ways))
            rows[path[-1][1]][path[-1][0]] = rows[(y + path[-1][1]) // 2][(x + path[-1][0]) // 2] = 0
        else:
            path.pop()
    return tmx(rows, [thing("start", 1, 1), thing("goal", side - 2, side - 2)])


def hills(width: int) -> str:
    rows = room(width, 12)
    for x in range(4, width - 12, 10):
        rows[10][x:x + 5] = [SLOPE_UP, SOLID, SOLID, SOLID, SLOPE_DOWN]
        rows[9][x + 1:x + 4] = [SLOPE_UP, SOLID, SLOPE_DOWN]
    return tmx(rows, ends(rows))


def obstacles(kind: str, count: int) -> str:
    """A row of walls or pits, each of which needs the mechanic."""
    rows, objects = room(30 * count + 4, 14), []
    for i in range(count):
        x, linked = 30 * i + 8, 1000 + i
        if kind == "moving-platform":
            rows[13][x:x + 16] = [HAZARD] * 16
            objects += [thing(kind, x, 12, properties(path=linked, speed=90)),
                        thing("", x, 12, '<polyline points="0,0 480,0"/>', linked)]
            continue
        for y in range(5, 13):
            rows[y][x - 1:x + 1] = [LADDER if kind == "ladder" else 0, 0 if kind == "gate" else SOLID]
            objects += [thing("gate", x, y, properties(key=linked))] if kind == "gate" else []
        if kind != "ladder":
            objects += [thing("", x + (2 if kind == "teleport" else -4), 12 if kind == "teleport" else 9, "", linked)]
        if kind in ("spring", "teleport"):
            objects += [thing(kind, x - 2, 12, properties(speed=800, target=linked))]
    return tmx(rows, ends(rows) + objects)


def sparse(rng: random.Random, count: int) -> str:
    places = {(0, 0)} | {(rng.randrange(-6000, 6000) * 16, rng.randrange(-6000, 6000) * 16) for _ in range(count)}
    rows = room(16, 16)
    cells = encode([cell for row in rows for cell in row])
    return tmx(rows, ends(rows), chunks="".join(f'<chunk x="{x}" y="{y}" width="16" height="16">{cells}</chunk>\n'
                                                for x, y in sorted(places)))


def crowded(rng: random.Random, objects: int = 0, shapes: int = 0, tilesets: int = 1) -> str:
    rows = room(2000, 50)
    things = [thing("torch", rng.randrange(2000), rng.randrange(48), properties(power=i % 99)) for i in range(objects)]
    things += [thing("solid", rng.uniform(4, 1990), rng.uniform(0, 40), '<polygon points="0,0 30,4 12,28"/>')
               for _ in range(shapes)]
    return tmx(rows, ends(rows) + things, tilesets)


def write_all(folder: Path, seed: int) -> None:
    rng = random.Random(seed)
    maps = {"tower": tower(rng, 3000), "platforms": platforms(rng, 2000), "noise": noise(rng, 1000),
            "maze": maze(rng, 301), "hills": hills(2000), "sparse": sparse(rng, 5000)}
    maps |= {kind: obstacles(kind, 20) for kind in ("ladder", "spring", "teleport", "gate", "moving-platform")}
    for kind, count in (("objects", 20_000), ("shapes", 5000), ("tilesets", 300)):
        maps |= {f"{kind}-x{times}": crowded(rng, **{kind: count * times}) for times in (1, 10)}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in maps.items():
        (folder / f"{name}.tmx").write_text(text)
