@tool
## The addon's public interface as the engine reports it, one sorted line an entry.

const FILE = "res://tests/api/public_api.txt"
const PRESETS = "res://addons/city_generator/presets"
const THEMES = "res://addons/city_generator/themes"
## A line that spells out a nested resource stays as it was released. It leaves out these younger
## properties, whose own lines hold their defaults.
const YOUNGER_PROPERTIES = ["nature", "facings"]


static func classes() -> Array:
	var names := Array(ClassDB.get_class_list()).filter(func(name): return name.begins_with("City"))
	names.sort()
	return names


static func entries() -> PackedStringArray:
	var lines := PackedStringArray()
	for type in classes():
		lines.append("%s extends %s" % [type, ClassDB.get_parent_class(type)])
		var members := _constants(type) + _properties(type) + _callables(type)
		members.sort()
		for member in members:
			lines.append("%s %s" % [type, member])
	for folder in [PRESETS, THEMES]:
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == "tres":
				lines.append("file " + folder.path_join(file))
	return lines


## Without the headings of the inspector.
static func properties(type) -> Array:
	var headings := PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP | PROPERTY_USAGE_CATEGORY
	var listed := ClassDB.class_get_property_list(type, true)
	return listed.filter(func(property): return not property.usage & headings)


## Without those whose leading underscore marks them as internal.
static func methods(type) -> Array:
	var listed := ClassDB.class_get_method_list(type, true)
	return listed.filter(func(method): return not method.name.begins_with("_"))


## The methods that are not a property's getter or setter.
static func actions(type) -> Array:
	var accessors := []
	for property in properties(type):
		accessors.append(String(ClassDB.class_get_property_getter(type, property.name)))
		accessors.append(String(ClassDB.class_get_property_setter(type, property.name)))
	return methods(type).filter(func(method): return method.name not in accessors)


## The class or built-in type of a typed array's elements, or "".
static func element_type(info) -> String:
	# An exported array's hint has the form "24/17:Class", or "6:" for a built-in type.
	var hint: String = info.hint_string
	if ":" not in hint:
		return hint
	var type := hint.get_slice(":", 0).get_slice("/", 0).to_int()
	return hint.get_slice(":", 1) if type == TYPE_OBJECT else type_string(type)


static func _constants(type) -> Array:
	var lines := []
	for name in ClassDB.class_get_integer_constant_list(type, true):
		lines.append("const %s = %d" % [name, ClassDB.class_get_integer_constant(type, name)])
	return lines


static func _properties(type) -> Array:
	var lines := []
	var instance = ClassDB.instantiate(type) if ClassDB.can_instantiate(type) else null
	for property in properties(type):
		var line := "var %s: %s" % [property.name, _type_name(property)]
		if instance:
			line += " = " + _value(instance.get(property.name))
		lines.append(line + (" saved" if property.usage & PROPERTY_USAGE_STORAGE else ""))
	if instance is Node:
		instance.free()
	return lines


static func _callables(type) -> Array:
	var lines := []
	for method in methods(type):
		var kind := "static func" if method.flags & METHOD_FLAG_STATIC else "func"
		lines.append("%s %s -> %s" % [kind, _signature(method), _type_name(method["return"])])
	for event in ClassDB.class_get_signal_list(type, true):
		lines.append("signal " + _signature(event))
	return lines


static func _signature(method) -> String:
	var arguments := []
	var first_optional: int = method.args.size() - method.default_args.size()
	for index in method.args.size():
		var argument := "%s: %s" % [method.args[index].name, _type_name(method.args[index])]
		if index >= first_optional:
			argument += " = " + _value(method.default_args[index - first_optional])
		arguments.append(argument)
	return "%s(%s)" % [method.name, ", ".join(arguments)]


static func _type_name(info) -> String:
	if info["class_name"]:
		return info["class_name"]
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if info.type == TYPE_ARRAY and info.hint_string:
		return "Array[%s]" % element_type(info)
	return type_string(info.type)


## The same text in every engine version, with the settings of nested resources spelt out.
static func _value(value) -> String:
	if value is Array:
		return "[%s]" % ", ".join(value.map(_value))
	if value is Object:
		var fields := []
		for property in properties(value.get_class()):
			var own = value.get(property.name)
			var usual = ClassDB.class_get_property_default_value(value.get_class(), property.name)
			if property.name not in YOUNGER_PROPERTIES or own != usual:
				fields.append("%s = %s" % [property.name, _value(own)])
		return "%s(%s)" % [value.get_class(), ", ".join(fields)]
	if value is float:
		return String.num(value, 6).trim_suffix(".0")
	if value is Color:
		return "#" + value.to_html()
	return var_to_str(value).replace("\n", " ")
