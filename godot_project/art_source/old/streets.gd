extends RefCounted
## The roads, grounds and props that the two medieval themes have of their own, in cells.

const Art := preload("res://art_source/art.gd")
const Blob := preload("res://art_source/blob.gd")
const Country := preload("res://art_source/models/country.gd")
const Finish := preload("res://art_source/street/finish.gd")
const Furniture := preload("res://art_source/street/furniture.gd")
const Land := preload("res://art_source/street/land.gd")
const Model := preload("res://art_source/model.gd")
const Places := preload("res://art_source/old/places.gd")
const Timber := preload("res://art_source/old/timber.gd")
const Ways := preload("res://art_source/street/ways.gd")

const DIRT: Color = Color(0.62, 0.51, 0.36, 1 + Finish.Kind.SOIL)
const WORN_GRASS: Color = Color(0.48, 0.52, 0.27, 1 + Finish.Kind.GRASS)
const COBBLES: Color = Color(0.49, 0.46, 0.43, 1 + Finish.Kind.COBBLES)
const SHARED_ROADS: PackedStringArray = ["sewer", "trail", "path", "tunnel", "ferry"]
const SHARED_PROPS: PackedStringArray = ["tree", "fire", "rubble"]


## `verge` is what lies beside a road in the country.
static func roads(verge: Color) -> Array[Art]:
	var all: Array[Art] = Country.roads([0.14, 0.2], [verge, WORN_GRASS, DIRT], 0.0, Color(0, 0), 0)
	for mask: int in Blob.all_masks():
		var lane: Blob = Blob.new(0.9, 0.025)
		lane.band(0.08, Finish.GRASS)
		lane.band(0.16, WORN_GRASS)
		all.append(Art.new(&"street", lane.build(mask, DIRT), mask))
		var paved: Blob = Blob.new(0.5)
		paved.band(0.16, Finish.COBBLES)
		paved.band(0.19, COBBLES.darkened(0.25))
		all.append(Art.new(&"cobbles", paved.build(mask, COBBLES), mask))
		var bridge: Model = paved.build(mask, COBBLES)
		for side: int in range(4).filter(func(side: int) -> bool: return mask & (1 << side) == 0):
			var parapet: Model = Model.new()
			parapet.box(Vector3(0, -0.05, 0.47), Vector3(1, 0.15, 0.06), Timber.STONE)
			parapet.box(
				Vector3(0, -0.14, 0.48), Vector3(0.2, 0.27, 0.1), Timber.STONE.darkened(0.1)
			)
			bridge.add(parapet, Model.turn(side + 2))
		all.append(Art.new(&"bridge", bridge, mask))
	for road: Art in all.filter(
		func(road: Art) -> bool: return road.name in [&"street", &"cobbles"]
	):
		road.model = road.model.moved(Model.at(Vector3.UP * Land.LEVEL))
	all.append_array(Ways.all().filter(func(road: Art) -> bool: return road.name in SHARED_ROADS))
	return all.filter(func(road: Art) -> bool: return Blob.is_first_turn(road.mask))


static func grounds() -> Array[Art]:
	var all: Array[Art] = []
	var colors: Dictionary = {
		&"downtown": DIRT.darkened(0.1),
		&"industry": DIRT,
		&"reserved": DIRT,
		&"plaza": Finish.COBBLES.lightened(0.1),
		&"market": Finish.COBBLES,
		&"block": Finish.GRASS,
	}
	for name: StringName in colors:
		all.append(
			Art.new(name, Model.new().patch(Vector2.ZERO, Vector2.ONE, colors[name], Land.LEVEL))
		)
	for sides: int in range(15).filter(Blob.is_first_turn):
		var cottage: Model = Finish.in_cells(Timber.house(Vector2(7, 5.5), 1, Timber.THATCH))
		all.append(Art.new(&"block", all[4].model, sides).under([cottage]))
	all[4].mask = 15
	var shared: Array[Art] = Land.all() + Land.later()
	all.append_array(shared.filter(func(ground: Art) -> bool: return ground.name not in colors))
	return all


static func props() -> Array[Art]:
	var pebble: Model = Model.new().disc(Vector2.ZERO, 0.2, COBBLES, 0.02, 5)
	var goods: Model = Timber.barrel().moved(Model.at(Vector3(2.4, 0, 0.55)))
	goods.box(Vector3(3.3, 0, 0.55), Vector3(0.8, 0.7, 0.7), Timber.PLANKS.lightened(0.15))
	var bench: Model = Model.new().box(Vector3(0, 0, -0.45), Vector3(1.8, 0.5, 0.45), Timber.PLANKS)
	var banner: Model = Model.new().post(Vector3.ZERO, 0.08, 4.4, Timber.BEAM)
	banner.add(Finish.block(Vector3(0, 2.7, 0.45), Vector3(0.04, 1.6, 0.75), Places.BANNER))
	var track: Model = Model.new().disc(Vector2.ZERO, 0.7, WORN_GRASS, 0.02, 6)
	track.patch(Vector2(0, 2.5), Vector2(1.3, 5), WORN_GRASS, 0.02)
	var stile: Model = Model.new().post(Vector3(-1.4, 0, 4.5), 0.14, 1.2, Timber.BEAM)
	stile.post(Vector3(1.4, 0, 4.5), 0.14, 1.2, Timber.BEAM)
	var all: Array[Art] = [
		Art.new(&"sidewalk", pebble).weighing(7.0).lying(),
		Art.new(&"sidewalk", goods),
		Art.new(&"crosswalk", pebble).lying(),
		Art.new(&"manhole", Model.new().disc(Vector2.ZERO, 0.5, Timber.BEAM, 0.02, 8)).lying(),
		Art.new(&"traffic_light", banner),
		Art.new(&"street_light", _lantern()),
		Art.new(&"bench", bench),
		Art.new(&"park_path", track).lying(),
		Art.new(&"park_gate", stile),
		Art.new(&"fountain", Places.well().moved(Model.at(Vector3.ZERO, 1.4))),
		Art.new(&"wreck", _barricade()),
	]
	for prop: Art in all:
		prop.model = Finish.in_cells(prop.model)
	all.append_array(
		Furniture.all().filter(func(prop: Art) -> bool: return prop.name in SHARED_PROPS)
	)
	return all + Places.props() + Country.wayside(1.3).slice(1)


static func _lantern() -> Model:
	var model: Model = Model.new().post(Vector3(0, -0.1, 0), 0.11, 3.9, Timber.BEAM)
	model.add(Finish.block(Vector3(0, 3.6, 0.4), Vector3(0.1, 0.1, 0.9), Timber.BEAM))
	model.add(Finish.block(Vector3(0, 3.0, 0.7), Vector3(0.28, 0.4, 0.28), Finish.LAMP))
	return model.lathe(Vector3(0, 3.4, 0.7), [Vector2(0.3, 0), Vector2(0, 0.22)], Finish.IRON, 4)


static func _barricade() -> Model:
	var model: Model = Model.new()
	for index: int in 12:
		var foot: Vector3 = Model.lifted(Vector2.from_angle(index * 2.4) * sqrt(index) * 1.25, 0)
		var crate: Model = Model.new().box(Vector3.ZERO, Vector3(2, 1.4, 1.6), Timber.PLANKS)
		model.add(
			crate if index % 2 else Timber.barrel(), Model.at(foot, 1.7 - index % 2 * 0.6, index)
		)
	return model
