extends SceneTree
## Prints how long a map takes to show a whole town. `cargo xtask bench` runs it with this
## library and with that of the first release, so it uses only what both have.

const LOOKS = [["CityMap2D", "top_down"], ["CityMap3D", "city_3d"]]
const SIDE = 256
const RUNS = 5


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 1
	var generator := CityGenerator.new()
	generator.city_width = SIDE
	generator.city_height = SIDE
	generator.buildings = CityBuildingSettings.new()
	for look: Array in LOOKS:
		var theme: CityTheme = load("res://addons/city_generator/themes/%s.tres" % look[1])
		var best := INF
		for run: int in RUNS:
			generator.rng_seed = run
			best = minf(best, await _show(look[0], theme, generator.generate()))
		print("%s\t%f" % [look[0], best])
	quit()


## From a new node to the next frame, so with the work that the engine puts off.
func _show(type: String, theme: CityTheme, layout: CityLayout) -> float:
	await process_frame
	var map: Node = ClassDB.instantiate(type)
	map.city_theme = theme
	map.collision_enabled = true
	var start := Time.get_ticks_usec()
	map.show_layout(layout)
	root.add_child(map)
	await process_frame
	var ms := (Time.get_ticks_usec() - start) / 1000.0
	map.free()
	return ms
