extends "res://tests/harness/test_case.gd"

const Kit = preload("../support/themes_kit.gd")


func test_a_16_tile_set_equals_godots_own_painter():
	for isometric in [false, true]:
		for layout in [Kit.generator().generate(), Kit.scatter(16)]:
			var tiles := Kit.tile_set(range(16), isometric)
			var ours := _paint(layout, CityTheme.from_terrain(tiles, 0, 0))
			var godots := Kit.layer(self, tiles)
			godots.set_cells_terrain_connect(Kit.cells(layout, CityLayout.CELL_ROAD), 0, 0)
			check_equal(Kit.content(ours), Kit.content(godots))


func test_a_47_tile_set_shows_every_corner():
	check_equal(Kit.blob_masks().size(), 47)
	for isometric in [false, true]:
		var theme := CityTheme.from_terrain(Kit.tile_set(Kit.blob_masks(), isometric), 0, 0)
		check_equal(theme.get_missing_masks(), PackedInt32Array())
		_check_shapes(Kit.scatter(40, 0.7), theme, 255)


func test_six_tiles_are_turned_into_sixteen():
	_check_shapes(Kit.scatter(20), _rotating(Kit.SIX_SHAPES), 15)


func test_fifteen_tiles_are_turned_into_47():
	var masks := Kit.SIX_SHAPES + [19, 23, 39, 55, 31, 63, 95, 127, 255]
	_check_shapes(Kit.scatter(40, 0.7), _rotating(masks), 255)


func test_flat_isometric_tiles_are_mirrored():
	_check_shapes(Kit.scatter(20), _rotating(Kit.SIX_SHAPES + [6], true), 15)


func test_five_tiles_serve_a_city_without_a_warning():
	var theme := _rotating([1, 5, 3, 7, 15])
	check_equal(theme.get_missing_masks(), PackedInt32Array([0]))
	_check_shapes(Kit.generator({"dead_end_ratio": 0.2}).generate(), theme, 15)


func test_an_incomplete_set_cuts_no_road_and_warns_once():
	var theme := _rotating([5, 3, 7, 15])
	check_equal(theme.get_missing_masks(), PackedInt32Array([0, 1, 2, 4, 8]))
	expect_warning("no piece for the masks [1, 2, 4, 8]")
	var layout := Kit.scatter(20)
	_paint(layout, theme)
	await get_tree().process_frame
	var layer := _paint(layout, theme)
	for cell in Kit.cells(layout, CityLayout.CELL_ROAD):
		var sides := Kit.road_mask(layout, cell) & 15
		check(layer.get_cell_source_id(cell) == 0 and Kit.shown_mask(layer, cell) & sides == sides)


func test_a_47_tile_set_with_gaps_keeps_the_sides():
	var theme := CityTheme.from_terrain(Kit.tile_set(range(16) + [19, 255]), 0, 0)
	check_equal(theme.get_missing_masks().size(), 47 - 18)
	expect_warning("nearest piece")
	var layout := Kit.scatter(30, 0.8)
	var layer := _paint(layout, theme)
	for cell in Kit.cells(layout, CityLayout.CELL_ROAD):
		check_equal(Kit.shown_mask(layer, cell) & 15, Kit.road_mask(layout, cell) & 15)


func test_every_isometric_layout_gives_the_same_picture():
	var layout := Kit.scatter(9)
	for axis in 2:
		for tile_layout in 6:
			var tiles := Kit.tile_set(range(16), true)
			tiles.tile_offset_axis = axis
			tiles.tile_layout = tile_layout
			var layer := _paint(layout, CityTheme.from_terrain(tiles, 0, 0))
			var roads := Kit.cells(layout, CityLayout.CELL_ROAD)
			check_equal(layer.get_used_cells().size(), roads.size())
			for cell in roads:
				var offset := Vector2((cell.x - cell.y) * 8, (cell.x + cell.y) * 4)
				var at := layer.local_to_map(layer.map_to_local(Vector2i.ZERO) + offset)
				check_equal(Kit.shown_mask(layer, at), Kit.road_mask(layout, cell) & 15)


func test_a_region_leaves_other_cells_alone():
	var layout := Kit.scatter(16)
	var theme := _with_variants()
	var whole := _paint(layout, theme)
	var layer := Kit.layer(self, theme.tile_set)
	layer.set_cell(Vector2i(-5, 2), 0, Vector2i(3, 0))
	layer.set_cell(Vector2i(1, 1), 0, Vector2i(3, 0))
	var expected := Kit.content(layer)
	var region := Rect2i(10, -3, 100, 9)
	check_equal(layout.paint_tile_map(layer, theme, region), OK)
	check_equal(layout.paint_tile_map(layer, theme, Rect2i(2147483000, 5, 2147483000, 5)), OK)
	for cell in Kit.cells(layout).filter(func(at): return region.has_point(at)):
		expected[cell] = Kit.content(whole)[cell]
	check_equal(Kit.content(layer), expected)


func test_variants_follow_their_weights_and_not_godots_randomness():
	var layout := Kit.scatter(80, 0.1)
	var theme := _with_variants()
	var first := _paint(layout, theme)
	randomize()
	check_equal(_paint(layout, theme).tile_map_data, first.tile_map_data)
	var counts := [1, 2, 3].map(
		func(x): return first.get_used_cells_by_id(0, Vector2i(x, 0)).size()
	)
	check(absf(float(counts[0]) / (counts[0] + counts[1]) - 0.75) < 0.02, str(counts))
	check_equal(counts[2], 0)


func test_a_terrains_probabilities_are_weights():
	var tiles := Kit.tile_set([15])
	var atlas: TileSetAtlasSource = tiles.get_source(0)
	var rare := atlas.get_tile_data(Kit.coords(15), atlas.create_alternative_tile(Kit.coords(15)))
	Kit.make(rare, {"terrain_set": 0, "terrain": 0, "probability": 0.25})
	for bit in 4:
		rare.set_terrain_peering_bit(Kit.SQUARE_BITS[bit], 0)
	var layer := _paint(Kit.scatter(60, 1.0), CityTheme.from_terrain(tiles, 0, 0))
	check(absf(layer.get_used_cells_by_id(0, Kit.coords(15), 1).size() / 3600.0 - 0.2) < 0.03)


func test_a_ground_has_edges_but_not_at_the_maps_own():
	var layout := Kit.scatter(30, 0.25)
	var tiles := Kit.tile_set(Kit.blob_masks())
	var layer := _paint(layout, Kit.theme({"grounds": [Kit.piece({"terrain": 0})]}), tiles)
	var bounds := Rect2i(0, 0, 30, 30)
	var alike := func(at): return not bounds.has_point(at) or layout.get_cell(at) == 1
	for cell in Kit.cells(layout, CityLayout.CELL_BLOCK):
		check_equal(Kit.shown_mask(layer, cell), Kit.mask_where(cell, alike))


func test_every_edit_shows_in_the_next_painting():
	var layout := Kit.scatter(4, 1.0)
	var piece := Kit.piece({"tile": Vector2i(1, 0)})
	var theme := Kit.theme({"tile_set": Kit.tile_set(range(16)), "roads": [piece]})
	var shown := func(): return _paint(layout, theme).get_cell_atlas_coords(Vector2i.ONE).x
	check_equal(shown.call(), 1)
	piece.tile = Vector2i(2, 0)
	check_equal(shown.call(), 2)
	theme.roads[0] = Kit.piece({"tile": Vector2i(3, 0)})
	check_equal(shown.call(), 3)
	theme.tile_set.get_source(0).remove_tile(Vector2i(3, 0))
	expect_error("roads[0] names tile (3, 0)")
	check_equal(layout.paint_tile_map(Kit.layer(self, theme.tile_set), theme), ERR_INVALID_DATA)


func test_meshes_face_the_right_way():
	var layout := Kit.scatter(20)
	var theme := Kit.mesh_theme(Kit.SIX_SHAPES)
	var grid := _grid(theme.mesh_library)
	check_equal(layout.paint_grid_map(grid, theme), OK)
	var roads := Kit.cells(layout, CityLayout.CELL_ROAD)
	check_equal(grid.get_used_cells().size(), roads.size())
	for cell in roads:
		var at := Vector3i(cell.x, 0, cell.y)
		var basis := grid.get_cell_item_basis(at)
		check(basis.y.is_equal_approx(Vector3.UP))
		var shown := Kit.turned_mask(grid.get_cell_item(at), basis)
		check_equal(shown, Kit.road_mask(layout, cell) & 15)


func test_a_grid_region_leaves_other_cells_alone():
	var theme := Kit.mesh_theme(Kit.SIX_SHAPES)
	var grid := _grid(theme.mesh_library)
	var others := [Vector3i(0, 0, 0), Vector3i(2, 1, 2)]
	for at in others:
		grid.set_cell_item(at, 5)
	check_equal(Kit.scatter(8, 1.0).paint_grid_map(grid, theme, Rect2i(2, 2, 3, 2)), OK)
	check_equal(grid.get_used_cells_by_item(15).size(), 6)
	check_equal(Array(grid.get_used_cells_by_item(5)), others)


func _paint(layout: CityLayout, theme: CityTheme, tiles: TileSet = null) -> TileMapLayer:
	var layer := Kit.layer(self, tiles if tiles else theme.tile_set)
	check_equal(layout.paint_tile_map(layer, theme), OK)
	return layer


func _grid(library: MeshLibrary) -> GridMap:
	var grid: GridMap = Kit.make(GridMap.new(), {"mesh_library": library})
	add_child(grid)
	return grid


func _rotating(masks: Array, isometric := false) -> CityTheme:
	var theme := CityTheme.from_terrain(Kit.tile_set(masks, isometric), 0, 0)
	theme.roads[0].rotates = true
	return theme


func _with_variants() -> CityTheme:
	var theme := CityTheme.from_terrain(Kit.tile_set(range(16)), 0, 0)
	theme.roads = [Kit.piece({"tile": Vector2i(0, 0)})]
	for x in [1, 2, 3]:
		theme.grounds.append(Kit.piece({"tile": Vector2i(x, 0), "weight": [3, 1, 0][x - 1]}))
	return theme


func _check_shapes(layout: CityLayout, theme: CityTheme, bits: int):
	var layer := _paint(layout, theme)
	var roads := Kit.cells(layout, CityLayout.CELL_ROAD)
	check_equal(layer.get_used_cells().size(), roads.size())
	for cell in roads:
		if not check_equal(Kit.shown_mask(layer, cell), Kit.road_mask(layout, cell) & bits):
			return
