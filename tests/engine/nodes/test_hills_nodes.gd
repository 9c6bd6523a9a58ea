extends "../support/nodes_case.gd"
## What a map in 3D does with hills.

const SCALE = 4.0


func hilly(size := 40, max_height := 6.0) -> CityGenerator:
	var generator := city(size)
	generator.buildings = CityBuildingSettings.new()
	generator.hills = CityHillSettings.new()
	generator.hills.max_height = max_height
	generator.hills.hill_size = 32
	return generator


func add_hills(properties := {}, generator := hilly()) -> CityMap3D:
	properties.world_scale = SCALE
	return add_map("CityMap3D", generator, properties)


func points_on(layout: CityLayout, kind: int) -> Array:
	var points := []
	var size := layout.get_size()
	for index in range(0, size.x * size.y, 3):
		var cell := Vector2i(index % size.x, floori(index / float(size.x)))
		if layout.get_cell(cell) == kind:
			points.append(Vector2(cell) + Vector2(0.4, 0.55))
	return points


## The height of the first thing that is solid below a position, or NAN.
func solid_below(at: Vector3) -> float:
	var ray := PhysicsRayQueryParameters3D.create(at + Vector3.UP * 200, at + Vector3.DOWN * 200)
	var hit := get_viewport().find_world_3d().direct_space_state.intersect_ray(ray)
	return hit.position.y if hit else NAN


func physics_settles():
	await get_tree().physics_frame
	await get_tree().physics_frame


func test_positions_and_bounds_follow_the_ground():
	var map := add_hills({"position": Vector3(3, 50, -7)})
	var layout := map.get_layout()
	for point in points_on(layout, CityLayout.CELL_BLOCK):
		var wanted := Vector3(point.x, layout.get_height_at(point), point.y) * SCALE
		check(map.point_to_world(point).is_equal_approx(map.position + wanted))
		check(map.get_bounds().grow(0.001).has_point(wanted))
		var cell := Vector2i(point)
		check_equal(map.cell_to_world(cell), map.point_to_world(Vector2(cell) + Vector2.ONE / 2))
		check_equal(map.world_to_cell(map.cell_to_world(cell)), cell)
	check(map.get_bounds().size.y > 2 * SCALE)


func test_a_curve_keeps_to_the_road():
	var map := add_hills()
	var roads := points_on(map.get_layout(), CityLayout.CELL_ROAD)
	var route := map.get_layout().get_road_network().find_route(roads[0], roads[-1])
	var baked := map.create_curve(route).get_baked_points()
	check(baked.size() > 100)
	for at in baked:
		check(absf(map.point_to_world(Vector2(at.x, at.z) / SCALE).y - at.y) < 0.02 * SCALE)


func test_collision_follows_the_roads_and_an_edit():
	var map := add_hills({"collision_enabled": true})
	var edit := map.get_layout().edit()
	var street: Array[Vector2i] = []
	street.assign(range(2, 38).map(func(x): return Vector2i(x, 31)))
	check_equal(edit.add_road(street), OK)
	for layout in [map.get_layout(), edit.commit()]:
		map.show_layout(layout)
		await physics_settles()
		for point in points_on(layout, CityLayout.CELL_ROAD):
			var at := map.point_to_world(point)
			check(absf(solid_below(at) - at.y) < 0.001, "at %s" % point)
		for point in points_on(layout, CityLayout.CELL_BLOCK):
			var at := map.point_to_world(point)
			check(solid_below(at) >= at.y + map.collision_height * SCALE - 0.001, "at %s" % point)


func test_a_path_climbs_with_the_ground():
	var map := add_hills({"navigation_enabled": true})
	var roads := points_on(map.get_layout(), CityLayout.CELL_ROAD)
	var ends := [roads[0], roads[-1]].map(func(point): return map.point_to_world(point))
	var path := PackedVector3Array()
	for frame in 300:
		await get_tree().physics_frame
		var world := map.get_world_3d().navigation_map
		if NavigationServer3D.map_get_iteration_id(world) > 0:
			path = NavigationServer3D.map_get_path(world, ends[0], ends[1], true, 15)
		if not path.is_empty() and path[-1].distance_to(ends[1]) < 0.05:
			break
	check(path.size() > 10 and path[-1].distance_to(ends[1]) < 0.05, str(path))
	for at in path:
		check(absf(map.point_to_world(Vector2(at.x, at.z) / SCALE).y - at.y) < 0.05 * SCALE)


func test_an_endless_map_knows_heights_before_their_chunks_load():
	var target := Node3D.new()
	add_child(target)
	var generator := hilly(32)
	var map := add_hills({"follow_target": target, "chunk_radius": 0}, generator)
	for coords in [Vector2i.ZERO, Vector2i(-9, 4)]:
		var wanted := generator.generate_chunk(coords).get_height_at(Vector2(5.5, 7.5)) * SCALE
		check(wanted > 0)
		check_equal(map.cell_to_world(coords * 32 + Vector2i(5, 7)).y, wanted)
		check_equal(map.point_to_world(Vector2(5.5, 7.5), coords * 32).y, wanted)
	await map.chunk_loaded
	var loaded := map.get_chunk_at(Vector2i.ZERO).get_height_at(Vector2(5.5, 7.5))
	check_equal(map.cell_to_world(Vector2i(5, 7)).y, loaded * SCALE)


func vertex_count(root: Node) -> int:
	var count := 0
	for node in drawn(root, "MeshInstance3D"):
		count += node.mesh.get_faces().size()
	return count


func test_the_ground_can_be_left_to_a_terrain_addon():
	var generator := hilly()
	generator.buildings.open_parks = true
	var map := add_hills({"collision_enabled": true}, generator)
	var layout := map.get_layout()
	var with_ground := vertex_count(map)
	map.ground_enabled = false
	await settle()
	await physics_settles()
	check(vertex_count(map) > 0 and vertex_count(map) < with_ground)
	var open := points_on(layout, CityLayout.CELL_BLOCK).filter(
		func(point): return layout.is_passable(Vector2i(point))
	)
	check(not open.is_empty())
	for point in open:
		check(is_nan(solid_below(map.point_to_world(point))), "at %s" % point)
	for point in points_on(layout, CityLayout.CELL_ROAD):
		check(absf(solid_below(map.point_to_world(point)) - map.point_to_world(point).y) < 0.001)


func test_a_baked_map_keeps_its_hills():
	var map := add_hills({"bake_building_nodes": true, "detail_mode": CityMap3D.DETAIL_FULL})
	var baked := map.bake()
	var scene := PackedScene.new()
	scene.pack(baked)
	baked.free()
	check_equal(ResourceSaver.save(scene, "user://hills.scn"), OK)
	var loaded: Node = load("user://hills.scn").instantiate()
	check(vertex_count(loaded) >= vertex_count(map))
	for building in loaded.get_node("Buildings").get_children():
		var floor_height := map.get_layout().get_floor_height(building.get_meta("building_index"))
		check(is_equal_approx(building.position.y, floor_height * SCALE))
	loaded.free()


func test_a_map_in_2d_stays_flat():
	var flat := hilly()
	flat.hills = null
	var maps := [hilly(), flat].map(func(it): return add_map("CityMap2D", it))
	check_equal(tiles(maps[0]), tiles(maps[1]))
	check_equal(drawn(maps[0]).size(), drawn(maps[1]).size())


func test_a_scene_stays_on_its_plot_where_hills_have_moved_its_door():
	var model := Node3D.new()
	for child in [MeshInstance3D.new(), Area3D.new()]:
		model.add_child(child)
		child.owner = model
	model.get_child(0).mesh = BoxMesh.new()
	model.get_child(0).mesh.size = Vector3(2.9, 1, 1.9)
	var theme := CityTheme.new()
	theme.buildings = [CityBuildingStyle.new()]
	theme.buildings[0].footprint = Vector2i(3, 2)
	theme.buildings[0].scene = PackedScene.new()
	theme.buildings[0].scene.pack(model)
	model.free()
	var generator := city(32)
	generator.hills = CityHillSettings.new()
	generator.buildings = CityBuildingSettings.new()
	generator.buildings.types = [CityBuildingType.new()]
	generator.buildings.types[0].min_size = Vector2i(3, 2)
	generator.buildings.types[0].max_size = Vector2i(3, 2)
	var map = add_map("CityMap3D", generator, {city_theme = theme})
	var turned := 0
	for node in drawn(map).filter(func(it): return it.has_meta("building_index")):
		var building: Dictionary = map.get_layout().get_building(node.get_meta("building_index"))
		var box: AABB = node.global_transform * node.get_child(0).get_aabb()
		var covered := Rect2(box.position.x, box.position.z, box.size.x, box.size.z)
		check(Rect2(building.rect).encloses(covered), str(building))
		check_equal(
			Vector2i(Vector2(node.basis.z.x, node.basis.z.z).normalized().round()), building.facing
		)
		turned += int(building.rect.size[int(building.facing.x != 0)] == 2)
	check(turned > 0, "no door has moved to a short side")
