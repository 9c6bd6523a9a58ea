@tool
extends VBoxContainer
## The middle of the user's map, or else a small town, drawn with the theme.
## The wheel zooms, and dragging moves or turns it.

const Pictures := preload("pictures.gd")
const SIDE: int = 13
const MOST_SHOWN: int = 24
## Art without mipmaps breaks up when it is drawn this small.
const OVERSAMPLING: float = 2.0
const ZOOM_STEP: float = 1.2

var _generator: CityGenerator = CityGenerator.new()
var _view: TextureRect = TextureRect.new()
var _stage: SubViewport = SubViewport.new()
var _problem: Label = Label.new()
var _wide: CheckBox = CheckBox.new()
var _reroll: Button = Button.new()
var _map: Node
var _layout: CityLayout
var _camera: Node
var _zoom: float = 1.0
var _dragged: Vector2 = Vector2.ZERO
## What the camera was last placed for. Placing it again would keep the editor drawing.
var _framed: Array = []


func _init() -> void:
	_generator.city_width = SIDE
	_generator.city_height = SIDE
	_generator.lot_size = 4
	_generator.road_probability = 0.45
	_generator.dead_end_ratio = 0.2
	_generator.rng_seed = 1
	_generator.buildings = CityBuildingSettings.new()
	var title: Label = Label.new()
	title.text = "Preview"
	title.theme_type_variation = &"HeaderSmall"
	title.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_wide.text = "Wide"
	_wide.tooltip_text = "Show a town with double roads."
	_wide.toggled.connect(_show_wide)
	_reroll.flat = true
	_reroll.icon = EditorInterface.get_editor_theme().get_icon(
		&"RandomNumberGenerator", &"EditorIcons"
	)
	_reroll.tooltip_text = "Show another town."
	_reroll.pressed.connect(func() -> void: _generator.rng_seed += 1)
	var row: HBoxContainer = HBoxContainer.new()
	for control: Control in [title, _wide, _reroll]:
		row.add_child(control)
	_stage.own_world_3d = true
	_stage.transparent_bg = true
	_stage.gui_disable_input = true
	_view.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	_view.texture = _stage.get_texture()
	_view.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_view.gui_input.connect(_on_input)
	_view.add_child(_stage)
	_problem.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_problem.max_lines_visible = 3
	_problem.mouse_filter = Control.MOUSE_FILTER_PASS
	_problem.modulate = EditorInterface.get_editor_theme().get_color(&"warning_color", &"Editor")
	for control: Control in [row, _view, _problem]:
		add_child(control)


func _process(_delta: float) -> void:
	if _map == null or not is_visible_in_tree():
		return
	# The board shows what is missing better than these warnings do.
	var problems: Array = Array(_map._get_warnings()).filter(
		func(warning: String) -> bool:
			return not ("for the masks" in warning or "no art for" in warning)
	)
	_problem.text = "\n".join(problems)
	_problem.tooltip_text = _problem.text
	_problem.visible = not problems.is_empty()
	var framed: Array = [_bounds(), _view.size, _zoom, _dragged]
	if framed != _framed:
		_framed = framed
		_frame()


## `layout` is that of the user's map, or null.
func show_theme(city_theme: CityTheme, in_3d: bool, layout: CityLayout) -> void:
	if (
		_map != null
		and [_map.city_theme, _map is CityMap3D, _layout] == [city_theme, in_3d, layout]
	):
		return
	_layout = layout
	_wide.visible = layout == null
	_reroll.visible = layout == null
	for old: Node in _stage.get_children():
		old.free()
	_map = CityMap3D.new() if in_3d else CityMap2D.new()
	_map.generator = _generator
	_map.city_theme = city_theme
	if layout != null:
		var whole: Rect2i = Rect2i(Vector2i.ZERO, layout.get_size())
		_map.region = Rect2i(whole.get_center(), Vector2i.ZERO).grow(MOST_SHOWN / 2).intersection(
			whole
		)
		_map.origin_cell = layout.get_origin()
		_map.saved_layout = layout
	var traffic: CityTraffic = CityTraffic.new()
	traffic.preview = true
	traffic.active = false
	_map.add_child(traffic)
	_map.add_target(_middle(in_3d))
	_stage.add_child(_map)
	_map.get_child(1).position = _bounds().get_center()
	_camera = Pictures.lit_camera() if in_3d else null
	if in_3d:
		_stage.add_child(_camera)
		_camera.make_current()
	_zoom = 1.0
	_dragged = Vector2.ZERO
	_framed = []


## Traffic lives round a target.
func _middle(in_3d: bool) -> Node:
	var middle: Node = Node3D.new() if in_3d else Node2D.new()
	_map.add_child(middle)
	return middle


## The part of the map that is drawn: a Rect2 or an AABB.
func _bounds() -> Variant:
	if _layout == null:
		return _map.get_bounds()
	var cells: Rect2 = _map.region
	var first: Variant = _map.point_to_world(cells.position, _map.origin_cell)
	var bounds: Variant = (
		AABB(first, Vector3.ZERO) if _map is CityMap3D else Rect2(first, Vector2.ZERO)
	)
	for share: Vector2 in [Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]:
		bounds = bounds.expand(
			_map.point_to_world(cells.position + cells.size * share, _map.origin_cell)
		)
	return bounds


func _show_wide(is_wide: bool) -> void:
	_generator.allow_double_roads = is_wide
	_generator.road_probability = 0.6 if is_wide else 0.45


func _frame() -> void:
	_stage.size = Vector2i(_view.size * OVERSAMPLING).maxi(2)
	var size_on_screen: Vector2 = Vector2(_stage.size)
	if _map is CityMap3D:
		var box: AABB = _bounds()
		var reach: float = maxf(box.size.length(), 0.01)
		_camera.rotation = Vector3(
			clampf(-0.75 - _dragged.y / 200.0, -1.5, -0.1), 0.6 - _dragged.x / 200.0, 0.0
		)
		_camera.position = box.get_center() + _camera.basis.z * reach
		_camera.far = 2.0 * reach
		_camera.size = reach * maxf(0.75, size_on_screen.y / size_on_screen.x) / _zoom
		return
	var bounds: Rect2 = _bounds()
	if bounds.has_area():
		var fits: Vector2 = size_on_screen / bounds.size
		var by: float = minf(fits.x, fits.y) * _zoom
		var corner: Vector2 = (
			size_on_screen / 2.0 + _dragged * _zoom * OVERSAMPLING - bounds.get_center() * by
		)
		_stage.canvas_transform = Transform2D(0.0, Vector2(by, by), 0.0, corner)
		var is_enlarged: bool = by >= 1.0
		_map.texture_filter = TEXTURE_FILTER_NEAREST if is_enlarged else TEXTURE_FILTER_LINEAR


func _on_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask != 0:
		_dragged += event.relative / (_zoom if _map is CityMap2D else 1.0)
	elif event is InputEventMouseButton and event.pressed:
		var steps: int = {MOUSE_BUTTON_WHEEL_UP: 1, MOUSE_BUTTON_WHEEL_DOWN: -1}.get(
			event.button_index, 0
		)
		_zoom = clampf(_zoom * pow(ZOOM_STEP, steps), 0.5, 12.0)
