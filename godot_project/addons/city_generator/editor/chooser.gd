@tool
extends Button
## Shows the picture of a preset or a theme, and opens the pictures of all others.

signal chosen(choice: String)

const Shipped := preload("shipped.gd")
const PICTURE_SIZE: Vector2 = Vector2(160, 100)
## What a picture needs beside it, and below it for its name.
const MARGIN: Vector2 = Vector2(8, 33)
const COLUMNS: int = 5

var _choices: Array
var _shown: String = ""


func _init(title: String = "", choices: Array = []) -> void:
	name = title
	_choices = choices
	tooltip_text = "Choose a %s." % title.to_lower()
	size_flags_horizontal = Control.SIZE_EXPAND_FILL
	custom_minimum_size.y = 104.0 * EditorInterface.get_editor_scale()
	expand_icon = true
	clip_text = true
	icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	vertical_icon_alignment = VERTICAL_ALIGNMENT_TOP
	for state: String in ["normal", "hover", "pressed", "focus"]:
		add_theme_color_override("icon_%s_color" % state, Color.WHITE)
	pressed.connect(_open)


## `choice` is empty for anything that is not among the choices, which is then called `other`.
func show_choice(choice: String, other: String) -> void:
	text = _title(choice) if choice in _choices else other
	if text != _shown:
		_shown = text
		var sign_for_more: Texture2D = get_theme_icon(&"Grid", &"EditorIcons")
		expand_icon = choice in _choices
		icon = Shipped.picture(choice) if expand_icon else sign_for_more


func _title(choice: String) -> String:
	return choice.capitalize().replace("2d", "2D").replace("3d", "3D")


func _open() -> void:
	var list: ItemList = ItemList.new()
	list.name = "Choices"
	list.icon_mode = ItemList.ICON_MODE_TOP
	list.max_columns = COLUMNS
	list.same_column_width = true
	list.fixed_icon_size = PICTURE_SIZE * EditorInterface.get_editor_scale()
	var rows: int = ceili(float(_choices.size()) / COLUMNS)
	var entry: Vector2 = (PICTURE_SIZE + MARGIN) * EditorInterface.get_editor_scale()
	list.custom_minimum_size = Vector2(mini(COLUMNS, _choices.size()) + 0.15, rows + 0.15) * entry
	for choice: String in _choices:
		list.add_item(_title(choice), Shipped.picture(choice))
	var popup: PopupPanel = PopupPanel.new()
	popup.add_child(list)
	popup.popup_hide.connect(popup.queue_free)
	list.item_selected.connect(
		func(index: int) -> void:
			popup.hide()
			chosen.emit(_choices[index])
	)
	add_child(popup)
	popup.popup_centered()
