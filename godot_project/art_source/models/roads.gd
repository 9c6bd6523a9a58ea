extends RefCounted
## Roads and crossings, for any mask.

const Art := preload("res://art_source/art.gd")
const Blob := preload("res://art_source/blob.gd")
const Model := preload("res://art_source/model.gd")
const Palette := preload("res://art_source/palette.gd")

const PAVEMENT_WIDTH: float = 0.18
const LINE_WIDTH: float = 0.035
## Trails and crossings lie this far above the terrain that they cross.
const DECK: float = 0.014
const SEWER_WALL: Color = Color("39384a")


static func all() -> Array[Art]:
	var roads: Array[Art] = []
	for mask: int in Blob.all_masks():
		for road: Callable in [street, trail, sewer, bridge, path, tunnel]:
			roads.append(Art.new(road.get_method(), road.call(mask), mask))
	for sides: int in 16:
		roads.append(Art.new(&"ferry", ferry(sides), sides))
	return roads


static func street(mask: int) -> Model:
	if mask == Blob.FULL:
		return _square()
	var blob: Blob = Blob.new(0.8)
	blob.band(PAVEMENT_WIDTH - 0.025, Palette.PAVEMENT)
	blob.band(PAVEMENT_WIDTH, Palette.KERB)
	return blob.build(mask, Palette.ASPHALT).add(_markings(mask))


static func trail(mask: int) -> Model:
	return _dirt(mask, Palette.GRASS)


static func path(mask: int) -> Model:
	return _dirt(mask, Color.TRANSPARENT)


static func sewer(mask: int) -> Model:
	var blob: Blob = Blob.new(0.5)
	blob.band(0.03, SEWER_WALL)
	blob.band(0.26, Color("85838c"))
	blob.band(0.3, Color("565665"))
	blob.band(0.35, Color("3f8268"))
	return blob.build(mask, Color("58a87c"))


static func bridge(mask: int) -> Model:
	var blob: Blob = Blob.new(0.3)
	blob.band(0.03, Color.TRANSPARENT)
	blob.band(0.04, Palette.RED.darkened(0.15), 0.09)
	blob.band(0.085, Palette.RED, 0.09)
	blob.band(0.095, Palette.RED.darkened(0.15), DECK)
	blob.band(PAVEMENT_WIDTH, Palette.PAVING, DECK)
	var model: Model = blob.build(mask, Palette.ASPHALT)
	var pier: Model = Model.new().box(
		Vector3(0, 0, -0.44), Vector3(0.14, 0.15, 0.12), Palette.WHITE
	)
	return _on_sides(model, ~mask, pier).add(_markings(mask), Model.at(Vector3(0, DECK, 0)))


## A dim road under ribs, left open so that a player in it can be seen.
static func tunnel(mask: int) -> Model:
	var blob: Blob = Blob.new(0.4)
	blob.band(0.001, Color.TRANSPARENT)
	blob.band(0.06, Palette.BOULDER.darkened(0.2), 0.2)
	blob.band(0.14, Palette.BOULDER, 0.2)
	blob.band(0.17, Palette.METAL, DECK)
	var model: Model = blob.build(mask, Palette.METAL.darkened(0.2))
	var rib: Model = Model.new().box(
		Vector3(0, 0.2, -0.47), Vector3(0.84, 0.05, 0.06), Palette.STONE
	)
	var lamp: Model = Model.new().disc(Vector2(0, -0.27), 0.04, Palette.YELLOW, DECK + Model.COAT)
	return _on_sides(_on_sides(model, mask, rib), ~mask, lamp)


## Rafts on a cable.
static func ferry(mask: int) -> Model:
	var model: Model = Model.new()
	for plank: int in 5:
		var color: Color = Palette.WOOD.lightened(0.12 * (plank % 2))
		model.box(Vector3(0, DECK - 0.04, plank * 0.12 - 0.24), Vector3(0.6, 0.04, 0.11), color)
	var cable: Model = Model.new().box(Vector3(0, 0, -0.4), Vector3(0.3, 0.012, 0.2), Palette.BARK)
	var buoy: Model = Model.new().ball(Vector3(0, 0, -0.43), 0.055, 0.09, Palette.ORANGE, 5)
	return _on_sides(_on_sides(model, mask, cable), ~mask, buoy)


## Open space is paved, or a village would stand in a sea of asphalt.
static func _square() -> Model:
	var model: Model = Model.new()
	for row: int in 3:
		for column: int in 3:
			var color: Color = Palette.COBBLES.darkened(0.03 * ((row * 2 + column) % 3))
			model.patch(Vector2(column - 1, row - 1) / 3.0, Vector2.ONE / 3.0, color)
	return model


static func _dirt(mask: int, verge: Color) -> Model:
	var blob: Blob = Blob.new(0.9, 0.02)
	blob.band(0.05, verge, DECK)
	blob.band(0.085, Palette.GRASS_DARK, DECK)
	blob.band(0.13, Palette.DIRT.darkened(0.08), DECK)
	var model: Model = blob.build(mask, Palette.DIRT)
	for pebble: Vector2 in [Vector2(-0.14, -0.2), Vector2(0.17, 0.04), Vector2(-0.05, 0.22)]:
		model.disc(pebble, 0.028, Palette.DIRT.darkened(0.1), DECK + Model.COAT, 5)
	return model


## Adds `part`, which is made for the north side, on each side in `sides`.
static func _on_sides(model: Model, sides: int, part: Model) -> Model:
	for quarters: int in 4:
		if sides & (1 << quarters):
			model.add(part, Model.turn(quarters))
	return model


static func _markings(mask: int) -> Model:
	for quarters: int in 4:
		var lines: Model = _unturned_markings(Blob.turned(mask, quarters))
		if not lines.points.is_empty():
			return lines.moved(Model.turn(-quarters))
	return Model.new()


static func _unturned_markings(mask: int) -> Model:
	var lines: Model = Model.new()
	var dash: Vector2 = Vector2(LINE_WIDTH, 0.26)
	match mask:
		1:
			lines.patch(Vector2(0, -0.25), dash, Palette.MARKING, Model.COAT)
		3:
			for start: float in [0.12, 0.6]:
				var bend: PackedVector2Array = []
				for step: int in 3:
					var angle: float = PI - (start + step * 0.14) * PI / 2.0
					bend.append(Vector2(0.5, -0.5) + Vector2.from_angle(angle) * 0.5)
				lines.stroke(bend, LINE_WIDTH, Palette.MARKING)
		5:
			for along: float in [-0.25, 0.25]:
				lines.patch(Vector2(0, along), dash, Palette.MARKING, Model.COAT)
		55:
			# One half of an avenue: two lanes, and one line of the pair down its middle.
			lines.add(_unturned_markings(5), Model.at(Vector3(0.07, 0, 0)))
			lines.patch(Vector2(0.465, 0), Vector2(0.025, 1), Palette.YELLOW, Model.COAT)
	return lines
