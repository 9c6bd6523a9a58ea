extends "res://art_source/themes/builder.gd"
## What the two 2D themes share: a sheet of tiles for the ground, and one of sprites for the rest.

const Palette := preload("res://art_source/palette.gd")
const SpriteCamera := preload("res://art_source/sprite_camera.gd")

const TILE_COLUMNS: int = 16
## Pixels between pictures, so that smaller mipmaps do not mix neighbours.
const GUTTER: int = 4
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
var _shots: Dictionary = {}
var _shared_pieces: Dictionary = {}


func _init(camera: SpriteCamera) -> void:
	_camera = camera
	_theme.tile_set = _numbered(TileSet.new())


## The offset that puts a sprite with this frame in its place. `cells` is the side of the square
## that it is anchored to, and 0 for a point.
func _offset(_frame: Rect2i, _cells: int) -> Vector2:
	return Vector2.ZERO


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
	return _figure_piece(landmark, landmark.model, 2)


func _figure_piece(art: Art, model: Model, cells: int) -> CityPiece:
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


func _sprite_piece(art: Art, model: Model, cells: int, outline: float = 0.0) -> CityPiece:
	var bounds: Rect2 = _bounds(model).grow(3.0 + outline)
	# Even sides keep a centred sprite on whole pixels.
	var frame: Rect2i = Rect2i(bounds.position.floor(), (bounds.size / 2.0).ceil() * 2.0)
	var key: int = model.fingerprint()
	if not _shots.has(key):
		var image: Image = _camera.shoot(model, _view, frame, outline)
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
	piece.tile = _tile_coords(_tile_indices[key])
	return piece


func _tile_coords(index: int) -> Vector2i:
	return Vector2i(index % TILE_COLUMNS, floori(float(index) / TILE_COLUMNS))


func _save_art(theme_name: String) -> void:
	_save_tiles(theme_name + "_tiles.res")
	_save_sprites(theme_name + "_sprites.res")


func _save_tiles(file: String) -> void:
	var step: Vector2i = _tile_frame.size + Vector2i.ONE * GUTTER * 2
	var grid: Vector2i = Vector2i(TILE_COLUMNS, _tile_coords(_tiles.size() - 1).y + 1)
	var sheet: Image = _blank(grid * step)
	for index: int in _tiles.size():
		var corner: Vector2i = _tile_coords(index) * step + Vector2i.ONE * GUTTER
		# Shifted copies, the farthest first, repeat the tile's edge out into the gutter.
		for reach: int in range(GUTTER, -1, -1):
			for shift: Vector2i in [
				Vector2i(-1, -1),
				Vector2i(1, -1),
				Vector2i(-1, 1),
				Vector2i(1, 1),
				Vector2i.UP,
				Vector2i.DOWN,
				Vector2i.LEFT,
				Vector2i.RIGHT
			]:
				sheet.blit_rect(
					_tiles[index], Rect2i(Vector2i.ZERO, _tile_frame.size), corner + shift * reach
				)
	var source: TileSetAtlasSource = _numbered(TileSetAtlasSource.new())
	source.texture = _save_texture(sheet, file)
	source.texture_region_size = _tile_frame.size
	source.margins = Vector2i.ONE * GUTTER
	source.separation = Vector2i.ONE * GUTTER * 2
	# The engine's own padding would drop the mipmaps.
	source.use_texture_padding = false
	for index: int in _tiles.size():
		source.create_tile(_tile_coords(index))
	_theme.tile_set.add_source(source, 0)


func _save_sprites(file: String) -> void:
	var sizes: PackedVector2Array = []
	for image: Image in _sprites.values():
		sizes.append(image.get_size() + Vector2i.ONE * GUTTER)
	var packing: Dictionary = Geometry2D.make_atlas(sizes)
	var sheet: Image = _blank(packing["size"])
	var regions: Array = _sprites.keys()
	for index: int in regions.size():
		var image: Image = _sprites[regions[index]]
		sheet.blit_rect(image, Rect2i(Vector2i.ZERO, image.get_size()), packing["points"][index])
		regions[index].region = Rect2(packing["points"][index], image.get_size())
	var texture: Texture2D = _save_texture(sheet, file)
	for region: AtlasTexture in regions:
		region.atlas = texture


func _blank(size: Vector2i) -> Image:
	return Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)


## Unlike a PNG, this kind of texture needs no import and keeps its mipmaps in any project.
func _save_texture(sheet: Image, file: String) -> Texture2D:
	sheet.fix_alpha_edges()
	sheet.generate_mipmaps()
	var texture: PortableCompressedTexture2D = PortableCompressedTexture2D.new()
	texture.keep_compressed_buffer = true
	texture.create_from_image(sheet, PortableCompressedTexture2D.COMPRESSION_MODE_LOSSLESS)
	_save(texture, file)
	return texture
