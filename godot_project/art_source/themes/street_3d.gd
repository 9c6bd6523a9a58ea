extends "res://art_source/themes/city_3d.gd"
## The 3D theme for eye level, made for cells of ten metres.

const Finish := preload("res://art_source/street/finish.gd")
const Fronts := preload("res://art_source/street/fronts.gd")
const Furniture := preload("res://art_source/street/furniture.gd")
const Houses := preload("res://art_source/street/houses.gd")
const Land := preload("res://art_source/street/land.gd")
const Tops := preload("res://art_source/street/tops.gd")
const Ways := preload("res://art_source/street/ways.gd")

## A tint's alpha picks the wall: ff plaster, cc brick, 99 boards, 66 stone, 33 sheet.
const PLASTER: PackedColorArray = ["ecdcb8", "e3b878", "d99c80", "b4c6b4", "e8e2d4", "a9bccb"]
const BRICK: PackedColorArray = ["a5533ccc", "8a4636cc", "b8774ecc", "c9a878cc"]
const BOARDS: PackedColorArray = ["e9e6dc99", "8fabbd99", "dcc98c99", "a3b59a99"]
const STONE: PackedColorArray = ["d8cbb066", "b9b6b066", "c9a98c66", "8e939a66"]
const GLAZED: PackedColorArray = ["9fb8d0", "8fbab8", "c4cad2", "c2ab8a", "7189a8"]
const SHEET: PackedColorArray = ["8aa0b033", "b4b8b433", "6f948533", "b8975433", "a0584833"]
const TILES: PackedColorArray = ["a8553c", "b86c44", "59626e", "7c4a3c", "474c56"]
const SLATE: PackedColorArray = ["59626e", "474c56", "5a7a74", "96543e"]

var _material: ShaderMaterial


func build(theme_name: String) -> void:
	_material = Meshes.street_material()
	for road: Art in Ways.all():
		_add_road(road)
	for ground: Art in Land.all():
		_add_scattered(ground)
	for prop: Art in Furniture.all():
		_add_prop(prop)
	for landmark: Art in Houses.landmarks():
		_add_landmark(landmark)
	for footprint: Vector2i in [
		Vector2i(1, 1), Vector2i(2, 1), Vector2i(1, 2), Vector2i(2, 2), Vector2i.ZERO
	]:
		_add_house(footprint)
	_add_town_styles()
	_add_work_styles()
	var colors: PackedColorArray = [
		Color.TRANSPARENT,
		Finish.GRAVEL.darkened(0.2),
		Finish.ASPHALT,
		Finish.MARKING,
		Finish.ASPHALT
	]
	for road: Art in Country.roads(
		[0.1, 0.15, 0.17, 0.182], colors, 0.0, Finish.MARKING, Ways.LINE
	):
		_add_road(road)
	for ground: Art in Land.later():
		_add_scattered(ground)
	for prop: Art in Country.wayside(1.0) + Places.props():
		_add_prop(prop)
	_add_places()
	_add_figures(Figures.cars(), Figures.people(false), Figures.CAR_PAINTS)
	_save_art(theme_name)
	_save(_theme, theme_name + ".tres")


func _painted(model: Model) -> Model:
	return model


func _add_scattered(ground: Art) -> void:
	_theme.grounds.append(_mesh_piece(ground, ground.model))
	var first_new: int = _theme.props.size()
	_theme.grounds[-1].prop = _scatter_name(ground)
	# One can walk through grass and reeds.
	for prop: CityPiece in _theme.props.slice(first_new):
		prop.flat = ground.flat


func _add_town_styles() -> void:
	var homes: Array[Model] = [Fronts.stone_base(), Fronts.stone_entrance()]
	var shops: Array[Model] = [Fronts.shop_window(), Fronts.shop_entrance()]
	var roofs: Array[Callable] = [Tops.mansard, Tops.plant, Tops.low_hip]
	for upper: Model in [Fronts.sashes(), Fronts.balconies()]:
		_add_style(["apartments"], homes, upper, roofs, PLASTER + BRICK)
		_add_style([], homes, upper, roofs, PLASTER + BRICK)
		_add_style(["shop"], shops, upper, roofs, PLASTER + BRICK)
	_add_style(["apartments", "office"], shops, Fronts.balconies(), roofs, STONE + BRICK)
	var hall: Array[Model] = [Fronts.hall(true), Fronts.hall_entrance()]
	_add_style(["town_hall"], hall, Fronts.hall(false), [Tops.dome], STONE.slice(0, 1))
	for number: int in 10:
		var upper: Model = [Fronts.sashes(), Fronts.balconies(), Fronts.ribbon()][number % 3]
		var tint: PackedColorArray = [(PLASTER + BRICK)[number]]
		_add_style(
			["classic_%d" % (number + 1)], homes if number % 2 else shops, upper, roofs, tint
		)


func _add_work_styles() -> void:
	var lobby: Array[Model] = [Fronts.lobby(), Fronts.lobby_entrance()]
	var shops: Array[Model] = [Fronts.shop_window(), Fronts.shop_entrance()]
	_add_style(["office", "tower"], lobby, Fronts.ribbon(), [Tops.plant], STONE)
	_add_style(["office"], shops, Fronts.sashes(), [Tops.plant, Tops.mansard], STONE + BRICK)
	for ground: Array[Model] in [lobby, shops]:
		_add_style(["tower"], ground, Fronts.curtain(), [Tops.crown, Tops.plant], GLAZED)
	var works: Array[Model] = [Fronts.works(true), Fronts.works_entrance()]
	_add_style(["factory"], works, Fronts.works(false), [Tops.sawtooth, Tops.stacks], BRICK)
	var shed: Array[Model] = [Fronts.shed(true), Fronts.works_entrance()]
	_add_style(["warehouse"], shed, Fronts.shed(false), [Tops.plant, Tops.sawtooth], SHEET)


## `ground` holds a wall of the ground floor, and the one with the door.
func _add_style(
	types: PackedStringArray,
	ground: Array[Model],
	upper: Model,
	roofs: Array[Callable],
	tints: PackedColorArray
) -> void:
	var style: CityBuildingStyle = _new_style(types, Fronts.GROUND_HEIGHT, tints, SLATE)
	style.ground_floors.append(_wall(ground[0]))
	style.upper_floors.append(_wall(upper))
	style.doors.append(_facing_south(Art.new(&"door", Houses.on_wall(ground[1]))))
	for roof: Callable in roofs + [Tops.none]:
		style.roofs.append(_roof(roof, CityPiece.FIT_STRETCH))


## A stretched roof would leave the walls, which are set back by the same length on any footprint.
## So the usual footprints have styles of their own.
func _add_house(footprint: Vector2i) -> void:
	var tints: PackedColorArray = PLASTER + BOARDS + BRICK.slice(0, 3)
	var style: CityBuildingStyle = _new_style(Styles.HOUSES, Fronts.UPPER_HEIGHT, tints, TILES)
	style.footprint = footprint
	for sides: int in range(15).filter(Blob.is_first_turn):
		for floors: Array[CityPiece] in [style.ground_floors, style.upper_floors]:
			var walls: Model = Houses.storey(sides, is_same(floors, style.ground_floors))
			floors.append(_mesh_piece(Art.new(&"walls", walls, sides), walls))
	for floors: Array[CityPiece] in [style.ground_floors, style.upper_floors]:
		var inner: Model = Model.new().patch(Vector2.ZERO, Vector2.ONE, Finish.WALL, -0.01)
		floors.append(_mesh_piece(Art.new(&"walls", inner, 15), inner))
	style.doors.append(_facing_south(Art.new(&"door", Houses.door())))
	var cells: Vector2i = Vector2i(maxi(footprint.x, footprint.y), mini(footprint.x, footprint.y))
	for roof: Callable in [Tops.gable, Tops.hip, Tops.half_hip, Tops.none]:
		style.roofs.append(_roof(roof, CityPiece.FIT_CENTER if cells else CityPiece.FIT_STRETCH))
		if cells:
			style.roofs[-1].transform = Houses.roof_fit(cells)


func _new_style(
	types: PackedStringArray, ground_height: float, tints: PackedColorArray, tiles: PackedColorArray
) -> CityBuildingStyle:
	var style: CityBuildingStyle = _numbered(CityBuildingStyle.new())
	style.types = types
	style.tints = tints
	style.roof_tints = tiles
	style.ground_floor_height = ground_height * Finish.METRE
	style.floor_height = Fronts.UPPER_HEIGHT * Finish.METRE
	_theme.buildings.append(style)
	return style


func _wall(front: Model) -> CityPiece:
	var piece: CityPiece = _facing_south(Art.new(&"wall", Houses.on_wall(front)))
	piece.fit = CityPiece.FIT_EACH_WALL
	return piece


func _roof(roof: Callable, fit: int) -> CityPiece:
	var art: Art = Art.new(roof.get_method(), Finish.in_cells(roof.call()))
	var piece: CityPiece = _mesh_piece(art, art.model)
	piece.fit = fit
	return piece


func _mesh(model: Model, _name: StringName) -> ArrayMesh:
	return Meshes.mesh(model, _material)
