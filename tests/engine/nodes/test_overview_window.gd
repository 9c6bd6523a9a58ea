extends "../support/nodes_case.gd"
## From the air, a finite map shows the same picture with fewer batches.


func shown(map) -> Array:
	return drawn(map, "MultiMeshInstance3D").filter(func(it): return it.is_visible_in_tree())


func copy_count(map) -> int:
	return shown(map).reduce(func(sum, it): return sum + it.multimesh.instance_count, 0)


func wait_until_merged(map, small):
	get_viewport().disable_3d = true
	var start := Time.get_ticks_msec()
	while shown(map).size() * 3 > small and Time.get_ticks_msec() - start < 20_000:
		await get_tree().process_frame
	get_viewport().disable_3d = false
	check(shown(map).size() * 3 <= small, "%d of %d" % [shown(map).size(), small])


func picture() -> Image:
	await settle()
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()


func test_batches_are_merged_in_the_air_and_not_in_the_street_or_among_lights():
	var generator := city(96)
	generator.buildings = CityBuildingSettings.new()
	var camera := Camera3D.new()
	add_child(camera)
	camera.look_at_from_position(Vector3(48, 80, 90), Vector3(48, 0, 48))
	add_child(DirectionalLight3D.new())
	var map = add_map("CityMap3D", generator, {process_mode = PROCESS_MODE_DISABLED})
	var before := await picture()
	var small := shown(map).size()
	var copies := copy_count(map)
	map.process_mode = PROCESS_MODE_INHERIT
	await wait_until_merged(map, small)
	check_equal(copy_count(map), copies)
	check(before.compute_image_metrics(await picture(), false).mean < 0.2)
	camera.position.y = 2
	await settle()
	check_equal(shown(map).size(), small)
	camera.position.y = 80
	await wait_until_merged(map, small)
	var edit = map.get_layout().edit()
	edit.remove_props(Rect2i(0, 0, 48, 48))
	map.show_layout(edit.commit())
	var edited := copy_count(map)
	await wait_until_merged(map, small)
	check(edited < copies and copy_count(map) == edited)
	camera.position.y = 2
	await settle()
	for light in 9:
		add_child(OmniLight3D.new())
	camera.position.y = 80
	await settle()
	check(shown(map).size() * 2 > small)
