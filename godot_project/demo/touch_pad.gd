extends Control
## A stick and buttons that lie over a page's picture. They show on a touch screen only.

## A finger has moved over the picture, away from the stick and the buttons.
signal looked(pixels: Vector2)

const STICK_RADIUS: float = 56.0
const BUTTON_SIZE: Vector2 = Vector2(76, 48)
const MARGIN: float = 16.0
## The share of the stick's reach that counts as no push.
const DEAD_ZONE: float = 0.2
const BACK: Color = Color(0.08, 0.09, 0.13, 0.55)
const FRONT: Color = Color(1.0, 1.0, 1.0, 0.8)
const KEYS: Dictionary = {
	Vector2.UP: [KEY_UP, KEY_W],
	Vector2.RIGHT: [KEY_RIGHT, KEY_D],
	Vector2.DOWN: [KEY_DOWN, KEY_S],
	Vector2.LEFT: [KEY_LEFT, KEY_A],
}

var stick: Control = Control.new()

var _buttons: VBoxContainer = VBoxContainer.new()
var _push: Vector2 = Vector2.ZERO
## For each key that a finger holds down, its button.
var _held: Dictionary = {}


func _init() -> void:
	visible = DisplayServer.is_touchscreen_available()
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	set_anchors_preset(Control.PRESET_FULL_RECT)
	stick.custom_minimum_size = Vector2.ONE * 2.0 * STICK_RADIUS
	stick.draw.connect(_draw_stick)
	stick.gui_input.connect(_on_stick_input)
	_buttons.add_theme_constant_override(&"separation", 8)
	_add_in_corner(stick, Control.PRESET_BOTTOM_LEFT, Control.GROW_DIRECTION_END)
	_add_in_corner(_buttons, Control.PRESET_BOTTOM_RIGHT, Control.GROW_DIRECTION_BEGIN)


func _input(event: InputEvent) -> void:
	# Some touch screens are known only once they are touched.
	if event is InputEventScreenTouch:
		show()


func _notification(what: int) -> void:
	if what in [NOTIFICATION_DISABLED, NOTIFICATION_EXIT_TREE]:
		_push = Vector2.ZERO
		stick.queue_redraw()
		for key: Key in _held.keys():
			_press(key, _held[key], false)


## Where the stick, the arrow keys and WASD point. Up is -y, and the length is at most 1.
func get_vector() -> Vector2:
	var sum: Vector2 = _push if _push.length() > DEAD_ZONE else Vector2.ZERO
	if get_viewport().gui_get_focus_owner() is not LineEdit:
		for direction: Vector2 in KEYS:
			if KEYS[direction].any(Input.is_physical_key_pressed):
				sum += direction
	return sum.limit_length()


## A button that holds `key` down while a finger is on it. The first button is the lowest.
func add_button(text: String, key: Key) -> Label:
	# A Button would answer the first finger only, which is usually on the stick.
	var button: Label = Label.new()
	var box: StyleBoxFlat = StyleBoxFlat.new()
	box.bg_color = BACK
	box.set_corner_radius_all(24)
	box.set_content_margin_all(10.0)
	button.add_theme_stylebox_override(&"normal", box)
	button.text = text
	button.custom_minimum_size = BUTTON_SIZE
	button.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	button.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	button.mouse_filter = Control.MOUSE_FILTER_STOP
	button.gui_input.connect(
		func(event: InputEvent) -> void:
			if event is InputEventScreenTouch:
				_press(key, button, event.pressed)
	)
	_buttons.add_child(button)
	_buttons.move_child(button, 0)
	return button


## Connect the `gui_input` of the picture to this, for `looked`.
func on_picture_input(event: InputEvent) -> void:
	if event is InputEventScreenDrag:
		looked.emit(event.relative)


func _add_in_corner(control: Control, corner: LayoutPreset, growth: GrowDirection) -> void:
	add_child(control)
	control.set_anchors_preset(corner)
	control.grow_horizontal = growth
	control.grow_vertical = Control.GROW_DIRECTION_BEGIN
	control.offset_left = MARGIN if growth == Control.GROW_DIRECTION_END else -MARGIN
	control.offset_right = control.offset_left
	control.offset_top = -MARGIN
	control.offset_bottom = -MARGIN


func _press(key: Key, button: Control, is_down: bool) -> void:
	if is_down:
		_held[key] = button
	else:
		_held.erase(key)
	button.modulate.a = 0.5 if is_down else 1.0
	var event: InputEventKey = InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)


func _on_stick_input(event: InputEvent) -> void:
	if event is InputEventScreenDrag or (event is InputEventScreenTouch and event.pressed):
		_push = (event.position / STICK_RADIUS - Vector2.ONE).limit_length()
	elif event is InputEventScreenTouch:
		_push = Vector2.ZERO
	stick.queue_redraw()


func _draw_stick() -> void:
	var middle: Vector2 = Vector2.ONE * STICK_RADIUS
	stick.draw_circle(middle, STICK_RADIUS, BACK, true, -1.0, true)
	stick.draw_circle(middle + _push * middle * 0.6, STICK_RADIUS * 0.4, FRONT, true, -1.0, true)
