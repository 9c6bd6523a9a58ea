extends Control
## The base of every page: a side panel, a stage and a status line.
##
## A page fills `panel` and `stage` in `_ready()`, and overrides `_settings_changed()`.

const Catalog := preload("res://demo/catalog.gd")
const OrbitCamera := preload("res://demo/orbit_camera.gd")
const PanZoomCamera := preload("res://demo/pan_zoom_camera.gd")
const SidePanel := preload("res://demo/side_panel.gd")
const Style := preload("res://demo/style.gd")
const TouchPad := preload("res://demo/touch_pad.gd")

const PANEL_WIDTH: float = 300.0
## In an upright window the panel lies under the stage, and has this share of the stage's height.
const PANEL_SHARE: float = 0.55
const SETTLE_FRAMES: int = 8

## From `--seed`; -1 when there was none.
var start_seed: int = -1
## The preset named on the command line, if any.
var start_preset: String = ""
var panel: SidePanel = SidePanel.new()
## The page's own world, 2D or 3D.
var stage: SubViewport = SubViewport.new()
## Shows the stage. Controls added to it lie over the picture.
var stage_view: SubViewportContainer = SubViewportContainer.new()

var _row: BoxContainer = BoxContainer.new()
var _side: PanelContainer = PanelContainer.new()
var _status: Label = Label.new()
var _edited: bool = false


func _init() -> void:
	_row.set_anchors_preset(Control.PRESET_FULL_RECT)
	_row.add_theme_constant_override(&"separation", 0)
	add_child(_row)
	_row.add_child(_build_side())
	_row.add_child(_build_stage())
	resized.connect(_fit_side)
	panel.edited.connect(_on_edited)


func set_status(text: String, is_problem: bool = false) -> void:
	_status.text = panel.in_own_words(text) if is_problem else text
	_status.theme_type_variation = &"Problem" if is_problem else &"Note"


## The seed to open with: the command line's, or a new one.
func first_seed() -> int:
	return start_seed if start_seed != -1 else SidePanel.random_seed()


## A copy of a shipped preset, with `first_seed()` as its seed.
func load_preset(preset_name: String) -> Resource:
	var generator: Resource = Catalog.load_preset(preset_name)
	generator.set(&"rng_seed", first_seed())
	return generator


func add_camera_2d() -> PanZoomCamera:
	var camera: PanZoomCamera = PanZoomCamera.new()
	stage.add_child(camera)
	return camera


## Also adds the sun and the sky.
func add_camera_3d() -> OrbitCamera:
	stage.msaa_3d = Viewport.MSAA_4X
	stage.add_child((load("res://demo/daylight.tscn") as PackedScene).instantiate())
	var camera: OrbitCamera = OrbitCamera.new()
	stage.add_child(camera)
	return camera


## An on-screen stick, to which the page can add buttons.
func add_touch_pad() -> TouchPad:
	var pad: TouchPad = TouchPad.new()
	stage_view.add_child(pad)
	stage_view.gui_input.connect(pad.on_picture_input)
	return pad


func show_panel(is_shown: bool) -> void:
	_side.visible = is_shown


## Returns once the page is worth a screenshot. A page that loads slowly waits for more.
func settle() -> void:
	for frame: int in SETTLE_FRAMES:
		await get_tree().process_frame


func wait_until_drawn(map: Node) -> void:
	# Without a graphics card, rendering each frame of the wait would take minutes.
	stage.disable_3d = true
	await get_tree().process_frame
	while map.get_draw_progress() < 1.0:
		await get_tree().process_frame
	stage.disable_3d = false


## Called after the panel's controls wrote their properties, once for edits made together.
func _settings_changed() -> void:
	pass


func _on_edited() -> void:
	if not _edited:
		_edited = true
		_apply_edits.call_deferred()


func _apply_edits() -> void:
	_edited = false
	_settings_changed()


func _fit_side() -> void:
	_row.vertical = size.y > size.x
	_row.move_child(_side, 1 if _row.vertical else 0)


func _build_side() -> Control:
	_side.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_side.size_flags_stretch_ratio = PANEL_SHARE
	_side.custom_minimum_size.x = PANEL_WIDTH
	var scroll: ScrollContainer = ScrollContainer.new()
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.scroll_deadzone = 8
	_side.add_child(scroll)
	panel.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	panel.add_theme_constant_override(&"separation", 6)
	scroll.add_child(panel)
	return _side


func _build_stage() -> Control:
	var column: VBoxContainer = VBoxContainer.new()
	column.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	column.size_flags_vertical = Control.SIZE_EXPAND_FILL
	column.add_theme_constant_override(&"separation", 0)
	stage_view.stretch = true
	stage_view.size_flags_vertical = Control.SIZE_EXPAND_FILL
	stage_view.mouse_entered.connect(_release_text_field)
	column.add_child(stage_view)
	stage.own_world_3d = true
	stage.canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	)
	stage_view.add_child(stage)
	RenderingServer.set_default_clear_color(Style.STAGE)
	var bar: PanelContainer = PanelContainer.new()
	bar.theme_type_variation = &"Bar"
	_status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	set_status("")
	bar.add_child(_status)
	column.add_child(bar)
	return column


func _release_text_field() -> void:
	get_viewport().gui_release_focus()
