extends "res://demo/page.gd"
## A drive from town to town through an endless country, with a map that names them.

const Car := preload("res://demo/actors/car.gd")
const CountryMap := preload("res://demo/pages/country_map.gd")
const StreetScene := preload("res://demo/street_scene.gd")

const METRES_PER_CELL: float = StreetScene.METRES_PER_CELL
const CHUNK_SIDE: int = 32
const RADIUS: int = 2
const FAR_AWAY: Vector2i = Vector2i(900_000_000, -900_000_000)
## How far the car gets from the map's origin, in cells, before the origin is moved along.
const LONGEST_LEG: float = 96.0
const COMPASS: PackedStringArray = [
	"east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"
]

var generator: CityWorldGenerator
var map: CityMap3D = CityMap3D.new()
var car: Car = Car.new()
var world_map: CountryMap = CountryMap.new()

var _pad: TouchPad
var _map_switch: CheckButton
## The towns round the car, as `get_towns()` gives them, and the chunk for which they were asked.
var _near_towns: Array[Dictionary] = []
var _near_chunk: Vector2i = Vector2i.MAX
var _chunk_count: int = 0


func _ready() -> void:
	generator = load_preset("country")
	generator.chunk_size = CHUNK_SIDE
	generator.hills = _hills()
	_add_daylight()
	map.generator = generator
	map.world_scale = METRES_PER_CELL
	map.city_theme = load(StreetScene.THEME_PATH)
	map.collision_enabled = true
	map.collision_mode = CityMap3D.COLLISION_SHAPES
	map.chunk_radius = RADIUS
	map.frame_budget = 4.0
	map.follow_target = car
	map.chunk_loaded.connect(_count_chunks.bind(1).unbind(2))
	map.chunk_unloaded.connect(_count_chunks.bind(-1).unbind(1))
	stage.add_child(car)
	stage.add_child(map)
	car.camera.make_current()
	_pad = add_touch_pad()
	_pad.add_button("Map", KEY_M)
	world_map.town_chosen.connect(travel_to)
	world_map.opened.connect(_show_large_map.bind(true))
	stage_view.add_child(world_map)
	_fill_panel()
	_settings_changed()


func _physics_process(_delta: float) -> void:
	var cell: Vector2i = map.world_to_cell(car.global_position)
	var chunk: CityLayout = map.get_chunk_at(cell)
	# The ground is part of a chunk, so the car waits for it.
	if chunk == null:
		car.freeze = true
	elif car.freeze:
		_put_on_road()
	elif Vector2(cell - map.origin_cell).length() > LONGEST_LEG:
		var moved: Vector2 = Vector2(cell - map.origin_cell) * METRES_PER_CELL
		map.origin_cell = cell
		car.global_position -= Vector3(moved.x, 0.0, moved.y)
	car.stick = _pad.get_vector()
	car.reads_input = is_visible_in_tree()
	world_map.follow(cell, Vector2(car.global_basis.z.x, car.global_basis.z.z))
	set_status(_whereabouts(cell))


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo():
		if event.physical_keycode == KEY_M:
			_show_large_map(not world_map.is_large)
		elif event.physical_keycode == KEY_R:
			_put_on_road()


func settle() -> void:
	# Without a graphics card, rendering each frame of the wait would take minutes.
	stage.disable_3d = true
	while _chunk_count < (2 * RADIUS + 1) ** 2 or car.freeze or not world_map.is_complete():
		await get_tree().process_frame
	stage.disable_3d = false


## Puts the car at the centre of a town from `get_towns()`.
func travel_to(town: Dictionary) -> void:
	map.origin_cell = town.center
	car.freeze = true
	car.place(Vector3(0.5, 0.0, 0.5) * METRES_PER_CELL, Vector3.FORWARD * 1000.0)
	_show_large_map(false)


func _settings_changed() -> void:
	_near_chunk = Vector2i.MAX
	world_map.show_country(generator)
	_travel_near(map.origin_cell)


func _fill_panel() -> void:
	panel.add_heading("Country")
	panel.add_note("Drive with WASD, the arrows or the stick. Space brakes, and M opens the map.")
	panel.add_note("Click a town on the open map to start from there.")
	_map_switch = panel.add_switch("Open the map", false, _show_large_map)
	panel.add_button("Back on the road (R)", _put_on_road)
	panel.add_button("Jump 900 million cells, or back", _jump)
	panel.add_heading("World")
	panel.add_seed(generator)
	panel.add_slider("Town spacing", generator, &"town_spacing", generator.town_spacing, 512, 16)
	panel.add_slider("Farmland", generator, &"farmland_ratio", 0, 1, 0.1)
	panel.add_toggle("Rivers", generator, &"rivers_enabled")
	panel.add_switch("Hills", true, _set_hills)


func _add_daylight() -> void:
	var daylight: StreetScene.StreetSky = StreetScene.StreetSky.new()
	# Haze hides where the chunks end.
	var air: Environment = daylight.environment
	air.fog_mode = Environment.FOG_MODE_DEPTH
	air.fog_density = 1.0
	air.fog_depth_end = RADIUS * CHUNK_SIDE * METRES_PER_CELL
	air.fog_depth_begin = air.fog_depth_end / 3.0
	car.camera.far = air.fog_depth_end
	stage.msaa_3d = Viewport.MSAA_4X
	stage.add_child(daylight)


func _hills() -> CityHillSettings:
	var hills: CityHillSettings = CityHillSettings.new()
	hills.max_height = 4.0
	return hills


func _set_hills(on: bool) -> void:
	generator.hills = _hills() if on else null
	car.freeze = true


func _show_large_map(is_large: bool) -> void:
	world_map.is_large = is_large
	_map_switch.set_pressed_no_signal(is_large)


func _jump() -> void:
	_travel_near(FAR_AWAY if absi(map.origin_cell.x) * 2 < FAR_AWAY.x else Vector2i.ZERO)


func _travel_near(cell: Vector2i) -> void:
	travel_to(_nearest_town(cell))


## On the nearest lane. A chunk without a road sends the car to the nearest town.
func _put_on_road() -> void:
	var cell: Vector2i = map.world_to_cell(car.global_position)
	var chunk: CityLayout = map.get_chunk_at(cell)
	if chunk == null:
		return
	var network: CityRoadNetwork = chunk.get_road_network()
	if network.get_lane_count() == 0:
		_travel_near(cell)
		return
	var origin: Vector2i = chunk.get_origin()
	var point: Vector2 = Vector2(cell - origin) + Vector2.ONE / 2.0
	var lane: PackedVector2Array = network.get_lane(network.get_nearest_lane(point)).points
	var curve: Curve3D = map.create_curve(lane, origin)
	var along: float = curve.get_closest_offset(map.point_to_world(point, origin))
	along = maxf(0.0, minf(along, curve.get_baked_length() - 1.0))
	car.freeze = false
	car.place(curve.sample_baked(along) + Vector3.UP * 0.3, curve.sample_baked(along + 1.0))


func _nearest_town(cell: Vector2i) -> Dictionary:
	var chunk: Vector2i = cell / CHUNK_SIDE
	if chunk != _near_chunk:
		_near_chunk = chunk
		_near_towns = generator.get_towns(Rect2i(cell, Vector2i.ONE).grow(generator.town_spacing))
	var nearest: Dictionary = _near_towns[0]
	for town: Dictionary in _near_towns:
		if (town.center - cell).length_squared() < (nearest.center - cell).length_squared():
			nearest = town
	return nearest


func _whereabouts(cell: Vector2i) -> String:
	var town: Dictionary = _nearest_town(cell)
	var pace: String = "%d km/h" % absf(car.speed() * 3.6)
	if town.rect.has_point(cell):
		return "In %s, %s" % [town.name, pace]
	var way: Vector2 = Vector2(town.center - cell) * METRES_PER_CELL
	var point: String = COMPASS[posmod(roundi(way.angle() / TAU * COMPASS.size()), COMPASS.size())]
	return "%s is %d m to the %s, %s" % [town.name, snappedi(way.length(), 10), point, pace]


func _count_chunks(change: int) -> void:
	_chunk_count += change
