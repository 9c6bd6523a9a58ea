extends "res://art_source/themes/sprite_builder.gd"
## The top-down theme. What stands leans north to show its front, but stays within its own cells.

const CELL: int = 64
## Cells up the screen for each cell of height.
const LEAN: float = 0.7
const MARGIN: float = 0.06
const TALL_SQUEEZE: float = 0.72
const FRONTAL: Vector3 = Vector3(1.2, 1.55, 0.85)
const UPRIGHT: Transform3D = Transform3D(
	Vector3.RIGHT, Vector3(0, 1, LEAN), Vector3.BACK, Vector3.ZERO
)


func _init(camera: SpriteCamera) -> void:
	super(camera)
	_view = Basis(Vector3(1, 0, 0), Vector3(0, LEAN, 1), Vector3(0, -1, LEAN)) * float(CELL)
	_outline = 1.0
	_tile_frame = Rect2i(Vector2.ONE * CELL / -2.0, Vector2i.ONE * CELL)
	_theme.tile_set.tile_size = _tile_frame.size


func _offset(frame: Rect2i, _cells: float) -> Vector2:
	return Rect2(frame).get_center()


func _figure_views() -> PackedInt32Array:
	return [3]


## From straight above. People are larger than life, or nobody would see them.
func _as_seen(model: Model, art: Art) -> Model:
	var size: float = 2.2 if art.name.begins_with("person") else 1.0
	return model.moved(UPRIGHT * Model.at(Vector3.ZERO, size))


func _add_road(road: Art) -> void:
	_add_turning(road, _theme.roads)


func _add_ground(ground: Art) -> void:
	if ground.scatter.is_empty():
		_add_turning(ground, _theme.grounds)
	for standing: Model in ground.scatter:
		var image: Image = _from_above(ground.model)
		var figure: Image = _camera.shoot(_within_cell(standing), _view, _tile_frame, _outline)
		image.blend_rect(figure, Rect2i(Vector2i.ZERO, _tile_frame.size), Vector2i.ZERO)
		_theme.grounds.append(_tile_piece(ground, image))


func _fill_building(building: CityBuildingStyle, style: Style) -> void:
	var front: Model = Model.new().add(style.ground)
	var squeeze: Transform3D = Transform3D.IDENTITY
	var height: float = Walls.GROUND_HEIGHT
	if style.tall:
		squeeze = squeeze.scaled(Vector3(1, TALL_SQUEEZE, 1))
		front = front.add(style.upper, Model.at(Vector3(0, height, 0))).moved(squeeze)
		height = (height + style.upper_height()) * TALL_SQUEEZE
	var margins: Vector4 = Vector4(MARGIN + height * LEAN, MARGIN, MARGIN, MARGIN)
	building.ground_floors = _cell_pieces(&"", style, margins, _front.bind(front, height))
	for roof: Callable in _roofs_of(style):
		var shape: Callable = func(shell: Shell) -> Model:
			return roof.call(shell).moved(Model.at(Vector3(0, height, 0)))
		building.roofs.append_array(_cell_pieces(roof.get_method(), style, margins, shape))
	var door: Model = style.door.moved(squeeze.translated(Vector3(0, 0, 0.5 - MARGIN)))
	for quarters: int in 4:
		# Of a door in a wall that cannot be seen, the canopy and the step show.
		var model: Model = door.moved(UPRIGHT * Model.turn(quarters)) if quarters else door
		var piece: CityPiece = _sprite_piece(Art.new(&"", model), model, 1)
		piece.facing = FACINGS[quarters]
		building.doors.append(piece)


## The south wall, a line round the building, and the shadow of the east wall.
func _front(shell: Shell, panel: Model, height: float) -> Model:
	var line: Vector4 = Vector4(0.005, 0.035, 0.035, 0.035)
	var model: Model = Shell.new(shell.sides, line, shell.overlap).floor_plan(
		Palette.ASPHALT, -0.005
	)
	if shell.is_outer(2):
		model.add(panel, shell.on_wall(2))
	if shell.is_outer(1):
		var north: float = height * LEAN / 2.0 - 0.5 if shell.is_outer(0) else -0.5
		var south: float = 0.5 - MARGIN if shell.is_outer(2) else 0.5
		var middle: Vector2 = Vector2(0.53, (north + south) / 2.0)
		model.patch(middle, Vector2(MARGIN * 3.0, south - north), Palette.SHADOW, -0.01)
	return model


func _add_turning(art: Art, pieces: Array[CityPiece]) -> void:
	if Blob.is_first_turn(art.mask):
		var piece: CityPiece = _tile_piece(art, _from_above(art.model))
		piece.rotates = art.mask not in [0, 15, Blob.FULL]
		pieces.append(piece)


func _from_above(model: Model) -> Image:
	return _camera.shoot(model.moved(UPRIGHT), _view, _tile_frame)


## Shows more of a model's front than of its top, then fits it and its shadow to one tile.
func _within_cell(standing: Model) -> Model:
	var model: Model = _shadowed(standing.moved(Transform3D(Basis.from_scale(FRONTAL))))
	var bounds: Rect2 = _bounds(model)
	var fit: Vector2 = (Vector2.ONE * (CELL - _outline * 3.0) / bounds.size).min(Vector2.ONE)
	var shift: Vector2 = -bounds.get_center() * fit / CELL
	return model.moved(
		Transform3D(Basis.from_scale(Vector3(fit.x, fit.y, fit.y)), Model.lifted(shift, 0.0))
	)
