extends RefCounted
## The landmarks of a route map, two cells a side.

const Art := preload("res://art_source/art.gd")
const Model := preload("res://art_source/model.gd")
const Palette := preload("res://art_source/palette.gd")
const Shell := preload("res://art_source/models/shell.gd")
const Walls := preload("res://art_source/models/walls.gd")

const SIGN_FOOT: Vector3 = Vector3(0, 0.62, 0.93)


static func all() -> Array[Art]:
	var heart: PackedVector2Array = [
		Vector2(0, 0.05),
		Vector2(0.15, 0.21),
		Vector2(0.14, 0.29),
		Vector2(0.07, 0.32),
		Vector2(0, 0.26),
	]
	var bag: PackedVector2Array = [
		Vector2(0, 0.06),
		Vector2(0.14, 0.06),
		Vector2(0.11, 0.24),
		Vector2(0.06, 0.24),
		Vector2(0.04, 0.32),
		Vector2(0, 0.32),
	]
	return [
		Art.new(&"healing_centre", _hall(Palette.RED, heart)),
		Art.new(&"shop", _hall(Palette.BLUE, bag)),
	]


## `emblem` is the right half of the picture on the sign.
static func _hall(color: Color, emblem: PackedVector2Array) -> Model:
	var shell: Shell = Shell.new(0, Vector4(0.24, 0.07, 0.09, 0.07))
	var wall: Model = Walls.cottage(Walls.GROUND_HEIGHT).tinted(Palette.WHITE)
	wall.pane(Vector3(0, 0, Model.COAT * 2), Vector2(1, 0.06), color.darkened(0.2))
	var hall: Model = shell.walls(wall).add(
		Walls.door(0.22, Palette.GLASS_LIGHT, color), shell.on_wall(2)
	)
	var roof: Model = shell.pitched_roof(Vector4.ONE * 0.6, 0.18, 0.04).tinted(
		color.lightened(0.08)
	)
	hall.add(roof, Model.at(Vector3(0, Walls.GROUND_HEIGHT, 0)))
	var model: Model = hall.moved(Transform3D(Basis.from_scale(Vector3(2, 1.6, 2)), Vector3.ZERO))
	model.box(SIGN_FOOT - Vector3(0, 0, 0.1), Vector3(0.48, 0.38, 0.19), Palette.WHITE)
	for side: int in [-1, 1]:
		var half: PackedVector3Array = []
		for point: Vector2 in emblem:
			half.append(SIGN_FOOT + Vector3(point.x * side, point.y, Model.COAT))
		model.face(half, color, Vector3.BACK)
	return model
