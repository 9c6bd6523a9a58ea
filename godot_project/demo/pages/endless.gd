extends "res://demo/page.gd"
## A flight over an endless city.

const WORLDS: PackedStringArray = ["downtown", "suburb"]
const VIEWS: PackedStringArray = ["3D", "Top-down", "Isometric"]
const THEMES: PackedStringArray = ["city_3d", "top_down", "isometric"]
const THEME_PATH: String = "res://addons/city_generator/themes/%s.tres"
const CHUNK_SIDE: int = 32
const RADIUS: int = 2
const FAR_AWAY: Vector2i = Vector2i(900_000_000, -900_000_000)
## How far the flight gets from the map's origin, in cells, before the origin is moved along.
const LONGEST_LEG: float = 512.0
const TURN_RATE: float = 1.5

## In cells a second.
var speed: float = 10.0

var _world: int = 0
var _view: int = 0
## A CityMap2D or a CityMap3D.
var _map: Node
var _orbit: OrbitCamera
var _pad: TouchPad
## From the map's origin, in cells.
var _position: Vector2 = Vector2.ZERO
var _heading: float = -1.1
var _chunk_count: int = 0


func _ready() -> void:
	start_seed = first_seed()
	_pad = add_touch_pad()
	_open()


func _process(delta: float) -> void:
	_heading += _pad.get_vector().x * TURN_RATE * delta
	_position += Vector2.from_angle(_heading) * speed * delta
	if _position.length() > LONGEST_LEG:
		_map.origin_cell += Vector2i(_position)
		_position -= Vector2(Vector2i(_position))
	var origin: Vector2i = _map.origin_cell
	var here: Variant = _map.cell_to_world(origin)
	var east: Variant = _map.cell_to_world(origin + Vector2i.RIGHT) - here
	var south: Variant = _map.cell_to_world(origin + Vector2i.DOWN) - here
	_map.follow_target.position = here + east * _position.x + south * _position.y
	if _orbit != null:
		_orbit.target = _map.follow_target.position
		_orbit.yaw = -_heading - PI / 2.0
	set_status("Cell %s: %d chunks on show" % [origin + Vector2i(_position), _chunk_count])


func settle() -> void:
	speed = 0.0
	await wait_until_drawn(_map)


func _open() -> void:
	for child: Node in stage.get_children():
		child.free()
	var generator: CityGenerator = load_preset(WORLDS[_world])
	generator.city_width = CHUNK_SIDE
	generator.city_height = CHUNK_SIDE
	_chunk_count = 0
	_map = _open_3d() if _view == 0 else _open_2d()
	_map.generator = generator
	_map.city_theme = load(THEME_PATH % THEMES[_view])
	_map.chunk_radius = RADIUS
	_map.chunk_loaded.connect(_count_chunks.bind(1).unbind(2))
	_map.chunk_unloaded.connect(_count_chunks.bind(-1).unbind(1))
	_map.add_child(_map.follow_target)
	stage.add_child(_map)
	stage.move_child(_map, 0)
	_fill_panel(generator)


func _open_2d() -> CityMap2D:
	var camera: Camera2D = Camera2D.new()
	camera.zoom = Vector2.ONE * 0.35
	var map: CityMap2D = CityMap2D.new()
	map.follow_target = camera
	_orbit = null
	return map


func _open_3d() -> CityMap3D:
	_orbit = add_camera_3d()
	_orbit.distance = 42.0
	_orbit.pitch = 0.62
	var map: CityMap3D = CityMap3D.new()
	map.follow_target = Node3D.new()
	return map


func _fill_panel(generator: CityGenerator) -> void:
	panel.clear()
	panel.add_heading("Flight")
	panel.add_note(
		"Steer left and right with the keys or the stick. Chunks are made ahead and freed behind."
	)
	panel.add_slider("Speed", self, &"speed", 0, 60)
	panel.add_slider("Budget, ms", _map, &"frame_budget", 0.5, 16, 0.5)
	panel.add_button("Jump 900 million cells, or back", _jump)
	panel.add_heading("World")
	panel.add_choice("View", VIEWS, _choose.bind(&"_view")).select(_view)
	panel.add_choice("Preset", WORLDS, _choose.bind(&"_world")).select(_world)
	panel.add_seed(generator)


func _choose(index: int, property: StringName) -> void:
	set(property, index)
	start_seed = _map.generator.rng_seed
	_open()


func _jump() -> void:
	_map.origin_cell = FAR_AWAY if absi(_map.origin_cell.x) * 2 < FAR_AWAY.x else Vector2i.ZERO


func _count_chunks(change: int) -> void:
	_chunk_count += change
