extends "res://demo/page.gd"
## Paint land and water, and the city follows.

const SEA: Color = Color("4aa8dc")
const MASK_SIZE: Vector2i = Vector2i(96, 72)
## Middles and radii of the discs that make up the islands that the page opens with.
const ISLANDS: PackedVector3Array = [
	Vector3(30, 30, 21),
	Vector3(42, 46, 14),
	Vector3(16, 48, 11),
	Vector3(74, 20, 13),
	Vector3(82, 30, 9),
	Vector3(73, 56, 11),
]

var generator: CityGenerator = CityGenerator.new()
var map: CityMap2D = CityMap2D.new()
var brush_radius: int = 6
## What the left button or a finger paints: 0 is land and 1 is water.
var ink: int = 0

var _mask: Image = Image.create_empty(MASK_SIZE.x, MASK_SIZE.y, false, Image.FORMAT_L8)
var _camera: PanZoomCamera
var _cursor: Node2D = Node2D.new()
var _cell_size: Vector2
var _last_point: Vector2


func _ready() -> void:
	generator.city_width = MASK_SIZE.x
	generator.city_height = MASK_SIZE.y
	generator.road_probability = 0.36
	generator.rng_seed = first_seed()
	panel.add_note("Drag to paint. The right button paints the opposite.")
	panel.add_note("Scroll or pinch to zoom. The middle button or two fingers pan.")
	panel.add_options("Paint", self, &"ink", ["Land", "Water"])
	panel.add_slider("Brush", self, &"brush_radius", 1, 16)
	panel.add_button("Islands", _paint_islands)
	panel.add_button("All land", _fill.bind(Color.WHITE))
	panel.add_button("All water", _fill.bind(Color.BLACK))
	panel.add_heading("City")
	panel.add_seed(generator)
	panel.add_options("Backbone", generator, &"backbone", ["Coast road", "Cross"])
	panel.add_slider("Share of road", generator, &"road_probability", 0, 0.6, 0.01)
	panel.add_toggle("Double roads", generator, &"allow_double_roads")
	map.city_theme = load("res://addons/city_generator/themes/top_down.tres")
	_cell_size = map.city_theme.tile_set.tile_size
	# It shows where one can paint while there is no land, and so no map.
	var sea: ColorRect = ColorRect.new()
	sea.color = SEA
	sea.size = Vector2(MASK_SIZE) * _cell_size
	sea.z_index = -10
	sea.mouse_filter = Control.MOUSE_FILTER_IGNORE
	stage.add_child(sea)
	stage.add_child(map)
	_cursor.z_index = 10
	_cursor.draw.connect(_draw_cursor)
	stage.add_child(_cursor)
	_camera = add_camera_2d()
	_camera.pan_buttons = MOUSE_BUTTON_MASK_MIDDLE
	_camera.frame(sea.get_rect())
	stage_view.gui_input.connect(_on_stage_input)
	_paint_islands()


## A brush stroke between two points, in cells.
func paint(from: Vector2, to: Vector2, land: bool) -> void:
	var steps: int = ceili(from.distance_to(to) * 2.0 / brush_radius) + 1
	for step: int in steps:
		_dab(to.lerp(from, float(step) / steps), brush_radius, Color.WHITE if land else Color.BLACK)
	panel.edited.emit()


func _settings_changed() -> void:
	generator.site_mask = ImageTexture.create_from_image(_mask)
	var problem: String = generator.get_settings_error()
	var layout: CityLayout = generator.generate() if problem.is_empty() else null
	map.visible = layout != null
	if layout == null:
		set_status("There is too little land for a city. Paint some more.", true)
		return
	map.show_layout(layout)
	set_status(
		(
			"Seed %d  ·  Clusters: %d  ·  Bridges: %d"
			% [layout.get_seed(), layout.get_cluster_count(), layout.get_crossings().size()]
		)
	)


func _on_stage_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		_cursor.position = _camera.to_world(event.position)
		_cursor.queue_redraw()
		var point: Vector2 = _cursor.position / _cell_size
		if _camera.is_stroke(event):
			var from: Vector2 = _last_point if event is InputEventMouseMotion else point
			paint(from, point, (ink == 0) == (event.button_mask & MOUSE_BUTTON_MASK_RIGHT == 0))
		_last_point = point


func _draw_cursor() -> void:
	if _cursor.position != Vector2.ZERO:
		var width: float = 2.0 / _camera.zoom.x
		_cursor.draw_arc(Vector2.ZERO, brush_radius * _cell_size.x, 0, TAU, 48, Color.WHITE, width)


func _paint_islands() -> void:
	_fill(Color.BLACK)
	for island: Vector3 in ISLANDS:
		_dab(Vector2(island.x, island.y), int(island.z), Color.WHITE)


func _fill(color: Color) -> void:
	_mask.fill(color)
	panel.edited.emit()


func _dab(middle: Vector2, radius: int, color: Color) -> void:
	for row: int in range(-radius, radius):
		var half: int = roundi(sqrt(radius * radius - (row + 0.5) * (row + 0.5)))
		_mask.fill_rect(Rect2i(roundi(middle.x) - half, roundi(middle.y) + row, half * 2, 1), color)
