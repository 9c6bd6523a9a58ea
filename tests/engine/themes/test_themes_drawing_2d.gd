extends "res://tests/harness/test_case.gd"

const Kit = preload("../support/themes_kit.gd")
const ROUTE = "res://addons/city_generator/presets/route.tres"
const CELL = Vector2(64, 32)
const ISOMETRIC = {"isometric": true, "cell_size": CELL}


func test_isometric_floors_stack_exactly():
	var layout := Kit.town()
	# The walls are 30 and 20 pixels high, and the upper parts are narrower than the cell.
	var parts := [Kit.picture(64, 24 + 30), Kit.picture(48, 24 + 20), Kit.picture(48, 37)]
	var pieces := parts.map(func(texture): return [Kit.piece({"texture": texture})])
	var style := Kit.style(
		{"ground_floors": pieces[0], "upper_floors": pieces[1], "roofs": pieces[2]}
	)
	for heights in [[0, 0, 30, 20], [33, 18, 33, 18]]:
		Kit.make(style, {"ground_floor_height": heights[0], "floor_height": heights[1]})
		var map := _show(layout, ISOMETRIC.merged({"buildings": [style]}))
		var expected := [[], [], []]
		for building in Kit.buildings(layout):
			for level in building.floors + int(building.roof >= 0):
				var lift = heights[2] + (level - 1) * heights[3] if level else 0
				var part = 2 if level == building.floors else mini(level, 1)
				for cell in Kit.cells(layout).filter(building.rect.has_point):
					expected[part].append(_on_screen(cell + Vector2i.ONE) - Vector2(0, lift))
		for part in 3:
			check(not expected[part].is_empty())
			check_equal(_bottoms(map, parts[part]), Kit.sorted(expected[part]))


func test_ground_sprites_of_any_height_align_at_the_bottom():
	var layout := Kit.scatter(8)
	var textures := [Kit.picture(64, 42), Kit.picture(65, 90)]
	var pieces := textures.map(func(texture): return [Kit.piece({"texture": texture})])
	var art := {"roads": pieces[0], "grounds": pieces[1], "ground_depth": 10.0}
	var map := _show(layout, ISOMETRIC.merged(art))
	for kind in 2:
		var corner := func(cell): return _on_screen(cell + Vector2i.ONE) + Vector2(0, 10)
		check_equal(_bottoms(map, textures[kind]), Kit.sorted(Kit.cells(layout, kind).map(corner)))


func test_tiles_lie_where_the_map_says_in_every_layout():
	var layout := Kit.scatter(7)
	for variant in 13:
		var tiles := Kit.tile_set(range(16), variant < 12)
		Kit.make(tiles, {"tile_layout": variant % 6, "tile_offset_axis": variant / 6 % 2})
		var map = Kit.show(self, CityMap2D, layout, CityTheme.from_terrain(tiles, 0, 0))
		var layer: TileMapLayer = Kit.descendants(map, "TileMapLayer")[0]
		for cell in Kit.cells(layout, CityLayout.CELL_ROAD):
			var at := layer.local_to_map(layer.to_local(map.cell_to_world(cell)))
			check_equal(layer.to_global(layer.map_to_local(at)), map.cell_to_world(cell))
			check_equal(Kit.shown_mask(layer, at), Kit.road_mask(layout, cell) & 15)


func test_props_stand_at_their_offsets_and_flat_ones_lie_beneath():
	var layout := Kit.town()
	for kind in ["street_light", "manhole"]:
		var texture := Kit.picture(8, 8)
		var piece := {"name": " " + kind.to_upper(), "texture": texture, "offset": Vector2(3, 0)}
		piece.flat = kind == "manhole"
		var quads := Kit.quads(_show(layout, {"props": [Kit.piece(piece)]}), texture)
		var props := layout.get_props().filter(func(prop): return prop.kind == kind)
		var expected := props.map(
			func(at): return (Vector2(at.cell) + at.offset) * 64 + piece.offset
		)
		check(not expected.is_empty())
		check_equal(
			Kit.sorted(quads.map(func(it): return it.rect.get_center())), Kit.sorted(expected)
		)
		check(quads.all(func(quad): return (quad.node.z_index < 0) == piece.flat))


func test_a_building_has_one_tint_and_its_own_roof():
	var layout := Kit.town()
	var textures := [Kit.picture(64, 64), Kit.picture(64, 64), Kit.picture(64, 64)]
	var names := ["gable", "none", "dome"]
	var roofs := range(3).map(
		func(at): return Kit.piece({"name": names[at], "texture": textures[at]})
	)
	var style := Kit.style(
		{"roofs": roofs, "roof_tints": PackedColorArray([Color.RED, Color.BLUE])}
	)
	var map := _show(layout, {"buildings": [style]})
	var tints := {}
	for building in Kit.buildings(layout):
		var texture = textures[1 if building.roof < 0 else building.roof % 2 * 2]
		var is_own := func(quad): return building.rect.has_point(Vector2i(quad.rect.position / 64))
		var own := Kit.quads(map, texture).filter(is_own)
		check_equal(own.size(), building.rect.get_area())
		check(own.all(func(quad): return quad.color == own[0].color))
		tints[own[0].color] = true
	check_equal(tints.size(), 2)


func test_a_type_and_a_footprint_choose_the_style():
	var layout := Kit.town()
	var filters := [
		{},
		{"types": PackedStringArray(["House"])},
		{"types": PackedStringArray(["house"]), "footprint": Vector2i.ONE},
	]
	var textures := filters.map(func(_filter): return Kit.picture(64, 64))
	var styles := filters.map(Kit.style)
	var expected := [[], [], []]
	for index in 3:
		var whole := Kit.piece({"texture": textures[index], "fit": CityPiece.FIT_STRETCH})
		styles[index].ground_floors.append(whole)
	for building in Kit.buildings(layout):
		var index := 1 + int(building.rect.get_area() == 1) if building.type == &"house" else 0
		expected[index].append(Rect2(building.rect.position * 64, building.rect.size * 64))
	var map := _show(layout, {"buildings": styles})
	for index in 3:
		var rects := Kit.quads(map, textures[index]).map(func(quad): return quad.rect)
		check(not rects.is_empty())
		check_equal(Kit.sorted(rects.map(str)), Kit.sorted(expected[index].map(str)))


func test_terrain_and_landmarks_without_art_show_in_their_colours():
	var layout: CityLayout = load(ROUTE).generate()
	var image := layout.create_image()
	var area := 0
	for quad in Kit.quads(
		_show(layout, {"roads": [Kit.piece({"texture": Kit.picture(4, 4)})]}), null
	):
		var cells := Rect2i(quad.rect.position / 64, quad.rect.size / 64)
		for x in range(cells.position.x, cells.end.x):
			var kind := layout.get_cell(Vector2i(x, cells.position.y))
			area += int(kind != CityLayout.CELL_ROAD)
			if kind == CityLayout.CELL_TERRAIN:
				check_equal(quad.color.to_html(), image.get_pixel(x, cells.position.y).to_html())
	check_equal(area, 80 * 21 - Kit.cells(layout, CityLayout.CELL_ROAD).size())


func test_a_ground_can_carry_a_prop():
	var layout := Kit.scatter(8)
	var pine := Kit.picture(10, 40)
	var ground := Kit.piece({"texture": Kit.picture(64, 32), "prop": "pine"})
	var art := {"grounds": [ground], "props": [Kit.piece({"name": "pine", "texture": pine})]}
	var middle := func(cell): return _on_screen(Vector2(cell) + Vector2(0.5, 0.5))
	var expected := Kit.cells(layout, CityLayout.CELL_BLOCK).map(middle)
	check_equal(_bottoms(_show(layout, ISOMETRIC.merged(art)), pine), Kit.sorted(expected))


func test_scenes_stand_in_for_buildings():
	var layout := Kit.town()
	var map := _show(layout, {"buildings": [Kit.style({"scene": Kit.scene(Marker2D.new())})]})
	var markers := Kit.descendants(map, "Marker2D")
	check_equal(markers.size(), layout.get_building_count())
	for marker in markers:
		var rect: Rect2i = layout.get_building(marker.get_meta("building_index")).rect
		check_equal(marker.global_position, Rect2(rect).get_center() * 64)


func test_a_foundations_slab_does_not_cover_the_ground_in_front():
	var layout := Kit.town()
	var texture := Kit.picture(64, 80)
	var style := Kit.style({"ground_floors": [Kit.piece({"texture": texture})]})
	var map := _show(layout, ISOMETRIC.merged({"buildings": [style], "ground_depth": 10.0}))
	var expected := []
	for building in Kit.buildings(layout):
		for cell in Kit.cells(layout).filter(building.rect.has_point):
			for half in [-16, 16]:
				expected.append(_on_screen(cell + Vector2i.ONE) + Vector2(half, 0))
	check_equal(_bottoms(map, texture), Kit.sorted(expected))


func test_a_landmark_is_drawn_once_over_its_cells():
	var layout: CityLayout = load(ROUTE).generate()
	var texture := Kit.picture(128, 128)
	var shop := Kit.piece({"name": "shop", "texture": texture, "fit": CityPiece.FIT_CENTER})
	var quads := Kit.quads(_show(layout, {"landmarks": [shop]}), texture)
	var lines := layout.to_text().split("\n")
	var corner: Vector2i = Kit.cells(layout).filter(func(at): return lines[at.y][at.x] == "M")[0]
	check_equal(quads.map(func(quad): return quad.rect), [Rect2(corner * 64, Vector2(128, 128))])


func _show(layout: CityLayout, theme: Dictionary) -> Node:
	return Kit.show(self, CityMap2D, layout, Kit.theme(theme))


func _on_screen(point: Vector2) -> Vector2:
	return Vector2(point.x - point.y, point.x + point.y) * CELL / 2


func _bottoms(map: Node, texture: Texture2D) -> Array:
	var bottom := func(quad): return Vector2(quad.rect.get_center().x, quad.rect.end.y)
	return Kit.sorted(Kit.quads(map, texture).map(bottom))
