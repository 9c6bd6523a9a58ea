extends "../support/interiors_case.gd"
## When interiors are built and freed, and what they do to the art.


func add_target(position):
	var target = Node3D.new()
	target.position = position
	add_child(target)
	return target


## Whether a line passes through any triangle of the theme's art.
func meets_art(map, from, to) -> bool:
	for batch in drawn(map, "MultiMeshInstance3D"):
		var faces = batch.multimesh.mesh.get_faces()
		var bounds = batch.multimesh.mesh.get_aabb().grow(0.001)
		var all = batch.multimesh.buffer
		for at in range(0, all.size(), 16):
			var rows = [0, 4, 8].map(
				func(row): return Vector3(all[at + row], all[at + row + 1], all[at + row + 2])
			)
			var copy = Transform3D(
				Basis(rows[0], rows[1], rows[2]).transposed(),
				Vector3(all[at + 3], all[at + 7], all[at + 11])
			)
			var pose = batch.global_transform * copy
			if not (pose * bounds).intersects_segment(from, to):
				continue
			var placed = pose * faces
			for corner in range(0, placed.size(), 3):
				if Geometry3D.segment_intersects_triangle(
					from, to, placed[corner], placed[corner + 1], placed[corner + 2]
				):
					return true
	return false


func test_rooms_come_and_go_with_the_target_and_leave_the_map_as_it_was():
	var map = add_town({"interior_enabled": false})
	var building = find_building(map.get_layout())
	map.interior_target = add_target(before_door(map, building))
	await catch_up()
	var before = drawn(map)
	var buffers = func():
		return drawn(map, "MultiMeshInstance3D").map(func(it): return it.multimesh.buffer)
	var closed = buffers.call()
	check_equal(sections(map), [])
	map.interior_enabled = true
	await catch_up()
	var near = sections(map).size()
	check(near > 0 and buffers.call() != closed)
	map.interior_distance = 6.0
	await catch_up()
	check(sections(map).size() > near)
	for leave in [
		func(): map.interior_target.position.y = 500,
		func(): map.interior_enabled = false,
	]:
		map.interior_target.position = before_door(map, building)
		await catch_up()
		leave.call()
		await catch_up()
		check(drawn(map) == before and buffers.call() == closed)
		check(drawn(map, "CollisionShape3D").all(func(it): return not it.disabled))


func test_a_door_of_each_type_opens_in_every_theme():
	for theme in themes_3d():
		var generator = city(32, 3)
		generator.buildings = CityBuildingSettings.new()
		var map = add_town({"city_theme": theme, "collision_enabled": false}, generator)
		var target = add_target(Vector3.UP * 500)
		map.interior_target = target
		var by_type = {}
		for building in range(map.get_layout().get_building_count()).map(
			map.get_layout().get_building
		):
			by_type.get_or_add(building.type, building)
		for building in by_type.values():
			var ends = [0.52, 0.25].map(
				func(at): return before_door(map, building, at) + Vector3.UP * 1.5
			)
			target.position = Vector3.UP * 500
			await settle()
			check(meets_art(map, ends[0], ends[1]), "%s is closed" % building.type)
			target.position = before_door(map, building, 0.6)
			await settle()
			check(not meets_art(map, ends[0], ends[1]), "%s is open" % building.type)
		map.free()


func test_an_open_door_is_cut_once_however_the_map_is_drawn_again():
	var map = add_town({"city_theme": load(ADDON + "themes/street_3d.tres")})
	var building = find_building(map.get_layout())
	map.interior_target = add_target(before_door(map, building, 0.6))
	var triangles = func():
		var batches = drawn(map, "MultiMeshInstance3D")
		return batches.reduce(func(sum, it): return sum + it.multimesh.mesh.get_faces().size(), 0)
	await catch_up()
	var before = triangles.call()
	for change in [["navigation_enabled", true], ["detail_distance", 30], ["collision_mode", 0]]:
		map.set(change[0], change[1])
		for frame in 3:
			await catch_up()
		check_equal(triangles.call(), before, change[0])
	var edit = map.get_layout().edit()
	check_equal(edit.remove_building(building.door), OK)
	map.show_layout(edit.commit())
	await catch_up()
	map.generator.rng_seed += 1
	await catch_up()


func test_the_camera_is_followed_and_the_budget_spreads_the_work():
	var map = add_town({"frame_budget": 0.1})
	var camera = Camera3D.new()
	add_child(camera)
	var building = find_building(map.get_layout(), func(it): return it.floors > 2)
	camera.position = map.floor_tile_to_world(building.index, 1, Vector2i(2, 2)) + Vector3.UP
	var counts = [0]
	for frame in 80:
		await get_tree().process_frame
		counts.append(sections(map).size())
		check(counts[-1] - counts[-2] <= 1)
	check(counts[-1] >= 3, str(counts))
	camera.free()


func test_an_endless_city_has_interiors_round_its_target():
	var generator = city(32, 3)
	generator.buildings = CityBuildingSettings.new()
	var target = add_target(Vector3(50, 0, 50))
	var far = Vector2i(24_000_000, -48_000_000)
	var map = add_town({"follow_target": target, "origin_cell": far, "chunk_radius": 0}, generator)
	await map.chunk_loaded
	var building = find_building(map.get_layout())
	var place = map.floor_tile_to_world(building.index, 0, Vector2i(2, 2), far)
	check_equal(map.world_to_cell(place), far + building.rect.position)
	expect_error("no map is on show at origin (0, 0)")
	check_equal(map.floor_tile_to_world(building.index, 0, Vector2i(2, 2)), Vector3.ZERO)
	target.position = place
	await catch_up()
	var ray = PhysicsRayQueryParameters3D.create(place + Vector3.UP, place + Vector3.DOWN)
	var hit = map.get_world_3d().direct_space_state.intersect_ray(ray)
	check(hit.position.distance_to(place) < 0.01, "the floor is at %s" % hit.position)
	check_equal(map.get_hit_building(hit.collider, hit.shape).index, building.index)


func test_a_manhole_opens_for_a_climber_alone():
	var map = add_town({}, maze())
	var top = map.cell_to_world(map.get_layout().get_manholes()[0])
	var ladder = map.get_ladder_near(top + Vector3(1, 0, 0))
	check(ladder[0].is_equal_approx(top) and ladder[1].y < -6, str(ladder))
	check_equal(map.get_ladder_near(ladder[1]), ladder)
	check(map.get_ladder_near(top + Vector3(2, 0, 0)).is_empty())
	expect_error("must be finite")
	check(map.get_ladder_near(Vector3.INF).is_empty())
	map.interior_target = add_target(top)
	var aside = Vector3(0.11, 0, 0.07)
	for depth in [0, 1, 0]:
		map.interior_target.position.y = -depth
		await settle()
		check_equal(meets_art(map, top + aside + Vector3.UP, ladder[1] + aside), depth == 0)
		check_equal(sections(map, "Sewer").size() > 4, depth == 1)
	map.interior_enabled = false
	check(map.get_ladder_near(top).is_empty())


func test_bad_values_are_refused():
	var map = add_town()
	for case in [
		["building is -1", -1, 0, Vector2i.ONE],
		["floor is 99", 0, 99, Vector2i.ONE],
		["tile is (-1, -1)", 0, 0, -Vector2i.ONE],
	]:
		expect_error(case[0])
		check_equal(map.floor_tile_to_world(case[1], case[2], case[3]), Vector3.ZERO)
	expect_error("interior_distance is 0")
	map.interior_distance = 0.0
	await settle()
