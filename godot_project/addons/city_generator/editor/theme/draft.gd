@tool
extends RefCounted
## Changes to a theme that become one step of the editor's history. They are made on a copy, and
## replace pieces and styles rather than change them, so that undoing only puts the old lists back.

const Art := preload("art.gd")
const Extent := preload("../extent.gd")
const Needs := preload("../needs.gd")
const Slot := preload("slot.gd")
## In cells. A larger scene was made at another scale, and is shrunk to one cell.
const LARGEST_SCENE: float = 6.0
const STRAIGHT: int = 5

var copy: CityTheme = CityTheme.new()
## Which kind of art it replaces.
var in_3d: bool

var _theme: CityTheme


func _init(city_theme: CityTheme = null, is_3d: bool = false) -> void:
	_theme = city_theme
	in_3d = is_3d
	for property: StringName in _properties() if city_theme else []:
		var value: Variant = city_theme.get(property)
		copy.set(property, value.duplicate() if value is Array else value)


## Returns whether anything changed.
func commit(history: EditorUndoRedoManager, action: String) -> bool:
	var changed: Array = _properties().filter(
		func(property: StringName) -> bool: return copy.get(property) != _theme.get(property)
	)
	if changed.is_empty():
		return false
	history.create_action(action, UndoRedo.MERGE_DISABLE, _theme)
	for property: StringName in changed:
		history.add_do_property(_theme, property, copy.get(property))
		history.add_undo_property(_theme, property, _theme.get(property))
	history.commit_action()
	return true


## Gives the slot the art of `source`, in place of what it has or as one more variant.
func put(slot: Slot, source: CityPiece, as_variant: bool = false) -> void:
	var piece: CityPiece = _suited(source, slot)
	var is_terrain: bool = piece.terrain != -1
	var pieces: Array = _pieces(slot, not is_terrain)
	var is_replaced: Callable = slot.has_name_of if is_terrain else slot.takes
	var own: Array = pieces.filter(Art.suits.bind(in_3d)).filter(is_replaced)
	if as_variant and own:
		piece.fit = own[0].fit
	else:
		pieces = pieces.filter(func(old: CityPiece) -> bool: return old not in own)
	_store(slot, pieces + [piece])


## Turns the picture on the slot's card clockwise. Isometric art cannot be turned, so there all
## directions of a shape move on by one.
func turn(slot: Slot) -> void:
	var pieces: Array = _pieces(slot, true)
	var shown: CityPiece = slot.shown_piece()
	for index: int in pieces.size():
		var piece: CityPiece = pieces[index]
		if not Art.suits(piece, in_3d) or not slot.has_name_of(piece):
			continue
		var moves_on: bool = slot.is_isometric and Art.turns_between(piece.mask, slot.mask) != -1
		if moves_on or _is_shown(piece, shown):
			pieces[index] = _turned(piece, slot)
	_store(slot, pieces)


## Takes out the piece that the card shows. A building goes with its last ground floor.
func remove(slot: Slot) -> void:
	var shown: CityPiece = slot.shown_piece()
	var stays: Callable = func(piece: CityPiece) -> bool:
		return piece == null or not (slot.has_name_of(piece) and _is_shown(piece, shown))
	var pieces: Array = _pieces(slot, true).filter(stays)
	if slot.list == &"ground_floors" and pieces.is_empty():
		copy.buildings.remove_at(slot.style)
	else:
		_store(slot, pieces)


## Gives a style one more building type, or takes it away.
func toggle_type(index: int, type: String) -> void:
	var style: CityBuildingStyle = copy.buildings[index].duplicate()
	var types: Array = Needs.add([], style.types)
	style.types = (
		types.filter(func(it: String) -> bool: return it != type)
		if type in types
		else types + [type]
	)
	copy.buildings[index] = style


## Takes the art of `piece` out of the places that it got in this draft.
func withdraw(piece: CityPiece) -> void:
	var is_other: Callable = func(it: CityPiece) -> bool: return Art.key(it) != Art.key(piece)
	for list: StringName in Art.LISTS + [&"buildings"]:
		var stays: Callable = func(it: Resource) -> bool:
			if it in _theme.get(list):
				return true
			return it.ground_floors.any(is_other) if it is CityBuildingStyle else is_other.call(it)
		copy.set(list, copy.get(list).filter(stays))


func _is_shown(piece: CityPiece, shown: CityPiece) -> bool:
	var looks: Callable = func(it: CityPiece) -> Array:
		return Art.key(it) + [it.mask, it.facing, it.tile_alternative]
	return looks.call(piece) == looks.call(shown)


func _turned(piece: CityPiece, slot: Slot) -> CityPiece:
	var turned: CityPiece = piece.duplicate()
	turned.rotates = true
	if slot.has_front():
		var facing: int = piece.facing if piece.facing > 0 else CityPiece.FACING_SOUTH
		turned.facing = posmod(facing - 2, 4) + 1
	else:
		turned.mask = Art.turned(piece.mask, -1)
	return turned


func _suited(source: CityPiece, slot: Slot) -> CityPiece:
	var piece: CityPiece = source.duplicate()
	piece.name = Art.label(source) if slot.list == &"roofs" else slot.name
	piece.facing = CityPiece.FACING_SOUTH if in_3d and slot.has_front() else CityPiece.FACING_ANY
	piece.rotates = slot.list == &"roads" or piece.facing != CityPiece.FACING_ANY
	var is_flat_building: bool = slot.style != Slot.NO_STYLE and not (in_3d or slot.is_isometric)
	piece.fit = CityPiece.FIT_FILL if is_flat_building else CityPiece.FIT_EACH_CELL
	if slot.list == &"landmarks" and piece.scene != null:
		piece.fit = CityPiece.FIT_CENTER
	elif slot.list == &"landmarks":
		piece.fit = CityPiece.FIT_CENTER if in_3d or slot.is_isometric else CityPiece.FIT_FILL
	if slot.list in [&"landmarks", &"vehicles", &"people"]:
		piece.transform = Transform3D.IDENTITY
	if slot.list in [&"vehicles", &"people"] and not (in_3d or slot.is_isometric):
		piece.facing = CityPiece.FACING_NORTH
		piece.rotates = true
	piece.flat = slot.name in ["crosswalk", "manhole"]
	if slot.list != &"roads":
		piece.mask = 0
	elif not slot.has_shape_of(piece):
		piece.mask = slot.mask
	elif piece.mask == 0:
		piece.mask = STRAIGHT
	return piece


## One shape of a terrain can change only when the terrain is split into its tiles.
func _pieces(slot: Slot, splits_terrain: bool) -> Array:
	var holder: Resource = copy
	if slot.style != Slot.NO_STYLE:
		holder = copy.buildings[slot.style] if slot.style < copy.buildings.size() else null
	var pieces: Array = []
	for piece: CityPiece in holder.get(slot.list) if holder else []:
		var is_terrain: bool = piece != null and piece.terrain != -1 and slot.has_name_of(piece)
		var splits: bool = (
			is_terrain and splits_terrain and slot.mask != Slot.ANY_MASK and not in_3d
		)
		pieces.append_array(copy._list_terrain_tiles(piece) if splits else [piece])
	if holder and slot.list == &"ground_floors" and Art.suits(Art.scene_piece(holder), in_3d):
		return [Art.scene_piece(holder)]
	return pieces


func _store(slot: Slot, pieces: Array) -> void:
	if slot.style == Slot.NO_STYLE:
		copy.set(slot.list, pieces)
		return
	var styles: Array = copy.buildings.duplicate()
	if slot.style == styles.size():
		styles.append(CityBuildingStyle.new())
		styles.back().types = [slot.type] if slot.type else []
	var style: CityBuildingStyle = styles[slot.style].duplicate()
	if slot.list == &"ground_floors" and Art.suits(Art.scene_piece(style), in_3d):
		style.scene = null
	style.set(slot.list, pieces)
	if slot.list == &"ground_floors" and pieces.size() == 1 and pieces[0].scene != null:
		_fit_scene(style, pieces[0])
	styles[slot.style] = style
	copy.buildings = styles


## A scene that is larger than a cell is a whole building, and goes on plots of its size.
func _fit_scene(style: CityBuildingStyle, piece: CityPiece) -> void:
	var size: Vector3 = Extent.of(piece.scene).size
	var cell: Vector2 = Vector2(copy.tile_set.tile_size) if copy.tile_set else copy.cell_size
	var cells: Vector2 = (
		Vector2(size.x, size.z) / copy.cell_size_3d if in_3d else Vector2(size.x, size.y) / cell
	)
	if maxf(cells.x, cells.y) < 1.5 or maxf(cells.x, cells.y) > LARGEST_SCENE:
		return
	style.footprint = Vector2i(cells.round()).maxi(1)
	piece.fit = CityPiece.FIT_STRETCH if in_3d else CityPiece.FIT_CENTER
	if in_3d:
		var middle: Vector3 = Extent.of(piece.scene).get_center() * Vector3(1, 0, 1)
		var to_one_cell: Vector3 = Vector3(1.0 / cells.x, 1.0, 1.0 / cells.y)
		piece.transform = Transform3D(Basis.IDENTITY, -middle).scaled(to_one_cell)


func _properties() -> Array:
	var listed: Array = ClassDB.class_get_property_list(&"CityTheme", true)
	var stored: Array = listed.filter(
		func(property: Dictionary) -> bool: return property.usage & PROPERTY_USAGE_STORAGE != 0
	)
	return stored.map(func(property: Dictionary) -> StringName: return property.name)
