@tool
extends RefCounted
## The names that a map asks its theme for.

const LISTS: Array[StringName] = [
	&"roads", &"grounds", &"props", &"landmarks", &"buildings", &"districts"
]
## A theme can do without these, so a map does not count them as missing.
const OPTIONAL_GROUNDS: PackedStringArray = ["yard", "park", "plaza"]


## For each of `LISTS`, the names on the map and those that its generator may yet bring.
static func of(map: Node) -> Dictionary:
	var needs: Dictionary = {}
	for list: StringName in LISTS:
		needs[list] = []
	var layout: CityLayout = map.get_layout()
	if layout != null:
		for entry: String in CityTheme.new().get_missing_art(layout):
			add(needs[StringName(entry.get_slice("/", 0))], [entry.substr(entry.find("/") + 1)])
		add(needs[&"districts"], layout.get_district_names())
		add(needs[&"grounds"], OPTIONAL_GROUNDS if layout.get_building_count() > 0 else [])
	var generator: Resource = map._get_shown_generator()
	for source: Resource in [generator] + _listed(generator, &"town_generators"):
		add(needs[&"landmarks"], names_in(source, &"landmarks"))
		add(needs[&"buildings"], names_in(source.get(&"buildings"), &"types"))
		add(needs[&"districts"], names_in(source.get(&"buildings"), &"districts"))
	return needs


## The names of the entries of a list, if `holder` has such a list.
static func names_in(holder: Resource, list: StringName) -> Array:
	return _listed(holder, list).map(func(entry: Resource) -> String: return entry.get(&"name"))


## Adds those that are new, as a theme would compare them.
static func add(names: Array, more: Variant) -> Array:
	for entry: String in more:
		var plain: String = entry.strip_edges().to_lower()
		if plain and plain not in names:
			names.append(plain)
	return names


static func _listed(holder: Resource, list: StringName) -> Array:
	var entries: Array = []
	if holder != null and holder.get(list) is Array:
		entries.assign(holder.get(list).filter(is_instance_valid))
	return entries
