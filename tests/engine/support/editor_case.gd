@tool
extends "res://tests/harness/test_case.gd"
## Base of the tests that work on a scene in the real editor.

var path: String


## Opens a new scene whose map has a child of the user's, and selects the map.
func open_scene(type: String, generator: Resource) -> Node:
	var map: Node = ClassDB.instantiate(type)
	map.name = "Town"
	map.generator = generator
	map.position.x = 12
	var root := Node.new()
	root.name = "Level"
	map.add_child(Timer.new(), true)
	root.add_child(map)
	map.owner = root
	map.get_child(0).owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	path = "res://scene_%d.tscn" % Time.get_ticks_usec()
	ResourceSaver.save(scene, path)
	EditorInterface.open_scene_from_path(path)
	await settle()
	EditorInterface.edit_node(town())
	await settle()
	return town()


func _exit_tree():
	if path:
		DirAccess.remove_absolute(path)


func town() -> Node:
	return EditorInterface.get_edited_scene_root().get_node("Town")


func settle():
	for frame in 5:
		await get_tree().process_frame


func press(text: String):
	var button: Button = EditorInterface.get_inspector().find_child(text, true, false)
	check(not button.disabled, text)
	button.pressed.emit()
	await settle()


func history() -> UndoRedo:
	var plugin := EditorPlugin.new()
	var manager := plugin.get_undo_redo()
	plugin.free()
	return manager.get_history_undo_redo(manager.get_object_history_id(town()))


## As the editor's Save would write it.
func saved_text() -> String:
	var scene := PackedScene.new()
	scene.pack(EditorInterface.get_edited_scene_root())
	ResourceSaver.save(scene, "user://saved.tscn")
	return FileAccess.get_file_as_string("user://saved.tscn")
