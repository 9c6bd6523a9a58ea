extends RefCounted
## Roofs for one cell of a building. Like walls, they are near white and tinted later.

const Model := preload("res://art_source/model.gd")
const Palette := preload("res://art_source/palette.gd")
const Shell := preload("res://art_source/models/shell.gd")

const EAVES: float = 0.04
const NORTH_AND_SOUTH: int = 5
const EAST_AND_WEST: int = 10
const ALL_SIDES: int = 15


static func none(shell: Shell) -> Model:
	return shell.flat_roof()


static func gable(shell: Shell) -> Model:
	return _chimney(shell, shell.pitched_roof(_gable_slopes(shell), 0.27, EAVES))


static func hip(shell: Shell) -> Model:
	return shell.pitched_roof(Vector4.ONE, 0.27, EAVES)


static func shed(shell: Shell) -> Model:
	return shell.pitched_roof(_gable_slopes(shell), 0.13, 0.0)


static func vents(shell: Shell) -> Model:
	var unit: Model = Model.new().box(
		Vector3(-0.1, 0, -0.06), Vector3(0.24, 0.11, 0.18), Color.WHITE
	)
	unit.disc(Vector2(-0.1, -0.06), 0.06, Palette.METAL, 0.11 + Model.COAT, 8)
	unit.box(Vector3(0.17, 0, 0.08), Vector3(0.1, 0.08, 0.1), Palette.STONE)
	return _flat_with(shell, unit)


static func penthouse(shell: Shell) -> Model:
	var hut: Model = Model.new().box(Vector3.ZERO, Vector3(0.4, 0.19, 0.3), Color.WHITE)
	hut.box(Vector3(0, 0.19, 0), Vector3(0.44, 0.02, 0.34), Palette.STONE)
	hut.pane(Vector3(-0.06, 0.01, 0.15 + Model.COAT), Vector2(0.1, 0.14), Palette.METAL)
	return _flat_with(shell, hut.post(Vector3(0.1, 0.2, 0), 0.01, 0.3, Palette.RED))


static func solar(shell: Shell) -> Model:
	var array: Model = Model.new().box(Vector3.ZERO, Vector3(0.58, 0.03, 0.32), Color.WHITE)
	for x: float in [-0.21, -0.07, 0.07, 0.21]:
		for z: float in [-0.075, 0.075]:
			array.patch(Vector2(x, z), Vector2(0.125, 0.135), Color("3f5f9c"), 0.03 + Model.COAT)
	return _flat_with(shell, array)


static func garden(shell: Shell) -> Model:
	var bed: Model = Model.new().box(Vector3.ZERO, Vector3(0.62, 0.04, 0.38), Palette.WOOD)
	bed.patch(Vector2.ZERO, Vector2(0.56, 0.32), Palette.GRASS, 0.04 + Model.COAT)
	bed.ball(Vector3(-0.14, 0.04, -0.02), 0.1, 0.2, Palette.LEAF, 6)
	return _flat_with(shell, bed.ball(Vector3(0.14, 0.04, 0.04), 0.07, 0.14, Palette.LEAF, 6))


static func helipad(shell: Shell) -> Model:
	var pad: Model = Model.new().post(Vector3.ZERO, 0.3, 0.06, Palette.YELLOW, 12)
	pad.disc(Vector2.ZERO, 0.26, Palette.ASPHALT, 0.06 + Model.COAT, 12)
	for bar: Vector3 in [
		Vector3(-0.08, 0.04, 0.24), Vector3(0.08, 0.04, 0.24), Vector3(0, 0.16, 0.04)
	]:
		pad.patch(Vector2(bar.x, 0), Vector2(bar.y, bar.z), Color.WHITE, 0.06 + Model.COAT * 2.0)
	return _flat_with(shell, pad)


static func sawtooth(shell: Shell) -> Model:
	var model: Model = shell.flat_roof()
	for x: float in [-0.36, 0.02]:
		var front: PackedVector3Array = [
			Vector3(x, 0, 0.24), Vector3(x + 0.34, 0.2, 0.24), Vector3(x + 0.34, 0, 0.24)
		]
		var back: PackedVector3Array = Model.at(Vector3(0, 0, -0.48)) * front
		var tooth: Model = Model.new().face(front, Shell.DECK, Vector3.BACK)
		tooth.face(back, Shell.DECK, Vector3.FORWARD)
		tooth.face([front[0], front[1], back[1], back[0]], Color.WHITE)
		tooth.face([front[1], front[2], back[2], back[1]], Palette.GLASS_LIGHT, Vector3.RIGHT)
		model.add(tooth, Model.at(shell.middle()))
	return model


static func stacks(shell: Shell) -> Model:
	var pair: Model = Model.new()
	for x: float in [-0.15, 0.15]:
		for ring: int in 4:
			var color: Color = Palette.RED if ring % 2 else Color.WHITE
			pair.post(Vector3(x, ring * 0.14, 0), 0.075, 0.14, color, 6)
		pair.disc(Vector2(x, 0), 0.05, Palette.DARK, 0.56 + Model.COAT, 6)
	return _flat_with(shell, pair)


static func dome(shell: Shell) -> Model:
	var profile: PackedVector2Array = [
		Vector2(0.27, 0.16), Vector2(0.23, 0.3), Vector2(0.13, 0.4), Vector2(0.02, 0.44)
	]
	var cupola: Model = Model.new().post(Vector3.ZERO, 0.25, 0.16, Palette.WHITE, 8)
	cupola.lathe(Vector3.ZERO, profile, Color("62bfa8"), 8)
	cupola.post(Vector3(0, 0.43, 0), 0.02, 0.16, Palette.YELLOW)
	# It stands on an inner cell, or on the lone cell that the 3D theme stretches over the roof.
	var sizes: Dictionary = {ALL_SIDES: Vector3.ONE * 2.0, 0: Vector3(0.9, 2.0, 0.9)}
	var model: Model = shell.flat_roof()
	if sizes.has(shell.sides):
		model.add(cupola, Transform3D(Basis.from_scale(sizes[shell.sides]), shell.middle()))
	return model


## The south-west cell carries `fixture`, so that a building has one. Some of a larger roof's other
## cells get a tank, a skylight or vent pipes.
static func _flat_with(shell: Shell, fixture: Model) -> Model:
	var clutter: Model = Model.new()
	if shell.is_outer(2) and shell.is_outer(3):
		clutter = fixture
	elif shell.is_outer(0) and shell.is_outer(1):
		var tank: PackedVector2Array = [Vector2(0.12, 0), Vector2(0.12, 0.18), Vector2(0, 0.25)]
		clutter.lathe(Vector3(0.06, 0, 0.04), tank, Palette.CONCRETE.lightened(0.2), 8)
	elif shell.sides == ALL_SIDES or shell.is_outer(1) and shell.is_outer(2):
		var glazing: PackedVector2Array = [Vector2(0.24, 0.04), Vector2(0, 0.13)]
		clutter.post(Vector3.ZERO, 0.28, 0.04, Color.WHITE)
		clutter.lathe(Vector3.ZERO, glazing, Palette.GLASS_LIGHT.darkened(0.12), 4)
	elif shell.is_outer(0):
		for x: float in [-0.14, 0.0, 0.14]:
			clutter.post(Vector3(x, 0, 0), 0.045, 0.08, Palette.STONE)
	return shell.flat_roof().add(clutter, Model.at(shell.middle()))


static func _chimney(shell: Shell, roof: Model) -> Model:
	if shell.is_outer(1) and shell.is_outer(2):
		var foot: Vector3 = shell.middle() + Vector3(0.18, 0.05, 0.08)
		roof.box(foot, Vector3(0.09, 0.3, 0.09), Shell.DECK)
		roof.patch(Vector2(foot.x, foot.z), Vector2(0.05, 0.05), Palette.DARK, 0.35 + Model.COAT)
	return roof


## The ridge runs east to west, unless the building is a single column of cells.
static func _gable_slopes(shell: Shell) -> Vector4:
	var column: bool = shell.sides & NORTH_AND_SOUTH and not shell.sides & EAST_AND_WEST
	return Vector4(0, 1, 0, 1) if column else Vector4(1, 0, 1, 0)
