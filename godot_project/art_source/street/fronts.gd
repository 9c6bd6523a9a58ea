extends RefCounted
## Walls for one floor, ten metres wide, standing at z = 0 and looking south.
##
## A wall may face a neighbour's rooms, so only the walls with a door reach out far.

const Finish := preload("res://art_source/street/finish.gd")
const Model := preload("res://art_source/model.gd")
const Plants := preload("res://art_source/street/plants.gd")

const GROUND_HEIGHT: float = 4.2
const UPPER_HEIGHT: float = 3.2
const DOOR: Vector2 = Vector2(1.6, 2.5)
## How far a window stands before its wall, so that it does not flicker from afar.
const PROUD: float = 0.05
## Walls begin below the lowest ground.
const FOOTING: float = -0.1


static func sashes() -> Model:
	return _row(_wall(UPPER_HEIGHT), 3, 0.75, Vector2(1.6, 2.0), Finish.SASH)


static func balconies() -> Model:
	return _row(_wall(UPPER_HEIGHT), 3, 0.25, Vector2(1.76, 2.6), Finish.BALCONY)


static func ribbon() -> Model:
	return _row(_wall(UPPER_HEIGHT), 2, 0.9, Vector2(4.4, 1.88), Finish.OFFICE_GLASS)


static func curtain() -> Model:
	var spandrel: Model = Model.new().pane(Vector3.ZERO, Vector2(10, 0.6), Finish.WALL)
	for x: float in [-2.5, 2.5]:
		spandrel.pane(Vector3(x, 0.6, 0), Vector2(5, 2.6), Finish.OFFICE_GLASS)
	return spandrel


static func works(is_ground: bool) -> Model:
	if is_ground:
		return _row(_on_plinth(Finish.WALL, 0.9), 3, 1.5, Vector2(2.52, 2.2), Finish.WORKS_GLASS)
	return _row(_wall(UPPER_HEIGHT), 3, 0.8, Vector2(2.52, 1.68), Finish.WORKS_GLASS)


static func shed(is_ground: bool) -> Model:
	var wall: Model = _on_plinth(Finish.WALL, 1.1) if is_ground else _wall(UPPER_HEIGHT)
	return _row(wall, 2, 3.1 if is_ground else 2.0, Vector2(3.52, 0.56), Finish.WORKS_GLASS)


static func stone_base() -> Model:
	return _row(_base(), 3, 1.15, Vector2(1.6, 2.2), Finish.SASH)


static func stone_entrance() -> Model:
	var wall: Model = _base()
	for x: float in [-3.33, 3.33]:
		wall.pane(Vector3(x, 1.15, PROUD), Vector2(1.6, 2.2), Finish.SASH)
	for side: int in [-1, 1]:
		wall.box(Vector3(side * 1.02, 0, 0.1), Vector3(0.36, 3.2, 0.24), Finish.TRIM)
		wall.add(_lantern(), Model.at(Vector3(side * 1.65, 2.3, 0)))
		wall.add(Plants.potted(), Model.at(Vector3(side * 1.7, Finish.KERB, 0.35)))
	wall.add(Finish.block(Vector3(0, 3.2, 0.25), Vector3(2.8, 0.2, 0.5), Finish.TRIM))
	wall.pane(Vector3(0, 2.68, PROUD), Vector2(1.6, 0.48), Finish.SHOP_GLASS)
	return wall.add(_wooden_door(Finish.SHOP_PAINT))


static func shop_window() -> Model:
	return _row(_shop(), 1, 0.7, Vector2(8.4, 2.32), Finish.SHOP_GLASS)


static func shop_entrance() -> Model:
	var wall: Model = _shop().add(_glass_door())
	for side: int in [-1, 1]:
		wall.pane(Vector3(side * 2.65, 0.7, PROUD), Vector2(3.12, 2.32), Finish.SHOP_GLASS)
	var cloth: PackedVector3Array = [
		Vector3(-4.3, 3.1, 0), Vector3(4.3, 3.1, 0), Vector3(4.3, 2.8, 0.8), Vector3(-4.3, 2.8, 0.8)
	]
	var hem: PackedVector3Array = [
		cloth[3], cloth[2], cloth[2] + Vector3.DOWN * 0.18, cloth[3] + Vector3.DOWN * 0.18
	]
	for side: int in [-1, 1]:
		wall.face(cloth, Finish.AWNING, Vector3.UP * side)
		wall.face(hem, Finish.AWNING, Vector3.BACK * side)
	var stall: Model = Model.new().box(Vector3.ZERO, Vector3(1.7, 0.6, 0.45), Finish.WOOD)
	for heap: int in 3:
		var fruit: Color = [Color("d9542b"), Color("e8b632"), Color("8ab040")][heap]
		stall.ball(Vector3(heap * 0.54 - 0.54, 0.52, 0), 0.25, 0.24, fruit, 5)
	return wall.add(stall, Model.at(Vector3(2.5, Finish.KERB, 0.3)))


static func lobby() -> Model:
	return _row(_piers(Finish.GRANITE), 1, 0.4, Vector2(8.8, 3.0), Finish.OFFICE_GLASS)


static func lobby_entrance() -> Model:
	var wall: Model = _piers(Finish.GRANITE).add(_glass_door())
	for side: int in [-1, 1]:
		wall.pane(Vector3(side * 2.72, 0.4, PROUD), Vector2(3.36, 3.0), Finish.OFFICE_GLASS)
		wall.box(Vector3(side * 2.7, 0, 0.32), Vector3(2.2, 0.6, 0.5), Finish.CONCRETE)
		wall.box(Vector3(side * 2.7, 0.6, 0.32), Vector3(2.05, 0.4, 0.38), Finish.HEDGE)
	wall.add(Finish.block(Vector3(0, 3.05, 0.6), Vector3(4.4, 0.2, 1.2), Finish.IRON))
	return wall.add(Finish.block(Vector3(0, 3.02, 0.7), Vector3(3.6, 0.03, 0.16), Finish.LAMP))


static func works_entrance() -> Model:
	var wall: Model = _on_plinth(Finish.of(Finish.CONCRETE, Finish.Kind.STONE), 0.9)
	var shutter: Color = Finish.of(Color("4f7390"), Finish.Kind.RIBS)
	wall.pane(Vector3(-3.0, 0, 0.08), Vector2(3.3, 3.3), shutter)
	wall.add(Finish.block(Vector3(-3.0, 3.3, 0.15), Vector3(3.6, 0.35, 0.3), Finish.IRON))
	for x: float in [-4.75, -1.25]:
		wall.box(Vector3(x, 0, 0.1), Vector3(0.2, 3.3, 0.2), Color("e2b02e"))
	wall.pane(Vector3(3.0, 1.9, PROUD), Vector2(2.52, 1.68), Finish.WORKS_GLASS)
	wall.add(_wooden_door(Color("8f3a2c"))).add(_lantern(), Model.at(Vector3(0, 2.95, 0)))
	for drum: int in 2:
		var color: Color = [Color("2f5f9a"), Color("b5482f")][drum]
		wall.post(Vector3(1.7 + drum * 0.62, Finish.KERB, 0.38), 0.29, 0.88, color, 8)
	var crate: Color = Finish.of(Finish.WOOD.lightened(0.2), Finish.Kind.RIBS)
	return wall.box(Vector3(3.7, Finish.KERB, 0.38), Vector3(1.2, 0.8, 0.6), crate)


static func hall(is_ground: bool) -> Model:
	var height: float = GROUND_HEIGHT if is_ground else UPPER_HEIGHT
	var wall: Model = stone_base() if is_ground else sashes()
	for x: float in [-4.75, -1.67, 1.67, 4.75]:
		wall.box(Vector3(x, 0, 0.08), Vector3(0.5, height, 0.3), Finish.TRIM)
	return wall


static func hall_entrance() -> Model:
	var wall: Model = stone_entrance()
	var shaft: PackedVector2Array = [
		Vector2(0.32, 0), Vector2(0.32, 0.4), Vector2(0.24, 0.5), Vector2(0.2, 3.9)
	]
	for x: float in [-4.4, -2.25, 2.25, 4.4]:
		wall.lathe(Vector3(x, 0, 0.42), shaft, Finish.TRIM, 10)
	wall.add(Finish.block(Vector3(0, 3.9, 0.4), Vector3(9.6, 0.5, 0.8), Finish.TRIM))
	for side: int in [-1, 1]:
		var pole: Model = Model.new().post(Vector3.ZERO, 0.04, 2.4, Finish.TRIM)
		var flag: Color = Color("b83232") if side < 0 else Color("2d4f94")
		pole.box(Vector3(0, 1.3, 0.5), Vector3(0.02, 1.0, 1.0), flag)
		wall.add(pole, Transform3D(Basis(Vector3.RIGHT, 0.6), Vector3(side * 1.67, 4.4, 0.3)))
	return wall


## Between two places along the wall of a house. The middle stays free for a door.
static func cottage(from: float, to: float, is_ground: bool) -> Model:
	var foot: Vector3 = Vector3((from + to) / 2.0, FOOTING if is_ground else 0.0, 0)
	var wall: Model = Model.new().pane(foot, Vector2(to - from, UPPER_HEIGHT - foot.y), Finish.WALL)
	if is_ground:
		wall.pane(foot + Vector3.BACK * PROUD, Vector2(to - from + 0.1, 0.6), Finish.GRANITE)
	for x: float in [minf(-2.2, (from - 0.6) / 2.0), maxf(2.2, (to + 0.6) / 2.0)]:
		wall.pane(Vector3(x, 0.95, PROUD + 0.02), Vector2(1.28, 1.68), Finish.SASH)
		wall.pane(Vector3(x, 1.1, PROUD - 0.02), Vector2(2.1, 1.4), Finish.HOUSE_PAINT)
	return wall


## It stands before the wall, at the end of a path.
static func porch(setback: float) -> Model:
	var model: Model = _wooden_door(Finish.SHOP_PAINT).moved(Model.at(Vector3(0, 0, 0.03)))
	model.box(Vector3(0, FOOTING, setback / 2.0), Vector3(1.8, 0.22, setback), Finish.COBBLES)
	for side: int in [-1, 1]:
		model.box(Vector3(side * 0.88, 0, 0.07), Vector3(0.16, 2.75, 0.14), Finish.TRIM)
		var slope: Model = Finish.block(Vector3.ZERO, Vector3(1.35, 0.1, 0.9), Finish.TRIM)
		var tilt: Basis = Basis(Vector3.BACK, -side * 0.38)
		model.add(slope, Transform3D(tilt, Vector3(side * 0.6, 2.92, 0.45)))
	return model.add(_lantern(), Model.at(Vector3(0, 2.68, 0.05), 0.8))


static func _wall(height: float) -> Model:
	return Model.new().pane(Vector3.ZERO, Vector2(10, height), Finish.WALL)


static func _on_plinth(color: Color, plinth: float) -> Model:
	var wall: Model = Model.new()
	wall.pane(Vector3(0, FOOTING, 0), Vector2(10, plinth - FOOTING), Finish.GRANITE)
	return wall.pane(Vector3(0, plinth, 0), Vector2(10, GROUND_HEIGHT - plinth), color)


static func _row(wall: Model, count: int, sill: float, size: Vector2, glass: Color) -> Model:
	for window: int in count:
		wall.pane(Vector3((window + 0.5) * 10.0 / count - 5.0, sill, PROUD), size, glass)
	return wall


static func _cornice(color: Color) -> Model:
	return Finish.block(Vector3(0, GROUND_HEIGHT - 0.25, 0.1), Vector3(10, 0.25, 0.2), color)


static func _base() -> Model:
	return _on_plinth(Finish.SANDSTONE, 0.75).add(_cornice(Finish.TRIM))


static func _piers(color: Color) -> Model:
	var wall: Model = _on_plinth(color, 0.4).add(_cornice(color))
	for x: float in [-4.75, 4.75]:
		wall.box(Vector3(x, FOOTING, 0.06), Vector3(0.5, GROUND_HEIGHT - 0.15, 0.2), color)
	return wall


static func _shop() -> Model:
	var wall: Model = _piers(Finish.SANDSTONE)
	wall.pane(Vector3(0, 0, PROUD / 2.0), Vector2(9, 3.12), Finish.SHOP_PAINT)
	return wall.pane(Vector3(0, 3.12, PROUD), Vector2(9, 0.84), Finish.SHOP_SIGN)


static func _glass_door() -> Model:
	var door: Model = Model.new()
	door.pane(Vector3(0, 0, 0.07), Vector2(DOOR.x + 0.16, DOOR.y + 0.2), Finish.IRON)
	for side: int in [-1, 1]:
		door.pane(Vector3(side * 0.4, 0.36, 0.09), Vector2(0.72, 2.2), Finish.SHOP_GLASS)
		door.pane(Vector3(side * 0.12, 0.95, 0.12), Vector2(0.04, 0.55), Finish.TRIM)
	return door


static func _wooden_door(color: Color) -> Model:
	var door: Model = Model.new()
	door.pane(Vector3(0, 0, 0.07), DOOR + Vector2(0.08, Finish.KERB + 0.04), Finish.IRON)
	for side: int in [-1, 1]:
		door.pane(Vector3(side * 0.405, Finish.KERB, 0.085), Vector2(0.79, DOOR.y), color)
		door.pane(Vector3(side * 0.42, 1.3, 0.1), Vector2(0.48, 1.08), Finish.WORKS_GLASS)
		door.pane(Vector3(side * 0.09, 1.02, 0.11), Vector2(0.05, 0.16), Color("d9b558"))
	return door


static func _lantern() -> Model:
	var lantern: Model = Finish.block(Vector3(0, 0, 0.16), Vector3(0.18, 0.26, 0.18), Finish.LAMP)
	return lantern.add(Finish.block(Vector3(0, 0.26, 0.14), Vector3(0.26, 0.06, 0.28), Finish.IRON))
