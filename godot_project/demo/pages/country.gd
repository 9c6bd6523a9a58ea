extends "res://demo/page.gd"
## A taxi game in an endless country: pick up a fare, and follow the minimap to another town.

const Car := preload("res://demo/actors/car.gd")
const StreetScene := preload("res://demo/street_scene.gd")

const FAR_AWAY: Vector2i = Vector2i(900_000_000, -900_000_000)
## How far the car gets from the map's origin, in cells, before the origin is moved along.
const LONGEST_LEG: float = 96.0

var generator: CityWorldGenerator
var map: CityMap3D = StreetScene.new_map()
var car: Car = Car.new(Color("f2b705"))
var minimap: CityMinimap = CityMinimap.new()
## The building to drive to, as `CityWorld` gives it.
var goal: Dictionary
var has_fare: bool = false
var fare_count: int = 0

var _beam: Node3D = StreetScene.new_beam()
var _pad: TouchPad
var _routed_from: Vector2i


func _ready() -> void:
	generator = load_preset("hill_country")
	map.generator = generator
	map.frame_budget = 4.0
	map.follow_target = car
	map.add_child(CityTraffic.new())
	_beam.add_to_group(&"minimap")
	for node: Node in [StreetScene.StreetSky.new(), car, map, _beam]:
		stage.add_child(node)
	stage.msaa_3d = Viewport.MSAA_4X
	car.camera.make_current()
	minimap.map = map
	minimap.position = Vector2(12, 12)
	stage_view.add_child(minimap)
	_pad = add_touch_pad()
	panel.add_heading("Taxi")
	panel.add_note("Drive with WASD, the arrows or the stick. Stop at the beam of light.")
	panel.add_button("Back on the road", put_on_road)
	panel.add_button("Jump 900 million cells, or back", jump)
	var zoom: Callable = func(is_far: bool) -> void: minimap.zoom = 0.5 if is_far else 3.0
	panel.add_child(SidePanel.new_switch("Zoom the map out", false, zoom))
	panel.add_heading("World")
	panel.add_seed(generator)
	panel.add_slider("Winding roads", generator, &"road_winding", 0, 1, 0.1)
	panel.add_slider("Farmland", generator, &"farmland_ratio", 0, 1, 0.1)
	_settings_changed()


func _physics_process(_delta: float) -> void:
	var cell: Vector2i = map.world_to_cell(car.global_position)
	if Vector2(cell - map.origin_cell).length() > LONGEST_LEG:
		var moved: Vector2 = Vector2(cell - map.origin_cell) * StreetScene.METRES_PER_CELL
		map.origin_cell = cell
		car.global_position -= Vector3(moved.x, 0.0, moved.y)
	car.stick = _pad.get_vector()
	car.reads_input = is_visible_in_tree()
	var kerb: Vector2i = goal.door + goal.facing
	_beam.position = map.cell_to_world(kerb)
	if Vector2(cell - kerb).length() < 1.5 and absf(car.speed()) < 2.0:
		fare_count += int(has_fare)
		_choose_goal(not has_fare)
	elif Vector2(cell - _routed_from).length() > 4.0:
		_routed_from = cell
		minimap.set_route(map.get_city_world().find_route(cell, goal.door), cell)
	var task: String = "Take your fare to" if has_fare else "Pick up a fare at"
	set_status("%s %s  ·  Fares: %d" % [task, goal.address, fare_count])


func settle() -> void:
	await wait_until_drawn(map)


func jump() -> void:
	map.origin_cell = FAR_AWAY if absi(map.origin_cell.x) * 2 < FAR_AWAY.x else Vector2i.ZERO
	_settings_changed()


## The map makes the ground solid in time, so the car need not be frozen until it is drawn.
func put_on_road() -> void:
	var cell: Vector2i = map.world_to_cell(car.global_position)
	var route: PackedVector2Array = map.get_city_world().find_route(cell, goal.door)
	if route.size() > 1:
		car.place(
			map.point_to_world(route[0], cell) + Vector3.UP * 0.3,
			map.point_to_world(route[1], cell)
		)


func _settings_changed() -> void:
	var near: Rect2i = Rect2i(map.origin_cell, Vector2i.ONE).grow(generator.town_spacing)
	map.origin_cell = generator.get_towns(near)[0].center
	car.place(Vector3.ZERO, Vector3.FORWARD)
	goal = {}
	_choose_goal(false)
	put_on_road()


## A fare waits in the same town, and wants to go to one that this town has a road to.
func _choose_goal(with_fare: bool) -> void:
	has_fare = with_fare
	var world: CityWorld = map.get_city_world()
	var town: Dictionary = world.get_town_at(goal.door if goal else map.origin_cell)
	if has_fare:
		var neighbours: PackedStringArray = town.roads_to
		var near: Array[Dictionary] = generator.get_towns(
			town.rect.grow(2 * generator.town_spacing)
		)
		town = near.filter(func(it: Dictionary) -> bool: return it.name in neighbours).pick_random()
	var last: Dictionary = goal
	while goal.is_empty() or goal == last or goal.address == "":
		var cell: Vector2 = Vector2(town.rect.size) * Vector2(randf(), randf())
		goal = world.get_building_at(town.rect.position + Vector2i(cell))
	_routed_from = Vector2i.MIN / 2
