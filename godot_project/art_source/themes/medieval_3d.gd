extends "res://art_source/themes/street_3d.gd"
## The medieval theme for eye level and the air, made for cells of ten metres.

const Streets := preload("res://art_source/old/streets.gd")
const Timber := preload("res://art_source/old/timber.gd")

const LIMEWASH: PackedColorArray = ["efe6cf", "e8d3a4", "e6c9a8", "dcd8c4", "f2eadc", "d9b78a"]
const OLD_TILES: PackedColorArray = ["a5523a", "b3683f", "8c4a36", "9a5c40", "5d626c", "7a4a38"]
## From the edge of its lot to the wall of a cottage, in metres.
const SETBACK: float = 1.7
## How far an upper floor juts out over the street.
const JETTY: float = 0.4


func build(theme_name: String) -> void:
	_material = Meshes.street_material()
	for road: Art in Streets.roads(Color.TRANSPARENT):
		_add_road(road)
	for ground: Art in Streets.grounds():
		_add_scattered(ground)
	for prop: Art in Streets.props():
		_add_prop(prop)
	for name: StringName in [&"healing_centre", &"shop"]:
		var cover: Color = Timber.SLATES if name == &"shop" else Timber.RED_TILES
		_add_landmark(Art.new(name, Finish.in_cells(Timber.house(Vector2(16, 11), 2, cover))))
	_add_places()
	_add_town_house([], Model.new())
	_add_town_house(["inn"], _sign(Color("d9b648")))
	_add_town_house(["smithy"], _forge())
	_add_stone_house()
	for footprint: Vector2i in [Vector2i(1, 1), Vector2i(2, 1), Vector2i(1, 2), Vector2i(2, 2)]:
		_add_cottage(footprint)
	_add_figures(Figures.carts(), Figures.people(true), Figures.WOOLS)
	_save_art(theme_name)
	_save(_theme, theme_name + ".tres")


## Each cell has two narrow houses under two gables, or one broad one.
func _add_town_house(types: PackedStringArray, beside_door: Model) -> void:
	var style: CityBuildingStyle = _old_style(types, LIMEWASH)
	for bays: String in ["w..w.w", "/ww.w\\", ".wxxw."]:
		style.ground_floors.append(_wall(Timber.wall(10.0, bays, true)))
	for bays: String in ["/w\\/w\\", "wxwwxw", "\\ww/w\\"]:
		var upper: Model = Timber.wall(10.0 + 2.0 * JETTY, bays, false)
		upper.add(Finish.block(Vector3(0, -0.15, -0.2), Vector3(10.8, 0.15, 0.5), Timber.BEAM))
		style.upper_floors.append(_wall(upper.moved(Model.at(Vector3(0, 0, JETTY)))))
	var entrance: Model = Timber.wall(10.0, "w.d.w", true).add(beside_door)
	style.doors.append(_facing_south(Art.new(&"door", Houses.on_wall(entrance))))
	var twins: Model = Model.new()
	for side: int in [-1, 1]:
		var gabled: Model = Timber.roof(
			Vector2(5.3, 10.8), 4.2 + side * 0.5, Finish.TILES, Timber.DAUB
		)
		twins.add(gabled, Model.at(Vector3(side * 2.7, 0, 0)))
	var broad: Model = Timber.roof(Vector2(10.7, 10.8), 6.2, Finish.TILES, Timber.DAUB)
	var hipped: Model = Timber.roof(Vector2(10.7, 10.7), 5.2, Finish.TILES, Timber.DAUB, 3.0)
	for model: Model in [twins, broad, hipped.moved(Model.turn(1)), twins.moved(Model.turn(2))]:
		var chimney: Model = Timber.chimney(Vector3(1.6, 2, -2.5), 4.2)
		var roof: Art = Art.new(&"tiles", Finish.in_cells(chimney.add(model)))
		style.roofs.append(_facing_south(roof))


func _add_stone_house() -> void:
	var style: CityBuildingStyle = _old_style(["town_hall", "tower", "office"], STONE.slice(0, 3))
	var wall: Model = Model.new().pane(Vector3.ZERO, Vector2(10, Timber.STOREY), Finish.WALL)
	for x: float in [-3.0, 3.0]:
		wall.add(Timber.arch(Vector3(x, 0.9, 0.05), Vector2(1.0, 1.7), Timber.WINDOW))
	style.ground_floors.append(_wall(wall))
	style.upper_floors.append(_wall(wall))
	var entrance: Model = Timber.arch(Vector3(0, 0, 0.06), Vector2(2, 2.8), Timber.PLANKS).add(wall)
	style.doors.append(_facing_south(Art.new(&"door", Houses.on_wall(entrance))))
	var hipped: Callable = Timber.roof.bind(Vector2(9.6, 9.6), 8.0, Finish.TILES, Timber.STONE, 4.5)
	style.roofs.append(_roof(hipped, CityPiece.FIT_STRETCH))


func _add_cottage(footprint: Vector2i) -> void:
	var style: CityBuildingStyle = _old_style(["cottage", "farm", "house"], LIMEWASH)
	style.footprint = footprint
	var size: Vector2 = (
		Vector2(maxi(footprint.x, footprint.y), mini(footprint.x, footprint.y)) * 10.0
	)
	size -= Vector2.ONE * 2.0 * SETBACK
	for floors: Array[CityPiece] in [style.ground_floors, style.upper_floors]:
		var walls: Model = Finish.in_cells(
			Timber.storey(size, is_same(floors, style.ground_floors))
		)
		floors.append(_mesh_piece(Art.new(&"walls", walls), walls))
		floors[0].fit = CityPiece.FIT_CENTER
	style.doors.append(_facing_south(Art.new(&"door", Houses.on_wall(Timber.door(), SETBACK))))
	style.roofs.append(_roof(Timber.top.bind(size, Timber.THATCH), CityPiece.FIT_CENTER))


func _old_style(types: PackedStringArray, tints: PackedColorArray) -> CityBuildingStyle:
	var style: CityBuildingStyle = _new_style(types, Timber.STOREY, tints, OLD_TILES)
	style.floor_height = Timber.STOREY * Finish.METRE
	return style


func _sign(color: Color) -> Model:
	var model: Model = Finish.block(Vector3(1.6, 2.85, 0.9), Vector3(0.1, 0.1, 1.8), Timber.BEAM)
	model.add(Finish.block(Vector3(1.6, 2.05, 1.2), Vector3(0.08, 0.75, 0.95), color))
	return model.add(Finish.block(Vector3(-1.3, 2.1, 0.3), Vector3(0.3, 0.4, 0.3), Finish.LAMP))


func _forge() -> Model:
	var fire: Color = Finish.of(Color("ff7a20"), Finish.Kind.GLOW)
	var model: Model = Timber.arch(Vector3(3.6, 0, 0.12), Vector2(2.2, 2.5), Finish.IRON)
	return model.add(Timber.arch(Vector3(3.6, 0.7, 0.14), Vector2(1.1, 0.8), fire)).add(
		_sign(Finish.STEEL)
	)
