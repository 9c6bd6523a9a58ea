extends VBoxContainer
## A column of controls, each bound to a property of some object.

## A control has written its property.
signal edited

const Arguments := preload("res://demo/arguments.gd")
const SidePanel := preload("res://demo/side_panel.gd")
const Style := preload("res://demo/style.gd")
const Swipe := preload("res://demo/swipe.gd")

const LABEL_WIDTH: float = 104.0
const INDENT: int = 10

var _readers: Array[Callable] = []
## For the name of a property, the text beside its control.
var _titles: Dictionary = {}


## Shows the properties' values again, after code has changed them.
func refresh() -> void:
	for reader: Callable in _readers:
		reader.call()


## The addon's message, with the names that the panel shows in place of those of properties.
func in_own_words(message: String) -> String:
	var words: PackedStringArray = []
	for word: String in message.split(" "):
		var property: String = word.rstrip(".,:)").lstrip("(").rsplit(".")[-1]
		var is_shown: bool = "_" in property and property in _titles
		words.append(word.replace(property, '"%s"' % _titles[property]) if is_shown else word)
	return " ".join(words)


func clear() -> void:
	_readers.clear()
	for child: Node in get_children():
		child.hide()
		child.queue_free()


## An indented panel inside this one. Its edits count as edits of this one.
func add_section() -> SidePanel:
	var section: SidePanel = SidePanel.new()
	section.add_theme_constant_override(&"separation", get_theme_constant(&"separation"))
	section.edited.connect(edited.emit)
	section._titles = _titles
	var margin: MarginContainer = MarginContainer.new()
	margin.add_theme_constant_override(&"margin_left", INDENT)
	margin.add_child(section)
	add_child(margin)
	_readers.append(section.refresh)
	return section


func add_heading(text: String) -> Label:
	var label: Label = _label(text.to_upper(), &"Heading")
	label.custom_minimum_size.y = 24
	label.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	add_child(label)
	return label


func add_note(text: String) -> Label:
	var label: Label = _label(text, &"Note")
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	add_child(label)
	return label


func add_button(text: String, action: Callable) -> Button:
	var button: Button = _button(text, action)
	add_child(button)
	return button


## A whole `step` writes integers. `property` may name a part of a vector, such as "center:x".
func add_slider(
	text: String, target: Object, property: StringName, low: float, high: float, step: float = 1.0
) -> HSlider:
	var path: NodePath = NodePath(property)
	var slider: HSlider = HSlider.new()
	slider.custom_minimum_size.y = Style.row_height()
	slider.min_value = low
	slider.max_value = high
	slider.step = step
	slider.scrollable = false
	slider.focus_mode = Control.FOCUS_NONE
	_titles[String(property)] = text
	Swipe.new(
		slider,
		func(at: Vector2) -> void:
			slider.ratio = at.x / slider.size.x if slider.editable else slider.ratio
	)
	var number: LineEdit = _number_field(slider)
	_add_row(text, slider).add_child(number)
	slider.value_changed.connect(
		func(value: float) -> void:
			_write(type_convert(value, typeof(target.get_indexed(path))), target, property)
	)
	_add_reader(
		func() -> void:
			slider.set_value_no_signal(target.get_indexed(path))
			number.text = "%.*f" % [step_decimals(step), target.get_indexed(path)]
	)
	return slider


func add_toggle(text: String, target: Object, property: StringName) -> CheckButton:
	_titles[String(property)] = text
	var toggle: CheckButton = add_switch(
		text, false, func(on: bool) -> void: target.set(property, on)
	)
	_add_reader(func() -> void: toggle.set_pressed_no_signal(target.get(property)))
	return toggle


## A toggle that is bound to no property. It calls `action`, if any, with its new state.
func add_switch(text: String, on: bool, action: Callable = Callable()) -> CheckButton:
	var toggle: CheckButton = new_switch(text, on, action)
	toggle.toggled.connect(edited.emit.unbind(1))
	add_child(toggle)
	return toggle


## The same, for a switch whose changes are no edits.
static func new_switch(text: String, on: bool, action: Callable) -> CheckButton:
	var toggle: CheckButton = CheckButton.new()
	toggle.text = text
	toggle.button_pressed = on
	_prepare(toggle)
	if action.is_valid():
		toggle.toggled.connect(action)
	return toggle


## The property holds the index of the chosen item, as an enum does.
func add_options(
	text: String, target: Object, property: StringName, items: PackedStringArray
) -> OptionButton:
	_titles[String(property)] = text
	var options: OptionButton = add_choice(text, items, _write.bind(target, property))
	_add_reader(func() -> void: options.select(target.get(property)))
	return options


## Calls `action`, if any, with the index of the chosen item.
func add_choice(
	text: String, items: PackedStringArray, action: Callable = Callable()
) -> OptionButton:
	var options: OptionButton = OptionButton.new()
	_prepare(options)
	options.fit_to_longest_item = false
	options.clip_text = true
	Swipe.give_list(options)
	for item: String in items:
		options.add_item(item)
	if action.is_valid():
		options.item_selected.connect(action)
	_add_row(text, options)
	return options


## A field for the generator's `rng_seed`, and a button that draws a new one. -1 draws one too, and
## keeps it, so that no other control changes the city.
func add_seed(generator: Object) -> LineEdit:
	var field: LineEdit = LineEdit.new()
	field.text_changed.connect(
		func(text: String) -> void:
			var number: Variant = Arguments.parse_seed(text)
			field.modulate = Color.WHITE if number != null else Color.SALMON
			if number != null:
				generator.set(&"rng_seed", random_seed() if number == -1 else number)
				edited.emit()
	)
	field.text_submitted.connect(field.release_focus.unbind(1))
	field.focus_exited.connect(refresh)
	var reroll: Callable = func() -> void: _write(random_seed(), generator, &"rng_seed")
	_add_row("Seed", field).add_child(_button("New", reroll))
	_add_reader(
		func() -> void:
			field.text = str(generator.get(&"rng_seed"))
			field.modulate = Color.WHITE
	)
	return field


## Short enough to read out and type again.
static func random_seed() -> int:
	return randi_range(1, 999_999)


func _number_field(slider: HSlider) -> LineEdit:
	var field: LineEdit = LineEdit.new()
	field.alignment = HORIZONTAL_ALIGNMENT_RIGHT
	field.select_all_on_focus = true
	field.virtual_keyboard_type = LineEdit.KEYBOARD_TYPE_NUMBER_DECIMAL
	field.add_theme_constant_override(&"minimum_character_width", 3)
	field.text_submitted.connect(field.release_focus.unbind(1))
	field.focus_exited.connect(
		func() -> void:
			var typed: String = field.text.strip_edges().replace(",", ".")
			if typed.is_valid_float():
				slider.value = typed.to_float()
			refresh()
	)
	return field


func _write(value: Variant, target: Object, property: StringName) -> void:
	target.set_indexed(NodePath(property), value)
	refresh()
	edited.emit()


func _add_reader(reader: Callable) -> void:
	_readers.append(reader)
	reader.call()


func _add_row(text: String, control: Control) -> HBoxContainer:
	var row: HBoxContainer = HBoxContainer.new()
	var label: Label = _label(text, &"")
	label.custom_minimum_size.x = LABEL_WIDTH
	label.autowrap_mode = TextServer.AUTOWRAP_WORD
	row.add_child(label)
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	control.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	row.add_child(control)
	add_child(row)
	return row


func _label(text: String, variation: StringName) -> Label:
	var label: Label = Label.new()
	label.text = text
	label.theme_type_variation = variation
	return label


func _button(text: String, action: Callable) -> Button:
	var button: Button = Button.new()
	button.text = text
	_prepare(button)
	button.pressed.connect(action)
	return button


static func _prepare(button: Button) -> void:
	# No button takes the focus, so that the arrow keys and space stay with a page's game.
	button.focus_mode = Control.FOCUS_NONE
	# A finger that comes down on a button may still scroll the panel.
	button.mouse_filter = Control.MOUSE_FILTER_PASS
	button.action_mode = BaseButton.ACTION_MODE_BUTTON_RELEASE
	button.custom_minimum_size.y = Style.row_height()
