extends RefCounted
## Trees and shrubs, in metres.

const Finish := preload("res://art_source/street/finish.gd")
const Model := preload("res://art_source/model.gd")

const BLOSSOM: Color = Color(0.72, 0.52, 0.6, 1 + Finish.Kind.LEAVES)


static func tree(leaves: Color = Finish.LEAVES) -> Model:
	var trunk: PackedVector2Array = [Vector2(0.3, -0.1), Vector2(0.15, 3.6)]
	var model: Model = Model.new().lathe(Vector3.ZERO, trunk, Finish.BARK, 5)
	model.add(_clump(2.1, 3.5, leaves.lightened(0.05), 7), Model.at(Vector3(0, 4.0, 0)))
	for bough: int in 3:
		var foot: Vector3 = Vector3(1.35, 2.6 + bough * 0.4, 0).rotated(Vector3.UP, bough * 2.2)
		model.add(_clump(1.65, 2.4, leaves.darkened(0.06), 5), Model.at(foot, 1.0, bough))
	return model


static func poplar() -> Model:
	var model: Model = Model.new().post(Vector3(0, -0.1, 0), 0.18, 2.6, Finish.BARK, 5)
	model.add(_clump(1.45, 4.2, Finish.LEAVES, 6), Model.at(Vector3(0, 2.3, 0)))
	return model.add(_clump(1.05, 3.8, Finish.LEAVES, 5), Model.at(Vector3(0.15, 4.6, 0.1)))


static func pine() -> Model:
	var model: Model = Model.new().post(Vector3(0, -0.1, 0), 0.24, 2.6, Finish.BARK, 5)
	for tier: int in 4:
		var cone: PackedVector2Array = [
			Vector2(0, 0.4), Vector2(2.6 - tier * 0.5, 0), Vector2(0, 3.6 - tier * 0.2)
		]
		model.lathe(Vector3(0, 2.1 + tier * 1.7, 0), cone, Finish.HEDGE, 6, 0.1)
	return model


static func potted() -> Model:
	var pot: PackedVector2Array = [Vector2(0.2, 0), Vector2(0.3, 0.5)]
	var model: Model = Model.new().lathe(Vector3.ZERO, pot, Color("a85c3c"), 5)
	return model.add(_clump(0.33, 0.95, Finish.HEDGE, 5), Model.at(Vector3(0, 0.45, 0)))


static func _clump(radius: float, height: float, color: Color, sides: int) -> Model:
	var profile: PackedVector2Array = [
		Vector2(0, 0), Vector2(0.85, 0.17), Vector2(1, 0.52), Vector2(0.66, 0.86), Vector2(0, 1)
	]
	var size: Transform2D = Transform2D().scaled(Vector2(radius, height))
	return Model.new().lathe(Vector3.ZERO, size * profile, color, sides, 0.13)
