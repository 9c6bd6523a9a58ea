extends RefCounted
## The walls and roofs of old houses, in metres. A wall looks south.

const Finish := preload("res://art_source/street/finish.gd")
const Model := preload("res://art_source/model.gd")

const STOREY: float = 3.0
const BEAM: Color = Color(0.27, 0.18, 0.12, 1 + Finish.Kind.SOIL)
const PLANKS: Color = Color(0.45, 0.31, 0.19, 1 + Finish.Kind.RIBS)
const DAUB: Color = Color(0.9, 0.85, 0.72, 1 + Finish.Kind.SOIL)
const STONE: Color = Color(0.66, 0.62, 0.52, 1 + Finish.Kind.STONE)
const THATCH: Color = Color(0.68, 0.56, 0.32, 1 + Finish.Kind.THATCH)
const WINDOW: Color = Color(0.33, 0.29, 0.22, 1 + Finish.Kind.LAMP)
const SHUTTER: Color = Color(0.3, 0.4, 0.33, 1 + Finish.Kind.HOUSE_PAINT)
const RED_TILES: Color = Color(0.64, 0.33, 0.22, 1 + Finish.Kind.TILES)
const SLATES: Color = Color(0.33, 0.37, 0.44, 1 + Finish.Kind.TILES)


## A timber between two points of a wall.
static func beam(model: Model, from: Vector2, to: Vector2, depth: float = 0.04) -> void:
	var across: Vector2 = (to - from).normalized().orthogonal() * 0.12
	var corners: PackedVector3Array = []
	for corner: Vector2 in [from - across, from + across, to + across, to - across]:
		corners.append(Vector3(corner.x, corner.y, depth))
	model.face(corners, BEAM, Vector3.BACK)


## Each letter of `bays` is a field of the frame: `w` a window, `/` and `\` a brace, `x` both,
## `d` a door and `.` plain. A ground floor stands on stone.
static func wall(length: float, bays: String, is_ground: bool, fill: Color = Finish.WALL) -> Model:
	var model: Model = Model.new().pane(Vector3.ZERO, Vector2(length, STOREY), fill)
	var sill: float = 0.8 if is_ground else 0.12
	if is_ground:
		model.pane(Vector3(0, -0.6, 0.06), Vector2(length + 0.12, sill + 0.6), STONE)
	for height: float in [sill, STOREY - 0.12]:
		beam(model, Vector2(-length / 2.0, height), Vector2(length / 2.0, height), 0.05)
	var width: float = (length - 0.24) / bays.length()
	for bay: int in bays.length() + 1:
		var left: float = 0.12 + bay * width - length / 2.0
		beam(model, Vector2(left, sill), Vector2(left, STOREY))
		var letter: String = bays.substr(bay, 1)
		if letter in ["/", "x"]:
			beam(model, Vector2(left, sill), Vector2(left + width, STOREY), 0.03)
		if letter in ["\\", "x"]:
			beam(model, Vector2(left, STOREY), Vector2(left + width, sill), 0.025)
		if letter == "w":
			model.add(window(), Model.at(Vector3(left + width / 2.0, 1.3, 0)))
		if letter == "d":
			model.add(door(), Model.at(Vector3(left + width / 2.0, 0, 0)))
	return model


static func window() -> Model:
	var model: Model = Model.new().pane(Vector3(0, 0.05, 0.06), Vector2(1.45, 0.9), SHUTTER)
	model.pane(Vector3(0, -0.08, 0.075), Vector2(0.9, 1.16), BEAM)
	for x: float in [-0.19, 0.19]:
		model.pane(Vector3(x, 0.04, 0.09), Vector2(0.31, 0.92), WINDOW)
	return model


static func door() -> Model:
	var model: Model = Model.new().box(Vector3(0, -0.3, 0.05), Vector3(1.6, 2.7, 0.14), BEAM)
	return model.pane(Vector3(0, 0, 0.14), Vector2(1.2, 2.15), PLANKS)


## A round-headed opening.
static func arch(foot: Vector3, size: Vector2, color: Color) -> Model:
	var half: float = size.x / 2.0
	var corners: PackedVector3Array = [foot + Vector3.LEFT * half, foot + Vector3.RIGHT * half]
	for step: int in 5:
		var spoke: Vector2 = Vector2.from_angle(step * PI / 4.0) * half
		corners.append(foot + Vector3(spoke.x, size.y - half + spoke.y, 0))
	return Model.new().face(corners, color, Vector3.BACK)


## Four walls round a floor of `size`, with windows between braces.
static func storey(size: Vector2, is_ground: bool, fill: Color = Finish.WALL) -> Model:
	var model: Model = Model.new()
	for side: int in 4:
		var length: float = size[side % 2]
		var count: int = maxi(1, roundi((length / 1.7 - 1.0) / 2.0))
		var bays: String = "/w" + ".w".repeat(count - 1) + "\\"
		var place: Transform3D = (
			Model.turn(side) * Model.at(Vector3(0, 0, size[1 - side % 2] / 2.0))
		)
		model.add(wall(length, bays, is_ground, fill), place)
	return model


## Its ridge runs from north to south. With `hip`, the ends slope too.
static func roof(size: Vector2, rise: float, cover: Color, gable: Color, hip: float = 0.0) -> Model:
	var half: Vector2 = size / 2.0
	var eaves: Vector3 = Vector3(half.x + 0.4, -0.4 * rise / half.x, half.y + 0.4)
	var ridge: Vector3 = Vector3(0, rise, eaves.z - hip)
	var back: Vector3 = Vector3(1, 1, -1)
	var thick: Vector3 = Vector3.UP * (0.45 if cover == THATCH else 0.16)
	var part: Model = Model.new()
	var slope: PackedVector3Array = [eaves, eaves * back, ridge * back, ridge]
	part.face(slope, BEAM, Vector3.DOWN).face(Transform3D(Basis(), thick) * slope, cover)
	var rim: Color = cover.darkened(0.25) if cover == THATCH else BEAM
	part.face([eaves, eaves * back, eaves * back + thick, eaves + thick], rim, Vector3.RIGHT)
	var left: Vector3 = eaves * Vector3(-1, 1, 1)
	if hip > 0.0:
		part.face([left + thick, eaves + thick, ridge + thick], cover, Vector3.BACK)
		part.face([left, eaves, eaves + thick, left + thick], rim, Vector3.BACK)
		part.face([left, eaves, ridge], BEAM, Vector3.DOWN)
	else:
		for end: Vector3 in [left, eaves]:
			part.face([end, ridge, ridge + thick, end + thick], rim, Vector3.BACK)
		part.add(_gable(size.x, rise, gable), Model.at(Vector3(0, 0, half.y)))
	return Model.new().add(part).add(part, Model.turn(2))


static func chimney(foot: Vector3, height: float) -> Model:
	var model: Model = Model.new().box(foot, Vector3(0.8, height, 0.8), STONE.darkened(0.15))
	return model.patch(
		Vector2(foot.x, foot.z), Vector2.ONE * 0.5, Finish.IRON, foot.y + height + 0.02
	)


## A whole house with its door in the south. A thatched one has a hipped roof.
static func house(size: Vector2, floors: int, cover: Color, fill: Color = DAUB) -> Model:
	var model: Model = door().moved(Model.at(Vector3(0, 0, size.y / 2.0)))
	for level: int in floors:
		model.add(storey(size, level == 0, fill), Model.at(Vector3.UP * STOREY * level))
	return model.add(top(size, cover), Model.at(Vector3.UP * STOREY * floors))


## A roof along the longer side, with its chimney.
static func top(size: Vector2, cover: Color) -> Model:
	var span: float = minf(size.x, size.y)
	var rise: float = minf(span * 0.58, 6.0)
	var hip: float = span * 0.3 if cover == THATCH else 0.0
	var model: Model = roof(Vector2(span, maxf(size.x, size.y)), rise, cover, DAUB, hip)
	model.add(chimney(Vector3(0.6, rise - 1.5, span * 0.15), 2.6))
	return model.moved(Model.turn(int(size.x > size.y)))


static func barrel() -> Model:
	var staves: PackedVector2Array = [Vector2(0.3, 0), Vector2(0.38, 0.45), Vector2(0.3, 0.9)]
	return Model.new().lathe(Vector3.ZERO, staves, PLANKS, 7)


static func _gable(width: float, rise: float, fill: Color) -> Model:
	var half: float = width / 2.0
	var corners: PackedVector3Array = [Vector3.LEFT * half, Vector3.RIGHT * half, Vector3.UP * rise]
	var model: Model = Model.new().face(corners, fill, Vector3.BACK)
	if fill == DAUB:
		beam(model, Vector2(-half, 0.1), Vector2(half, 0.1), 0.05)
		beam(model, Vector2(-half * 0.48, rise * 0.5), Vector2(half * 0.48, rise * 0.5), 0.05)
		beam(model, Vector2(0, rise * 0.5), Vector2(0, rise - 0.2))
		for x: float in [-half * 0.42, half * 0.42]:
			beam(model, Vector2(x, 0), Vector2(x, rise * 0.5))
		model.pane(Vector3(0, 0.6, 0.05), Vector2(0.6, 0.8), WINDOW)
	return model
