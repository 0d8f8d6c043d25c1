"""Small levels drawn as text, for the tests of collision, markers, rules and settings."""

from sketches import chunked_layer, element, layer, write_map

TILE = 32
GIDS = {"#": 1, "-": 2, "^": 3, "H": 4, "x": 5, "a": 6, "b": 7}  # x means nothing; a and b are for a test to define.
SKY = ["." * 12] * 6
ROOM = SKY + [".S........G.", "############"]
BARE = SKY + ["............", "############"]
STEP = SKY[3:] + ["..........G."] + ["........####"] * 3 + [".S......####", "#" * 12]  # 128 px high.
WALLED = ["......a....."] * 6 + [".S....a...G.", "############"]


def props(values):
    """An int is a number, and a tuple is (type, value)."""
    def one(name, value):
        kind = {bool: "bool", int: "int", float: "float"}.get(type(value), "string")
        kind, value = value if isinstance(value, tuple) else (kind, value)
        return element("property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value)
    return element("properties", *(one(name, value) for name, value in values.items()))


def thing(kind, x, y, width=TILE, height=TILE, *children, **values):
    return element("object", *children, type=kind, x=x, y=y, width=width, height=height, **values)


def at(kind, column, row, *children, **values):
    return thing(kind, TILE * column, TILE * row, TILE, TILE, *children, **values)


def point(kind, x, y, **values):
    return thing(kind, x, y, 0, 0, element("point"), **values)


def path(kind, points, tag="polyline", **values):
    return thing(kind, 0, 0, 0, 0, element(tag, points=points), **values)


def objects(*children, name="things", **values):
    return element("objectgroup", *children, name=name, **values)


def tile(letter, *children, shapes=(), **values):
    return element("tile", *children, element("objectgroup", *shapes) if shapes else "", id=GIDS[letter] - 1, **values)


def gids(rows):
    return [[GIDS.get(letter, 0) for letter in row] for row in rows]


def tiles(rows, name, *children, **values):
    return layer(gids(rows), name, **values).replace("<data", "".join(children) + "<data", 1)


def only(rows, letters):
    return ["".join(letter if letter in letters else "." for letter in row) for row in rows]


def write_level(file, rows, *children, defined=(), name="main", origin=None, **values):
    """S and G are placed tiles. With an `origin` the map is infinite; with no `name` it has no tile layer."""
    values = {"tilewidth": TILE, "tileheight": TILE, **values}
    kinds = [tile(letter, props({"collision": kind}))
             for letter, kind in zip("#-^H", ["solid", "platform", "hazard", "ladder"])]
    plain = [element("tile", id=index) for index in (4, 5, 6)
             if not any(f'<tile id="{index}"' in text or f' id="{index}">' in text for text in defined)]
    markers = [element("tile", id=7, type="start"), element("tile", id=8, type="goal")]
    tileset = element("tileset", *kinds, *defined, *plain, *markers, firstgid=1, name="set", tilecount=9, columns=0,
                      tilewidth=values["tilewidth"], tileheight=values["tileheight"])
    cells = [[{**GIDS, "S": 8, "G": 9}.get(letter, 0) for letter in row] for row in rows]
    ground = "" if name is None else chunked_layer({origin: cells}, name) if origin else layer(cells, name)
    return write_map(file, tileset, ground, *children, width=len(rows[0]), height=len(rows),
                     infinite=int(origin is not None), **values)


class Game:
    """A folder of levels, and what tilec says of them."""

    def __init__(self, tilec):
        self.tilec = tilec
        self.folder = tilec.folder

    def level(self, rows, *children, file="level.tmx", **values):
        write_level(self.folder / file, rows, *children, **values)
        self.file = file
        return self

    def settings(self, text):
        (self.folder / "tilec.toml").write_text(text, encoding="utf-8")
        return self

    def report(self, *options, file=None):
        return self.tilec.report("check", file or self.file, *options)[0]

    def codes(self, *options, file=None):
        return sorted(finding["code"] for finding in self.report(*options, file=file)["findings"])

    def verdicts(self, *options):
        return [run["verdict"] for run in self.report(*options).get("smoke", [])]

    def is_finishable(self, *options):
        """Insists on a decided verdict from one start."""
        report = self.report(*options)
        assert [run["verdict"] for run in report.get("smoke", [])] in (["reached"], ["unreachable"]), report
        return report["smoke"][0]["verdict"] == "reached"

    def text(self, *options, status=None):
        result = self.tilec("check", self.file, *options, status=status)
        return result.stdout + result.stderr

    def collision(self):
        return self.tilec.level(self.file, "--mode", "scenery")["collision"]
