extends Control
## A map of the country round the car: small in a corner, or large over the whole stage.
##
## The names come from `get_towns()`, which generates nothing. The picture beneath them fills in
## with one chunk in each frame.

## The small map was clicked.
signal opened
signal town_chosen(town: Dictionary)

const TILE_SIDE: int = 128
const SMALL_SIDE: float = 220.0
const MARGIN: float = 12.0
## How many cells the longer side shows.
const SMALL_CELLS: float = 260.0
const LARGE_CELLS: float = 900.0
const PAPER: Color = Color("8cc968")
const INK: Color = Color("242733")
const HALO: Color = Color("fbf8f0")
const MARKER: Color = Color("e0362c")
const ARROW: PackedVector2Array = [Vector2(10, 0), Vector2(-7, 7), Vector2(-3, 0), Vector2(-7, -7)]

var is_large: bool = false
## The towns in view.
var towns: Array[Dictionary] = []

var _generator: CityWorldGenerator
## The pictures of the chunks in view, by their coordinates.
var _tiles: Dictionary = {}
var _missing: Array[Vector2i] = []
var _view: Rect2i
var _cell: Vector2i
var _heading: Vector2 = Vector2.UP


func _init() -> void:
	clip_contents = true
	texture_filter = TEXTURE_FILTER_LINEAR


func _process(_delta: float) -> void:
	var room: Vector2 = (get_parent_area_size() - Vector2.ONE * MARGIN * 2.0).max(Vector2.ONE)
	size = room if is_large else Vector2.ONE * minf(SMALL_SIDE, minf(room.x, room.y) / 2.0)
	position = Vector2(MARGIN + room.x - size.x, MARGIN)
	var reach: Vector2i = Vector2i(size / 2.0 / _zoom()) + Vector2i.ONE
	var first: Vector2i = _tile_of(_cell - reach)
	_look_at(Rect2i(first, _tile_of(_cell + reach) - first + Vector2i.ONE))
	if not _missing.is_empty():
		var coords: Vector2i = _missing.pop_back()
		var picture: Image = _generator.generate_chunk(coords).create_image()
		_tiles[coords] = ImageTexture.create_from_image(picture)
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), PAPER)
	for coords: Vector2i in _tiles:
		var area: Rect2 = Rect2(place_of(coords * TILE_SIDE), Vector2.ONE * TILE_SIDE * _zoom())
		draw_texture_rect(_tiles[coords], area, false)
	for town: Dictionary in towns:
		_draw_name(town)
	var arrow: PackedVector2Array = Transform2D(_heading.angle(), size / 2.0) * ARROW
	draw_colored_polygon(arrow, MARKER)
	draw_polyline(arrow + arrow.slice(0, 1), HALO, 1.5, true)
	draw_rect(Rect2(Vector2.ZERO, size), INK, false, 4.0)


func _gui_input(event: InputEvent) -> void:
	var button: InputEventMouseButton = event as InputEventMouseButton
	if button == null or not button.pressed or button.button_index != MOUSE_BUTTON_LEFT:
		return
	accept_event()
	if not is_large:
		opened.emit()
		return
	for town: Dictionary in towns:
		var area: Rect2 = Rect2(place_of(town.rect.position), town.rect.size * _zoom())
		if area.grow(MARGIN).has_point(button.position):
			town_chosen.emit(town)
			return


func show_country(generator: CityWorldGenerator) -> void:
	# The size of the chunks moves no town and no road, and a map needs no hills.
	_generator = generator.duplicate()
	_generator.chunk_size = TILE_SIDE
	_generator.hills = null
	_tiles.clear()
	_view = Rect2i()


func follow(cell: Vector2i, heading: Vector2) -> void:
	_cell = cell
	_heading = heading


func is_complete() -> bool:
	return _view.has_point(_tile_of(_cell)) and _missing.is_empty()


## Where a world cell is drawn. Subtracting first keeps it exact far from the origin.
func place_of(cell: Vector2i) -> Vector2:
	return Vector2(cell - _cell) * _zoom() + size / 2.0


func _draw_name(town: Dictionary) -> void:
	var font: Font = get_theme_default_font()
	var height: int = clampi(roundi(9.0 + town.rect.size.x / 10.0), 12, 20)
	var width: float = font.get_string_size(town.name, HORIZONTAL_ALIGNMENT_LEFT, -1, height).x
	var above: Vector2i = Vector2i(town.center.x, town.rect.position.y)
	var start: Vector2 = place_of(above) - Vector2(width / 2.0, 2.0)
	draw_string_outline(font, start, town.name, HORIZONTAL_ALIGNMENT_LEFT, -1, height, 6, HALO)
	draw_string(font, start, town.name, HORIZONTAL_ALIGNMENT_LEFT, -1, height, INK)


func _look_at(view: Rect2i) -> void:
	if view == _view:
		return
	_view = view
	towns = _generator.get_towns(Rect2i(view.position * TILE_SIDE, view.size * TILE_SIDE))
	for coords: Vector2i in _tiles.keys():
		if not view.has_point(coords):
			_tiles.erase(coords)
	_missing.clear()
	for y: int in range(view.position.y, view.end.y):
		for x: int in range(view.position.x, view.end.x):
			if not _tiles.has(Vector2i(x, y)):
				_missing.append(Vector2i(x, y))
	_missing.sort_custom(_is_further)


func _is_further(one: Vector2i, other: Vector2i) -> bool:
	var here: Vector2i = _tile_of(_cell)
	return one.distance_squared_to(here) > other.distance_squared_to(here)


## Pixels for each cell.
func _zoom() -> float:
	return maxf(size.x, size.y) / (LARGE_CELLS if is_large else SMALL_CELLS)


func _tile_of(cell: Vector2i) -> Vector2i:
	return (cell - Vector2i(posmod(cell.x, TILE_SIDE), posmod(cell.y, TILE_SIDE))) / TILE_SIDE
