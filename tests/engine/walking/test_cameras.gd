extends "../support/nodes_case.gd"
## Any camera sees the same city.


func add_street() -> CityMap3D:
	var generator := city(96)
	generator.buildings = CityBuildingSettings.new()
	var theme = load(ADDON + "themes/street_3d.tres")
	var region := Rect2i(0, 0, 96, 16)
	return add_map("CityMap3D", generator, {city_theme = theme, world_scale = 10, region = region})


func add_camera(position: Vector3) -> Camera3D:
	var camera := Camera3D.new()
	camera.position = position
	add_child(SubViewport.new())
	get_child(-1).add_child(camera)
	return camera


func far_shapes(map) -> Array:
	return drawn(map, "MeshInstance3D").filter(func(node): return node.visibility_range_begin > 0)


func test_each_player_of_a_split_screen_has_signs():
	var map := add_street()
	var cameras := [add_camera(Vector3(100, 2, 80)), add_camera(Vector3(850, 2, 80))]
	await settle()
	for camera in cameras:
		var is_near := func(label): return label.global_position.distance_to(camera.position) < 100
		check(drawn(map, "Label3D").any(is_near), str(camera.position))
	check(not drawn(map, "Label3D")[0].is_physics_interpolated())


func test_a_far_shape_casts_a_shadow_only_where_it_is_seen():
	var map := add_street()
	var camera := add_camera(Vector3(100, 2, 80))
	await settle()
	var shadows := {}
	for shape in far_shapes(map):
		var distance: float = shape.get_aabb().get_center().distance_to(camera.position)
		check_equal(shape.cast_shadow, int(distance >= shape.visibility_range_begin))
		shadows[shape.cast_shadow] = true
	check_equal(shadows.size(), 2)


func test_far_shapes_begin_further_out_for_a_camera_that_magnifies():
	var map := add_street()
	var camera := add_camera(Vector3(100, 2, 80))
	var begins := []
	for properties in [{}, {fov = 20}, {projection = 1, size = 40}, {size = 2000}]:
		for property in properties:
			camera.set(property, properties[property])
		await settle()
		begins.append(far_shapes(map)[0].visibility_range_begin)
	check(is_equal_approx(begins[1], 4 * begins[0]), str(begins))
	check(begins[2] > camera.far and begins[3] == begins[0], str(begins))
