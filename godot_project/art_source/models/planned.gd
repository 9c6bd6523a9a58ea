extends RefCounted
## What only a city with a street plan has: classes of road, roads at 45°, and plazas.

const Art := preload("res://art_source/art.gd")
const Blob := preload("res://art_source/blob.gd")
const Model := preload("res://art_source/model.gd")
const Palette := preload("res://art_source/palette.gd")
const Roads := preload("res://art_source/models/roads.gd")

const DARK_ASPHALT: Color = Color("3e4353")
const BRICK: Color = Color("b8624e")
const PLAZA: Color = Color("f0dcb4")

## The shapes in a road at 45°, unturned: a step of a single road, and the outer and the inner
## cells of a wide one.
const STEP: int = 3
const WIDE_OUTER: int = 19
const WIDE_INNER: int = 191
## Places across a road at 45° run from -1 at a cell's south-west corner to 1 at its north-east.
const KERB: float = 0.08
const CELL: PackedVector2Array = [
	Vector2(-0.5, -0.5), Vector2(0.5, -0.5), Vector2(0.5, 0.5), Vector2(-0.5, 0.5)
]


static func roads() -> Array[Art]:
	var all: Array[Art] = []
	for mask: int in Blob.all_masks():
		var main: Model = _carriageway(mask, DARK_ASPHALT).add(turned(mask, _main_lines))
		all.append(Art.new(&"main_road", main, mask))
		var avenue: Model = _carriageway(mask, BRICK).add(turned(mask, _avenue_lines))
		all.append(Art.new(&"avenue", avenue, mask))
		for road: Callable in [diagonal, diagonal_avenue, diagonal_bridge]:
			var model: Model = turned(mask, road)
			if model.points.is_empty() and road == diagonal_avenue:
				# Where a street joins, the lines of a straight avenue would point the wrong way.
				model = _carriageway(mask, BRICK)
			if not model.points.is_empty():
				all.append(Art.new(road.get_method(), model, mask))
	return all


static func grounds() -> Array[Art]:
	var all: Array[Art] = []
	for mask: int in Blob.all_masks():
		var blob: Blob = Blob.new()
		blob.band(0.1, PLAZA)
		blob.band(0.22, BRICK.lightened(0.25))
		var model: Model = blob.build(mask, PLAZA)
		if mask == Blob.FULL:
			model.disc(Vector2.ZERO, 0.5, PLAZA.darkened(0.07), Model.COAT, 4)
		all.append(Art.new(&"plaza", model, mask))
	return all


static func props() -> Array[Art]:
	var fountain: Model = Model.new()
	var basin: PackedVector2Array = [
		Vector2(0.92, 0), Vector2(0.92, 0.12), Vector2(0.8, 0.12), Vector2(0.8, 0.06)
	]
	fountain.lathe(Vector3.ZERO, basin, Palette.WHITE, 12)
	fountain.post(Vector3.ZERO, 0.8, 0.08, Palette.WATER, 12)
	fountain.post(Vector3.ZERO, 0.5, 0.09, Palette.SHALLOWS, 12)
	var bowl: PackedVector2Array = [Vector2(0.16, 0), Vector2(0.09, 0.3), Vector2(0.36, 0.42)]
	fountain.lathe(Vector3.ZERO, bowl, Palette.WHITE, 8)
	fountain.post(Vector3(0, 0.42, 0), 0.29, 0.01, Palette.SHALLOWS, 8)
	var jet: PackedVector2Array = [Vector2(0.04, 0), Vector2(0.11, 0.3), Vector2(0, 0.42)]
	fountain.lathe(Vector3(0, 0.42, 0), jet, Palette.FOAM)
	return [Art.new(&"fountain", fountain)]


static func diagonal(mask: int) -> Model:
	if mask != STEP:
		return Model.new()
	return _slanted(mask, DARK_ASPHALT).add(stripe(0.46, 0.54, Palette.YELLOW, Model.COAT))


static func diagonal_avenue(mask: int) -> Model:
	return _slanted(mask, BRICK).add(_slanted_lines(mask, Palette.GRASS))


static func diagonal_bridge(mask: int) -> Model:
	var model: Model = _slanted(mask, DARK_ASPHALT).add(_slanted_lines(mask, Palette.PAVING))
	if mask in [STEP, WIDE_OUTER]:
		var rail: Model = Model.new().box(Vector3.ZERO, Vector3(1.3, 0.09, 0.05), Palette.RED)
		model.add(rail, Model.at(Vector3(-0.035, 0, 0.035), 1.0, -PI / 4.0))
	return model


## What `unturned` gives for this mask in the first turn that it knows, turned back.
static func turned(mask: int, unturned: Callable) -> Model:
	for quarters: int in 4:
		var model: Model = unturned.call(Blob.turned(mask, quarters))
		if not model.points.is_empty():
			return model.moved(Model.turn(-quarters))
	return Model.new()


static func _carriageway(mask: int, gutter: Color) -> Model:
	var blob: Blob = Blob.new(0.8)
	blob.band(Roads.PAVEMENT_WIDTH - 0.025, Palette.PAVEMENT)
	blob.band(Roads.PAVEMENT_WIDTH, Palette.KERB)
	blob.band(Roads.PAVEMENT_WIDTH + 0.11, gutter)
	return blob.build(mask, DARK_ASPHALT)


static func _main_lines(mask: int) -> Model:
	var lines: Model = Model.new()
	match mask:
		3:
			var bend: PackedVector2Array = []
			for step: int in 7:
				bend.append(Vector2(0.5, -0.5) + Vector2.from_angle(PI - step * PI / 12.0) * 0.5)
			lines.stroke(bend, 0.06, Palette.YELLOW)
		5, 7:
			lines.patch(Vector2.ZERO, Vector2(0.06, 1), Palette.YELLOW, Model.COAT)
		55:
			lines.patch(Vector2(0.45, 0), Vector2(0.05, 1), Palette.YELLOW, Model.COAT)
			_dash(lines, 0.05)
	return lines


static func _avenue_lines(mask: int) -> Model:
	var lines: Model = Model.new()
	match mask:
		5:
			lines.patch(Vector2.ZERO, Vector2(0.1, 1), Palette.GRASS, Model.COAT)
		55:
			lines.patch(Vector2(0.42, 0), Vector2(0.16, 1), Palette.GRASS, Model.COAT)
			lines.patch(Vector2(0.325, 0), Vector2(0.03, 1), Palette.KERB, Model.COAT)
			_dash(lines, 0.05)
	return lines


static func _dash(lines: Model, across: float) -> void:
	for along: float in [-0.25, 0.25]:
		var size: Vector2 = Vector2(Roads.LINE_WIDTH, 0.26)
		lines.patch(Vector2(across, along), size, Palette.MARKING, Model.COAT)


## The bare road at 45°. Beyond its pavement the cell is left open, and the ground shows.
static func _slanted(mask: int, gutter: Color) -> Model:
	var model: Model = Model.new()
	if mask not in [STEP, WIDE_OUTER, WIDE_INNER]:
		return model
	var kerb: float = KERB - 1.0 if mask == WIDE_INNER else KERB
	var side: Model = stripe(kerb - 0.22, kerb - 0.035, Palette.PAVING)
	side.add(stripe(kerb - 0.035, kerb, Palette.KERB)).add(stripe(kerb, kerb + 0.15, gutter))
	model.add(side).add(stripe(kerb + 0.15, 0.85 - KERB if mask == STEP else 1.0, DARK_ASPHALT))
	if mask == STEP:
		model.add(stripe(0.85 - KERB, 1.0 - KERB, gutter))
		model.add(stripe(1.0 - KERB, 1.035 - KERB, Palette.KERB))
		model.add(stripe(1.035 - KERB, 1.0, Palette.PAVING))
	return model


static func _slanted_lines(mask: int, median: Color) -> Model:
	match mask:
		STEP:
			return stripe(0.43, 0.57, median, Model.COAT)
		WIDE_INNER:
			var lines: Model = stripe(0.27, 0.73, median, Model.COAT)
			var dash: PackedVector2Array = [Vector2(-0.32, -0.04), Vector2(0.04, 0.32)]
			return lines.stroke(dash, Roads.LINE_WIDTH, Palette.MARKING, Roads.DECK + Model.COAT)
	return Model.new()


## The part of the cell between two places across a road at 45°.
static func stripe(from: float, to: float, color: Color, lift: float = 0.0) -> Model:
	var band: PackedVector2Array = [
		Vector2(from - 2, -2), Vector2(to - 2, -2), Vector2(to + 2, 2), Vector2(from + 2, 2)
	]
	var model: Model = Model.new()
	for outline: PackedVector2Array in Geometry2D.intersect_polygons(CELL, band):
		var corners: PackedVector3Array = []
		for corner: Vector2 in outline:
			corners.append(Model.lifted(corner, Roads.DECK + lift))
		model.face(corners, color)
	return model
