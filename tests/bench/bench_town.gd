extends "res://tests/harness/bench_case.gd"

const SIDE = 1024


func make(with_town, side := SIDE):
	var generator = CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = 1
	generator.buildings = CityBuildingSettings.new() if with_town else null
	return generator


## Alternates the two, so that a busy moment slows both.
func compare(row, work, baseline, target):
	var slow = INF
	var fast = INF
	for turn in 7:
		slow = minf(slow, best_ms(work, 3))
		fast = minf(fast, best_ms(baseline, 3))
	report_at_most(row, slow / fast, target, "×", "%.2f ms against %.2f ms" % [slow, fast])


func bench_town_time():
	var town = make(true)
	var streets = make(false)
	compare(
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
		compare(row, town.generate_chunk.bind(Vector2i.ZERO), town.generate, 2)
