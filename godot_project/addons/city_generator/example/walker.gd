extends Node2D
## Walks along the roads of its parent's city to where you click.

const PIXELS_PER_SECOND: float = 360.0

var _finder: AStarGrid2D
var _path: Array[Vector2i] = []

@onready var _map: CityMap2D = get_parent()


func _process(delta: float) -> void:
	if not _path.is_empty():
		var next: Vector2 = _map.cell_to_world(_path[0])
		global_position = global_position.move_toward(next, PIXELS_PER_SECOND * delta)
		if global_position.is_equal_approx(next):
			_path.pop_front()


func _draw() -> void:
	draw_circle(Vector2.ZERO, 16.0, Color.WHITE)
	draw_circle(Vector2.ZERO, 12.0, Color.CRIMSON)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_select"):
		_map.regenerate()
	elif (
		event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT
	):
		var clicked: Vector2i = _map.world_to_cell(
			get_canvas_transform().affine_inverse() * event.position
		)
		var goal: Vector2i = _map.get_layout().get_nearest_road(clicked)
		_path = _finder.get_id_path(_map.world_to_cell(global_position), goal)


func _on_layout_ready(layout: CityLayout) -> void:
	_finder = layout.create_astar_grid(Vector2.ONE)
	_path.clear()
	global_position = _map.cell_to_world(layout.get_nearest_road(layout.get_size() / 2))
