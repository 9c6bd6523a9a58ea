extends "../support/nodes_case.gd"
## A sun with shadows, as the editor's own, turns no shipped theme white.


func white_share() -> float:
	await settle()
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	image.resize(128, 128, Image.INTERPOLATE_NEAREST)
	var white := 0
	for index in 128 * 128:
		white += int(image.get_pixel(index % 128, index / 128).get_luminance() > 0.99)
	return white / 128.0 / 128.0


func test_pale_art_keeps_its_colour_under_a_sun_with_shadows():
	var camera := Camera3D.new()
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_SKY
	camera.environment.sky = Sky.new()
	camera.environment.sky.sky_material = ProceduralSkyMaterial.new()
	camera.environment.tonemap_mode = Environment.TONE_MAPPER_FILMIC
	add_child(camera)
	camera.look_at_from_position(Vector3(8, 7, 12), Vector3(8, 0, 8))
	var generator := city(16)
	generator.buildings = CityBuildingSettings.new()
	var map = add_map("CityMap3D", generator)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-60, 30, 0)
	sun.shadow_enabled = true
	add_child(sun)
	for theme in ["medieval_3d", "street_3d", "city_3d"]:
		map.city_theme = load("res://addons/city_generator/themes/%s.tres" % theme)
		var share := await white_share()
		check(share < 0.01, "%s: %.3f" % [theme, share])
	var baked = map.bake()
	add_child(baked)
	map.hide()
	check(await white_share() > 0.05, "a bake has the theme's own colours")
	sun.shadow_enabled = false
	await settle()
	check(drawn(map, "MultiMeshInstance3D").all(func(it): return it.material_override == null))
