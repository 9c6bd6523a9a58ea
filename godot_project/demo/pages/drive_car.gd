extends Node2D
## A car that keeps to the right-hand lane of a path through the middles of cells.

## From the road's middle, in cells.
const LANE: float = 0.15
const PAINT: Color = Color(0.9, 0.22, 0.2)
const GLASS: Color = Color(0.15, 0.22, 0.32)
const LAMP: Color = Color(1.0, 0.95, 0.7)

var cells_per_second: float = 5.0
var cell_size: float = 64.0:
	set(value):
		cell_size = value
		scale = Vector2.ONE * value / 64.0

var _lane: Curve2D = Curve2D.new()
var _driven: float = 0.0


func _process(delta: float) -> void:
	if _lane.point_count > 1 and _driven < _lane.get_baked_length():
		_driven = minf(_driven + cells_per_second * cell_size * delta, _lane.get_baked_length())
		var ahead: Vector2 = _lane.sample_baked(_driven)
		rotation = lerp_angle(rotation, position.angle_to_point(ahead), minf(delta * 20.0, 1.0))
		position = ahead


func _draw() -> void:
	_draw_box(Rect2(-19, -8, 42, 22), Color(0, 0, 0, 0.3), 7)
	_draw_box(Rect2(-21, -11, 42, 22), PAINT, 7)
	_draw_box(Rect2(-15, -8, 26, 16), GLASS, 5)
	_draw_box(Rect2(-11, -8, 15, 16), PAINT.lightened(0.2), 2)
	_draw_box(Rect2(17, -9, 3, 5), LAMP, 1)
	_draw_box(Rect2(17, 4, 3, 5), LAMP, 1)


## Sets off along `path`, and returns the line that it will take.
func drive(path: PackedVector2Array) -> PackedVector2Array:
	_lane.clear_points()
	_lane.add_point(position)
	_driven = 0.0
	# One point where each cell meets the next: the curve between them rounds the corners.
	for index: int in range(1, path.size()):
		var step: Vector2 = path[index] - path[index - 1]
		var border: Vector2 = path[index] - step / 2.0 - step.orthogonal() * LANE
		_lane.add_point(border, -step * 0.25, step * 0.25)
		if index == path.size() - 1:
			_lane.add_point(border + step / 2.0)
	return _lane.tessellate()


func _draw_box(area: Rect2, color: Color, radius: int) -> void:
	var box: StyleBoxFlat = StyleBoxFlat.new()
	box.bg_color = color
	box.set_corner_radius_all(radius)
	draw_style_box(box, area)
