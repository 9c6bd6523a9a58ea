extends Node
## A user's game. It prints what it generates and paints, for `cargo xtask prove` to compare.

const ADDON = "res://addons/city_generator/"


func _ready():
	# A script error leaves only the function that it is in, so the game ends rather than hangs.
	await _play()
	get_tree().quit()


func _play():
	var generator = CityGenerator.new()
	generator.rng_seed = 7
	generator.generate_city_layout()
	_show("clusters", generator.clusters_from_city_layout()[1])
	_show_presets()
	generator.site_mask = preload("mask.png")
	_show("site_mask", generator.generate().get_hash())
	generator.buildings = CityBuildingSettings.new()
	_show_painting(generator.generate())
	_show_nodes(generator)
	await _show_background_work(generator)
	print("end of the game")


func _show_presets():
	var files = Array(DirAccess.get_files_at(ADDON + "presets"))
	for file in files.map(func(name): return name.trim_suffix(".remap")):
		var preset = load(ADDON + "presets/" + file)
		preset.rng_seed = 7
		_show(file, preset.generate().get_hash())


func _show_painting(layout):
	var layer = TileMapLayer.new()
	var theme = load(ADDON + "themes/top_down.tres")
	layer.tile_set = theme.tile_set
	layout.paint_tile_map(layer, theme)
	_show("tiles", layer.get_used_cells().size())
	_show("tile hash", hash(layer.tile_map_data))
	layer.free()

	var grid = GridMap.new()
	theme = load(ADDON + "themes/city_3d.tres")
	grid.mesh_library = theme.mesh_library
	layout.paint_grid_map(grid, theme)
	_show("meshes", grid.get_used_cells().size())
	grid.free()


func _show_nodes(generator):
	var atlas_theme = load("res://tests/install/game/atlas_theme.tres")
	_show("sprite", atlas_theme.sheets[0].get_sprite("block").region)
	for theme in [atlas_theme, load(ADDON + "themes/isometric.tres")]:
		var map = CityMap2D.new()
		map.generator = generator
		map.city_theme = theme
		add_child(map)
		_show(theme.resource_path.get_file(), map.find_children("*", "", true, false).size())


func _show_background_work(generator):
	generator.generate_async()
	_show("generate_async", (await generator.generation_finished).get_hash())

	var map = CityMap3D.new()
	map.generator = CityGenerator.new()
	map.generator.city_width = 32
	map.generator.city_height = 32
	map.generator.rng_seed = 7
	map.follow_target = Camera3D.new()
	map.follow_target.position = Vector3(4, 4, 4)
	map.add_child(map.follow_target)
	var hashes = []
	map.chunk_radius = 1
	map.chunk_loaded.connect(func(_coords, layout): hashes.append(layout.get_hash()))
	add_child(map)
	while hashes.size() < 9:
		await map.chunk_loaded
	hashes.sort()
	_show("streamed chunks", "".join(hashes).md5_text())


func _show(what, value):
	if not value:
		push_error("%s is empty" % what)
	print("%s: %s" % [what, value])
