extends RefCounted
## What stands in the street, each looking south. It is modelled in metres.

const Art := preload("res://art_source/art.gd")
const CarModel := preload("res://demo/actors/car_model.gd")
const Finish := preload("res://art_source/street/finish.gd")
const Model := preload("res://art_source/model.gd")
const Nature := preload("res://art_source/models/nature.gd")
const Plants := preload("res://art_source/street/plants.gd")

## Above the road's markings.
const DECAL: float = 0.016
## The middles of a traffic light's heads: on its post, and over the road. They look east.
const HEADS: PackedVector3Array = [Vector3(0.2, 3.5, 0), Vector3(0.1, 4.9, 3.3)]
const LENSES: Dictionary = {
	&"signal_red": Color("ff3020"),
	&"signal_amber": Color("ffa818"),
	&"signal_green": Color("18f090")
}


static func all() -> Array[Art]:
	var props: Array[Art] = [
		Art.new(&"sidewalk", _gully()).weighing(16.0),
		Art.new(&"sidewalk", _bin()),
		Art.new(&"sidewalk", _hydrant()).weighing(0.6),
		Art.new(&"crosswalk", _crosswalk()),
		Art.new(&"manhole", _manhole()),
		Art.new(&"traffic_light", _traffic_light()),
		Art.new(&"street_light", _street_light()),
		Art.new(&"bench", _bench()),
		Art.new(&"tree", Plants.tree()).weighing(5.0),
		Art.new(&"tree", Plants.poplar()).weighing(2.0),
		Art.new(&"tree", Plants.tree(Plants.BLOSSOM).moved(Model.at(Vector3.ZERO, 0.8))),
		Art.new(&"sign_post", Model.new().post(Vector3.ZERO, 0.045, 2.95, Finish.IRON, 6)),
		Art.new(&"street_sign", _plate()),
		Art.new(&"fountain", _fountain()),
		Art.new(&"park_path", _park_path()),
		Art.new(&"park_gate", _park_gate()),
		Art.new(&"fire", _fire()),
		Art.new(&"rubble", _rubble()),
		Art.new(&"wreck", _wreck()),
	]
	for row: int in 3:
		var name: StringName = LENSES.keys()[row]
		props.append(Art.new(name, _lenses(row, Finish.of(LENSES[name], Finish.Kind.GLOW), 0.145)))
	for prop: Art in props:
		prop.model = Finish.in_cells(prop.model)
	return props


## The pavement itself is part of the road. This stands on its middle, with the road to the north.
static func _gully() -> Model:
	return Model.new().patch(Vector2(0, -1.17), Vector2(0.55, 0.32), Finish.IRON, DECAL)


static func _bin() -> Model:
	var profile: PackedVector2Array = [Vector2(0.22, 0), Vector2(0.27, 0.95), Vector2(0.14, 1.08)]
	return Model.new().lathe(Vector3(2.2, 0, 0.4), profile, Color("2c4a3c"), 7)


static func _hydrant() -> Model:
	var profile: PackedVector2Array = [Vector2(0.12, 0), Vector2(0.12, 0.7), Vector2(0, 0.88)]
	var model: Model = Model.new().lathe(Vector3(-2.2, 0, 0), profile, Color("c0352a"))
	return model.box(Vector3(-2.2, 0.52, 0), Vector3(0.4, 0.11, 0.11), Color("c0352a"))


static func _crosswalk() -> Model:
	# The asphalt hides the centre line.
	var model: Model = Model.new().patch(Vector2(0, 3), Vector2(0.5, 4), Finish.ASPHALT, DECAL)
	for stripe: int in 6:
		model.patch(Vector2(stripe - 2.5, 3.3), Vector2(0.5, 2.8), Finish.MARKING, DECAL)
	return model


static func _manhole() -> Model:
	var model: Model = Model.new().disc(Vector2.ZERO, 0.56, Finish.CONCRETE, DECAL, 12)
	var iron: Color = Finish.of(Color("463e3a"), Finish.Kind.COBBLES)
	return model.disc(Vector2.ZERO, 0.47, iron, DECAL * 1.5, 12)


static func _traffic_light() -> Model:
	var model: Model = Model.new().post(Vector3.ZERO, 0.08, 5.1, Finish.IRON, 6)
	model.add(Finish.block(Vector3(0, 4.9, 1.6), Vector3(0.08, 0.09, 3.2), Finish.IRON))
	for head: Vector3 in HEADS:
		model.add(Finish.block(head + Vector3.DOWN * 0.5, Vector3(0.24, 1, 0.36), Color("1c1e20")))
	for row: int in 3:
		model.add(_lenses(row, (LENSES.values()[row] as Color).darkened(0.75), 0.13))
	return model


static func _lenses(row: int, color: Color, depth: float) -> Model:
	var model: Model = Model.new()
	for head: Vector3 in HEADS:
		var middle: Vector3 = head + Vector3(depth, 0.31 - row * 0.31, 0)
		var lens: Model = Model.new().disc(Vector2.ZERO, 0.125, color, 0.0, 8)
		model.add(lens, Transform3D(Basis(Vector3.FORWARD, PI / 2.0), middle))
	return model


static func _plate() -> Model:
	return Finish.block(Vector3(0.85, 2.6, 0), Vector3(1.55, 0.3, 0.03), Color("1d5a45"))


static func _street_light() -> Model:
	var shaft: PackedVector2Array = [
		Vector2(0.14, 0), Vector2(0.12, 1.0), Vector2(0.07, 1.15), Vector2(0.05, 5.7)
	]
	var model: Model = Model.new().lathe(Vector3.ZERO, shaft, Finish.IRON, 5)
	model.add(Finish.block(Vector3(0, 5.5, 0.65), Vector3(0.06, 0.07, 1.3), Finish.IRON))
	var shade: PackedVector2Array = [Vector2(0, 0), Vector2(0.36, 0), Vector2(0.05, 0.28)]
	model.lathe(Vector3(0, 5.25, 1.25), shade, Finish.IRON)
	var globe: PackedVector2Array = [Vector2(0, 0), Vector2(0.19, 0.1), Vector2(0.25, 0.3)]
	return model.lathe(Vector3(0, 4.95, 1.25), globe, Finish.LAMP)


## It stands back, to leave the pavement free.
static func _bench() -> Model:
	var model: Model = Model.new()
	for x: float in [-0.75, 0.75]:
		model.box(Vector3(x, 0, 0), Vector3(0.07, 0.55, 0.46), Finish.IRON)
		model.box(Vector3(x, 0.5, -0.26), Vector3(0.07, 0.5, 0.05), Finish.IRON)
	model.box(Vector3(0, 0.54, 0.02), Vector3(1.8, 0.05, 0.48), Finish.WOOD)
	model.box(Vector3(0, 0.68, -0.22), Vector3(1.8, 0.34, 0.04), Finish.WOOD)
	return model.moved(Model.at(Vector3(0, 0, -0.45)))


static func _fountain() -> Model:
	var basin: PackedVector2Array = [
		Vector2(5.2, 0), Vector2(5.2, 0.7), Vector2(4.7, 0.7), Vector2(4.7, 0.3)
	]
	var model: Model = Model.new().lathe(Vector3.ZERO, basin, Finish.SANDSTONE, 16)
	model.disc(Vector2.ZERO, 4.75, Finish.WATER, 0.5, 16)
	var bowl: PackedVector2Array = [
		Vector2(0.9, 0), Vector2(0.4, 1.0), Vector2(0.5, 1.7), Vector2(2.1, 2.2), Vector2(2.1, 2.35)
	]
	model.lathe(Vector3.ZERO, bowl, Finish.TRIM, 12)
	model.add(
		Model.new().lathe(Vector3.ZERO, bowl, Finish.TRIM, 12), Model.at(Vector3.UP * 2.3, 0.55)
	)
	var jet: PackedVector2Array = [Vector2(0.08, 0), Vector2(0.3, 1.2), Vector2(0, 1.6)]
	return model.lathe(Vector3(0, 3.6, 0), jet, Finish.of(Color("a8d8f0"), Finish.Kind.LAMP))


## From the middle of the cell to its edge. Any number of them merge.
static func _park_path() -> Model:
	var model: Model = Model.new().disc(Vector2.ZERO, 1.4, Finish.GRAVEL, DECAL, 12)
	return model.patch(Vector2(0, 2.5), Vector2(2.8, 5), Finish.GRAVEL, DECAL)


static func _park_gate() -> Model:
	var model: Model = Model.new()
	for side: int in [-1, 1]:
		model.box(Vector3(side * 1.9, -0.1, 4.5), Vector3(0.6, 2.1, 0.6), Finish.SANDSTONE)
		model.ball(Vector3(side * 1.9, 2.0, 4.5), 0.24, 0.46, Finish.LAMP, 6)
		model.box(Vector3(side * 3.6, -0.1, 4.5), Vector3(2.8, 1.2, 0.6), Finish.HEDGE)
	return model


static func _fire() -> Model:
	var model: Model = _heaps(Color("2c2826"), 0.45)
	for flame: int in 22:
		var foot: Vector2 = Vector2.from_angle(flame * 2.4) * sqrt(flame) * 0.92
		var color: Color = Color("e8480c").lerp(Color("ffb030"), (flame % 4) / 3.0)
		var tongue: PackedVector2Array = [Vector2(0.3, 0), Vector2(0.5, 0.7), Vector2(0, 2.6)]
		var shape: Model = Model.new()
		shape.lathe(Vector3.ZERO, tongue, Finish.of(color, Finish.Kind.GLOW), 4, 0.3)
		model.add(shape, Model.at(Model.lifted(foot, 0.2), 1.35 - 0.22 * (flame % 4), flame))
	return model


static func _rubble() -> Model:
	var model: Model = _heaps(Color("8a8078"), 1.0)
	for beam: int in 5:
		var tilt: Basis = Basis.from_euler(Vector3(0, beam * 1.3, 0.3 + beam * 0.08))
		var foot: Vector2 = Vector2.from_angle(beam * 2.4) * 2.6
		var plank: Model = Finish.block(Vector3.ZERO, Vector3(4, 0.22, 0.3), Finish.BARK)
		model.add(plank, Transform3D(tilt, Model.lifted(foot, 1.4)))
	return model


## They cover the cell, which nobody may enter.
static func _heaps(color: Color, height: float) -> Model:
	var model: Model = Model.new()
	for heap: int in 9:
		var foot: Vector3 = Vector3(heap % 3 - 1, 0, floori(heap / 3.0) - 1) * 3.1
		var finish: Color = Finish.of(color.darkened(0.1 * (heap % 3)), Finish.Kind.COBBLES)
		var stone: Model = Nature.stone(1.9, height * (2.4 if heap == 4 else 1.5), finish)
		model.add(stone, Model.at(foot, 1.0, heap))
	return model


static func _wreck() -> Model:
	var model: Model = Model.new()
	var paints: PackedColorArray = ["8f4a30", "55797c", "b0a58c", "5a5560", "7d3030", "4a5d48"]
	for index: int in paints.size():
		var arrays: Array = CarModel.body(paints[index], true).surface_get_arrays(0)
		var car: Model = Model.new()
		car.points = arrays[Mesh.ARRAY_VERTEX]
		for triangle: int in range(0, car.points.size(), 3):
			car.colors.append(Finish.of(arrays[Mesh.ARRAY_COLOR][triangle], Finish.Kind.SOIL))
		var angle: float = index * TAU / paints.size()
		var foot: Vector3 = Vector3.RIGHT.rotated(Vector3.UP, angle) * 3.3
		model.add(car, Model.at(foot, 1.0, angle + 0.3 * sin(index * 5.0)))
	return model
