@tool
extends RefCounted
## One drag of a tool over a map: the cells that it covers, and the change that it makes.

enum Kind { ROAD, ERASE_ROAD, BUILDING, BULLDOZE, REROLL, POPULATE, LOCK }

const LOCKS_META: StringName = &"_locked_areas"

var kind: Kind
var from: Vector2i
var to: Vector2i
var building_type: StringName
var floors: int = 1

var _map: Node
var _layout: CityLayout


func _init(map: Node = null, tool_kind: Kind = Kind.ROAD, cell: Vector2i = Vector2i.ZERO) -> void:
	_map = map
	_layout = map.get_layout() if map != null else null
	kind = tool_kind
	from = cell
	to = cell


## The map's locked areas. They are saved with the scene, for the editor alone.
static func locks_of(map: Node) -> Array:
	return map.get_meta(LOCKS_META, [])


## The map's generator, or the one behind its sample city.
static func generator_of(map: Node) -> Resource:
	if map.generator != null:
		return map.generator
	var sample: CityGenerator = CityGenerator.new()
	sample.buildings = CityBuildingSettings.new()
	return sample


## A road runs along the longer side of the drag and then turns. The other tools cover an area.
func get_rects() -> Array[Rect2i]:
	if kind != Kind.ROAD:
		return [_spanning(from, to)]
	var is_level: bool = absi(to.x - from.x) >= absi(to.y - from.y)
	var corner: Vector2i = Vector2i(to.x, from.y) if is_level else Vector2i(from.x, to.y)
	if corner == to:
		return [_spanning(from, to)]
	return [_spanning(from, corner), _spanning(corner + (to - corner).sign(), to)]


## Why the stroke would be refused, or an empty string.
func find_obstacle() -> String:
	match kind:
		Kind.LOCK:
			return ""
		Kind.REROLL, Kind.POPULATE:
			return _find_area_obstacle()
	var edit: CityEdit = _begin()
	return "" if _carry_out(edit) == OK else edit.get_error()


## What the stroke does, for the cursor and for the undo history.
func describe() -> String:
	if kind == Kind.LOCK:
		return "Unlock Area" if _unlocks() else "Lock Area"
	if kind == Kind.BUILDING:
		return "Place %s" % building_type.capitalize()
	return ["Draw Road", "Erase Road", "", "Bulldoze", "Reroll Area", "Populate Area"][kind]


## Makes the change as one step of the history. Returns why it was refused, or an empty string.
func commit(history: EditorUndoRedoManager) -> String:
	if kind == Kind.LOCK:
		_commit_locks(history)
		return ""
	var edit: CityEdit = _begin()
	if _carry_out(edit) != OK:
		return edit.get_error()
	if edit.get_changed_area().has_area():
		history.create_action(describe(), UndoRedo.MERGE_DISABLE, _map)
		history.add_do_property(_map, &"saved_layout", edit.commit())
		history.add_undo_property(_map, &"saved_layout", _map.saved_layout)
		history.commit_action()
	return ""


func _begin() -> CityEdit:
	var edit: CityEdit = _layout.edit()
	for area: Rect2i in locks_of(_map):
		edit.lock(area)
	return edit


func _carry_out(edit: CityEdit) -> Error:
	var area: Rect2i = _spanning(from, to)
	match kind:
		Kind.ROAD:
			return edit.add_road(_cells())
		Kind.ERASE_ROAD:
			return edit.remove_road(_cells())
		Kind.BULLDOZE:
			return _clear_buildings(edit)
		Kind.BUILDING:
			var cleared: Error = _clear_buildings(edit)
			return edit.add_building(building_type, area, floors) if cleared == OK else cleared
	var generator: Resource = generator_of(_map).duplicate()
	generator.set(&"rng_seed", -1)
	if kind == Kind.REROLL:
		return edit.regenerate(area, generator)
	return edit.populate(area, generator)


func _clear_buildings(edit: CityEdit) -> Error:
	var targets: Dictionary = {}
	for cell: Vector2i in _cells():
		targets[_layout.get_building_at(cell)] = cell
	targets.erase(-1)
	var cells: Array = targets.values()
	for landmark: Dictionary in _layout.get_landmarks():
		if landmark.rect.intersects(_spanning(from, to)):
			cells.append(landmark.rect.position)
	for cell: Vector2i in cells:
		var outcome: Error = edit.remove_building(cell)
		if outcome != OK:
			return outcome
	return OK


# Trying these two would generate a city at every move of the pointer.
func _find_area_obstacle() -> String:
	var generator: Resource = generator_of(_map)
	if kind == Kind.POPULATE and generator.get(&"buildings") == null:
		return "The generator has no buildings. Use a CityGenerator, and set its buildings."
	for area: Rect2i in locks_of(_map):
		if area.encloses(_spanning(from, to)):
			return "Cell %s is locked. Click it with the Lock tool to unlock it." % to
	return generator.call(&"get_settings_error")


func _unlocks() -> bool:
	return from == to and locks_of(_map).any(func(area: Rect2i) -> bool: return area.has_point(to))


func _commit_locks(history: EditorUndoRedoManager) -> void:
	var old: Array = locks_of(_map)
	var locks: Array = old + [_spanning(from, to)]
	if _unlocks():
		locks = old.filter(func(area: Rect2i) -> bool: return not area.has_point(to))
	history.create_action(describe(), UndoRedo.MERGE_DISABLE, _map)
	# Null removes the entry, so a scene without locks says nothing of them.
	var or_null: Callable = func(areas: Array) -> Variant:
		return null if areas.is_empty() else areas
	history.add_do_method(_map, &"set_meta", LOCKS_META, or_null.call(locks))
	history.add_undo_method(_map, &"set_meta", LOCKS_META, or_null.call(old))
	history.commit_action()


func _cells() -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for rect: Rect2i in get_rects():
		for y: int in range(rect.position.y, rect.end.y):
			for x: int in range(rect.position.x, rect.end.x):
				cells.append(Vector2i(x, y))
	return cells


static func _spanning(one: Vector2i, other: Vector2i) -> Rect2i:
	return Rect2i(one.min(other), (one - other).abs() + Vector2i.ONE)
