"""tilec's routes, played in a second program that was written from docs/physics.md alone."""

import csv
import json
import random
import re
import tomllib

import pytest

from levels import TILE, at, objects, path, point, props, thing
from reference_physics import Run

COLUMNS, ROWS = 22, 12
LEVELS = 6  # Of each kind.

# Each with a jump of two tiles, so that many levels need it.
ABILITIES = {
    "plain": {},
    "jump by height": {"jump_height": 70, "jump_time": 0.35},
    "coyote time": {"coyote_time": 0.15},
    "air jumps": {"air_jumps": 2},
    "weak air jump": {"air_jump_speed": 300},
    "wall jump": {"wall_jump": True},
    "wall push": {"wall_jump_speed": 420, "wall_jump_push": 150, "wall_jump_lock": 0.1},
    "wall slide": {"wall_slide_speed": 60},
    "held jump": {"jump_hold_time": 0.15},
    "fixed jump": {"jump_hold_time": 0.15, "jump_is_fixed": True},
    "cut jump": {"jump_cut_speed": 100},
    "two gravities": {"fall_gravity": 1500, "release_gravity": 2000},
    "glide": {"glide_speed": 60},
    "drop through": {"drop_through": True},
    "momentum": {"acceleration": 900, "air_acceleration": 500, "friction": 700},
    "auto-run": {"auto_run": True, "wall_jump": True},
    "dash": {"dash_speed": 600},
    "eight-way dash": {"dash_speed": 500, "dash_time": 0.2, "dashes": 2, "dash_eight_ways": True},
    "crouch": {"height": 44, "crouch_height": 20},
    "gravity flip": {"gravity_flip": True}}


class Sketch:
    """Hills, pits and loose blocks between a start and a goal. Each public method adds one mechanic."""

    def __init__(self, seed, roofed):
        chance = self.chance = random.Random(seed)
        self.cells, self.things, self.ground = [["."] * COLUMNS for _ in range(ROWS)], [], []
        row = ROWS - 3
        while len(self.ground) < COLUMNS:
            self.ground += [row] * chance.randint(3, 4) + [ROWS] * chance.choice([0, 0, 0, 2, 4])
            row = max(5, min(ROWS - 1, row + chance.choice([-3, -2, -1, -1, 1, 2])))
        self.ground[COLUMNS - 2:] = [row, row]
        for column, top in enumerate(self.ground):
            for row in [0] * roofed + list(range(top, ROWS)):
                self.cells[row][column] = "#"
        for letter in "#---^":
            column, row = self._spot()
            self.cells[row - chance.randint(0, 3)][column] = letter
        self.cells[self.ground[1] - 1][1], self.cells[self.ground[-1] - 1][-1] = "S", "G"

    def _spot(self, first=3, last=COLUMNS - 3):
        """A cell on the ground, or at the bottom of a pit."""
        column = self.chance.randint(first, last)
        return column, self.ground[column] - 1

    def _link(self, name, make, *place, **values):
        """Adds an object, and returns the properties that refer to it."""
        number = 100 + len(self.things)
        self.things.append(make("", *place, id=number))
        return props({name: ("object", number), **values})

    def _mover(self, kind, width, height, **values):
        column, row = self._spot()
        x, y = TILE * column, TILE * min(row - 1, 8)
        across, down = self.chance.choice([(96, 0), (0, -96), (-83, 57), (100, -37)])
        speed = self.chance.choice([45, 70])
        track = self._link("path", path, f"{x},{y} {x + across},{y + down}", speed=speed, **values)
        self.things.append(thing(kind, x, y, width, height, track))

    def slopes(self):
        for column in range(3, COLUMNS - 2):
            low, high = sorted(self.ground[column - 1:column + 1], reverse=True)
            if high < low < ROWS:
                x, top, foot = TILE * column, TILE * high, TILE * low
                run = self.chance.choice([32, 64, 45]) * (-1 if low == self.ground[column - 1] else 1)
                self.things.append(path("solid", f"{x},{top} {x},{foot} {x + run},{foot}", "polygon"))

    def ladders(self):
        for column in range(2, COLUMNS - 2):
            for row in range(self.ground[column + 1] - 1, self.ground[column]):
                if self.ground[column + 1] < self.ground[column]:
                    self.cells[row][column] = "H"

    def springs(self):
        self.things += [at("spring", *self._spot(), props({"speed": speed})) for speed in (450, 600, 700)]

    def teleports(self):
        column, row = self._spot(12)
        target = self._link("target", point, TILE * column + 11, TILE * (row - 3))
        self.things.append(at("teleport", *self._spot(3, 8), target))

    def gates(self):
        key = self._link("key", at, *self._spot(3, 10))
        self.things.append(thing("gate", TILE * (COLUMNS - 3), -10 * TILE, 8, TILE * (ROWS + 10), key))

    def coins(self):
        self.things += [at("coin", column, row - 1) for column, row in (self._spot(), self._spot())]

    def moving_platforms(self):
        for _ in range(3):
            self._mover("moving-platform", 64, 8, phase=self.chance.choice([0.0, 0.3]))

    def solid_platforms(self):
        for _ in range(3):
            self._mover("moving-platform", 48, 24, solid=True)

    def moving_hazards(self):
        self._mover("hazard", 16, 16)
        self._mover("hazard", 24, 24, on_time=0.5, off_time=1.0)

    def blinking_hazards(self):
        times = props({"on_time": 0.4, "off_time": 0.7, "time_offset": 0.2})
        self.things += [thing("hazard", TILE * self._spot()[0], 0, 8, TILE * ROWS, times) for _ in range(2)]

    def enemies(self):
        for _ in range(3):
            self._mover("hazard", 40, 20, bounce_speed=550)

    def breakables(self):
        for by in ["touch", "jump", "dash"] * 2:
            column, row = self._spot()
            self.things.append(at("breakable", column, row - 2 * (by == "jump"), props({"breaks_by": by})))

    def _zone(self, rows, **values):
        column, row = self._spot(3, COLUMNS - 6)
        self.things.append(thing("zone", TILE * column, TILE * (row + 1 - rows), 4 * TILE, TILE * rows, props(values)))

    def water(self):
        self._zone(4, swim_speed=100)
        self._zone(6, swim_speed=70, push_x=-30)

    def pushes(self):
        self._zone(1, push_x=-90)
        self._zone(5, push_x=60, push_y=-150)

    def ice_and_low_gravity(self):
        self._zone(1, acceleration=300, friction=50)
        self._zone(6, gravity=500, run_speed=160)

    def turning_walls(self):
        self.things += [at("turning-wall", column, row - 2) for column, row in (self._spot(), self._spot())]

    def needed_things(self):
        self.cells[self.ground[-1] - 1][-1] = "."
        self.things += [at("goal", COLUMNS - 1, self.ground[-1] - 1, props({"needs": "gem"})),
                        at("", *self._spot(), name="gem")]


MECHANICS = [name for name in vars(Sketch) if not name.startswith("_")]
NEEDS = {"breakables": ["dash"], "turning_walls": ["auto-run"]}


def toml(values):
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in values.items())


def write_levels(game, seed, abilities, mechanics, mode="platformer"):
    """Returns the player."""
    player = {name: value for ability in abilities for name, value in ABILITIES[ability].items()}
    if "jump_height" not in player:
        player["jump_speed"] = 380
    game.settings(toml({"mode": mode, "smoke.budget": 400_000, "smoke.collect_coins": "coins" in mechanics}) +
                  "[player]\n" + toml(player))
    for number in range(LEVELS):
        sketch = Sketch(f"{seed} {number}", roofed="gravity_flip" in player)
        for mechanic in mechanics:
            getattr(sketch, mechanic)()
        game.level(["".join(row) for row in sketch.cells], objects(*sketch.things), file=f"maps/{number}.tmx")
    return player


def compare_routes(report, level, player, collect_coins=False):
    """Returns how many routes to a goal there were."""
    for start, run in zip(level["starts"], report["smoke"]):
        if "replay" in run:
            frames = sum(press["frames"] for press in run["replay"])
            assert Run(level, player, start, collect_coins).play(run["replay"]) == ("won", frames), report["path"]
        if "soft_lock" in run:
            body = Run(level, player, start, collect_coins)
            assert body.play(run["soft_lock"]["replay"])[0] == "alive", report["path"]
            assert body.bounds() == pytest.approx(run["soft_lock"]["bounds"], abs=0.01), report["path"]
    return sum("replay" in run for run in report["smoke"])


def random_replay(chance):
    choices = [["R", "R", "R", "L", ""], ["", "", "U", "D"], ["", "J"], ["", "", "X"]]
    return [{"keys": "".join(map(chance.choice, choices)), "frames": chance.randint(1, 20)} for _ in range(25)]


def compare_random_levels(game, seed, abilities, mechanics, mode="platformer"):
    """Routes avoid most of what can happen, so random buttons are played too. Returns the number of routes."""
    tilec, player, coins = game.tilec, write_levels(game, seed, abilities, mechanics, mode), "coins" in mechanics
    tilec("convert", "maps", "-o", "levels", "--to", "json", "--no-smoke", status=None)
    levels = {f"maps/{file.name.split('.')[0]}.tmx": json.loads(file.read_text())
              for file in (game.folder / "levels").iterdir()}
    routes = sum(compare_routes(report, levels[report["path"]], player, coins)
                 for report in tilec.report("check", *levels))

    replay = random_replay(random.Random(seed))
    (game.folder / "run.json").write_text(json.dumps(replay))
    for report in tilec.report("smoke", *levels, "--replay", "run.json"):
        level = levels[report["path"]]
        body = Run(level, player, level["starts"][0], coins)
        ending, frames = body.play(replay)
        failures = [finding for finding in report["findings"] if finding["code"] == "replay-failed"]
        assert bool(failures) == (ending != "won"), report["path"]
        for failure in failures:
            x, y, width, height = body.bounds()
            column, row = failure["cell"]
            assert int(re.search(r"frame (\d+)", failure["message"])[1]) == frames, report["path"]
            assert (column, min(row, ROWS)) == ((x + width / 2) // TILE, min((y + height / 2) // TILE, ROWS))
    return routes


@pytest.mark.parametrize("ability", ABILITIES)
def test_each_ability(game, ability):
    assert compare_random_levels(game, ability, [ability], []) >= 2


@pytest.mark.parametrize("mechanic", MECHANICS)
def test_each_mechanic(game, mechanic):
    assert compare_random_levels(game, mechanic, NEEDS.get(mechanic, []), [mechanic]) >= 2


@pytest.mark.parametrize("seed", range(16))
def test_mixtures(game, seed):
    chance = random.Random(seed)
    abilities, mechanics = chance.sample(list(ABILITIES), 3), chance.sample(MECHANICS, 3)
    # Few random levels can be won with every coin. The random buttons are compared all the same.
    assert compare_random_levels(game, seed, abilities, mechanics) >= (0 if "coins" in mechanics else 1)


@pytest.mark.parametrize("abilities", [[], ["momentum"]])
def test_top_down(game, abilities):
    mechanics = ["slopes", "gates", "teleports", "coins", "pushes", "moving_hazards", "solid_platforms", "breakables"]
    assert compare_random_levels(game, "top-down", abilities, mechanics, "top-down") >= 2


def test_levels_with_known_verdicts(tilec, root):
    folder = root / "tests" / "data" / "smoke"
    cases = [case for case in csv.DictReader((folder / "verdicts.tsv").read_text().splitlines(), delimiter="\t")
             if case["verdict"] == "reached"]
    routes = 0
    for case in cases:
        source = [folder / case["map"], *case["options"].split()]
        player = tomllib.loads("\n".join(re.findall(r"player\.(\S+)", case["options"])))
        routes += compare_routes(tilec.report("check", *source)[0], tilec.level(*source, "--no-smoke"), player)
    assert routes == len(cases) == 24


@pytest.mark.parametrize("name", ["cave", "field", "broken/soft-lock", "broken/coin-unreachable"])
def test_the_samples(tilec, root, name):
    source = root / "samples" / f"{name}.tmx"
    player = tomllib.loads((root / "samples" / "tilec.toml").read_text())["player"]
    [report] = tilec.report("check", source)
    assert compare_routes(report, tilec.level(source), player) == 1
    assert ("soft_lock" in report["smoke"][0]) == name.endswith("soft-lock")
