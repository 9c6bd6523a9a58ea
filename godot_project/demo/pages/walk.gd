extends "res://demo/page.gd"
## Walk and drive through a town at real size, by day and by night.

const Car := preload("res://demo/actors/car.gd")
const StreetScene := preload("res://demo/street_scene.gd")

const TOWNS: PackedStringArray = [
	"town", "downtown", "suburb", "old_town", "capital", "harbour", "hill_town"
]
const DUSK_SECONDS: float = 3.0
const KEYS: String = """Arrows or WASD: walk or drive
Mouse: click, then look round. Esc frees it
Shift: run. Space: jump or brake
Walk up to a door, and it opens
C: get into the car, or out
N: day or night
R: back to the start"""

var generator: CityGenerator
var scene: StreetScene = StreetScene.new()
var car: Car = Car.new()
var traffic: CityTraffic = CityTraffic.new()
var is_driving: bool = false

var _pad: TouchPad
var _dusk: Tween


func _ready() -> void:
	scene.map.layout_ready.connect(restart.unbind(1))
	scene.map.add_child(traffic)
	traffic.add_obstacle(car, 0.16)
	traffic.add_obstacle(scene.walker, 0.05)
	# The pad reads the keys too, and leaves them to a text field that has the focus.
	scene.walker.reads_arrows = false
	car.reads_arrows = false
	_choose(0)
	stage.msaa_3d = Viewport.MSAA_4X
	for node: Node in [scene, car]:
		stage.add_child(node)
	_pad = add_touch_pad()
	_pad.looked.connect(scene.walker.look)
	for button: Array in [
		["Jump", KEY_SPACE], ["Car", KEY_C], ["Night", KEY_N], ["Restart", KEY_R]
	]:
		_pad.add_button(button[0], button[1])
	stage_view.gui_input.connect(scene.capture_mouse_on_click)


func _physics_process(_delta: float) -> void:
	scene.walker.stick = _pad.get_vector()
	car.stick = _pad.get_vector() if is_driving else Vector2.ZERO
	car.headlights.visible = scene.night > 0.4
	if is_driving:
		# Above the car, so that no door opens for it.
		scene.walker.global_position = car.global_position + Vector3.UP * 500.0
		set_status("%d km/h" % absf(car.speed() * 3.6))
	else:
		set_status(_address_nearby())


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo():
		match (event as InputEventKey).keycode:
			KEY_C:
				set_driving(not is_driving)
			KEY_N:
				_toggle_night()
			KEY_R:
				restart()


## Parks the car in a lane near the middle of the town, with the walker behind it.
func restart() -> void:
	var layout: CityLayout = scene.map.get_layout()
	var network: CityRoadNetwork = layout.get_road_network()
	var middle: Vector2 = layout.get_size() / 2.0
	var best: PackedVector2Array = [middle, middle + Vector2.RIGHT]
	var best_score: float = -INF
	for index: int in network.get_lane_count():
		var points: PackedVector2Array = network.get_lane(index).points
		var length: float = points[0].distance_to(points[1])
		var score: float = minf(length, 5.0) * 4.0 - points[0].distance_to(middle)
		if score > best_score:
			best_score = score
			best = points
	var ahead: Vector2 = best[0].direction_to(best[1])
	var goal: Vector3 = scene.map.point_to_world(best[0] + ahead * 9.0)
	car.place(scene.map.point_to_world(best[0] + ahead * 1.1), goal)
	set_driving(false)
	var pavement: Vector2 = best[0] + ahead * 0.3 - ahead.orthogonal() * 0.19
	scene.walker.place(scene.map.point_to_world(pavement) + Vector3.UP * 0.2)
	scene.walker.face(goal)
	var others: Dictionary = traffic.get_car_arrays()
	for index: int in others.id.size():
		if others.point[index].distance_to(best[0] + ahead * 1.1) < 1.5:
			traffic.remove_car(others.id[index])


## The player gets into the car from anywhere, and out on its side that has room.
func set_driving(drives: bool) -> void:
	if is_driving and not drives:
		var doors: Array[Vector3] = [car.global_basis.x * -1.5, car.global_basis.x * 1.5]
		var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.new()
		ray.from = car.global_position + Vector3.UP
		ray.to = ray.from + doors[0] * 1.3
		ray.exclude = [car.get_rid()]
		var is_blocked: bool = not (
			car.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()
		)
		scene.walker.place(car.global_position + doors[int(is_blocked)] + Vector3.UP * 0.3)
		scene.walker.face(scene.walker.global_position + car.global_basis.z)
	is_driving = drives
	car.reads_input = drives
	# A disabled body leaves the physics world.
	scene.walker.process_mode = PROCESS_MODE_DISABLED if drives else PROCESS_MODE_INHERIT
	(car.camera if drives else scene.walker.camera).make_current()


func _choose(index: int) -> void:
	if index == 0:
		generator = CityGenerator.new()
		generator.rng_seed = first_seed()
		generator.allow_double_roads = true
		generator.buildings = CityBuildingSettings.new()
		generator.buildings.open_parks = true
	else:
		generator = load_preset(TOWNS[index])
	scene.map.generator = generator
	panel.clear()
	panel.add_heading("Walk and drive")
	panel.add_note(KEYS)
	panel.add_slider("Night", scene, &"night", 0.0, 1.0, 0.01)
	panel.add_slider("Cars", traffic, &"car_density", 0.0, 1.0, 0.05)
	panel.add_heading("Town")
	panel.add_choice("Preset", TOWNS, _choose).select(index)
	panel.add_switch("Hills", generator.hills != null, _set_hills)
	panel.add_seed(generator)


func _set_hills(on: bool) -> void:
	generator.hills = CityHillSettings.new() if on else null


func _toggle_night() -> void:
	if _dusk != null:
		_dusk.kill()
	_dusk = create_tween()
	_dusk.tween_property(scene, ^"night", 1.0 if scene.night < 0.5 else 0.0, DUSK_SECONDS)
	_dusk.tween_callback(panel.refresh)


func _address_nearby() -> String:
	var network: CityRoadNetwork = scene.map.get_layout().get_road_network()
	var feet: Vector3 = scene.walker.global_position
	for step: Vector3 in [Vector3.ZERO, Vector3.FORWARD, Vector3.RIGHT, Vector3.BACK, Vector3.LEFT]:
		var cell: Vector2i = scene.map.world_to_cell(feet + step * 4.0)
		if not network.get_address(cell).is_empty():
			var district: String = scene.map.get_layout().get_district_at(cell)
			return "%s, %s" % [network.get_address(cell), district.capitalize()]
	return "Press C to drive, and N for the night."
