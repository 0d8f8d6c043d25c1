# A Godot 3 game's own test: its KinematicBody2D must win with the buttons of each route that tilec found.
#
#   tilec convert maps -o out --to json --report json > out/report.json
#   godot3-server --fixed-fps 60 -s godot_test.gd out/report.json
extends SceneTree


# The game's player, as Godot's tutorials write it. It reads its buttons from `held`, so that a test can set them.
class Player extends KinematicBody2D:
	const SIZE = Vector2(24, 30)
	var velocity = Vector2()
	var held = ""

	func step(delta):
		velocity.x = 220 * (int("R" in held) - int("L" in held))
		if "J" in held and is_on_floor():
			velocity.y = -520
		velocity.y = min(velocity.y + 980 * delta, 900)
		velocity = move_and_slide(velocity, Vector2.UP)

	func touches(bounds):
		return Rect2(position - SIZE / 2, SIZE).intersects(Rect2(bounds[0], bounds[1], bounds[2], bounds[3]))


# One level in a physics world of its own, so that all can be played at once.
class Run extends Viewport:
	const IDLE_FRAMES = 2  # In which the body finds the floor.
	var path
	var level
	var buttons = []
	var frame = -IDLE_FRAMES
	var player = Player.new()
	var result = ""

	func _init(file, read_level):
		path = file.path
		level = read_level
		world_2d = World2D.new()
		for press in file.smoke[0].replay:
			for _frame in range(press.frames):
				buttons.append(press["keys"])
		for box in level.collision.boxes:
			if box.kind in ["solid", "platform"]:
				add_box(StaticBody2D.new(), box.bounds, box.kind == "platform")
		for x in [-32, level.width * level.tile_width]:
			add_box(StaticBody2D.new(), [x, -1000, 32, 1000 + level.height * level.tile_height])
		var start = level.starts[0].bounds
		var corner = Vector2(start[0] + start[2] / 2 - Player.SIZE.x / 2, start[1] + start[3] - Player.SIZE.y)
		add_box(player, [corner.x, corner.y, Player.SIZE.x, Player.SIZE.y])

	func add_box(body, bounds, is_one_way = false):
		var shape = CollisionShape2D.new()
		shape.shape = RectangleShape2D.new()
		shape.shape.extents = Vector2(bounds[2], bounds[3]) / 2
		shape.one_way_collision = is_one_way
		body.position = Vector2(bounds[0], bounds[1]) + shape.shape.extents
		body.add_child(shape)
		add_child(body)

	func _physics_process(delta):
		if result:
			return
		player.held = buttons[frame] if frame >= 0 else ""
		player.step(delta)
		frame += 1
		for box in level.collision.boxes:
			if box.kind == "hazard" and player.touches(box.bounds):
				result = "died"
		for goal in level.goals:
			if not result and player.touches(goal.bounds):
				result = "won"
		if not result and frame == buttons.size():
			result = "did not arrive"


var runs = []


func read_json(path):
	var file = File.new()
	file.open(path, File.READ)
	return parse_json(file.get_as_text())


func _initialize():
	for file in read_json(OS.get_cmdline_args()[-1]).files:
		if file.has("output") and file.smoke and file.smoke[0].has("replay"):
			runs.append(Run.new(file, read_json(file.output.path)))
			root.add_child(runs[-1])


func _idle(_delta):
	var all_won = not runs.empty()
	for run in runs:
		if not run.result:
			return
		all_won = all_won and run.result == "won"
	for run in runs:
		print(run.path, ": ", run.result)
	quit(0 if all_won else 1)
