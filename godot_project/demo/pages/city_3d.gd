extends "res://demo/pages/town_page.gd"
## The city in 3D. Clicking a building shows what it is.

var _city: CityMap3D = CityMap3D.new()
var _marker: MeshInstance3D = MeshInstance3D.new()
var _camera: OrbitCamera


func _ready() -> void:
	var glow: StandardMaterial3D = StandardMaterial3D.new()
	glow.albedo_color = HIGHLIGHT
	glow.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	glow.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_marker.mesh = BoxMesh.new()
	_marker.material_override = glow
	_city.add_child(_marker)
	_camera = add_camera_3d()
	_camera.clicked.connect(_on_clicked)
	open(_city, "downtown", 48)


func _frame() -> void:
	_camera.frame(_city.get_bounds())
	_camera.distance *= 1.15


func _mark(cells: Rect2i, height: float) -> void:
	_marker.visible = cells.has_area()
	if _marker.visible:
		var box: AABB = _box(cells, height).grow(0.03)
		_marker.position = box.get_center()
		_marker.scale = box.size


func _on_clicked(origin: Vector3, direction: Vector3) -> void:
	var measure: Callable = func(cells: Rect2i, height: float) -> float:
		var hit: Variant = _box(cells, height).intersects_ray(origin, direction)
		return INF if hit == null else origin.distance_to(hit)
	select(nearest_building(measure))


func _box(cells: Rect2i, height: float) -> AABB:
	var first: Vector3 = _city.cell_to_world(cells.position)
	var cell: Vector3 = _city.cell_to_world(cells.position + Vector2i.ONE) - first
	return AABB(first - cell / 2.0, Vector3(cells.size.x * cell.x, height, cells.size.y * cell.z))
