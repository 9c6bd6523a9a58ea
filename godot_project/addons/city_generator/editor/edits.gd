@tool
extends RefCounted
## What the editor stores on a map node: its edits, its locks and its seed. Each `put_` function
## adds to the action that `history` has begun.

const OwnCopy := preload("own_copy.gd")
const RANDOM_SEED: int = -1
const LOCKS: StringName = &"_locked_areas"
## Set with locks that were made on an edited map, and so go when the edits go.
const LOCKS_NEED_EDITS: StringName = &"_locks_need_edits"


static func is_endless(map: Node) -> bool:
	return map.follow_target != null and map.saved_layout == null


static func has_edits(map: Node) -> bool:
	return not map.saved_chunks.is_empty() if is_endless(map) else map.saved_layout != null


## In the cells of the layout, or of the world if the map is endless.
static func locks_of(map: Node) -> Array:
	return [] if map.has_meta(LOCKS_NEED_EDITS) and not has_edits(map) else map.get_meta(LOCKS, [])


static func has_random_seed(map: Node) -> bool:
	return map._get_shown_generator().get(&"rng_seed") == RANDOM_SEED


static func has_own_generator(map: Node) -> bool:
	return map.generator != null and not OwnCopy.is_needed(map.generator)


static func begin(map: Node, layout: CityLayout) -> CityEdit:
	var edit: CityEdit = layout.edit()
	for area: Rect2i in locks_of(map):
		edit.lock(Rect2i(area.position - lock_origin(map, layout), area.size))
	return edit


static func lock_origin(map: Node, layout: CityLayout) -> Vector2i:
	return layout.get_origin() if is_endless(map) else Vector2i.ZERO


static func put(
	history: EditorUndoRedoManager, object: Object, property: StringName, value: Variant
) -> void:
	history.add_do_property(object, property, value)
	history.add_undo_property(object, property, object.get(property))


## A chunk fits only the world of its seed, so that seed is kept with it.
static func put_layout(history: EditorUndoRedoManager, map: Node, layout: CityLayout) -> void:
	put_locks(history, map, locks_of(map))
	if not is_endless(map):
		put(history, map, &"saved_layout", layout)
		return
	if has_random_seed(map):
		put_seed(history, map, layout.get_seed())
	var others: Array = map.saved_chunks.filter(
		func(it: CityLayout) -> bool: return it != null and it.get_origin() != layout.get_origin()
	)
	put(history, map, &"saved_chunks", others + [layout])


static func put_locks(history: EditorUndoRedoManager, map: Node, locks: Array) -> void:
	# Null removes an entry, so a scene without locks says nothing of them.
	var values: Dictionary = {LOCKS: locks, LOCKS_NEED_EDITS: true} if locks else {}
	for key: StringName in [LOCKS, LOCKS_NEED_EDITS]:
		history.add_do_method(map, &"set_meta", key, values.get(key))
		history.add_undo_method(
			map, &"set_meta", key, map.get_meta(key) if map.has_meta(key) else null
		)


static func put_no_edits(history: EditorUndoRedoManager, map: Node) -> void:
	put(history, map, &"saved_layout", null)
	put(history, map, &"saved_chunks", [])
	put_locks(history, map, [])


## A preset is copied first. A seed that was drawn stays on show, unless `value` replaces it.
static func put_seed(history: EditorUndoRedoManager, map: Node, value: int) -> void:
	var generator: Resource = map._get_shown_generator()
	if has_own_generator(map):
		put(history, generator, &"rng_seed", value)
	else:
		var own: Resource = OwnCopy.of(generator)
		own.set(&"rng_seed", value)
		put(history, map, &"generator", own)
	if has_random_seed(map):
		history.add_do_method(map, &"_set_drawn_seed", map._get_shown_seed())
		history.add_undo_method(map, &"_set_drawn_seed", map._get_shown_seed())
