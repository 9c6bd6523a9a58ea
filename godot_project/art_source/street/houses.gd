extends RefCounted
## Detached houses behind their hedges, and whole buildings that are one piece. All are in cells.

const Art := preload("res://art_source/art.gd")
const Finish := preload("res://art_source/street/finish.gd")
const Fronts := preload("res://art_source/street/fronts.gd")
const Model := preload("res://art_source/model.gd")
const Tops := preload("res://art_source/street/tops.gd")

## From the edge of the lot to the wall, in metres.
const SETBACK: float = 1.5
const GATE: float = 1.0


## One floor on one cell. `sides` are those on which the house goes on.
static func storey(sides: int, is_ground: bool) -> Model:
	var model: Model = Model.new()
	for side: int in 4:
		if sides & (1 << side) != 0:
			continue
		var from: float = -5.0 if sides & (1 << (side + 1) % 4) else SETBACK - 5.0
		var to: float = 5.0 if sides & (1 << (side + 3) % 4) else 5.0 - SETBACK
		var wall: Model = Fronts.cottage(from, to, is_ground).moved(_on_wall(SETBACK))
		for end: int in [-1, 1] if is_ground else []:
			var foot: Vector3 = Vector3(end * (5.0 + GATE) / 2.0, Fronts.FOOTING, 4.72)
			wall.box(foot, Vector3(5.0 - GATE, 1.0, 0.5), Finish.HEDGE)
		model.add(wall, Model.turn(side + 2))
	return Finish.in_cells(model)


static func door() -> Model:
	return on_wall(Fronts.porch(SETBACK), SETBACK)


## Takes a wall in metres to the south side of a cell.
static func on_wall(wall: Model, setback: float = 0.0) -> Model:
	return Finish.in_cells(wall.moved(_on_wall(setback)))


## Takes a roof to the walls of a house of so many cells, the longer side first.
static func roof_fit(cells: Vector2i) -> Transform3D:
	var size: Vector2 = Vector2(cells) - Vector2.ONE * 2.0 * SETBACK * Finish.METRE
	return Transform3D(Basis.from_scale(Vector3(size.x, 0.4 + 0.5 * size.y, size.y)), Vector3.ZERO)


## For the blocks of a city that has no building settings.
static func ready_made() -> Array[Model]:
	var shop: Model = _box([Fronts.shop_entrance(), Fronts.stone_base()], 2, Tops.mansard())
	return [
		Finish.painted(_house(1, Tops.gable()), Color("efe0c2"), Color("a8553c")),
		Finish.painted(_house(2, Tops.hip()), Color("d9a98a"), Color("59626e")),
		Finish.painted(shop, Color("e6c98e"), Color("59626e")),
	]


static func landmarks() -> Array[Art]:
	var all: Array[Art] = []
	for name: StringName in [&"healing_centre", &"shop"]:
		var is_shop: bool = name == &"shop"
		var front: Model = Fronts.shop_entrance() if is_shop else Fronts.lobby_entrance()
		var model: Model = _box([front, Fronts.stone_base()], 1, Tops.hip())
		var color: Color = Color("3c6cb4") if is_shop else Color("c8443a")
		for size: Vector2 in [] if is_shop else [Vector2(0.14, 0.06), Vector2(0.04, 0.2)]:
			var cross: Color = Finish.of(color, Finish.Kind.GLOW)
			model.pane(Vector3(0, 0.58 - size.y / 2.0, 0.52), size, cross)
		model = Finish.painted(model, Color("f2ece0"), color)
		all.append(Art.new(name, Finish.scaled(model, Vector3(1.6, 1, 1.6))))
	return all


static func _on_wall(setback: float) -> Transform3D:
	return Model.at(Vector3(0, 0, 5.0 - setback))


static func _lift(metres: float) -> Transform3D:
	return Model.at(Vector3.UP * metres * Finish.METRE)


static func _house(floors: int, roof: Model) -> Model:
	var model: Model = door()
	for level: int in floors:
		model.add(storey(0, level == 0), _lift(level * Fronts.UPPER_HEIGHT))
	var top: Transform3D = _lift(floors * Fronts.UPPER_HEIGHT) * roof_fit(Vector2i.ONE)
	return model.add(Finish.in_cells(roof), top)


## `ground` holds the front wall and the other three.
static func _box(ground: Array[Model], upper_floors: int, roof: Model) -> Model:
	var model: Model = Model.new()
	for quarters: int in 4:
		model.add(on_wall(ground[mini(quarters, 1)]), Model.turn(quarters))
		for level: int in upper_floors:
			var lift: Transform3D = _lift(Fronts.GROUND_HEIGHT + level * Fronts.UPPER_HEIGHT)
			model.add(on_wall(Fronts.sashes()), lift * Model.turn(quarters))
	var height: float = Fronts.GROUND_HEIGHT + upper_floors * Fronts.UPPER_HEIGHT
	return model.add(Finish.in_cells(roof), _lift(height))
