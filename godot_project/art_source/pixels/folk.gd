extends RefCounted
## The townspeople of the pixel theme. `h` is hair, `s` skin, `e` an eye, `c` cloth, `d` its shade,
## `b` a belt, and `l` and `r` are the legs.

const Painter := preload("res://art_source/pixels/painter.gd")

const FRAMES: int = 4
const SIZE: Vector2i = Vector2i(12, 16)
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


## The frames of a walk, side by side. `quarters` turns from south to west, north and east.
static func strip(quarters: int, hair: Color, skin: Color, cloth: Color) -> Image:
	var colors: Dictionary = {"h": hair, "s": skin, "e": Painter.INK, "c": cloth}
	colors.merge({"d": cloth.darkened(0.25), "b": Color("4a3020"), "l": Color("5a4636")})
	colors["r"] = colors["l"].darkened(0.2)
	var rows: PackedStringArray = [FRONT, SIDE, BACK, SIDE][quarters]
	var image: Image = Image.create_empty(SIZE.x * FRAMES, SIZE.y, false, Image.FORMAT_RGBA8)
	for frame: int in FRAMES:
		for y: int in rows.size():
			for x: int in rows[y].length():
				var letter: String = rows[y][x]
				var step: int = [0, 1, 0, -1][frame] * {"l": -1, "r": 1}.get(letter, 0)
				var is_lifted: bool = step > 0 and rows != SIDE and y == rows.size() - 1
				var across: int = x + (step if rows == SIDE else 0)
				if letter != " " and not is_lifted:
					across = 5 - across if quarters == 1 else across
					image.set_pixel(frame * SIZE.x + 3 + across, 3 + y, colors[letter])
	return Painter.outlined(image)
