extends RefCounted
## Plants and stones.

const Model := preload("res://art_source/model.gd")
const Palette := preload("res://art_source/palette.gd")

const SNOW_LINE: float = 1.2


static func tree(leaf: Color = Palette.LEAF) -> Model:
	var model: Model = Model.new().post(Vector3.ZERO, 0.075, 0.26, Palette.BARK, 5)
	model.ball(Vector3(0, 0.22, 0), 0.34, 0.46, leaf)
	return model.ball(Vector3(-0.04, 0.52, 0.02), 0.21, 0.28, leaf.lightened(0.14), 6)


static func pine() -> Model:
	var model: Model = Model.new().post(Vector3.ZERO, 0.07, 0.18, Palette.BARK, 5)
	for tier: int in 3:
		var radius: float = 0.37 - tier * 0.085
		var cone: PackedVector2Array = [Vector2(radius, 0), Vector2(0, 0.5 - tier * 0.04)]
		model.lathe(Vector3(0, 0.16 + tier * 0.22, 0), cone, Palette.PINE.lightened(tier * 0.09), 7)
	return model


static func stone(radius: float, height: float, color: Color) -> Model:
	var profile: PackedVector2Array = [
		Vector2(radius * 0.92, 0),
		Vector2(radius, height * 0.35),
		Vector2(radius * 0.78, height * 0.8),
		Vector2(radius * 0.42, height),
	]
	return Model.new().lathe(Vector3.ZERO, profile, color, 7, 0.09)


static func peak(radius: float, height: float) -> Model:
	var shoulder: Vector2 = Vector2(radius * 0.42, height * 0.58)
	var slope: PackedVector2Array = [
		Vector2(radius, 0), Vector2(radius * 0.7, height * 0.28), shoulder
	]
	var model: Model = Model.new().lathe(Vector3.ZERO, slope, Palette.CRAG, 5, 0.12)
	var cap: Color = Palette.SNOW if height >= SNOW_LINE else Palette.CRAG.lightened(0.15)
	return model.lathe(Vector3.ZERO, [shoulder, Vector2(0, height)], cap, 5, 0.12)


## A fan of blades. They lean back, so that they show from above as well as from the side.
static func tuft(size: float, color: Color) -> Model:
	var model: Model = Model.new()
	for blade: int in [-1, 1, 0]:
		var foot: Vector3 = Vector3(blade * 0.2, 0, 0.04 - absi(blade) * 0.04)
		var tip: Vector3 = Vector3(blade * 0.55, 1.0 - absi(blade) * 0.25, -0.35)
		var corners: PackedVector3Array = [
			foot + Vector3.LEFT * 0.24, foot + Vector3.RIGHT * 0.24, tip
		]
		model.face(corners, color.lightened(0.16 if blade == 0 else 0.0), Vector3.BACK)
		model.face(corners, color, Vector3.FORWARD)
	return model.moved(Model.at(Vector3.ZERO, size))


static func flower(color: Color) -> Model:
	var model: Model = Model.new()
	for petal: int in 4:
		model.disc(Vector2.from_angle(petal * PI / 2.0 + 0.6) * 0.042, 0.036, color, 0.02, 5)
	return model.disc(Vector2.ZERO, 0.026, Palette.YELLOW, 0.03, 5)
