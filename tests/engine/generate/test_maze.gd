extends "res://tests/harness/test_case.gd"

const ZOMBIE = "res://addons/city_generator/presets/zombie.tres"
const SAMPLE_SETTINGS = "res://tests/stored/maze_settings.tres"
const GOLDEN = "tests/golden/maze_presets.txt"
const NOWHERE = Vector2i(-1, -1)
const SIDES = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]


func _zombie(rng_seed := 1) -> CityGenerator:
	var generator = ResourceLoader.load(ZOMBIE, "", ResourceLoader.CACHE_MODE_IGNORE)
	generator.rng_seed = rng_seed
	return generator


func _at(cells: PackedByteArray, layout: CityLayout, cell: Vector2i) -> int:
	return cells[cell.y * layout.get_size().x + cell.x]


func _reached(size: Vector2i, cells: PackedByteArray, open: int, start: Vector2i) -> Dictionary:
	var seen = {start: true}
	var stack = [start]
	while stack:
		var cell = stack.pop_back()
		for side in SIDES:
			var next = cell + side
			if Rect2i(Vector2i.ZERO, size).has_point(next) and not seen.has(next):
				if cells[next.y * size.x + next.x] == open:
					seen[next] = true
					stack.append(next)
	return seen


func _check_is_tree(layout: CityLayout) -> void:
	var passable = layout.get_passable()
	var reached = _reached(layout.get_size(), passable, 1, layout.get_maze_start())
	check_equal(reached.size(), passable.count(1))
	var links = 0
	for cell in reached:
		links += (int(reached.has(cell + Vector2i.RIGHT)) + int(reached.has(cell + Vector2i.DOWN)))
	check_equal(links, reached.size() - 1, "a tree")


func _kinds(entries: Array) -> Array:
	var kinds = {}
	for entry in entries:
		kinds[String(entry.kind)] = true
	var names = kinds.keys()
	names.sort()
	return names


func _refuses(generator: CityGenerator, fragment: String) -> void:
	check(fragment in generator.get_settings_error(), generator.get_settings_error())
	expect_error(fragment)
	check_equal(generator.generate(), null)


func test_defaults():
	var maze = CityMazeSettings.new()
	check_equal(maze.loop_ratio, 0.0)
	check(is_equal_approx(maze.feature_ratio, 0.15) and is_equal_approx(maze.removal_ratio, 0.4))
	check_equal(maze.sewer_enabled, false)
	check_equal(maze.barricade_kinds, PackedStringArray(["fire", "rubble", "wreck"]))
	var names = maze.feature_types.map(func(type): return type.name)
	check_equal(names, [&"forest", &"lake", &"mountain"])
	var over_water = CityFeatureType.CROSSING_BRIDGE | CityFeatureType.CROSSING_FERRY
	var crossings = maze.feature_types.map(func(type): return type.crossings)
	check_equal(
		crossings, [CityFeatureType.CROSSING_PATH, over_water, CityFeatureType.CROSSING_TUNNEL]
	)
	maze.feature_types[0].weight = 5.0
	check_equal(CityMazeSettings.new().feature_types[0].weight, 1.0, "the defaults are not shared")


func test_the_zombie_preset_is_a_perfect_maze_with_every_step():
	for rng_seed in 5:
		var layout = _zombie(rng_seed).generate()
		_check_is_tree(layout)
		check_equal(
			_kinds(layout.get_maze_walls()), ["alley", "barricade", "built_over", "feature"]
		)
		check_equal(_kinds(layout.get_barricades()), ["fire", "rubble", "wreck"])
		check(layout.get_crossings().size() > 0)
		for kind in ["sidewalk", "bench", "street_light", "manhole"]:
			check(kind in _kinds(layout.get_props()), kind)
		var storeys = {}
		for index in layout.get_building_count():
			storeys[layout.get_building(index).floors] = true
		check(storeys.size() == 3 and storeys.has_all([1, 2, 3]), str(storeys))


func test_a_star_takes_the_route():
	var layout = _zombie().generate()
	var route = layout.get_maze_route()
	check(route.size() > layout.get_size().x, "the goal is far")
	var astar = layout.create_astar_grid(Vector2.ONE)
	check_equal(astar.get_id_path(layout.get_maze_start(), layout.get_maze_goal()), route)
	astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ALWAYS
	for cell in astar.get_id_path(layout.get_maze_start(), layout.get_maze_goal()):
		check(route.any(func(step): return step.distance_to(cell) <= 1.0), "no diagonal shortcut")


func test_walls_barricades_and_swallowed_streets_match_the_cells():
	var layout = _zombie().generate()
	var passable = layout.get_passable()
	var swallowed = layout.get_swallowed_streets()
	for barricade in layout.get_barricades():
		check_equal(layout.get_cell(barricade.cell), CityLayout.CELL_ROAD)
		check_equal(_at(passable, layout, barricade.cell), 0)
		check_equal(_at(passable, layout, barricade.cell + barricade.facing), 1)
	var cell_kinds = {
		&"barricade": CityLayout.CELL_ROAD,
		&"alley": CityLayout.CELL_BLOCK,
		&"built_over": CityLayout.CELL_BLOCK,
		&"feature": CityLayout.CELL_TERRAIN,
	}
	for wall in layout.get_maze_walls():
		check(wall.street.has_point(wall.from) and wall.from.distance_to(wall.to) == 1.0)
		check_equal(layout.get_cell(wall.from), cell_kinds[wall.kind])
		check_equal(_at(passable, layout, wall.from), 0)
		check_equal(_at(swallowed, layout, wall.from), int(wall.kind == &"feature"))


func test_the_sewer_meets_every_manhole_with_or_without_buildings():
	var generator = _zombie()
	for buildings in [generator.buildings, null]:
		generator.buildings = buildings
		var layout = generator.generate()
		var sewer = layout.get_sewer()
		var manholes = layout.get_manholes()
		var tunnels = _reached(sewer.get_size(), sewer.get_passable(), 1, manholes[0])
		check_equal(tunnels.size(), sewer.get_passable().count(1))
		check(manholes.size() > 1 and tunnels.has_all(manholes))
		check_equal(CityLayout.from_bytes(sewer.to_bytes()).get_hash(), sewer.get_hash())
		if buildings:
			var props = layout.get_props().filter(func(prop): return prop.kind == &"manhole")
			check_equal(props.map(func(prop): return prop.cell), Array(manholes))
	generator.maze.sewer_enabled = false
	check_equal(generator.generate().get_sewer(), null)


func test_floor_plans_lead_from_the_door_to_the_top():
	var layout = _zombie().generate()
	for index in 30:
		var building = layout.get_building(index)
		var entry = layout.get_floor_plan(index).door
		check_equal(building.rect.position + entry / CityLayout.FLOOR_PLAN_SCALE, building.door)
		for storey in building.floors:
			var plan = layout.get_floor_plan(index, storey)
			check_equal(plan.size, building.rect.size * CityLayout.FLOOR_PLAN_SCALE)
			check_equal(plan.stairs_down if storey else plan.door, entry)
			var reached = _reached(plan.size, plan.walls, 0, entry)
			check(
				reached.size() == plan.walls.count(0) and plan.loot and reached.has_all(plan.loot)
			)
			entry = plan.stairs_up
		check_equal(entry, NOWHERE)
	expect_error("CityLayout: building is -1")
	check_equal(layout.get_floor_plan(-1), {})
	expect_error("CityLayout: floor is 3, but must be from 0 to")
	check_equal(layout.get_floor_plan(0, 3), {})


func test_a_layout_without_a_maze_answers_with_nothing():
	for layout in [CityGenerator.new().generate(), CityLayout.new()]:
		check_equal([layout.get_maze_start(), layout.get_maze_goal()], [NOWHERE, NOWHERE])
		for query in [&"get_maze_route", &"get_maze_walls", &"get_barricades", &"get_manholes"]:
			check(layout.call(query).is_empty(), query)
		check_equal(layout.get_swallowed_streets().count(0), layout.get_cells().size())
		check_equal(layout.get_sewer(), null)


func test_own_features_and_barricades():
	var crater = CityFeatureType.new()
	crater.name = &"crater"
	crater.glyph = "◌"
	crater.color = Color.MAGENTA
	crater.crossings = CityFeatureType.CROSSING_FERRY
	var generator = _zombie()
	for type in generator.maze.feature_types:
		type.weight = 0.0
	generator.maze.feature_types.append(crater)
	generator.maze.barricade_kinds = ["sandbags"]
	var layout = generator.generate()
	var at = layout.to_text().replace("\n", "").find("◌")
	check(at >= 0 and not "~" in layout.to_text())
	var width = layout.get_size().x
	check_equal(
		layout.create_image().get_pixel(at % width, floori(at / float(width))), Color.MAGENTA
	)
	check_equal(_kinds(layout.get_crossings()), ["ferry"])
	check_equal(_kinds(layout.get_barricades()), ["sandbags"])


func test_bad_ratios_are_refused():
	for property in ["loop_ratio", "feature_ratio", "removal_ratio"]:
		for value in [[-0.5, "-0.5"], [1.5, "1.5"], [NAN, "NaN"]]:
			var generator = _zombie()
			generator.maze.set(property, value[0])
			_refuses(generator, "maze.%s is %s, but must be from 0 to 1." % [property, value[1]])


func test_bad_kinds_are_refused():
	for fault in [
		["weight", -1.0, "maze.feature_types[1].weight is -1"],
		["weight", NAN, "maze.feature_types[1].weight is NaN"],
		["glyph", "ab", 'maze.feature_types[1].glyph is "ab"'],
		["glyph", "\n", 'maze.feature_types[1].glyph is "\\n"'],
		["name", &"", "maze.feature_types[1].name is empty"],
		["name", &"forest", 'are both named "forest"'],
		["name", &"Forest", "are both named"],
		["name", "x".repeat(129), "name has 129 characters"],
		["crossings", 0, "maze.feature_types[1].crossings is empty"],
		["crossings", 16, "maze.feature_types[1].crossings is 16"],
	]:
		var generator = _zombie()
		generator.maze.feature_types[1].set(fault[0], fault[1])
		_refuses(generator, fault[2])
	var other = _zombie()
	other.maze.feature_types.append(null)
	_refuses(other, "maze.feature_types[3] is ")
	other.maze.feature_types = []
	_refuses(other, "maze.feature_types has no entry with a weight")
	other.maze.feature_ratio = 0.0
	check_equal(other.get_settings_error(), "")
	other.maze.barricade_kinds = []
	_refuses(other, "maze.barricade_kinds has 0 entries")
	other.maze.barricade_kinds = ["fire", " "]
	_refuses(other, "maze.barricade_kinds[1] is empty")
	other.maze.barricade_kinds = ["x".repeat(129)]
	_refuses(other, "maze.barricade_kinds[0] has 129 characters")


func test_a_chunk_cannot_be_a_maze():
	expect_error("maze")
	check_equal(_zombie().generate_chunk(Vector2i.ZERO), null)


func test_editing_a_default_feature_type_reaches_the_generator():
	var generator = _zombie()
	await get_tree().process_frame
	var changes = []
	generator.changed.connect(func(): changes.append(true))
	generator.maze.feature_types[0].weight = 2.0
	await get_tree().process_frame
	check_equal(changes.size(), 1)


func test_stored_samples_still_load():
	var maze = load(SAMPLE_SETTINGS)
	check_equal([maze.loop_ratio, maze.feature_ratio, maze.removal_ratio], [0.125, 0.25, 0.5])
	check_equal([maze.barricade_kinds, maze.sewer_enabled], [PackedStringArray(["sandbags"]), true])
	var type = maze.feature_types[0]
	check_equal(
		[type.name, type.weight, type.glyph, type.color, type.crossings],
		[&"crater", 2.0, "o", Color.RED, CityFeatureType.CROSSING_BRIDGE]
	)
	var generator = CityGenerator.new()
	generator.maze = maze
	check_equal(_kinds(generator.generate().get_barricades()), ["sandbags"])


func test_everything_is_saved_with_the_layout():
	var layout = _zombie().generate()
	check_equal(ResourceSaver.save(layout, "user://maze.tres"), OK)
	var loaded = ResourceLoader.load("user://maze.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	for query in "maze_goal maze_route maze_walls barricades crossings swallowed_streets".split(
		" "
	):
		check_equal(loaded.call("get_" + query), layout.call("get_" + query), query)
	check_equal(loaded.get_sewer().get_hash(), layout.get_sewer().get_hash())
	check_equal(loaded.get_floor_plan(5), layout.get_floor_plan(5))


func test_a_harbour_and_italy_make_perfect_mazes():
	var generator = load("res://addons/city_generator/presets/harbour.tres").duplicate()
	generator.maze = CityMazeSettings.new()
	generator.allow_double_roads = false
	for rng_seed in 5:
		generator.rng_seed = rng_seed
		_check_is_tree(generator.generate())
	var italy = test_data("masks/italy.png")
	if italy:
		generator.terrain = null
		generator.site_mask = ImageTexture.create_from_image(Image.load_from_file(italy))
		generator.city_width = 256
		generator.city_height = 256
		_check_is_tree(generator.generate())


func test_golden_preset_and_stored_settings():
	var stored = CityGenerator.new()
	stored.rng_seed = 1
	stored.maze = load(SAMPLE_SETTINGS)
	var hashes = [_zombie().generate().get_hash(), stored.generate().get_hash()]
	var found = "zombie %s\nstored %s\n" % hashes
	if OS.has_environment("CITY_UPDATE_GOLDEN"):
		# The tests run in a copy, two folders below the repository.
		var path = ProjectSettings.globalize_path("res://").path_join("../..").path_join(GOLDEN)
		check(FileAccess.open(path, FileAccess.WRITE).store_string(found))
		return
	check_equal(found, FileAccess.get_file_as_string("res://" + GOLDEN).replace("\r", ""))
