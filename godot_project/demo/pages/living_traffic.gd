extends RefCounted
## Cars that keep their lanes, queue, and stop at red lights. All lengths are in cells.

const TOP_SPEED: float = 2.2
const ACCELERATION: float = 3.0
## From the middle of one car in a queue to the middle of the next.
const GAP: float = 0.55
## From the middle of a waiting car to the end of its street.
const STOP: float = 0.35

var cars: Array[Car] = []
var seconds: float = 0.0

var _network: CityRoadNetwork
var _lanes: Array[Lane] = []
## For each junction, the one car that may be in it.
var _crossing: Dictionary = {}


class Car:
	## The lane in whose queue it is, the turn that leads there, and the lane before that.
	var street: int
	var turn: int = -1
	var last_street: int = -1
	## From the start of `street`, so negative until it gets there.
	var driven: float
	var speed: float = 0.0
	## The junction that it has to itself, or -1.
	var junction: int = -1
	## It takes the way to this point. Without one, it turns at random.
	var goal: Vector2 = Vector2.INF
	## Stops it where it is, such as for a player in its way.
	var is_held: bool = false


class Lane:
	var curve: Curve2D = Curve2D.new()
	var length: float
	var next: PackedInt32Array
	var junction: int
	var queue: Array[Car] = []
	## The car that last left the queue. It may not have left the street yet.
	var leaver: Car


func _init(network: CityRoadNetwork) -> void:
	_network = network
	for index: int in network.get_lane_count():
		var facts: Dictionary = network.get_lane(index)
		var lane: Lane = Lane.new()
		lane.curve.bake_interval = 0.1
		for point: Vector2 in facts.points:
			lane.curve.add_point(point)
		lane.length = lane.curve.get_baked_length()
		lane.next = facts.next
		lane.junction = facts.junction
		_lanes.append(lane)


## Puts a car on a street. Returns null if the lane is a turn, or has a car already.
func add_car(lane: int) -> Car:
	if _lanes[lane].junction != -1 or not _lanes[lane].queue.is_empty():
		return null
	var car: Car = Car.new()
	car.street = lane
	car.driven = randf() * maxf(_lanes[lane].length - STOP, 0.0)
	_lanes[lane].queue.append(car)
	cars.append(car)
	return car


func step(delta: float) -> void:
	seconds += delta
	for car: Car in cars:
		var street: Lane = _lanes[car.street]
		var place: int = street.queue.find(car)
		var stop: float = maxf(street.length - STOP, 0.0)
		var limit: float = stop if place == 0 else street.queue[place - 1].driven - GAP
		if street.leaver != null and street.leaver.last_street == car.street:
			var lead: float = street.leaver.driven + _lanes[street.leaver.turn].length
			limit = minf(limit, street.length + lead - GAP)
		var room: float = 0.0 if car.is_held else maxf(limit - car.driven, 0.0)
		var safe_speed: float = sqrt(2.0 * ACCELERATION * room)
		car.speed = minf(car.speed + ACCELERATION * delta, minf(safe_speed, TOP_SPEED))
		car.driven += minf(car.speed * delta, room)
		if car.junction != -1 and car.driven >= minf(STOP, stop) - 0.01:
			_crossing.erase(car.junction)
			car.junction = -1
		if place == 0 and car.junction == -1 and safe_speed < TOP_SPEED and not car.is_held:
			_try_turn(car, street)


## Where a car is, and which way it looks.
func pose(car: Car) -> Transform2D:
	var lane: Lane = _lanes[car.street]
	var along: float = car.driven
	for earlier: int in [car.turn, car.last_street]:
		if along < 0.0:
			lane = _lanes[earlier]
			along += lane.length
	return lane.curve.sample_baked_with_rotation(along)


## A car goes only if its light is green, the junction is empty, and there is room behind it.
func _try_turn(car: Car, street: Lane) -> void:
	if street.next.is_empty():
		return
	var turn: int = street.next[randi() % street.next.size()]
	if _crossing.has(_lanes[turn].junction) or not _network.is_green(turn, seconds):
		return
	if car.goal.is_finite():
		var way: PackedInt32Array = _network.find_lanes(car.street, car.goal)
		turn = way[1] if way.size() > 1 else turn
	var exit: Lane = _lanes[_lanes[turn].next[0]]
	if exit.queue.size() * GAP <= maxf(exit.length - 2.0 * STOP, 0.0):
		exit.queue.append(street.queue.pop_front())
		street.leaver = car
		car.last_street = car.street
		car.turn = turn
		car.street = _lanes[turn].next[0]
		car.driven -= street.length + _lanes[turn].length
		car.junction = _lanes[turn].junction
		_crossing[car.junction] = car
