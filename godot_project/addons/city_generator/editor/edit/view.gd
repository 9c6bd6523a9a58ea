@tool
extends RefCounted
## Converts between the pixels of one editor view, 2D or 3D, and points of a map. Those are in
## cells, and count from the map's `origin_cell`.

## A ray is followed over the hills in at most this many steps, of which the least is so many cells.
const MOST_STEPS: int = 400
const LEAST_STEP: float = 1.0 / 16.0
## On hills, the most points along one side of an outline.
const MOST_SIDE_POINTS: int = 32

var _map: Node
var _camera: Camera3D


## `camera` is null in the 2D view.
func _init(map: Node = null, camera: Camera3D = null) -> void:
	_map = map
	_camera = camera


## The size of a cell of a 3D map, in the map's own units.
static func cell_size(map: CityMap3D) -> float:
	return map.get_bounds().size.x / map.get_layout().get_size().x


## The point under a pixel. It may lie outside the map, and is not finite for the sky.
func point_at(pixel: Vector2) -> Vector2:
	if _camera == null:
		var corner: Vector2 = _place(Vector2.ZERO)
		var cells: Transform2D = Transform2D(
			_place(Vector2.RIGHT) - corner, _place(Vector2.DOWN) - corner, corner
		)
		return (_canvas() * cells).affine_inverse() * pixel
	var side: float = cell_size(_map)
	var to_cells: Transform3D = (
		_map.global_transform.scaled_local(Vector3.ONE * side).affine_inverse()
	)
	var at: Vector3 = to_cells * _camera.project_ray_origin(pixel / _shrink())
	var way: Vector3 = (to_cells.basis * _camera.project_ray_normal(pixel / _shrink())).normalized()
	if _map.get_bounds().size.y == 0.0:
		var hit: Variant = Plane(Vector3.UP, _map.get_bounds().position.y / side).intersects_ray(
			at, way
		)
		return Vector2.INF if hit == null else Vector2(hit.x, hit.z)
	for step: int in MOST_STEPS:
		var above: float = at.y - (to_cells * _place(Vector2(at.x, at.z))).y
		if above <= 0.0:
			return Vector2(at.x, at.z)
		if way.y > 0.0 and above > 64.0:
			break
		at += way * maxf(above / 2.0, LEAST_STEP)
	return Vector2.INF


## The outline of some world cells in pixels, without what lies behind the camera.
func outline(cells: Rect2i) -> PackedVector2Array:
	var far: Vector2i = cells.end - _map.origin_cell
	var near: Vector2i = cells.position - _map.origin_cell
	var ends: Array[Vector2] = [near, Vector2(far.x, near.y), far, Vector2(near.x, far.y)]
	var has_hills: bool = _camera != null and _map.get_bounds().size.y > 0.0
	var corners: Array = []
	for side: int in ends.size():
		var end: Vector2 = ends[(side + 1) % ends.size()]
		var count: int = clampi(roundi(ends[side].distance_to(end)), 1, MOST_SIDE_POINTS)
		for step: int in count if has_hills else 1:
			corners.append(_place(ends[side].lerp(end, float(step) / count)))
	if _camera == null:
		return _canvas() * PackedVector2Array(corners)
	var backwards: Vector3 = _camera.global_basis.z
	var lens: Plane = Plane(backwards, _camera.global_position - backwards * _camera.near * 2.0)
	var pixels: PackedVector2Array = []
	for point: Vector3 in Geometry3D.clip_polygon(PackedVector3Array(corners), lens):
		pixels.append(_camera.unproject_position(point) * _shrink())
	return pixels


func _place(point: Vector2) -> Variant:
	return _map.point_to_world(point, _map.origin_cell)


func _canvas() -> Transform2D:
	var viewport: SubViewport = EditorInterface.get_editor_viewport_2d()
	return viewport.global_canvas_transform * _map.get_canvas_transform()


## 2 in a view that is set to half resolution.
func _shrink() -> float:
	var container: SubViewportContainer = (
		_camera.get_viewport().get_parent() as SubViewportContainer
	)
	return 1.0 if container == null else float(container.stretch_shrink)
