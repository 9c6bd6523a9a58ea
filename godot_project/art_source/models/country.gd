extends RefCounted
## What all modern themes add for the country: its roads, what stands beside them, and its banks.

const Art := preload("res://art_source/art.gd")
const Blob := preload("res://art_source/blob.gd")
const Finish := preload("res://art_source/street/finish.gd")
const Model := preload("res://art_source/model.gd")
const Palette := preload("res://art_source/palette.gd")
const Planned := preload("res://art_source/models/planned.gd")
const Roads := preload("res://art_source/models/roads.gd")


## `bands` holds how far each band reaches in from the edge, and `colors` one more for the middle.
## In 3D the first colour is transparent, so that the land shows.
static func roads(
	bands: PackedFloat32Array, colors: PackedColorArray, height: float, line: Color, width: float
) -> Array[Art]:
	var all: Array[Art] = []
	for mask: int in Blob.all_masks():
		var blob: Blob = Blob.new(0.95)
		for band: int in bands.size():
			blob.band(bands[band], colors[band], height)
		var model: Model = blob.build(mask, colors[-1])
		if mask in [5, 10] and line.a > 0.0:
			var dash: Vector2 = Vector2(width, 0.36) if mask == 5 else Vector2(0.36, width)
			model.patch(Vector2.ZERO, dash, line, height + width / 12.0)
		all.append(Art.new(&"country_road", model, mask))
	if colors[0].a == 0.0:
		return all
	var slanted: Model = Planned.stripe(-1.0, 1.0, colors[0])
	for band: int in bands.size():
		var half: float = (0.5 - bands[band]) * sqrt(2.0)
		slanted.add(Planned.stripe(0.5 - half, 0.5 + half, colors[band + 1], (band + 1) * 0.001))
	if line.a > 0.0:
		slanted.stroke([Vector2(0.14, -0.36), Vector2(0.36, -0.14)], width, line, Roads.DECK * 2.0)
	for quarters: int in 4:
		var mask: int = Blob.turned(Planned.STEP, quarters)
		all.append(Art.new(&"country_diagonal", slanted.moved(Model.turn(quarters)), mask))
	return all


static func plain_roads(verge: Color) -> Array[Art]:
	var colors: PackedColorArray = [verge, Palette.DIRT, Palette.ASPHALT]
	return roads([0.15, 0.19], colors, Roads.DECK, Palette.MARKING, 0.03)


## Beaches, and water with banks of its own.
static func shores() -> Array[Art]:
	var all: Array[Art] = []
	for mask: int in Blob.all_masks():
		var water: Blob = Blob.new(0.95).smoothed()
		water.band(0.04, Palette.GRASS)
		water.band(0.18, Palette.SAND)
		water.band(0.23, Palette.FOAM)
		water.band(0.42, Palette.SHALLOWS)
		all.append(Art.new(&"inland_water", water.build(mask, Palette.WATER), mask))
		var beach: Blob = Blob.new(0.9).smoothed()
		beach.band(0.04, Palette.GRASS)
		all.append(Art.new(&"shore", beach.build(mask, Palette.SAND), mask))
		all[-1].joins = ["water", "road"]
	return all


## In cells.
static func wayside(thickness: float) -> Array[Art]:
	var wood: Color = Finish.of(Color("85684a"), Finish.Kind.SOIL)
	var pole: Model = Model.new().post(Vector3(0, -0.5, 0), 0.13 * thickness, 7.0, wood, 5)
	pole.add(
		Finish.block(Vector3(0, 5.7, 0), Vector3(1.7, 0.12 * thickness, 0.12 * thickness), wood)
	)
	var fence: Model = Model.new()
	for post: int in 4:
		fence.post(Vector3(post * 2.5 - 3.75, -0.2, 0), 0.09 * thickness, 1.4, wood)
	for height: float in [0.45, 0.9]:
		fence.box(Vector3(0, height, 0), Vector3(10, 0.12, 0.05 * thickness), wood.lightened(0.15))
	return [
		Art.new(&"roadside_pole", Finish.in_cells(pole)),
		Art.new(&"roadside_fence", Finish.in_cells(fence)),
	]
