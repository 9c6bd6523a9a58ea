extends "res://art_source/themes/sprite_builder.gd"
## The isometric theme: flat tiles, with everything that stands on them as a sprite.

const CELL: Vector2i = Vector2i(128, 64)
## Chosen so that both storey heights come to whole pixels.
const PIXELS_PER_HEIGHT: float = 75.0
## Soft edges of neighbouring diamonds would let the background through, unless they overlap.
const TILE_OVERLAP: float = 1.035
const TILE_PICTURE: Vector2i = Vector2i(128, 80)


func _init(camera: SpriteCamera) -> void:
	super(camera)
	var east: Vector3 = Vector3(CELL.x / 2.0, CELL.y / -2.0, 50.0)
	_view = Basis(east, Vector3(0, PIXELS_PER_HEIGHT, 43.0), east * Vector3(-1, 1, 1))
	_tile_frame = Rect2i(TILE_PICTURE / -2.0, TILE_PICTURE)
	_theme.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	_theme.tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	_theme.tile_set.tile_size = CELL


func _offset(frame: Rect2i, cells: float) -> Vector2:
	return Vector2(Rect2(frame).get_center().x, frame.end.y - cells * CELL.y / 2.0)


func _as_seen(model: Model, art: Art) -> Model:
	return model.moved(Model.at(Vector3.ZERO, 1.3 if art.name.begins_with("person") else 1.0))


func _add_road(road: Art) -> void:
	_add_mirroring(road, _theme.roads)


func _add_ground(ground: Art) -> void:
	_add_mirroring(ground, _theme.grounds)


func _scatter_piece(art: Art) -> CityPiece:
	return _figure_piece(art, art.model, 0)


func _fill_building(building: CityBuildingStyle, style: Style) -> void:
	var margins: Vector4 = Vector4.ONE * maxf(style.margin, 0.09)
	building.ground_floor_height = roundf(Walls.GROUND_HEIGHT * PIXELS_PER_HEIGHT)
	building.floor_height = roundf(style.upper_height() * PIXELS_PER_HEIGHT)
	building.ground_floors = _cell_pieces(&"", style, margins, _storey.bind(style.ground))
	building.upper_floors = _cell_pieces(&"", style, margins, _storey.bind(style.upper))
	for roof: Callable in _roofs_of(style):
		building.roofs.append_array(_cell_pieces(roof.get_method(), style, margins, roof))
	for quarters: int in [0, 3]:
		var on_wall: Transform3D = Model.turn(quarters) * Model.at(Vector3(0, 0, 0.5 - margins.x))
		var door: Model = style.door.moved(on_wall)
		var piece: CityPiece = _sprite_piece(Art.new(&"", door), door, 1)
		piece.facing = FACINGS[quarters]
		building.doors.append(piece)


## The two walls that can be seen, a little too tall so that no gap opens between storeys.
func _storey(shell: Shell, panel: Model) -> Model:
	var model: Model = Model.new()
	for side: int in [1, 2]:
		if shell.is_outer(side):
			model.add(panel, shell.on_wall(side).scaled(Vector3(1, 1.04, 1)))
	return model


func _add_mirroring(art: Art, pieces: Array[CityPiece]) -> void:
	if art.mask > _mirrored(art.mask):
		return
	var model: Model = art.model.moved(Model.at(Vector3.ZERO, TILE_OVERLAP))
	var piece: CityPiece = _tile_piece(art, _camera.shoot(model, _view, _tile_frame))
	piece.rotates = art.mask != _mirrored(art.mask)
	piece.prop = _scatter_name(art)
	pieces.append(piece)


## On screen left and right change places: north with west, and east with south.
func _mirrored(mask: int) -> int:
	var bits: PackedInt32Array = [8, 4, 2, 1, 64, 32, 16, 128]
	var mirrored: int = 0
	for index: int in bits.size():
		mirrored |= bits[index] * (mask >> index & 1)
	return mirrored
