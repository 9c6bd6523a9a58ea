extends "res://tests/harness/bench_case.gd"
## Maps of the largest size. xtask runs these with memory capped at 2 GB.

const Listing = preload("res://tests/api/listing.gd")
const SIDE = 4096
## A country comes in chunks.
const CHUNK_SIDE = 512


func largest_array_of_arrays():
	var generator = _enlarged(CityGenerator.new())
	check_equal(generator.generate_city_layout().size(), SIDE)
	check_equal(generator.clusters_from_city_layout()[1], generator.generate().get_cluster_count())
	_report_peak("Peak")


func largest_streets_as_text():
	_check_round_trip(CityGenerator.new(), "user://largest.tres")
	_report_peak("Peak")


# As .res, because Godot's text writer needs many times the 100 MB that the largest town takes.
func largest_of_every_preset():
	for file in DirAccess.get_files_at(Listing.PRESETS):
		_check_round_trip(load(Listing.PRESETS.path_join(file)), "user://largest.res")
		_report_peak("Peak up to " + file)


func _check_round_trip(generator, path):
	var layout = _enlarged(generator).generate()
	var side = CHUNK_SIDE if generator is CityWorldGenerator else SIDE
	check_equal(layout.get_clusters().size(), side * side)
	check_equal(ResourceSaver.save(layout, path), OK)
	var saved_hash = layout.get_hash()
	layout = null
	check_equal(load(path).get_hash(), saved_hash)
	DirAccess.remove_absolute(path)


func _enlarged(generator):
	for side in ["city_width", "city_height", "map_width", "map_height"]:
		generator.set(side, SIDE)
	generator.set("chunk_size", CHUNK_SIDE)
	generator.rng_seed = 1
	return generator


func _report_peak(row):
	report(row, status_bytes("VmHWM:") / 1e6, "MB resident")
