extends RefCounted
## Street furniture and barricades, each looking south.

const Art := preload("res://art_source/art.gd")
const Model := preload("res://art_source/model.gd")
const Nature := preload("res://art_source/models/nature.gd")
const Palette := preload("res://art_source/palette.gd")
const Roads := preload("res://art_source/models/roads.gd")

## Above a bridge's deck and its markings.
const DECAL: float = Roads.DECK + Model.COAT * 2.0


static func all() -> Array[Art]:
	var small: Transform3D = Model.at(Vector3.ZERO, 0.72)
	return [
		Art.new(&"sidewalk", _sidewalk()).lying(),
		Art.new(&"crosswalk", _crosswalk()).lying(),
		Art.new(&"manhole", _manhole()).lying(),
		Art.new(&"traffic_light", _traffic_light()),
		Art.new(&"street_light", _street_light()),
		Art.new(&"bench", _bench()),
		Art.new(&"tree", Nature.tree().moved(small)),
		Art.new(&"tree", Nature.tree(Palette.LEAF_LIGHT).moved(small)),
		Art.new(&"fire", _fire()),
		Art.new(&"rubble", _rubble()),
		Art.new(&"wreck", _wreck()),
	]


## Its origin is the middle of the pavement.
static func _sidewalk() -> Model:
	var model: Model = Model.new()
	var width: float = Roads.PAVEMENT_WIDTH - 0.025
	for slab: int in 4:
		var middle: Vector2 = Vector2(slab * 0.25 - 0.375, (Roads.PAVEMENT_WIDTH - width) / 2.0)
		model.patch(middle, Vector2(0.25, width), Palette.PAVING.darkened(0.05 * (slab % 2)), DECAL)
	return model


static func _crosswalk() -> Model:
	# The asphalt hides the centre line.
	var model: Model = Model.new().patch(
		Vector2(0, 0.25), Vector2(0.1, 0.4), Palette.ASPHALT, DECAL
	)
	for stripe: int in 5:
		var middle: Vector2 = Vector2(stripe * 0.12 - 0.24, 0.3)
		model.patch(middle, Vector2(0.07, 0.28), Palette.MARKING, DECAL + Model.COAT)
	return model


static func _manhole() -> Model:
	var model: Model = Model.new().disc(Vector2.ZERO, 0.13, Palette.KERB, DECAL)
	model.disc(Vector2.ZERO, 0.105, Palette.METAL, DECAL + Model.COAT)
	for slot: float in [-0.05, 0.0, 0.05]:
		model.patch(Vector2(0, slot), Vector2(0.12, 0.02), Palette.KERB, DECAL + Model.COAT * 2.0)
	return model


static func _traffic_light() -> Model:
	var model: Model = Model.new().post(Vector3.ZERO, 0.018, 0.26, Palette.POLE)
	model.box(Vector3(0, 0.26, 0), Vector3(0.07, 0.18, 0.07), Palette.METAL)
	var lamps: Model = Model.new()
	var colors: PackedColorArray = [Palette.GREEN, Palette.YELLOW, Palette.RED]
	for lamp: int in colors.size():
		lamps.pane(Vector3(0, 0.275 + lamp * 0.053, 0.04), Vector2(0.044, 0.042), colors[lamp])
	for quarters: int in 4:
		model.add(lamps, Model.turn(quarters))
	return model


static func _street_light() -> Model:
	var model: Model = Model.new().post(Vector3.ZERO, 0.018, 0.48, Palette.POLE)
	model.box(Vector3(0, 0.47, 0.05), Vector3(0.025, 0.025, 0.13), Palette.POLE)
	return model.box(Vector3(0, 0.455, 0.15), Vector3(0.06, 0.045, 0.09), Palette.YELLOW)


static func _bench() -> Model:
	var model: Model = Model.new()
	for leg: float in [-0.1, 0.1]:
		model.box(Vector3(leg, 0, 0), Vector3(0.025, 0.05, 0.08), Palette.METAL)
	model.box(Vector3(0, 0.05, 0), Vector3(0.28, 0.02, 0.09), Palette.WOOD)
	return model.box(Vector3(0, 0.07, -0.04), Vector3(0.28, 0.07, 0.02), Palette.WOOD.darkened(0.1))


static func _fire() -> Model:
	var model: Model = Model.new().disc(Vector2.ZERO, 0.42, Palette.METAL, DECAL)
	var flame: Model = Model.new()
	var tongue: PackedVector2Array = [Vector2(0.1, 0), Vector2(0.17, 0.15), Vector2(0, 0.6)]
	flame.lathe(Vector3.ZERO, tongue, Palette.ORANGE, 5, 0.15)
	for side: int in 3:
		var lick: Model = Model.new().lathe(Vector3(0, 0, 0.17), tongue, Palette.YELLOW, 4)
		flame.add(lick, Model.at(Vector3.ZERO, 0.58, side * TAU / 3.0))
	model.add(flame, Model.at(Vector3(0, 0, 0.04), 1.15))
	model.add(flame.tinted(Color(1, 0.7, 0.7)), Model.at(Vector3(-0.3, 0, -0.08), 0.9, 1.0))
	return model.add(flame.tinted(Color(1, 0.8, 0.8)), Model.at(Vector3(0.3, 0, -0.04), 0.8, 2.0))


static func _rubble() -> Model:
	var model: Model = Nature.stone(0.27, 0.34, Palette.STONE)
	for side: int in [-1, 1]:
		var heap: Model = Nature.stone(0.2, 0.22, Palette.STONE.darkened(0.12))
		model.add(heap, Model.at(Vector3(side * 0.29, 0, side * 0.06), 1.0, side))
		var bricks: Model = Model.new().box(
			Vector3.ZERO, Vector3(0.2, 0.1, 0.11), Palette.RED.darkened(0.2)
		)
		model.add(bricks, Model.at(Vector3(side * 0.15, 0, side * -0.29), 1.0, 0.5))
	var beam: Model = Model.new().box(Vector3.ZERO, Vector3(0.7, 0.05, 0.07), Palette.WOOD)
	return model.add(
		beam, Transform3D(Basis.from_euler(Vector3(0, 0.4, 0.35)), Vector3(0.1, 0.28, 0))
	)


static func _wreck() -> Model:
	var model: Model = _car(Color("c0623f")).moved(Model.at(Vector3(-0.16, 0, 0.16), 1.0, 0.3))
	return model.add(_car(Color("5f9a9c")), Model.at(Vector3(0.17, 0, -0.17), 1.0, PI - 0.25))


static func _car(paint: Color) -> Model:
	var model: Model = Model.new().box(Vector3(0, 0.04, 0), Vector3(0.6, 0.1, 0.27), paint)
	model.box(Vector3(-0.04, 0.14, 0), Vector3(0.3, 0.08, 0.23), Palette.DARK)
	model.box(Vector3(-0.04, 0.22, 0), Vector3(0.27, 0.02, 0.23), paint.lightened(0.15))
	model.patch(Vector2(0.21, 0.02), Vector2(0.13, 0.16), Palette.BARK, 0.14 + Model.COAT)
	for axle: float in [-0.18, 0.18]:
		model.box(Vector3(axle, 0, 0), Vector3(0.11, 0.09, 0.3), Palette.DARK)
	return model
