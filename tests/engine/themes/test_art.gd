extends "res://tests/harness/test_case.gd"

const Blob = preload("res://art_source/blob.gd")
const Catalog = preload("res://demo/catalog.gd")
const THEMES = ["top_down", "isometric", "city_3d"]


func shipped(theme_name):
	return load("res://addons/city_generator/themes/%s.tres" % theme_name)


func sample_layouts():
	var layouts = {}
	for preset in Catalog.preset_names():
		var generator = Catalog.load_preset(preset)
		for rng_seed in 3:
			generator.rng_seed = rng_seed
			layouts["%s %d" % [preset, rng_seed]] = generator.generate()
	layouts["sewer"] = layouts["zombie 0"].get_sewer()
	var site = CityGenerator.new()
	site.rng_seed = 1
	site.reserved_areas = [Rect2i(10, 10, 6, 6)]
	var mask = Image.create_empty(64, 64, false, Image.FORMAT_L8)
	for land in [Rect2i(2, 2, 30, 40), Rect2i(40, 20, 20, 40), Rect2i(50, 4, 2, 2)]:
		mask.fill_rect(land, Color.WHITE)
	site.site_mask = ImageTexture.create_from_image(mask)
	layouts["site"] = site.generate()
	return layouts


func test_shipped_themes_have_art_for_every_preset():
	var layouts = sample_layouts()
	for theme_name in THEMES:
		var theme = shipped(theme_name)
		check_equal(Array(theme.get_missing_masks()), [], theme_name)
		for sample in layouts:
			var missing = Array(theme.get_missing_art(layouts[sample]))
			check_equal(missing, [], "%s in %s" % [sample, theme_name])


func test_every_default_building_type_has_a_look_of_its_own():
	var generators = [Catalog.load_preset("classic_isometric"), CityGenerator.new()]
	generators[1].buildings = CityBuildingSettings.new()
	for theme_name in THEMES:
		var styled = []
		for style in shipped(theme_name).buildings:
			styled.append_array(style.types)
		for generator in generators:
			generator.rng_seed = 1
			var layout = generator.generate()
			for index in layout.get_building_count():
				var type = String(layout.get_building(index).type)
				if not check(type in styled, "%s in %s" % [type, theme_name]):
					break


func test_every_road_style_has_all_double_road_shapes():
	check_equal(Blob.all_masks().size(), 47)
	for theme_name in ["top_down", "city_3d"]:
		for style in [&"street", &"trail", &"sewer", &"bridge", &"path", &"tunnel"]:
			var masks = {}
			for piece in shipped(theme_name).roads.filter(func(road): return road.name == style):
				for quarters in 4 if piece.rotates else 1:
					masks[Blob.turned(piece.mask, quarters)] = true
			check_equal(masks.size(), 47, "%s in %s" % [style, theme_name])


func test_art_sources_compile():
	for script in ["build", "gallery"]:
		check(load("res://art_source/%s.gd" % script).can_instantiate(), script)
