@tool
extends VBoxContainer
## The art to choose from, always in the same order. What may fit the selected slot is marked.

signal chosen(piece: CityPiece, as_variant: bool)

const Art := preload("art.gd")
const Card := preload("card.gd")
const Pictures := preload("pictures.gd")
const ICON_SIDE: float = 48.0

var _title: Label = Label.new()
var _filter: LineEdit = LineEdit.new()
var _list: ItemList = ItemList.new()
var _entries: Array = []
var _likely: Array = []
var _picture_of: Callable
var _pressed_at: int = -1


func _init() -> void:
	_title.theme_type_variation = &"HeaderSmall"
	_title.clip_text = true
	_title.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_filter.placeholder_text = "Filter"
	_filter.clear_button_enabled = true
	_filter.custom_minimum_size.x = 90.0 * EditorInterface.get_editor_scale()
	_filter.text_changed.connect(_fill.unbind(1))
	var row: HBoxContainer = HBoxContainer.new()
	row.add_child(_title)
	row.add_child(_filter)
	add_child(row)
	_list.name = "Art"
	_list.max_columns = 0
	_list.icon_mode = ItemList.ICON_MODE_TOP
	_list.fixed_icon_size = Vector2i.ONE * roundi(ICON_SIDE * EditorInterface.get_editor_scale())
	_list.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_list.focus_mode = Control.FOCUS_NONE
	var backdrop: StyleBoxFlat = StyleBoxFlat.new()
	backdrop.bg_color = Card.BACKDROP
	backdrop.set_content_margin_all(3.0)
	_list.add_theme_stylebox_override(&"panel", backdrop)
	_list.gui_input.connect(_on_input)
	_list.set_drag_forwarding(_drag, Callable(), Callable())
	add_child(_list)


## `picture_of` gives the texture of a piece.
func show_art(title: String, entries: Array, likely: Array, picture_of: Callable) -> void:
	_title.text = title
	if entries != _entries or likely != _likely:
		_entries = entries
		_likely = likely
		_picture_of = picture_of
		_fill()


func _fill() -> void:
	var scrolled: float = _list.get_v_scroll_bar().value
	_list.clear()
	var accent: Color = EditorInterface.get_editor_theme().get_color(&"accent_color", &"Editor")
	for entry: Dictionary in _entries:
		var label: String = entry.label if entry.label else Art.label(entry.piece)
		if _filter.text.strip_edges() and label.findn(_filter.text.strip_edges()) == -1:
			continue
		var item: int = _list.add_icon_item(_picture_of.call(entry.piece), false)
		_list.set_item_metadata(item, entry.piece)
		_list.set_item_tooltip(
			item, "%s\nClick to use it. Shift+click adds it as a variant." % label
		)
		if entry.piece.terrain != -1:
			_list.set_item_text(item, label.left(8))
		if entry in _likely:
			_list.set_item_custom_bg_color(item, Color(accent, 0.6))
	_list.force_update_list_size()
	_list.get_v_scroll_bar().value = scrolled
	_list.texture_filter = Card.filter_for(_list.get_item_icon(0) if _list.item_count else null)


## A press may begin a drag, so only the release chooses.
func _on_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click == null or click.button_index != MOUSE_BUTTON_LEFT:
		return
	var item: int = _list.get_item_at_position(click.position, true)
	if not click.pressed and item != -1 and item == _pressed_at:
		chosen.emit(_list.get_item_metadata(item), click.shift_pressed)
	_pressed_at = item if click.pressed else -1


func _drag(_at: Vector2) -> Variant:
	if _pressed_at == -1:
		return null
	var item: int = _pressed_at
	_pressed_at = -1
	_list.set_drag_preview(Card.drag_preview(_list.get_item_icon(item)))
	return {"type": Card.DRAG_TYPE, "piece": _list.get_item_metadata(item)}
