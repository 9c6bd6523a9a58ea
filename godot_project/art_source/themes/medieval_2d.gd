extends "res://art_source/themes/sprite_builder.gd"
## The medieval theme in pixel art, seen from the front, with 32 pixels to a cell.

const Carts := preload("res://art_source/pixels/carts.gd")
const Finish := preload("res://art_source/street/finish.gd")
const Folk := preload("res://art_source/pixels/folk.gd")
const Painter := preload("res://art_source/pixels/painter.gd")
const Streets := preload("res://art_source/old/streets.gd")
const Timber := preload("res://art_source/old/timber.gd")

## The pixels for a cell of height.
const LIFT: float = 36.0
## A house is modelled small and shown large, so that its timbers are a pixel wide.
const HOUSE_SCALE: Vector3 = Vector3(0.135, 0.125, 0.085)


func _init(camera: SpriteCamera) -> void:
	super(camera)
	_outline = 1.0
	_tile_frame = Rect2i(Vector2.ONE * Painter.CELL / -2.0, Vector2i.ONE * Painter.CELL)
	_theme.tile_set.tile_size = _tile_frame.size


func build(theme_name: String) -> void:
	for road: Art in Streets.roads(Finish.GRASS):
		_add_tiles(road, _theme.roads)
	for ground: Art in Streets.grounds():
		_add_tiles(ground, _theme.grounds)
	for prop: Art in Streets.props():
		_add_prop(prop)
	for name: StringName in [&"healing_centre", &"shop"]:
		var cover: Color = Timber.SLATES if name == &"shop" else Timber.RED_TILES
		var hall: Model = Finish.scaled(Timber.house(Vector2(13, 12), 2, cover), HOUSE_SCALE)
		_add_landmark(Art.new(name, hall))
	_add_places()
	_add_houses()
	for vehicle: Art in Figures.carts():
		var colors: Dictionary = Folk.colors(Figures.HAIRS[0], Figures.SKINS[0], Figures.WOOLS[1])
		colors.merge(Carts.COLORS)
		colors.merge(Carts.OWN_COLORS[vehicle.name], true)
		var views: Array = Carts.RIDER if vehicle.name == &"rider" else Carts.CART
		_add_views(_theme.vehicles, vehicle, views, colors)
	for index: int in 6:
		var colors: Dictionary = Folk.colors(
			Figures.HAIRS[index % 3], Figures.SKINS[index % 4 % 3], Figures.WOOLS[index]
		)
		_add_views(_theme.people, Art.new("person_%d" % index, null), Folk.PERSON, colors)
	_save_art(theme_name)
	_save(_theme, theme_name + ".tres")


func _add_views(pieces: Array[CityPiece], art: Art, views: Array, colors: Dictionary) -> void:
	for quarters: int in 4:
		pieces.append(_strip_piece(art, Folk.strip(views, quarters, colors), Folk.FRAMES))
		pieces[-1].facing = FACINGS[quarters]
		pieces[-1].offset.y = Folk.MARGIN


## Each cell of a building is a little house, with its front to the viewer.
func _add_houses() -> void:
	var town: Array[Model] = []
	for cover: Color in [Timber.RED_TILES, Timber.RED_TILES.darkened(0.15), Timber.SLATES]:
		town.append(Timber.house(Vector2(6.6, 6.7), 2, cover))
		town.append(Timber.house(Vector2(6.7, 6.6), 1 if cover == Timber.SLATES else 2, cover))
	var board: Model = Model.new().box(
		Vector3(2.6, 2.2, 3.8), Vector3(1.4, 1.2, 0.1), Color("f0c030")
	)
	var fire: Model = Timber.arch(Vector3(2.1, 0, 3.5), Vector2(1.8, 2), Color("ff7a20"))
	var cottages: Array[Model] = [
		Timber.house(Vector2(6.2, 5.4), 1, Timber.THATCH),
		Timber.house(Vector2(5.2, 6), 1, Timber.THATCH)
	]
	var styles: Dictionary = {
		[]: town,
		["cottage", "farm", "house"]: cottages,
		["inn"]: [board.add(Timber.house(Vector2(6.7, 6.6), 2, Timber.SLATES.lightened(0.1)))],
		["smithy"]: [fire.add(Timber.house(Vector2(6.7, 6.6), 1, Timber.SLATES, Timber.STONE))],
	}
	for types: Array in styles:
		var style: CityBuildingStyle = _numbered(CityBuildingStyle.new())
		style.types = types
		for house: Model in styles[types]:
			var model: Model = Finish.scaled(house, HOUSE_SCALE).moved(
				Model.at(Vector3(0, 0, 0.17))
			)
			style.ground_floors.append(_figure_piece(Art.new(&"", model), model, 1))
		_theme.buildings.append(style)


## Every turn has a tile of its own, since a turned pattern would not meet its neighbours.
func _add_tiles(art: Art, pieces: Array[CityPiece]) -> void:
	var masks: Array[int] = []
	for quarters: int in 4:
		var turned: Art = Art.new(
			art.name, art.model.moved(Model.turn(quarters)), Blob.turned(art.mask, quarters)
		)
		if turned.mask not in masks:
			masks.append(turned.mask)
			turned.joins = art.joins
			pieces.append(
				_tile_piece(
					turned.weighing(art.weight), Painter.paint(turned.model, 0.0, _tile_frame)
				)
			)
			pieces[-1].prop = _scatter_name(art)


func _scatter_piece(art: Art) -> CityPiece:
	return _figure_piece(art, art.model, 0)


func _painted(model: Model) -> Model:
	return model


func _shadowed(model: Model) -> Model:
	return model


func _bounds(model: Model) -> Rect2:
	return Painter.bounds(Painter.seen(model.points, LIFT))


func _offset(frame: Rect2i, _cells: float) -> Vector2:
	return Rect2(frame).get_center()


func _shoot(model: Model, frame: Rect2i, outline: float) -> Image:
	var image: Image = Painter.paint(model, LIFT, frame)
	return Painter.outlined(image) if outline > 0.0 else image


## A CanvasTexture keeps the pixels sharp, whatever the project's texture filter.
func _save_art(theme_name: String) -> void:
	var source: TileSetAtlasSource = _numbered(Sheets.tile_source(_tiles))
	_save(source.texture, theme_name + "_tiles.res")
	source.texture = _sharp(source.texture)
	_theme.tile_set.add_source(source, 0)
	var sheet: Texture2D = Sheets.sprite_sheet(_sprites)
	_save(sheet, theme_name + "_sprites.res")
	sheet = _sharp(sheet)
	for region: AtlasTexture in _sprites:
		region.atlas = sheet


func _sharp(texture: Texture2D) -> CanvasTexture:
	var sharp: CanvasTexture = _numbered(CanvasTexture.new())
	sharp.diffuse_texture = texture
	sharp.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	return sharp
