extends "../support/nodes_case.gd"

const Step = preload("../support/steps.gd")


func with_step(generator):
	generator.steps = [Step.new()]
	return generator


func is_marked(layout):
	return layout.get_ground_name(layout.get_size() / 2) == &"mud"


func test_the_result_is_what_every_kind_of_generator_gives():
	for generator in [city(32), CityTerrainGenerator.new(), CityWorldGenerator.new()]:
		with_step(generator).rng_seed = 3
		var chunk = generator.generate_chunk(Vector2i(2, -1))
		check(is_marked(chunk), generator.get_class())
		check_equal(generator.generate_chunk(Vector2i(2, -1)).get_hash(), chunk.get_hash())
		check(generator.generate_chunk(Vector2i(2, 0)).get_props() != chunk.get_props())
	var generator = with_step(city())
	generator.generate_async()
	check_equal((await generator.generation_finished).get_hash(), generator.generate().get_hash())
	var edit = city().generate().edit()
	edit.regenerate(Rect2i(2, 2, 20, 20), generator)
	check(is_marked(edit.commit()))


func test_steps_run_in_order_and_change_the_nested_array():
	var generator = city()
	generator.steps = [Step.new(), Step.new()]
	generator.steps[0].ground = "sand"
	generator.steps[1].extra = func(_layout, edit): edit.remove_road([Vector2i.ZERO])
	check(is_marked(generator.generate()))
	check(generator.generate_city_layout()[0][0] != city().generate_city_layout()[0][0])


func test_streamed_chunks_have_it():
	var map = add_map("CityMap2D", with_step(city(32)))
	map.follow_target = Node2D.new()
	map.add_child(map.follow_target)
	await map.drawn
	check(is_marked(map.get_chunk_at(Vector2i(-5, 20))))


func test_a_step_that_calls_its_generator_gets_an_error():
	var generator = with_step(city())
	var inner = []
	generator.steps[0].extra = func(_layout, _edit): inner.append(generator.generate())
	expect_error("step")
	check(is_marked(generator.generate()))
	check_equal(inner, [null])
	generator.steps = [CityStep.new()]
	check("steps[0] has no script" in generator.get_settings_error())


func test_a_script_error_ends_only_that_step():
	var generator = with_step(city())
	generator.steps[0].extra = func(layout, _edit): layout.no_such_method()
	expect_error("no_such_method")
	check(is_marked(generator.generate()))


func test_a_map_can_be_freed_while_a_step_runs():
	var generator = with_step(city(32))
	var calls = []
	generator.steps[0].extra = func(_layout, _edit):
		calls.append(true)
		OS.delay_msec(100)
	var map = add_map("CityMap2D", generator)
	map.follow_target = Node2D.new()
	map.add_child(map.follow_target)
	calls.clear()
	while not calls:
		await get_tree().process_frame
	map.free()
	await get_tree().create_timer(0.4).timeout
	check(is_marked(generator.generate()))
