@tool
extends RefCounted
## Converts between a map's cells and the pixels of one editor view, 2D or 3D.

const NO_CELL: Vector2i = Vector2i.MIN

var _map: Node
var _camera: Camera3D
## The world cell of the layout's first cell.
var _origin: Vector2i


## `camera` is null in the 2D view.
func _init(map: Node = null, camera: Camera3D = null) -> void:
	_map = map
	_camera = camera
	if map != null:
		_origin = map.get_layout().get_origin()


## The layout's cell under a pixel. It may lie outside the map. `NO_CELL` for the sky.
func cell_at(pixel: Vector2) -> Vector2i:
	if _camera == null:
		return _map.world_to_cell(_canvas().affine_inverse() * pixel) - _origin
	var ground: Plane = _map.global_transform * Plane(Vector3.UP)
	var at: Vector2 = pixel / _shrink()
	var hit: Variant = ground.intersects_ray(
		_camera.project_ray_origin(at), _camera.project_ray_normal(at)
	)
	return NO_CELL if hit == null else _map.world_to_cell(hit) - _origin


## The outline of some cells in pixels, without what lies behind the camera.
func outline(cells: Rect2i) -> PackedVector2Array:
	var far: Vector2i = cells.end
	var near: Vector2i = cells.position
	var corners: Array = [near, Vector2i(far.x, near.y), far, Vector2i(near.x, far.y)].map(_corner)
	if _camera == null:
		return _canvas() * PackedVector2Array(corners)
	var backwards: Vector3 = _camera.global_basis.z
	var lens: Plane = Plane(backwards, _camera.global_position - backwards * _camera.near * 2.0)
	var pixels: PackedVector2Array = []
	for point: Vector3 in Geometry3D.clip_polygon(PackedVector3Array(corners), lens):
		pixels.append(_camera.unproject_position(point) * _shrink())
	return pixels


func _corner(cell: Vector2i) -> Variant:
	var world: Vector2i = cell + _origin
	return (_map.cell_to_world(world) + _map.cell_to_world(world - Vector2i.ONE)) / 2.0


func _canvas() -> Transform2D:
	var viewport: SubViewport = EditorInterface.get_editor_viewport_2d()
	return viewport.global_canvas_transform * _map.get_canvas_transform()


## 2 in a view that is set to half resolution.
func _shrink() -> float:
	var container: SubViewportContainer = (
		_camera.get_viewport().get_parent() as SubViewportContainer
	)
	return 1.0 if container == null else float(container.stretch_shrink)
