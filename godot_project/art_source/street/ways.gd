extends RefCounted
## Roads with kerbs, in cells. The asphalt lies at height 0, where the lanes are.

const Art := preload("res://art_source/art.gd")
const Blob := preload("res://art_source/blob.gd")
const Finish := preload("res://art_source/street/finish.gd")
const Land := preload("res://art_source/street/land.gd")
const Model := preload("res://art_source/model.gd")
const Planned := preload("res://art_source/models/planned.gd")
const Plants := preload("res://art_source/street/plants.gd")
const Roads := preload("res://art_source/models/roads.gd")

## From the edge of a road to its kerb, as in the navigation's pavements.
const PAVEMENT: float = 48.0 / 256.0
const KERB: float = Finish.KERB * Finish.METRE
const KERBSTONE: float = 0.018
const PAINT: float = 0.0008
const LINE: float = 0.013
const PARAPET: float = 0.11
## One half of a double road that runs north and south.
const HALF: int = 55


static func all() -> Array[Art]:
	var roads: Array[Art] = []
	for mask: int in Array(Blob.all_masks()).filter(Blob.is_first_turn):
		var bare: Model = _carriageway(mask)
		var open: Model = Model.new().patch(Vector2.ZERO, Vector2.ONE, Finish.COBBLES)
		roads.append(Art.new(&"street", open if mask == Blob.FULL else _lined(bare, mask), mask))
		roads.append(Art.new(&"main_road", _lined(bare, mask, Finish.YELLOW_LINE), mask))
		roads.append(Art.new(&"bridge", _lined(_bridge(mask), mask), mask))
		roads.append(Art.new(&"sewer", _sewer(mask), mask))
		roads.append_array(_avenues(bare, mask))
		for name: StringName in [&"diagonal", &"diagonal_avenue", &"diagonal_bridge"]:
			var slanted: Model = Planned.turned(mask, _slanted.bind(name == &"diagonal_bridge"))
			if slanted.points.is_empty() and name == &"diagonal_avenue":
				slanted = bare
			if not slanted.points.is_empty() and (name != &"diagonal" or mask == Planned.STEP):
				roads.append(Art.new(name, slanted, mask))
	for road: Art in Roads.all():
		if road.name not in [&"street", &"bridge", &"sewer"] and Blob.is_first_turn(road.mask):
			road.model = Land.natural(road.model, 2.2 if road.name == &"tunnel" else 1.0)
			roads.append(road)
	return roads


static func _kerbed(blob: Blob, mask: int) -> Model:
	blob.band(PAVEMENT - KERBSTONE, Finish.SLABS, KERB)
	blob.band(PAVEMENT - 0.002, Finish.KERBSTONE, KERB)
	blob.band(PAVEMENT, Finish.KERBSTONE)
	return blob.build(mask, Finish.ASPHALT)


static func _carriageway(mask: int) -> Model:
	var model: Model = _kerbed(Blob.new(0.8), mask)
	var edge: Model = Model.new().pane(Vector3(0, -KERB, 0.5), Vector2(1, KERB * 2), Finish.GRANITE)
	return _on_open_sides(model, mask, edge)


static func _bridge(mask: int) -> Model:
	var foot: Vector3 = Vector3(0, -0.04, 0.485)
	var side: Model = Model.new().box(foot, Vector3(1, PARAPET + 0.04, 0.03), Finish.SANDSTONE)
	side.box(Vector3(0, PARAPET, 0.485), Vector3(1, 0.01, 0.042), Finish.TRIM)
	side.box(Vector3(0, -0.12, 0.5), Vector3(0.12, 0.26, 0.07), Finish.SANDSTONE)
	side.ball(Vector3(0, 0.14, 0.5), 0.02, 0.04, Finish.LAMP, 5)
	return _on_open_sides(_kerbed(Blob.new(0.8), mask), mask, side)


## It has a ceiling, which is not seen from above.
static func _sewer(mask: int) -> Model:
	var blob: Blob = Blob.new(0.5)
	blob.band(0.34, Finish.COBBLES.darkened(0.2))
	blob.band(0.36, Finish.GRANITE, -0.01)
	var model: Model = blob.build(mask, Finish.of(Color("3d5a44"), Finish.Kind.WATER))
	var ceiling: Model = Model.new().patch(Vector2.ZERO, Vector2.ONE, Land.SEWER_BRICK)
	model.add(ceiling, Transform3D(Basis(Vector3.RIGHT, PI), Vector3.UP * Land.SEWER_HEIGHT))
	var side: Model = Model.new().box(Vector3(0, 0, 0.49), Vector3(0.06, 0.4, 0.04), Finish.GRANITE)
	side.box(Vector3(0, 0.24, 0.465), Vector3(0.02, 0.03, 0.015), Finish.LAMP)
	return _on_open_sides(model, mask, side)


## `part` is made for the south side.
static func _on_open_sides(model: Model, mask: int, part: Model) -> Model:
	for side: int in 4:
		if mask & (1 << side) == 0:
			model.add(part, Model.turn(side + 2))
	return model


## A double avenue has a strip of grass down its middle, and trees on it.
static func _avenues(bare: Model, mask: int) -> Array[Art]:
	var strip: Model = Planned.turned(mask, _median.bind(false))
	if strip.points.is_empty():
		return [Art.new(&"avenue", _lined(bare, mask, Finish.YELLOW_LINE), mask)]
	var planted: Model = Planned.turned(mask, _median.bind(true))
	return [
		Art.new(&"avenue", strip.add(bare), mask),
		Art.new(&"avenue", planted.add(bare), mask).weighing(0.8),
	]


static func _median(mask: int, has_tree: bool) -> Model:
	var model: Model = Model.new()
	if mask == HALF:
		model.box(Vector3(0.44, 0, 0), Vector3(0.12, KERB, 1), Finish.KERBSTONE)
		model.patch(Vector2(0.45, 0), Vector2(0.1, 1), Finish.GRASS, KERB + PAINT * 2.0)
		_dashes(model, 0.03)
		if has_tree:
			model.add(Plants.tree(), Model.at(Vector3(0.49, 0, 0.25), 0.085))
	return model


static func _lined(road: Model, mask: int, middle: Color = Finish.MARKING) -> Model:
	return Planned.turned(mask, _lines.bind(middle)).add(road)


## A local street has a broken white line, and a main road a double yellow one.
static func _lines(mask: int, middle: Color) -> Model:
	var model: Model = Model.new()
	var pair: PackedFloat32Array = [-LINE, LINE] if middle == Finish.YELLOW_LINE else []
	match mask:
		3:
			for shift: float in pair:
				var bend: PackedVector2Array = []
				for step: int in 7:
					var spoke: Vector2 = Vector2.from_angle(PI - step * PI / 12.0)
					bend.append(Vector2(0.5, -0.5) + spoke * (0.5 + shift))
				model.stroke(bend, LINE, middle, PAINT)
		5:
			for shift: float in pair:
				model.patch(Vector2(shift, 0), Vector2(LINE, 1), middle, PAINT)
			if pair.is_empty():
				_dashes(model, 0.0)
		HALF:
			model.patch(Vector2(0.5 - LINE, 0), Vector2(LINE, 1), Finish.YELLOW_LINE, PAINT)
			_dashes(model, 0.08)
	return model


static func _dashes(model: Model, across: float) -> void:
	for along: float in [-0.25, 0.25]:
		model.patch(Vector2(across, along), Vector2(LINE, 0.22), Finish.MARKING, PAINT)


static func _slanted(mask: int, is_bridge: bool) -> Model:
	var model: Model = Model.new()
	if mask not in [Planned.STEP, Planned.WIDE_OUTER, Planned.WIDE_INNER]:
		return model
	var kerb: float = Planned.KERB - (1.0 if mask == Planned.WIDE_INNER else 0.0)
	var far: float = 1.0 - Planned.KERB if mask == Planned.STEP else 1.0
	model.add(_stripe(kerb, far, Finish.ASPHALT, 0.0))
	model.add(_stripe(kerb - 0.025, kerb, Finish.KERBSTONE, KERB))
	model.add(_stripe(kerb - 0.265, kerb - 0.025, Finish.SLABS, KERB))
	if is_bridge and mask != Planned.WIDE_INNER:
		# It reaches over the corners of the cells beside it, or the parapet would have gaps.
		var side: Model = Model.new()
		side.box(Vector3(0, -0.04, 0.06), Vector3(sqrt(2.0), KERB + 0.04, 0.15), Finish.SLABS)
		side.box(
			Vector3(0, -0.04, 0.145), Vector3(sqrt(2.0), PARAPET + 0.04, 0.03), Finish.SANDSTONE
		)
		side.box(Vector3(0, -0.12, 0.16), Vector3(0.12, 0.26, 0.07), Finish.SANDSTONE)
		model.add(side, Model.at(Vector3.ZERO, 1.0, -PI / 4.0))
	if mask == Planned.STEP:
		model.add(_stripe(far, far + 0.025, Finish.KERBSTONE, KERB))
		model.add(_stripe(far + 0.025, 1.0, Finish.SLABS, KERB))
	if mask != Planned.WIDE_OUTER:
		for middle: float in [0.5 - LINE * 1.4, 0.5 + LINE * 1.4]:
			model.add(_stripe(middle - LINE * 0.7, middle + LINE * 0.7, Finish.YELLOW_LINE, PAINT))
	return model


## The part of the cell between two places across a road at 45°. A raised one has sides.
static func _stripe(from: float, to: float, color: Color, height: float) -> Model:
	var band: PackedVector2Array = [
		Vector2(from - 2, -2), Vector2(to - 2, -2), Vector2(to + 2, 2), Vector2(from + 2, 2)
	]
	var model: Model = Model.new()
	for outline: PackedVector2Array in Geometry2D.intersect_polygons(Planned.CELL, band):
		var top: PackedVector3Array = []
		var middle: Vector3 = Vector3.ZERO
		for corner: Vector2 in outline:
			top.append(Model.lifted(corner, height))
			middle += top[-1] / outline.size()
		model.face(top, color)
		for corner: int in top.size() if height > PAINT else 0:
			var drop: Vector3 = Vector3.DOWN * (height + KERB)
			var ends: PackedVector3Array = [top[corner - 1], top[corner]]
			ends.append_array([ends[1] + drop, ends[0] + drop])
			model.face(ends, color, top[corner] - middle)
	return model
