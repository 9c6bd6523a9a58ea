extends RefCounted
## Makes a panel's controls from the exported properties of a settings resource.

const SidePanel := preload("res://demo/side_panel.gd")

## For a size, which has no range of its own.
const SIZE_RANGE: String = "1,12,1"


## Adds a control for each switch, choice, number and list of resources, except the `skipped` ones.
static func fill(panel: SidePanel, settings: Resource, skipped: PackedStringArray = []) -> void:
	for property: Dictionary in ClassDB.class_get_property_list(settings.get_class(), true):
		if property.usage & PROPERTY_USAGE_EDITOR and property.name not in skipped:
			_add(panel, settings, property)


## "tree_density" becomes "Tree density".
static func title_of(identifier: String) -> String:
	return identifier.left(1).to_upper() + identifier.substr(1).replace("_", " ")


static func _add(panel: SidePanel, settings: Resource, property: Dictionary) -> void:
	var title: String = title_of(property.name)
	var value: Variant = settings.get(property.name)
	var limits: String = property.hint_string if property.hint == PROPERTY_HINT_RANGE else ""
	if value is bool:
		panel.add_toggle(title, settings, property.name)
	elif value is int and property.hint == PROPERTY_HINT_ENUM:
		var items: Array = Array(property.hint_string.split(","))
		var names: Array = items.map(func(item: String) -> String: return item.get_slice(":", 0))
		panel.add_options(title, settings, property.name, names)
	elif (value is int or value is float) and limits:
		_add_slider(panel, title, settings, property.name, limits)
	elif value is Vector2 or value is Vector2i:
		for axis: String in ["x", "y"]:
			var path: String = "%s:%s" % [property.name, axis]
			_add_slider(panel, title + " " + axis, settings, path, limits if limits else SIZE_RANGE)
	elif value is Array and not value.is_empty() and value[0] is Resource:
		_add_list(panel, title, value)


static func _add_slider(
	panel: SidePanel, title: String, settings: Resource, path: String, limits: String
) -> void:
	var numbers: PackedFloat64Array = limits.split_floats(",")
	var step: float = numbers[2] if numbers.size() > 2 and numbers[2] > 0.0 else 1.0
	panel.add_slider(title, settings, path, numbers[0], numbers[1], step)


## A choice among the entries, and under it the controls of the chosen one.
static func _add_list(panel: SidePanel, title: String, entries: Array) -> void:
	var names: PackedStringArray = []
	for entry: Resource in entries:
		var entry_name: Variant = entry.get(&"name")
		names.append(title_of(entry_name) if entry_name else "Number %d" % (names.size() + 1))
	var choice: OptionButton = panel.add_choice(title, PackedStringArray(["Choose…"]) + names)
	var section: SidePanel = panel.add_section()
	choice.item_selected.connect(
		func(index: int) -> void:
			section.clear()
			if index > 0:
				fill(section, entries[index - 1])
	)
