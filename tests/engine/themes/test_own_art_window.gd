extends "res://tests/harness/test_case.gd"
## A tile, sprite, mesh or scene in a map looks as it does when the user places it.
## Both are drawn and compared.

const Kit = preload("../support/themes_kit.gd")
const SIDE = 16
const FILTERS = [CanvasItem.TEXTURE_FILTER_NEAREST, CanvasItem.TEXTURE_FILTER_LINEAR]
const RED_CANVAS = "shader_type canvas_item; void fragment() { COLOR = vec4(1.0, 0.0, 0.0, 1.0); }"
const HUE = """shader_type spatial; render_mode unshaded;
instance uniform vec3 hue = vec3(1.0, 0.0, 0.0); void fragment() { ALBEDO = hue; }"""


func picture_of(nodes: Array, size := 96) -> Image:
	var view = Kit.make(SubViewport.new(), {size = Vector2i(size, size), own_world_3d = true})
	Kit.make(view, {render_target_update_mode = SubViewport.UPDATE_ALWAYS, canvas_cull_mask = 3})
	add_child(view)
	nodes.map(view.add_child)
	for frame in 3:
		await RenderingServer.frame_post_draw
	view.queue_free()
	return view.get_texture().get_image()


func check_alike(ours: Array, theirs: Array, what: String):
	var pictures := [await picture_of(ours), await picture_of(theirs)]
	var difference: Dictionary = pictures[0].compute_image_metrics(pictures[1], false)
	check(difference["max"] <= 6, "%s: pixels differ by %d of 255" % [what, difference["max"]])
	return pictures[1]


func speckles(size: Vector2i) -> Image:
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for index in size.x * size.y:
		image.set_pixel(index % size.x, index / size.x, Color.hex(hash(index) | 255))
	return image


func shaded(code: String) -> ShaderMaterial:
	return Kit.make(ShaderMaterial.new(), {shader = Kit.make(Shader.new(), {code = code})})


func one_block(type, art: Dictionary, properties := {}) -> Node:
	var map = Kit.make(type.new(), properties.merged({city_theme = Kit.theme(art)}))
	map.show_layout(CityLayout.from_city_layout([[1]]))
	return map


func check_sprite(piece: Dictionary, texture: Texture2D, filters: Array, sheets := []):
	for filter in filters:
		for zoom in [1, 3]:
			var view := {texture_filter = filter, scale = Vector2.ONE * zoom}
			var art := {
				cell_size = texture.get_size(), grounds = [Kit.piece(piece)], sheets = sheets
			}
			var sprite = Kit.make(
				Sprite2D.new(), view.merged({texture = texture, centered = false})
			)
			await check_alike([one_block(CityMap2D, art, view)], [sprite], str(piece, view))


func test_textures_and_regions_of_them():
	var whole := ImageTexture.create_from_image(speckles(Vector2i(32, 32)))
	var region := {atlas = whole, region = Rect2(8, 4, SIDE, SIDE)}
	var textures := [whole, Kit.make(AtlasTexture.new(), region)]
	for more in [{margin = Rect2(1, 3, 4, 8)}, {filter_clip = true}]:
		textures.append(Kit.make(AtlasTexture.new(), region.merged(more)))
	for texture in textures:
		await check_sprite({texture = texture}, texture, FILTERS)


func test_a_sprite_that_the_packer_turned_and_trimmed():
	var upright := speckles(Vector2i(8, 20))
	var untrimmed := Image.create_empty(12, 28, false, Image.FORMAT_RGBA8)
	untrimmed.blit_rect(upright, Rect2i(0, 0, 8, 20), Vector2i(1, 6))
	upright.rotate_90(CLOCKWISE)
	var packed := speckles(Vector2i(32, 32))
	packed.blit_rect(upright, Rect2i(0, 0, 20, 8), Vector2i(5, 3))
	var sheet = Kit.make(CitySpriteSheet.new(), {texture = ImageTexture.create_from_image(packed)})
	sheet.atlas_xml = """<TextureAtlas><SubTexture name="mast" x="5" y="3" width="20" height="8"
		rotated="true" frameX="-1" frameY="-6" frameWidth="12" frameHeight="28"/></TextureAtlas>"""
	var expected := ImageTexture.create_from_image(untrimmed)
	await check_sprite({sprite = "mast"}, expected, FILTERS.slice(0, 1), [sheet])
	await check_sprite({texture = sheet.get_sprite("mast")}, expected, FILTERS.slice(0, 1))


func test_tiles_on_buildings_keep_their_material_and_their_edges():
	var layout := Kit.town({city_width = 6, city_height = 6})
	for change in [
		{},
		{material = shaded(RED_CANVAS)},
		{texture_origin = Vector2i(2, -3), modulate = Color.AQUA}
	]:
		var tiles := Kit.tile_set([0, 1, 2])
		tiles.get_source(0).texture = ImageTexture.create_from_image(speckles(Vector2i(64, 32)))
		Kit.make(tiles.get_source(0).get_tile_data(Vector2i(1, 0), 0), change)
		var style := Kit.style({ground_floors = [Kit.piece({tile = Vector2i(1, 0)})]})
		var view := {scale = Vector2(2, 2), position = Vector2(-24, -24)}
		var map = Kit.make(CityMap2D.new(), view)
		map.city_theme = Kit.theme({tile_set = tiles, buildings = [style]})
		map.show_layout(layout)
		var layer = Kit.make(TileMapLayer.new(), view.merged({tile_set = tiles}))
		for cell in Kit.cells(layout).filter(func(at): return layout.get_building_at(at) >= 0):
			layer.set_cell(cell, 0, Vector2i(1, 0))
		check(not layer.get_used_cells().is_empty())
		await check_alike([map], [layer], str(change))


func test_the_maps_own_canvas_properties_act_on_tiles_and_sprites_even_when_set_later():
	var tiles := Kit.tile_set([0])
	var changes := [
		{material = shaded(RED_CANVAS)},
		{light_mask = 2},
		{visibility_layer = 2},
		{visibility_layer = 4},
		{self_modulate = Color.RED},
		{modulate = Color.GREEN},
	]
	for change in changes:
		for piece in [{tile = Vector2i.ZERO}, {texture = Kit.picture(SIDE, SIDE)}]:
			var layer = Kit.make(TileMapLayer.new(), change.merged({tile_set = tiles}))
			layer.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
			var map := one_block(CityMap2D, {tile_set = tiles, grounds = [Kit.piece(piece)]})
			map.ready.connect(Kit.make.bind(map, change))
			var lamp := {
				texture = Kit.picture(64, 64), range_item_cull_mask = 2, color = Color.BLUE
			}
			lamp.blend_mode = Light2D.BLEND_MODE_SUB
			var lamps := [0, 1].map(func(_index): return Kit.make(PointLight2D.new(), lamp))
			await check_alike([map, lamps[0]], [layer, lamps[1]], str(change, piece))


func from_above(height: float) -> Array:
	var down := {position = Vector3(0.5, height, 0.5), rotation_degrees = Vector3(-90, 0, 0)}
	var sun := {rotation_degrees = Vector3(-70, 0, 0), shadow_enabled = true}
	return [
		Kit.make(Camera3D.new(), down.merged({cull_mask = 3})),
		Kit.make(DirectionalLight3D.new(), sun),
	]


func test_the_settings_of_a_meshs_node():
	var blue = Kit.make(StandardMaterial3D.new(), {albedo_color = Color.BLUE})
	var changes := [
		{},
		{visibility_range_begin = 50.0},
		{visibility_range_end = 1.0},
		{cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY},
		{cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF},
		{layers = 4},
		{material_overlay = blue},
		{material_override = blue},
		{"surface_material_override/0": blue},
		{"material_override": shaded(HUE), "instance_shader_parameters/hue": Vector3(0, 1, 0)},
		{scale = Vector3(-1, 1, 1), material_override = blue},
		{visible = false},
	]
	var plain: Image
	for change in changes:
		var model := Node3D.new()
		for side in [1.0, 0.4]:
			var mesh = Kit.make(PlaneMesh.new(), {size = Vector2(side, side)})
			mesh.material = Kit.make(StandardMaterial3D.new(), {albedo_color = Color(side, 0.6, 0)})
			model.add_child(
				Kit.make(MeshInstance3D.new(), {mesh = mesh, position = Vector3(0, 1 - side, 0)})
			)
		for property in change:
			model.get_child(1).set(property, change[property])
		var scene := Kit.scene(model)
		var map := one_block(CityMap3D, {grounds = [Kit.piece({scene = scene})]})
		var placed = Kit.make(scene.instantiate(), {position = Vector3(0.5, 0, 0.5)})
		var picture = await check_alike(
			from_above(2) + [map], from_above(2) + [placed], str(change)
		)
		plain = plain if plain else picture
		check(change.is_empty() or picture.get_data() != plain.get_data(), "%s shows" % change)


func test_lamps_light_the_ground_everywhere():
	var plane = Kit.make(PlaneMesh.new(), {size = Vector2.ONE})
	var slab := Kit.piece({mesh = plane})
	var map = Kit.make(
		CityMap3D.new(), {city_theme = Kit.theme({roads = [slab], grounds = [slab]})}
	)
	map.generator = Kit.generator({city_width = 48, city_height = 48})
	var camera = Kit.make(Camera3D.new(), {size = 48.0, rotation_degrees = Vector3(-90, 0, 0)})
	Kit.make(camera, {projection = Camera3D.PROJECTION_ORTHOGONAL, position = Vector3(24, 10, 24)})
	camera.environment = Kit.make(Environment.new(), {ambient_light_source = 1})
	var spots := range(30).map(func(at): return Vector2i(4 + at % 6 * 8, 4 + at / 6 * 8))
	var lamp := func(at):
		return Kit.make(OmniLight3D.new(), {omni_range = 2.5, position = Vector3(at.x, 1, at.y)})
	var picture := await picture_of([map, camera] + spots.map(lamp))
	check_equal(spots.filter(func(at): return picture.get_pixelv(at * 2).r < 0.5), [])


func test_lamps_light_sprites_everywhere():
	var slab := Kit.piece({texture = Kit.picture(2, 2, Color(0.2, 0.2, 0.2))})
	var art := {cell_size = Vector2(2, 2), roads = [slab], grounds = [slab]}
	var map = Kit.make(CityMap2D.new(), {city_theme = Kit.theme(art)})
	map.generator = Kit.generator({city_width = 48, city_height = 48})
	var spots := range(36).map(func(at): return Vector2(8 + at % 6 * 16, 8 + at / 6 * 16))
	var glow := {texture = Kit.picture(8, 8), energy = 4.0}
	var lamp := func(at): return Kit.make(PointLight2D.new(), glow.merged({position = at}))
	var picture := await picture_of([map] + spots.map(lamp))
	check_equal(spots.filter(func(at): return picture.get_pixelv(at).r < 0.5), [])


func test_what_is_out_of_view_is_not_drawn():
	var box := Kit.piece({mesh = BoxMesh.new()})
	var counts := []
	for side in [64, 256]:
		var map = Kit.make(
			CityMap3D.new(), {city_theme = Kit.theme({roads = [box], grounds = [box]})}
		)
		map.generator = Kit.generator({city_width = side, city_height = side})
		var camera = Kit.make(
			Camera3D.new(), {far = 30.0, position = Vector3(side / 2, 2, side / 2)}
		)
		await picture_of([map, camera])
		var view: Viewport = map.get_viewport()
		counts.append(view.get_render_info(0, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME))
	check(counts[0] > 0 and counts[1] <= 3 * counts[0], str(counts))
