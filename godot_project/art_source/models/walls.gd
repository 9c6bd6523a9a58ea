extends RefCounted
## Wall panels, one cell wide and one storey high, standing at z = 0 and looking south.
##
## They are near white, as each building multiplies them by a tint of its own.

const Model := preload("res://art_source/model.gd")
const Palette := preload("res://art_source/palette.gd")

const GROUND_HEIGHT: float = 0.4
const UPPER_HEIGHT: float = 0.36
const TRIM: Color = Color(0.8, 0.8, 0.82)
const COAT: float = Model.COAT


static func blank(height: float) -> Model:
	return Model.new().pane(Vector3.ZERO, Vector2(1, height), Color.WHITE)


## Framed windows above a ledge.
static func windows(height: float, count: int, size: Vector2) -> Model:
	var wall: Model = blank(height).pane(Vector3(0, 0, COAT), Vector2(1, 0.03), TRIM)
	for window: int in count:
		var foot: Vector3 = Vector3((window + 0.5) / count - 0.5, height - size.y - 0.07, COAT)
		wall.pane(foot, size, Palette.GLASS)
		wall.pane(
			foot + Vector3(0, size.y * 0.6, COAT), size * Vector2(1, 0.4), Palette.GLASS_LIGHT
		)
	return wall


static func cottage(height: float) -> Model:
	var wall: Model = blank(height).pane(Vector3(0, 0, COAT), Vector2(1, 0.04), TRIM)
	for x: float in [-0.29, 0.29]:
		wall.pane(Vector3(x, height - 0.27, COAT), Vector2(0.2, 0.17), Palette.GLASS)
		wall.pane(Vector3(x, height - 0.27, COAT * 2), Vector2(0.02, 0.17), Color.WHITE)
	return wall


static func balconies() -> Model:
	var wall: Model = windows(UPPER_HEIGHT, 3, Vector2(0.18, 0.19))
	return wall.box(Vector3(0, 0.02, 0.03), Vector3(0.34, 0.11, 0.06), TRIM)


## A band of glass, `share` of the storey high.
static func ribbon(height: float, share: float) -> Model:
	var sill: float = height * (1.0 - share)
	var wall: Model = blank(sill)
	for light: int in 4:
		var glass: Color = Palette.GLASS.lerp(Palette.GLASS_LIGHT, 0.25 + 0.2 * (light % 2))
		wall.pane(Vector3(light * 0.25 - 0.375, sill, 0), Vector2(0.25, height - sill), glass)
	return wall


static func curtain() -> Model:
	var wall: Model = ribbon(UPPER_HEIGHT, 0.88)
	for x: float in [-0.48, 0.48]:
		wall.pane(Vector3(x, 0, COAT), Vector2(0.04, UPPER_HEIGHT), Color.WHITE)
	return wall


static func lobby() -> Model:
	var wall: Model = blank(GROUND_HEIGHT).tinted(TRIM)
	for x: float in [-0.24, 0.24]:
		wall.pane(Vector3(x, 0.04, COAT), Vector2(0.38, 0.26), Palette.GLASS)
	return wall


static func shopfront(stripe: Color) -> Model:
	var wall: Model = blank(GROUND_HEIGHT)
	wall.pane(Vector3(0, 0.05, COAT), Vector2(0.84, 0.22), Palette.GLASS_LIGHT.darkened(0.15))
	for strip: int in 7:
		var left: float = strip * 0.13 - 0.455
		var color: Color = Palette.WHITE if strip % 2 else stripe
		var cloth: PackedVector3Array = [
			Vector3(left, 0.35, 0),
			Vector3(left + 0.13, 0.35, 0),
			Vector3(left + 0.13, 0.28, 0.09),
			Vector3(left, 0.28, 0.09),
		]
		wall.face(cloth, color).pane(Vector3(left + 0.065, 0.25, 0.09), Vector2(0.13, 0.03), color)
	return wall


static func sheeting(height: float) -> Model:
	var wall: Model = Model.new()
	for sheet: int in 8:
		var color: Color = Color.WHITE.darkened(0.1 * (sheet % 2))
		wall.pane(Vector3(sheet * 0.125 - 0.4375, 0, 0), Vector2(0.125, height), color)
	return wall.pane(Vector3(0, height - 0.12, COAT), Vector2(0.6, 0.06), Palette.GLASS)


static func colonnade(height: float) -> Model:
	var wall: Model = windows(height, 3, Vector2(0.13, 0.22))
	for column: int in 4:
		wall.box(
			Vector3(column * 0.31 - 0.465, 0, 0.015), Vector3(0.07, height, 0.04), Palette.WHITE
		)
	return wall


## Doors stand proud of the wall, and hide the window behind them.
static func door(width: float, leaf: Color, canopy: Color) -> Model:
	var model: Model = Model.new().box(
		Vector3(0, 0, 0.01), Vector3(width + 0.06, 0.31, 0.03), Palette.WHITE
	)
	model.pane(Vector3(0, 0.02, 0.025 + COAT), Vector2(width, 0.26), leaf)
	model.box(Vector3(0, 0, 0.06), Vector3(width + 0.08, 0.02, 0.12), Palette.PAVING)
	return model.box(Vector3(0, 0.31, 0.035), Vector3(width + 0.1, 0.03, 0.08), canopy)


static func shutter() -> Model:
	var model: Model = door(0.56, Palette.CONCRETE, Palette.YELLOW)
	for slat: int in 4:
		model.pane(
			Vector3(0, 0.06 + slat * 0.055, 0.025 + COAT * 2), Vector2(0.56, 0.015), Palette.METAL
		)
	return model
