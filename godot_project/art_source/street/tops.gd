extends RefCounted
## Roofs for ten metres by ten, which are stretched over a building. A ridge runs east to west.

const Finish := preload("res://art_source/street/finish.gd")
const Model := preload("res://art_source/model.gd")

const FELT: Color = Color(0.44, 0.44, 0.46, 1 + Finish.Kind.ASPHALT)
const CHIMNEY: Color = Color(0.6, 0.36, 0.28, 1 + Finish.Kind.COBBLES)
const BOARDS: Color = Color(0.87, 0.83, 0.74, 1 + Finish.Kind.RIBS)
const COPPER: Color = Color("5fa590")


static func none() -> Model:
	var model: Model = _rings([Vector2(4.9, 0), Vector2(5.15, 0), Vector2(5.2, 0.4)], Finish.TRIM)
	model.add(_rings([Vector2(5.2, 0.4), Vector2(4.85, 0.55), Vector2(4.85, 0.1)], Finish.TRIM))
	return model.patch(Vector2.ZERO, Vector2.ONE * 9.7, FELT, 0.1)


static func plant() -> Model:
	var louvres: Color = Finish.of(Finish.STEEL, Finish.Kind.RIBS)
	var model: Model = none().box(Vector3(-1.2, 0, -0.6), Vector3(3.4, 2.8, 2.8), Finish.CONCRETE)
	for z: float in [-1.5, 0.2, 1.9]:
		model.box(Vector3(2.4, 0, z), Vector3(1.2, 1.3, 0.9), louvres)
	return model


static func crown() -> Model:
	var louvres: Color = Finish.of(Finish.STEEL, Finish.Kind.RIBS)
	var model: Model = none().box(Vector3.ZERO, Vector3(7.4, 3.6, 7.4), louvres)
	model.box(Vector3(0, 3.6, 0), Vector3(7.5, 0.4, 7.5), Finish.LAMP)
	model.box(Vector3(0, 4.0, 0), Vector3(4, 3, 4), Finish.CONCRETE)
	model.lathe(Vector3(0, 7, 0), [Vector2(0.2, 0), Vector2(0.04, 11)], Finish.STEEL, 4)
	return model.post(Vector3(0, 18, 0), 0.12, 0.5, Finish.of(Color("ff2a1a"), Finish.Kind.LAMP))


static func mansard() -> Model:
	var model: Model = none()
	model.add(_rings([Vector2(4.9, 0.4), Vector2(4.2, 3.0), Vector2(0, 4.0)], Finish.TILES))
	var dormer: Model = Model.new().box(Vector3(0, 0.6, 4.45), Vector3(0.9, 1.7, 0.8), Finish.TRIM)
	dormer.pane(Vector3(0, 0.8, 4.87), Vector2(0.8, 1.4), Finish.SASH)
	for quarters: int in 4:
		for x: float in [-2.0, 2.0]:
			model.add(dormer, Model.turn(quarters) * Model.at(Vector3(x, 0, 0)))
	return model.box(Vector3(-2.6, 3, 0), Vector3(0.45, 2.0, 1.6), CHIMNEY)


static func low_hip() -> Model:
	return Finish.scaled(_pitched(3.4, 2.0), Vector3(0.94, 1, 0.94))


static func hip() -> Model:
	return _pitched(3.4, 2.0)


static func gable() -> Model:
	return _pitched(4.2, 5.5)


static func half_hip() -> Model:
	var model: Model = _pitched(4.6, 4.0)
	for side: int in [0, 2]:
		var dormer: Model = Model.new().box(Vector3(0, 0.8, 3), Vector3(2.2, 1.9, 2.6), BOARDS)
		dormer.pane(Vector3(0, 1.3, 4.34), Vector2(1.4, 1.28), Finish.SASH)
		dormer.add(Finish.block(Vector3(0, 2.7, 3.1), Vector3(2.6, 0.16, 2.9), Finish.TILES))
		model.add(dormer, Model.turn(side))
	return model


static func sawtooth() -> Model:
	var model: Model = Model.new()
	for tooth: int in 4:
		var x: float = tooth * 2.5 - 5.0
		var front: PackedVector3Array = [
			Vector3(x, 0, 5), Vector3(x + 2.5, 2.8, 5), Vector3(x + 2.5, 0, 5)
		]
		var back: PackedVector3Array = Model.at(Vector3(0, 0, -10)) * front
		model.face(front, CHIMNEY, Vector3.BACK).face(back, CHIMNEY, Vector3.FORWARD)
		model.face([front[0], front[1], back[1], back[0]], Finish.TILES)
		model.face([front[1], front[2], back[2], back[1]], Finish.WORKS_GLASS, Vector3.RIGHT)
	return model


static func stacks() -> Model:
	var model: Model = plant()
	for x: float in [-3.4, -2.0]:
		model.lathe(Vector3(x, 0, 3), [Vector2(0.4, 0), Vector2(0.27, 13)], CHIMNEY, 8)
		model.post(Vector3(x, 13, 3), 0.3, 1.0, Finish.TRIM, 8)
	return model


static func dome() -> Model:
	var model: Model = none().add(_rings([Vector2(4.9, 0.4), Vector2(1.7, 2.6)], Finish.TILES))
	model.post(Vector3(0, 2, 0), 2.1, 5.0, Finish.SANDSTONE, 8)
	for quarters: int in 4:
		var window: Model = Model.new().pane(Vector3(0, 3.6, 1.97), Vector2(0.8, 2.6), Finish.SASH)
		model.add(window, Model.turn(quarters))
	var cupola: PackedVector2Array = [
		Vector2(2.0, -0.3),
		Vector2(2.3, 0),
		Vector2(2.05, 1.8),
		Vector2(1.4, 3.6),
		Vector2(0.4, 4.8),
		Vector2(0.3, 6.4),
		Vector2(0, 9),
	]
	return model.lathe(Vector3(0, 7, 0), cupola, COPPER, 12)


## `ridge` is half the length of the ridge. At its longest, the ends are gables.
static func _pitched(rise: float, ridge: float) -> Model:
	var eaves: float = 5.5
	var model: Model = _rings(
		[Vector2(4.4, 0), Vector2(eaves, 0), Vector2(eaves, 0.2)], Finish.TRIM
	)
	var half: Model = Model.new()
	var top: PackedVector3Array = [Vector3(ridge, rise, 0), Vector3(-ridge, rise, 0)]
	var low: PackedVector3Array = [Vector3(-eaves, 0.2, eaves), Vector3(eaves, 0.2, eaves)]
	half.face(low + top, Finish.TILES, Vector3.BACK)
	var end: PackedVector3Array = [low[1], Vector3(eaves, 0.2, -eaves), top[0]]
	half.face(end, BOARDS if ridge == eaves else Finish.TILES, Vector3.RIGHT)
	if ridge == eaves:
		var loft: Model = Model.new().pane(Vector3(0, 0.9, 5.56), Vector2(1.4, 1.4), Finish.SASH)
		half.add(loft, Model.turn(-1))
	model.add(half).add(half, Model.turn(2))
	model.box(Vector3(1.6, 1.5, -1.4), Vector3(0.9, rise - 0.8, 0.8), CHIMNEY)
	return model.box(Vector3(1.6, rise + 0.7, -1.4), Vector3(1.05, 0.14, 0.95), Finish.TRIM)


## Square rings, each given by half its side and its height.
static func _rings(profile: PackedVector2Array, color: Color) -> Model:
	var side: Model = Model.new()
	for level: int in profile.size() - 1:
		var low: Vector2 = profile[level]
		var high: Vector2 = profile[level + 1]
		var corners: PackedVector3Array = [
			Vector3(-low.x, low.y, low.x),
			Vector3(low.x, low.y, low.x),
			Vector3(high.x, high.y, high.x),
			Vector3(-high.x, high.y, high.x),
		]
		side.face(corners, color, Vector3(0, low.x - high.x, high.y - low.y))
	var model: Model = Model.new()
	for quarters: int in 4:
		model.add(side, Model.turn(quarters))
	return model
