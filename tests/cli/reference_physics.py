"""The movement of docs/physics.md, written from that page alone, as a check of the page and of tilec.

It plays a replay in a JSON level. It leaves out maps that are not orthogonal, edges other than the default ones,
slanted shapes that are not convex, and the rule that cuts off the box of a point at a wall.
"""

import math
from collections import namedtuple
from types import SimpleNamespace

DEFAULTS = {"width": 24, "height": 30, "run_speed": 220, "gravity": 980, "jump_speed": 520, "max_fall_speed": 900,
            "climb_speed": 120}
FAR = 10**15
NEVER = -FAR
X, Y = 0, 1


def nearest(value):
    return math.floor(value + 0.5)


def sign(value):
    return (value > 0) - (value < 0)


def towards(value, target, step):
    return max(value - step, min(value + step, target))


class Box(namedtuple("Box", "left top right bottom surface low_end", defaults=("level", None))):
    """The `surface` of its top is level, ramp or steep. `low_end` is the y at which a slanted edge begins."""

    def overlaps(self, other):
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]

    def is_over(self, other):
        return self.left < other.right and other.left < self.right

    def moved(self, x, y):
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def joined(self, other):
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:4], other[2:4]))

    def common(self, other):
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:4], other[2:4]))

    def mirrored(self):
        return Box(self.left, -self.bottom, self.right, -self.top)

    def side(self, axis, direction):
        return self[axis + 2 * (direction > 0)]

    def strip(self, axis, direction, depth):
        """What lies in front of one side."""
        edges, side = list(self[:4]), self.side(axis, direction)
        edges[axis], edges[axis + 2] = sorted([side, side + direction * depth])
        return Box(*edges)

    def gap(self, other, axis, direction):
        return direction * (other.side(axis, -direction) - self.side(axis, direction))

    def among(self, boxes):
        return [box for box in boxes if self.overlaps(box)]


class Player:
    """The player's settings in units and frames. What is not set is None."""

    def __init__(self, settings, tile_height):
        fps = self.fps = settings.get("fps", 60)
        values = {**{name: value * tile_height / 32 for name, value in DEFAULTS.items()},
                  "max_slope": 50, "dashes": 1, "dash_time": 0.15, **settings}
        if "jump_time" in values:
            values["gravity"] = 2 * values["jump_height"] / values["jump_time"] ** 2
        for name, value in values.items():
            scale = fps**2 if name.endswith(("width", "height")) else \
                fps if name.endswith(("speed", "push", "time", "lock")) else 1
            setattr(self, name, nearest(value * scale))
        if self.jump_height:
            self.jump_speed = self.least_jump_speed()
        self.has_momentum = any(name in values for name in ("acceleration", "air_acceleration", "friction"))
        self.wall_jump = self.wall_jump or "wall_jump_speed" in values or "wall_jump_push" in values
        self.wall_jump_lock = max(self.wall_jump_lock or 0, "wall_jump_push" in values)
        self.default(air_jumps=int("air_jump_speed" in values), air_jump_speed=self.jump_speed, coyote_time=0,
                     wall_jump_speed=self.jump_speed, wall_jump_push=self.run_speed, acceleration=2 * self.run_speed,
                     fall_gravity=self.gravity, release_gravity=self.gravity, jump_hold_time=0)
        self.default(air_acceleration=self.acceleration, friction=self.acceleration)

    def __getattr__(self, name):
        return None

    def default(self, **values):
        vars(self).update({**values, **vars(self)})

    def least_jump_speed(self):
        # A jump that rises for n frames gains n * speed - gravity * (1 + ... + n).
        return min(-(-(self.jump_height + self.gravity * n * (n + 1) // 2) // n) for n in range(1, 10 * self.fps))


class World:
    """A level in units. Each marker becomes a namespace with its fields and the `boxes` that it covers."""

    def __init__(self, level, player):
        self.player, self.pixel = player, player.fps**2
        self.top_down = level["mode"] == "top-down"
        self.tile_height = level["tile_height"] * self.pixel
        self.column = max(1, level["tile_height"] // (16 if self.top_down else 8)) * self.pixel
        (column, row), width, height = level["origin"], level["tile_width"], level["tile_height"]
        self.area = self.box([column * width, row * height, level["width"] * width, level["height"] * height])
        self.edges = [Box(-FAR, -FAR, self.area.left, FAR), Box(self.area.right, -FAR, FAR, FAR)]
        if self.top_down:
            self.edges += [Box(-FAR, -FAR, FAR, self.area.top), Box(-FAR, self.area.bottom, FAR, FAR)]
        self.collision = {kind: [] for kind in ("solid", "platform", "hazard", "ladder")}
        for box in level["collision"]["boxes"]:
            self.collision[box["kind"]].append(self.box(box["bounds"]))
        for shape in level["collision"]["shapes"]:
            self.collision[shape["kind"]] += self.stairs(shape["points"])
        self.collision["platform"] += self.ladder_tops()
        if self.top_down:
            self.collision["platform"] = self.collision["ladder"] = []
        for name in ("goals", "coins", "goal_needs", "springs", "teleports", "gates", "moving_platforms",
                     "moving_hazards", "breakables", "turning_walls"):
            setattr(self, name, [self.marker(fields) for fields in level.get(name, [])])
        if self.top_down:
            self.collision["solid"] += [block.boxes[0] for block in self.breakables if block.breaks_by != "touch"]
            self.breakables = [block for block in self.breakables if block.breaks_by == "touch"]
        for gate in self.gates:
            gate.key = self.marker(gate.key)

    def units(self, pixels):
        return nearest(pixels * self.pixel)

    def speed(self, pixels_a_second):
        """It turns seconds into frames too."""
        return nearest(pixels_a_second * self.player.fps)

    def box(self, bounds):
        x, y, width, height = bounds
        return Box(*map(self.units, (x, y, x + width, y + height)))

    def body_on(self, bounds):
        marker = self.box(bounds)
        left = (marker.left + marker.right - self.player.width) // 2
        body = Box(left, marker.bottom - self.player.height, left + self.player.width, marker.bottom)
        sunk = body.bottom - min((solid.top for solid in body.among(self.collision["solid"])), default=body.bottom)
        return body.moved(0, -sunk) if 2 * sunk < self.tile_height else body

    def marker(self, fields):
        bounds = fields["bounds"]
        boxes = list(self.stairs(fields["outline"])) if "outline" in fields else \
            [self.box(bounds) if any(bounds[2:]) else self.body_on(bounds)]
        defaults = {"path": [], "speed": 0, "phase": 0, "solid": False, "on_time": 0, "off_time": 0, "time_offset": 0,
                    "bounce_speed": 0}
        return SimpleNamespace(**{**defaults, **fields}, boxes=boxes, used=False)

    def stairs(self, points):
        corners = [(self.units(x), self.units(y)) for x, y in points]
        edges = [sorted(edge) for edge in zip(corners, corners[1:] + corners[:1]) if edge[0][X] != edge[1][X]]
        xs = {x for x, _ in corners}
        cuts = sorted(xs | set(range(min(xs) // self.column * self.column + self.column, max(xs), self.column)))
        for left, right in zip(cuts, cuts[1:]):
            ends = sorted(sorted(y0 + (y1 - y0) * (x - x0) / (x1 - x0) for x in (left, right))
                          for (x0, y0), (x1, y1) in edges if x0 <= left and right <= x1)
            top, low_end = ends[0]
            angle = math.degrees(math.atan2(low_end - top, right - left))
            surface = "level" if angle == 0 else "ramp" if angle <= self.player.max_slope else "steep"
            yield Box(left, math.floor(top), right, math.ceil(max(map(max, ends))), surface, low_end)

    def ladder_tops(self):
        ladders = self.collision["ladder"]
        cuts = sorted({x for ladder in ladders for x in (ladder.left, ladder.right)})
        parts = [Box(left, ladder.top, right, ladder.top + 1) for ladder in ladders
                 for left, right in zip(cuts, cuts[1:]) if ladder.left <= left and right <= ladder.right]
        return [part for part in parts if not part.strip(Y, -1, 1).among(ladders)]

    def place(self, mover, time):
        box = self.box(mover.bounds)
        points = [(self.units(x), self.units(y)) for x, y in mover.path]
        legs = [(a, b, nearest(math.dist(a, b))) for a, b in zip(points, points[1:] + points[:1])]
        total = sum(length for _, _, length in legs)
        along = total and (nearest(mover.phase * total) + time * self.speed(mover.speed)) % total
        for a, b, length in legs:
            if along < length:
                x, y = (a[axis] + int((b[axis] - a[axis]) * along / length) for axis in (X, Y))
                return box.moved(x - box.left, y - box.top)
            along -= length
        return box

    def is_on(self, hazard, time):
        on, off = self.speed(hazard.on_time), self.speed(hazard.off_time)
        return not (on and off) or (time + self.speed(hazard.time_offset)) % (on + off) < on


class Run:
    """One body in a level. While gravity is flipped, it and all that it sees are mirrored in y."""

    def __init__(self, level, settings, start, collect_coins=False):
        self.player = self.own = Player(settings, level["tile_height"])
        world = self.world = World(level, self.own)
        self.zones = [SimpleNamespace(
            boxes=[box for area in zone["areas"] for box in world.marker(area).boxes],
            push=[world.speed(speed) for speed in (zone.get("push_x", 0), zone.get("push_y", 0))],
            swim_speed=world.speed(zone.get("swim_speed", 0)),
            player=(zone.get("player") or "swim_speed" in zone) and
            Player({**settings, **zone.get("player", {})}, level["tile_height"])) for zone in level.get("zones", [])]
        self.needed = world.goal_needs + (world.coins if collect_coins else [])
        self.time, self.facing, self.jump_was_down, self.in_teleport = 0, 1, False, False
        self.rest_on(start["bounds"])
        self.look_around()
        self.dead = self.is_hurt()

    def rest_on(self, bounds):
        self.body, self.vx, self.vy = self.world.body_on(bounds), 0, 0
        self.flipped = self.climbing = self.jumping = False
        self.footing_time = NEVER
        self.dash_left = self.hold_left = self.push_left = 0
        self.air_jumps = self.dashes = 0  # Those used since the last footing.

    def seen(self, boxes):
        return [box.mirrored() for box in boxes] if self.flipped else list(boxes)

    def bounds(self):
        """In pixels, on the screen."""
        [box] = self.seen([self.body])
        return [value / self.world.pixel for value in (box.left, box.top, box.right - box.left, box.bottom - box.top)]

    # What the body sees and feels.

    def look_around(self):
        world, now, before = self.world, self.time, max(0, self.time - 1)
        closed = [box for gate in world.gates if not gate.key.used for box in gate.boxes]
        self.still = self.seen(world.collision["solid"] + closed)
        self.ladders = self.seen(world.collision["ladder"])
        self.platforms = self.seen(world.collision["platform"])
        self.hazards = self.seen(world.collision["hazard"])
        self.blocks = [(block, *self.seen(block.boxes)) for block in world.breakables if not block.used]
        self.movers = []
        for mover in world.moving_platforms + world.moving_hazards:
            old, new = self.seen([world.place(mover, before), world.place(mover, now)])
            is_hazard = any(mover is hazard for hazard in world.moving_hazards)
            if is_hazard and world.is_on(mover, now):
                self.hazards.append(new if mover.bounce_speed else old.joined(new))
            if not world.top_down and mover.bounce_speed and world.is_on(mover, now) or \
                    not is_hazard and (mover.solid or not world.top_down):
                self.movers.append((mover, old, new))
        self.movers += [(SimpleNamespace(solid=True, bounce_speed=0), box, box) for _, box in self.blocks]
        self.solid_movers = [new for mover, _, new in self.movers if mover.solid]
        self.moving_tops = [new for mover, _, new in self.movers if not mover.solid]
        self.solids = self.still + self.solid_movers

    def floors(self, depth):
        strip = self.body.strip(Y, 1, depth)
        return strip.among(self.still) + [box for box in strip.among(self.platforms)
                                          if box.top >= strip.top and self.vy >= 0]

    def is_grounded(self):
        return any(floor.surface == "level" or floor.surface == "ramp" and self.rests_on(floor)
                   for floor in self.floors(self.world.pixel))

    def rests_on(self, floor):
        return self.vy == 0 and floor.top == self.body.bottom

    def touched_faces(self, tops_only=False):
        """As boxes that reach one unit to each side of the face."""
        pixel, clings = self.world.pixel, self.player.wall_jump or self.player.wall_slide_speed
        tops = [] if self.world.top_down else [(Y, 1)]
        for axis, direction in tops if tops_only else [(Y, 1), (Y, -1), (X, 1), (X, -1)]:
            is_floor = (axis, direction) == (Y, 1) and not self.world.top_down
            for box in self.body.strip(axis, direction, pixel).among(self.still + self.platforms * is_floor):
                gap = self.body.gap(box, axis, direction)
                if gap == 0 or gap > 0 and (is_floor and box.surface == "level" or axis == X and clings):
                    edges = list(self.body.common(box)[:4])
                    edges[axis], edges[axis + 2] = (box.side(axis, -direction) + step for step in (-1, 1))
                    yield Box(*edges)

    def touches(self, boxes, tops_only=False):
        pixel = self.world.pixel
        near = self.body.moved(-pixel, -pixel).joined(self.body.moved(pixel, pixel)).among(boxes)
        return bool(near) and any(part.among(near) for part in [self.body, *self.touched_faces(tops_only)])

    def is_hurt(self):
        world = self.world
        blinking = [hazard.boxes[0] for hazard in world.moving_hazards
                    if not (hazard.speed or hazard.bounce_speed) and world.is_on(hazard, self.time)]
        return bool(self.body.among(self.hazards)) or self.touches(self.seen(world.collision["hazard"] + blinking))

    def overlaps(self, marker):
        return bool(self.body.among(self.seen(marker.boxes)))

    # Moving.

    def slide(self, axis, distance, obstacles):
        """Returns what stopped the body."""
        direction = sign(distance)
        gaps = [(self.body.gap(box, axis, direction), box)
                for box in self.body.strip(axis, direction, abs(distance)).among(obstacles)] if distance else []
        free = min([abs(distance)] + [gap for gap, _ in gaps if gap >= 0])
        self.body = self.body.moved(*((direction * free, 0) if axis == X else (0, direction * free)))
        return [box for gap, box in gaps if gap == free]

    def move(self, axis, distance, obstacles):
        """Like `slide`, but hazards act on the way."""
        before, direction = self.body, sign(distance)
        stops = self.slide(axis, distance, obstacles + self.world.edges)
        for hazard in before.joined(self.body).among(self.hazards) if distance else []:
            passed = hazard.gap(self.body, X, direction) >= 0 if axis == X else before.gap(hazard, Y, direction) >= 0
            self.dead |= passed or hazard.surface != "level"
        return stops

    def ride_movers(self, swimming):
        """Returns whether the body is carried."""
        body, pixel = self.body, self.world.pixel
        under = [(mover, old, new) for mover, old, new in self.movers if body.is_over(old) and old.top >= body.bottom
                 and (self.vy >= 0 and old.top < body.bottom + pixel or new.top < body.bottom + min(self.vy, 0))]
        carried = bool(under) and not (self.climbing or swimming or self.world.top_down)
        if carried:
            mover, old, new = min(under, key=lambda entry: entry[2].top)
            self.slide(X, new.left - old.left, self.still + self.world.edges)
            self.slide(Y, new.top - body.bottom, self.still + self.platforms * (new.top > body.bottom))
            self.vy = 0
            if mover.bounce_speed:
                self.throw(self.world.speed(mover.bounce_speed))
                carried = False
        for _, old, new in [entry for entry in self.movers if entry[0].solid and self.body.overlaps(entry[2])][:1]:
            for axis, direction in [(X, 1), (X, -1), (Y, -1), (Y, 1)]:
                if body.gap(old, axis, direction) >= 0:
                    self.slide(axis, direction * self.body.gap(new, axis, direction), self.still + self.world.edges)
                    break
        self.dead |= bool(self.body.among(self.solid_movers))
        return carried

    def walk(self, distance, stride, platforms):
        """Step 4 of a grounded body."""
        column, feet = self.world.column, self.body.bottom
        lift = math.floor((stride + column) * (math.tan(math.radians(self.own.max_slope)) + 1e-9)) + 1
        on_ramp = any(floor.surface == "ramp" and floor.top == feet for floor in self.floors(1))
        height = feet
        if distance:
            ahead = self.body.strip(X, sign(distance), stride)
            tops = [box for box in self.solids + platforms if ahead.is_over(box) and feet - lift <= box.top < feet]
            for top in sorted(tops, key=lambda box: -box.top):
                if top.surface == "ramp" and top.low_end >= height - column:
                    height = top.top
            if on_ramp or height < feet:
                steps = [top.top for top in tops if top.surface == "level" and top.top >= height - column]
                height = min([height, *steps])
        before = self.body
        if any(box in self.solid_movers for box in self.slide(Y, height - feet, self.solids)):
            self.body = before
        rose = self.body.bottom < feet
        walls = self.move(X, distance, self.solids)
        level = self.body
        floors = self.slide(Y, 2 * lift, self.solids + platforms)
        if any(floor in self.solid_movers for floor in floors):
            floors += level.strip(Y, 1, 2 * lift).among(self.solids + platforms)
        follows = rose or on_ramp or any(floor.surface == "ramp" for floor in floors)
        if not (floors and follows) or level.strip(Y, 1, self.body.bottom - level.bottom).among(self.hazards):
            self.body = level
        return walls

    # The frame.

    def regain_footing(self):
        if not self.dash_left:
            self.footing_time, self.air_jumps, self.dashes, self.push_left = self.time, 0, 0, 0

    def throw(self, speed):
        self.vy, self.footing_time, self.climbing, self.jumping = -speed, NEVER, False, False
        self.air_jumps = self.dashes = self.dash_left = self.hold_left = 0

    def jump(self, speed):
        self.vy, self.footing_time, self.hold_left = -speed, NEVER, self.player.jump_hold_time
        self.jumping, self.climbing, self.swim_speed = True, False, 0

    def crouch(self, wanted):
        body = self.body._replace(top=self.body.bottom - (self.own.crouch_height if wanted else self.own.height))
        if wanted or not body.among(self.solids):
            self.body = body

    def start_dash(self, across, down):
        player = self.player
        down *= bool(player.dash_eight_ways)
        if player.dash_speed and (across or down) and self.dashes < player.dashes:
            speed = nearest(player.dash_speed / math.hypot(across, down))
            self.dash, self.dash_left, self.dashes = (across * speed, down * speed), player.dash_time, self.dashes + 1
            self.climbing = self.jumping = False
            self.footing_time, self.hold_left, self.push_left = NEVER, 0, 0

    def step_1(self, held, walls):
        """Returns whether gravity flips."""
        player, pressed = self.player, held and not self.jump_was_down
        stands = self.body.bottom - self.body.top == self.own.height
        if held and self.time - self.footing_time <= player.coyote_time:
            if player.gravity_flip:
                return stands
            self.jump(player.jump_speed)
        elif pressed and player.wall_jump and walls:
            self.jump(player.wall_jump_speed)
            self.away = -sum(walls)
            self.push_left = player.wall_jump_lock if self.away else 0
            self.facing = self.away or self.facing
        elif pressed and self.air_jumps < player.air_jumps:
            if player.gravity_flip:
                self.air_jumps += stands
                return stands
            self.jump(player.air_jump_speed)
            self.air_jumps += 1
        elif not held and self.jumping and player.jump_cut_speed is not None:
            self.vy = max(self.vy, -player.jump_cut_speed)
        return False

    def steered(self, speed, direction, has_grip):
        player = self.player
        if self.water_speed or not player.has_momentum:
            return direction * (self.water_speed or player.run_speed)
        if not direction:
            return towards(speed, 0, player.friction * has_grip)
        step = player.acceleration if has_grip else player.air_acceleration
        return towards(speed, direction * player.run_speed, step)

    def step_3(self, held, down, walls):
        player = self.player
        self.hold_left *= held or bool(player.jump_is_fixed)
        if self.climbing or self.swim_speed:
            self.vy, self.jumping, self.hold_left = down * (self.swim_speed or player.climb_speed), False, 0
            return
        if self.hold_left:
            self.hold_left -= 1
        else:
            gravity = player.fall_gravity if self.vy >= 0 else player.gravity if held else player.release_gravity
            self.vy = min(self.vy + gravity, player.max_fall_speed)
        self.vy = min(self.vy, walls and player.wall_slide_speed or FAR, held and player.glide_speed or FAR)

    def enter_zones(self):
        """Returns their push."""
        zones = [zone for zone in self.zones if self.touches(self.seen(zone.boxes), tops_only=True)]
        last = next((zone for zone in reversed(zones) if zone.player), None)
        self.player, self.water_speed = (last.player, last.swim_speed) if last else (self.own, 0)
        self.swim_speed = self.water_speed if self.vy >= -self.water_speed else 0
        return [sum(zone.push[axis] for zone in zones) for axis in (X, Y)]

    def break_blocks(self, by, *sides):
        for block, box in self.blocks:
            if block.breaks_by == by and any(self.body.strip(*side, 1).overlaps(box) for side in sides if side[1]):
                block.used = True

    def top_down_frame(self, across, down, push):
        self.vx, self.vy = self.steered(self.vx, across, True), self.steered(self.vy, down, True)
        if self.move(X, self.vx + push[X], self.solids):
            self.vx = 0
        if self.move(Y, self.vy + push[Y], self.solids):
            self.vy = 0

    def platformer_frame(self, keys, across, down, push, carried):
        player, pixel, up_is = self.player, self.world.pixel, -1 if self.flipped else 1
        grounded = carried or self.is_grounded()
        walls = [side for side in (-1, 1) if self.body.strip(X, side, pixel).among(self.solids)]
        ladder_below = self.body.strip(Y, 1, pixel).among(self.ladders)
        if not self.dash_left:
            self.climbing = bool(self.body.among(self.ladders) and (self.climbing or down) or
                                 grounded and ladder_below and down * up_is > 0)
        if grounded or self.climbing or self.swim_speed:
            self.regain_footing()
        if player.auto_run:
            ahead = self.body.strip(X, self.facing, pixel)
            if any(ahead.among(self.seen(wall.boxes)) for wall in self.world.turning_walls):
                self.facing, self.vx = -self.facing, -self.facing * player.run_speed
            across = self.facing
        if self.own.crouch_height and not self.dash_left:
            self.crouch(down > 0 and not (self.climbing or self.swim_speed or self.flipped))
        down *= up_is
        if "X" in keys and not self.dash_left:
            self.start_dash(across, down)
        flips = False
        if self.dash_left:
            (self.vx, self.vy), down, self.swim_speed = self.dash, 0, 0
        else:
            has_grip = bool(grounded or self.climbing or self.swim_speed)
            flips = self.step_1("J" in keys, walls)
            self.vx = self.away * player.wall_jump_push if self.push_left else \
                self.steered(self.vx, self.facing if player.auto_run else across, has_grip)
            self.push_left = max(0, self.push_left - 1)
            self.step_3("J" in keys, down, walls)
        if flips:
            self.vy, self.footing_time = -min(player.fall_gravity, player.max_fall_speed), NEVER
            self.climbing = self.jumping = False
        self.steps_4_and_5(grounded, down, (push[X], push[Y] * up_is))
        if flips:
            self.body, self.vy, self.flipped = self.body.mirrored(), -self.vy, not self.flipped
            self.look_around()

    def steps_4_and_5(self, grounded, down, push):
        player, platforms = self.player, self.platforms + self.moving_tops
        if down > 0 and player.drop_through:
            platforms = []
        elif down > 0 and self.climbing:
            platforms = [box for box in platforms if not Box(self.body.left, box.top, self.body.right, box.top + 1)
                         .among(self.ladders)]
        if grounded and not (self.climbing or self.swim_speed or self.vy < 0 or push[Y] < 0):
            stride = max(player.run_speed, abs(self.vx)) + abs(push[X])
            walls = self.walk(self.vx + push[X], stride, platforms)
        else:
            walls = self.move(X, self.vx + push[X], self.solids)
        if walls:
            self.vx = 0
        fall = self.vy + push[Y]
        stops = self.move(Y, fall, self.solids + platforms * (fall > 0))
        if stops:
            self.vy, self.hold_left = 0, 0
            if fall < 0:
                self.break_blocks("jump", (Y, -1))
            elif any(floor.surface != "steep" and floor not in self.moving_tops + self.solid_movers for floor in stops):
                self.regain_footing()
        if self.dash_left:
            self.break_blocks("dash", (X, sign(self.dash[X])), (Y, sign(self.dash[Y])))
            self.dash_left -= 1
            self.vx = max(-player.run_speed, min(self.vx, player.run_speed))
            if not self.dash_left:
                self.vy = 0

    def use_mechanics(self):
        world = self.world
        teleports = [teleport for teleport in world.teleports if self.overlaps(teleport)]
        ready = [teleport for teleport in teleports
                 if not (self.in_teleport or world.body_on(teleport.target["bounds"]).among(self.seen(self.still)))]
        self.in_teleport = bool(ready or teleports and self.in_teleport)
        speeds = [spring.speed for spring in world.springs if self.touches(self.seen(spring.boxes))]
        if ready:
            self.rest_on(ready[0].target["bounds"])
        elif speeds and not world.top_down:
            self.throw(world.speed(max(speeds)))

    def frame(self, keys):
        """Returns "won", "dead" or None."""
        world = self.world
        across, down = ("R" in keys) - ("L" in keys), ("D" in keys) - ("U" in keys)
        self.time += 1
        self.look_around()
        self.enter_zones()
        carried = self.ride_movers(self.swim_speed)
        push = self.enter_zones()
        self.break_blocks("touch", (X, -1), (X, 1), (Y, -1), (Y, 1))
        if world.top_down:
            self.top_down_frame(across, down, push)
        else:
            self.platformer_frame(keys, across, down, push, carried)
        self.jump_was_down = "J" in keys
        [body] = self.seen([self.body])
        is_out = body.bottom - self.own.height >= world.area.bottom or self.flipped and body.bottom <= world.area.top
        if self.dead or is_out or self.is_hurt():
            return "dead"
        for thing in self.needed:
            thing.used |= self.overlaps(thing)
        for gate in world.gates:
            gate.key.used |= self.touches(self.seen(gate.key.boxes))
        if all(thing.used for thing in self.needed) and any(map(self.overlaps, world.goals)):
            return "won"
        self.use_mechanics()
        return None

    def play(self, replay):
        """Returns "won", "dead" or "alive", and the number of frames that were played."""
        for keys in (press["keys"] for press in replay for _ in range(press["frames"])):
            if ending := self.frame(keys):
                return ending, self.time
        return "alive", self.time
