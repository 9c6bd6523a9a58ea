@tool
extends EditorFileDialog
## Asks where to save a 3D map as glTF, and saves it.

var _map: Node


func _init(map: Node = null) -> void:
	_map = map
	title = "Export the Map as glTF"
	file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	access = EditorFileDialog.ACCESS_FILESYSTEM
	add_filter("*.glb", "glTF in one file")
	add_filter("*.gltf", "glTF as text")
	file_selected.connect(_save)
	canceled.connect(queue_free)


func ask() -> void:
	# Not in the inspector, which may be rebuilt while the dialog is open.
	EditorInterface.get_base_control().add_child(self)
	current_file = "%s.glb" % _map.name.to_snake_case().validate_filename()
	popup_centered_ratio(0.6)


func _save(path: String) -> void:
	if is_instance_valid(_map) and _map.export_gltf(path) == OK:
		print("Saved the map as %s." % path)
		EditorInterface.get_resource_filesystem().scan_sources()
	queue_free()
