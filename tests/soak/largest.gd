extends "res://tests/harness/bench_case.gd"
## Maps of the largest size. xtask runs these with the address space capped at 2 GB.

const Listing = preload("res://tests/api/listing.gd")
const SIDE = 4096


func largest_array_of_arrays():
	var generator = _enlarged(CityGenerator.new())
	check_equal(generator.generate_city_layout().size(), SIDE)
	check_equal(generator.clusters_from_city_layout()[1], generator.generate().get_cluster_count())
	_report_peak()


func largest_of_every_preset():
	for file in DirAccess.get_files_at(Listing.PRESETS):
		var layout = _enlarged(load(Listing.PRESETS.path_join(file))).generate()
		check_equal(layout.get_clusters().size(), SIDE * SIDE, file)
		for path in ["user://largest.res", "user://largest.tres"]:
			check_equal(ResourceSaver.save(layout, path), OK, file)
			var loaded = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
			check_equal(loaded.get_hash(), layout.get_hash(), file)
			DirAccess.remove_absolute(path)
	_report_peak()


func _enlarged(generator):
	for side in ["city_width", "city_height", "map_width", "map_height"]:
		generator.set(side, SIDE)
	generator.rng_seed = 1
	return generator


func _report_peak():
	var detail = "address space %d MB" % (status_bytes("VmPeak:") / 1e6)
	report("Peak resident memory", status_bytes("VmHWM:") / 1e6, "MB", detail)
