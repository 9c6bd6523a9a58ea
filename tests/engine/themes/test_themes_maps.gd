extends "res://tests/harness/test_case.gd"
## Terrain, mazes, chunks and stored themes.

const Kit = preload("../support/themes_kit.gd")
const PRESETS = "res://addons/city_generator/presets/"


func test_road_masks_and_variants_continue_across_seams():
	var generator := Kit.generator({"city_width": 32, "city_height": 32})
	var theme := CityTheme.from_terrain(Kit.tile_set(range(16)), 0, 0)
	var layer := _paint_chunks(generator, theme)
	var is_road := func(cell): return layer.get_cell_source_id(cell) == 0
	for cell in layer.get_used_cells().filter(Rect2i(-31, -31, 62, 62).has_point):
		check_equal(Kit.shown_mask(layer, cell), Kit.mask_where(cell, is_road) & 15)


func test_shores_and_variants_do_not_depend_on_the_chunk_size():
	var types := ["water", "grass"].map(
		func(it): return Kit.make(CityTerrainType.new(), {"name": it})
	)
	var settings := {"rng_seed": 3, "terrain_types": types, "map_width": 32, "map_height": 32}
	var generator: CityTerrainGenerator = Kit.make(CityTerrainGenerator.new(), settings)
	generator.fill_mode = CityTerrainGenerator.FILL_NOISE
	var grounds := [Kit.piece({"name": "water", "terrain": 0})]
	for x in 3:
		grounds.append(Kit.piece({"name": "grass", "tile": Vector2i(x, 0)}))
	var theme := Kit.theme({"tile_set": Kit.tile_set(Kit.blob_masks()), "grounds": grounds})
	var small := _paint_chunks(generator, theme)
	Kit.make(generator, {"map_width": 50, "map_height": 40})
	var large := _paint_chunks(generator, theme)
	check_equal(small.get_used_cells().size(), 64 * 64)
	for cell in small.get_used_cells():
		if not check_equal(small.get_cell_atlas_coords(cell), large.get_cell_atlas_coords(cell)):
			return


func test_a_ground_continues_into_those_that_it_joins():
	var layout := Kit.scatter(12)
	var block := Kit.piece({"terrain": 0, "joins": PackedStringArray(["road"])})
	var grounds := [block, Kit.piece({"name": "road", "tile": Vector2i.ZERO})]
	var layer := Kit.layer(self, Kit.tile_set(range(16)))
	check_equal(layout.paint_tile_map(layer, Kit.theme({"grounds": grounds})), OK)
	check_equal(
		layer.get_used_cells_by_id(0, Kit.coords(15)), Kit.cells(layout, CityLayout.CELL_BLOCK)
	)


func test_missing_art_is_listed():
	var theme := Kit.theme({"roads": [Kit.piece({"texture": Kit.picture(4, 4)})]})
	check_equal(theme.get_missing_art(Kit.scatter(8)), PackedStringArray(["grounds/block"]))
	var missing := theme.get_missing_art(Kit.town())
	check("buildings/house" in missing and "props/street_light" in missing, str(missing))
	missing = theme.get_missing_art(load(PRESETS + "route.tres").generate())
	check("roads/trail" in missing and "landmarks/shop" in missing, str(missing))


func test_a_theme_announces_changes_deep_inside_it():
	var piece := CityPiece.new()
	var sheet := CitySpriteSheet.new()
	var art := {"buildings": [Kit.style({"doors": [piece]})], "sheets": [sheet]}
	var theme := Kit.theme(art.merged({"tile_set": TileSet.new()}))
	await get_tree().process_frame
	var heard := []
	theme.changed.connect(heard.append.bind(true))
	for edit in [
		[piece, "flat", true], [sheet, "atlas_path", "a"], [theme.tile_set, "tile_shape", 1]
	]:
		heard.clear()
		edit[0].set(edit[1], edit[2])
		await get_tree().process_frame
		check(not heard.is_empty(), edit[1])


func test_barricades_manholes_and_crossings_are_drawn():
	var generator: CityGenerator = load(PRESETS + "zombie.tres").duplicate()
	var layout: CityLayout = Kit.make(generator, {"rng_seed": 2, "buildings": null}).generate()
	var textures := {}
	var piece := func(kind: String, shown_as: String):
		var texture = textures.get_or_add(shown_as, Kit.picture(64, 64))
		return Kit.piece({"name": kind, "texture": texture})
	var props := ["fire", "rubble", "wreck"].map(piece.bind("barricade"))
	var roads := ["bridge", "path", "tunnel", "ferry"].map(piece.bind("crossing"))
	var art := {"props": props + [piece.call("manhole", "manhole")], "roads": roads}
	art.grounds = ["forest", "lake", "mountain", "grass"].map(piece.bind("terrain"))
	var map := Kit.show(self, CityMap2D, layout, Kit.theme(art))
	var drawn := {}
	for kind in textures:
		var quads := Kit.quads(map, textures[kind])
		drawn[kind] = Kit.sorted(quads.map(func(quad): return Vector2i(quad.rect.position / 64)))
		check(not quads.is_empty(), kind)
	var passable := layout.get_passable()
	var terrain := layout.get_terrain()
	var index := func(cell): return cell.y * layout.get_size().x + cell.x
	var streets := Kit.sorted(Kit.cells(layout, CityLayout.CELL_ROAD))
	check_equal(drawn.barricade, streets.filter(func(at): return passable[index.call(at)] == 0))
	check_equal(drawn.crossing, streets.filter(func(at): return terrain[index.call(at)] != 255))
	check(drawn.crossing.all(drawn.terrain.has), "the terrain shows beneath a crossing")
	check_equal(drawn.manhole, Kit.sorted(layout.get_manholes()))


func test_a_stored_theme_paints_and_draws_as_it_did():
	var theme: CityTheme = load("res://tests/stored/themes_sample.tres")
	var layer := Kit.layer(self, theme.tile_set)
	var columns := [[1, 0, 1, 1], [0, 0, 0, 1], [1, 0, 1, 1], [1, 1, 1, 1]]
	var layout := CityLayout.from_city_layout(columns)
	check_equal(layout.paint_tile_map(layer, theme), OK)
	for cell in Kit.cells(layout, CityLayout.CELL_ROAD):
		check_equal(Kit.shown_mask(layer, cell), Kit.road_mask(layout, cell))
	var variants := Kit.cells(layout, 1).map(func(at): return layer.get_cell_atlas_coords(at).x)
	check_equal(variants, [0, 0, 0, 0, 0, 15, 15, 15, 0, 15, 0])
	var town := Kit.town()
	var flat := Kit.show(self, CityMap2D, town, theme)
	check(not Kit.quads(flat, theme.sheets[0].texture).is_empty())
	var solid := Kit.show(self, CityMap3D, town, theme)
	check_equal(solid.get_building_height(0), 2.0)


func test_a_chunk_built_in_steps_equals_one_built_at_once():
	var generator := Kit.generator({"city_width": 32, "city_height": 32})
	generator.buildings = CityBuildingSettings.new()
	var theme: CityTheme = load("res://addons/city_generator/themes/isometric.tres")
	var target := Node2D.new()
	add_child(target)
	var settings := {"generator": generator, "city_theme": theme, "chunk_radius": 0}
	var streamed = Kit.make(CityMap2D.new(), settings.merged({"follow_target": target}))
	add_child(streamed)
	var loaded: Array = await streamed.chunk_loaded
	var whole := Kit.show(self, CityMap2D, loaded[1], theme)
	var pictures := func(node): return [node.position, node.mesh.surface_get_arrays(0)]
	for kind in [["TileMapLayer", Kit.content], ["MeshInstance2D", pictures]]:
		var expected := Kit.descendants(whole, kind[0]).map(kind[1])
		check(
			not expected.is_empty() and Kit.descendants(streamed, kind[0]).map(kind[1]) == expected,
			kind[0]
		)


func _paint_chunks(generator: Resource, theme: CityTheme) -> TileMapLayer:
	var layer := Kit.layer(self, theme.tile_set)
	for coords in [Vector2i(0, 0), Vector2i(-1, -1), Vector2i(0, -1), Vector2i(-1, 0)]:
		check_equal(generator.generate_chunk(coords).paint_tile_map(layer, theme), OK)
	return layer
