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


func step_of(source: String) -> CityStep:
	var script := GDScript.new()
	script.source_code = "extends CityStep\n@warning_ignore('untyped_declaration')\n" + source
	script.reload()
	return script.new()


func test_a_step_may_return_something_but_not_wait_or_be_misspelt():
	var generator = city()
	generator.steps = [
		step_of("func _apply(_a, edit, _c): return edit.add_prop(&'well', Vector2.ONE)")
	]
	check_equal(generator.generate().get_props()[0].kind, &"well")
	generator.steps = [step_of("func _apply(_a, _b, _c): await changed")]
	expect_error("uses await")
	check_equal(generator.generate(), null)
	generator.steps[0].emit_changed()
	generator.steps = [step_of("func apply(_a, _b, _c): pass")]
	check("_apply()" in generator.get_settings_error())


func test_gates_on_a_seam_can_be_shut_and_a_save_loads_at_once():
	var kingdom = load("res://addons/city_generator/presets/kingdom.tres").duplicate()
	kingdom.rng_seed = 3
	var chunk = kingdom.generate_chunk(Vector2i(2, 14))
	var gates = chunk.get_gates()
	check(gates.any(func(it): return not Rect2i(1, 1, 62, 62).has_point(it)))
	var edit = chunk.edit()
	check_equal(edit.set_passable(gates, false), OK)
	check(not gates.any(edit.commit().is_passable))
	kingdom.rng_seed = 4
	var map = add_map("CityMap2D", kingdom, {navigation_enabled = true, chunk_radius = 0})
	map.follow_target = Node2D.new()
	map.add_child(map.follow_target)
	await get_tree().process_frame
	kingdom.rng_seed = 3
	check_equal(map.keep_chunk(edit.commit()), OK)
	map.follow_target.position = map.cell_to_world(chunk.get_origin() + gates[0])
	map.add_child(CityTraffic.new())
	map.get_child(-1).advance(120.0)
	await map.drawn
	var shut = gates.map(func(it): return it + chunk.get_origin())
	for point in map.get_child(-1).get_car_arrays().point:
		check(Vector2i(point.floor()) not in shut)
