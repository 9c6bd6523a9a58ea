extends "res://tests/harness/bench_case.gd"

const ScriptGenerator = preload("script_city_generator.gd")
const SIDE = 1024


func bench_against_gdscript():
	var script_generator = ScriptGenerator.new()
	script_generator.city_width = SIDE
	script_generator.city_height = SIDE
	script_generator.rng_seed = 1
	var script_ms = best_ms(_both_array_methods.bind(script_generator), 5)
	var ms = best_ms(_clusters.bind(_city(SIDE)), 40)
	var detail = "%.2f ms against %.0f ms" % [ms, script_ms]
	report_at_least("Streets and clusters against GDScript", script_ms / ms, 75, "× faster", detail)
	var arrays_ms = best_ms(_both_array_methods.bind(_city(SIDE)))
	detail = "%.1f ms against %.0f ms" % [arrays_ms, script_ms]
	report_at_least(
		"The two array methods against GDScript", script_ms / arrays_ms, 8, "× faster", detail
	)
	var fill_ms = best_ms(fill_cells_and_clusters.bind(SIDE * SIDE), 40)
	detail = "%.2f ms against %.2f ms" % [ms, fill_ms]
	report_at_most(
		"Streets and clusters against their buffers", ms / fill_ms, 6.5, "× the time", detail
	)


func bench_array_methods():
	var generator = _city(SIDE)
	var copy = func(): return generator.city_layout.duplicate(true)
	var row = "Array methods against duplicate(true)"
	report_time_at_most(row, _both_array_methods.bind(generator), copy, 5)


func bench_ten_times_the_cells():
	var ms_at = func(side): return best_ms(_clusters.bind(_city(side)))
	report_growth("Streets", ms_at, fill_cells_and_clusters)


func bench_memory():
	var bytes = peak_bytes(_clusters.bind(_city(SIDE)))
	report_at_most("Streets and clusters at peak", float(bytes) / SIDE / SIDE, 12, "bytes a cell")


func bench_masked_city():
	var plain = _clusters.bind(_city(SIDE))
	var masks = {"islands": _islands()}
	var data = OS.get_environment("CITY_TEST_DATA")
	if data:
		masks["Italy"] = Image.load_from_file(data.path_join("masks/italy.png"))
	for label in masks:
		var generator = _city(SIDE)
		generator.site_mask = ImageTexture.create_from_image(masks[label])
		report_time_at_most("Masked city (%s)" % label, _clusters.bind(generator), plain, 4.6)


func bench_chunk():
	for side in [32, 64, 256]:
		for buildings in [null, CityBuildingSettings.new()]:
			var generator = _city(side)
			generator.buildings = buildings
			var row = "100 chunks of %d×%d%s" % [side, side, " with buildings" if buildings else ""]
			report_time_at_most(row, _many.bind(generator, true), _many.bind(generator, false), 2)


func _city(side):
	var generator = CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = 1
	return generator


func _clusters(generator):
	return generator.generate().get_clusters()


func _both_array_methods(generator):
	generator.generate_city_layout()
	return generator.clusters_from_city_layout()


func _many(generator, as_chunks):
	for index in 100:
		generator.rng_seed = index
		if as_chunks:
			generator.generate_chunk(Vector2i(index, -index))
		else:
			generator.generate()


func _islands():
	var noise = FastNoiseLite.new()
	noise.frequency = 0.004
	return noise.get_image(SIDE, SIDE)
