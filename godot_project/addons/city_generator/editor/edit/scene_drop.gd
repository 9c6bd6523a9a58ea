@tool
extends Control
## Lies over an editor view while a scene is dragged, and makes a landmark of one that lands on the
## map. Off the map, or with Shift held, the drop is the editor's own.

signal aimed(stroke: Stroke, obstacle: String, pointer: Vector2)

const Extent := preload("../extent.gd")
const OwnCopy := preload("../own_copy.gd")
const Shipped := preload("../shipped.gd")
const Stroke := preload("stroke.gd")
const View := preload("view.gd")
## A 3D scene that would be wider than this many cells is taken to be in metres.
const MOST_CELLS: int = 8
const METRES_PER_CELL: float = 10.0
## It moves so many cells from the pointer to find a place beside a street.
const REACH: int = 2

var map: Node
var camera: Camera3D
var history: EditorUndoRedoManager

var _scene: PackedScene
var _cells: Vector2i


func _init() -> void:
	name = "CitySceneDrop"
	set_anchors_preset(Control.PRESET_FULL_RECT)
	visible = false


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAG_BEGIN:
		visible = take(get_viewport().gui_get_drag_data())
	elif what == NOTIFICATION_DRAG_END and visible:
		visible = false
		aimed.emit(null, "", Vector2.ZERO)


func _has_point(at: Vector2) -> bool:
	if not Rect2(Vector2.ZERO, size).has_point(at) or Input.is_key_pressed(KEY_SHIFT):
		return false
	var point: Vector2 = View.new(map, camera).point_at(at)
	var is_loaded: bool = point.is_finite() and Stroke.layout_at(map, point) != null
	return is_loaded and Stroke.new(map, Stroke.Kind.LANDMARK, point).touches_layout(point)


func _can_drop_data(at: Vector2, _data: Variant) -> bool:
	var stroke: Stroke = _stroke_near(at)
	aimed.emit(stroke, stroke.find_obstacle(), at)
	return stroke.find_obstacle() == ""


func _drop_data(at: Vector2, _data: Variant) -> void:
	var stroke: Stroke = _stroke_near(at)
	var piece: CityPiece = CityPiece.new()
	piece.name = stroke.type
	piece.scene = _scene
	piece.fit = CityPiece.FIT_CENTER
	if map is CityMap3D:
		piece.facing = CityPiece.FACING_SOUTH
		piece.rotates = true
	var city_theme: CityTheme = Shipped.theme_of(map)
	var others: Array = city_theme.landmarks.filter(
		func(it: CityPiece) -> bool: return it != null and it.name != piece.name
	)
	if OwnCopy.is_needed(city_theme):
		city_theme = OwnCopy.of(city_theme)
	stroke.commit(history, city_theme, others + [piece])


## Whether it is one scene that can stand on the map.
func take(data: Variant) -> bool:
	var files: Array = Array(data.get("files", [])) if data is Dictionary else []
	if files.size() != 1 or not is_instance_valid(map) or map.get_layout() == null:
		return false
	if EditorInterface.get_resource_filesystem().get_file_type(files[0]) != "PackedScene":
		return false
	_scene = load(files[0])
	var box: AABB = Extent.of(_scene)
	var cells: Vector2 = Vector2(box.size.x, box.size.y)
	if map is CityMap3D:
		cells = Vector2(box.size.x, box.size.z) / View.cell_size(map)
		cells /= METRES_PER_CELL if maxf(cells.x, cells.y) > MOST_CELLS else 1.0
	else:
		var bounds: Rect2 = map.get_bounds()
		cells *= map.get_layout().get_size().x / bounds.size.x
	_cells = Vector2i((cells - Vector2.ONE * 0.1).ceil()).clampi(1, MOST_CELLS)
	return box.has_surface() and (box.size.z > 0.0) == (map is CityMap3D)


## The nearest stroke that fits, or else the one under the pointer.
func _stroke_near(at: Vector2) -> Stroke:
	var stroke: Stroke = Stroke.new(map, Stroke.Kind.LANDMARK, View.new(map, camera).point_at(at))
	stroke.type = _scene.resource_path.get_file().get_basename()
	var corner: Vector2i = stroke.from - _cells / 2
	var shifts: Array[Vector2i] = []
	for index: int in (2 * REACH + 1) ** 2:
		shifts.append(
			Vector2i(index % (2 * REACH + 1), index / (2 * REACH + 1)) - Vector2i.ONE * REACH
		)
	shifts.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return a.length() < b.length())
	for shift: Vector2i in shifts + [Vector2i.ZERO]:
		stroke.from = corner + shift
		stroke.to = stroke.from + _cells - Vector2i.ONE
		if stroke.find_obstacle() == "":
			break
	return stroke
