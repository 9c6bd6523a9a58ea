extends RefCounted
## Flat-coloured triangles, from which a mesh or a sprite is made.
##
## One unit is a cell. The origin is the middle of the cell's floor, and the front looks south (+Z).

const Model := preload("res://art_source/model.gd")

## The gap between a surface and what is painted on it.
const COAT: float = 0.006

## Three points a triangle, clockwise as seen from outside.
var points: PackedVector3Array = []
## One colour a triangle.
var colors: PackedColorArray = []
## The same before any tint, by which glass can be told from a wall.
var plain_colors: PackedColorArray = []


static func lifted(point: Vector2, height: float) -> Vector3:
	return Vector3(point.x, height, point.y)


## Quarter turns clockwise, as seen from above.
static func turn(quarters: int) -> Transform3D:
	return Transform3D(Basis(Vector3.UP, -quarters * PI / 2.0), Vector3.ZERO)


static func at(place: Vector3, size: float = 1.0, angle: float = 0.0) -> Transform3D:
	return Transform3D(Basis(Vector3.UP, angle).scaled(Vector3.ONE * size), place)


func add(other: Model, transform: Transform3D = Transform3D.IDENTITY) -> Model:
	points.append_array(transform * other.points)
	colors.append_array(other.colors)
	plain_colors.append_array(other.plain_colors)
	return self


func moved(transform: Transform3D) -> Model:
	return Model.new().add(self, transform)


func tinted(tint: Color) -> Model:
	var copy: Model = Model.new().add(self)
	for index: int in colors.size():
		copy.colors[index] *= tint
	return copy


func fingerprint() -> int:
	return hash([points, colors])


func normal(triangle: int) -> Vector3:
	var first: Vector3 = points[triangle * 3]
	return (points[triangle * 3 + 2] - first).cross(points[triangle * 3 + 1] - first).normalized()


## A fan from the first corner, wound so that it is seen from `outward`.
func face(corners: PackedVector3Array, color: Color, outward: Vector3 = Vector3.UP) -> Model:
	for index: int in range(1, corners.size() - 1):
		var second: Vector3 = corners[index]
		var third: Vector3 = corners[index + 1]
		var area: Vector3 = (third - corners[0]).cross(second - corners[0])
		if area.length() > 1e-7:
			var clockwise: bool = area.dot(outward) > 0.0
			points.append_array(
				[corners[0], second, third] if clockwise else [corners[0], third, second]
			)
			colors.append(color)
			plain_colors.append(color)
	return self


## A level rectangle.
func patch(middle: Vector2, size: Vector2, color: Color, height: float = 0.0) -> Model:
	var corners: PackedVector3Array = []
	for corner: Vector2 in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
		corners.append(lifted(middle + corner * size / 2.0, height))
	return face(corners, color)


## An upright rectangle that looks south, given by the middle of its lower edge.
func pane(foot: Vector3, size: Vector2, color: Color) -> Model:
	var half: Vector3 = Vector3(size.x / 2.0, 0, 0)
	var up: Vector3 = Vector3(0, size.y, 0)
	return face([foot - half, foot + half, foot + half + up, foot - half + up], color, Vector3.BACK)


func disc(
	middle: Vector2, radius: float, color: Color, height: float = COAT, sides: int = 10
) -> Model:
	var corners: PackedVector3Array = []
	for side: int in sides:
		corners.append(lifted(middle + Vector2.from_angle(TAU * side / sides) * radius, height))
	return face(corners, color)


## A level line through `path`.
func stroke(path: PackedVector2Array, width: float, color: Color, height: float = COAT) -> Model:
	for index: int in path.size() - 1:
		var across: Vector2 = (path[index + 1] - path[index]).normalized().orthogonal() * width / 2
		var corners: PackedVector3Array = [
			lifted(path[index] - across, height),
			lifted(path[index] + across, height),
			lifted(path[index + 1] + across, height),
			lifted(path[index + 1] - across, height),
		]
		face(corners, color)
	return self


## A box without a bottom, standing on `foot`.
func box(foot: Vector3, size: Vector3, color: Color) -> Model:
	var block: Model = Model.new().patch(Vector2.ZERO, Vector2.ONE, color, 1.0)
	var side: Model = Model.new().pane(Vector3(0, 0, 0.5), Vector2.ONE, color)
	for quarters: int in 4:
		block.add(side, turn(quarters))
	return add(block, Transform3D(Basis.from_scale(size), foot))


## A solid of revolution. `profile` holds (radius, height) from the bottom up, and `roughness`
## pushes the corners in and out, for stone and foliage.
func lathe(
	foot: Vector3, profile: PackedVector2Array, color: Color, sides: int = 6, roughness: float = 0.0
) -> Model:
	var rings: Array[PackedVector3Array] = []
	for level: Vector2 in profile:
		var ring: PackedVector3Array = []
		for side: int in sides:
			var bump: float = 1.0 + roughness * sin(side * 12.9 + level.y * 78.2)
			var spoke: Vector2 = Vector2.from_angle(TAU * (side + 0.5) / sides) * level.x * bump
			ring.append(foot + lifted(spoke, level.y))
		rings.append(ring)
	for level: int in rings.size() - 1:
		var low: PackedVector3Array = rings[level]
		var high: PackedVector3Array = rings[level + 1]
		var slope: Vector2 = (profile[level + 1] - profile[level]).orthogonal()
		for side: int in sides:
			var next: int = (side + 1) % sides
			var outward: Vector3 = lifted(
				Vector2.from_angle(TAU * (side + 1) / sides) * slope.x, slope.y
			)
			face([low[side], low[next], high[next], high[side]], color, outward)
	return face(rings[-1], color)


func post(foot: Vector3, radius: float, height: float, color: Color, sides: int = 4) -> Model:
	return lathe(foot, [Vector2(radius, 0), Vector2(radius, height)], color, sides)


## A faceted ball that rests on `foot`.
func ball(foot: Vector3, radius: float, height: float, color: Color, sides: int = 7) -> Model:
	var profile: PackedVector2Array = [
		Vector2(0.55, 0), Vector2(1, 0.32), Vector2(0.88, 0.7), Vector2(0.45, 0.95), Vector2(0, 1)
	]
	return lathe(foot, Transform2D().scaled(Vector2(radius, height)) * profile, color, sides, 0.06)
