@tool
extends RefCounted
## Converts between a map's cells and the pixels of one editor view, 2D or 3D.

const NO_CELL: Vector2i = Vector2i.MIN
## On hills, the most points along one side of an outline, and along the pointer's ray.
const MOST_SIDE_POINTS: int = 32
const MOST_RAY_POINTS: int = 4096

var _map: Node
var _camera: Camera3D
## The world cell of the layout's first cell.
var _origin: Vector2i
## The ground of a map in 3D, from its lowest to its highest corner.
var _bounds: AABB


## `camera` is null in the 2D view.
func _init(map: Node = null, camera: Camera3D = null) -> void:
	_map = map
	_camera = camera
	if map != null:
		_origin = map.get_layout().get_origin()
	if map != null and camera != null:
		_bounds = map.get_bounds()


## The layout's cell under a pixel. It may lie outside the map. `NO_CELL` for the sky.
func cell_at(pixel: Vector2) -> Vector2i:
	if _camera == null:
		return _map.world_to_cell(_canvas().affine_inverse() * pixel) - _origin
	var at: Vector2 = pixel / _shrink()
	var from: Vector3 = _camera.project_ray_origin(at)
	var direction: Vector3 = _camera.project_ray_normal(at)
	var hit: Variant = _hit_on_hills(from, direction)
	if hit == null:
		var base: Plane = _map.global_transform * Plane(Vector3.UP, _bounds.position.y)
		hit = base.intersects_ray(from, direction)
	return NO_CELL if hit == null else _map.world_to_cell(hit) - _origin


## The outline of some cells in pixels, without what lies behind the camera.
func outline(cells: Rect2i) -> PackedVector2Array:
	var far: Vector2i = cells.end
	var near: Vector2i = cells.position
	var ends: Array[Vector2] = [near, Vector2(far.x, near.y), far, Vector2(near.x, far.y)]
	var corners: Array = []
	for side: int in ends.size():
		var end: Vector2 = ends[(side + 1) % ends.size()]
		var count: int = clampi(roundi(ends[side].distance_to(end)), 1, MOST_SIDE_POINTS)
		for step: int in count if _bounds.size.y > 0.0 else 1:
			corners.append(_map.point_to_world(ends[side].lerp(end, float(step) / count), _origin))
	if _camera == null:
		return _canvas() * PackedVector2Array(corners)
	var backwards: Vector3 = _camera.global_basis.z
	var lens: Plane = Plane(backwards, _camera.global_position - backwards * _camera.near * 2.0)
	var pixels: PackedVector2Array = []
	for point: Vector3 in Geometry3D.clip_polygon(PackedVector3Array(corners), lens):
		pixels.append(_camera.unproject_position(point) * _shrink())
	return pixels


## The global position at which a ray first goes below the hills, or null.
func _hit_on_hills(from: Vector3, direction: Vector3) -> Variant:
	if _bounds.size.y == 0.0:
		return null
	var to_map: Transform3D = _map.global_transform.affine_inverse()
	var layout: CityLayout = _map.get_layout()
	var cell_size: float = _bounds.size.x / layout.get_size().x
	var box: AABB = _bounds.grow(cell_size / 4.0)
	var way: Vector3 = (to_map.basis * direction).normalized()
	var entry: Variant = to_map * from
	if not box.has_point(entry):
		entry = box.intersects_ray(entry, way)
	if entry == null:
		return null
	var step: Vector3 = way * maxf(cell_size / 16.0, box.size.length() / MOST_RAY_POINTS)
	var at: Vector3 = entry + step
	while box.has_point(at):
		var point: Vector3 = (at - _bounds.position) / cell_size
		if at.y <= layout.get_height_at(Vector2(point.x, point.z)) * cell_size:
			return _map.global_transform * at
		at += step
	return null


func _canvas() -> Transform2D:
	var viewport: SubViewport = EditorInterface.get_editor_viewport_2d()
	return viewport.global_canvas_transform * _map.get_canvas_transform()


## 2 in a view that is set to half resolution.
func _shrink() -> float:
	var container: SubViewportContainer = (
		_camera.get_viewport().get_parent() as SubViewportContainer
	)
	return 1.0 if container == null else float(container.stretch_shrink)
