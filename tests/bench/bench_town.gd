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
		15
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
