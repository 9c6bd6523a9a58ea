extends "first_person.gd"
## A player for the map that is its parent. A click captures the mouse, and Escape frees it.


func _ready() -> void:
	super()
	map = get_parent()
	map.add_target(self)
	camera.make_current()
	# With a random seed, the game has other streets than the editor had.
	var road: Vector2i = map.get_city_world().get_nearest_road(map.world_to_cell(global_position))
	if road != Vector2i.MAX:
		place(map.cell_to_world(road) + Vector3.UP * 0.3)


func _input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
