extends RefCounted
## How the living page looks in 3D.

const Page := preload("res://demo/page.gd")
const DARK: Color = Color(0.15, 0.2, 0.28)
## Boxes, each with its size, its middle and its colour. White takes the paint, and x is ahead.
const CAR: Array = [
	[Vector3(0.43, 0.08, 0.2), Vector3(0, 0.07, 0), Color.WHITE],
	[Vector3(0.23, 0.06, 0.18), Vector3(-0.03, 0.14, 0), DARK],
	[Vector3(0.2, 0.015, 0.18), Vector3(-0.03, 0.175, 0), Color.WHITE],
	[Vector3(0.08, 0.07, 0.215), Vector3(0.13, 0.035, 0), DARK],
	[Vector3(0.08, 0.07, 0.215), Vector3(-0.13, 0.035, 0), DARK],
]
const PERSON: Array = [
	[Vector3(0.04, 0.08, 0.06), Vector3(0, 0.04, 0), DARK],
	[Vector3(0.05, 0.09, 0.085), Vector3(0, 0.125, 0), Color.WHITE],
	[Vector3(0.045, 0.045, 0.045), Vector3(0, 0.195, 0), Color(0.9, 0.75, 0.6)],
]
const LIGHT: Array = [[Vector3(0.06, 0.03, 0.28), Vector3(0, 0.02, 0), Color.WHITE]]
const ROUTE_HEIGHT: float = 0.04

var map: CityMap3D = CityMap3D.new()
var camera: Page.OrbitCamera

var _route: CSGPolygon3D = CSGPolygon3D.new()
var _path: Path3D = Path3D.new()
var _meshes: Dictionary = {}
var _paints: Dictionary = {}


func _init(page: Page) -> void:
	camera = page.add_camera_3d()
	_route.mode = CSGPolygon3D.MODE_PATH
	_route.path_interval = 0.1
	_route.path_simplify_angle = 2.0
	_route.polygon = [Vector2(-0.05, 0), Vector2(0, ROUTE_HEIGHT), Vector2(0.05, 0)]
	_route.path_node = ^".."
	paint(_route, Color(1.0, 0.82, 0.25))
	_path.add_child(_route)
	map.add_child(_path)


func frame() -> void:
	camera.frame(map.get_bounds())
	camera.distance *= 0.27
	camera.pitch = 1.0


func look_at(point: Vector2) -> void:
	camera.target = map.point_to_world(point)


func new_car(color: Color) -> Node:
	return _model(CAR, color)


func new_light() -> Node:
	return _model(LIGHT, Color.WHITE)


## Its first child is its agent.
func new_person(color: Color) -> Node:
	var person: MeshInstance3D = _model(PERSON, color)
	var agent: NavigationAgent3D = NavigationAgent3D.new()
	agent.path_desired_distance = 0.03
	agent.target_desired_distance = 0.06
	person.add_child(agent)
	return person


func paint(node: GeometryInstance3D, color: Color) -> void:
	if not _paints.has(color):
		_paints[color] = StandardMaterial3D.new()
		_paints[color].albedo_color = color
		_paints[color].vertex_color_use_as_albedo = true
		_paints[color].vertex_color_is_srgb = true
	node.material_override = _paints[color]


func place(node: Node3D, pose: Transform2D) -> void:
	node.transform = Transform3D(
		Basis(Vector3.DOWN, pose.get_rotation()), map.point_to_world(pose.origin)
	)


func walk(person: Node3D, agent: NavigationAgent3D, cells: float) -> void:
	var ahead: Vector3 = agent.get_next_path_position()
	person.rotation.y = atan2(person.position.z - ahead.z, ahead.x - person.position.x)
	person.position = person.position.move_toward(ahead, cells)


func show_route(points: PackedVector2Array) -> void:
	_path.curve = map.create_curve(points)


func _model(boxes: Array, color: Color) -> MeshInstance3D:
	if not _meshes.has(boxes):
		var builder: SurfaceTool = SurfaceTool.new()
		builder.begin(Mesh.PRIMITIVE_TRIANGLES)
		builder.set_smooth_group(-1)
		for box: Array in boxes:
			builder.set_color(box[2])
			for corner: Vector3 in BoxMesh.new().get_faces():
				builder.add_vertex(corner * box[0] + box[1])
		builder.generate_normals()
		_meshes[boxes] = builder.commit()
	var model: MeshInstance3D = MeshInstance3D.new()
	model.mesh = _meshes[boxes]
	paint(model, color)
	return model
