extends "res://tests/harness/bench_case.gd"
## Maps of the largest size. xtask runs these with the address space capped at 2 GB.

const Listing = preload("res://tests/api/listing.gd")
const SIDE = 4096
const FILES = ["user://largest.res", "user://largest.tres"]


func largest_array_of_arrays():
	var generator = _enlarged(CityGenerator.new())
	check_equal(generator.generate_city_layout().size(), SIDE)
	check_equal(generator.clusters_from_city_layout()[1], generator.generate().get_cluster_count())
	_report_peak("Peak")


func largest_of_every_preset():
	for file in DirAccess.get_files_at(Listing.PRESETS):
		var saved_hash = _generate_and_save(load(Listing.PRESETS.path_join(file)))
		for path in FILES:
			check_equal(_hash_of(path), saved_hash, file)
			DirAccess.remove_absolute(path)
		_report_peak("Peak up to " + file)


# Functions of their own, so that each layout is freed before the next is made.
func _generate_and_save(generator):
	var layout = _enlarged(generator).generate()
	check_equal(layout.get_clusters().size(), SIDE * SIDE)
	for path in FILES:
		check_equal(ResourceSaver.save(layout, path), OK)
	return layout.get_hash()


func _hash_of(path):
	return load(path).get_hash()


func _enlarged(generator):
	for side in ["city_width", "city_height", "map_width", "map_height"]:
		generator.set(side, SIDE)
	generator.rng_seed = 1
	return generator


func _report_peak(row):
	var detail = "address space %d MB" % (status_bytes("VmPeak:") / 1e6)
	report(row, status_bytes("VmHWM:") / 1e6, "MB resident", detail)
