extends RefCounted
## Lays pictures out on sheets that can be drawn small without seams.

const TILE_COLUMNS: int = 16
## Pixels round each picture, so that mipmaps down to a sixteenth do not mix neighbours.
const GUTTER: int = 8
## Diagonal shifts first, so that the straight ones have the last word.
const SHIFTS: Array[Vector2i] = [
	Vector2i(-1, -1),
	Vector2i(1, -1),
	Vector2i(-1, 1),
	Vector2i(1, 1),
	Vector2i.UP,
	Vector2i.DOWN,
	Vector2i.LEFT,
	Vector2i.RIGHT,
]


static func tile_coords(index: int) -> Vector2i:
	return Vector2i(index % TILE_COLUMNS, floori(float(index) / TILE_COLUMNS))


## A grid of pictures of one size.
static func tile_source(tiles: Array[Image]) -> TileSetAtlasSource:
	var whole: Rect2i = Rect2i(Vector2i.ZERO, tiles[0].get_size())
	var step: Vector2i = whole.grow(GUTTER).size
	var sheet: Image = _blank(Vector2i(TILE_COLUMNS, tile_coords(tiles.size() - 1).y + 1) * step)
	for index: int in tiles.size():
		var corner: Vector2i = tile_coords(index) * step + Vector2i.ONE * GUTTER
		# Shifted copies, the farthest first, repeat the tile's edge out into the gutter.
		for reach: int in range(GUTTER, -1, -1):
			for shift: Vector2i in SHIFTS:
				sheet.blit_rect(tiles[index], whole, corner + shift * reach)
	var source: TileSetAtlasSource = TileSetAtlasSource.new()
	# The engine's own padding would drop the mipmaps.
	source.use_texture_padding = false
	source.texture = _texture(_with_solid_mipmaps(sheet))
	source.texture_region_size = whole.size
	source.margins = Vector2i.ONE * GUTTER
	source.separation = Vector2i.ONE * GUTTER * 2
	for index: int in tiles.size():
		source.create_tile(tile_coords(index))
	return source


## `sprites` maps AtlasTextures to their pictures. Each is pointed at its place on the sheet.
static func sprite_sheet(sprites: Dictionary) -> Texture2D:
	var sizes: PackedVector2Array = []
	for image: Image in sprites.values():
		sizes.append(image.get_size() + Vector2i.ONE * GUTTER)
	var packing: Dictionary = Geometry2D.make_atlas(sizes)
	var sheet: Image = _blank(packing["size"])
	var regions: Array = sprites.keys()
	for index: int in regions.size():
		var image: Image = sprites[regions[index]]
		sheet.blit_rect(image, Rect2i(Vector2i.ZERO, image.get_size()), packing["points"][index])
		regions[index].region = Rect2(packing["points"][index], image.get_size())
	sheet.fix_alpha_edges()
	sheet.generate_mipmaps()
	var texture: Texture2D = _texture(sheet)
	for region: AtlasTexture in regions:
		region.atlas = texture
	return texture


## Plain mipmaps blur the edge of an isometric tile, and the background then shows as a grid.
static func _with_solid_mipmaps(sheet: Image) -> Image:
	sheet.fix_alpha_edges()
	var data: PackedByteArray = sheet.get_data()
	var level: Image = sheet.duplicate()
	while level.get_size() != Vector2i.ONE:
		var size: Vector2i = Vector2i(level.get_size() / 2.0).maxi(1)
		level.resize(size.x, size.y)
		for coat: int in 2:
			level.blend_rect(level.duplicate(), Rect2i(Vector2i.ZERO, size), Vector2i.ZERO)
		level.fix_alpha_edges()
		data.append_array(level.get_data())
	return Image.create_from_data(
		sheet.get_width(), sheet.get_height(), true, sheet.get_format(), data
	)


static func _blank(size: Vector2i) -> Image:
	return Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)


## Unlike a PNG, this kind of texture needs no import and keeps its mipmaps in any project.
static func _texture(sheet: Image) -> Texture2D:
	var texture: PortableCompressedTexture2D = PortableCompressedTexture2D.new()
	texture.keep_compressed_buffer = true
	texture.create_from_image(sheet, PortableCompressedTexture2D.COMPRESSION_MODE_LOSSLESS)
	return texture
