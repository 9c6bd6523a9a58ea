extends RefCounted
## The part of a rectangular building that stands on one cell, and the shapes that it can take.

const Model := preload("res://art_source/model.gd")
const Palette := preload("res://art_source/palette.gd")

const OUTWARD: Array[Vector3] = [Vector3.FORWARD, Vector3.RIGHT, Vector3.BACK, Vector3.LEFT]
const COURSES: int = 4
const DECK: Color = Color(0.87, 0.87, 0.88)

## The sides on which the building goes on.
var sides: int
## The gap between the cell's edge and an outer wall: north, east, south, west.
var margins: Vector4
## How far the shape reaches into the building's next cell. Sprites need it, to leave no seam.
var overlap: float


func _init(cell_sides: int, wall_margins: Vector4, seam_overlap: float = 0.0) -> void:
	sides = cell_sides
	margins = wall_margins
	overlap = seam_overlap


func is_outer(side: int) -> bool:
	return sides & (1 << side) == 0


func middle() -> Vector3:
	var corners: PackedVector3Array = _ring(Vector4.ZERO, 0.0)
	return (corners[0] + corners[2]) / 2.0


func walls(panel: Model) -> Model:
	var model: Model = Model.new()
	for side: int in 4:
		if is_outer(side):
			model.add(panel, on_wall(side))
	return model


## Takes a panel to one side's wall.
func on_wall(side: int) -> Transform3D:
	var corners: PackedVector3Array = _ring(Vector4.ZERO, 0.0)
	var right: Vector3 = corners[side]
	var left: Vector3 = corners[(side + 1) % 4]
	return Transform3D(right - left, Vector3.UP, OUTWARD[side], (left + right) / 2.0)


func floor_plan(color: Color, height: float) -> Model:
	return Model.new().face(_ring(Vector4.ZERO, height), color)


## A flat roof inside a parapet.
func flat_roof() -> Model:
	var model: Model = Model.new().face(_ring(Vector4.ZERO, 0.0), DECK, Vector3.DOWN)
	var rim: Vector4 = Vector4.ONE * 0.045
	_band(model, _ring(Vector4.ZERO, 0.0), _ring(Vector4.ZERO, 0.05), Color.WHITE)
	_band(model, _ring(Vector4.ZERO, 0.05), _ring(rim, 0.05), Color.WHITE)
	_band(model, _ring(rim, 0.05), _ring(rim * 1.3, 0.01), DECK.darkened(0.2))
	return model.face(_ring(rim * 1.3, 0.01), DECK)


## `slopes` has 1 for a side that slopes and 0 for a gable. A wide building gets a flat top.
func pitched_roof(slopes: Vector4, rise: float, eaves: float) -> Model:
	var run: Vector4 = Vector4.ZERO
	for side: int in 4:
		var opposite: int = (side + 2) % 4
		var depth: float = 1.0 - margins[side]
		run[side] = (depth - margins[opposite]) / 2.0 if is_outer(opposite) else depth
	var low: Vector4 = -Vector4.ONE * eaves
	var high: Vector4 = low + (run - low) * slopes
	var model: Model = Model.new().face(_ring(low, 0.0), DECK, Vector3.DOWN)
	_band(model, _ring(low, 0.0), _ring(low, 0.025), DECK)
	for course: int in COURSES:
		var from: float = float(course) / COURSES
		var to: float = float(course + 1) / COURSES
		var lower: PackedVector3Array = _ring(low.lerp(high, from), 0.025 + rise * from)
		var upper: PackedVector3Array = _ring(low.lerp(high, to), 0.025 + rise * to)
		_band(model, lower, upper, Color.WHITE.darkened(0.07 * (1 - course % 2)))
	return model.face(_ring(high, 0.025 + rise), Color.WHITE.darkened(0.1))


## The corners from the north-west, clockwise, with each outer side moved in by its `inset`.
func _ring(inset: Vector4, height: float) -> PackedVector3Array:
	var reach: Vector4 = Vector4.ZERO
	for side: int in 4:
		reach[side] = 0.5 - margins[side] - inset[side] if is_outer(side) else 0.5 + overlap
	return [
		Vector3(-reach.w, height, -reach.x),
		Vector3(reach.y, height, -reach.x),
		Vector3(reach.y, height, reach.z),
		Vector3(-reach.w, height, reach.z),
	]


func _band(
	model: Model, lower: PackedVector3Array, upper: PackedVector3Array, color: Color
) -> void:
	for side: int in 4:
		if is_outer(side):
			var next: int = (side + 1) % 4
			var outward: Vector3 = Vector3.UP + OUTWARD[side] * signf(upper[0].y - lower[0].y)
			model.face([lower[side], lower[next], upper[next], upper[side]], color, outward)
