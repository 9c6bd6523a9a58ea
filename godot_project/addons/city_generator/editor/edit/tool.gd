@tool
extends Node
## Edits the selected map node with the mouse. The extension loads it, and passes on the input.

const Edits := preload("../edits.gd")
const Framing := preload("framing.gd")
const Overlay := preload("overlay.gd")
const SceneDrop := preload("scene_drop.gd")
const Stroke := preload("stroke.gd")
const Toolbar := preload("toolbar.gd")
const View := preload("view.gd")
const VIEWS_3D: int = 4

var _plugin: EditorPlugin
var _map: Node
var _toolbar: Toolbar
var _container: EditorPlugin.CustomControlContainer
## What a click would do, or what the drag so far does. Null while the pointer is off the map.
var _stroke: Stroke
var _is_dragging: bool = false
var _obstacle: String = ""
var _pointer: Vector2
var _camera: Camera3D
var _framing: Framing = Framing.new()
## For the overlay of each view: what takes a scene that is dropped there.
var _drops: Dictionary = {}


func _init(plugin: EditorPlugin = null) -> void:
	_plugin = plugin


func _enter_tree() -> void:
	_plugin.get_undo_redo().version_changed.connect(_drop_stroke)


func _exit_tree() -> void:
	_plugin.get_undo_redo().version_changed.disconnect(_drop_stroke)
	select(null)
	for drop: Node in _drops.values().filter(is_instance_valid):
		drop.queue_free()


func _process(_delta: float) -> void:
	if _toolbar != null:
		_toolbar.set_obstacle(_find_obstacle())
		if _find_obstacle() == "":
			_framing.follow(_map)


## Shows the toolbar for a map node, or hides it for null.
func select(map: Node) -> void:
	if is_instance_valid(_map) and map == _map:
		return
	if is_instance_valid(_toolbar):
		_plugin.remove_control_from_container(_container, _toolbar)
		_toolbar.queue_free()
	_toolbar = null
	_map = map
	_stroke = null
	_is_dragging = false
	for drop: SceneDrop in _drops.values().filter(is_instance_valid):
		drop.map = null
	if map != null:
		_toolbar = Toolbar.new(map)
		_toolbar.tool_changed.connect(_drop_stroke)
		_container = EditorPlugin.CONTAINER_SPATIAL_EDITOR_MENU
		if map is CityMap2D:
			_container = EditorPlugin.CONTAINER_CANVAS_EDITOR_MENU
		_plugin.add_control_to_container(_container, _toolbar)


## Returns whether the event was used. `camera` is null in the 2D view.
func take_input(event: InputEvent, camera: Camera3D) -> bool:
	if _shows_in(camera) and _asks_for_frame(event):
		Framing.frame(_map)
		return true
	return _shows_in(camera) and _toolbar.get_tool() != Toolbar.NO_TOOL and _use_tool(event, camera)


func draw_over_2d(canvas: Control) -> void:
	_draw_over(canvas, null)


func draw_over_3d(canvas: Control) -> void:
	for index: int in VIEWS_3D:
		var viewport: SubViewport = EditorInterface.get_editor_viewport_3d(index)
		if canvas.get_parent().is_ancestor_of(viewport):
			_draw_over(canvas, viewport.get_camera_3d())


func _use_tool(event: InputEvent, camera: Camera3D) -> bool:
	var button: int = event.button_index if event is InputEventMouseButton else MOUSE_BUTTON_NONE
	var is_escape: bool = event is InputEventKey and event.keycode == KEY_ESCAPE
	if event.is_pressed() and (is_escape or (_is_dragging and button == MOUSE_BUTTON_RIGHT)):
		if not _is_dragging:
			_toolbar.put_tool_down()
		_drop_stroke()
		return true
	if event is InputEventMouse:
		_follow_pointer(event.position, camera)
	if button != MOUSE_BUTTON_LEFT:
		return _is_dragging and event is InputEventMouseMotion
	if not event.is_pressed():
		return _finish_stroke()
	# With Alt or Space held, the left button moves the view.
	if event.alt_pressed or Input.is_key_pressed(KEY_SPACE):
		return false
	_start_stroke()
	return true


func _find_obstacle() -> String:
	if not is_instance_valid(_map) or not _map.is_inside_tree():
		return "The map is not in the scene."
	if _map.get_layout() == null:
		return "There is no map to edit yet. See the node's warning."
	return ""


func _shows_in(camera: Camera3D) -> bool:
	return _toolbar != null and _find_obstacle() == "" and (_map is CityMap2D) == (camera == null)


## The editor's own F key would go to the map's corner.
func _asks_for_frame(event: InputEvent) -> bool:
	return event is InputEventKey and event.pressed and event.as_text_keycode() in ["F", "Shift+F"]


func _follow_pointer(pointer: Vector2, camera: Camera3D) -> void:
	_pointer = pointer
	_camera = camera
	_plugin.update_overlays()
	var point: Vector2 = View.new(_map, camera).point_at(pointer)
	if not _is_dragging:
		_stroke = _stroke_at(point)
		_stroke = _stroke if _stroke != null and _stroke.touches_layout(point) else null
	elif not point.is_finite() or _stroke.nearest_cell(point) == _stroke.to and _obstacle == "":
		return
	if _stroke != null:
		_aim(point)


func _stroke_at(point: Vector2) -> Stroke:
	var is_loaded: bool = point.is_finite() and Stroke.layout_at(_map, point) != null
	return _toolbar.begin_stroke(point) if is_loaded else null


func _aim(point: Vector2) -> void:
	_stroke.to = _stroke.nearest_cell(point)
	var is_on_map: bool = _stroke.touches_layout(point)
	_obstacle = _stroke.find_obstacle() if is_on_map else "This is outside the map."


## A drag may begin beside the map, as it may end there.
func _start_stroke() -> void:
	var point: Vector2 = View.new(_map, _camera).point_at(_pointer)
	_stroke = _stroke_at(point)
	_is_dragging = _stroke != null
	if _is_dragging:
		_aim(point)


func _show_drop(stroke: Stroke, obstacle: String, pointer: Vector2, camera: Camera3D) -> void:
	_stroke = stroke
	_obstacle = obstacle
	_pointer = pointer
	_camera = camera
	_plugin.update_overlays()


func _await_drops(canvas: Control, camera: Camera3D) -> void:
	if canvas not in _drops:
		_drops[canvas] = SceneDrop.new()
		_drops[canvas].camera = camera
		_drops[canvas].history = _plugin.get_undo_redo()
		_drops[canvas].aimed.connect(_show_drop.bind(camera))
		canvas.add_child.call_deferred(_drops[canvas])
	_drops[canvas].map = _map


func _finish_stroke() -> bool:
	if not _is_dragging:
		return false
	var stroke: Stroke = _stroke
	_is_dragging = false
	if _obstacle == "":
		_obstacle = stroke.commit(_plugin.get_undo_redo())
	# A refused stroke stays on show, with its reason, until the pointer moves.
	_stroke = stroke if _obstacle != "" else null
	_plugin.update_overlays()
	return true


func _drop_stroke() -> void:
	_stroke = null
	_is_dragging = false
	_plugin.update_overlays()


func _draw_over(canvas: Control, camera: Camera3D) -> void:
	if not _shows_in(camera):
		return
	var view: View = View.new(_map, camera)
	_await_drops(canvas, camera)
	for area: Rect2i in Edits.locks_of(_map):
		area.position += Vector2i.ZERO if Edits.is_endless(_map) else _map.get_layout().get_origin()
		Overlay.draw_cells(canvas, view, area, Overlay.LOCKED)
	if _stroke == null:
		return
	var color: Color = Overlay.ALLOWED if _obstacle == "" else Overlay.REFUSED
	for cells: Rect2i in _stroke.get_rects():
		cells.position += _stroke.layout.get_origin()
		Overlay.draw_cells(canvas, view, cells, color)
	if camera == _camera:
		var note: String = _stroke.describe() if _obstacle == "" else _obstacle
		Overlay.draw_note(canvas, _pointer, note.left(1).to_upper() + note.substr(1), color)
