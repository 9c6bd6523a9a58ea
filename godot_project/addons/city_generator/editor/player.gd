@tool
extends RefCounted
## Adds what a scene with a map lacks before it can be played.

const Edits := preload("edits.gd")
const Shipped := preload("shipped.gd")
const METRES_PER_CELL: float = 10.0


static func add(history: EditorUndoRedoManager, map: Node) -> void:
	var in_3d: bool = map is CityMap3D
	var player: Node = _instance("player_3d" if in_3d else "player_2d")
	history.create_action("Add Player", UndoRedo.MERGE_DISABLE, map)
	_put_node(history, map, player)
	Edits.put(history, map, &"collision_enabled", true)
	var growth: float = 1.0
	if in_3d:
		Edits.put(history, map, &"collision_mode", CityMap3D.COLLISION_SHAPES)
		growth = maxf(METRES_PER_CELL / Shipped.theme_of(map).cell_size_3d / map.world_scale, 1.0)
		Edits.put(history, map, &"world_scale", map.world_scale * growth)
		var daylight: Node = _instance("daylight")
		for part: Node in daylight.get_children():
			if not EditorInterface.get_edited_scene_root().find_children("*", part.get_class()):
				_put_node(history, map, part.duplicate())
		daylight.free()
	var layout: CityLayout = map.get_layout()
	var cell: Vector2i = layout.get_origin() + layout.get_nearest_road(layout.get_size() / 2)
	player.position = map.to_local(map.cell_to_world(cell)) * growth
	if map.generator is CityWorldGenerator and map.saved_layout == null:
		Edits.put(history, map, &"follow_target", player)
	history.commit_action()


static func _instance(scene: String) -> Node:
	return load(Shipped.path("example/%s.tscn" % scene)).instantiate(
		PackedScene.GEN_EDIT_STATE_INSTANCE
	)


static func _put_node(history: EditorUndoRedoManager, map: Node, node: Node) -> void:
	history.add_do_method(map, &"add_child", node, true)
	history.add_do_property(node, &"owner", EditorInterface.get_edited_scene_root())
	history.add_do_reference(node)
	history.add_undo_method(map, &"remove_child", node)
