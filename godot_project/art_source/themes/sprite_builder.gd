extends "res://art_source/themes/builder.gd"
## What the two 2D themes share: a sheet of tiles for the ground, and one of sprites for the rest.

const Palette := preload("res://art_source/palette.gd")
const Sheets := preload("res://art_source/sheets.gd")
const SpriteCamera := preload("res://art_source/sprite_camera.gd")

const SEAM_OVERLAP: float = 0.03
const SHADOW_PER_HEIGHT: Vector3 = Vector3(0.16, 0.0, 0.04)
const FACINGS: PackedInt32Array = [
	CityPiece.FACING_SOUTH, CityPiece.FACING_WEST, CityPiece.FACING_NORTH, CityPiece.FACING_EAST
]

var _camera: SpriteCamera
## Takes a point of a model to pixels right, pixels up and nearness.
var _view: Basis
## A tile's picture, around the middle of its cell.
var _tile_frame: Rect2i
## The width in pixels of the line round things that stand alone.
var _outline: float = 0.0
var _tiles: Array[Image] = []
var _tile_indices: Dictionary = {}
var _sprites: Dictionary = {}
## Those of each sheet but the last.
var _earlier_sprites: Array[Dictionary] = []
var _shots: Dictionary = {}
var _shared_pieces: Dictionary = {}


func _init(camera: SpriteCamera) -> void:
	_camera = camera
	_theme.tile_set = _numbered(TileSet.new())


## The offset that puts a sprite with this frame in its place. `cells` is the side of the square
## that it is anchored to, and 0 for a point.
func _offset(_frame: Rect2i, _cells: float) -> Vector2:
	return Vector2.ZERO


func _begin_later_art() -> void:
	_earlier_sprites.append(_sprites)
	_sprites = {}


func _add_prop(prop: Art) -> void:
	for quarters: int in 4:
		var model: Model = prop.model.moved(Model.turn(quarters))
		var piece: CityPiece = (
			_sprite_piece(prop, model, 1) if prop.flat else _figure_piece(prop, model, 0)
		)
		piece.flat = prop.flat
		piece.facing = FACINGS[quarters]
		_theme.props.append(piece)


func _landmark_piece(landmark: Art) -> CityPiece:
	var cells: float = (landmark.cells.x + landmark.cells.y) / 2.0
	if landmark.name.begins_with("town_gate") and _outline > 0.0:
		# The wall to its right is drawn later, and would cover what reaches out of the cell.
		var width: float = _bounds(landmark.model).size.x / _tile_frame.size.x
		var narrower: Basis = Basis.from_scale(Vector3(minf(1.0 / width, 1.0), 1, 1))
		landmark.model = landmark.model.moved(Transform3D(narrower))
	var piece: CityPiece = _figure_piece(landmark, landmark.model, cells)
	if landmark.name == &"town_wall" and _outline > 0.0:
		_erase_joints(landmark, _sprites[piece.texture])
	return piece


## A wall has no outline where it goes on into the next cell.
func _erase_joints(wall: Art, image: Image) -> void:
	var along: Vector3 = Vector3.RIGHT if wall.mask == 10 else Vector3.BACK
	var beyond: Model = wall.model.moved(Model.at(along)).add(wall.model, Model.at(-along))
	var frame: Rect2i = _frame(_shadowed(wall.model), 3.0 + _outline)
	var bare: Image = _shoot(wall.model, frame, 0.0)
	var whole: Rect2i = Rect2i(Vector2i.ZERO, frame.size)
	image.blit_rect_mask(bare, _shoot(beyond, frame, 0.0), whole, Vector2i.ZERO)


func _verge() -> Color:
	return Palette.GRASS


func _add_figures(vehicles: Array[Art], people: Array[Art], paints: PackedColorArray) -> void:
	var all: Array[Art] = vehicles + people
	for index: int in all.size():
		var is_person: bool = index >= vehicles.size()
		for paint: int in clampi(roundi(all[index].weight), 2 if is_person else 1, 4):
			for quarters: int in _figure_views():
				var color: Color = paints[(index * 3 + paint) % paints.size()]
				var piece: CityPiece = _figure(all[index], color, quarters, 4 if is_person else 2)
				(_theme.people if is_person else _theme.vehicles).append(piece)


## The quarter turns in which a vehicle or a person is drawn.
func _figure_views() -> PackedInt32Array:
	return [0, 1, 2, 3]


## Two frames are a car that drives and brakes, and more are a walk.
func _figure(art: Art, paint: Color, quarters: int, frames: int) -> CityPiece:
	var poses: Array[Model] = []
	var all: Model = Model.new()
	for index: int in frames:
		var pose: Model = Figures.posed(art.model, paint, float(index) / frames, index == 1)
		poses.append(_as_seen(pose.moved(Model.turn(quarters)), art))
		all.add(poses[-1])
	var frame: Rect2i = _frame(all, 1.0)
	var strip: Image = Image.create_empty(
		frame.size.x * frames, frame.size.y, false, Image.FORMAT_RGBA8
	)
	for index: int in frames:
		var whole: Rect2i = Rect2i(Vector2i.ZERO, frame.size)
		strip.blit_rect(_shoot(poses[index], frame, 1.0), whole, Vector2i(index * frame.size.x, 0))
	var piece: CityPiece = _strip_piece(art, strip, frames)
	piece.facing = FACINGS[quarters]
	piece.rotates = _figure_views().size() == 1
	piece.offset = Vector2(Rect2(frame).get_center().x, 0 if piece.rotates else frame.end.y)
	return piece


func _as_seen(model: Model, _art: Art) -> Model:
	return model


func _strip_piece(art: Art, strip: Image, frames: int) -> CityPiece:
	var piece: CityPiece = _piece(art)
	piece.texture = _numbered(AtlasTexture.new())
	piece.frames = frames
	_sprites[piece.texture] = strip
	return piece


## Even sides keep a centred sprite on whole pixels.
func _frame(model: Model, margin: float) -> Rect2i:
	var bounds: Rect2 = _bounds(model).grow(margin)
	return Rect2i(bounds.position.floor(), (bounds.size / 2.0).ceil() * 2.0)


func _shoot(model: Model, frame: Rect2i, outline: float) -> Image:
	return _camera.shoot(model, _view, frame, outline)


func _figure_piece(art: Art, model: Model, cells: float) -> CityPiece:
	return _sprite_piece(art, _shadowed(model), cells, _outline)


## A piece for each way in which a building can go on from a cell. `shape` takes a Shell.
func _cell_pieces(
	piece_name: StringName, style: Style, margins: Vector4, shape: Callable
) -> Array[CityPiece]:
	var pieces: Array[CityPiece] = []
	for sides: int in 1 if style.single_cell else 16:
		var model: Model = shape.call(Shell.new(sides, margins, SEAM_OVERLAP))
		var key: Array = [piece_name, sides, model.fingerprint()]
		if not _shared_pieces.has(key):
			_shared_pieces[key] = _sprite_piece(Art.new(piece_name, model, sides), model, 1)
		pieces.append(_shared_pieces[key])
	return pieces


func _shadowed(model: Model) -> Model:
	var shadow: Model = Model.new()
	var cast: PackedVector3Array = (
		Transform3D(Vector3.RIGHT, SHADOW_PER_HEIGHT, Vector3.BACK, Vector3.DOWN * 0.01)
		* model.points
	)
	for first: int in range(0, cast.size(), 3):
		shadow.face(cast.slice(first, first + 3), Palette.SHADOW)
	return shadow.add(model)


func _bounds(model: Model) -> Rect2:
	var seen: PackedVector3Array = Transform3D(_view) * model.points
	var bounds: Rect2 = Rect2() if seen.is_empty() else Rect2(seen[0].x, -seen[0].y, 0, 0)
	for point: Vector3 in seen:
		bounds = bounds.expand(Vector2(point.x, -point.y))
	return bounds


func _sprite_piece(art: Art, model: Model, cells: float, outline: float = 0.0) -> CityPiece:
	var frame: Rect2i = _frame(model, 3.0 + outline)
	var key: int = model.fingerprint()
	if not _shots.has(key):
		var image: Image = _shoot(model, frame, outline)
		_shots[key] = _numbered(AtlasTexture.new())
		_sprites[_shots[key]] = image
	var piece: CityPiece = _piece(art)
	piece.texture = _shots[key]
	piece.offset = _offset(frame, cells)
	return piece


func _tile_piece(art: Art, image: Image) -> CityPiece:
	var key: int = hash(image.get_data())
	if not _tile_indices.has(key):
		_tile_indices[key] = _tiles.size()
		_tiles.append(image)
	var piece: CityPiece = _piece(art)
	piece.tile = Sheets.tile_coords(_tile_indices[key])
	return piece


func _save_art(theme_name: String) -> void:
	var source: TileSetAtlasSource = _numbered(Sheets.tile_source(_tiles))
	_theme.tile_set.add_source(source, 0)
	_save(source.texture, theme_name + "_tiles.res")
	var sheets: Array = _earlier_sprites + [_sprites]
	for index: int in sheets.size():
		var file: String = ["_sprites.res", "_more_sprites.res", "_life_sprites.res"][index]
		_save(Sheets.sprite_sheet(sheets[index]), theme_name + file)
