extends "res://demo/page.gd"
## A route to walk. Each exit leads on to the neighbouring chunk of an endless world of routes.

const Walker := preload("res://demo/pages/route_walker.gd")

const CELLS_PER_SECOND: float = 8.0
const CLOSE_VIEW: Vector2 = Vector2(30.0, 22.0)
const WEST_EXIT: int = 3

var generator: CityTerrainGenerator
var layout: CityLayout
var chunk: Vector2i = Vector2i.ZERO
## Where the walker stands or is stepping to, within `layout`.
var cell: Vector2i
var whole_map: bool = false:
	set(value):
		whole_map = value
		_aim_camera()

var _map: CityMap2D = CityMap2D.new()
var _walker: Walker = Walker.new()
var _camera: PanZoomCamera
var _pad: TouchPad
var _grid: AStarGrid2D
var _way: Array[Vector2i] = []
var _cell_size: Vector2


func _ready() -> void:
	generator = load_preset("route")
	stage.add_child(_map)
	_walker.z_index = 10
	stage.add_child(_walker)
	_camera = add_camera_2d()
	_camera.clicked.connect(walk_to)
	_pad = add_touch_pad()
	panel.add_seed(generator)
	var toggle: CheckButton = CheckButton.new()
	toggle.text = "Show the whole route"
	toggle.focus_mode = Control.FOCUS_NONE
	toggle.toggled.connect(func(on: bool) -> void: whole_map = on)
	panel.add_child(toggle)
	panel.add_heading("Landmarks")
	for landmark: CityLandmarkType in generator.landmarks:
		panel.add_slider(landmark.name.capitalize(), landmark, &"count", 0.0, 4.0)
	panel.add_heading("Weights")
	for type: CityTerrainType in generator.terrain_types:
		if type.weight > 0.0:
			panel.add_slider(type.name.capitalize(), type, &"weight", 0.0, 10.0, 0.1)
	panel.add_note(
		"Walk with the arrow keys or WASD, or click. Step off an exit for the next route."
	)
	_settings_changed()


func _process(delta: float) -> void:
	if _walker.position == _middle_of(cell):
		_take_step()
	var reach: float = CELLS_PER_SECOND * _cell_size.x * delta
	if _walker.position != _middle_of(cell):
		_walker.position = _walker.position.move_toward(_middle_of(cell), reach)
		_aim_camera()


func walk_to(point: Vector2) -> void:
	var goal: Vector2i = _map.world_to_cell(point) - layout.get_origin()
	if _grid.is_in_boundsv(goal):
		_way = _grid.get_id_path(cell, goal).slice(1)


func _settings_changed() -> void:
	var problem: String = generator.get_settings_error()
	if not problem.is_empty():
		set_status(problem, true)
		return
	_show_chunk(Vector2i.ZERO)
	var landmarks: Array[Dictionary] = layout.get_landmarks()
	_stand_at(layout.get_exits()[WEST_EXIT] if landmarks.is_empty() else landmarks[0].entrance)


func _take_step() -> void:
	var direction: Vector2i = _pressed_direction()
	if direction != Vector2i.ZERO:
		_way.clear()
	elif not _way.is_empty():
		direction = _way.pop_front() - cell
	else:
		return
	_walker.facing = direction
	var next: Vector2i = cell + direction
	if _grid.is_in_boundsv(next):
		if not _grid.is_point_solid(next):
			cell = next
			_describe()
	elif generator.get_settings_error().is_empty():
		_show_chunk(chunk + direction)
		_stand_at(next - direction * layout.get_size())


func _pressed_direction() -> Vector2i:
	var push: Vector2 = _pad.get_vector()
	var step: Vector2i = Vector2i(push.sign())
	return Vector2i(step.x, 0) if absf(push.x) > absf(push.y) else Vector2i(0, step.y)


func _show_chunk(coords: Vector2i) -> void:
	chunk = coords
	layout = generator.generate_chunk(coords)
	_map.show_layout(layout)
	_grid = layout.create_astar_grid(Vector2.ONE)
	_cell_size = _map.get_bounds().size / Vector2(layout.get_size())
	_walker.scale = _cell_size


func _stand_at(new_cell: Vector2i) -> void:
	cell = new_cell
	_way.clear()
	_walker.position = _middle_of(cell)
	_aim_camera()
	_describe()


func _middle_of(local_cell: Vector2i) -> Vector2:
	return _map.cell_to_world(layout.get_origin() + local_cell)


func _aim_camera() -> void:
	var bounds: Rect2 = _map.get_bounds()
	var view: Vector2 = bounds.size if whole_map else (CLOSE_VIEW * _cell_size).min(bounds.size)
	var corner: Vector2 = _walker.position - view / 2.0
	# At the edge of the view, the pad would cover the walker.
	if whole_map or not _pad.visible:
		corner = corner.clamp(bounds.position, bounds.end - view)
	_camera.frame(Rect2(corner, view))


func _describe() -> void:
	var on_path: bool = layout.get_cell(cell) == CityLayout.CELL_ROAD
	var place: String = "Path" if on_path else layout.get_terrain_name(cell).capitalize()
	for landmark: Dictionary in layout.get_landmarks():
		if landmark.entrance == cell:
			place = "At the %s" % String(landmark.name).replace("_", " ")
	set_status("Route %s  ·  %s" % [chunk, place])
