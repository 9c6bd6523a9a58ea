@tool
extends RefCounted
## All the art that a theme can choose from, each with a guess at what it shows. An entry has a
## `piece`, a `label`, the `list` that it seems to belong in and the `cost` of that guess.

const Art := preload("art.gd")
const Slot := preload("slot.gd")
const ORDER: PackedStringArray = [
	"roads", "grounds", "ground_floors", "upper_floors", "roofs", "props", ""
]

var entries: Array = []
## What was dropped, which stays on offer even if none of it is used.
var dropped: Array = []

var _made_from: Array = []


## Reads the art again, unless it is the same as last time.
func update(city_theme: CityTheme, in_3d: bool) -> void:
	var sources: Array = [city_theme.tile_set, city_theme.mesh_library]
	sources.append_array(city_theme.sheets)
	sources.append_array(_loose_art(city_theme, in_3d) + dropped)
	var made_from: Array = [sources, in_3d, city_theme.cell_size, city_theme.cell_size_3d]
	if made_from != _made_from:
		_made_from = made_from
		entries = []
		var found: Array = city_theme._list_art(sources, in_3d)
		for list: String in ORDER:
			entries.append_array(found.filter(func(it: Dictionary) -> bool: return it.list == list))


func forget() -> void:
	_made_from = []


## The entries that seem to belong in the slot, the likeliest first.
func likely(slot: Slot) -> Array:
	var ranked: Array = []
	for index: int in entries.size():
		var entry: Dictionary = entries[index]
		var is_terrain: bool = entry.piece.terrain != -1
		if (
			entry.list == slot.list and slot.takes(entry.piece)
			or is_terrain and not slot.has_front()
		):
			ranked.append([entry.cost, index])
	ranked.sort()
	return ranked.map(func(rank: Array) -> Dictionary: return entries[rank[1]])


## What the slot's swap button brings next: the likely art in turn, or else any. Null if none.
func next_for(slot: Slot, city_theme: CityTheme) -> CityPiece:
	var shown: CityPiece = slot.shown_piece()
	if shown != null and slot.mask != Slot.ANY_MASK:
		for piece: CityPiece in city_theme.roads:
			if piece != null and piece.terrain != -1 and slot.has_name_of(piece):
				shown = piece
	var is_terrain: bool = shown != null and shown.terrain != -1
	var of_kind: Callable = func(entry: Dictionary) -> bool:
		return entry.piece.terrain != -1 if is_terrain else entry.list == slot.list
	var fitting: Array = likely(slot)
	for choices: Array in [fitting.filter(of_kind), fitting, entries.filter(of_kind), entries]:
		var keys: Array = choices.map(func(entry: Dictionary) -> Array: return Art.key(entry.piece))
		var at: int = keys.find(Art.key(shown)) if shown else -1
		if keys.size() > int(at != -1):
			return choices[(at + 1) % choices.size()].piece
	return null


## The files that pieces use, with the others of their kind in the same folders.
func _loose_art(city_theme: CityTheme, in_3d: bool) -> Array:
	var kinds: Dictionary = {}
	var art: Dictionary = {}
	for piece: CityPiece in Art.all_pieces(city_theme, in_3d):
		for resource: Resource in [piece.texture, piece.mesh, piece.scene]:
			var path: String = resource.resource_path if resource else ""
			if path and "::" not in path:
				kinds[[path.get_base_dir(), path.get_extension()]] = true
			elif resource:
				art[resource] = true
	var paths: Array = []
	for kind: Array in kinds:
		for file: String in DirAccess.get_files_at(kind[0]):
			if file.get_extension() == kind[1]:
				paths.append(kind[0].path_join(file))
	paths.sort()
	return paths + art.keys()
