extends SceneTree
## Saves maps of every kind, in every 3D theme, into the folder that is given after `--`.

const ADDON = "res://addons/city_generator/"
const PRESETS = ["downtown", "zombie", "harbour", "route"]


func _initialize():
	await process_frame
	var folder = OS.get_cmdline_user_args()[0]
	var failures = 0
	for file in DirAccess.get_files_at(ADDON + "themes"):
		var theme = load(ADDON + "themes/" + file) if file.ends_with(".tres") else null
		if not theme is CityTheme or theme.mesh_library == null:
			continue
		for preset in PRESETS:
			var map = CityMap3D.new()
			map.generator = load(ADDON + "presets/%s.tres" % preset).duplicate()
			map.generator.rng_seed = 1
			if preset == "harbour":
				map.generator.hills = CityHillSettings.new()
			map.city_theme = theme
			map.world_scale = 10
			map.region = Rect2i(8, 8, 16, 16)
			root.add_child(map)
			for ending in ["glb", "gltf"]:
				var path = "%s/%s_%s.%s" % [folder, file.get_basename(), preset, ending]
				failures += int(map.export_gltf(path) != OK)
			map.free()
	quit(failures)
