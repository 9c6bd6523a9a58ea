extends "res://demo/page.gd"
## Drag the centre and paint density, and the city follows.

const CITY_SIZE: Vector2i = Vector2i(144, 112)
## The painted map has one pixel for so many cells each way.
const CELLS_PER_PIXEL: float = 4.0
const MARKER_RADIUS: float = 14.0

var generator: CityGenerator = CityGenerator.new()
var plan: CityStreetPlan = CityStreetPlan.new()
var map: CityMap2D = CityMap2D.new()
## In cells.
var brush_radius: int = 14
## What the left button or a finger paints: 0 is dense and 1 is sparse.
var ink: int = 0

var _density: Image
var _camera: PanZoomCamera
var _paint: Sprite2D = Sprite2D.new()
var _marks: Node2D = Node2D.new()
var _cell_size: Vector2
var _pointer: Vector2 = Vector2.INF
var _is_dragging_center: bool = false


func _ready() -> void:
	var pixels: Vector2i = Vector2i(CITY_SIZE / CELLS_PER_PIXEL)
	_density = Image.create_empty(pixels.x, pixels.y, false, Image.FORMAT_LA8)
	plan.river_width = 5
	plan.diagonal_count = 2
	generator.city_width = CITY_SIZE.x
	generator.city_height = CITY_SIZE.y
	generator.allow_double_roads = true
	generator.bridge_spacing = 32
	generator.street_plan = plan
	generator.buildings = CityBuildingSettings.new()
	generator.rng_seed = first_seed()
	_fill_panel()
	map.city_theme = load("res://addons/city_generator/themes/top_down.tres")
	_cell_size = map.city_theme.tile_set.tile_size
	stage.add_child(map)
	_paint.centered = false
	_paint.scale = _cell_size * CELLS_PER_PIXEL
	_paint.modulate.a = 0.3
	_paint.z_index = 10
	stage.add_child(_paint)
	_marks.z_index = 11
	_marks.draw.connect(_draw_marks)
	stage.add_child(_marks)
	_camera = add_camera_2d()
	_camera.pan_buttons = MOUSE_BUTTON_MASK_MIDDLE
	_camera.frame(Rect2(Vector2.ZERO, Vector2(CITY_SIZE) * _cell_size))
	stage_view.gui_input.connect(_on_stage_input)
	_settings_changed()


func _process(_delta: float) -> void:
	# The marks keep their size on screen while the camera zooms.
	_marks.queue_redraw()


## `point` is in cells.
func move_center(point: Vector2) -> void:
	plan.center = (point / Vector2(CITY_SIZE)).clamp(Vector2.ZERO, Vector2.ONE)
	panel.edited.emit()


## A stroke of the brush between two points, in cells. Its edge is soft.
func paint(from: Vector2, to: Vector2, dense: bool) -> void:
	for y: int in _density.get_height():
		for x: int in _density.get_width():
			var point: Vector2 = Vector2(x + 0.5, y + 0.5) * CELLS_PER_PIXEL
			var distance: float = point.distance_to(
				Geometry2D.get_closest_point_to_segment(point, from, to)
			)
			if distance < brush_radius:
				var cover: float = minf(1.0, 2.0 - 2.0 * distance / brush_radius)
				var color: Color = Color(Color.WHITE if dense else Color.BLACK, cover)
				_density.set_pixel(x, y, _density.get_pixel(x, y).blend(color))
	panel.edited.emit()


func _fill_panel() -> void:
	panel.add_note("Drag the ring to move the centre.")
	panel.add_note("Drag elsewhere to paint. The right button paints the opposite.")
	panel.add_note("Scroll or pinch to zoom. The middle button or two fingers pan.")
	panel.add_options("Paint", self, &"ink", ["Dense", "Sparse"])
	panel.add_slider("Brush", self, &"brush_radius", 6, 32)
	panel.add_switch("Show paint", true, _paint.set_visible)
	panel.add_button("Clear paint", _clear_paint)
	panel.add_heading("Plan")
	panel.add_slider("Falloff", plan, &"density_falloff", 0, 1, 0.05)
	panel.add_slider("Diagonals", plan, &"diagonal_count", 0, 8)
	panel.add_slider("River", plan, &"river_width", 0, 14)
	panel.add_slider("Bridge spacing", generator, &"bridge_spacing", 0, 96, 8)
	panel.add_heading("City")
	panel.add_seed(generator)
	panel.add_slider("Share of road", generator, &"road_probability", 0.15, 0.5, 0.01)
	panel.add_toggle("Double roads", generator, &"allow_double_roads")


func _settings_changed() -> void:
	plan.density_map = ImageTexture.create_from_image(_density)
	_paint.texture = plan.density_map
	var layout: CityLayout = generator.generate()
	map.show_layout(layout)
	var counts: Array[int] = [
		layout.get_seed(), layout.get_building_count(), layout.get_crossings().size()
	]
	set_status("Seed %d  ·  Buildings: %d  ·  Bridges: %d" % counts)


func _on_stage_input(event: InputEvent) -> void:
	if event is not InputEventMouse:
		return
	var last: Vector2 = _pointer
	_pointer = _camera.to_world(event.position)
	var is_left: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	if is_left and event.is_pressed():
		_is_dragging_center = _is_over_center()
	if _is_dragging_center and not _camera.is_pinching():
		move_center(_pointer / _cell_size)
	elif _camera.is_stroke(event):
		var from: Vector2 = (
			last if event is InputEventMouseMotion and last.is_finite() else _pointer
		)
		var is_dense: bool = (ink == 0) == (event.button_mask & MOUSE_BUTTON_MASK_RIGHT == 0)
		paint(from / _cell_size, _pointer / _cell_size, is_dense)
	if is_left and event.is_released():
		_is_dragging_center = false


func _center_position() -> Vector2:
	return plan.center * Vector2(CITY_SIZE) * _cell_size


func _is_over_center() -> bool:
	return _pointer.distance_to(_center_position()) * _camera.zoom.x < 1.5 * MARKER_RADIUS


func _draw_marks() -> void:
	var pixel: float = 1.0 / _camera.zoom.x
	_marks.draw_arc(_center_position(), MARKER_RADIUS * pixel, 0, TAU, 32, Color.WHITE, 8 * pixel)
	_marks.draw_arc(_center_position(), MARKER_RADIUS * pixel, 0, TAU, 32, Color.CRIMSON, 4 * pixel)
	if _pointer.is_finite() and not _is_over_center():
		_marks.draw_arc(_pointer, brush_radius * _cell_size.x, 0, TAU, 48, Color.WHITE, 2 * pixel)


func _clear_paint() -> void:
	_density.fill(Color.TRANSPARENT)
	panel.edited.emit()
