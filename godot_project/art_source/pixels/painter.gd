extends RefCounted
## Paints a model pixel by pixel, as seen from the front and above. Each finish has its pattern.

const Finish := preload("res://art_source/street/finish.gd")
const Model := preload("res://art_source/model.gd")

const CELL: int = 32
const INK: Color = Color("2b2230")
const SHADOW: Color = Color(0.1, 0.1, 0.25, 0.28)
## In cells. A part that stands so far before another gets a line round it.
const LEAST_STEP: float = 0.16
const TO_SUN: Vector3 = Vector3(-0.45, 0.7, 0.55)


## `lift` is how many pixels a cell of height takes. `frame` lies round the model's origin.
static func paint(model: Model, lift: float, frame: Rect2i) -> Image:
	var image: Image = Image.create_empty(frame.size.x, frame.size.y, false, Image.FORMAT_RGBA8)
	var depths: PackedFloat32Array = []
	depths.resize(frame.get_area())
	depths.fill(-INF)
	for triangle: int in model.colors.size():
		var corners: PackedVector3Array = model.points.slice(triangle * 3, triangle * 3 + 3)
		var flat: PackedVector2Array = seen(corners, lift)
		var area: float = (flat[1] - flat[0]).cross(flat[2] - flat[0])
		var box: Rect2i = bounds(flat).intersection(frame)
		for index: int in box.get_area() if area > 0.001 else 0:
			var pixel: Vector2i = (
				box.position + Vector2i(index % box.size.x, floori(float(index) / box.size.x))
			)
			var at: Vector2 = Vector2(pixel) + Vector2(0.503, 0.507)
			var second: float = (at - flat[0]).cross(flat[2] - flat[0]) / area
			var third: float = (flat[1] - flat[0]).cross(at - flat[0]) / area
			var point: Vector3 = (
				corners[0] * (1.0 - second - third) + corners[1] * second + corners[2] * third
			)
			var own: Vector2i = pixel - frame.position
			var depth: float = point.y + point.z
			if (
				minf(second, third) >= 0.0
				and second + third <= 1.0
				and depth >= depths[own.y * frame.size.x + own.x]
			):
				depths[own.y * frame.size.x + own.x] = depth
				image.set_pixelv(own, _shade(model.colors[triangle], model.normal(triangle), pixel))
	if lift > 0.0:
		_line_steps(image, depths)
	return image


static func seen(points: PackedVector3Array, lift: float) -> PackedVector2Array:
	var flat: PackedVector2Array = []
	for point: Vector3 in points:
		flat.append(Vector2(point.x * CELL, point.z * CELL - point.y * lift))
	return flat


static func bounds(flat: PackedVector2Array) -> Rect2i:
	var box: Rect2 = Rect2(flat[0], Vector2.ZERO)
	for point: Vector2 in flat:
		box = box.expand(point)
	return Rect2i(box.position.floor(), box.end.ceil() - box.position.floor())


## Adds a dark line round it, and a shadow to the lower right. It needs a margin of three pixels.
static func outlined(image: Image) -> Image:
	var result: Image = image.duplicate()
	for y: int in range(1, image.get_height() - 1):
		for x: int in range(1, image.get_width() - 1):
			if image.get_pixel(x, y).a > 0.0:
				continue
			if x > 2 and image.get_pixel(x - 2, y - 1).a > 0.0:
				result.set_pixel(x, y, SHADOW)
			for step: Vector2i in [Vector2i.UP, Vector2i.DOWN, Vector2i.LEFT, Vector2i.RIGHT]:
				var beside: Color = image.get_pixelv(Vector2i(x, y) + step)
				if beside.a > 0.0:
					result.set_pixel(x, y, beside.lerp(INK, 0.75))
	return result


static func _line_steps(image: Image, depths: PackedFloat32Array) -> void:
	var width: int = image.get_width()
	for y: int in range(1, image.get_height() - 1):
		for x: int in range(1, width - 1):
			var at: int = y * width + x
			var nearest: float = max(
				depths[at - 1], depths[at + 1], depths[at - width], depths[at + width]
			)
			if is_finite(depths[at]) and nearest - depths[at] > LEAST_STEP:
				image.set_pixel(x, y, image.get_pixel(x, y).lerp(INK, 0.55))


static func _shade(color: Color, normal: Vector3, pixel: Vector2i) -> Color:
	var kind: Finish.Kind = Finish.kind_of(color)
	var tone: int = clampi(roundi((normal.dot(TO_SUN) - 0.64) * 3.5), -2, 1) + _pattern(kind, pixel)
	# The face of a wall and its top are of one stone, and would run together.
	tone -= int(kind == Finish.Kind.STONE and normal.y < 0.5)
	var plain: Color = Color.from_hsv(color.h, minf(color.s * 1.12, 1.0), minf(color.v * 1.22, 1.0))
	if kind == Finish.Kind.WATER:
		plain = plain.lerp(Color("4f9fd8"), 0.75)
	# Shadows lean to blue and lights to yellow, as a painter's do.
	return plain.lerp(Color("2a2448") if tone < 0 else Color("fff6c8"), absi(tone) * 0.11)


## How many tones lighter a pixel is. It repeats with each cell.
static func _pattern(kind: Finish.Kind, pixel: Vector2i) -> int:
	var x: int = posmod(pixel.x, CELL)
	var y: int = posmod(pixel.y, CELL)
	var luck: int = hash(Vector2i(x, y)) % 100
	var tone: int = 0
	match kind:
		Finish.Kind.STONE, Finish.Kind.SLABS:
			var along: int = x + (y >> 2) % 2 * 4
			tone = (
				-1
				if y % 4 == 3 or along % 8 == 7
				else int(hash(Vector2i(along >> 3, y >> 2)) % 4 == 0)
			)
		Finish.Kind.COBBLES, Finish.Kind.TILES:
			var along: int = (x + (y >> 2) % 2 * 2) % 4
			tone = -1 if y % 4 == 3 or along == 3 else int(y % 4 == 0 and along < 2 and luck < 60)
		Finish.Kind.THATCH:
			tone = -1 if (y + hash(x) % 2) % 8 == 7 else int(hash(Vector2i(x, y >> 2)) % 3 == 0)
		Finish.Kind.GRASS:
			tone = -1 if hash(Vector2i(x, y >> 1)) % 100 < 5 else int(luck < 3)
		Finish.Kind.LEAVES:
			tone = hash(Vector2i((x + (y & 2)) >> 1, y >> 1)) % 4 % 3 - 1
		Finish.Kind.SOIL:
			tone = -1 if luck < 4 else int(luck > 96)
		Finish.Kind.WATER:
			tone = 2 * int(hash(Vector2i(x >> 2, y)) % 100 < 3)
		Finish.Kind.RIBS:
			tone = -(x % 2)
	return tone
