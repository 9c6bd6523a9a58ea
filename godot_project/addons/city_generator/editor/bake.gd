@tool
extends RefCounted
## Swaps a map node for a plain one that holds its drawing, and back. The user's children, the
## groups and the transform go along.

var _map: Node
var _plain: Node
var _drawing: Node
var _drawn_nodes: Array[Node]


func _init(map: Node = null, drawing: Node = null) -> void:
	_map = map
	_drawing = drawing


## Why the map cannot be baked, or an empty string.
static func find_obstacle(map: Node) -> String:
	var scene: Node = EditorInterface.get_edited_scene_root()
	if map.follow_target != null:
		return "An endless map cannot be baked. Clear follow_target."
	if map == scene:
		return "A scene's root cannot be replaced. Give it a parent with Reparent to New Node."
	if map.owner != scene or map.scene_file_path != "":
		return "This node comes from another scene. Bake it there."
	return ""


func commit(history: EditorUndoRedoManager) -> void:
	_drawn_nodes = _drawing.find_children("*", "", true, false).filter(
		func(node: Node) -> bool: return node.owner == _drawing
	)
	_plain = ClassDB.instantiate(ClassDB.get_parent_class(_map.get_class()))
	_plain.name = _map.name
	for property: Dictionary in _plain.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE and property.name != "script":
			_plain.set(property.name, _map.get(property.name))
	history.create_action("Bake City", UndoRedo.MERGE_DISABLE, _map)
	history.add_do_method(self, &"_apply")
	history.add_do_reference(_plain)
	history.add_do_reference(_drawing)
	history.add_undo_method(self, &"_revert")
	history.add_undo_reference(_map)
	history.commit_action()


func _apply() -> void:
	_swap(_map, _plain)
	_plain.add_child(_drawing, true)
	_plain.move_child(_drawing, 0)
	_drawing.set_display_folded(true)
	for node: Node in _drawn_nodes + [_drawing]:
		node.owner = EditorInterface.get_edited_scene_root()


func _revert() -> void:
	_plain.remove_child(_drawing)
	_swap(_plain, _map)


func _swap(old: Node, new: Node) -> void:
	EditorInterface.get_selection().clear()
	old.replace_by(new, true)
	EditorInterface.get_selection().add_node(new)
