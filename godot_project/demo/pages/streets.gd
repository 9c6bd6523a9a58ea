extends "res://demo/page.gd"
## Streets and clusters: a colour for each cluster, and a control for each setting.

const Controls := preload("res://demo/pages/streets_controls.gd")
const Picture := preload("res://demo/pages/streets_picture.gd")
const Form := preload("res://demo/settings_form.gd")

const DEFAULTS: String = "defaults"
const HINT: String = "Drag to pan, scroll or pinch to zoom, point at a cluster."
## Art for more cells than this would make the sliders slow.
const MOST_CELLS_WITH_ART: int = 256 * 256

## A CityGenerator, or the kind of generator that the preset is.
var generator: Resource
var layout: CityLayout
## Whether the top-down theme takes the place of the coloured clusters.
var shows_art: bool = false

var _controls: Controls
var _picture: Picture = Picture.new()
var _map: CityMap2D = CityMap2D.new()
var _camera: PanZoomCamera
var _save_dialog: FileDialog = FileDialog.new()
var _summary: String = ""


func _ready() -> void:
	stage.add_child(_picture)
	stage.add_child(_map)
	_camera = add_camera_2d()
	_camera.max_zoom = 256.0
	_camera.hovered.connect(_on_hovered)
	_save_dialog.access = FileDialog.ACCESS_FILESYSTEM
	var pictures: String = OS.get_system_dir(OS.SYSTEM_DIR_PICTURES)
	var has_pictures: bool = pictures.is_absolute_path() and DirAccess.dir_exists_absolute(pictures)
	# Not the project's folder, which may be a copy that the next run replaces.
	_save_dialog.current_dir = pictures if has_pictures else OS.get_user_data_dir()
	_save_dialog.use_native_dialog = true
	_save_dialog.add_filter("*.png", "PNG pictures")
	_save_dialog.file_selected.connect(save_picture)
	add_child(_save_dialog)
	_open_preset(DEFAULTS if start_preset.is_empty() else start_preset)


func save_picture(path: String) -> void:
	var error: Error = _shown_picture().save_png(path)
	if error == OK:
		set_status("Saved the picture to %s" % path)
	else:
		set_status("Could not write %s: %s." % [path, error_string(error)], true)


func _settings_changed() -> void:
	if _controls != null:
		_controls.update()
	var problem: String = generator.get_settings_error()
	var started: int = Time.get_ticks_usec()
	var fresh: CityLayout = Catalog.generate(generator) if problem.is_empty() else null
	if fresh == null:
		_summary = ""
		set_status(problem if problem else "These settings give no city. The log says why.", true)
		return
	var cluster_count: int = fresh.get_cluster_count()
	var milliseconds: float = (Time.get_ticks_usec() - started) / 1000.0
	var cells: Vector2i = fresh.get_size()
	if layout == null or cells != layout.get_size():
		_camera.frame(Rect2(Vector2.ZERO, cells))
	layout = fresh
	_show_layout()
	_summary = (
		"Seed %d  ·  %d × %d  ·  %d clusters  ·  %.2f ms"
		% [layout.get_seed(), cells.x, cells.y, cluster_count, milliseconds]
	)
	var lacks_art: bool = shows_art and not _map.visible
	set_status("%s  ·  %s" % [_summary, "Too large to draw with art." if lacks_art else HINT])


func _shown_picture() -> Image:
	return stage.get_texture().get_image() if _map.visible else Catalog.enlarged_picture(layout)


func _show_layout() -> void:
	var cells: Vector2i = layout.get_size()
	_picture.show_layout(layout)
	_map.visible = shows_art and cells.x * cells.y <= MOST_CELLS_WITH_ART
	_picture.visible = not _map.visible
	if _map.visible:
		_map.show_layout(layout)
		_map.scale *= (
			Vector2(cells) / (_map.cell_to_world(cells) - _map.cell_to_world(Vector2i.ZERO))
		)


func _open_preset(preset_name: String) -> void:
	var rng_seed: int = first_seed() if generator == null else generator.rng_seed
	generator = CityGenerator.new() if preset_name == DEFAULTS else load_preset(preset_name)
	generator.rng_seed = rng_seed
	var names: PackedStringArray = PackedStringArray([DEFAULTS]) + Catalog.preset_names()
	var choose: Callable = func(index: int) -> void: _open_preset(names[index])
	panel.clear()
	panel.add_choice("Preset", names, choose).select(names.find(preset_name))
	panel.add_seed(generator)
	panel.add_toggle("Draw with art", self, &"shows_art")
	_controls = Controls.new(panel, generator) if generator is CityGenerator else null
	if _controls == null:
		Form.fill(panel, generator)
	panel.add_button(
		"Fit to window", func() -> void: _camera.frame(Rect2(Vector2.ZERO, layout.get_size()))
	)
	panel.add_button("Save PNG…", _ask_where_to_save)
	_settings_changed()


func _ask_where_to_save() -> void:
	var file: String = "city_%d.png" % layout.get_seed()
	if OS.has_feature("web"):
		var bytes: PackedByteArray = _shown_picture().save_png_to_buffer()
		JavaScriptBridge.download_buffer(bytes, file, "image/png")
	else:
		_save_dialog.current_file = file
		_save_dialog.popup_centered_ratio(0.7)


func _on_hovered(point: Vector2) -> void:
	# Without a summary the status line holds an error, which should stay.
	if not _summary.is_empty():
		set_status("%s  ·  %s" % [_summary, _describe(Vector2i(point.floor()))])


func _describe(cell: Vector2i) -> String:
	var cluster: int = _picture.pick(cell)
	match layout.get_cell(cell):
		CityLayout.CELL_BLOCK:
			return "Cluster %d at %s%s" % [cluster, cell, _describe_building(cell)]
		CityLayout.CELL_TERRAIN:
			return "Terrain at %s" % cell
		CityLayout.CELL_ROAD:
			if generator is CityGenerator and generator.autotile_roads:
				var sides: int = layout.get_road_masks()[cell.y * layout.get_size().x + cell.x] & 15
				return "Road at %s, code %d" % [cell, ~sides]
			return "Road at %s" % cell
	return HINT


func _describe_building(cell: Vector2i) -> String:
	var index: int = layout.get_building_at(cell)
	if index == -1:
		return ""
	var building: Dictionary = layout.get_building(index)
	return "  ·  %s, floors: %d" % [Form.title_of(building.type), building.floors]
