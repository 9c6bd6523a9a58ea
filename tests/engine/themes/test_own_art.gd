extends "res://tests/harness/test_case.gd"
## Users' art behaves in a map as it does when they place it, and terrains meet as
## Godot's painter has them.

enum { ROAD, GRASS, WATER, SAND }

const Kit = preload("../support/themes_kit.gd")
const NAMES = ["road", "grass", "water", "sand"]


## Each of `pairs` gives its first terrain a tile for every shape, with the second at its edges.
func terrains(pairs: Array, mode: int) -> TileSet:
	var tiles := TileSet.new()
	tiles.add_terrain_set()
	tiles.set_terrain_set_mode(0, mode)
	NAMES.map(func(_name): tiles.add_terrain(0))
	var has_corners := mode == TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES
	for pair in pairs:
		var source = Kit.make(TileSetAtlasSource.new(), {texture = Kit.picture(256, 256)})
		source.use_texture_padding = false
		tiles.add_source(source)
		var masks := Kit.blob_masks() if has_corners else range(16)
		for mask in masks.slice(-1) if pair[0] == pair[1] else masks:
			source.create_tile(Kit.coords(mask))
			var data = source.get_tile_data(Kit.coords(mask), 0)
			Kit.make(data, {terrain_set = 0, terrain = pair[0]})
			for bit in 8 if has_corners else 4:
				data.set_terrain_peering_bit(Kit.SQUARE_BITS[bit], pair[1 - (mask >> bit & 1)])
	return tiles


func edges(layer: TileMapLayer, cell: Vector2i) -> Array:
	var data := layer.get_cell_tile_data(cell)
	var bits := Kit.SQUARE_BITS.filter(data.is_valid_terrain_peering_bit)
	return [data.terrain] + bits.map(data.get_terrain_peering_bit)


## Godot fills the map with the first terrain, and then paints each of the others over it.
func check_like_the_painter(layout: CityLayout, pairs: Array, cells_of: Dictionary):
	for mode in [TileSet.TERRAIN_MODE_MATCH_SIDES, TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES]:
		var tiles := terrains(pairs, mode)
		var theme := Kit.theme({tile_set = tiles})
		var layers := [Kit.layer(self, tiles), Kit.layer(self, tiles)]
		var whole := Kit.coords(15 if mode == TileSet.TERRAIN_MODE_MATCH_SIDES else 255)
		for y in range(-1, layout.get_size().y + 1):
			for x in range(-1, layout.get_size().x + 1):
				layers[1].set_cell(Vector2i(x, y), 0, whole)
		for terrain in cells_of:
			var name: String = "" if layout.get_terrain_names().is_empty() else NAMES[terrain]
			var list = theme.roads if terrain == ROAD else theme.grounds
			list.append(Kit.piece({terrain = terrain, name = name}))
			if terrain != pairs[0][0]:
				layers[1].set_cells_terrain_connect(cells_of[terrain], 0, terrain)
		layout.paint_tile_map(layers[0], theme)
		var inner := Rect2i(Vector2i.ZERO, layout.get_size()).grow(-1)
		for cell in Kit.cells(layout).filter(inner.has_point):
			if not check_equal(
				edges(layers[0], cell), edges(layers[1], cell), str(pairs, mode, cell)
			):
				break


func test_a_road_has_the_verges_of_its_ground_and_the_ground_no_shore():
	var layout := Kit.scatter(14)
	var roads := Kit.cells(layout, CityLayout.CELL_ROAD)
	for ground in [GRASS, SAND]:
		var pairs := [[ground, WATER], [ROAD, GRASS], [ROAD, SAND], [WATER, WATER]]
		check_like_the_painter(layout, pairs, {ground: [], ROAD: roads})


func test_a_shore_is_drawn_once_by_the_terrain_that_has_it():
	var generator = Kit.make(
		CityTerrainGenerator.new(), {map_width = 20, map_height = 20, rng_seed = 3}
	)
	var layout: CityLayout = generator.generate()
	var land := Kit.cells(layout).filter(
		func(cell): return layout.get_terrain_name(cell) == "grass"
	)
	for pairs in [
		[[WATER, WATER], [GRASS, WATER], [GRASS, SAND]],
		[[WATER, GRASS], [GRASS, WATER]],
		[[WATER, SAND], [GRASS, SAND], [GRASS, WATER]],
	]:
		check_like_the_painter(layout, pairs, {WATER: [], GRASS: land})


func test_a_ground_may_join_a_road_that_has_no_ground():
	var tiles := terrains([[GRASS, -1], [ROAD, -1]], TileSet.TERRAIN_MODE_MATCH_SIDES)
	var theme := CityTheme.from_terrain(tiles, 0, ROAD)
	theme.grounds = [Kit.piece({terrain = GRASS, joins = PackedStringArray(["Road"])})]
	var layout := Kit.scatter(8)
	var layer := Kit.layer(self, tiles)
	layout.paint_tile_map(layer, theme)
	for cell in Kit.cells(layout, CityLayout.CELL_BLOCK):
		check_equal(edges(layer, cell).count(GRASS), 5)


func test_a_tile_on_a_building_keeps_its_collision():
	var tiles := Kit.tile_set([0])
	tiles.add_physics_layer()
	var data: TileData = tiles.get_source(0).get_tile_data(Vector2i.ZERO, 0)
	data.add_collision_polygon(0)
	data.set_collision_polygon_points(0, 0, [Vector2(-4, -4), Vector2(4, -4), Vector2(0, 4)])
	var style := Kit.style({ground_floors = [Kit.piece({tile = Vector2i.ZERO})]})
	var layout := Kit.town()
	var map = Kit.show(self, CityMap2D, layout, Kit.theme({tile_set = tiles, buildings = [style]}))
	for frame in 3:
		await get_tree().physics_frame
	for cell in Kit.cells(layout):
		var query = Kit.make(
			PhysicsPointQueryParameters2D.new(), {position = map.cell_to_world(cell)}
		)
		var hits: Array = map.get_world_2d().direct_space_state.intersect_point(query)
		check_equal(not hits.is_empty(), layout.get_building_at(cell) >= 0)
	check(Kit.descendants(map, "TileMapLayer").size() <= 20, "a layer serves a whole row")


func test_an_item_keeps_its_shadow_setting():
	var theme := Kit.mesh_theme(Kit.SIX_SHAPES)
	theme.mesh_library.set_item_mesh_cast_shadow(5, RenderingServer.SHADOW_CASTING_SETTING_OFF)
	var map := Kit.show(self, CityMap3D, Kit.scatter(12), theme)
	for batch in Kit.descendants(map, "MultiMeshInstance3D"):
		var is_off: bool = batch.multimesh.mesh == theme.mesh_library.get_item_mesh(5)
		check_equal(batch.cast_shadow, 0 if is_off else 1)


func test_godots_default_bake_finds_the_streets():
	var region := NavigationRegion2D.new()
	add_child(region)
	var layout := Kit.town()
	var map = Kit.show(region, CityMap2D, layout, null)
	map.collision_enabled = true
	var end: Vector2 = map.get_bounds().end
	var mesh := NavigationPolygon.new()
	mesh.add_outline([Vector2.ZERO, Vector2(end.x, 0), end, Vector2(0, end.y)])
	region.navigation_polygon = mesh
	region.bake_navigation_polygon(false)
	var corners := func(index):
		return Array(mesh.get_polygon(index)).map(func(at): return mesh.vertices[at])
	var polygons := range(mesh.get_polygon_count()).map(corners)
	for cell in Kit.cells(layout):
		var holds := func(polygon):
			return Geometry2D.is_point_in_polygon(map.cell_to_world(cell), polygon)
		check_equal(polygons.any(holds), layout.is_passable(cell), str(cell))
