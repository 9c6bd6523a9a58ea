extends RefCounted
## The look of each type of building. Types share parts, since each mesh costs a draw call.

const Model := preload("res://art_source/model.gd")
const Palette := preload("res://art_source/palette.gd")
const Roofs := preload("res://art_source/models/roofs.gd")
const Style := preload("res://art_source/models/style.gd")
const Walls := preload("res://art_source/models/walls.gd")

const HOUSES: PackedStringArray = ["house", "cottage", "farm", "townhouse", "inn", "smithy"]
const LOW: float = Walls.GROUND_HEIGHT
const HIGH: float = Walls.UPPER_HEIGHT
const PLASTER: PackedColorArray = ["fff4dc", "ffffff", "fbe0b0", "dcebf2", "f8d8cc"]
const BRICK: PackedColorArray = ["e59a7c", "f0c79a", "cf8570", "f2dfc0", "d9ac8c"]
const BRIGHT: PackedColorArray = ["ffe9b8", "bfe6d8", "ffd0c8", "cfe0ff", "f0dcf0"]
const COOL: PackedColorArray = ["f2f5f8", "cdd8e4", "e8e0d0", "b4c8d8"]
const GLAZED: PackedColorArray = ["ffffff", "b8dcff", "b8f0e4", "c8ccf4", "f8e8d0"]
const STEEL: PackedColorArray = ["a8bcc8", "c8ccc4", "8fb0a4", "d8c088"]
const TILES: PackedColorArray = ["e0705a", "6b87b0", "e89858", "c85c54", "5fa090"]
const FELT: PackedColorArray = ["e8e6e0", "d4dcea", "f8e4c8", "bcc6d6", "e8c4b4"]


static func all() -> Array[Style]:
	return (
		(
			[
				_house(),
				_apartments(["apartments"]),
				_apartments([]),
				_shop(),
				_office(),
				_tower(),
				_factory(),
				_warehouse(),
				_town_hall(),
			]
			as Array[Style]
		)
		+ _classics()
	)


## Small buildings for the blocks of a city that has no building settings.
static func ready_made() -> Array[Model]:
	return [
		_house().assemble(1, 0),
		_house().assemble(1, 1),
		_house().assemble(2, 2),
		_house().assemble(1, 3),
		_shop().assemble(1, 0),
		_shop().assemble(2, 1),
		_apartments([]).assemble(3, 0),
		_office().assemble(3, 2),
	]


static func _finish(
	style: Style, roofs: Array[Callable], tints: PackedColorArray, roof_tints: PackedColorArray
) -> Style:
	style.roofs = roofs
	style.tints = tints
	style.roof_tints = roof_tints
	return style


static func _glass_door() -> Model:
	return Walls.door(0.3, Palette.GLASS.darkened(0.3), Palette.METAL)


static func _wooden_door() -> Model:
	return Walls.door(0.16, Palette.BARK, Palette.WHITE)


static func _sashes(height: float) -> Model:
	return Walls.windows(height, 3, Vector2(0.18, 0.19))


static func _house() -> Style:
	var wall: Model = Walls.cottage(LOW)
	var style: Style = Style.new(HOUSES, wall, wall, _wooden_door())
	style.margin = 0.14
	return _finish(style, [Roofs.gable, Roofs.hip], PLASTER, TILES)


static func _apartments(types: PackedStringArray) -> Style:
	var style: Style = Style.new(types, _sashes(LOW), Walls.balconies(), _glass_door())
	style.tall = true
	return _finish(style, [Roofs.penthouse, Roofs.vents, Roofs.garden], BRICK, FELT)


static func _shop() -> Style:
	var style: Style = Style.new(
		["shop"], Walls.shopfront(Palette.RED), _sashes(HIGH), _glass_door()
	)
	return _finish(style, [Roofs.vents, Roofs.solar], BRIGHT, BRIGHT)


static func _office() -> Style:
	var style: Style = Style.new(["office"], Walls.lobby(), Walls.ribbon(HIGH, 0.55), _glass_door())
	style.tall = true
	return _finish(style, [Roofs.vents, Roofs.penthouse, Roofs.solar], COOL, FELT)


static func _tower() -> Style:
	var style: Style = Style.new(["tower"], Walls.lobby(), Walls.curtain(), _glass_door())
	style.tall = true
	return _finish(style, [Roofs.penthouse, Roofs.helipad], GLAZED, ["c4d8f0", "b0bcd8", "e4eef4"])


static func _factory() -> Style:
	var wall: Model = Walls.windows(LOW, 2, Vector2(0.36, 0.14))
	var style: Style = Style.new(["factory"], wall, wall, Walls.shutter())
	return _finish(style, [Roofs.stacks, Roofs.sawtooth], ["c07c68", "b0a8a0", "c89870"], FELT)


static func _warehouse() -> Style:
	var wall: Model = Walls.sheeting(LOW)
	return _finish(
		Style.new(["warehouse"], wall, wall, Walls.shutter()), [Roofs.shed], STEEL, STEEL
	)


static func _town_hall() -> Style:
	var wall: Model = Walls.colonnade(LOW)
	var style: Style = Style.new(
		["town_hall"], wall, wall, Walls.door(0.3, Palette.BARK, Palette.RED)
	)
	style.tall = true
	return _finish(style, [Roofs.dome], ["fff0d0"], ["f4ecdc"])


static func _classics() -> Array[Style]:
	var kinds: Array[Array] = [
		[Walls.shopfront(Palette.RED), _sashes(HIGH), "fff0d8"],
		[Walls.shopfront(Palette.GREEN), Walls.cottage(HIGH), "f4dca8"],
		[Walls.shopfront(Palette.BLUE), Walls.balconies(), "ffffff"],
		[_sashes(LOW), _sashes(HIGH), "dd8c70"],
		[Walls.cottage(LOW), Walls.cottage(HIGH), "f8c8c0"],
		[Walls.lobby(), Walls.ribbon(HIGH, 0.55), "dde4ec"],
		[Walls.lobby(), Walls.curtain(), "b8e4f0"],
		[Walls.colonnade(LOW), Walls.colonnade(HIGH), "f0e0c0"],
		[Walls.sheeting(LOW), Walls.sheeting(HIGH), "9cc0b0"],
		[_sashes(LOW), Walls.balconies(), "f4c070"],
	]
	var styles: Array[Style] = []
	for kind: Array in kinds:
		var types: PackedStringArray = ["classic_%d" % (styles.size() + 1)]
		var style: Style = Style.new(types, kind[0], kind[1], _wooden_door())
		style.margin = 0.07
		style.single_cell = true
		var roof_tints: PackedColorArray = [TILES[0], TILES[1], TILES[2], FELT[0], FELT[1]]
		styles.append(_finish(style, [Roofs.hip, Roofs.vents, Roofs.gable], [kind[2]], roof_tints))
	return styles
