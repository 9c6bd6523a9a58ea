@tool
extends RefCounted
## One drag of a tool over a layout: the cells that it covers, and the change that it makes.

enum Kind {
	ROAD, ERASE_ROAD, BUILDING, BULLDOZE, PROP, GROUND, DISTRICT, LANDMARK, REROLL, POPULATE, LOCK
}

const Edits := preload("../edits.gd")
## In place of a name, it takes props or paint away.
const REMOVE: String = "(remove)"
## For each kind: what it does, and why it may do nothing.
const WORDS: Array[Array] = [
	["Draw Road", "This is a road already."],
	["Erase Road", "There is no road here."],
	["Place %s", "This building is here already."],
	["Bulldoze", "There is no building here."],
	["Place %s", "There is no prop here."],
	["Paint %s", "The ground is like that already."],
	["Zone %s", "There is no block here that has another district."],
	["Place %s", "This landmark is here already."],
	["Reroll Area", "Nothing can change here. Drag over a larger area."],
	["Populate Area", "There is no free lot beside a road here."],
]
## A larger area is not tried at every move of the pointer.
const MOST_TRIED_CELLS: int = 48 * 48
const FACINGS: Array[Vector2i] = [Vector2i.DOWN, Vector2i.RIGHT, Vector2i.LEFT, Vector2i.UP]

var kind: Kind
## In the cells of the layout.
var from: Vector2i
var to: Vector2i
## The name of what it places or paints.
var type: String
var floors: int = 1
var layout: CityLayout

var _map: Node
var _point: Vector2
var _seed: int = randi()


## `point` counts from the map's `origin_cell`. A stroke keeps to the chunk in which it begins.
func _init(map: Node = null, tool_kind: Kind = Kind.ROAD, point: Vector2 = Vector2.ZERO) -> void:
	if map == null:
		return
	_map = map
	kind = tool_kind
	layout = layout_at(map, point)
	_point = point + Vector2(map.origin_cell - layout.get_origin())
	from = nearest_cell(point)
	to = from


## Null on an endless map where no chunk is loaded.
static func layout_at(map: Node, point: Vector2) -> CityLayout:
	var cell: Vector2i = map.origin_cell + Vector2i(point.floor())
	return map.get_chunk_at(cell) if Edits.is_endless(map) else map.get_layout()


func nearest_cell(point: Vector2) -> Vector2i:
	return _cell(point).clamp(Vector2i.ZERO, layout.get_size() - Vector2i.ONE)


## Whether a drag that ends at `point` has any cell on the layout.
func touches_layout(point: Vector2) -> bool:
	var whole: Rect2i = Rect2i(Vector2i.ZERO, layout.get_size())
	return whole.intersects(_spanning(Vector2i(_point.floor()), _cell(point)))


## A road runs along the longer side of the drag and then turns. The other tools cover an area.
func get_rects() -> Array[Rect2i]:
	var is_level: bool = absi(to.x - from.x) >= absi(to.y - from.y)
	var corner: Vector2i = Vector2i(to.x, from.y) if is_level else Vector2i(from.x, to.y)
	if kind != Kind.ROAD or corner == to:
		return [_spanning(from, to)]
	return [_spanning(from, corner), _spanning(corner + (to - corner).sign(), to)]


## Why the stroke would be refused or change nothing, or an empty string.
func find_obstacle() -> String:
	var is_slow: bool = kind >= Kind.REROLL and _spanning(from, to).get_area() > MOST_TRIED_CELLS
	return "" if kind == Kind.LOCK or is_slow else _try(Edits.begin(_map, layout))


## What the stroke does, for the cursor and for the undo history.
func describe() -> String:
	if kind == Kind.LOCK:
		return "Unlock Area" if _unlocks() else "Lock Area"
	if type == REMOVE:
		return "Remove Props" if kind == Kind.PROP else "Remove Paint"
	return WORDS[kind][0].replace("%s", type.capitalize())


## Makes the change as one step of the history, and gives the map `city_theme` with these
## `landmarks`, if there is one. Returns why it was refused, or an empty string.
func commit(
	history: EditorUndoRedoManager, city_theme: CityTheme = null, landmarks: Array = []
) -> String:
	var edit: CityEdit = Edits.begin(_map, layout)
	var obstacle: String = "" if kind == Kind.LOCK else _try(edit)
	if obstacle:
		return obstacle
	history.create_action(describe(), UndoRedo.MERGE_DISABLE, _map)
	# A lock saves the layout too, or the streets under it could change with the generator.
	Edits.put_layout(history, _map, edit.commit())
	if kind == Kind.LOCK:
		Edits.put_locks(history, _map, _new_locks())
	if city_theme != null:
		Edits.put(history, _map, &"city_theme", city_theme)
		Edits.put(history, city_theme, &"landmarks", landmarks)
	history.commit_action()
	return ""


func _try(edit: CityEdit) -> String:
	if _carry_out(edit) != OK:
		return edit.get_error()
	return "" if edit.get_changed_area().has_area() else WORDS[kind][1]


func _carry_out(edit: CityEdit) -> Error:
	var area: Rect2i = _spanning(from, to)
	var outcome: Error = (
		_clear(edit) if kind in [Kind.BUILDING, Kind.BULLDOZE, Kind.LANDMARK] else OK
	)
	match kind:
		Kind.ROAD:
			outcome = edit.add_road(_cells())
		Kind.ERASE_ROAD:
			outcome = edit.remove_road(_cells())
		Kind.BUILDING when outcome == OK:
			outcome = edit.add_building(type, area, floors)
		Kind.PROP when type == REMOVE:
			outcome = edit.remove_props(area)
		Kind.PROP:
			outcome = edit.add_prop(type, _point, (to - from).sign() * _longer_axis())
		Kind.GROUND:
			outcome = edit.set_ground(_cells(), "" if type == REMOVE else type)
		Kind.DISTRICT:
			outcome = edit.set_district(_cells(), type)
		Kind.LANDMARK when outcome == OK:
			var fits: Callable = func(facing: Vector2i) -> bool:
				return edit.add_landmark(type, area, facing) == OK
			outcome = OK if FACINGS.any(fits) else FAILED
		Kind.REROLL:
			outcome = edit.regenerate(area, _generator())
		Kind.POPULATE:
			outcome = edit.populate(area, _generator())
	return outcome


func _clear(edit: CityEdit) -> Error:
	var targets: Dictionary = {}
	for cell: Vector2i in _cells():
		targets[layout.get_building_at(cell)] = cell
	targets.erase(-1)
	var cells: Array = targets.values()
	for landmark: Dictionary in layout.get_landmarks():
		if landmark.rect.intersects(_spanning(from, to)):
			cells.append(landmark.rect.intersection(_spanning(from, to)).position)
	for cell: Vector2i in cells:
		var outcome: Error = edit.remove_building(cell)
		if outcome != OK:
			return outcome
	return OK


## Of a country, its first kind of town.
func _generator() -> Resource:
	var generator: Resource = _map._get_shown_generator()
	if generator is CityWorldGenerator and generator.town_generators:
		generator = generator.town_generators[0]
	generator = generator.duplicate()
	generator.set(&"rng_seed", _seed)
	return generator


func _unlocks() -> bool:
	return from == to and Edits.locks_of(_map).any(_is_under_pointer)


func _is_under_pointer(lock: Rect2i) -> bool:
	return lock.has_point(to + Edits.lock_origin(_map, layout))


func _new_locks() -> Array:
	var origin: Vector2i = Edits.lock_origin(_map, layout)
	if _unlocks():
		return Edits.locks_of(_map).filter(
			func(it: Rect2i) -> bool: return not _is_under_pointer(it)
		)
	return Edits.locks_of(_map) + [_spanning(from + origin, to + origin)]


func _longer_axis() -> Vector2i:
	return Vector2i.RIGHT if absi(to.x - from.x) > absi(to.y - from.y) else Vector2i.DOWN


func _cell(point: Vector2) -> Vector2i:
	return Vector2i(point.floor()) + _map.origin_cell - layout.get_origin()


func _cells() -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for rect: Rect2i in get_rects():
		for y: int in range(rect.position.y, rect.end.y):
			for x: int in range(rect.position.x, rect.end.x):
				cells.append(Vector2i(x, y))
	return cells


static func _spanning(one: Vector2i, other: Vector2i) -> Rect2i:
	return Rect2i(one.min(other), (one - other).abs() + Vector2i.ONE)
