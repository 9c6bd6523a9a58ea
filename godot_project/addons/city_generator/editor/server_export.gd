@tool
extends EditorExportPlugin
## Keeps what a dedicated server needs to get the same city and collision as its players.
##
## Godot would strip every mesh and picture. But collision follows the meshes of a theme, and a
## generator reads its pictures.

const THEME_CLASSES: PackedStringArray = ["CityTheme", "CityBuildingStyle", "CityPiece"]
const PICTURES: PackedStringArray = ["site_mask", "height_map", "density_map", "district_map"]

## The files that hold such meshes, and those that are such pictures, as keys.
var _mesh_files: Dictionary = {}
var _picture_files: Dictionary = {}
## The file that Godot is exporting.
var _file: String = ""


# Plugins are asked in the order of their names, and this must come before "DedicatedServer".
func _get_name() -> String:
	return "CityGeneratorServer"


func _begin_customize_resources(
	_platform: EditorExportPlatform, features: PackedStringArray
) -> bool:
	_mesh_files = {}
	_picture_files = {}
	var is_server: bool = "dedicated_server" in features
	if has_method(&"get_export_preset"):
		is_server = call(&"get_export_preset").is_dedicated_server()
	if is_server:
		_search_folder(EditorInterface.get_resource_filesystem().get_filesystem(), {})
	return is_server


func _begin_customize_scenes(_platform: EditorExportPlatform, _features: PackedStringArray) -> bool:
	return not _mesh_files.is_empty()


func _customize_scene(_scene: Node, path: String) -> Node:
	_file = path
	return null


# The first plugin that returns a resource has the last word on it.
func _customize_resource(resource: Resource, path: String) -> Resource:
	if path:
		_file = path
	if resource is Mesh and _file in _mesh_files:
		return resource
	if resource is CompressedTexture2D and path in _picture_files:
		var whole: ImageTexture = ImageTexture.create_from_image(resource.get_image())
		whole.set_size_override(resource.get_size())
		return whole
	return resource if path in _picture_files else null


func _get_customization_configuration_hash() -> int:
	return [_mesh_files, _picture_files].hash()


func _search_folder(folder: EditorFileSystemDirectory, seen: Dictionary) -> void:
	for index: int in folder.get_file_count():
		var type: String = folder.get_file_type(index)
		var path: String = folder.get_file_path(index)
		var may_hold_ours: bool = type in ["PackedScene", "Resource"] or type.begins_with("City")
		if may_hold_ours and not FileAccess.file_exists(path + ".import"):
			_search(load(path), false, seen)
	for index: int in folder.get_subdir_count():
		_search_folder(folder.get_subdir(index), seen)


func _search(value: Variant, is_in_theme: bool, seen: Dictionary) -> void:
	if value is Dictionary:
		value = value.values()
	if value is Array:
		for item: Variant in value:
			_search(item, is_in_theme, seen)
	if not value is Resource or value is Texture or value is CityLayout:
		return
	if [value, is_in_theme] in seen:
		return
	seen[[value, is_in_theme]] = true
	if value is Mesh:
		if is_in_theme:
			_mesh_files[value.resource_path.get_slice("::", 0)] = true
		return
	for property: Dictionary in value.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			var nested: Variant = value.get(property.name)
			if nested is Texture2D and property.name in PICTURES:
				_picture_files[nested.resource_path] = true
			_search(nested, is_in_theme or value.get_class() in THEME_CLASSES, seen)
	_picture_files.erase("")
