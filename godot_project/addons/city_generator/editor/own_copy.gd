@tool
extends RefCounted
## Tells which resources are not the user's to change, and copies them.

const Shipped := preload("shipped.gd")


## Whether it comes with the addon, where an update undoes every change, or lies inside another
## scene, which is not saved along with this one.
static func is_needed(resource: Resource) -> bool:
	var file: String = resource.resource_path.get_slice("::", 0)
	var scene: Node = EditorInterface.get_edited_scene_root()
	var is_in_scene: bool = file.get_extension() in ["tscn", "scn"]
	return _is_shipped(file) or (is_in_scene and scene != null and file != scene.scene_file_path)


## A copy that shares no settings with the original. Art and the user's files stay referenced.
static func of(resource: Resource, copies: Dictionary = {}) -> Resource:
	if resource in copies:
		return copies[resource]
	var copy: Resource = resource.duplicate()
	copies[resource] = copy
	for property: Dictionary in copy.get_property_list():
		var value: Variant = resource.get(property.name)
		if not property.usage & PROPERTY_USAGE_STORAGE or property.name == "script":
			continue
		if value is Array:
			var entries: Array = value.duplicate()
			for index: int in entries.size():
				entries[index] = _of_value(entries[index], copies)
			copy.set(property.name, entries)
		elif value is Resource:
			copy.set(property.name, _of_value(value, copies))
	return copy


static func _of_value(value: Variant, copies: Dictionary) -> Variant:
	if not value is Resource:
		return value
	var path: String = value.resource_path
	var is_shipped_setting: bool = _is_shipped(path) and value.get_class().begins_with("City")
	if value.get_class().begins_with("City") and (is_shipped_setting or _is_built_in(path)):
		return of(value, copies)
	if not _is_built_in(path):
		return value
	if value not in copies:
		copies[value] = value.duplicate()
	return copies[value]


static func _is_built_in(path: String) -> bool:
	return path == "" or "::" in path


static func _is_shipped(path: String) -> bool:
	return path.begins_with(Shipped.path(""))
