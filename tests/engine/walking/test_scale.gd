extends "../support/nodes_case.gd"
## `CityMap3D.world_scale`.

const SCALE = 10.0


func town(properties := {}) -> CityMap3D:
	var generator := city(32)
	generator.buildings = CityBuildingSettings.new()
	properties.merge({collision_enabled = true, navigation_enabled = true})
	# Far shapes would batch the art in another way.
	properties.detail_mode = CityMap3D.DETAIL_FULL
	return add_map("CityMap3D", generator, properties)


## Every length that a map shows or answers.
func lengths(map: CityMap3D, root: Node) -> Array:
	var found := [map.get_bounds().size, map.cell_to_world(Vector2i(3, 7))]
	found.append(map.point_to_world(Vector2(2.25, 9.5)))
	found.append(Vector3.UP * map.get_building_height(0))
	found.append(map.create_curve([Vector2(1, 2), Vector2(5, 6)]).get_point_position(1))
	for shape in drawn(root, "CollisionShape3D"):
		found.append_array([shape.position, shape.shape.size])
	for region in drawn(root, "NavigationRegion3D"):
		found.append_array(region.navigation_mesh.vertices)
	for batch in drawn(root, "MultiMeshInstance3D"):
		var copy: PackedFloat32Array = batch.multimesh.buffer
		for column in 4:
			found.append(Vector3(copy[column], copy[column + 4], copy[column + 8]))
	return found


func check_scaled(large: Array, small: Array):
	check(small.size() > 100)
	if check_equal(large.size(), small.size()):
		for index in small.size():
			if not check(large[index].distance_to(small[index] * SCALE) < 0.001, str(index)):
				return


func test_every_length_follows():
	var small := town({navigation_areas = 1})
	var expected := lengths(small, small)
	small.free()
	var large := town({navigation_areas = 1, world_scale = SCALE})
	check_scaled(lengths(large, large), expected)
	check_equal(large.scale, Vector3.ONE)
	check_equal(large.world_to_cell(Vector3(35, 0, 71)), Vector2i(3, 7))


func test_a_bake_follows():
	var map := town({navigation_enabled = false})
	var small := map.bake()
	var expected := lengths(map, small)
	map.world_scale = SCALE
	var large := map.bake()
	check_scaled(lengths(map, large), expected)
	small.free()
	large.free()


func test_chunks_follow():
	var target := Node3D.new()
	target.position = Vector3(2.5, 0, -0.5) * 32 * SCALE
	add_child(target)
	var map := town({world_scale = SCALE, follow_target = target, chunk_radius = 0})
	check_equal((await map.chunk_loaded)[0], Vector2i(2, -1))
	check_equal(
		map.find_children("Chunk*", "", true, false)[0].position, Vector3(64, 0, -32) * SCALE
	)


func test_a_bad_scale_keeps_the_map():
	var map := town({world_scale = SCALE})
	for value in [0.0, NAN, 1e9]:
		expect_error("world_scale")
		map.world_scale = value
		check_equal(map.get_bounds().size.x, 32 * SCALE)
