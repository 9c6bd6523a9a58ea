extends "res://tests/harness/bench_case.gd"
## The preview, the saved size, and flights through an endless city and a country.

const CHUNKS_FLOWN = 10_000
const CHUNK_SIDE = 32


## Notes the time when its turn in a frame comes.
class Clock:
	extends Node

	var wall_ms := 0.0
	## Without the time in which this thread was ready to run but another had the processor.
	var own_ms := 0.0

	# Maps and traffic work in this signal, and get it in the order in which they entered the tree.
	func _enter_tree():
		get_tree().process_frame.connect(read)

	func read() -> float:
		var waited := _waited_ms()
		wall_ms = Time.get_ticks_usec() / 1000.0
		own_ms = wall_ms - waited
		return own_ms if waited == _waited_ms() else read()

	## Zero where there is no Linux to tell.
	func _waited_ms() -> float:
		var account := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
		return account.get_line().get_slice(" ", 1).to_int() / 1e6 if account else 0.0


func city(side: int) -> CityGenerator:
	var generator := CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = 1
	return generator


func bench_saved_size():
	var bits := city(1024).generate().to_bytes().size() * 8.0 / 1024 ** 2
	report_at_most("Saved 1024×1024 streets", bits, 1.0, "bits a cell")


func bench_slider_to_preview():
	var map := CityMap2D.new()
	map.generator = city(128)
	add_child(map)
	var copies := []
	for layer in map.find_children("*", "TileMapLayer", true, false):
		copies.append(layer.duplicate())
		add_child(copies[-1])
	var ours := INF
	var engines := INF
	for run in 15:
		var share := 0.3 + run % 2 * 0.01
		ours = minf(ours, await frame_ms(map.generator.set.bind("road_probability", share + 0.01)))
		var tiles := map.find_children("*", "TileMapLayer", true, false).map(
			func(layer): return layer.tile_map_data
		)
		var assign := func():
			for index in copies.size():
				copies[index].tile_map_data = tiles[index]
		engines = minf(engines, await frame_ms(assign))
	var detail := "%.1f ms against the engine's %.1f ms" % [ours, engines]
	report_at_most("Slider to preview, 128×128", ours / engines, 1.8, "×", detail)


## Until the next frame, so with all deferred work: redrawing, the engine's update and freeing.
func frame_ms(action: Callable) -> float:
	OS.low_processor_usage_mode_sleep_usec = 1
	await get_tree().process_frame
	var clock := Clock.new()
	add_child(clock)
	var start := clock.read()
	action.call()
	await get_tree().process_frame
	clock.queue_free()
	return clock.read() - start


func bench_flight_2d():
	await fly(CityMap2D.new(), Node2D.new(), endless_town())


func bench_flight_3d():
	await fly(CityMap3D.new(), Node3D.new(), endless_town())


func bench_flight_country_2d():
	await fly(CityMap2D.new(), Node2D.new(), country())


func bench_flight_country_3d():
	await fly(CityMap3D.new(), Node3D.new(), country())


## At 100 km/h, from one town to the next.
func bench_traffic_on_a_drive():
	var map := CityMap3D.new()
	map.generator = load("res://addons/city_generator/presets/hill_country.tres").duplicate()
	map.generator.rng_seed = 1
	map.city_theme = load("res://addons/city_generator/themes/street_3d.tres")
	map.world_scale = 10
	map.follow_target = Node3D.new()
	map.follow_target.add_child(Camera3D.new())
	var clocks := [Clock.new(), Clock.new()]
	for node in [clocks[0], CityTraffic.new(), clocks[1]]:
		map.add_child(node)
	var traffic = map.get_child(1)
	traffic.active = false
	var towns = map.generator.get_towns(Rect2i(0, 0, 300, 128))
	map.origin_cell = towns[0].center
	add_child(map.follow_target)
	add_child(map)
	var route := map.get_city_world().find_route(towns[0].center, towns[-1].center)
	var curve := Curve2D.new()
	Array(route).map(curve.add_point)
	var times := PackedFloat32Array()
	for frame in int(curve.get_baked_length() / 2.8 * 60):
		var point := curve.sample_baked(frame * 2.8 / 60)
		map.follow_target.position = map.point_to_world(point, towns[0].center)
		var start: float = clocks[0].read()
		traffic.advance(1.0 / 60)
		var stepping: float = clocks[0].read() - start
		await get_tree().process_frame
		times.append(stepping + clocks[1].own_ms - clocks[0].own_ms)
	times = times.slice(60)
	times.sort()
	var detail := "of %d frames; the median is %.2f ms, and the longest %.2f ms"
	detail %= [times.size(), times[times.size() / 2], times[-1]]
	var row := "Traffic on a drive through the country, 99.9% of frames"
	report_at_most(row, times[times.size() * 999 / 1000], 2.8, "ms", detail)


func endless_town() -> CityGenerator:
	var generator := city(CHUNK_SIDE)
	generator.buildings = CityBuildingSettings.new()
	return generator


func country() -> CityWorldGenerator:
	var generator := CityWorldGenerator.new()
	generator.chunk_size = CHUNK_SIDE
	generator.rng_seed = 1
	return generator


## Moves on by a chunk whenever the view is complete, so nearly every frame is as busy as it may be.
func fly(map, target, generator):
	if not FileAccess.file_exists("/proc/self/status"):
		map.free()
		target.free()
		skip("memory is measured through Linux's /proc")
		return
	OS.low_processor_usage_mode_sleep_usec = 1
	map.generator = generator
	map.collision_enabled = true
	map.follow_target = target
	var loaded := [0]
	map.chunk_loaded.connect(func(_coords, _layout): loaded[0] += 1)
	var clocks := [Clock.new(), Clock.new()]
	for node in [target, clocks[0], map, clocks[1]]:
		add_child(node)
	# Packed, or the timings themselves would show as growing memory.
	var busy_ms := PackedFloat32Array()
	var wall_ms := PackedFloat32Array()
	var column := 0
	var early_bytes := 0
	while loaded[0] < CHUNKS_FLOWN:
		if loaded[0] == 9 + 3 * column:
			column += 1
			target.global_position = map.cell_to_world(Vector2i(column * CHUNK_SIDE, 0))
			early_bytes = status_bytes("VmRSS:") if column == 300 else early_bytes
		await get_tree().process_frame
		# Frames that only wait for the other thread would flatter the figure.
		if clocks[1].own_ms - clocks[0].own_ms > 0.2:
			busy_ms.append(clocks[1].own_ms - clocks[0].own_ms)
			wall_ms.append(clocks[1].wall_ms - clocks[0].wall_ms)
	check(busy_ms.size() > column, "the clocks have missed the map's work")
	var growth := float(status_bytes("VmRSS:")) / early_bytes
	busy_ms.sort()
	wall_ms.sort()
	var rank := busy_ms.size() * 99 / 100
	var detail := (
		"of %d busy frames; %.2f ms with waiting for a processor" % [busy_ms.size(), wall_ms[rank]]
	)
	var row := "%s over %d chunks of a %s" % [map.get_class(), CHUNKS_FLOWN, generator.get_class()]
	report_at_most(row + ", 99% of frames", busy_ms[rank], 1.2 * map.frame_budget, "ms", detail)
	report_at_most(row + ", memory at the end", growth, 1.1, "× that after 900 chunks")
