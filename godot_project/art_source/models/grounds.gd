extends RefCounted
## Terrain, and the ground of blocks.

const Art := preload("res://art_source/art.gd")
const Blob := preload("res://art_source/blob.gd")
const Model := preload("res://art_source/model.gd")
const Nature := preload("res://art_source/models/nature.gd")
const Palette := preload("res://art_source/palette.gd")
const Roads := preload("res://art_source/models/roads.gd")
const Styles := preload("res://art_source/models/styles.gd")

const ALL_SIDES: int = 15


static func all() -> Array[Art]:
	return _town() + _fields() + _patches()


static func _town() -> Array[Art]:
	var lawn: Model = _lawn()
	var paving: Model = _slabs(Palette.PAVING)
	var concrete: Model = _slabs(Palette.CONCRETE)
	var grounds: Array[Art] = [
		Art.new(&"lot", lawn),
		Art.new(&"downtown", paving),
		Art.new(&"industry", concrete),
		Art.new(&"reserved", paving),
		Art.new(&"yard", lawn),
		Art.new(&"park", _meadow()).weighing(3.0),
		Art.new(&"park", _flowers(Palette.PINK)),
		Art.new(&"alley", concrete).under([_junk()]),
		Art.new(&"sewer_wall", _slabs(Roads.SEWER_WALL)),
	]
	# A city without buildings still looks like one: houses line each block, round its gardens.
	var houses: Array[Model] = Styles.ready_made()
	for sides: int in ALL_SIDES:
		grounds.append(Art.new(&"block", lawn, sides).under(houses))
	grounds.append(Art.new(&"block", lawn, ALL_SIDES).weighing(0.8))
	grounds.append(Art.new(&"block", lawn, ALL_SIDES).under(_trees()))
	return grounds


static func _fields() -> Array[Art]:
	var lawn: Model = _lawn()
	var meadow: Model = _meadow()
	var rock: Model = Nature.stone(0.24, 0.27, Palette.STONE).moved(Model.at(Vector3(-0.06, 0, 0)))
	rock.add(Nature.stone(0.11, 0.12, Palette.STONE), Model.at(Vector3(0.23, 0, 0.14)))
	var broad: Transform3D = Transform3D(Basis.from_scale(Vector3(1.15, 1, 1.15)))
	var oak: Model = Nature.tree(Palette.PINE.lightened(0.04)).moved(broad)
	var boulder: Model = Nature.stone(0.44, 0.5, Palette.BOULDER)
	var grounds: Array[Art] = [
		Art.new(&"shore", Model.new().patch(Vector2.ZERO, Vector2.ONE, Palette.SAND)),
		Art.new(&"tree", lawn).under([oak]),
		Art.new(&"rock", lawn).under([rock]),
		Art.new(&"boulder", lawn).under([boulder]),
		Art.new(&"clearing", _flowers(Palette.WHITE)).weighing(0.5),
		Art.new(&"clearing", _flowers(Palette.RED)).weighing(0.4),
	]
	for open: StringName in [&"grass", &"clearing"]:
		grounds.append(Art.new(open, lawn).weighing(6.0))
		grounds.append(Art.new(open, meadow).weighing(4.0))
	return grounds


static func _patches() -> Array[Art]:
	var grounds: Array[Art] = []
	var tufts: Array[Model] = [_tall_grass()]
	var hills: Array[Model] = [_twins(Nature.peak(0.48, 0.95))]
	var peaks: Array[Model] = [
		hills[0], Nature.peak(0.7, 1.15), Nature.peak(0.8, 1.6), Nature.peak(0.95, 2.2)
	]
	var copses: Array[Model] = [Nature.pine(), _twins(Nature.pine())]
	var woods: Array[Model] = [
		copses[1], _twins(Nature.tree()), Nature.pine().moved(Model.at(Vector3.ZERO, 1.3, 1.0))
	]
	for mask: int in Blob.all_masks():
		var sand: Art = Art.new(&"sand", _patch(mask, Palette.SAND, Palette.GRASS_LIGHT), mask)
		sand.joins = ["water"]
		var scree: Model = _patch(mask, Palette.EARTH, Palette.GRASS_DARK)
		var thicket: Model = _patch(mask, Color("3f9a50"), Palette.GRASS_DARK)
		var shade: Model = _patch(mask, Palette.FOREST_FLOOR, Palette.GRASS_DARK)
		grounds.append(sand)
		grounds.append(
			Art.new(&"forest", shade, mask).under(woods if mask == Blob.FULL else copses)
		)
		grounds.append(Art.new(&"water", _water(mask, Palette.SAND), mask))
		grounds.append(Art.new(&"lake", _water(mask, Palette.GRASS), mask))
		grounds.append(Art.new(&"tall_grass", thicket, mask).under(tufts))
		grounds.append(
			Art.new(&"mountain", scree, mask).under(peaks if mask == Blob.FULL else hills)
		)
	var waves: Model = _water(Blob.FULL, Palette.SAND)
	for crest: Vector2 in [Vector2(-0.3, -0.18), Vector2(0.02, 0.2)]:
		var curve: PackedVector2Array = [
			Vector2.ZERO, Vector2(0.09, 0.035), Vector2(0.19, 0.035), Vector2(0.28, 0)
		]
		waves.stroke(Transform2D(0.0, crest) * curve, 0.03, Palette.SHALLOWS)
	for water: StringName in [&"water", &"lake"]:
		grounds.append(Art.new(water, waves, Blob.FULL).weighing(0.2))
	return grounds


## A larger one behind and a smaller one in front, which breaks up the grid.
static func _twins(model: Model) -> Model:
	var pair: Model = model.moved(Model.at(Vector3(-0.14, 0, -0.14), 0.95, 0.5))
	return pair.add(model, Model.at(Vector3(0.22, 0, 0.2), 0.68, 2.0))


static func _trees() -> Array[Model]:
	var trees: Array[Model] = []
	for leaf: Color in [Palette.LEAF, Palette.LEAF_LIGHT]:
		var place: Vector3 = Vector3(0.1, 0, -0.08) * (1 if trees.is_empty() else -1)
		trees.append(Nature.tree(leaf).moved(Model.at(place, 0.8)))
	return trees


static func _lawn() -> Model:
	return Model.new().patch(Vector2.ZERO, Vector2.ONE, Palette.GRASS)


static func _meadow() -> Model:
	var model: Model = _lawn()
	for place: Vector2 in [Vector2(-0.22, -0.16), Vector2(0.2, 0.24)]:
		var blades: PackedVector2Array = [Vector2(-0.06, -0.07), Vector2.ZERO, Vector2(0.05, -0.09)]
		model.stroke(Transform2D(0.0, place) * blades, 0.03, Palette.GRASS_DARK)
	return model.disc(Vector2(0.22, -0.24), 0.035, Palette.GRASS_LIGHT, Model.COAT, 5)


static func _flowers(color: Color) -> Model:
	var model: Model = _lawn()
	for place: Vector3 in [Vector3(-0.2, 0, -0.18), Vector3(0.2, 0, 0.02), Vector3(-0.1, 0, 0.25)]:
		model.add(Nature.flower(color), Model.at(place))
	return model


static func _slabs(color: Color) -> Model:
	var model: Model = Model.new()
	for quarters: int in 4:
		var shade: Color = color.darkened(0.04 * (quarters % 2))
		var slab: Model = Model.new().patch(Vector2(0.25, 0.25), Vector2(0.5, 0.5), shade)
		model.add(slab, Model.turn(quarters))
	return model


static func _patch(mask: int, fill: Color, rim: Color) -> Model:
	var blob: Blob = Blob.new(0.9, 0.02).smoothed()
	blob.band(0.03, Palette.GRASS)
	blob.band(0.08, rim)
	return blob.build(mask, fill)


static func _water(mask: int, bank: Color) -> Model:
	var blob: Blob = Blob.new(0.95, 0.025).smoothed()
	blob.band(0.07, bank)
	blob.band(0.12, bank.darkened(0.12))
	blob.band(0.17, Palette.FOAM)
	blob.band(0.36, Palette.SHALLOWS)
	return blob.build(mask, Palette.WATER)


static func _tall_grass() -> Model:
	var model: Model = Model.new()
	var tuft: Model = Nature.tuft(0.36, Color("58c050"))
	for z: float in [-0.1, 0.36]:
		for x: float in [-0.23, 0.23]:
			model.add(tuft, Model.at(Vector3(x, 0, z)))
	return model


## Fills the cell from wall to wall, so that nobody takes an alley for a way through.
static func _junk() -> Model:
	var model: Model = Model.new()
	var fence: Model = Model.new().box(Vector3(0, 0, 0.44), Vector3(0.92, 0.2, 0.04), Palette.BARK)
	for quarters: int in 4:
		model.add(fence, Model.turn(quarters))
	model.box(Vector3(-0.14, 0, -0.16), Vector3(0.42, 0.22, 0.24), Palette.PINE)
	model.box(Vector3(-0.14, 0.22, -0.16), Vector3(0.45, 0.03, 0.27), Palette.METAL)
	model.box(Vector3(0.2, 0, 0.14), Vector3(0.22, 0.22, 0.22), Palette.WOOD)
	return model.post(Vector3(-0.16, 0, 0.18), 0.09, 0.2, Palette.BLUE, 7)
