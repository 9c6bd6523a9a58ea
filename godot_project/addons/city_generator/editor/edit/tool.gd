@tool
extends Node
## Edits the selected map node with the mouse. The extension loads it, and passes on the input.

const Overlay := preload("overlay.gd")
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


func _init(plugin: EditorPlugin = null) -> void:
	_plugin = plugin


func _enter_tree() -> void:
	_plugin.get_undo_redo().version_changed.connect(_drop_stroke)


func _exit_tree() -> void:
	_plugin.get_undo_redo().version_changed.disconnect(_drop_stroke)
	select(null)


func _process(_delta: float) -> void:
	if _toolbar != null:
		_toolbar.set_obstacle(_find_obstacle())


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
	if map != null:
		_toolbar = Toolbar.new()
		_toolbar.tool_changed.connect(_on_tool_changed)
		_container = EditorPlugin.CONTAINER_SPATIAL_EDITOR_MENU
		if map is CityMap2D:
			_container = EditorPlugin.CONTAINER_CANVAS_EDITOR_MENU
		_plugin.add_control_to_container(_container, _toolbar)


## Returns whether the event was used. `camera` is null in the 2D view.
func take_input(event: InputEvent, camera: Camera3D) -> bool:
	if not _shows_in(camera) or _toolbar.get_tool() == Toolbar.NO_TOOL:
		return false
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


func draw_over_2d(canvas: Control) -> void:
	_draw_over(canvas, null)


func draw_over_3d(canvas: Control) -> void:
	for index: int in VIEWS_3D:
		var viewport: SubViewport = EditorInterface.get_editor_viewport_3d(index)
		if canvas.get_parent().is_ancestor_of(viewport):
			_draw_over(canvas, viewport.get_camera_3d())


func _find_obstacle() -> String:
	if not is_instance_valid(_map) or not _map.is_inside_tree():
		return "The map is not in the scene."
	if _map.follow_target != null and _map.saved_layout == null:
		return "An endless map cannot be edited here. Clear follow_target."
	if _map.get_layout() == null:
		return "There is no map to edit yet. See the node's warning."
	return ""


func _shows_in(camera: Camera3D) -> bool:
	return _toolbar != null and _find_obstacle() == "" and (_map is CityMap2D) == (camera == null)


func _on_tool_changed() -> void:
	if _toolbar.get_tool() == Stroke.Kind.BUILDING:
		_toolbar.offer_types(_building_types())
	_drop_stroke()


func _building_types() -> PackedStringArray:
	var names: PackedStringArray = _map.get_layout().get_building_arrays().type_names
	var settings: Variant = Stroke.generator_of(_map).get(&"buildings")
	if settings == null and names.is_empty():
		settings = CityBuildingSettings.new()
	if settings != null:
		for type: CityBuildingType in settings.types:
			if type != null and type.name not in names:
				names.append(type.name)
	return names


func _follow_pointer(pointer: Vector2, camera: Camera3D) -> void:
	_pointer = pointer
	_camera = camera
	_plugin.update_overlays()
	var cell: Vector2i = View.new(_map, camera).cell_at(pointer)
	if _is_dragging:
		if cell == View.NO_CELL or _nearest_on_map(cell) == _stroke.to:
			return
		_stroke.to = _nearest_on_map(cell)
	elif cell != _nearest_on_map(cell):
		_stroke = null
		return
	else:
		_stroke = _toolbar.begin_stroke(_map, cell)
	_obstacle = _stroke.find_obstacle()


## A drag may begin beside the map, as it may end there.
func _start_stroke() -> void:
	var cell: Vector2i = View.new(_map, _camera).cell_at(_pointer)
	if cell != View.NO_CELL:
		_stroke = _toolbar.begin_stroke(_map, _nearest_on_map(cell))
		_obstacle = _stroke.find_obstacle()
		_is_dragging = true


func _nearest_on_map(cell: Vector2i) -> Vector2i:
	return cell.clamp(Vector2i.ZERO, _map.get_layout().get_size() - Vector2i.ONE)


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
	for area: Rect2i in Stroke.locks_of(_map):
		Overlay.draw_cells(canvas, view, area, Overlay.LOCKED)
	if _stroke == null:
		return
	var color: Color = Overlay.ALLOWED if _obstacle == "" else Overlay.REFUSED
	for cells: Rect2i in _stroke.get_rects():
		Overlay.draw_cells(canvas, view, cells, color)
	if camera == _camera:
		var note: String = _stroke.describe() if _obstacle == "" else _obstacle
		Overlay.draw_note(canvas, _pointer, note.left(1).to_upper() + note.substr(1), color)
