extends "res://tests/harness/bench_case.gd"
## Showing a layout that is already on show, and the memory of the packed queries.

const Kit = preload("res://tests/engine/support/themes_kit.gd")


func bench_equal_layout_2d():
	await _show_equal_and_other(CityMap2D.new())


func bench_equal_layout_3d():
	await _show_equal_and_other(CityMap3D.new())


func bench_street_arrays():
	_compare_memory("get_street_arrays", "get_streets")


func bench_maze_wall_arrays():
	_compare_memory("get_maze_wall_arrays", "get_maze_walls")


func _show_equal_and_other(map):
	OS.low_processor_usage_mode_sleep_usec = 1
	map.collision_enabled = true
	add_child(map)
	var ms := [INF, INF]
	for run in 7:
		for index in 2:
			var layout := Kit.town({city_width = 256, city_height = 256, rng_seed = run})
			await get_tree().process_frame
			var start := Time.get_ticks_usec()
			map.show_layout(layout)
			await get_tree().process_frame
			ms[index] = minf(ms[index], (Time.get_ticks_usec() - start) / 1000.0)
	var row := "%s, an equal 256×256 town against another" % map.get_class()
	report_at_least(row, ms[0] / ms[1], 20, "× faster", "%.2f ms against %.0f ms" % [ms[1], ms[0]])


## Both forms are Godot's own values, which its counter sees. It leaves out the road graph that
## they share.
func _compare_memory(packed: String, dictionaries: String):
	var layout := (
		Kit
		. generator({city_width = 2048, city_height = 2048, maze = CityMazeSettings.new()})
		. generate()
	)
	var sizes := [packed, dictionaries].map(
		func(method):
			var before := OS.get_static_memory_usage()
			var result = layout.call(method)
			check(not result.is_empty())
			return (OS.get_static_memory_usage() - before) / 1e6
	)
	var row := "%s() against %s(), 2048×2048" % [packed, dictionaries]
	report_at_most(row, sizes[0] / sizes[1], 0.1, "× the memory", "%.1f MB against %.0f MB" % sizes)
