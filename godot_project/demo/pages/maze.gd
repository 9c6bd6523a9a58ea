extends "res://demo/page.gd"
## A small game: walk from the start of a maze city to its goal, by street or sewer.

const Overlay := preload("res://demo/pages/maze_overlay.gd")
const Street := preload("res://demo/pages/maze_street.gd")
const Walker := preload("res://demo/pages/maze_walker.gd")

## How many cells fit the height of the stage while the camera follows the walker.
const CELLS_IN_VIEW: float = 17.0
const KEYS: String = """Arrows or WASD: walk
F: first person, or from above
M: show the hidden maze
E: use a manhole
R: back to the start"""

var generator: CityGenerator
var map: CityMap2D = CityMap2D.new()
var walker: Walker = Walker.new()
var city: CityLayout
var shows_maze: bool = false
## The city in first person, or null while it is seen from above.
var street: Street

var _overlay: Overlay = Overlay.new()
var _camera: PanZoomCamera
var _manholes: Array[Vector2i] = []
var _has_won: bool = false
## Where the walker last was in a street.
var _street_cell: Vector2i


func _ready() -> void:
	generator = load_preset("zombie")
	map.collision_enabled = true
	for node: Node2D in [map, _overlay, walker] as Array[Node2D]:
		stage.add_child(node)
	_camera = add_camera_2d()
	walker.pad = add_touch_pad()
	walker.pad.add_button("Manhole", KEY_E)
	walker.pad.add_button("Map", KEY_M)
	walker.pad.add_button("View", KEY_F)
	walker.pad.add_button("Restart", KEY_R)
	panel.add_heading("Reach the flag")
	panel.add_note(KEYS)
	panel.add_button("Show or hide the maze", _toggle_maze)
	panel.add_button("First person, or from above", _toggle_first_person)
	panel.add_heading("City")
	panel.add_seed(generator)
	panel.add_options("Streets", generator, &"street_pattern", ["Varied", "Grid"])
	panel.add_toggle("Double roads", generator, &"allow_double_roads")
	panel.add_heading("Maze")
	panel.add_slider("Loops", generator.maze, &"loop_ratio", 0.0, 1.0, 0.01)
	panel.add_slider("Features", generator.maze, &"feature_ratio", 0.0, 1.0, 0.01)
	panel.add_slider("Removed", generator.maze, &"removal_ratio", 0.0, 1.0, 0.01)
	_settings_changed()


func _physics_process(_delta: float) -> void:
	if street != null:
		street.walker.stick = walker.pad.get_vector()
		walker.position = map.point_to_world(street.point())
	var cell: Vector2i = map.world_to_cell(walker.position)
	_has_won = _has_won or (cell == city.get_maze_goal() and not is_underground())
	if city.is_passable(cell) and not is_underground():
		_street_cell = cell
	if not shows_maze:
		_follow_walker()
	if _has_won:
		set_status("You made it. Press R to walk it again, or draw a new seed.")
	elif street.walker.is_at_ladder() if street != null else cell in _manholes:
		set_status("A manhole. Press E to climb %s." % ("up" if is_underground() else "down"))
	elif is_underground():
		var way_up: String = "a ladder" if street != null else "a ring of light"
		set_status("In the sewer. It leads under the barricades; find %s to climb up." % way_up)
	elif street != null:
		set_status("Walk to the beam of light. Click, and look round with the mouse.")
	else:
		set_status("Follow the arrow to the flag. Few streets lead where they seem to.")


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo():
		match (event as InputEventKey).keycode:
			KEY_F:
				_toggle_first_person()
			KEY_M:
				_toggle_maze()
			KEY_E:
				_use_manhole()
			KEY_R:
				_restart()


func is_underground() -> bool:
	return street.is_underground() if street != null else map.get_layout() != city


func _settings_changed() -> void:
	city = generator.generate()
	_manholes = city.get_manholes()
	_restart()


func _follow_walker() -> void:
	var view: Vector2 = Vector2(stage.size.aspect(), 1.0) * walker.cell_size * CELLS_IN_VIEW
	var corner: Vector2 = walker.position - view / 2.0
	# At the edge of the view, the pad would cover the walker.
	if not walker.pad.visible:
		corner = corner.min(map.get_bounds().end - view).max(Vector2.ZERO)
	_camera.frame(Rect2(corner, view))


func _restart() -> void:
	_has_won = false
	_street_cell = city.get_maze_start()
	_enter(city, city.get_maze_start())
	if street != null:
		street.enter(city, city.get_maze_start())


## The view changes in the street, so that nobody ends up in a wall.
func _toggle_first_person() -> void:
	_enter(city, _street_cell)
	if street != null:
		street.free()
		street = null
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	else:
		street = Street.new()
		stage.add_child(street)
		street.enter(city, _street_cell)
		walker.pad.looked.connect(street.walker.look)
		stage_view.gui_input.connect(street.capture_mouse_on_click)
	for node: Node2D in [map, _overlay, walker] as Array[Node2D]:
		node.visible = street == null
	walker.set_physics_process(street == null)


func _use_manhole() -> void:
	var cell: Vector2i = map.world_to_cell(walker.position)
	if street != null:
		street.walker.take_ladder()
	elif cell in _manholes:
		_enter(city if is_underground() else city.get_sewer(), cell)


func _enter(layout: CityLayout, cell: Vector2i) -> void:
	map.show_layout(layout)
	walker.cell_size = map.get_bounds().size.x / layout.get_size().x
	walker.position = map.cell_to_world(cell)
	walker.goal = map.cell_to_world(city.get_maze_goal())
	_show_overlay()


func _toggle_maze() -> void:
	shows_maze = not shows_maze
	_show_overlay()


func _show_overlay() -> void:
	_overlay.show_city(city, map.get_layout(), walker.cell_size, shows_maze)
	walker.magnification = 3.0 if shows_maze else 1.0
	if shows_maze:
		_camera.frame(map.get_bounds())
