extends RefCounted
## The town wall and the landmarks of the presets, which all themes share. They are modelled in
## metres, look south, and are handed out in cells.

const Art := preload("res://art_source/art.gd")
const Finish := preload("res://art_source/street/finish.gd")
const Model := preload("res://art_source/model.gd")
const Timber := preload("res://art_source/old/timber.gd")

const STONE: Color = Timber.STONE
const DARK: Color = Color(0.13, 0.12, 0.13)
const BANNER: Color = Color(0.7, 0.16, 0.14)
## Walls reach this far down, so that they stand on a slope.
const FOOTING: float = 1.0
const CLOTHS: PackedColorArray = ["b5382c", "35629c", "d8ac3a", "4c8248"]


static func landmarks() -> Array[Art]:
	return _in_cells(
		[
			Art.new(&"castle", _castle()).covering(5, 5),
			Art.new(&"church", _church()).covering(3, 4),
			Art.new(&"market", _market()).covering(3, 2),
			Art.new(&"mill", _mill()).covering(2, 2),
			Art.new(&"ruin", _ruin()).covering(2, 2),
			Art.new(&"farmstead", _farmstead()).covering(3, 3),
			Art.new(&"petrol_station", _petrol_station()).covering(3, 2),
		]
	)


## The wall runs from west to east, and a road leads through the gate from north to south.
static func town_wall() -> Array[Art]:
	return _in_cells(
		[
			Art.new(&"town_wall", _curtain(10.0, 7.5), 10),
			Art.new(&"town_tower", _tower(5.3, 11.0, false)),
			Art.new(&"town_tower", _tower(5.3, 10.0, true)),
			Art.new(&"town_gate", _gate()),
			Art.new(&"town_gate_shut", _gate().add(_doors()).add(_doors(), Model.turn(2))),
		]
	)


static func props() -> Array[Art]:
	var all: Array[Art] = [Art.new(&"well", well())]
	for cloth: Color in CLOTHS:
		all.append(Art.new(&"stall", _stall(cloth)))
	return _in_cells(all)


static func well() -> Model:
	var rim: PackedVector2Array = [
		Vector2(1.2, -0.2), Vector2(1.2, 0.9), Vector2(0.9, 0.9), Vector2(0.9, 0.5)
	]
	var model: Model = Model.new().lathe(Vector3.ZERO, rim, STONE, 8)
	model.disc(Vector2.ZERO, 0.9, Finish.WATER, 0.6, 8)
	for x: float in [-1.05, 1.05]:
		model.box(Vector3(x, 0.9, 0), Vector3(0.18, 1.7, 0.18), Timber.BEAM)
	model.box(Vector3(0, 1.8, 0), Vector3(2.1, 0.16, 0.16), Timber.PLANKS)
	var cover: Model = Timber.roof(Vector2(1.5, 2.2), 0.7, Timber.RED_TILES, Timber.PLANKS)
	return model.add(cover, Model.at(Vector3.UP * 2.6) * Model.turn(1))


## A model for a theme of plain colours.
static func plain(model: Model) -> Model:
	return Finish.recolored(
		model, func(color: Color) -> Color: return Color(color * 1.12, 1).clamp()
	)


static func _in_cells(all: Array[Art]) -> Array[Art]:
	for art: Art in all:
		art.model = Finish.in_cells(art.model)
	return all


static func _block(x: float, z: float, size: Vector3, color: Color = STONE) -> Model:
	return Model.new().box(Vector3(x, -FOOTING, z), size + Vector3.UP * FOOTING, color)


static func _merlons(length: float, height: float, z: float) -> Model:
	var model: Model = Model.new().box(
		Vector3(0, height - 0.5, z), Vector3(length, 1.2, 0.7), STONE
	)
	var count: int = roundi(length / 2.5)
	for merlon: int in count:
		var x: float = (merlon + 0.5) * length / count - length / 2.0
		model.box(Vector3(x, height + 0.7, z), Vector3(1.4, 1.0, 0.7), STONE.lightened(0.06))
	return model


static func _curtain(length: float, height: float, depth: float = 5.0) -> Model:
	var model: Model = _block(0, 0, Vector3(length, height, depth), STONE.darkened(0.08))
	for side: int in [-1, 1]:
		model.add(_merlons(length, height, side * (depth / 2.0 - 0.15)))
	return model


static func _keep(size: Vector3) -> Model:
	var model: Model = _block(0, 0, size)
	for side: int in 4:
		var length: float = size.z if side % 2 else size.x
		var reach: float = (size.x if side % 2 else size.z) / 2.0
		var face: Model = _merlons(length + 0.6, size.y, reach)
		for x: float in [-length / 5.0, length / 5.0]:
			face.add(
				Timber.arch(Vector3(x, size.y - 3.6, reach + 0.05), Vector2(0.8, 2), Timber.WINDOW)
			)
		model.add(face, Model.turn(side))
	return model


static func _tower(radius: float, height: float, has_roof: bool) -> Model:
	var shaft: PackedVector2Array = [
		Vector2(radius + 0.3, -FOOTING),
		Vector2(radius - 0.3, height - 2.0),
		Vector2(radius + 0.2, height - 1.4),
		Vector2(radius + 0.2, height),
	]
	var model: Model = Model.new().lathe(Vector3.ZERO, shaft, STONE, 8)
	for side: int in 8:
		var part: Model = Model.new()
		part.pane(Vector3(0, height - 4.6, radius * 0.925 - 0.08), Vector2(0.35, 1.4), DARK)
		if not has_roof:
			part.box(
				Vector3(0, height, radius * 0.92 - 0.2), Vector3(radius * 0.45, 1.2, 0.7), STONE
			)
		model.add(part, Model.at(Vector3.ZERO, 1.0, side * TAU / 8.0))
	if has_roof:
		var cone: PackedVector2Array = [
			Vector2(0, 0),
			Vector2(radius + 0.9, 0),
			Vector2(radius * 0.5, 2.6),
			Vector2(0, radius * 1.5)
		]
		model.lathe(Vector3.UP * height, cone, Timber.RED_TILES, 8)
	return model


static func _flag(foot: Vector3) -> Model:
	var cloth: Model = Model.new().box(Vector3(1.2, 3.2, 0), Vector3(2.4, 1.5, 0.08), BANNER)
	return cloth.post(Vector3.ZERO, 0.12, 4.8, Timber.BEAM).moved(Model.at(foot))


## The opening is as wide as the lanes.
static func _gate() -> Model:
	var model: Model = Finish.block(Vector3(0, 6.0, 0), Vector3(7.0, 5.0, 7.0), STONE)
	for side: int in [-1, 1]:
		model.add(_block(side * 4.9, 0, Vector3(3.0, 11.0, 8.0), STONE.lightened(0.04)))
		var face: Model = Model.new()
		for x: float in [-1.0, 1.0]:
			var corner: PackedVector3Array = [
				Vector3(x * 3.4, 6, 0),
				Vector3(x * 0.9, 6, 0),
				Vector3(x * 2.6, 5.2, 0),
				Vector3(x * 3.4, 3.8, 0)
			]
			face.face(corner, STONE, Vector3.BACK).face(corner, STONE, Vector3.FORWARD)
			face.pane(Vector3(x * 4.9, 5.0, 0.56), Vector2(1.4, 4.2), BANNER)
			face.box(Vector3(x * 3.9, 2.8, 0.7), Vector3(0.3, 0.45, 0.3), Finish.LAMP)
			face.add(Timber.arch(Vector3(x * 1.3, 8, 0.05), Vector2(0.7, 1.6), Timber.WINDOW))
		model.add(face, Model.turn(side + 1) * Model.at(Vector3(0, 0, 3.5)))
	var cover: Model = Timber.roof(Vector2(8.4, 13.0), 4.6, Timber.RED_TILES, STONE, 3.0)
	return model.add(cover, Model.at(Vector3.UP * 11.0) * Model.turn(1))


## The bar before them shows from above too, where the roof hides the doors.
static func _doors() -> Model:
	var model: Model = _block(0, 3.2, Vector3(7.0, 6.0, 0.3), Timber.PLANKS)
	model.pane(Vector3(0, 0, 3.37), Vector2(0.14, 6.0), DARK)
	for height: float in [0.9, 2.6, 4.3]:
		model.pane(Vector3(0, height, 3.38), Vector2(7.0, 0.25), DARK)
	for x: float in [-2.9, 2.9]:
		model.add(_block(x, 4.7, Vector3(0.5, 1.5, 0.5), Timber.BEAM))
	return model.box(Vector3(0, 0.9, 4.7), Vector3(6.6, 0.4, 0.56), BANNER)


static func _castle() -> Model:
	var model: Model = Model.new().patch(Vector2.ZERO, Vector2.ONE * 40, Finish.COBBLES, 0.1)
	for side: int in 4:
		model.add(_curtain(38, 9, 3.5), Model.turn(side) * Model.at(Vector3(0, 0, 19.5)))
		model.add(_tower(4.6, 15, true), Model.turn(side) * Model.at(Vector3(19.3, 0, 19.3)))
	model.add(_keep(Vector3(11, 13, 7)), Model.at(Vector3(0, 0, 20.5)))
	model.add(Timber.arch(Vector3(0, 0, 24.05), Vector2(5.4, 6.6), STONE.darkened(0.3)))
	model.add(Timber.arch(Vector3(0, 0, 24.1), Vector2(4.2, 5.8), Timber.PLANKS))
	model.add(_keep(Vector3(16, 24, 14)), Model.at(Vector3(-5, 0, -7)))
	model.add(_tower(3.2, 29, true), Model.at(Vector3(3, 0, 0))).add(_flag(Vector3(-7, 24, -8)))
	return model.add(Timber.house(Vector2(8, 20), 3, Timber.SLATES), Model.at(Vector3(12, 0, -3)))


static func _church() -> Model:
	var stone: Color = Finish.SANDSTONE
	var model: Model = _block(0, -3, Vector3(13, 10, 28), stone).add(
		_block(0, -8, Vector3(26, 9, 9), stone)
	)
	model.add(Timber.roof(Vector2(13, 28), 8, Timber.SLATES, stone), Model.at(Vector3(0, 10, -3)))
	var transept: Model = Timber.roof(Vector2(9, 26), 6, Timber.SLATES, stone)
	model.add(transept, Model.at(Vector3(0, 9, -8)) * Model.turn(1))
	model.add(_block(0, 14, Vector3(8.5, 23, 8.5), stone))
	var spire: PackedVector2Array = [
		Vector2(0, 0), Vector2(6.6, 0), Vector2(3.6, 3), Vector2(0, 15)
	]
	model.lathe(Vector3(0, 23, 14), spire, Timber.SLATES, 4)
	for size: Vector3 in [Vector3(0.3, 2.6, 0.3), Vector3(1.5, 0.3, 0.3)]:
		model.box(Vector3(0, 39 - size.y / 2.0, 14), size, Color("d9b648"))
	var belfry: Model = Timber.arch(Vector3(0, 17, 4.3), Vector2(2.2, 4.4), DARK)
	for side: int in 4:
		model.add(belfry, Model.at(Vector3(0, 0, 14)) * Model.turn(side))
	model.add(Timber.arch(Vector3(0, 0, 18.3), Vector2(4.2, 5.8), stone.darkened(0.25)))
	model.add(Timber.arch(Vector3(0, 0, 18.36), Vector2(3, 5), Timber.PLANKS))
	var light: Model = Timber.arch(Vector3(0, 3.4, 0.05), Vector2(1.6, 5), Timber.WINDOW)
	model.add(light, Model.at(Vector3(0, 5, 18.25)))
	for side: int in [-1, 1]:
		model.add(light, Model.at(Vector3(side * 10, 0, -3.5)))
		model.add(light, Model.at(Vector3(side * 13, 0, -8), 1.2, side * PI / 2.0))
		for z: float in [-1.0, 3.5, 8.0]:
			model.add(light, Model.at(Vector3(side * 6.5, 0, z), 1.0, side * PI / 2.0))
			model.add(_block(side * 7.1, z + 2.25, Vector3(1.4, 7, 0.9), stone.darkened(0.08)))
			model.add(_block(side * 11.5, z + 6, Vector3(0.8, 1.1, 0.25)))
	return model


static func _stall(cloth: Color) -> Model:
	var model: Model = Model.new().box(Vector3(0, 0, 0.6), Vector3(3.2, 0.9, 1.0), Timber.PLANKS)
	for stripe: int in 6:
		var tilt: Transform3D = Transform3D(Basis(Vector3.RIGHT, 0.25), Vector3(0, 2.45, 0))
		var color: Color = cloth if stripe % 2 else Color("ece2c8")
		model.add(
			Finish.block(Vector3(stripe * 0.6 - 1.5, 0, 0), Vector3(0.6, 0.06, 3), color), tilt
		)
	for corner: int in 4:
		var foot: Vector3 = Vector3(1.6 if corner % 2 else -1.6, 0, 1.2 if corner < 2 else -1.2)
		model.post(foot, 0.08, 2.45 - foot.z * 0.25, Timber.BEAM)
		var goods: Color = [Color("c8452e"), Color("8fb03c"), Color("e0b060"), Color("e08a30")][corner]
		model.ball(Vector3(corner * 0.75 - 1.1, 0.85, 0.6), 0.32, 0.3, goods, 5)
	return model


static func _market() -> Model:
	var model: Model = Model.new().patch(Vector2.ZERO, Vector2(30, 20), Finish.COBBLES, 0.03)
	for index: int in 9:
		var place: Vector3 = Vector3(index % 5 * 5.6 - 11.2, 0, -5.5)
		place += Vector3(2.8, 0, 9.5) if index > 4 else Vector3.ZERO
		model.add(_stall(CLOTHS[index % 4]), Model.at(place, 1.15, 0.12 * sin(index * 4.0)))
		model.add(Timber.barrel(), Model.at(place + Vector3(1.2, 0, -2.2)))
	return model


static func _mill() -> Model:
	var shaft: PackedVector2Array = [Vector2(4.6, -FOOTING), Vector2(3.2, 11)]
	var model: Model = Model.new().lathe(Vector3.ZERO, shaft, Timber.DAUB, 8)
	var cap: PackedVector2Array = [Vector2(0, 0), Vector2(3.9, 0), Vector2(2.6, 2.4), Vector2(0, 4)]
	model.lathe(Vector3.UP * 11, cap, Timber.THATCH, 8)
	model.add(Timber.door(), Model.at(Vector3(0, 0, 4.15)))
	model.add(Timber.window(), Model.at(Vector3(0, 5.5, 3.55)))
	var sail: Model = Finish.block(Vector3.ZERO, Vector3(0.35, 9.4, 0.3), Timber.BEAM)
	sail.add(Finish.block(Vector3(1.05, 2, 0), Vector3(1.8, 7.2, 0.1), Color("efe8d4")))
	for arm: int in 4:
		model.add(
			sail, Transform3D(Basis(Vector3.BACK, 0.6 + arm * PI / 2.0), Vector3(0, 11.5, 4.6))
		)
	return model.box(Vector3(0, 11.1, 3.6), Vector3(0.8, 0.8, 2.4), Timber.BEAM)


static func _ruin() -> Model:
	var model: Model = Model.new()
	for stone: int in 28:
		var height: float = maxf(0.0, 3.4 + 3.0 * sin(stone * 0.5 + 2.4) + 1.6 * sin(stone * 2.3))
		var part: Model = _block(
			stone % 7 * 1.8 - 5.4, 6, Vector3(1.8, height, 1.3), STONE.darkened(0.15)
		)
		if stone % 3 == 0:
			part.ball(Vector3(stone % 7 * 1.8 - 5.4, -0.3, 7.4), 1.1, 1.8, Finish.HEDGE, 5)
		if stone != 3:
			model.add(part, Model.turn(floori(stone / 7.0)))
	return model.add(_tower(2.9, 10, false), Model.at(Vector3(-5.6, 0, -5.6)))


static func _farmstead() -> Model:
	var model: Model = Model.new().disc(Vector2(0, 3), 10, Finish.GRAVEL.darkened(0.2), 0.04, 9)
	model.add(Timber.house(Vector2(14, 7.5), 2, Timber.THATCH), Model.at(Vector3(-5, 0, -8.5)))
	model.add(_block(9, 0, Vector3(8, 4.5, 17), Finish.of(Color("8a4030"), Finish.Kind.RIBS)))
	model.add(
		Timber.roof(Vector2(8, 17), 4.4, Timber.SLATES, Timber.PLANKS), Model.at(Vector3(9, 4.5, 0))
	)
	model.pane(Vector3(9, 0, 8.56), Vector2(3.6, 3.6), Timber.BEAM)
	for stack: Vector3 in [Vector3(-10, -0.2, 3), Vector3(-9, -0.2, 9)]:
		model.ball(stack, 2.2, 3.8, Timber.THATCH.lightened(0.15))
	return model


static func _petrol_station() -> Model:
	var model: Model = Model.new().patch(Vector2.ZERO, Vector2(30, 20), Finish.CONCRETE, 0.02)
	model.add(_block(0, -6.5, Vector3(16, 3.6, 6), Finish.of(Color("e8e4da"), Finish.Kind.SOIL)))
	model.box(Vector3(0, 3.6, -6.5), Vector3(16.6, 0.6, 6.6), BANNER)
	model.pane(
		Vector3(0, 0.5, -3.44), Vector2(12, 2.4), Finish.of(Color("5c7c90"), Finish.Kind.LAMP)
	)
	model.add(Finish.block(Vector3(0, 4.8, 3.5), Vector3(18, 0.7, 8), BANNER))
	model.add(Finish.block(Vector3(0, 4.7, 3.5), Vector3(16, 0.9, 6), Finish.LAMP))
	for x: float in [-5.0, 5.0]:
		model.box(Vector3(x, 0, 3.5), Vector3(0.4, 4.8, 0.4), Finish.STEEL)
		model.box(Vector3(x + 1.0, 0, 3.5), Vector3(1.0, 1.8, 0.6), Color("e8e4da"))
	model.box(Vector3(13, 0, 8.5), Vector3(0.3, 6, 0.3), Finish.STEEL)
	return model.add(Finish.block(Vector3(13, 6, 8.5), Vector3(0.4, 2.2, 2.4), BANNER))
