extends RefCounted
## Lets a finger that comes down on a control scroll the list round it. A mouse works as usual.

const Fingers := preload("res://demo/fingers.gd")
const Style := preload("res://demo/style.gd")
const Swipe := preload("res://demo/swipe.gd")

var _control: Control
var _use: Callable
var _start: Vector2
## Zero until the finger has shown which way it goes.
var _way: Vector2 = Vector2.ZERO


## `use` gets the place of a tap. On a slider, it also gets each place of a sideways drag.
func _init(control: Control, use: Callable) -> void:
	_control = control
	_use = use
	control.set_meta(&"swipe", self)
	control.gui_input.connect(_on_input)


## Godot's own list of options opens whatever lies under a finger, and does not scroll.
static func give_list(options: OptionButton) -> void:
	Swipe.new(options, func(_at: Vector2) -> void: _open_list(options))


static func _open_list(options: OptionButton) -> void:
	var cover: PanelContainer = PanelContainer.new()
	cover.name = "FingerList"
	cover.top_level = true
	cover.z_index = 100
	var scroll: ScrollContainer = ScrollContainer.new()
	var rows: VBoxContainer = VBoxContainer.new()
	rows.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	for index: int in options.item_count:
		if options.is_item_separator(index):
			continue
		var row: Button = Button.new()
		row.text = options.get_item_text(index)
		row.custom_minimum_size.y = 44
		var choose: Callable = func() -> void:
			cover.queue_free()
			if index != options.selected:
				options.select(index)
				options.item_selected.emit(index)
		row.pressed.connect(choose)
		Swipe.new(row, choose.unbind(1))
		rows.add_child(row)
	scroll.add_child(rows)
	cover.add_child(scroll)
	cover.theme = Style.create_theme()
	options.get_window().add_child(cover)
	cover.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)


func _on_input(event: InputEvent) -> void:
	if not event is InputEventMouse or not Fingers.is_emulated(event):
		return
	_control.accept_event()
	var moved: Vector2 = event.global_position - _start
	if event.is_pressed():
		_start = event.global_position
		_way = Vector2.ZERO
	elif event is InputEventMouseButton:
		if _way == Vector2.ZERO:
			_use.call(event.position)
	elif event.button_mask == 0:
		return
	elif _way == Vector2.ZERO and moved.length() > Fingers.TAP_SLACK:
		_way = Vector2.RIGHT if absf(moved.x) > absf(moved.y) else Vector2.DOWN
		_drag(event.position, moved.y)
	elif _way != Vector2.ZERO:
		_drag(event.position, event.relative.y)


func _drag(at: Vector2, down: float) -> void:
	if _way == Vector2.RIGHT and _control is Slider:
		_use.call(at)
		return
	var scroll: Node = _control
	while scroll != null and not scroll is ScrollContainer:
		scroll = scroll.get_parent()
	if scroll != null:
		scroll.scroll_vertical -= roundi(down)
