@tool
extends ScrollContainer
## The cards of all slots, under their headings.

signal card_pressed(action: StringName, slot: Slot)
signal card_dropped_on(data: Dictionary, slot: Slot)
signal fill_pressed(slots: Array)
signal name_added(list: StringName, new_name: String)

const Card := preload("card.gd")
const Pictures := preload("pictures.gd")
const Sections := preload("sections.gd")
const Slot := preload("slot.gd")

var _rows: VBoxContainer = VBoxContainer.new()
var _cards: Array[Card] = []


func _init() -> void:
	horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_rows.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_rows.add_theme_constant_override(&"separation", 0)
	add_child(_rows)


## `can_fill` says of an empty slot whether there is likely art for it.
func show_slots(
	by_heading: Dictionary, pictures: Pictures, in_3d: bool, can_fill: Callable
) -> void:
	for old: Node in _rows.get_children():
		_rows.remove_child(old)
		old.queue_free()
	_cards.clear()
	for heading: String in by_heading:
		var slots: Array = by_heading[heading]
		var empty: Array = slots.filter(func(slot: Slot) -> bool: return slot.is_empty())
		var is_fillable: bool = heading == Sections.WIDE_STREETS and empty.any(can_fill)
		_rows.add_child(_heading(heading, slots, empty, is_fillable))
		var row: HFlowContainer = HFlowContainer.new()
		row.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		_rows.add_child(row)
		for slot: Slot in slots:
			var card: Card = _card(slot, pictures, in_3d)
			# Deferred, because a change replaces all cards.
			card.pressed.connect(card_pressed.emit, CONNECT_DEFERRED)
			card.dropped.connect(card_dropped_on.emit, CONNECT_DEFERRED)
			_cards.append(card)
			row.add_child(card)


## Marks the card of this ID, and returns its slot, or null.
func select(id: String) -> Slot:
	var selected: Slot = null
	for card: Card in _cards:
		card.set_selected(card.slot.id() == id)
		selected = card.slot if card.slot.id() == id else selected
	return selected


func slot_at(global_point: Vector2) -> Slot:
	for card: Card in _cards if is_visible_in_tree() else []:
		if card.get_global_rect().intersection(get_global_rect()).has_point(global_point):
			return card.slot
	return null


func _card(slot: Slot, pictures: Pictures, in_3d: bool) -> Card:
	var piece: CityPiece = slot.shown_piece()
	if piece == null:
		return Card.new(slot, pictures.of_flat(slot.mirrored) if slot.mirrored else null)
	if not in_3d:
		return Card.new(slot, pictures.of_flat(piece), slot.turns())
	if slot.list == &"roads":
		return Card.new(slot, pictures.of_model(piece, true), slot.turns())
	return Card.new(slot, pictures.of_model(piece, false, slot.turns()))


func _heading(text: String, slots: Array, empty: Array, is_fillable: bool) -> Control:
	var row: HBoxContainer = HBoxContainer.new()
	var title: Label = Label.new()
	title.text = text
	title.theme_type_variation = &"HeaderSmall"
	row.add_child(title)
	if slots and slots[0].style == Slot.NO_STYLE:
		var count: Label = Label.new()
		count.text = "%d empty" % empty.size() if empty else "complete"
		count.modulate.a = 0.6
		row.add_child(count)
	if text in Sections.LISTS:
		var field: LineEdit = LineEdit.new()
		field.name = "Add %s" % text
		field.placeholder_text = "Add a name"
		field.tooltip_text = "Type a name and press Enter to get a card for it."
		field.custom_minimum_size.x = 110.0 * EditorInterface.get_editor_scale()
		field.flat = true
		var add: Callable = func(typed: String) -> void:
			name_added.emit(Sections.LISTS[text], typed)
		field.text_submitted.connect(add, CONNECT_DEFERRED)
		row.add_child(field)
	if is_fillable:
		var fill: Button = Button.new()
		fill.name = "Fill"
		fill.text = "Fill"
		fill.tooltip_text = "Use the art that looks like these shapes. Only double roads need them."
		fill.pressed.connect(fill_pressed.emit.bind(empty), CONNECT_DEFERRED)
		row.add_child(fill)
	return row
