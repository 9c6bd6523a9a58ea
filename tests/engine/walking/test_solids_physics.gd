extends "../support/nodes_case.gd"
## `COLLISION_SHAPES`.

const SCALE = 10.0
const KERB = 0.015


func town(properties := {}, generator = null) -> CityMap3D:
	if generator == null:
		generator = city(40)
		generator.buildings = CityBuildingSettings.new()
	properties.merge({world_scale = SCALE, collision_enabled = true})
	properties.collision_mode = CityMap3D.COLLISION_SHAPES
	var map: CityMap3D = add_map("CityMap3D", generator, properties)
	await get_tree().physics_frame
	await get_tree().physics_frame
	return map


func ray(from: Vector3, to: Vector3) -> Dictionary:
	var space := get_viewport().find_world_3d().direct_space_state
	return space.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))


func from_above(map: CityMap3D, point: Vector2) -> Dictionary:
	var at := map.point_to_world(point)
	return ray(at + Vector3.UP * 900, at + Vector3.DOWN * 50)


func middle(cell: Vector2i) -> Vector2:
	return Vector2(cell) + Vector2.ONE / 2


func building_of(map: CityMap3D, hit: Dictionary) -> Dictionary:
	return map.get_hit_building(hit.get("collider"), hit.get("shape", -1))


func cells_of(layout: CityLayout, kind: int) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	var kinds := layout.get_cells()
	for index in kinds.size():
		if kinds[index] == kind:
			cells.append(Vector2i(index % layout.get_size().x, index / layout.get_size().x))
	return cells


func piece_of(parts: Array) -> CityPiece:
	var tool := SurfaceTool.new()
	for part: AABB in parts:
		var box := BoxMesh.new()
		box.size = part.size
		tool.append_from(box, 0, Transform3D(Basis(), part.get_center()))
	var piece := CityPiece.new()
	piece.mesh = tool.commit()
	return piece


## Roads with a line down the middle, between blocks that are a kerb higher.
func kerbed_theme() -> CityTheme:
	var theme := CityTheme.new()
	var line := AABB(Vector3(-0.02, 0, -0.5), Vector3(0.04, 0.008, 1))
	var pavement := AABB(Vector3(-0.5, 0, -0.5), Vector3(0.2, KERB, 1))
	var asphalt := AABB(Vector3(-0.5, -0.01, -0.5), Vector3(1, 0.01, 1))
	theme.roads.append(piece_of([asphalt, line, pavement]))
	theme.grounds.append(piece_of([AABB(Vector3(-0.5, 0, -0.5), Vector3(1, KERB, 1))]))
	return theme


func test_each_building_is_solid_up_to_its_roof_and_names_itself():
	var map := await town()
	var layout := map.get_layout()
	var heights := {}
	for index in layout.get_building_count():
		var building := layout.get_building(index)
		var hit := from_above(map, Rect2(building.rect).get_center())
		var over: float = hit.position.y - map.get_building_height(index)
		check(over > -0.01 and over < 1.5 * SCALE, "building %d ends %f m off" % [index, over])
		check_equal(building_of(map, hit).get("index"), index)
		heights[map.get_building_height(index)] = true
		var door := map.point_to_world(middle(building.door)) + Vector3.UP * 3
		var front := door + Vector3(building.facing.x, 0, building.facing.y) * 0.56 * SCALE
		if front != door:
			var found := building_of(map, ray(front, door))
			check_equal([found.get("rect"), found.get("layout")], [building.rect, layout])
	check(heights.size() > 3)


func test_the_index_follows_an_edit():
	var map := await town()
	var edit := map.get_layout().edit()
	var gone := map.get_layout().get_building(0)
	edit.remove_building(gone.door)
	map.show_layout(edit.commit())
	await get_tree().physics_frame
	await get_tree().physics_frame
	var last := map.get_layout().get_building_count() - 1
	var rect: Rect2 = map.get_layout().get_building(last).rect
	check_equal(building_of(map, from_above(map, rect.get_center())).index, last)
	check_equal(building_of(map, from_above(map, middle(gone.door))), {})


func test_what_is_no_building():
	var map := await town()
	var body: StaticBody3D = drawn(map, "StaticBody3D")[1]
	for hit in [[null, 0], [self, 0], [body, -1], [body, 1 << 40], [body, 99999]]:
		check_equal(map.get_hit_building(hit[0], hit[1]), {})


func test_yards_can_be_stood_on_and_trunks_are_solid():
	var map := await town()
	var layout := map.get_layout()
	var yards := cells_of(layout, CityLayout.CELL_BLOCK).filter(
		func(cell): return layout.get_building_at(cell) == -1
	)
	var level := yards.filter(func(cell): return from_above(map, middle(cell)).position.y < 0.5)
	check(yards.size() > 20 and level.size() > 0.8 * yards.size())
	var kinds := {}
	for prop in layout.get_props():
		if prop.kind in [&"street_light", &"tree"]:
			var foot := map.point_to_world(Vector2(prop.cell) + prop.offset) + Vector3.UP
			check(ray(foot + Vector3.RIGHT * 0.7, foot), "%s has a trunk" % prop)
			kinds[prop.kind] = true
	check_equal(kinds.size(), 2)


func test_bridges_have_a_deck_and_water_is_lower():
	var generator: CityGenerator = load(ADDON + "presets/harbour.tres").duplicate(true)
	generator.rng_seed = 3
	var map := await town({}, generator)
	var layout := map.get_layout()
	var decks := 0
	for crossing in layout.get_crossings():
		for cell in crossing.cells:
			decks += 1
			var height: float = from_above(map, middle(cell)).position.y
			check(absf(height) < 0.05, "the %s is at %f at %s" % [crossing.kind, height, cell])
	check(decks > 3)
	var depths := cells_of(layout, CityLayout.CELL_TERRAIN).map(
		func(cell): return from_above(map, middle(cell)).position.y
	)
	check(absf(depths.min() + 1.2) < 0.05, "the bed is at %f" % depths.min())


func test_a_maze_has_no_short_cut():
	var generator := city(40)
	generator.buildings = CityBuildingSettings.new()
	generator.maze = CityMazeSettings.new()
	var map := await town({}, generator)
	var layout := map.get_layout()
	for y in 40:
		for x in 40:
			if not layout.is_passable(Vector2i(x, y)):
				check(from_above(map, Vector2(x + 0.03, y + 0.03)).position.y > 2.5)


func test_a_box_walks_up_a_kerb_and_paint_is_not_felt():
	var map := await town({city_theme = kerbed_theme()}, city(40))
	var layout := map.get_layout()
	var starts := cells_of(layout, CityLayout.CELL_ROAD).filter(
		func(cell): return cell.x > 1 and layout.get_cell(cell + Vector2i.LEFT) == 1
	)
	var start := middle(starts[starts.size() / 2])
	check(absf(from_above(map, start).position.y) < 0.005, "the line is flat")
	var walker := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	walker.add_child(shape)
	walker.position = map.point_to_world(start + Vector2(-0.15, 0)) + Vector3.UP * 0.52
	add_child(walker)
	for frame in 80:
		await get_tree().physics_frame
		walker.velocity = Vector3(-5, 0 if walker.is_on_floor() else -2, 0)
		walker.move_and_slide()
	check(walker.position.x < (start.x - 0.6) * SCALE, "it reached the block")
	check(absf(walker.position.y - 0.5 - KERB * SCALE) < 0.03, "it stands on it")


func test_a_fast_body_catches_on_no_seam():
	var generator := city(100)
	generator.buildings = CityBuildingSettings.new()
	var edit := generator.generate().edit()
	var road: Array[Vector2i] = []
	road.assign(range(100).map(func(x): return Vector2i(x, 31)))
	check_equal(edit.add_road(road), OK)
	var map := await town({saved_layout = edit.commit()}, generator)
	var cars := []
	for index in 8:
		var car := RigidBody3D.new()
		var shape := CollisionShape3D.new()
		shape.shape = BoxShape3D.new() if index % 2 else SphereShape3D.new()
		car.add_child(shape)
		car.collision_layer = 0
		car.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
		car.physics_material_override = PhysicsMaterial.new()
		car.physics_material_override.friction = 0
		car.position = map.point_to_world(Vector2([14, 30, 46, 62][index / 2], 31.5))
		car.position.y = 0.5
		car.linear_velocity = Vector3.RIGHT * 30
		add_child(car)
		cars.append(car)
	var worst := 0.0
	for frame in 70:
		await get_tree().physics_frame
		for car in cars:
			worst = maxf(worst, car.linear_velocity.distance_to(Vector3.RIGHT * 30))
	check(worst < 0.7, "a body's speed changed by %f m/s" % worst)


func test_a_piece_brings_its_own_shapes():
	var theme := kerbed_theme()
	theme.mesh_library = MeshLibrary.new()
	theme.mesh_library.create_item(0)
	theme.mesh_library.set_item_name(0, "dome")
	theme.mesh_library.set_item_mesh(0, BoxMesh.new())
	var ball := SphereShape3D.new()
	theme.mesh_library.set_item_shapes(0, [ball, Transform3D(Basis(), Vector3.UP)])
	theme.grounds[0].item = "dome"
	var scene := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	scene.add_child(shape)
	shape.owner = scene
	var style := CityBuildingStyle.new()
	style.scene = PackedScene.new()
	style.scene.pack(scene)
	scene.free()
	var map := await town({city_theme = theme}, city(40))
	var block: Vector2i = cells_of(map.get_layout(), CityLayout.CELL_BLOCK)[9]
	check(absf(from_above(map, middle(block)).position.y - 1.5 * SCALE) < 0.05)
	map.free()
	theme = kerbed_theme()
	theme.buildings.append(style)
	map = await town({city_theme = theme})
	var hit := from_above(map, Rect2(map.get_layout().get_building(7).rect).get_center())
	check(absf(hit.position.y - 0.5 * SCALE) < 0.05)
	check_equal(building_of(map, hit).get("index"), 7)


func test_chunks_have_shapes():
	var generator := city(32)
	generator.buildings = CityBuildingSettings.new()
	var target := Node3D.new()
	target.position = Vector3(-100, 0, 400)
	add_child(target)
	var map := await town({follow_target = target, chunk_radius = 0}, generator)
	while map.get_layout() == null:
		await get_tree().physics_frame
	await get_tree().physics_frame
	var chunk := map.get_layout()
	var roof := Rect2(chunk.get_building(3).rect).get_center() + Vector2(chunk.get_origin())
	var found := building_of(map, from_above(map, roof))
	check_equal([found.get("index"), found.get("layout")], [3, chunk])


func test_a_bad_mode_is_named():
	var map := await town()
	expect_error("collision_mode")
	map.collision_mode = 2
	check(map.get_layout() != null and drawn(map, "StaticBody3D").size() > 1)


func test_shapes_that_would_not_fit_into_memory_are_refused():
	var map := await town()
	var shown := map.get_layout()
	expect_error("COLLISION_CELLS also takes far less")
	map.generator = city(1024)
	check_equal(map.get_layout(), shown)
