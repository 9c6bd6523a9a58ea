extends "res://demo/page.gd"
## A town with traffic and people, in 2D or 3D. A taxi drives to any address.

const Traffic := preload("res://demo/pages/living_traffic.gd")
const View2D := preload("res://demo/pages/living_view_2d.gd")
const View3D := preload("res://demo/pages/living_view_3d.gd")

const CAR_COUNT: int = 200
const PERSON_COUNT: int = 120
const WALKING_SPEED: float = 0.5
const LONGEST_STEP: float = 0.1
const ARRIVAL_DISTANCE: float = 0.25
const TAXI: Color = Color("ffc400")
const PAINTS: PackedColorArray = [
	Color("e0564c"),
	Color("4a86d8"),
	Color("f4f4f0"),
	Color("46a07c"),
	Color("8d78c9"),
	Color("8894a8")
]

var left_hand: bool = false
var follows_taxi: bool = true
var time_scale: int = 1
var network: CityRoadNetwork
var traffic: Traffic
var people: Array[Node] = []
## How often somebody has reached the door that they were walking to.
var visit_count: int = 0

var _generator: CityGenerator = CityGenerator.new()
## A View2D or a View3D.
var _view: RefCounted
var _address: LineEdit = LineEdit.new()
## Where the taxi's route ends, and the street on which it was last drawn.
var _kerbside: Vector2
var _routed_street: int = -1
var _cars: Array[Node] = []
## For a lane with a signal, the line that shows it.
var _lights: Dictionary = {}
var _doorsteps: PackedVector2Array = []


func _ready() -> void:
	_generator.rng_seed = first_seed()
	_generator.city_width = 64
	_generator.city_height = 52
	_generator.dead_end_ratio = 0.08
	_generator.buildings = CityBuildingSettings.new()
	_generator.buildings.open_parks = true
	panel.add_heading("Taxi")
	panel.add_note("Type an address and press Enter. The yellow taxi drives there.")
	_address.text_submitted.connect(call_taxi)
	panel.add_child(_address)
	panel.add_button("Any address", _call_taxi_anywhere)
	panel.add_switch("Follow the taxi", true, func(on: bool) -> void: follows_taxi = on)
	panel.add_heading("Town")
	panel.add_choice("View", ["2D", "3D"], show_view)
	panel.add_seed(_generator)
	panel.add_toggle("Double roads", _generator, &"allow_double_roads")
	panel.add_switch("Keep left", false, _keep_left)
	panel.add_slider("Time", self, &"time_scale", 0, 10)
	show_view(0)


func _process(delta: float) -> void:
	if traffic == null:
		return
	advance(minf(delta, 0.25) * time_scale)
	for index: int in _cars.size():
		_view.place(_cars[index], traffic.pose(traffic.cars[index]))
	for lane: int in _lights:
		var is_green: bool = network.is_green(lane, traffic.seconds)
		_view.paint(_lights[lane], Color.GREEN if is_green else Color.RED)
	if follows_taxi:
		_view.look_at(traffic.pose(traffic.cars[0]).origin)


## 0 is 2D and 1 is 3D.
func show_view(index: int) -> void:
	traffic = null
	for child: Node in stage.get_children():
		child.free()
	people.clear()
	_cars.clear()
	_lights.clear()
	_view = [View2D, View3D][index].new(self)
	_view.map.generator = _generator
	_view.map.navigation_enabled = true
	_view.map.layout_ready.connect(_populate)
	stage.add_child(_view.map)


func advance(seconds: float) -> void:
	var steps: int = ceili(seconds / LONGEST_STEP)
	for step: int in steps:
		traffic.step(seconds / steps)
		_watch_taxi()
		for person: Node in people:
			var agent: Node = person.get_child(0)
			if agent.is_navigation_finished():
				visit_count += int(agent.is_target_reached())
				agent.target_position = _any_doorstep()
			_view.walk(person, agent, WALKING_SPEED * seconds / steps)


func call_taxi(address: String) -> void:
	var door: Vector2i = network.find_address(address)
	if door == Vector2i(-1, -1):
		set_status('There is no "%s". Press "Any address" to see one.' % address, true)
		return
	var taxi: Traffic.Car = traffic.cars[0]
	var layout: CityLayout = _view.map.get_layout()
	taxi.goal = _doorstep(layout.get_building(layout.get_building_at(door)))
	_address.text = network.get_address(door)
	set_status("The taxi is on its way to %s." % _address.text)
	_routed_street = -1


func _watch_taxi() -> void:
	var taxi: Traffic.Car = traffic.cars[0]
	if not taxi.goal.is_finite() or taxi.driven < 0.0:
		return
	var place: Vector2 = traffic.pose(taxi).origin
	if _routed_street != taxi.street:
		_routed_street = taxi.street
		var route: PackedVector2Array = network.find_route(place, taxi.goal)
		_kerbside = route[-1]
		_view.show_route(route)
	if place.distance_to(_kerbside) < ARRIVAL_DISTANCE:
		taxi.goal = Vector2.INF
		taxi.speed = 0.0
		_view.show_route([])
		set_status("The taxi has reached %s." % _address.text)


func _call_taxi_anywhere() -> void:
	var layout: CityLayout = _view.map.get_layout()
	call_taxi(network.get_address(layout.get_building(randi() % _doorsteps.size()).door))


func _keep_left(on: bool) -> void:
	left_hand = on
	_populate(_view.map.get_layout())


func _populate(layout: CityLayout) -> void:
	for node: Node in _cars + people + Array(_lights.values(), TYPE_OBJECT, &"Node", null):
		node.free()
	network = layout.get_road_network(left_hand)
	_doorsteps.clear()
	for index: int in layout.get_building_count():
		_doorsteps.append(_doorstep(layout.get_building(index)))
	_add_cars()
	_add_lights()
	people.clear()
	for index: int in PERSON_COUNT:
		people.append(_added(_view.new_person(PAINTS[index % PAINTS.size()].lightened(0.2))))
		people[index].position = _any_doorstep()
		people[index].get_child(0).target_position = _any_doorstep()
	_view.frame()
	_call_taxi_anywhere()


func _add_cars() -> void:
	traffic = Traffic.new(network)
	_cars.clear()
	var lanes: Array = range(network.get_lane_count())
	lanes.shuffle()
	for lane: int in lanes:
		if _cars.size() < CAR_COUNT and traffic.add_car(lane) != null:
			var paint: Color = TAXI if _cars.is_empty() else PAINTS[lane % PAINTS.size()]
			_cars.append(_added(_view.new_car(paint)))


## One line at the end of each street that has a signal.
func _add_lights() -> void:
	_lights.clear()
	for index: int in network.get_lane_count():
		var lane: Dictionary = network.get_lane(index)
		if lane.junction == -1 and network.get_lane(lane.next[0]).has_signal:
			var end: Vector2 = lane.points[-1]
			_lights[lane.next[0]] = _added(_view.new_light())
			_view.place(
				_lights[lane.next[0]], Transform2D(lane.points[-2].angle_to_point(end), end)
			)


func _added(node: Node) -> Node:
	_view.map.add_child(node)
	return node


## On the pavement in front of the door.
func _doorstep(building: Dictionary) -> Vector2:
	return Vector2(building.door) + Vector2(0.5, 0.5) + Vector2(building.facing) * 0.65


## A Vector2 or a Vector3.
func _any_doorstep() -> Variant:
	return _view.map.point_to_world(_doorsteps[randi() % _doorsteps.size()])
