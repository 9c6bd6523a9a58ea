@tool
extends VBoxContainer
## Takes the place of the board while there is nothing to show on it, and says what to do.

var _title: Label = Label.new()
var _text: Label = Label.new()
var _buttons: HBoxContainer = HBoxContainer.new()


func _init() -> void:
	alignment = BoxContainer.ALIGNMENT_CENTER
	size_flags_vertical = Control.SIZE_EXPAND_FILL
	_title.theme_type_variation = &"HeaderLarge"
	_buttons.alignment = BoxContainer.ALIGNMENT_CENTER
	for label: Label in [_title, _text]:
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		add_child(label)
	add_child(_buttons)


## `actions` has a callable for the text of each button.
func say(title: String, text: String, actions: Dictionary = {}) -> void:
	_title.text = title
	_text.text = text
	for old: Node in _buttons.get_children():
		_buttons.remove_child(old)
		old.queue_free()
	for action: String in actions:
		var button: Button = Button.new()
		button.name = action.validate_node_name()
		button.text = action
		button.pressed.connect(actions[action], CONNECT_DEFERRED)
		_buttons.add_child(button)
