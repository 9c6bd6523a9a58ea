extends RefCounted
## The grounds of the street theme, in cells. Some are those of the other themes, recoloured.

const Art := preload("res://art_source/art.gd")
const Blob := preload("res://art_source/blob.gd")
const Farmland := preload("res://art_source/models/farmland.gd")
const Finish := preload("res://art_source/street/finish.gd")
const Grounds := preload("res://art_source/models/grounds.gd")
const Houses := preload("res://art_source/street/houses.gd")
const Model := preload("res://art_source/model.gd")
const Nature := preload("res://art_source/models/nature.gd")
const Palette := preload("res://art_source/palette.gd")
const Plants := preload("res://art_source/street/plants.gd")

## A little below the asphalt, which lies over it where a road runs at 45°.
const LEVEL: float = -0.003
const WATER_LEVEL: float = -0.1
const SEWER_HEIGHT: float = 0.4
const SEWER_BRICK: Color = Color(0.55, 0.42, 0.35, 1 + Finish.Kind.COBBLES)
const PLAZA: Color = Color(0.68, 0.62, 0.53, 1 + Finish.Kind.SLABS)


static func all() -> Array[Art]:
	var grounds: Array[Art] = _town() + _country() + _fields()
	var own: Array = grounds.map(func(ground: Art) -> StringName: return ground.name)
	for ground: Art in Grounds.all():
		if ground.name not in own and Blob.is_first_turn(ground.mask):
			ground.model = natural(ground.model).moved(Model.at(Vector3(0, LEVEL, 0)))
			var scatter: Array[Model] = []
			scatter.assign(ground.scatter.map(natural))
			grounds.append(ground.under(scatter))
	return grounds


## What came after the first release, and so must come last in a MeshLibrary.
static func later() -> Array[Art]:
	var lawn: Model = _flat(Finish.GRASS)
	var grounds: Array[Art] = []
	var bush: Model = Model.new().ball(Vector3(2, -0.2, 1), 1.3, 1.7, Finish.HEDGE, 6)
	var rock: Model = Nature.stone(0.9, 0.7, Finish.CONCRETE).moved(Model.at(Vector3(-2, -0.1, 2)))
	for standing: Model in [bush.ball(Vector3(0.4, -0.2, 2), 0.9, 1.2, Finish.LEAVES, 5), rock]:
		grounds.append(Art.new(&"grass", lawn).under([Finish.in_cells(standing)]).weighing(0.05))
	var tufts: Model = Finish.in_cells(_blades(7, 3.2, 0.5, Finish.LEAVES))
	grounds.append(Art.new(&"grass", lawn).under([tufts]).weighing(0.3).lying())
	var reeds: Model = Finish.in_cells(_blades(12, 1.6, 1.7, Color("8a9450")))
	var sand: Color = _natural_color(Palette.SAND)
	for mask: int in Array(Blob.all_masks()).filter(Blob.is_first_turn):
		var water: Blob = Blob.new(0.95).smoothed()
		water.band(0.05, Finish.GRASS, LEVEL)
		water.band(0.14, Finish.GRASS, WATER_LEVEL * 0.3)
		water.band(0.34, sand, WATER_LEVEL * 0.85)
		water.band(0.42, Finish.GRAVEL.darkened(0.35), WATER_LEVEL)
		grounds.append(Art.new(&"inland_water", water.build(mask, Finish.WATER), mask))
		var beach: Blob = Blob.new(0.9).smoothed()
		beach.band(0.04, Finish.GRASS, LEVEL)
		grounds.append(Art.new(&"shore", beach.build(mask, sand), mask))
		grounds[-1].joins = ["water", "road"]
		if mask != 255:
			grounds.append(
				Art.new(&"shore", grounds[-1].model, mask).under([reeds]).weighing(0.3).lying()
			)
			grounds[-1].joins = ["water", "road"]
	return grounds


## A model of the other themes, in this one's colours. What is painted on the ground lies closer to
## it, and the rest is `stretch` times as high.
static func natural(model: Model, stretch: float = 1.0) -> Model:
	var copy: Model = Finish.recolored(model, _natural_color)
	for index: int in copy.points.size():
		copy.points[index].y *= 0.2 if copy.points[index].y <= 0.031 else stretch
	return copy


static func _natural_color(color: Color) -> Color:
	if color.h > 0.2 and color.h < 0.42 and color.s > 0.3:
		return Finish.of(Finish.GRASS * (color.v / Palette.GRASS.v), Finish.Kind.GRASS)
	return Finish.of(color.darkened(0.24), Finish.Kind.SOIL)


static func _flat(color: Color) -> Model:
	return Model.new().patch(Vector2.ZERO, Vector2.ONE, color, LEVEL)


static func _town() -> Array[Art]:
	var grounds: Array[Art] = []
	for name: StringName in [&"lot", &"yard", &"park", &"house"]:
		grounds.append(Art.new(name, _flat(Finish.GRASS)))
	for name: StringName in [&"downtown", &"industry", &"reserved"]:
		grounds.append(Art.new(name, _flat(Finish.SLABS)))
	grounds.append(Art.new(&"alley", _flat(Finish.SLABS)).under([Finish.in_cells(_junk())]))
	var masonry: Model = Model.new().box(Vector3.ZERO, Vector3(1, SEWER_HEIGHT, 1), SEWER_BRICK)
	grounds.append(Art.new(&"sewer_wall", masonry))
	var height: float = Finish.KERB * Finish.METRE
	for mask: int in Array(Blob.all_masks()).filter(Blob.is_first_turn):
		var blob: Blob = Blob.new()
		blob.band(0.0, Finish.GRANITE, -height)
		blob.band(0.001, Finish.GRANITE, height)
		blob.band(0.125, Finish.COBBLES, height)
		grounds.append(Art.new(&"plaza", blob.build(mask, PLAZA), mask))
	# In a first turn the west side is open, and a house that looks west looks at its street.
	for house: Model in Houses.ready_made():
		var lot: Model = house.moved(Model.turn(1)).add(_flat(Finish.GRASS))
		for sides: int in range(Grounds.ALL_SIDES).filter(Blob.is_first_turn):
			grounds.append(Art.new(&"block", lot, sides))
	var garden: Art = Art.new(&"block", _flat(Finish.GRASS), Grounds.ALL_SIDES)
	grounds.append(garden.under([Finish.in_cells(Plants.tree())]))
	grounds.append(Art.new(&"block", _flat(Finish.GRASS), Grounds.ALL_SIDES))
	return grounds


static func _country() -> Array[Art]:
	var lawn: Model = _flat(Finish.GRASS)
	var tree: Model = Finish.in_cells(Plants.tree())
	var pine: Model = Finish.in_cells(Plants.pine())
	var pair: Model = pine.moved(Model.at(Vector3(-0.2, 0, -0.2), 1.25))
	pair.add(pine, Model.at(Vector3(0.25, 0, 0.2), 0.85, 1.0))
	var grounds: Array[Art] = [
		Art.new(&"grass", lawn),
		Art.new(&"clearing", lawn),
		Art.new(&"tree", lawn).under([tree.moved(Model.at(Vector3.ZERO, 1.4))]),
		Art.new(&"forest", lawn).under([pair, tree.moved(Model.at(Vector3(0.15, 0, 0), 1.3))]),
		Art.new(&"tall_grass", lawn).under([Finish.in_cells(_reeds())]),
	]
	for mask: int in Array(Blob.all_masks()).filter(Blob.is_first_turn):
		grounds.append(Art.new(&"water", _water(mask, _natural_color(Palette.SAND)), mask))
		grounds.append(Art.new(&"lake", _water(mask, Finish.GRASS), mask))
	return grounds


static func _fields() -> Array[Art]:
	var straw: Color = Finish.of(Color("c9a84e"), Finish.Kind.GRASS)
	var earth: Color = Finish.of(Color("7a5a3c"), Finish.Kind.SOIL)
	var fields: Dictionary = {
		&"wheat": Farmland.field(straw.darkened(0.1), straw, 0.09, 8),
		&"crops": Farmland.field(earth, Finish.of(Finish.LEAVES, Finish.Kind.GRASS), 0.09, 8),
		&"ploughed": Farmland.field(earth, earth.darkened(0.18), 0.05, 8),
	}
	var grounds: Array[Art] = []
	for name: StringName in fields:
		grounds.append(Art.new(name, fields[name].moved(Model.at(Vector3(0, LEVEL, 0)))))
	return grounds


static func _water(mask: int, bank: Color) -> Model:
	var blob: Blob = Blob.new(0.95, 0.025).smoothed()
	blob.band(0.06, bank, LEVEL)
	blob.band(0.26, bank, WATER_LEVEL * 0.8)
	blob.band(0.32, Finish.GRAVEL.darkened(0.35), WATER_LEVEL)
	return blob.build(mask, Finish.WATER)


static func _blades(count: int, reach: float, height: float, color: Color) -> Model:
	var model: Model = Model.new()
	for tuft: int in count:
		var foot: Vector2 = Vector2.from_angle(tuft * 2.4) * sqrt((tuft + 0.5) / count) * reach
		var size: float = height * (0.8 + 0.15 * (tuft % 3))
		var place: Transform3D = Model.at(Model.lifted(foot, -0.05), 0.6, tuft)
		model.add(Nature.tuft(1.0, color), place.scaled_local(Vector3(1, size / 0.6, 1)))
	return model


static func _reeds() -> Model:
	var model: Model = Model.new()
	for tuft: int in 14:
		var foot: Vector2 = Vector2.from_angle(tuft * 2.4) * sqrt(tuft + 0.5) * 1.25
		var profile: PackedVector2Array = [Vector2(0.8, 0), Vector2(0, 1.1 + 0.2 * (tuft % 3))]
		model.lathe(Model.lifted(foot, -0.1), profile, Finish.LEAVES, 4, 0.3)
	return model


## Fenced from wall to wall, so that nobody takes an alley for a way through.
static func _junk() -> Model:
	var model: Model = Model.new()
	var boards: Color = Finish.of(Finish.WOOD.darkened(0.15), Finish.Kind.RIBS)
	var fence: Model = Model.new().box(Vector3(0, -0.1, 4.8), Vector3(9.7, 2.1, 0.1), boards)
	for quarters: int in 4:
		model.add(fence, Model.turn(quarters))
	model.box(Vector3(-1.4, 0, -1.6), Vector3(2.2, 1.3, 1.2), Color("2f6648"))
	model.box(Vector3(-1.4, 1.3, -1.6), Vector3(2.3, 0.1, 1.3), Finish.IRON)
	return model.box(Vector3(2, 0, 1.4), Vector3(1.2, 1.2, 1.2), boards)
