extends "../support/nodes_case.gd"
## Detail by distance, as the renderer sees it.


func town(side: int, properties := {}) -> CityMap3D:
	var generator := city(side)
	generator.buildings = CityBuildingSettings.new()
	return add_map("CityMap3D", generator, properties)


func look(from: Vector3, to: Vector3):
	var camera := Camera3D.new()
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.MAGENTA
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	add_child(camera)
	camera.look_at_from_position(from, to)
	camera.make_current()


## The triangles of a frame, and its picture.
func frame() -> Array:
	for index in 2:
		await RenderingServer.frame_post_draw
	var triangles := get_viewport().get_render_info(
		Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME
	)
	return [triangles, get_viewport().get_texture().get_image()]


## The share of the town's outline that differs, and how far apart its mean colours are.
func differences(one: Image, other: Image) -> Vector2:
	var counts := Vector2.ZERO
	var shift := Color(0, 0, 0)
	for y in range(0, one.get_height(), 4):
		for x in range(0, one.get_width(), 4):
			var colors := [one.get_pixel(x, y), other.get_pixel(x, y)]
			var town_count := colors.filter(func(it): return it.g > 0.02).size()
			counts += Vector2(float(town_count == 1), float(town_count == 2))
			if town_count == 2:
				shift += colors[0] - colors[1]
	return Vector2(counts.x, Vector3(shift.r, shift.g, shift.b).length()) / counts.y


func far_shapes(root: Node) -> Array:
	return drawn(root, "MeshInstance3D").filter(func(it): return it.visibility_range_begin > 0)


func test_from_afar_the_skyline_and_its_colours_stay():
	var map := town(64, {world_scale = 10.0})
	look(Vector3(320, 150, 960), Vector3(320, 0, 320))
	var simple := await frame()
	map.detail_mode = CityMap3D.DETAIL_FULL
	var full := await frame()
	check(simple[0] * 4 < full[0], "%d triangles against %d" % [simple[0], full[0]])
	var apart := differences(simple[1], full[1])
	check(apart.x < 0.03 and apart.y < 0.1, "outline and colour differ by %s" % apart)


func test_what_is_near_is_the_art_itself():
	var map := town(32, {world_scale = 10.0})
	look(Vector3(160, 120, 170), Vector3(160, 0, 160))
	var near := await frame()
	map.detail_mode = CityMap3D.DETAIL_FULL
	check(differences(near[1], (await frame())[1]).length() < 0.001)
	map.detail_mode = CityMap3D.DETAIL_BY_DISTANCE
	map.detail_distance = 16
	check(differences(near[1], (await frame())[1]).y > 0.001)


func test_every_batch_has_far_shapes_after_an_edit():
	var map := town(48, {detail_mode = CityMap3D.DETAIL_BY_DISTANCE})
	var edit := map.get_layout().edit()
	edit.remove_building(map.get_layout().get_building(5).door)
	map.show_layout(edit.commit())
	await settle()
	var shapes := far_shapes(map)
	check_equal(shapes.size(), 9)
	check_equal(drawn(map, "OccluderInstance3D").size(), 9)
	for batch in drawn(map, "MultiMeshInstance3D"):
		check(batch.get_node(batch.visibility_parent) in shapes)
	remove_child(map)
	add_child(map)
	await settle()


func test_occluders_hide_what_is_behind_buildings():
	var has_avx512 := (
		OS.get_name() == "Linux" and OS.execute("grep", ["avx512f", "/proc/cpuinfo"]) == 0
	)
	if has_avx512 and "debian" in Engine.get_version_info().build:
		skip("with AVX-512, Debian's Godot crashes on any occluder, even without this addon")
		return
	var map := town(64, {world_scale = 10.0})
	var building := map.get_layout().get_building(map.get_layout().get_building_count() / 2)
	var door := map.cell_to_world(building.door) + Vector3.UP * 1.5
	look(door + Vector3(building.facing.x, 0, building.facing.y) * 5.5, door)
	var all := await frame()
	get_viewport().use_occlusion_culling = true
	var culled := all
	for attempt in 20:
		culled = await frame()
		if culled[0] < all[0]:
			break
	get_viewport().use_occlusion_culling = false
	check(culled[0] < all[0], "%d triangles against %d" % [culled[0], all[0]])
	check(differences(all[1], culled[1]).length() < 0.001)


func test_a_map_of_the_first_release_and_a_bake_have_none():
	var map := town(32)
	check_equal(far_shapes(map), [])
	map.world_scale = 10
	var baked := map.bake()
	check_equal([far_shapes(map).size(), far_shapes(baked)], [4, []])
	baked.free()
	for bad in [["detail_distance", NAN], ["detail_mode", 3]]:
		expect_error(bad[0])
		map.set(bad[0], bad[1])
		await settle()
		check_equal(far_shapes(map).size(), 4)
