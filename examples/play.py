#!/usr/bin/env python3
"""A small platformer: plays a .tlvl with the arrow keys and the space bar.

    tilec convert samples/cave.tmx -o out/cave.tlvl
    python3 examples/play.py out/cave.tlvl

It has tilec's core physics and default player, so it can also play the route that tilec found:

    tilec smoke samples/cave.tmx --report json > out/route.json
    python3 examples/play.py out/cave.tlvl --replay out/route.json
"""

import argparse
import json
import sys
from collections.abc import Iterator
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import pygame

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "runtime"))
import tlvl  # noqa: E402 (a game would keep tlvl.py beside its own files)

FPS = 60
PIXEL = FPS * FPS  # Lengths are whole numbers of 1/3600 pixel, so that nothing is ever rounded.
WINDOW = (800, 480)
KEYS = {"L": pygame.K_LEFT, "R": pygame.K_RIGHT, "J": pygame.K_SPACE}


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def of(bounds: list[float]) -> "Box":
        x, y, width, height = bounds
        return Box(*(round(edge * PIXEL) for edge in (x, y, x + width, y + height)))

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def shares_columns(self, other: "Box") -> bool:
        return self.left < other.right and other.left < self.right

    def shares_rows(self, other: "Box") -> bool:
        return self.top < other.bottom and other.top < self.bottom

    def overlaps(self, other: "Box") -> bool:
        return self.shares_columns(other) and self.shares_rows(other)


class Game:
    def __init__(self, level: tlvl.Level) -> None:
        scale = level["tile_height"] / 32
        self.width, self.height = (round(size * scale * PIXEL) for size in (24, 30))
        self.run, self.jump, self.max_fall = (round(speed * scale * FPS) for speed in (220, 520, 900))
        self.gravity = round(980 * scale)

        self.solids, self.platforms, self.hazards = (
            [Box.of(box["bounds"]) for box in level["collision"]["boxes"] if box["kind"] == kind]
            for kind in ("solid", "platform", "hazard"))
        self.world = Box.of([cells * level[side] for cells, side in zip(level.area, ["tile_width", "tile_height"] * 2)])
        self.start = self.standing_on(Box.of(level["starts"][0]["bounds"]))
        goals = [Box.of(goal["bounds"]) for goal in level["goals"]]
        self.goals = [self.standing_on(goal) if goal.left == goal.right else goal for goal in goals]
        self.body, self.fall = self.start, 0

    def standing_on(self, marker: Box) -> Box:
        left = (marker.left + marker.right - self.width) // 2
        return Box(left, marker.bottom - self.height, left + self.width, marker.bottom)

    def room_below(self, boxes: list[Box]) -> Iterator[int]:
        body = self.body
        return (box.top - body.bottom for box in boxes if box.shares_columns(body) and box.top >= body.bottom)

    def move_across(self, dx: int) -> None:
        body = self.body
        walls = [box for box in self.solids if box.shares_rows(body)]
        left = max([self.world.left] + [box.right for box in walls if box.right <= body.left])
        right = min([self.world.right] + [box.left for box in walls if box.left >= body.right])
        self.body = body.moved(max(left - body.left, min(dx, right - body.right)), 0)

    def move_down(self) -> None:
        body = self.body
        ceilings = (box.bottom - body.top for box in self.solids if box.shares_columns(body) and box.bottom <= body.top)
        dy = min([max([self.fall, *ceilings]), *self.room_below(self.solids + self.platforms)])
        self.body, self.fall = body.moved(0, dy), self.fall if dy == self.fall else 0

    def step(self, held: set[int]) -> bool:
        """Plays one frame, and says whether it wins."""
        floors = self.solids + self.platforms if self.fall >= 0 else self.solids
        if KEYS["J"] in held and any(room < PIXEL for room in self.room_below(floors)):
            self.fall = -self.jump
        self.fall = min(self.fall + self.gravity, self.max_fall)
        self.move_across(self.run * ((KEYS["R"] in held) - (KEYS["L"] in held)))
        self.move_down()
        if self.body.top > self.world.bottom or any(map(self.body.overlaps, self.hazards)):
            self.body, self.fall = self.start, 0
        return any(map(self.body.overlaps, self.goals))


class View:
    def __init__(self, level: tlvl.Level, folder: Path) -> None:
        self.level = level
        self.screen = pygame.display.set_mode(WINDOW)
        self.image = cache(lambda path: pygame.image.load(folder / path).convert_alpha())
        self.sprite = cache(self.cut_sprite)

    def cut_sprite(self, gid: int) -> pygame.surface.Surface:
        tile = self.level.tile(gid)
        if tile is None:
            return pygame.Surface((0, 0))
        sprite = self.image(tile.image).subsurface(tile.pixels)
        if gid & tlvl.FLIP_DIAGONAL:
            sprite = pygame.transform.flip(pygame.transform.rotate(sprite, 90), False, True)
        return pygame.transform.flip(sprite, bool(gid & tlvl.FLIP_X), bool(gid & tlvl.FLIP_Y))

    def draw_tiles(self, layer: tlvl.Record, camera: pygame.rect.Rect) -> None:
        width, height = self.level["tile_width"], self.level["tile_height"]
        left, top = camera.x - round(layer["offset"][0]), camera.y - round(layer["offset"][1])
        visible = tlvl.Area(left // width, top // height, camera.width // width + 2, camera.height // height + 2)
        for y, row in enumerate(self.level.cells(layer, visible), visible.y):
            for x, gid in enumerate(row, visible.x):
                if gid:
                    sprite = self.sprite(gid)
                    self.screen.blit(sprite, (x * width - left, (y + 1) * height - sprite.get_height() - top))

    def draw_objects(self, layer: tlvl.Record, camera: pygame.rect.Rect, body: pygame.rect.Rect) -> None:
        for thing in layer["objects"]:
            bounds = pygame.Rect(thing["bounds"])
            if thing["id"] == self.level["starts"][0].get("object"):  # The start's picture serves as the player's.
                bounds.midbottom = body.midbottom
            if "gid" in thing and thing.get("visible", True) and bounds.colliderect(camera):
                sprite = pygame.transform.scale(self.sprite(thing["gid"]), bounds.size)
                self.screen.blit(sprite, bounds.move(-camera.x, -camera.y))

    def draw(self, game: Game) -> None:
        body = pixels(game.body)
        camera = self.screen.get_rect(center=body.center).clamp(pixels(game.world))
        self.screen.fill("#" + self.level.root.get("background", "#ff101018")[3:])
        for layer in self.level["layers"]:
            if layer["visible"] and layer["type"] == "tiles":
                self.draw_tiles(layer, camera)
            elif layer["visible"] and layer["type"] == "objects":
                self.draw_objects(layer, camera, body)
        pygame.draw.rect(self.screen, "white", body.move(-camera.x, -camera.y), width=1)
        pygame.display.flip()


def pixels(box: Box) -> pygame.rect.Rect:
    return pygame.Rect([length // PIXEL for length in (box.left, box.top, box.right - box.left, box.bottom - box.top)])


def replayed(report: Path) -> Iterator[None]:
    """Presses, before each frame, the keys of the first route in a report of tilec's."""
    for step in json.loads(report.read_text())["files"][0]["smoke"][0]["replay"]:
        for letter, key in KEYS.items():
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN if letter in step["keys"] else pygame.KEYUP, key=key))
        yield from [None] * step["frames"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("level", type=Path)
    parser.add_argument("--replay", type=Path, help="the output of `tilec smoke --report json`")
    parser.add_argument("--fast", action="store_true", help="do not wait between frames")
    arguments = parser.parse_args()
    try:
        level = tlvl.load(arguments.level)
    except (OSError, tlvl.LevelError) as error:
        parser.error(f"{arguments.level}: {error}")

    pygame.display.init()
    game, view, clock = Game(level), View(level, arguments.level.parent), pygame.time.Clock()
    held: set[int] = set()
    for frame, _ in enumerate(replayed(arguments.replay) if arguments.replay else repeat(None), 1):
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return 0
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                (held.add if event.type == pygame.KEYDOWN else held.discard)(event.key)
        won = game.step(held)
        view.draw(game)
        if won:
            print(f"Reached the goal in {frame} frames.")
            return 0
        clock.tick(0 if arguments.fast else FPS)
    print("The replay ended short of the goal.")
    return 1


if __name__ == "__main__":
    sys.exit(main())
