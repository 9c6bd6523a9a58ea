@tool
extends RefCounted
## Sorts a theme's pieces into rows of slots, with an empty slot for what the map would use.

const Art := preload("art.gd")
const Needs := preload("../needs.gd")
const Slot := preload("slot.gd")

const WIDE_STREETS: String = "Wide streets"
const SHAPES: Dictionary = {
	5: "Straight", 6: "Bend", 14: "T-junction", 15: "Crossroads", 4: "Dead end"
}
const WIDE_SHAPES: Dictionary = {
	38: "Corner",
	55: "Edge",
	255: "Middle",
	127: "Inner corner",
	63: "Side street",
	23: "Narrows left",
	39: "Narrows right",
	31: "Two exits",
	95: "Waist",
}
## For a theme that is opened without a map.
const USUAL_NEEDS: Dictionary = {
	&"roads": ["bridge"],
	&"grounds": ["block", "yard", "park", "grass", "sand", "water"],
	&"props": ["tree", "street_light", "traffic_light", "bench", "crosswalk", "manhole"],
}
## The headings to which the user can add a card, and the lists of their names.
const LISTS: Dictionary = {
	"Buildings": &"buildings",
	"Ground": &"grounds",
	"Props": &"props",
	"Landmarks": &"landmarks",
	"Vehicles": &"vehicles",
	"People": &"people",
	"Other roads": &"roads",
}
const STAND_INS: Dictionary = {"bridge": "a street", "yard": "the block", "park": "the block"}
const PART_TITLES: Array[String] = ["Building %d", "Floors %d", "Roofs %d"]

var _theme: CityTheme
var _in_3d: bool
var _needs: Dictionary


## `needs` has for each list the names that get a slot even if they have no art.
func _init(city_theme: CityTheme = null, in_3d: bool = false, needs: Dictionary = {}) -> void:
	_theme = city_theme
	_in_3d = in_3d
	_needs = needs


## The slots under each heading. `open_style` also gets slots for the parts that it lacks.
func by_heading(open_style: int = Slot.NO_STYLE) -> Dictionary:
	var slots: Dictionary = {"Streets": _streets(SHAPES)}
	for heading: String in LISTS:
		slots[heading] = (
			_buildings(open_style) if heading == "Buildings" else _named(LISTS[heading])
		)
	slots[WIDE_STREETS] = _streets(WIDE_SHAPES)
	return slots


func _streets(shapes: Dictionary) -> Array:
	var pieces: Array = []
	for piece: CityPiece in _pieces(_theme, &"roads"):
		var is_terrain: bool = piece.terrain != -1 and not _in_3d
		pieces.append_array(_theme._list_terrain_tiles(piece) if is_terrain else [piece])
	var slots: Dictionary = {}
	for shape: int in shapes:
		for turns: int in 4 if _is_isometric() else 1:
			var slot: Slot = _slot(shapes[shape], &"roads", "street")
			slot.mask = Art.turned(shape, turns)
			slot.stand_in = "the nearest shape"
			slot.pieces = pieces.filter(slot.takes)
			for piece: CityPiece in pieces.filter(slot.has_name_of) if slot.is_isometric else []:
				if slot.is_empty() and piece.rotates and Art.mirrored(piece.mask) == slot.mask:
					slot.mirrored = piece
			slots[slot.mask] = slot
	return slots.values()


func _named(list: StringName) -> Array:
	var slots: Dictionary = {}
	for name: String in _needs.get(list, []):
		slots[name] = _slot(name.capitalize(), list, name)
	for piece: CityPiece in _pieces(_theme, list):
		var name: String = Slot.name_in(list, piece)
		if name not in slots:
			slots[name] = _slot(name.capitalize(), list, name)
		slots[name].pieces.append(piece)
	if list == &"roads":
		slots.erase("street")
	return slots.values()


func _buildings(open_style: int) -> Array:
	var slots: Array = []
	var served: Array = []
	for index: int in _theme.buildings.size():
		var style: CityBuildingStyle = _theme.buildings[index]
		if style == null:
			continue
		var parts: Array = []
		for part: int in Art.PARTS.size():
			var slot: Slot = _slot(PART_TITLES[part] % (index + 1), Art.PARTS[part], "")
			slot.style = index
			slot.pieces = _pieces(style, slot.list)
			if part == 0 and Art.suits(Art.scene_piece(style), _in_3d):
				slot.pieces = [Art.scene_piece(style)]
			if part == 0 or slot.pieces or (index == open_style and (_in_3d or _is_isometric())):
				parts.append(slot)
		if parts.any(func(slot: Slot) -> bool: return not slot.pieces.is_empty()):
			slots.append_array(parts)
			Needs.add(served, style.types)
			if style.types:
				parts[0].title = ", ".join(style.types).capitalize()
	for type: String in _needs.get(&"buildings", []) + [""]:
		if type not in served:
			var slot: Slot = _slot(
				type.capitalize() if type else "New building", &"ground_floors", ""
			)
			slot.style = _theme.buildings.size()
			slot.type = type
			slot.stand_in = "a building without types" if type else ""
			slots.insert(slots.size() if type else 0, slot)
	return slots


func _slot(title: String, list: StringName, name: String) -> Slot:
	var slot: Slot = Slot.new()
	slot.title = title
	slot.list = list
	slot.name = name
	slot.is_isometric = _is_isometric()
	slot.stand_in = STAND_INS.get(name, "")
	return slot


func _pieces(holder: Resource, list: StringName) -> Array:
	var pieces: Array = []
	pieces.assign(holder.get(list).filter(Art.suits.bind(_in_3d)))
	return pieces


func _is_isometric() -> bool:
	return not _in_3d and Art.is_isometric(_theme)
