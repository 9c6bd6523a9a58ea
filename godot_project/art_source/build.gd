extends SceneTree
## Rebuilds the shipped themes from the models. It draws with the renderer, so it needs a display:
##
##     godot --path godot_project -s art_source/build.gd [-- THEME...]

const City3D := preload("res://art_source/themes/city_3d.gd")
const Isometric := preload("res://art_source/themes/isometric.gd")
const Medieval2D := preload("res://art_source/themes/medieval_2d.gd")
const Medieval3D := preload("res://art_source/themes/medieval_3d.gd")
const SpriteCamera := preload("res://art_source/sprite_camera.gd")
const Street3D := preload("res://art_source/themes/street_3d.gd")
const TopDown := preload("res://art_source/themes/top_down.gd")


func _initialize() -> void:
	if DisplayServer.get_name() == "headless":
		printerr("Building the themes needs a display. On Linux, run it under xvfb-run.")
		quit(1)
		return
	var camera: SpriteCamera = SpriteCamera.new()
	root.add_child(camera)
	await process_frame
	var builders: Dictionary = {
		"city_3d": City3D.new(),
		"street_3d": Street3D.new(),
		"top_down": TopDown.new(camera),
		"isometric": Isometric.new(camera),
		"medieval_3d": Medieval3D.new(),
		"medieval_2d": Medieval2D.new(camera),
	}
	var wanted: PackedStringArray = OS.get_cmdline_user_args()
	for theme_name: String in builders:
		if wanted.is_empty() or theme_name in wanted:
			builders[theme_name].build(theme_name)
	quit()
