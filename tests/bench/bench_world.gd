extends "res://tests/harness/bench_case.gd"
## What a country's chunks cost. Its flights are in bench_nodes.gd.

const COLUMNS = 100
const ROWS = 3


## What a map node with the usual radius asks for on its way east, and a little south.
func fly(make_generator: Callable):
	# A new one, so that no run finds the towns of the run before in its cache.
	var generator = make_generator.call()
	generator.rng_seed = 1
	for column in COLUMNS:
		for row in ROWS:
			generator.generate_chunk(Vector2i(column, row + column / 5))


func endless_town() -> CityGenerator:
	var generator := CityGenerator.new()
	generator.buildings = CityBuildingSettings.new()
	return generator


func on_hills(make_generator: Callable):
	var generator = make_generator.call()
	generator.hills = CityHillSettings.new()
	return generator


func bench_chunks():
	var row := "%d country chunks of 64×64 against an endless town's" % (COLUMNS * ROWS)
	var country := func(): return CityWorldGenerator.new()
	var preset := func():
		return load("res://addons/city_generator/presets/country.tres").duplicate()
	report_time_at_most(row, fly.bind(country), fly.bind(endless_town), 3.0)
	report_time_at_most(row + ", the preset", fly.bind(preset), fly.bind(endless_town), 3.0)
	report_time_at_most(
		row + ", both on hills",
		fly.bind(on_hills.bind(country)),
		fly.bind(on_hills.bind(endless_town)),
		3.0
	)


func bench_a_far_route():
	var generator := CityWorldGenerator.new()
	generator.rng_seed = 1
	var goal := Vector2i(760, 300)
	var route := CityWorld.from_generator(generator).find_route(Vector2i.ZERO, goal)
	var chunks := {}
	var length := 0.0
	for at in route.size() - 1:
		length += route[at].distance_to(route[at + 1])
		chunks[Vector2i((route[at] / generator.chunk_size).floor())] = true
	# Each gets a copy, so that it finds no towns in a cache.
	var find := func():
		return CityWorld.from_generator(generator.duplicate()).find_route(Vector2i.ZERO, goal)
	var generate := func():
		var copy := generator.duplicate()
		return chunks.keys().map(copy.generate_chunk)
	var row := "A route of %d cells against generating its %d chunks" % [length, chunks.size()]
	check(length > 1000)
	report_time_at_most(row, find, generate, 1.0)


func bench_start():
	var map := CityMap3D.new()
	map.generator = endless_town()
	map.generator.rng_seed = 1
	map.follow_target = Node3D.new()
	add_child(map.follow_target)
	add_child(map)
	Engine.max_fps = 60
	var frames := 0
	while frames == 0 or map.get_draw_progress() < 1.0:
		await get_tree().process_frame
		frames += 1
	report_at_most("The first nine chunks of an endless town in 3D", frames, 80, "frames")


func bench_towns():
	var generator := CityWorldGenerator.new()
	var area := Rect2i(Vector2i.ZERO, Vector2i.ONE * 64 * generator.town_spacing)
	var row := (
		"The %d towns of the largest area against 300 chunks" % generator.get_towns(area).size()
	)
	report_time_at_most(row, generator.get_towns.bind(area), fly.bind(CityWorldGenerator.new), 0.5)
