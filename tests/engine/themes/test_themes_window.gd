extends "res://tests/harness/test_case.gd"

const Kit = preload("../support/themes_kit.gd")
const Kenney = preload("../support/themes_kenney.gd")

var viewport := SubViewport.new()


func _ready():
	Kit.make(viewport, {"size": Vector2i(1100, 800), "transparent_bg": true})
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	)
	add_child(viewport)


func test_a_character_is_hidden_behind_a_tower_and_seen_in_front():
	var layout := Kit.town({"city_width": 40, "city_height": 40})
	var is_long := func(building):
		return building.rect.size[building.rect.size.max_axis_index()] > 2
	var building: Dictionary = Kit.buildings(layout).filter(is_long)[0]
	var rect := Rect2(building.rect)
	for fit in [CityPiece.FIT_EACH_CELL, CityPiece.FIT_STRETCH]:
		var tower := Kit.piece({"texture": Kit.picture(64, 200, Color.RED), "fit": fit})
		var art := {"isometric": true, "cell_size": Vector2(64, 32)}
		art.buildings = [Kit.style({"ground_floors": [tower]})]
		var map = Kit.show(viewport, CityMap2D, layout, Kit.theme(art))
		map.region = Rect2i(building.door, Vector2i.ONE)
		var walker = Kit.make(Sprite2D.new(), {"texture": Kit.picture(4, 12, Color.BLUE)})
		walker.offset.y = -6
		map.add_child(walker)
		var path := rect.grow(0.25)
		for point in _outline(path):
			var at := Vector2(point.x - point.y, point.x + point.y) * Vector2(32, 16)
			var across: float = point.x - point.y
			var is_beside := (
				across < rect.position.x - rect.end.y or across > rect.end.x - rect.position.y
			)
			var is_in_front: bool = point.x == path.end.x or point.y == path.end.y
			walker.position = at
			map.position = Vector2(500, 500) - at
			var seen: Color = (await _picture()).get_pixel(500, 490)
			check_equal(
				seen, Color.BLUE if is_in_front or is_beside else Color.RED, str(fit, point)
			)
		map.free()


func test_a_turned_sprite_looks_like_the_turned_tile():
	var layout := Kit.scatter(12)
	var tiles := Kit.tile_set(Kit.SIX_SHAPES)
	var atlas: TileSetAtlasSource = tiles.get_source(0)
	var image := atlas.texture.get_image()
	for index in 256 * 16:
		image.set_pixel(index % 256, index / 256, Color8(index % 256, index / 256 * 16, 0))
	atlas.texture = ImageTexture.create_from_image(image)
	var from_tiles := CityTheme.from_terrain(tiles, 0, 0)
	from_tiles.roads[0].rotates = true
	var from_sprites := Kit.theme({"cell_size": Vector2(16, 16)})
	for mask in Kit.SIX_SHAPES:
		var region := {"atlas": atlas.texture, "region": Rect2(mask * 16, 0, 16, 16)}
		var texture = Kit.make(AtlasTexture.new(), region)
		from_sprites.roads.append(Kit.piece({"texture": texture, "mask": mask, "rotates": true}))
	var pictures := []
	for theme in [from_tiles, from_sprites]:
		var map := Kit.show(viewport, CityMap2D, layout, theme)
		pictures.append(await _picture())
		map.free()
	check(not pictures[0].is_invisible())
	check(pictures[0].get_data() == pictures[1].get_data())


func test_no_road_of_kenneys_is_broken():
	var folder := test_data("kenney")
	if not folder:
		return
	var layout := (
		Kit.generator({"city_width": 16, "city_height": 12, "dead_end_ratio": 0.3}).generate()
	)
	for theme in [Kenney.top_down(folder), Kenney.isometric(folder)]:
		var map = Kit.show(viewport, CityMap2D, layout, theme)
		if theme.isometric:
			Kit.make(map, {"position": Vector2(400, 20), "scale": Vector2(0.5, 0.5)})
		var image: Image = await _picture()
		for cell in Kit.cells(layout):
			for step in [Vector2i.RIGHT, Vector2i.DOWN]:
				if Rect2i(0, 0, 16, 12).has_point(cell + step):
					var is_road := layout.get_cell(cell) + layout.get_cell(cell + step) == 0
					var edge: Vector2 = (
						(map.cell_to_world(cell) + map.cell_to_world(cell + step)) / 2
					)
					check_equal(image.get_pixelv(edge).v < 0.5, is_road, str(cell, step))
		map.free()


func _picture() -> Image:
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	return viewport.get_texture().get_image()


func _outline(rect: Rect2) -> Array:
	var points := []
	for along in range(3, rect.size.x * 4 - 2, 2):
		for y in [rect.position.y, rect.end.y]:
			points.append(Vector2(rect.position.x + along / 4.0, y))
	for along in range(3, rect.size.y * 4 - 2, 2):
		for x in [rect.position.x, rect.end.x]:
			points.append(Vector2(x, rect.position.y + along / 4.0))
	return points
