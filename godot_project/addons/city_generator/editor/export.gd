@tool
extends EditorExportPlugin
## Keeps what a map needs in the kinds of export that leave things out.

## A map loads these by their paths, so no scene depends on them.
const DEFAULT_THEMES: PackedStringArray = [
	"../themes/top_down.tres", "../themes/city_3d.tres", "../themes/far.gdshader"
]
## The values of EditorExportPreset.ExportFilter that take only what is selected.
const SELECTING_FILTERS: Array[int] = [1, 2]

var _added: PackedStringArray = []


# Plugins are asked in the order of their names, and the one that strips textures must come first.
func _get_name() -> String:
	return "city_generator"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added = []
	# Godot 4.3 does not tell a plugin about the preset.
	if not has_method(&"get_export_preset"):
		return
	var preset: RefCounted = call(&"get_export_preset")
	if preset.get_export_filter() in SELECTING_FILTERS:
		var folder: String = (get_script() as Script).resource_path.get_base_dir()
		for theme: String in DEFAULT_THEMES:
			var path: String = folder.path_join(theme).simplify_path()
			if not _is_excluded(path, preset.get_exclude_filter()):
				_add_with_dependencies(path)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path in _added:
		skip()


# A dedicated server has no pixels, so generators are saved anew, with a copy of those they need.
func _begin_customize_resources(
	_platform: EditorExportPlatform, _features: PackedStringArray
) -> bool:
	# The features do not tell a server, so Godot 4.3 has to treat every export as one.
	if not has_method(&"get_export_preset"):
		return true
	var preset: RefCounted = call(&"get_export_preset")
	return preset.is_dedicated_server()


func _customize_resource(resource: Resource, _path: String) -> Resource:
	var is_ours: bool = resource.get_class().begins_with("City")
	return resource if is_ours and not resource is CityLayout else null


# Godot would keep an earlier export of a generator even though its mask has been repainted.
func _get_customization_configuration_hash() -> int:
	return _texture_hashes(EditorInterface.get_resource_filesystem().get_filesystem()).hash()


func _texture_hashes(folder: EditorFileSystemDirectory) -> Array[int]:
	var hashes: Array[int] = []
	for index: int in folder.get_file_count():
		var type: StringName = folder.get_file_type(index)
		if ClassDB.class_exists(type) and ClassDB.is_parent_class(type, &"Texture2D"):
			hashes.append(FileAccess.get_md5(folder.get_file_path(index)).hash())
	for index: int in folder.get_subdir_count():
		hashes.append_array(_texture_hashes(folder.get_subdir(index)))
	return hashes


func _is_excluded(path: String, filter: String) -> bool:
	for pattern: String in filter.split(",", false):
		var glob: String = pattern.strip_edges()
		if path.matchn(glob) or path.trim_prefix("res://").matchn(glob):
			return true
	return false


func _add_with_dependencies(path: String) -> void:
	if path in _added or not FileAccess.file_exists(path):
		return
	_added.append(path)
	add_file(path, FileAccess.get_file_as_bytes(path), false)
	for dependency: String in ResourceLoader.get_dependencies(path):
		var named: String = dependency.get_slice("::", dependency.get_slice_count("::") - 1)
		_add_with_dependencies(named if "://" in named else path.get_base_dir().path_join(named))
