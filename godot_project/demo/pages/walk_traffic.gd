extends Node3D
## Solid cars that follow a map's lanes, and wait for the player. Their clock drives its signals.

const CarModel := preload("res://demo/actors/car_model.gd")
const Traffic := preload("res://demo/pages/living_traffic.gd")

const PAINTS: PackedColorArray = ["e8e4da", "2f5f9a", "e2b02e", "3a3f48", "4f8a6a", "9aa2ac"]
## The traffic script's speed, in cells a second, would be too fast at ten metres a cell.
const PACE: float = 0.45
## In metres.
const CLEARANCE: float = 2.6

## The cars stop before these.
var obstacles: Array[Node3D] = []
var traffic: Traffic

var _map: CityMap3D


## Replaces all cars by up to `count` on the streets round a point, but none at the point itself.
func fill(map: CityMap3D, near: Vector2, count: int) -> void:
	for old: Node in get_children():
		old.free()
	_map = map
	_map.signal_speed = 0.0
	var network: CityRoadNetwork = map.get_layout().get_road_network()
	traffic = Traffic.new(network)
	var meshes: Array = Array(PAINTS).map(CarModel.body.bind(true))
	var box: BoxShape3D = BoxShape3D.new()
	box.size = Vector3(1.7, 1.3, 4.0)
	var own_lane: int = network.get_nearest_lane(near)
	for attempt: int in count * 6:
		var spiral: Vector2 = Vector2.from_angle(attempt * 2.4) * sqrt(attempt) * 1.3
		var lane: int = network.get_nearest_lane(near + spiral)
		if traffic.cars.size() < count and lane not in [-1, own_lane] and traffic.add_car(lane):
			_add_body(meshes[attempt % meshes.size()], box)
	advance(0.0)


func _physics_process(delta: float) -> void:
	if traffic != null:
		advance(delta)


func advance(seconds: float) -> void:
	for index: int in traffic.cars.size():
		var body: Node3D = get_child(index)
		var ahead: Vector3 = body.global_position + body.global_basis.z * 5.0
		traffic.cars[index].is_held = obstacles.any(
			func(it: Node3D) -> bool:
				return it.is_inside_tree() and it.global_position.distance_to(ahead) < CLEARANCE
		)
	traffic.step(seconds * PACE)
	_map.signal_time = traffic.seconds
	for index: int in traffic.cars.size():
		var pose: Transform2D = traffic.pose(traffic.cars[index])
		var front: Vector3 = _map.point_to_world(pose.origin + pose.x * 0.12)
		var back: Vector3 = _map.point_to_world(pose.origin - pose.x * 0.12)
		var turned: Basis = Basis.looking_at(back - front)
		(get_child(index) as Node3D).global_transform = Transform3D(turned, (front + back) / 2.0)


func _add_body(mesh: Mesh, box: Shape3D) -> void:
	var body: AnimatableBody3D = AnimatableBody3D.new()
	body.sync_to_physics = false
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = box
	shape.position.y = 0.8
	body.add_child(shape)
	var look: MeshInstance3D = MeshInstance3D.new()
	look.mesh = mesh
	look.visibility_range_end = 200.0
	body.add_child(look)
	add_child(body)
