extends "res://demo/page.gd"
## A town with traffic and people, in three views. A taxi drives to any address.

const THEMES: PackedStringArray = ["top_down", "isometric", "city_3d"]
const THEME_PATH: String = "res://addons/city_generator/themes/%s.tres"

## A CityMap2D or a CityMap3D.
var map: Node
var traffic: CityTraffic = CityTraffic.new()
var follows_taxi: bool = true
var time_scale: int = 1
## The id of the taxi, or -1.
var taxi: int = -1

var _generator: CityGenerator = CityGenerator.new()
var _camera: Node
var _minimap: CityMinimap = CityMinimap.new()
## Lies where the taxi is.
var _marker: Node
var _field: LineEdit = LineEdit.new()
var _address: String


func _ready() -> void:
	_generator.rng_seed = first_seed()
	_generator.city_height = 52
	_generator.dead_end_ratio = 0.08
	_generator.buildings = CityBuildingSettings.new()
	_generator.buildings.open_parks = true
	traffic.active = false
	traffic.car_arrived.connect(_on_arrived)
	_minimap.position = Vector2(12, 12)
	_minimap.size = Vector2(160, 130)
	stage_view.add_child(_minimap)
	panel.add_heading("Taxi")
	panel.add_note("Type an address and press Enter. A car drives there.")
	_field.text_submitted.connect(call_taxi)
	# From Godot 4.4 on, Enter would end the typing although the field keeps the focus.
	_field.set(&"keep_editing_on_text_submit", true)
	panel.add_child(_field)
	panel.add_button("Any address", _call_taxi_anywhere)
	panel.add_toggle("Follow the taxi", self, &"follows_taxi")
	panel.add_heading("Traffic")
	panel.add_slider("Cars", traffic, &"car_density", 0, 1, 0.05)
	panel.add_slider("People", traffic, &"people_density", 0, 1, 0.05)
	panel.add_toggle("Keep left", traffic, &"left_hand")
	panel.add_slider("Time", self, &"time_scale", 0, 10)
	panel.add_heading("Town")
	panel.add_choice("View", ["Top-down", "Isometric", "3D"], show_view)
	panel.add_seed(_generator)
	panel.add_toggle("Double roads", _generator, &"allow_double_roads")
	show_view(0)


func _process(delta: float) -> void:
	traffic.advance(minf(delta, 0.25) * time_scale)
	if follows_taxi and taxi_point().is_finite():
		_marker.position = map.point_to_world(taxi_point())
		_camera.set(&"position" if map is CityMap2D else &"target", _marker.position)


## An index into `THEMES`.
func show_view(index: int) -> void:
	if map != null:
		map.remove_child(traffic)
	for child: Node in stage.get_children():
		child.free()
	map = CityMap3D.new() if index == 2 else CityMap2D.new()
	map.city_theme = load(THEME_PATH % THEMES[index])
	map.generator = _generator
	map.layout_ready.connect(_call_taxi_anywhere.unbind(1))
	_marker = Node3D.new() if index == 2 else Node2D.new()
	map.add_child(_marker)
	map.add_child(traffic)
	stage.add_child(map)
	_minimap.map = map
	_minimap.target = _marker
	if map is CityMap3D:
		_camera = add_camera_3d()
		_camera.distance = 14.0
	else:
		_camera = add_camera_2d()
		_camera.frame(Rect2(map.get_bounds().get_center(), map.get_bounds().size / 5.0))


## In cells. Not finite if there is no taxi.
func taxi_point() -> Vector2:
	var cars: Dictionary = traffic.get_car_arrays()
	return cars.point[cars.id.find(taxi)] if taxi in cars.id else Vector2.INF


func call_taxi(address: String) -> void:
	var world: CityWorld = map.get_city_world()
	var from: Vector2i = map.get_layout().get_size() / 2
	var building: Dictionary = world.find_address(address, from)
	if building.is_empty():
		set_status('There is no "%s". Press "Any address" to see one.' % address, true)
		return
	if taxi_point().is_finite():
		from = taxi_point()
		traffic.remove_car(taxi)
	taxi = traffic.add_car(from, building.door)
	_address = building.address
	_field.text = _address
	_minimap.set_route(world.find_route(from, building.door, traffic.left_hand), from)
	set_status("The taxi is on its way to %s." % _address)


func _call_taxi_anywhere() -> void:
	var layout: CityLayout = map.get_layout()
	var door: Vector2i = layout.get_building(randi() % layout.get_building_count()).door
	call_taxi(map.get_city_world().get_building_at(door).address)


func _on_arrived(id: int) -> void:
	if id == taxi:
		_minimap.set_route([])
		set_status("The taxi has reached %s." % _address)
