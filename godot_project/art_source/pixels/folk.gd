extends RefCounted
## The townspeople of the pixel theme. `h` is hair, `s` skin, `e` an eye, `c` cloth, `d` its shade,
## `b` a belt, and `l` and `r` are the legs.

const Painter := preload("res://art_source/pixels/painter.gd")

const FRAMES: int = 4
## The room for the outline and the shadow.
const MARGIN: int = 3
## A vehicle with a wider frame would be scaled down, which blurs it.
const WIDEST_FRAME: int = 14
const FRONT: PackedStringArray = [
	" hhhh ",
	"hhhhhh",
	"hesseh",
	" ssss ",
	"dccccd",
	"dccccd",
	"sbbbbs",
	" cccc ",
	" llrr ",
	" llrr "
]
const BACK: PackedStringArray = [
	" hhhh ",
	"hhhhhh",
	"hhhhhh",
	" hhhh ",
	"dccccd",
	"dccccd",
	"sbbbbs",
	" cccc ",
	" llrr ",
	" llrr "
]
const SIDE: PackedStringArray = [
	" hhhh ",
	"hhhhhh",
	"hhhses",
	" hsss ",
	" cdcc ",
	" cdcc ",
	" bsbb ",
	" cccc ",
	"  lr  ",
	"  lr  "
]
const PERSON: Array = [FRONT, SIDE, BACK]


static func colors(hair: Color, skin: Color, wool: Color) -> Dictionary:
	var cloth: Color = wool.lightened(0.1)
	var legs: Color = Color("5a4636")
	var all: Dictionary = {"h": hair, "s": skin, "e": Painter.INK, "b": Color("4a3020")}
	all.merge({"c": cloth, "d": cloth.darkened(0.25), "l": legs, "r": legs.darkened(0.2)})
	return all


## The frames of a walk, side by side. `quarters` turns from south to west, north and east.
static func strip(views: Array, quarters: int, palette: Dictionary) -> Image:
	var rows: PackedStringArray = views[[0, 1, 2, 1][quarters]]
	var size: Vector2i = Vector2i(rows[0].length(), rows.size()) + Vector2i.ONE * MARGIN * 2
	var width: int = mini(size.x, WIDEST_FRAME)
	var all: Image = Image.create_empty(width * FRAMES, size.y, false, Image.FORMAT_RGBA8)
	for frame: int in FRAMES:
		var image: Image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
		for y: int in rows.size():
			for x: int in rows[y].length():
				var letter: String = rows[y][x]
				var step: int = [0, 1, 0, -1][frame] * {"l": -1, "r": 1}.get(letter, 0)
				var is_lifted: bool = step > 0 and quarters % 2 == 0 and y == rows.size() - 1
				if letter != " " and not is_lifted:
					image.set_pixel(MARGIN + x + step * (quarters % 2), MARGIN + y, palette[letter])
		if quarters == 1:
			image.flip_x()
		var middle: Rect2i = Rect2i((size.x - width) >> 1, 0, width, size.y)
		all.blit_rect(Painter.outlined(image), middle, Vector2i(frame * width, 0))
	return all
