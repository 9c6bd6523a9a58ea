extends "res://tests/harness/bench_case.gd"

const SIDE = 256
const PAIRS = 40
## The margin that the map nodes keep, which the bake gets as its agent's radius.
const MARGIN = 0.125


func bench_road_network():
	var generator := _town()
	var network_ms := INF
	var generating_ms := INF
	for run in 21:
		var start := Time.get_ticks_usec()
		var layout := generator.generate()
		generating_ms = minf(generating_ms, (Time.get_ticks_usec() - start) / 1000.0)
		start = Time.get_ticks_usec()
		# The first address makes all roads, names and addresses.
		layout.get_road_network().get_address(layout.get_building(0).door)
		network_ms = minf(network_ms, (Time.get_ticks_usec() - start) / 1000.0)
	var detail := "%.2f ms against %.2f ms" % [network_ms, generating_ms]
	report_at_most(
		"Road network against its town", network_ms / generating_ms, 3, "× the time", detail
	)


func bench_routes():
	var layout := _town().generate()
	var network := layout.get_road_network()
	var grid := layout.create_astar_grid(Vector2.ONE)
	var cells := layout.get_spawn_points(2 * PAIRS)
	var routes := func():
		for pair in PAIRS:
			network.find_route(_middle(cells[pair]), _middle(cells[pair + PAIRS]))
	var paths := func():
		for pair in PAIRS:
			grid.get_point_path(cells[pair], cells[pair + PAIRS])
	report_time_at_most("%d routes against AStarGrid2D" % PAIRS, routes, paths, 1)


func bench_navigation_2d():
	await _compare_navigation(CityMap2D.new(), NavigationServer2D, "2D")


func bench_navigation_3d():
	await _compare_navigation(CityMap3D.new(), NavigationServer3D, "3D")


func _compare_navigation(map, server, space):
	# Both sides wait for physics frames, which must not be what is measured.
	Engine.physics_ticks_per_second = 1000
	OS.low_processor_usage_mode_sleep_usec = 100
	map.generator = _town()
	map.collision_enabled = true
	add_child(map)
	var layout: CityLayout = map.get_layout()
	var navigation = (map.get_world_2d() if map is Node2D else map.get_world_3d()).navigation_map
	var cells := layout.get_spawn_points(2 * PAIRS)
	var places := cells.map(map.cell_to_world)
	var find_paths := func():
		var found := 0
		for pair in PAIRS:
			var path = _path(server, navigation, places[pair], places[pair + PAIRS])
			found += int(not path.is_empty() and map.world_to_cell(path[-1]) == cells[pair + PAIRS])
		return found

	var ours := INF
	for run in 3:
		map.navigation_enabled = false
		await _until(func(): return _path(server, navigation, places[0], places[1]).is_empty())
		var start := Time.get_ticks_usec()
		map.navigation_enabled = true
		ours = minf(ours, await _ms_until_ready(map, server, navigation, start))
	check_equal(find_paths.call(), PAIRS, "every path arrives")
	var our_paths := best_ms(find_paths, 5)
	var our_triangles := _triangles(map)
	map.navigation_enabled = false
	await _until(func(): return _path(server, navigation, places[0], places[1]).is_empty())

	var start := Time.get_ticks_usec()
	var region = _bake(map, navigation)
	var baking: float = await _ms_until_ready(map, server, navigation, start)
	var baked_paths := best_ms(find_paths, 5)
	var detail := "%.0f ms against %.0f ms" % [ours, baking]
	report_at_least("Navigation against a bake, " + space, baking / ours, 10, "× faster", detail)
	detail = "%.2f ms against %.2f ms a path" % [our_paths / PAIRS, baked_paths / PAIRS]
	detail += "; in the bake %d of %d arrive" % [find_paths.call(), PAIRS]
	detail += "; %d triangles against %d" % [our_triangles, _triangles(region)]
	report_at_most(
		"Its paths against the bake's, " + space,
		our_paths / baked_paths,
		2.3 if space == "2D" else 1.2,
		"× the time",
		detail
	)
	region.free()
	map.free()


## Those on the first layer. The engine tests each of them to find where a path begins and ends.
func _triangles(node) -> int:
	var count := 0
	if "navigation_layers" in node and node.navigation_layers & 1:
		var mesh = node.navigation_polygon if node is Node2D else node.navigation_mesh
		for index in mesh.get_polygon_count():
			count += mesh.get_polygon(index).size() - 2
	for child in node.get_children(true):
		count += _triangles(child)
	return count


## Bakes the map's collision, with the margin that the map keeps.
func _bake(map, navigation):
	var bounds = map.get_bounds()
	if map is Node2D:
		var polygon := NavigationPolygon.new()
		polygon.parsed_geometry_type = NavigationPolygon.PARSED_GEOMETRY_STATIC_COLLIDERS
		polygon.agent_radius = MARGIN * bounds.size.x / SIDE
		polygon.add_outline(
			[Vector2.ZERO, Vector2(bounds.end.x, 0), bounds.end, Vector2(0, bounds.end.y)]
		)
		var outlines := NavigationMeshSourceGeometryData2D.new()
		NavigationServer2D.parse_source_geometry_data(polygon, outlines, map)
		NavigationServer2D.bake_from_source_geometry_data(polygon, outlines)
		var flat := NavigationRegion2D.new()
		flat.navigation_polygon = polygon
		flat.use_edge_connections = false
		add_child(flat)
		return flat
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.cell_size = MARGIN
	mesh.agent_radius = MARGIN
	# Lower than the walls, so that their tops are left out.
	mesh.filter_baking_aabb = AABB(Vector3(0, -0.5, 0), Vector3(SIDE, 1.25, SIDE))
	NavigationServer3D.map_set_cell_size(navigation, MARGIN)
	var faces := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, faces, map)
	NavigationServer3D.bake_from_source_geometry_data(mesh, faces)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	region.use_edge_connections = false
	add_child(region)
	return region


## Until the frame in which a path first leads from corner to corner. Looking for it is not timed.
func _ms_until_ready(map, server, navigation, start) -> float:
	var last := Vector2i.ONE * (SIDE - 1)
	var ends := [Vector2i.ZERO, last].map(map.cell_to_world)
	var seen := -1
	while true:
		await get_tree().physics_frame
		var now := Time.get_ticks_usec()
		if server.map_get_iteration_id(navigation) != seen:
			seen = server.map_get_iteration_id(navigation)
			var path = _path(server, navigation, ends[0], ends[1])
			if not path.is_empty() and map.world_to_cell(path[-1]) == last:
				return (now - start) / 1000.0
	return INF


func _path(server, navigation, from, to):
	var is_flat = from is Vector2
	var query = (
		NavigationPathQueryParameters2D.new() if is_flat else NavigationPathQueryParameters3D.new()
	)
	var result = NavigationPathQueryResult2D.new() if is_flat else NavigationPathQueryResult3D.new()
	query.map = navigation
	query.start_position = from
	query.target_position = to
	query.metadata_flags = 0
	query.path_search_max_polygons = 0
	server.query_path(query, result)
	return result.path


func _until(condition):
	for frame in 10:
		await get_tree().physics_frame
	while not condition.call():
		await get_tree().physics_frame


func _middle(cell):
	return Vector2(cell) + Vector2(0.5, 0.5)


func _town() -> CityGenerator:
	var generator := CityGenerator.new()
	generator.city_width = SIDE
	generator.city_height = SIDE
	generator.rng_seed = 1
	generator.buildings = CityBuildingSettings.new()
	return generator
