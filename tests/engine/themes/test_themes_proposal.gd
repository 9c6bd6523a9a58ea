extends "res://tests/harness/test_case.gd"
## CityTheme.add_art(), on art that the tests draw and on Kenney's packs.

const Kenney = preload("../support/themes_kenney.gd")
const Kit = preload("../support/themes_kit.gd")
const Pack = preload("../support/themes_pack.gd")


func masks_by(theme: CityTheme, key: Callable) -> Dictionary:
	var masks := {}
	for piece in theme.roads:
		masks[key.call(piece)] = piece.mask
	return masks


func names(pieces: Array) -> Array:
	var found := []
	found.assign(pieces.map(func(piece): return String(piece.name)))
	found.sort()
	return found


func sizes(theme: CityTheme) -> Array:
	return [theme.roads.size(), theme.grounds.size(), theme.buildings.size(), theme.props.size()]


func test_a_terrain_becomes_the_streets_that_its_bits_give():
	for isometric in [false, true]:
		var tiles := Kit.tile_set(Kit.blob_masks(), isometric)
		var theme := CityTheme.new()
		check_equal(theme.add_art(tiles), OK)
		check_equal([theme.tile_set, theme.roads.size(), theme.roads[0].terrain], [tiles, 1, 0])
		var layer: TileMapLayer = Kit.make(TileMapLayer.new(), {"tile_set": tiles})
		var layout := Kit.scatter(12)
		layout.paint_tile_map(layer, theme)
		for cell in Kit.cells(layout, 0):
			check_equal(Kit.mask_of(layer.get_cell_atlas_coords(cell)), Kit.road_mask(layout, cell))
		layer.free()


func test_a_plain_sheet_is_cut_into_a_tile_set_and_read_by_its_look():
	var theme := CityTheme.new()
	check_equal(theme.add_art(Pack.sheet(range(16))), OK)
	check_equal(theme.tile_set.tile_size, Vector2i(Pack.SIDE, Pack.SIDE))
	check_equal(theme.roads.size(), 15)
	check(theme.roads.all(func(piece): return piece.mask == piece.tile.x))
	check_equal(names(theme.grounds), ["block", "grass"])


func test_a_mesh_library_is_read_by_its_names_and_shapes():
	var theme := CityTheme.new()
	check_equal(theme.add_art(Pack.library()), OK)
	check_equal(masks_by(theme, func(piece): return piece.item), Pack.MODEL_MASKS)
	check_equal(
		[theme.cell_size_3d, theme.buildings.size(), names(theme.props)], [4.0, 1, ["tree"]]
	)
	check_equal(theme.buildings[0].ground_floors[0].facing, CityPiece.FACING_SOUTH)


func test_a_folder_of_pictures_fills_only_what_is_missing():
	var folder := Pack.folder("user://pictures")
	var own := Kit.piece({"texture": Kit.picture(Pack.SIDE, Pack.SIDE), "mask": 3, "rotates": true})
	var theme := Kit.theme({"roads": [own], "cell_size": Vector2(Pack.SIDE, Pack.SIDE)})
	check_equal(theme.add_art(folder), OK)
	check_equal([theme.roads[0], sizes(theme)], [own, [5, 2, 2, 1]])
	check_equal(theme.get_missing_masks(), PackedInt32Array([0]))
	check_equal(theme.buildings[0].ground_floors[0].fit, CityPiece.FIT_FILL)


func test_a_picture_of_any_size_fills_its_building():
	var town := Kit.generator({"buildings": CityBuildingSettings.new()})
	var drawn := []
	for case in [[64, 64, CityPiece.FIT_STRETCH], [200, 30, CityPiece.FIT_FILL]]:
		var house := Kit.piece({"texture": Kit.picture(case[0], case[1]), "fit": case[2]})
		var theme := Kit.theme({"buildings": [Kit.style({"ground_floors": [house]})]})
		var map = Kit.make(CityMap2D.new(), {"generator": town, "city_theme": theme})
		add_child(map)
		var corners := []
		for batch in map.find_children("*", "MeshInstance2D", true, false):
			for corner in batch.mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]:
				corners.append((batch.global_position + Vector2(corner.x, corner.y)).round())
		corners.sort()
		drawn.append(corners)
	check(drawn[0].size() > 40 and drawn[0] == drawn[1])


func test_adding_the_same_art_again_changes_nothing():
	var art := [Pack.sheet(range(16)), Pack.library()]
	var theme := CityTheme.new()
	theme.add_art(art)
	var before := sizes(theme)
	check_equal([theme.add_art(art), sizes(theme)], [OK, before])


func test_what_cannot_be_used_is_refused_whole():
	DirAccess.make_dir_absolute("user://nothing")
	FileAccess.open("user://lone.xml", FileAccess.WRITE).store_string("<TextureAtlas/>")
	var hexagons: TileSet = Kit.make(TileSet.new(), {"tile_shape": TileSet.TILE_SHAPE_HEXAGON})
	var endless := []
	endless.append(endless)
	for case in [
		[null, "is not art", ERR_INVALID_DATA],
		["", "is not art", ERR_INVALID_DATA],
		[endless, "is not art", ERR_INVALID_DATA],
		[[Pack.library(), Curve.new()], "is not art", ERR_INVALID_DATA],
		["user://missing.png", "does not exist", ERR_INVALID_DATA],
		["user://nothing", "holds no art", ERR_INVALID_DATA],
		["user://lone.xml", "has no picture", ERR_INVALID_DATA],
		[CitySpriteSheet.new(), "atlas_path is empty", ERR_INVALID_DATA],
		[hexagons, "six neighbours", ERR_INVALID_DATA],
		[[Pack.library(), Pack.library()], "only one mesh_library", ERR_ALREADY_IN_USE],
		[Kit.picture(7, 7, Color.RED), "none of this art was recognised", ERR_CANT_RESOLVE],
	]:
		var theme := CityTheme.new()
		expect_error(case[1])
		check_equal(theme.add_art(case[0]), case[2], case[1])
		check(sizes(theme) == [0, 0, 0, 0] and theme.mesh_library == null, case[1])
	endless.clear()


func test_another_thread_is_refused():
	var theme := CityTheme.new()
	var thread := Thread.new()
	expect_error("main thread")
	thread.start(theme.add_art.bind(Pack.library()))
	check_equal(thread.wait_to_finish(), ERR_UNAVAILABLE)


func test_kenneys_road_sheet():
	var folder := test_data("kenney/top_down")
	if folder:
		var theme := CityTheme.new()
		theme.add_art(folder)
		var masks := masks_by(theme, func(piece): return piece.tile)
		for tile in Kenney.TOP_DOWN_ROADS:
			check_equal(masks.get(tile), Kenney.TOP_DOWN_ROADS[tile])
		check_equal([masks.size(), names(theme.grounds)], [15, ["block", "grass", "sand", "water"]])


func test_kenneys_isometric_sheets():
	var folder := test_data("kenney/isometric")
	if folder:
		var theme := CityTheme.new()
		theme.add_art(folder)
		check_equal(
			[theme.isometric, theme.cell_size, theme.ground_depth], [true, Vector2(130, 65), 35.0]
		)
		check_equal(
			Array(theme.roads).map(func(piece): return piece.sprite.to_int()),
			Kenney.ISOMETRIC_ROADS
		)
		check_equal([theme.grounds[0].sprite, theme.buildings.size()], ["cityTiles_066.png", 8])
		for style in theme.buildings:
			check_equal([style.upper_floors.size(), style.roofs.size()], [1, 3])
		check_equal(
			[theme.add_art(folder), theme.sheets.size(), theme.buildings.size()], [OK, 3, 8]
		)


func test_kenneys_models():
	var folder := test_data("kenney/models")
	if folder:
		var theme := CityTheme.new()
		theme.add_art(folder)
		var shape = func(piece): return piece.scene.resource_name.trim_prefix("road-")
		check_equal(masks_by(theme, shape), Kenney.MODEL_ROADS)
		check_equal([theme.cell_size_3d, theme.buildings.size()], [1.0, 3])
		check_equal(names(theme.grounds), ["grass", "park", "yard"])
