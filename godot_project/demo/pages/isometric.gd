extends "res://demo/pages/town_page.gd"
## The isometric city. Clicking a building shows what it is.

const THEME_PATH: String = "res://addons/city_generator/themes/isometric.tres"

var _city: CityMap2D = CityMap2D.new()
var _marker: Polygon2D = Polygon2D.new()
var _camera: PanZoomCamera


func _ready() -> void:
	_city.city_theme = load(THEME_PATH)
	_marker.color = HIGHLIGHT
	_marker.z_index = 1
	_city.add_child(_marker)
	_camera = add_camera_2d()
	_camera.clicked.connect(_on_clicked)
	open(_city, "suburb", 32)


func _frame() -> void:
	_camera.frame(_city.get_bounds())


func _mark(cells: Rect2i, height: float) -> void:
	_marker.polygon = _silhouette(cells, height) if cells.has_area() else PackedVector2Array()


func _on_clicked(point: Vector2) -> void:
	# The building in front is the one whose wall stands lowest in the pointer's column.
	var measure: Callable = func(cells: Rect2i, height: float) -> float:
		var outline: PackedVector2Array = _silhouette(cells, height)
		if not Geometry2D.is_point_in_polygon(point, outline):
			return INF
		var side: Vector2 = outline[0] if point.x > outline[1].x else outline[2]
		return -remap(point.x, side.x, outline[1].x, side.y, outline[1].y)
	select(nearest_building(measure))


## Right, front and left on the ground, then left, back and right on the roof.
func _silhouette(cells: Rect2i, height: float) -> PackedVector2Array:
	var right: Vector2 = _top_of(Vector2i(cells.end.x, cells.position.y))
	var left: Vector2 = _top_of(Vector2i(cells.position.x, cells.end.y))
	var up: Vector2 = Vector2.UP * height
	return [right, _top_of(cells.end), left, left + up, _top_of(cells.position) + up, right + up]


func _top_of(cell: Vector2i) -> Vector2:
	return (_city.cell_to_world(cell) + _city.cell_to_world(cell - Vector2i.ONE)) / 2.0
