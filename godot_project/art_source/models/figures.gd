extends RefCounted
## Vehicles, animals and people, each looking south. They are modelled in metres.
##
## A colour's alpha says what the part does. `figures.gdshader` has the same numbers.

enum Part { PLAIN = 1, PAINT, HEADLIGHT, BRAKE_LIGHT, LEFT_LEG, RIGHT_LEG, LEFT_ARM, RIGHT_ARM }

const Art := preload("res://art_source/art.gd")
const Finish := preload("res://art_source/street/finish.gd")
const Model := preload("res://art_source/model.gd")

const HIP: float = 0.88
const SHOULDER: float = 1.45
const PAINT: Color = Color(1, 1, 1, Part.PAINT)
const GLASS: Color = Color("27384a")
const RUBBER: Color = Color("1e1f24")
const SKINS: PackedColorArray = ["e8b896", "8d5a3c", "c98e62"]
const HAIRS: PackedColorArray = ["6b4226", "221c1a", "c9a45c"]
const WOOD: Color = Color("7a5632")
const CAR_PAINTS: PackedColorArray = [
	"c8372d", "2f62b0", "ecebe6", "3c414b", "3f8a66", "a9b1ba", "d98a2b", "6aa7cf"
]
const WOOLS: PackedColorArray = [
	"9c3a2e", "3d5a86", "5f7440", "b08a3c", "6e4a66", "8a7a62", "c9bfa4", "4a6a6a"
]


static func cars() -> Array[Art]:
	var taxi: Model = _car(4.3, -1.25, 0.75, 1.42, Color("f2c22c"))
	taxi.box(Vector3(0, 1.42, -0.2), Vector3(0.6, 0.16, 0.25), Color("fff4cc"))
	var pickup: Model = _car(4.9, -0.3, 1.2, 1.65)
	pickup.patch(Vector2(0, -1.4), Vector2(1.5, 1.8), RUBBER, 1.0)
	var lorry: Model = _car(5.3, 0.9, 2.3, 1.9)
	lorry.box(Vector3(0, 0.9, -0.9), Vector3(1.86, 1.6, 3.5), Color("e6e3da"))
	return _in_cells(
		[
			Art.new(&"saloon", _car(4.3, -1.25, 0.75, 1.42)).weighing(5.0),
			Art.new(&"hatchback", _car(3.7, -1.75, 0.7, 1.5)).weighing(4.0),
			Art.new(&"van", _car(4.7, -2.3, 1.55, 1.95)).weighing(1.5),
			Art.new(&"pickup", pickup),
			Art.new(&"taxi", taxi),
			Art.new(&"lorry", lorry).weighing(0.7),
		]
	)


static func carts() -> Array[Art]:
	var hay: Model = _cart(Color("6b4a30"))
	hay.ball(Vector3(0, 1.0, -1.3), 1.0, 1.25, Color("d6b455"))
	var wagon: Model = _cart(Color("d8d2c4"))
	var hood: Model = Model.new().post(Vector3.ZERO, 0.85, 2.2, Color("e4dcc4"), 8)
	hood.add(hood.moved(Transform3D(Basis(Vector3.RIGHT, PI), Vector3.UP * 2.2)))
	wagon.add(hood, Transform3D(Basis(Vector3.RIGHT, PI / 2.0), Vector3(0, 1.4, -2.55)))
	var barrels: Model = _cart(Color("3a2e28"))
	for z: float in [-0.9, -1.9]:
		barrels.post(Vector3(0, 0.9, z), 0.48, 0.95, WOOD.lightened(0.2), 7)
	var rider: Model = _horse(Color("8a5632")).add(_seated(), Model.at(Vector3(0, 0.6, -0.1)))
	var all: Array[Art] = [
		Art.new(&"hay_cart", hay),
		Art.new(&"wagon", wagon),
		Art.new(&"cart", barrels),
		Art.new(&"rider", rider).weighing(2.5),
	]
	for art: Art in all:
		art.top_speed = 0.45 if art.name == &"rider" else 0.3
	return _in_cells(all)


static func people(is_old: bool) -> Array[Art]:
	var all: Array[Art] = []
	for index: int in 3:
		var model: Model = _person(index, Color("4a3c30") if is_old else Color("34405a"))
		if index == 1:
			var skirt: PackedVector2Array = [
				Vector2(0.34, 0.2 if is_old else 0.5), Vector2(0.2, 1.0)
			]
			model.lathe(Vector3.ZERO, skirt, PAINT, 6)
		if is_old and index == 2:
			var hat: PackedVector2Array = [Vector2(0.3, 0), Vector2(0.13, 0.06), Vector2(0, 0.2)]
			model.lathe(Vector3(0, 1.72, 0), hat, Color("c2a45c"), 6)
		all.append(Art.new("person_%d" % (index + 1), model))
	return _in_cells(all)


## How far a corner moves ahead at the height of a stride, in cells.
static func swing(color: Color, point: Vector3) -> float:
	var part: int = roundi(color.a)
	var pivot: float = (SHOULDER if part >= Part.LEFT_ARM else HIP) * Finish.METRE
	var sense: float = 1.0 if part in [Part.LEFT_LEG, Part.RIGHT_ARM] else -1.0
	return maxf(pivot - point.y, 0.0) * sense * 0.45 if part >= Part.LEFT_LEG else 0.0


## One moment of a figure in plain colours, for a sprite. `stride` runs from 0 to 1.
static func posed(model: Model, paint: Color, stride: float, is_braking: bool) -> Model:
	var copy: Model = Model.new().add(model)
	for index: int in copy.points.size():
		var color: Color = copy.colors[floori(index / 3.0)]
		copy.points[index].z += swing(color, copy.points[index]) * sin(stride * TAU)
	var plain: Callable = func(color: Color) -> Color:
		var part: int = roundi(color.a)
		if part == Part.BRAKE_LIGHT and is_braking:
			return Color("ff3524")
		return Color(color * paint if part == Part.PAINT or part >= Part.LEFT_ARM else color, 1.0)
	return Finish.recolored(copy, plain)


static func _in_cells(all: Array[Art]) -> Array[Art]:
	for art: Art in all:
		art.model = Finish.in_cells(art.model)
	return all


## The cabin reaches from `back` to `front`.
static func _car(
	length: float, back: float, front: float, height: float, paint: Color = PAINT
) -> Model:
	var half: float = length / 2.0
	var model: Model = _loft(
		Vector4(0.86, 0.25, -half, half), Vector4(0.88, 0.7, -half, half), paint
	)
	var belt: Vector4 = Vector4(0.8, 0.98, 0.12 - half, half - 0.25)
	model.add(_loft(Vector4(0.88, 0.7, -half, half), belt, paint))
	var roof: Vector4 = Vector4(0.66, height - 0.06, back + 0.3, front - 0.55)
	model.add(_loft(Vector4(0.79, 0.98, back, front), roof, GLASS))
	model.add(_loft(roof, roof + Vector4(-0.08, 0.06, 0.08, -0.08), paint))
	var wheel: Model = Model.new().post(Vector3.ZERO, 0.36, 0.22, RUBBER, 8)
	wheel.disc(Vector2.ZERO, 0.19, Color("b4b8c0"), 0.225, 6)
	for side: int in [-1, 1]:
		var lean: Transform3D = Transform3D(
			Basis(Vector3.BACK, side * atan2(0.13, height - 1.04)),
			Vector3(side * 0.79, 0.98, (back + front) / 2.0 - 0.1)
		)
		model.add(Model.new().box(Vector3.ZERO, Vector3(0.04, height - 1.0, 0.14), paint), lean)
		for z: float in [0.8 - half, half - 0.8]:
			var hub: Vector3 = Vector3(side * 0.67, 0.33, z)
			model.add(wheel, Transform3D(Basis(Vector3.FORWARD, side * PI / 2.0), hub))
		var lamp: Vector3 = Vector3(0.4, 0.2, 0.24)
		model.box(Vector3(side * 0.6, 0.62, half - 0.1), lamp, Color(1, 0.96, 0.82, Part.HEADLIGHT))
		model.box(
			Vector3(side * 0.6, 0.68, 0.1 - half), lamp, Color(0.55, 0.1, 0.08, Part.BRAKE_LIGHT)
		)
	return model.box(Vector3(0, 0.24, 0), Vector3(1.6, 0.22, length + 0.06), RUBBER)


## Between two level rectangles, each with half its width, its height, its back and its front.
static func _loft(low: Vector4, high: Vector4, color: Color) -> Model:
	var rings: Array[PackedVector3Array] = []
	for it: Vector4 in [low, high]:
		var left: PackedVector3Array = [Vector3(-it.x, it.y, it.w), Vector3(-it.x, it.y, it.z)]
		rings.append(
			left + PackedVector3Array([Vector3(it.x, it.y, it.z), Vector3(it.x, it.y, it.w)])
		)
	var model: Model = Model.new().face(rings[1], color)
	for side: int in 4:
		var next: int = (side + 1) % 4
		var outward: Vector3 = [Vector3.LEFT, Vector3.FORWARD, Vector3.RIGHT, Vector3.BACK][side]
		model.face([rings[0][side], rings[0][next], rings[1][next], rings[1][side]], color, outward)
	return model


static func _person(index: int, trousers: Color) -> Model:
	var model: Model = _loft(Vector4(0.17, HIP, -0.1, 0.1), Vector4(0.21, 1.48, -0.11, 0.11), PAINT)
	model.box(Vector3(0, 1.5, 0.01), Vector3(0.19, 0.24, 0.2), SKINS[index])
	model.box(Vector3(0, 1.62, -0.03), Vector3(0.22, 0.16, 0.2), HAIRS[index])
	for side: int in 2:
		var x: float = side * 2.0 - 1.0
		var leg: Color = Color(trousers, Part.LEFT_LEG + side)
		model.box(Vector3(x * 0.09, 0, 0), Vector3(0.14, HIP, 0.16), leg)
		var arm: Color = Color(0.88, 0.88, 0.88, Part.LEFT_ARM + side)
		model.box(Vector3(x * 0.255, 0.85, 0), Vector3(0.09, 0.6, 0.11), arm)
	return model


static func _seated() -> Model:
	var still: Callable = func(color: Color) -> Color:
		return Color(
			color, Part.PAINT if color.a >= Part.LEFT_ARM or color == PAINT else Part.PLAIN
		)
	return Finish.scaled(Finish.recolored(_person(0, Color("4a3c30")), still), Vector3(1.5, 1, 1.2))


static func _horse(coat: Color) -> Model:
	var model: Model = _loft(Vector4(0.22, 0.8, -0.7, 0.7), Vector4(0.31, 1.15, -0.85, 0.85), coat)
	model.add(_loft(Vector4(0.31, 1.15, -0.85, 0.85), Vector4(0.2, 1.45, -0.75, 0.7), coat))
	model.add(_loft(Vector4(0.16, 1.3, 0.35, 0.85), Vector4(0.09, 2.0, 0.9, 1.15), coat))
	model.add(
		_loft(Vector4(0.08, 1.6, 1.25, 1.5), Vector4(0.11, 2.05, 0.95, 1.2), coat.darkened(0.1))
	)
	model.add(_loft(Vector4(0.04, 1.45, 0.3, 0.5), Vector4(0.04, 2.1, 0.85, 0.98), RUBBER))
	model.box(Vector3(0, 0.6, -0.92), Vector3(0.1, 0.75, 0.14), RUBBER)
	for leg: int in 4:
		var foot: Vector3 = Vector3(0.18 if leg % 2 else -0.18, 0, 0.58 if leg < 2 else -0.62)
		var part: int = Part.LEFT_LEG + int(leg in [1, 2])
		model.box(foot, Vector3(0.13, HIP, 0.15), Color(coat.darkened(0.2), part))
	return model


static func _cart(coat: Color) -> Model:
	var model: Model = _horse(coat).moved(Model.at(Vector3(0, 0, 1.15)))
	model.box(Vector3(0, 0.65, -1.35), Vector3(1.4, 0.5, 2.4), WOOD)
	model.add(_seated(), Model.at(Vector3(0, 0.45, -0.3), 0.9))
	var wheel: Model = Model.new().post(Vector3.ZERO, 0.62, 0.1, WOOD.darkened(0.45), 10)
	wheel.disc(Vector2.ZERO, 0.48, WOOD.lightened(0.1), 0.105)
	var inside: Model = Model.new().disc(Vector2.ZERO, 0.62, WOOD, 0.0)
	wheel.add(inside, Transform3D(Basis(Vector3.RIGHT, PI), Vector3.ZERO))
	for side: int in [-1, 1]:
		var hub: Vector3 = Vector3(side * 0.74, 0.6, -1.45)
		model.add(wheel, Transform3D(Basis(Vector3.FORWARD, side * PI / 2.0), hub))
		model.box(Vector3(side * 0.38, 1.0, 0.7), Vector3(0.07, 0.07, 2.0), WOOD)
	return model
