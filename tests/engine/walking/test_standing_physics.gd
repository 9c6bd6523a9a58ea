extends "../support/nodes_case.gd"
## A player stands on what they see, from the first physics step on.

const WALKABLE = {
	world_scale = 10.0, collision_enabled = true, collision_mode = CityMap3D.COLLISION_SHAPES
}


func add_walkable(generator, properties := {}, theme := "street_3d") -> CityMap3D:
	properties.merge(WALKABLE)
	properties.city_theme = load(ADDON + "themes/%s.tres" % theme)
	return add_map("CityMap3D", generator, properties)


func town(size := 24) -> CityGenerator:
	var generator := city(size)
	generator.buildings = CityBuildingSettings.new()
	return generator


func add_player() -> Node3D:
	var player := Node3D.new()
	add_child(player)
	return player


func ray(from: Vector3, to: Vector3) -> Dictionary:
	var space := get_viewport().find_world_3d().direct_space_state
	return space.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))


func has_floor(player: Node3D) -> bool:
	return not (
		ray(player.position + Vector3.UP * 0.6, player.position + Vector3.DOWN * 0.6).is_empty()
	)


func test_the_ground_is_solid_before_the_step_after_a_jump():
	var country := CityWorldGenerator.new()
	country.rng_seed = 7
	country.chunk_size = 32
	country.hills = CityHillSettings.new()
	var player := add_player()
	var map := add_walkable(country, {follow_target = player, art_enabled = false})
	for jump in 3:
		var cell: Vector2i = country.get_towns(Rect2i(jump * 1000, 0, 256, 256))[0].center
		player.position = map.cell_to_world(cell)
		await get_tree().physics_frame
		check(has_floor(player), "jump %d" % jump)


func test_a_room_has_its_floor_before_the_step_after_a_jump():
	var players := [add_player(), add_player()]
	var map := add_walkable(town(32), {interior_enabled = true, art_enabled = false})
	players.map(map.add_target)
	var layout := map.get_layout()
	var tall := range(layout.get_building_count()).filter(
		func(index): return layout.get_building(index).floors > 2
	)
	var floors := {}
	map.rooms_loaded.connect(func(id, floor_number): floors[[id, floor_number]] = true)
	map.rooms_unloaded.connect(func(id, floor_number): check(floors.erase([id, floor_number])))
	for turn in 2:
		var homes := [tall[turn], tall[-1 - turn]]
		for at in 2:
			var tile: Vector2i = layout.get_floor_plan(homes[at], 2).loot[0]
			players[at].position = map.floor_tile_to_world(homes[at], 2, tile)
		await get_tree().physics_frame
		check(players.all(has_floor))
		await settle()
		check(homes.all(func(home): return [layout.get_building(home).id, 2] in floors))
	for player in players:
		player.position = Vector3(-500, 0, 0)
	await settle()
	await settle()
	check_equal(floors, {})


func test_a_body_with_the_defaults_climbs_every_kerb_on_hills():
	var body := CharacterBody3D.new()
	body.add_child(CollisionShape3D.new())
	body.get_child(0).shape = CapsuleShape3D.new()
	add_child(body)
	for theme in ["street_3d", "city_3d"]:
		var generator := town()
		generator.buildings.street_light_density = 0
		generator.buildings.bench_density = 0
		generator.hills = CityHillSettings.new()
		generator.hills.hill_size = 16
		var map := add_walkable(generator, {art_enabled = false}, theme)
		var masks := map.get_layout().get_road_masks()
		await get_tree().physics_frame
		var straight := range(masks.size()).filter(func(index): return masks[index] == 5)
		for index in straight.slice(0, -1, 7):
			var middle := Vector2(index % 24, floori(index / 24.0)) + Vector2(0.5, 0.5)
			var way := 1.0 if index % 2 else -1.0
			body.position = map.point_to_world(middle + Vector2(0.2 * way, 0)) + Vector3.UP * 1.2
			for step in 24:
				await get_tree().physics_frame
				body.velocity = Vector3(6 * way, 0 if body.is_on_floor() else -4, 0)
				body.move_and_slide()
			check((body.position.x / 10 - middle.x) * way > 0.38, "%s at %s" % [theme, middle])
		map.free()


func test_no_path_comes_near_a_prop():
	var generator := town()
	generator.buildings.open_parks = true
	generator.buildings.traffic_light_density = 1
	var map := add_walkable(generator, {navigation_enabled = true, art_enabled = false})
	await get_tree().physics_frame
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = SphereShape3D.new()
	query.shape.radius = 0.35
	var space := get_viewport().find_world_3d().direct_space_state
	var touched := []
	for region in drawn(map, "NavigationRegion3D"):
		var mesh: NavigationMesh = region.navigation_mesh
		var vertices := mesh.get_vertices()
		for polygon in mesh.get_polygon_count():
			var corners := mesh.get_polygon(polygon)
			for at in corners.size():
				var from := vertices[corners[at - 1]]
				query.transform.origin = from + Vector3.UP * 0.7
				query.motion = vertices[corners[at]] - from
				if space.cast_motion(query)[0] < 1:
					touched.append(from)
	check(not drawn(map, "NavigationRegion3D").is_empty())
	check_equal(touched, [])


func test_a_baked_building_takes_its_collision_along():
	for mode in [CityMap3D.COLLISION_CELLS, CityMap3D.COLLISION_SHAPES]:
		var map := add_walkable(town(12), {bake_building_nodes = true, collision_mode = mode})
		var baked := map.bake()
		map.free()
		add_child(baked)
		var building: Node3D = baked.get_node("Buildings").get_child(0)
		var above := building.position + Vector3.UP * 900
		await get_tree().physics_frame
		check(building.is_ancestor_of(ray(above, building.position).collider))
		building.free()
		await get_tree().physics_frame
		check(ray(above, above + Vector3.DOWN * 901).position.y < 0.5)
		baked.free()


func test_a_round_shape_is_stretched_with_its_piece():
	var theme := CityTheme.new()
	theme.mesh_library = MeshLibrary.new()
	theme.mesh_library.create_item(0)
	theme.mesh_library.set_item_name(0, "dome")
	theme.mesh_library.set_item_mesh(0, SphereMesh.new())
	theme.mesh_library.set_item_shapes(0, [SphereShape3D.new(), Transform3D()])
	theme.buildings = [CityBuildingStyle.new()]
	theme.buildings[0].ground_floors = [CityPiece.new()]
	theme.buildings[0].ground_floors[0].item = "dome"
	theme.buildings[0].ground_floors[0].fit = CityPiece.FIT_STRETCH
	var map := add_walkable(town(12))
	map.city_theme = theme
	var layout := map.get_layout()
	await get_tree().physics_frame
	for index in layout.get_building_count():
		var lot := Rect2(layout.get_building(index).rect)
		for share in [Vector2(0.4, 0), Vector2(0, -0.4)]:
			var at := map.point_to_world(lot.get_center() + lot.size * share)
			check(ray(at + Vector3.UP * 90, at + Vector3.UP), str(lot))
