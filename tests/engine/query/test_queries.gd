extends "res://tests/harness/test_case.gd"
## What a game asks of a CityLayout, and saving it.

const PRESETS = "res://addons/city_generator/presets/"
const CELL = Vector2(16, 8)


func preset(preset_name: String) -> CityLayout:
	var generator = load(PRESETS + preset_name + ".tres").duplicate()
	generator.rng_seed = 4
	return generator.generate()


## `.` is road.
func drawn(rows: Array) -> CityLayout:
	var column := func(x): return rows.map(func(row): return int(row[x] != "."))
	return CityLayout.from_city_layout(range(rows[0].length()).map(column))


func test_the_grid_is_solid_where_the_layout_is_not_passable():
	for preset_name in ["zombie", "route"]:
		var layout := preset(preset_name)
		var grid := layout.create_astar_grid(CELL)
		var open := PackedByteArray()
		for y in layout.get_size().y:
			for x in layout.get_size().x:
				open.append(int(not grid.is_point_solid(Vector2i(x, y))))
		check_equal(open, layout.get_passable())


func test_grid_paths_run_through_the_middles_of_cells():
	var grid := drawn(["..", "#."]).create_astar_grid(CELL)
	var expected := PackedVector2Array([Vector2(8, 4), Vector2(24, 4), Vector2(24, 12)])
	check_equal(grid.get_point_path(Vector2i.ZERO, Vector2i.ONE), expected)
	var chunk := CityGenerator.new().generate_chunk(Vector2i(-1, 2))
	check_equal(
		chunk.create_astar_grid(CELL).get_point_position(Vector2i.ZERO),
		Vector2(-63.5, 128.5) * CELL
	)


func test_junctions_and_streets():
	var layout := drawn(["....#", "#.#.#"])
	check_equal(
		layout.get_junctions(), [Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1), Vector2i(3, 1)]
	)
	check_equal(layout.get_streets().size(), 3)
	check_equal(
		layout.get_streets()[1], {"from": 1, "to": 3, "length": 3, "bends": [Vector2i(3, 0)]}
	)


func test_graph_paths_are_as_long_as_grid_paths_and_respect_barricades():
	for layout in [preset("zombie"), CityGenerator.new().generate()]:
		var junctions: Array[Vector2i] = layout.get_junctions()
		var grid: AStarGrid2D = layout.create_astar_grid(Vector2.ONE)
		var graph: AStar2D = layout.create_astar_2d(Vector2.ONE)
		for goal in range(1, junctions.size(), 5):
			var path := graph.get_point_path(0, goal)
			var length := 0.0
			for index in path.size() - 1:
				length += path[index].distance_to(path[index + 1])
			var steps := grid.get_id_path(junctions[0], junctions[goal]).size() - 1
			check_equal(length, steps, "seed %d" % layout.get_seed())
			check_equal(path[-1], Vector2(junctions[goal]) + Vector2(0.5, 0.5))


func test_a_cluster():
	var layout := drawn(["#...", "..#.", "..##"])
	check_equal(layout.get_cluster_area(2), 3)
	check_equal(layout.get_cluster_bounds(2), Rect2i(2, 1, 2, 2))
	check_equal(layout.get_cluster_cells(2), [Vector2i(2, 1), Vector2i(2, 2), Vector2i(3, 2)])
	check_equal(
		layout.get_cluster_outline(1),
		PackedVector2Array([Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN])
	)
	expect_error("cluster is 3, but must be from 1 to 2")
	check_equal(layout.get_cluster_cells(3), [])


func test_every_outline_can_be_filled():
	var layout := preset("zombie")
	for cluster in range(1, layout.get_cluster_count() + 1):
		check(Geometry2D.triangulate_polygon(layout.get_cluster_outline(cluster)))


func test_the_nearest_road():
	check_equal(drawn(["###.", ".###"]).get_nearest_road(Vector2i(2, -50)), Vector2i(3, 0))
	check_equal(drawn(["##"]).get_nearest_road(Vector2i.ZERO), Vector2i(-1, -1))


func test_spawn_points():
	var layout := preset("zombie")
	var points := layout.get_spawn_points(8, 10.0)
	check_equal(points.size(), 8)
	for point in points:
		check_equal(layout.get_passable()[point.y * layout.get_size().x + point.x], 1)
		check(points.all(func(other): return other == point or other.distance_to(point) >= 10))
	check_equal(CityLayout.from_bytes(layout.to_bytes()).get_spawn_points(8, 10.0), points)
	check(layout.get_spawn_points(8, 10.0, 1) != points)
	expect_error("count is -1")
	check_equal(layout.get_spawn_points(-1), [])


func test_bad_cell_sizes_and_an_empty_layout():
	expect_error("cell_size is (0, 1)")
	check_equal(drawn(["."]).create_astar_grid(Vector2(0, 1)), null)
	expect_error("cell_size is (inf")
	check_equal(drawn(["."]).create_astar_2d(Vector2.INF), null)
	var empty := CityLayout.new()
	check_equal(
		[empty.get_junctions(), empty.get_streets(), empty.get_spawn_points(2)], [[], [], []]
	)
	check_equal(empty.get_nearest_road(Vector2i.ZERO), Vector2i(-1, -1))
	expect_error("has no cells")
	check_equal(empty.to_bytes(), PackedByteArray())


func test_bytes_and_resource_files_keep_the_layout():
	for preset_name in ["zombie", "route"]:
		var layout := preset(preset_name)
		var copies := [CityLayout.from_bytes(layout.to_bytes()), layout.duplicate()]
		for path in ["user://layout.tres", "user://layout.res"]:
			check_equal(ResourceSaver.save(layout, path), OK)
			copies.append(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE))
		for copy in copies:
			check_equal([copy.get_hash(), copy.get_seed()], [layout.get_hash(), 4])


func test_damaged_bytes_give_null_and_the_cause():
	var bytes := preset("route").to_bytes()
	var altered := bytes.duplicate()
	altered[40] ^= 1
	var newer := bytes.duplicate()
	newer[4] = 2
	var cases := {
		"cut short": bytes.slice(0, 50),
		"checksum": altered,
		"newer": newer,
		"not a stored": PackedByteArray()
	}
	for cause in cases:
		expect_error(cause)
		check_equal(CityLayout.from_bytes(cases[cause]), null)
