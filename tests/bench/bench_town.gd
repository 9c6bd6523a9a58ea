extends "res://tests/harness/bench_case.gd"

const SIDE = 1024


func make(with_town, side := SIDE):
	var generator = CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = 1
	generator.buildings = CityBuildingSettings.new() if with_town else null
	return generator


func bench_town_time():
	var town = make(true)
	var streets = make(false)
	report_time_at_most(
		"A town against streets, each with clusters",
		func(): return town.generate().get_clusters(),
		func(): return streets.generate().get_clusters(),
		20
	)


func bench_town_memory():
	var town = make(true)
	var bytes = peak_bytes(func(): return town.generate().get_clusters())
	report_at_most(
		"Peak memory of a town with clusters", bytes / float(SIDE * SIDE), 32, "bytes a cell"
	)


func bench_town_chunks():
	for side in [32, 64, SIDE]:
		var town = make(true, side)
		var row = "A %d×%d chunk of a town against a city of its size" % [side, side]
		report_time_at_most(row, town.generate_chunk.bind(Vector2i.ZERO), town.generate, 2)


func with_240_types(size, least):
	var generator = make(true, 400)
	var types: Array[CityBuildingType] = []
	for index in 240:
		var type = CityBuildingType.new()
		type.name = "type %d" % index
		type.max_size = size
		type.min_size = size
		type.min_count = least
		types.append(type)
	generator.buildings.types = types
	return generator


func bench_least_counts():
	var ordinary = make(true, 400)
	for side in [2, 32]:
		var required = with_240_types(Vector2i(side, side), 1)
		var row = "240 required types of %d×%d against the default types" % [side, side]
		# Each type that does not fit logs a warning, which is not what this row times.
		Engine.print_error_messages = false
		var ms = best_ms_of_both(required.generate, ordinary.generate)
		Engine.print_error_messages = true
		report_at_most(row, ms[0] / ms[1], 5, "× the time", "%.2f ms against %.2f ms" % ms)


func bench_one_spawn_point():
	var thousand_calls = func(layout):
		for variation in 1000:
			layout.get_spawn_points(1, 0.0, variation)
	report_time_at_most(
		"One spawn point at 2048×2048 against 64×64",
		thousand_calls.bind(make(false, 2048).generate()),
		thousand_calls.bind(make(false, 64).generate()),
		2
	)
