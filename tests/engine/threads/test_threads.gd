extends "res://tests/harness/test_case.gd"
## Generating off the main thread, by each way that Godot offers.

const Listing = preload("res://tests/api/listing.gd")
const QUITTER = "res://tests/engine/support/threads_quit.gd"
const PRESETS = ["zombie", "route"]


func preset(preset_name: String):
	var generator = load("res://addons/city_generator/presets/%s.tres" % preset_name).duplicate(
		true
	)
	generator.rng_seed = 11
	return generator


func slow_generator() -> CityGenerator:
	var generator := CityGenerator.new()
	generator.city_width = 700
	generator.city_height = 700
	generator.buildings = CityBuildingSettings.new()
	return generator


func pooled(count: int, work: Callable) -> Array:
	var results := range(count)
	var task := WorkerThreadPool.add_group_task(
		func(index): results[index] = work.call(), count, -1, true
	)
	WorkerThreadPool.wait_for_group_task_completion(task)
	return results


func test_every_way_gives_the_same_layout():
	for preset_name in PRESETS:
		var generator = preset(preset_name)
		var expected: String = generator.generate().get_hash()
		generator.generate_async()
		var results := [await generator.generation_finished]
		var thread := Thread.new()
		thread.start(generator.generate)
		results.append_array(pooled(16, generator.generate))
		results.append(thread.wait_to_finish())
		results.append((await load_threaded(generator, "user://generator.tres")).generate())
		results.append(await load_threaded(results[0], "user://layout.res"))
		for layout in results:
			check_equal(layout.get_hash(), expected)


func test_every_resource_can_be_made_on_a_thread():
	for type in ClassDB.get_inheriters_from_class("Resource"):
		if type.begins_with("City"):
			check(pooled(1, ClassDB.instantiate.bind(type))[0] is Resource, type)


func test_a_scene_with_a_map_loads_on_a_thread():
	var map := CityMap2D.new()
	map.generator = preset("zombie")
	var scene := PackedScene.new()
	scene.pack(map)
	var loaded: PackedScene = await load_threaded(scene, "user://map.tscn")
	var thread := Thread.new()
	thread.start(loaded.instantiate)
	var copy: CityMap2D = thread.wait_to_finish()
	add_child(map)
	add_child(copy)
	check_equal(copy.get_layout().get_hash(), map.get_layout().get_hash())


func test_threads_share_one_layout():
	var ask := func(layout):
		return [layout.get_streets(), layout.get_cluster_cells(1), layout.to_bytes()]
	for answer in pooled(8, ask.bind(preset("zombie").generate())):
		check_equal(answer, ask.call(preset("zombie").generate()))


func test_settings_may_change_while_a_thread_generates():
	var generator := CityGenerator.new()
	var thread := Thread.new()
	thread.start(
		func(): return range(200).map(func(_round): return generator.generate().get_size().x)
	)
	while thread.is_alive():
		generator.city_width = 104 - generator.city_width
	check(thread.wait_to_finish().all(func(width): return width in [40, 64]))


## A thread that reads and then writes, while another reads, is what gdext's own borrowing fails at.
func test_every_setting_may_be_written_while_a_thread_reads_it():
	for type in Listing.classes():
		if not ClassDB.is_parent_class(type, "Resource") or type in ["CityLayout", "CityStep"]:
			continue
		var resource = ClassDB.instantiate(type)
		var names = Listing.properties(type).map(func(property): return property.name)
		names.erase("used_seed")
		var before = names.map(resource.get)
		var thread := Thread.new()
		thread.start(func(): return range(3000).map(func(_round): return resource.get(names[0])))
		while thread.is_alive():
			for property in names:
				resource.set(property, resource.get(property))
		thread.wait_to_finish()
		check_equal(names.map(resource.get), before)


func test_threads_take_turns_at_numbering_one_array():
	var generator := CityGenerator.new()
	generator.generate_city_layout()
	var count = CityLayout.from_city_layout(generator.city_layout).get_cluster_count()
	for result in pooled(16, generator.clusters_from_city_layout):
		check_equal(result[1], count)


func test_overlapping_requests_finish_in_order_with_their_own_settings():
	var generator := CityGenerator.new()
	var widths := []
	generator.generation_finished.connect(
		func(layout):
			check_equal(OS.get_thread_caller_id(), OS.get_main_thread_id())
			widths.append(layout.get_size().x if layout else null)
	)
	expect_error("city_width is 2")
	for width in [2000, 2, 9]:
		generator.city_width = width
		generator.generate_async()
	check_equal(widths, [], "no signal comes before the call returns")
	while widths.size() < 3:
		await get_tree().process_frame
	check_equal(widths, [2000, null, 9])


func test_a_request_may_come_from_a_thread_or_from_the_handler():
	var generator = preset("route")
	var thread := Thread.new()
	thread.start(generator.generate_async)
	thread.wait_to_finish()
	var first = await generator.generation_finished
	generator.generate_async()
	check_equal((await generator.generation_finished).get_hash(), first.get_hash())


func test_freeing_the_generator_cancels_its_requests():
	var generator := slow_generator()
	var signals := []
	generator.generation_finished.connect(func(layout): signals.append(layout))
	for request in 3:
		generator.generate_async()
	var reference = weakref(generator)
	generator = null
	check_equal(reference.get_ref(), null)
	var later := slow_generator()
	for request in 2:
		later.generate_async()
		await later.generation_finished
	check_equal(signals, [])


func test_quitting_in_the_middle_of_jobs_is_clean():
	var output := []
	var project := ProjectSettings.globalize_path("res://")
	var arguments := ["--headless", "--path", project, "-s", QUITTER]
	check_equal(OS.execute(OS.get_executable_path(), arguments, output, true), 0)
	check(
		"quitting" in output[0] and not "ERROR" in output[0] and not "WARNING" in output[0],
		output[0]
	)
