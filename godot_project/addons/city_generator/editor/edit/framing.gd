@tool
extends RefCounted
## Brings a map into the editor's view.

const FROM_THE_AIR: Vector3 = Vector3(0.2, 0.6, 0.7)

## For each map that was looked at, by its ID: what it showed then.
var _seen: Dictionary = {}


## Frames a map that is new, or that has another size or generator than last time.
func follow(map: Node) -> void:
	var layout: CityLayout = map.get_layout()
	if layout == null:
		return
	var width: int = roundi(map.get_bounds().size.x)
	var now: Array = [layout.get_size(), width, layout.get_height_at(layout.get_size() / 2) > 0.0]
	var before: Array = _seen.get(map.get_instance_id(), [])
	_seen[map.get_instance_id()] = now
	var is_new: bool = map.generator == null and map.saved_layout == null or _is_buried(map)
	if now != before if before else is_new:
		frame(map)


static func frame(map: Node) -> void:
	if map is CityMap2D:
		_frame_2d(map.global_transform * map.get_bounds())
		return
	var box: AABB = map.global_transform * map.get_bounds()
	var middle: Vector3 = box.get_center()
	var camera: Camera3D = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	camera.look_at_from_position(middle + FROM_THE_AIR * box.size.length() * 0.7, middle)


static func _is_buried(map: Node) -> bool:
	var eye: Vector3 = EditorInterface.get_editor_viewport_3d().get_camera_3d().global_position
	return map is CityMap3D and eye.y < map.cell_to_world(map.world_to_cell(eye)).y


## The editor has no call for this, so it works the view's own zoom buttons and scroll bars.
static func _frame_2d(area: Rect2) -> void:
	var view: SubViewport = EditorInterface.get_editor_viewport_2d()
	var holder: Node = view.get_parent().get_parent()
	var fits: Vector2 = Vector2(view.size) / area.size
	for widget: Node in holder.find_children("*", "EditorZoomWidget", true, false):
		widget.emit_signal(&"zoom_changed", minf(fits.x, fits.y) * 0.9)
		var corner: Vector2 = area.get_center() - view.size / widget.call(&"get_zoom") / 2.0
		for bar: ScrollBar in holder.find_children("*", "ScrollBar", true, false):
			var value: float = corner.x if bar is HScrollBar else corner.y
			bar.min_value = minf(bar.min_value, value)
			bar.max_value = maxf(bar.max_value, value + bar.page)
			bar.value = value
