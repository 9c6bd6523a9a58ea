extends "../nodes/test_nodes_endless.gd"
## `generate_async()` and streaming on the main thread alone, as in a web export without threads.

## The frame and the hash of each `generation_finished`.
var finished := []


func listened_to(side: int) -> CityGenerator:
	var generator := CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = 3
	generator.generation_finished.connect(
		func(layout): finished.append([Engine.get_process_frames(), layout.get_hash()])
	)
	return generator


func test_requests_finish_in_order_in_later_frames():
	var generators := [listened_to(24), listened_to(32)]
	var expected := []
	for index in 6:
		generators[index % 2].rng_seed = index
		expected.append(generators[index % 2].generate().get_hash())
		generators[index % 2].generate_async()
	var asked_in := Engine.get_process_frames()
	await until(func(): return finished.size() == 6)
	check_equal(finished.map(func(entry): return entry[1]), expected)
	check(finished[0][0] > asked_in, "the frame that asked is drawn first")


func test_all_generators_share_the_time_of_a_frame():
	var generators := range(4).map(func(_index): return listened_to(16))
	for generator in generators:
		generator.generation_finished.connect(func(_layout): OS.delay_msec(3))
		generator.generate_async()
	await until(func(): return finished.size() == 4)
	for index in 3:
		check(finished[index][0] < finished[index + 1][0], "two slow turns shared a frame")


func test_a_generator_that_always_asks_again_holds_up_no_other():
	var greedy := CityGenerator.new()
	greedy.generation_finished.connect(greedy.generate_async.unbind(1))
	greedy.generate_async()
	var other := listened_to(16)
	other.generate_async()
	await until(func(): return finished.size() == 1)


func test_a_freed_generator_is_passed_over():
	listened_to(16).generate_async()
	var kept := listened_to(24)
	kept.generate_async()
	await until(func(): return not finished.is_empty())
	check_equal(finished.map(func(entry): return entry[1]), [kept.generate().get_hash()])


func test_streaming_is_spread_over_frames():
	for type in CLASSES:
		var map = add_map(type, {frame_budget = 0.1, collision_enabled = true})
		var frames := {}
		map.chunk_loaded.connect(func(_coords, _layout): frames[Engine.get_process_frames()] = true)
		await go_to(map, Vector2i(4, -2))
		check(frames.size() > 4, "nine chunks came in %d frames" % frames.size())
		for coords in loaded:
			check_equal(loaded[coords].get_hash(), map.generator.generate_chunk(coords).get_hash())
		map.free()
