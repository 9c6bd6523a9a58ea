@tool
extends RefCounted
## Gives art to the card whose name it has, such as castle.png or inn_2.glb. That beats any guess.

const Art := preload("art.gd")
const Draft := preload("draft.gd")
const Sections := preload("sections.gd")
const Slot := preload("slot.gd")


## Returns whether any of `art` was matched.
static func by_name(draft: Draft, art: Array, in_3d: bool, needs: Dictionary) -> bool:
	draft.in_3d = in_3d
	var ending: RegEx = RegEx.create_from_string("[ _0-9]+$")
	var named: Dictionary = {}
	for entry: Dictionary in draft.copy._list_art(art, in_3d):
		named.get_or_add(ending.sub(entry.label.to_snake_case(), ""), []).append(entry.piece)
	var is_matched: bool = false
	for list: StringName in [
		&"landmarks", &"buildings", &"grounds", &"props", &"vehicles", &"people"
	]:
		var guessed: Array = _styles_for_all_types(draft)
		for wanted: String in needs.get(list, []):
			var pieces: Array = named.get(wanted.to_snake_case(), [])
			named.erase(wanted.to_snake_case())
			if pieces and _empty_slot(draft, list, wanted) != null:
				pieces.map(draft.withdraw)
				var slot: Slot = _empty_slot(draft, list, wanted)
				for piece: CityPiece in pieces:
					draft.put(slot, piece, true)
				is_matched = true
		# The types that no file is named after would otherwise not be drawn.
		if list == &"buildings" and _styles_for_all_types(draft).is_empty():
			draft.copy.buildings = guessed + draft.copy.buildings
	return is_matched


static func _styles_for_all_types(draft: Draft) -> Array:
	var is_for_all: Callable = func(style: CityBuildingStyle) -> bool:
		if style == null or style.types:
			return false
		return ([Art.scene_piece(style)] + style.ground_floors).any(Art.suits.bind(draft.in_3d))
	return [] + draft.copy.buildings.filter(is_for_all)


static func _empty_slot(draft: Draft, list: StringName, wanted: String) -> Slot:
	var by_heading: Dictionary = (
		Sections.new(draft.copy, draft.in_3d, {list: [wanted]}).by_heading()
	)
	for slot: Slot in by_heading[Sections.LISTS.find_key(list)]:
		if wanted in [slot.name, slot.type] and slot.pieces.is_empty():
			return slot
	return null
