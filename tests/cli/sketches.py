"""Small TMX maps for the tests of render, info and diff."""

import random

from PIL import Image

FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
PLAYABLE = ["..............",
            "..............",
            "..............",
            "..............",
            "..............",
            ".S..........G.",
            "#####^^^######"]
IMPOSSIBLE = ["." * 30] * 5 + [".S" + "." * 26 + "G.", "#####" + "^" * 20 + "#####"]


def attributes(values):
    return "".join(f' {name}="{value}"' for name, value in values.items())


def element(tag, *children, **values):
    return f"<{tag}{attributes(values)}>{''.join(children)}</{tag}>\n"


def properties(**values):
    return element("properties", *(element("property", name=name, value=value) for name, value in values.items()))


def csv(rows):
    return ",\n".join(",".join(map(str, row)) for row in rows)


def layer(rows, name="ground", **values):
    return element("layer", element("data", csv(rows), encoding="csv"), name=name, width=len(rows[0]),
                   height=len(rows), **values)


def chunked_layer(chunks, name="ground"):
    """`chunks` has the rows for each (column, row) of a top-left corner."""
    parts = [element("chunk", csv(rows), x=x, y=y, width=len(rows[0]), height=len(rows))
             for (x, y), rows in chunks.items()]
    return element("layer", element("data", *parts, encoding="csv"), name=name, width=16, height=16)


def tileset(*children, source="sheet.png", **values):
    """Of 16-pixel tiles, unless it says otherwise."""
    values = {"firstgid": 1, "name": "sheet", "tilewidth": 16, "tileheight": 16, **values}
    return element("tileset", element("image", source=source), *children, **values)


def write_map(path, *children, **values):
    values = {"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, **values}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(element("map", "\n", *children, **values), encoding="utf-8")
    return path


def write_noise(path, size=(64, 64), holes=True):
    """No two tiles of it are alike, however they are flipped."""
    generator = random.Random(path.name)
    image = Image.frombytes("RGB", size, generator.randbytes(3 * size[0] * size[1]))
    if holes:
        image.putalpha(Image.frombytes("1", size, generator.randbytes(size[0] * size[1])))
    image.save(path)
    return image.convert("RGBA")


def write_level(path, rows, *children, layer_name="ground"):
    """From a text picture: # is solid, ^ a hazard, S the start and G the goal."""
    gids = [[{"#": 1, "^": 2}.get(letter, 0) for letter in row] for row in rows]
    markers = [element("object", id=1 + "SG".index(letter), type={"S": "start", "G": "goal"}[letter], x=32 * x,
                       y=32 * y, width=32, height=32)
               for y, row in enumerate(rows) for x, letter in enumerate(row) if letter in "SG"]
    kinds = [element("tile", properties(collision=kind), id=index) for index, kind in enumerate(["solid", "hazard"])]
    write_map(path, tileset(*kinds, source="level.png", tilewidth=32, tileheight=32), layer(gids, layer_name),
              element("objectgroup", *markers, name="markers"), *children,
              width=len(rows[0]), height=len(rows), tilewidth=32, tileheight=32)
    write_noise(path.parent / "level.png", (128, 32), holes=False)
    return path
