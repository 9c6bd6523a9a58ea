extends Node2D
## Draws the maze game's marks over the map and, on request, the hidden maze. One unit is a cell.

const SHADE: Color = Color(0.04, 0.05, 0.08, 0.72)
const WALL: Color = Color("ff5a4d")
const ROUTE: Color = Color("ffd23f")
const START: Color = Color("5fd38db0")
const MANHOLE: Color = Color("8fe3ff")
const MIDDLE: Vector2 = Vector2(0.5, 0.5)

var _city: CityLayout
var _shown: CityLayout
var _shade: ImageTexture


func _ready() -> void:
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	texture_filter = TEXTURE_FILTER_NEAREST


func _draw() -> void:
	if _shade:
		draw_texture(_shade, Vector2.ZERO)
	if _shade and _shown == _city:
		_draw_maze()
	for cell: Vector2i in _city.get_manholes():
		draw_circle(Vector2(cell) + MIDDLE, 0.34, MANHOLE, false, 0.2 if _shade else 0.05)
	if _shown == _city:
		draw_circle(Vector2(_city.get_maze_start()) + MIDDLE, 0.8 if _shade else 0.45, START)
		_draw_flag(_city.get_maze_goal(), 2.2 if _shade else 1.0)


## `shown` is the city or its sewer.
func show_city(city: CityLayout, shown: CityLayout, cell_size: float, shows_maze: bool) -> void:
	_city = city
	_shown = shown
	_shade = _shade_over_closed_cells() if shows_maze else null
	scale = Vector2.ONE * cell_size
	queue_redraw()


func _shade_over_closed_cells() -> ImageTexture:
	var size: Vector2i = _shown.get_size()
	var passable: PackedByteArray = _shown.get_passable()
	var image: Image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for y: int in size.y:
		for x: int in size.x:
			image.set_pixel(x, y, Color(1, 1, 1, 0.35) if passable[y * size.x + x] else SHADE)
	return ImageTexture.create_from_image(image)


func _draw_maze() -> void:
	for wall: Dictionary in _city.get_maze_walls():
		var along: Vector2 = Vector2(wall.to - wall.from).normalized()
		draw_line(Vector2(wall.from) - along / 2.0, Vector2(wall.to) + along / 2.0, WALL, 0.25)
	var points: PackedVector2Array = []
	for cell: Vector2i in _city.get_maze_route():
		points.append(Vector2(cell) + MIDDLE)
	draw_polyline(points, ROUTE, 0.35)


func _draw_flag(cell: Vector2i, size: float) -> void:
	draw_set_transform(Vector2(cell) + MIDDLE, 0.0, Vector2.ONE * size)
	draw_circle(Vector2.ZERO, 0.42, Color(ROUTE, 0.45))
	draw_line(Vector2.ZERO, Vector2(0, -1.0), Color.WHITE, 0.08)
	draw_colored_polygon([Vector2(0.04, -1.0), Vector2(0.7, -0.76), Vector2(0.04, -0.52)], ROUTE)
