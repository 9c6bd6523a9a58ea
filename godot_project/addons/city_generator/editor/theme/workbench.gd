@tool
extends HSplitContainer
## The board, the palette and the preview of one theme, and what each click on them does.

## One sentence on what happened, or what to do next.
signal reported(text: String)

const Art := preload("art.gd")
const Board := preload("board.gd")
const Catalog := preload("catalog.gd")
const Draft := preload("draft.gd")
const Needs := preload("../needs.gd")
const Palette := preload("palette.gd")
const Pictures := preload("pictures.gd")
const Preview := preload("preview.gd")
const Sections := preload("sections.gd")
const Slot := preload("slot.gd")

var catalog: Catalog = Catalog.new()
var board: Board = Board.new()
## The node whose map gives the cards and the preview, or null.
var map: Node

var _history: EditorUndoRedoManager
var _theme: CityTheme
var _in_3d: bool
var _palette: Palette = Palette.new()
var _preview: Preview = Preview.new()
var _pictures: Pictures = Pictures.new()
var _selected_id: String
var _open_style: int = Slot.NO_STYLE
## For the ID of a slot, which of its pieces the card shows.
var _shown: Dictionary = {}
## For a list, the names for which the user has asked for a card.
var _added: Dictionary = {}


func _init(history: EditorUndoRedoManager = null) -> void:
	_history = history
	size_flags_vertical = Control.SIZE_EXPAND_FILL
	var right: HSplitContainer = HSplitContainer.new()
	for part: Control in [board, right, _palette, _preview]:
		part.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	board.size_flags_stretch_ratio = 1.1
	_preview.size_flags_stretch_ratio = 1.15
	right.add_child(_palette)
	right.add_child(_preview)
	for part: Node in [board, right, _pictures]:
		add_child(part)
	board.card_pressed.connect(_on_card_pressed)
	board.card_dropped_on.connect(_on_card_dropped_on)
	board.fill_pressed.connect(_fill)
	board.name_added.connect(_add_name)
	_palette.chosen.connect(_on_chosen, CONNECT_DEFERRED)


## Reads the theme's art anew, which may have changed in another of the editor's panels.
func start(city_theme: CityTheme, in_3d: bool) -> void:
	if city_theme != _theme:
		catalog.dropped = []
		_shown.clear()
		_added.clear()
		_selected_id = ""
	_theme = city_theme
	_in_3d = in_3d
	catalog.forget()
	_pictures.start_over(city_theme)


func refresh() -> void:
	catalog.update(_theme, _in_3d)
	var by_heading: Dictionary = Sections.new(_theme, _in_3d, needs()).by_heading(_open_style)
	for slots: Array in by_heading.values():
		for slot: Slot in slots:
			slot.shown = _shown.get(slot.id(), 0)
	var can_fill: Callable = func(slot: Slot) -> bool: return _likeliest_tile(slot) != null
	board.show_slots(by_heading, _pictures, _in_3d, can_fill)
	_preview.show_theme(_theme, _in_3d, map.get_layout() if is_instance_valid(map) else null)
	_show_selection()


## For each list, the names that get a card even if they have no art.
func needs() -> Dictionary:
	var all: Dictionary = (
		Needs.of(map) if is_instance_valid(map) else Sections.USUAL_NEEDS.duplicate(true)
	)
	all.merge(
		{
			&"vehicles": [] if _theme.vehicles else ["car"],
			&"people": [] if _theme.people else ["person"]
		}
	)
	for list: StringName in _added:
		Needs.add(all.get_or_add(list, []), _added[list])
	return all


func put(slot: Slot, piece: CityPiece, as_variant: bool = false) -> void:
	var draft: Draft = Draft.new(_theme, _in_3d)
	draft.put(slot, piece, as_variant)
	var is_new_style: bool = draft.copy.buildings.size() > _theme.buildings.size()
	draft.commit(_history, "Set %s" % slot.title)
	_shown[slot.id()] = slot.pieces.size() if as_variant else 0
	_selected_id = slot.id()
	if is_new_style and slot.type == "":
		# The next click then adds the next building.
		slot.style += 1
		_selected_id = slot.id()
	reported.emit("%s: %s." % [slot.title, Art.label(piece)])


func _show_selection() -> void:
	var slot: Slot = board.select(_selected_id)
	var title: String = "Art for: %s" % slot.title if slot else "Your art"
	var picture_of: Callable = _pictures.of_model.bind(false) if _in_3d else _pictures.of_flat
	var likely: Array = catalog.likely(slot) if slot else []
	_palette.show_art(title, catalog.entries, likely, picture_of)


func _on_card_pressed(action: StringName, slot: Slot) -> void:
	_selected_id = slot.id()
	var draft: Draft = Draft.new(_theme, _in_3d)
	match action:
		&"turn", &"remove":
			draft.call(action, slot)
			draft.commit(_history, "%s %s" % [action.capitalize(), slot.title])
		&"swap":
			_swap(slot)
		&"show_next":
			_shown[slot.id()] = slot.shown + 1
			refresh()
		&"types":
			_offer_types(slot.style)
		&"inspect":
			_inspect(slot)
		&"select":
			_select(slot)


func _add_name(list: StringName, new_name: String) -> void:
	Needs.add(_added.get_or_add(list, []), [new_name])
	refresh()


func _offer_types(style: int) -> void:
	var own: Array = Needs.add([], _theme.buildings[style].types)
	var types: Array = Needs.add(needs().get(&"buildings", []), own)
	var menu: PopupMenu = PopupMenu.new()
	menu.name = "Types"
	for type: String in types if types else Needs.names_in(CityBuildingSettings.new(), &"types"):
		menu.add_check_item(type)
		menu.set_item_checked(-1, type in own)
	menu.index_pressed.connect(
		func(index: int) -> void:
			var draft: Draft = Draft.new(_theme, _in_3d)
			draft.toggle_type(style, menu.get_item_text(index))
			draft.commit(_history, "Set Building Types")
	)
	menu.popup_hide.connect(menu.queue_free)
	add_child(menu)
	menu.popup(Rect2i(get_screen_position() + get_local_mouse_position(), Vector2i.ZERO))


func _select(slot: Slot) -> void:
	var opens_style: bool = slot.style != Slot.NO_STYLE and slot.style != _open_style
	if opens_style and slot.pieces:
		_open_style = slot.style
		refresh()
	_show_selection()
	reported.emit("Click some art to put it into %s." % slot.title)


func _swap(slot: Slot) -> void:
	var next: CityPiece = catalog.next_for(slot, _theme)
	if next == null:
		reported.emit("There is no other art. Drop some here from the FileSystem dock.")
	else:
		put(slot, next)


func _inspect(slot: Slot) -> void:
	if slot.style != Slot.NO_STYLE and slot.style < _theme.buildings.size():
		EditorInterface.inspect_object(_theme.buildings[slot.style])
	elif slot.pieces:
		var own: Array = _theme.get(slot.list).filter(Art.suits.bind(_in_3d)).filter(
			slot.has_name_of
		)
		EditorInterface.inspect_object(slot.shown_piece() if slot.shown_piece() in own else own[0])


func _on_chosen(piece: CityPiece, as_variant: bool) -> void:
	var slot: Slot = board.select(_selected_id)
	if slot == null:
		reported.emit("First click the card for it on the left, or drag it there.")
	else:
		put(slot, piece, as_variant)


## Two cards exchange their art. An empty one gets a copy.
func _on_card_dropped_on(data: Dictionary, slot: Slot) -> void:
	if "slot" not in data or slot.pieces.is_empty():
		put(slot, data.piece, Input.is_key_pressed(KEY_SHIFT))
		return
	var draft: Draft = Draft.new(_theme, _in_3d)
	draft.put(slot, data.piece)
	draft.put(data.slot, slot.shown_piece())
	draft.commit(_history, "Swap %s and %s" % [data.slot.title, slot.title])


func _fill(slots: Array) -> void:
	var draft: Draft = Draft.new(_theme, _in_3d)
	for slot: Slot in slots:
		if _likeliest_tile(slot) != null:
			draft.put(slot, _likeliest_tile(slot))
	draft.commit(_history, "Fill Wide Streets")


func _likeliest_tile(slot: Slot) -> CityPiece:
	for entry: Dictionary in catalog.likely(slot):
		if entry.piece.terrain == -1:
			return entry.piece
	return null
