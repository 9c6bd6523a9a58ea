extends RefCounted
## Shapes that run on into the neighbouring cells that a mask names: roads, shores, lawns.

const Model := preload("res://art_source/model.gd")

const FULL: int = 255
## It goes on to the north, the east and the north-east.
const CORNER: int = 19
const ARC_STEPS: int = 3

## The cross-section, from the open edge inwards, as (distance from the cell's edge, height).
var _levels: PackedVector2Array = []
## The colour of the band that ends at each level.
var _colors: PackedColorArray = []
var _roundness: float
var _wobble: float
var _is_smooth: bool = false


## `roundness` rounds outer corners, from 0 to 1, and `wobble` bends straight edges.
func _init(roundness: float = 0.0, wobble: float = 0.0) -> void:
	_roundness = roundness
	_wobble = wobble


## The 47 masks in which a corner is set only between two set sides.
static func all_masks() -> PackedInt32Array:
	var masks: PackedInt32Array = []
	for mask: int in 256:
		if (mask >> 4) & ~(mask & _turned_nibble(mask & 15, 3)) == 0:
			masks.append(mask)
	return masks


## True for one mask of each set that quarter turns make of each other.
static func is_first_turn(mask: int) -> bool:
	return mask <= mini(turned(mask, 1), mini(turned(mask, 2), turned(mask, 3)))


static func turned(mask: int, quarters: int) -> int:
	return _turned_nibble(mask & 15, quarters) | _turned_nibble(mask >> 4, quarters) << 4


static func _turned_nibble(bits: int, quarters: int) -> int:
	return (bits << quarters | bits >> (4 - quarters)) & 15


## Cuts corners at 45°, so that a staircase of cells has a straight edge.
func smoothed() -> RefCounted:
	_is_smooth = true
	return self


## Adds the next band inwards. A transparent one is left open.
func band(inset: float, color: Color, height: float = 0.0) -> void:
	_levels.append(Vector2(inset, height))
	_colors.append(color)


## The bands lie side by side and not on top of each other, so that they cannot flicker from afar.
func build(mask: int, fill: Color) -> Model:
	var model: Model = Model.new()
	if mask == FULL:
		return model.patch(Vector2.ZERO, Vector2.ONE, fill, _levels[-1].y)
	for quarters: int in 4:
		if _is_smooth and turned(CORNER, quarters) == mask:
			return _cut_corner(fill).moved(Model.turn(quarters))
		model.add(_north_east(turned(mask, (4 - quarters) % 4), fill), Model.turn(quarters))
	return model


func _cut_corner(fill: Color) -> Model:
	var line: Callable = func(level: Vector2) -> PackedVector3Array:
		return [Vector3(level.x - 0.5, level.y, -0.5), Vector3(0.5, level.y, 0.5 - level.x)]
	var outer: PackedVector3Array = line.call(Vector2(0, _levels[0].y))
	var model: Model = Model.new()
	model.face([outer[0], outer[1], Vector3(-0.5, _levels[0].y, 0.5)], _colors[0])
	for level: int in _levels.size():
		var inner: PackedVector3Array = line.call(_levels[level])
		model.face([outer[0], outer[1], inner[1], inner[0]], _colors[level])
		outer = inner
	return model.face([outer[0], outer[1], Vector3(0.5, _levels[-1].y, -0.5)], fill)


func _north_east(mask: int, fill: Color) -> Model:
	var model: Model = Model.new()
	var outer: PackedVector3Array = _edge(mask, Vector2(0, _levels[0].y), 0.0)
	for level: int in _levels.size():
		var inner: PackedVector3Array = _edge(mask, _levels[level], _roundness)
		for index: int in inner.size() - 1 if _colors[level].a > 0.0 else 0:
			var along: Vector3 = (inner[index + 1] - inner[index]).normalized()
			var rise: float = inner[index].y - outer[index].y
			var outward: Vector3 = Vector3.UP * 0.1 + along.cross(Vector3.DOWN) * signf(rise)
			var corners: PackedVector3Array = [
				outer[index], outer[index + 1], inner[index + 1], inner[index]
			]
			model.face(corners, _colors[level], outward)
		outer = inner
	var height: float = _levels[-1].y
	var middle: PackedVector3Array = [Vector3(0, height, 0)]
	if mask & 1:
		middle.append(Vector3(0, height, -0.5))
	middle.append_array(outer if not outer.is_empty() else [Vector3(0.5, height, -0.5)])
	if mask & 2:
		middle.append(Vector3(0.5, height, 0))
	return model.face(middle, fill)


## The shape's outline in the north-east quarter of the cell, clockwise.
func _edge(mask: int, level: Vector2, roundness: float) -> PackedVector3Array:
	var reach: float = 0.5 - level.x
	var bent: float = reach + (_wobble if level.x > 0.0 else 0.0)
	var path: PackedVector2Array = []
	match mask & 19:
		0:
			var radius: float = reach * roundness
			path = _arc(Vector2(reach - radius, radius - reach), radius, -PI / 2, 0.0)
			path.insert(0, Vector2(0, -reach))
			path.append(Vector2(reach, 0))
		1:
			path = [Vector2(reach, -0.5), Vector2(bent, -0.25), Vector2(reach, 0)]
		2:
			path = [Vector2(0, -reach), Vector2(0.25, -bent), Vector2(0.5, -reach)]
		3:
			path = _arc(Vector2(0.5, -0.5), level.x, PI, PI / 2)
			for step: int in range(1, ARC_STEPS) if _is_smooth else []:
				path[step] = path[0].lerp(path[-1], float(step) / ARC_STEPS)
	if path.size() == 3 and _wobble == 0.0:
		path.remove_at(1)
	var edge: PackedVector3Array = []
	for point: Vector2 in path:
		edge.append(Model.lifted(point, level.y))
	return edge


func _arc(middle: Vector2, radius: float, from: float, to: float) -> PackedVector2Array:
	var path: PackedVector2Array = []
	for step: int in ARC_STEPS + 1:
		path.append(middle + Vector2.from_angle(lerpf(from, to, float(step) / ARC_STEPS)) * radius)
	return path
