@tool
extends PanelContainer
## One slot as a picture, with marks where its road leaves or its front is, and its buttons.

## `action` is `select`, `inspect`, `turn`, `swap`, `remove`, `types` or `show_next`.
signal pressed(action: StringName, slot: Slot)
## `data` has a `piece`, and its `slot` if it comes from another card.
signal dropped(data: Dictionary, slot: Slot)

const Art := preload("art.gd")
const Slot := preload("slot.gd")
const DRAG_TYPE: String = "city_art"
const PICTURE_SIDE: float = 60.0
const MARK_COLOR: Color = Color(1.0, 0.55, 0.1)
## Both asphalt and pale walls stand out against it.
const BACKDROP: Color = Color(0.5, 0.52, 0.56, 0.45)
const SIDES: Array[Vector2] = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]

var slot: Slot

var _texture: Texture2D
var _turns: int
var _picture: Control = Control.new()
var _buttons: VBoxContainer = VBoxContainer.new()


## `turns` are the quarter turns by which the texture is to be drawn.
func _init(own: Slot = null, texture: Texture2D = null, turns: int = 0) -> void:
	if own == null:
		return
	slot = own
	_texture = texture
	_turns = turns
	mouse_filter = Control.MOUSE_FILTER_PASS
	tooltip_text = _describe()
	_picture.custom_minimum_size = Vector2.ONE * PICTURE_SIDE * EditorInterface.get_editor_scale()
	_picture.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	_picture.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_picture.texture_filter = filter_for(texture)
	_picture.draw.connect(_draw_picture)
	_buttons.add_theme_constant_override(&"separation", 0)
	_add_button(&"turn", &"RotateRight", "Turn it, until it fits the marks.", slot.can_turn())
	_add_button(&"swap", &"Loop", "Swap it for the next art that could fit.", true)
	_add_button(&"remove", &"Remove", "Remove it.", not slot.pieces.is_empty())
	if slot.list == &"ground_floors" and slot.pieces:
		_add_button(&"types", &"ClassList", "Choose the building types that look like this.", true)
	var row: HBoxContainer = HBoxContainer.new()
	row.add_theme_constant_override(&"separation", 1)
	row.add_child(_picture)
	row.add_child(_buttons)
	var title: Label = Label.new()
	title.text = "Mirrored" if slot.mirrored else slot.title
	title.text_overrun_behavior = TextServer.OVERRUN_TRIM_CHAR
	title.modulate.a = 1.0 if slot.pieces else 0.6
	title.add_theme_font_size_override(&"font_size", _small_font_size())
	title.add_theme_stylebox_override(&"normal", StyleBoxEmpty.new())
	var column: VBoxContainer = VBoxContainer.new()
	column.add_theme_constant_override(&"separation", 1)
	column.add_child(row)
	column.add_child(title)
	add_child(column)
	if slot.pieces.size() > 1:
		_add_counter()


## Small pictures are pixel art, which must stay sharp when it is enlarged.
static func filter_for(texture: Texture2D) -> CanvasItem.TextureFilter:
	var is_small: bool = texture != null and texture.get_width() < PICTURE_SIDE
	return CanvasItem.TEXTURE_FILTER_NEAREST if is_small else CanvasItem.TEXTURE_FILTER_LINEAR


static func drag_preview(texture: Texture2D) -> Control:
	var preview: TextureRect = TextureRect.new()
	preview.texture = texture
	preview.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	preview.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	preview.size = Vector2.ONE * PICTURE_SIDE * EditorInterface.get_editor_scale()
	return preview


func set_selected(is_selected: bool) -> void:
	var box: StyleBoxFlat = StyleBoxFlat.new()
	box.bg_color = _color(&"accent_color", 0.2) if is_selected else _color(&"font_color", 0.06)
	box.border_color = _color(&"accent_color", 1.0)
	box.set_border_width_all(2 if is_selected else 0)
	box.set_corner_radius_all(4)
	box.set_content_margin_all(3.0 * EditorInterface.get_editor_scale())
	add_theme_stylebox_override(&"panel", box)


func _gui_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click != null and click.button_index == MOUSE_BUTTON_LEFT:
		if click.double_click or not click.pressed:
			pressed.emit(&"inspect" if click.double_click else &"select", slot)


func _get_drag_data(_at: Vector2) -> Variant:
	if slot.pieces.is_empty():
		return null
	set_drag_preview(drag_preview(_texture))
	return {"type": DRAG_TYPE, "piece": slot.shown_piece(), "slot": slot}


func _can_drop_data(_at: Vector2, data: Variant) -> bool:
	return data is Dictionary and data.get("type") == DRAG_TYPE and data.get("slot") != slot


func _drop_data(_at: Vector2, data: Variant) -> void:
	dropped.emit(data, slot)


func _describe() -> String:
	if slot.mirrored:
		return "%s: the mirror image of %s." % [slot.title, Art.label(slot.mirrored)]
	if slot.pieces:
		return (
			"%s: %s\nDouble-click for all its settings."
			% [slot.title, Art.label(slot.shown_piece())]
		)
	var meanwhile: String = " The city uses %s instead." % slot.stand_in if slot.stand_in else ""
	return "%s is empty.%s\nClick it, then click some art." % [slot.title, meanwhile]


func _add_button(action: StringName, icon: StringName, tip: String, is_enabled: bool) -> void:
	var button: Button = Button.new()
	button.name = action
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")
	button.tooltip_text = tip
	button.disabled = not is_enabled
	button.modulate.a = 1.0 if is_enabled else 0.0
	button.focus_mode = Control.FOCUS_NONE
	button.size_flags_vertical = Control.SIZE_EXPAND_FILL
	for state: StringName in [&"normal", &"hover", &"pressed", &"disabled"]:
		button.add_theme_stylebox_override(
			state, _small_box(_color(&"font_color", 0.2 * int(state == &"hover")))
		)
	button.pressed.connect(pressed.emit.bind(action, slot))
	_buttons.add_child(button)


func _add_counter() -> void:
	var counter: Button = Button.new()
	counter.name = &"show_next"
	counter.text = "×%d" % slot.pieces.size()
	counter.tooltip_text = "It has several pieces. Show the next."
	counter.focus_mode = Control.FOCUS_NONE
	counter.add_theme_font_size_override(&"font_size", _small_font_size() - 2)
	for state: StringName in [&"normal", &"hover", &"pressed"]:
		counter.add_theme_stylebox_override(state, _small_box(_color(&"base_color", 0.85)))
	counter.pressed.connect(pressed.emit.bind(&"show_next", slot))
	_picture.add_child(counter)


func _draw_picture() -> void:
	var side: float = _picture.size.x
	var middle: Vector2 = _picture.size / 2.0
	var across: Vector2 = Vector2(side, side / 2.0 if slot.is_isometric else side)
	if _texture != null:
		_picture.draw_rect(Rect2(Vector2.ZERO, _picture.size), BACKDROP)
		var drawn: Vector2 = (
			_texture.get_size() * side / maxi(_texture.get_width(), _texture.get_height())
		)
		_picture.draw_set_transform(
			middle, _turns * PI / 2.0, Vector2(-1.0 if slot.mirrored else 1.0, 1.0)
		)
		_picture.draw_texture_rect(_texture, Rect2(-drawn / 2.0, drawn), false)
		_picture.draw_set_transform(Vector2.ZERO)
		if slot.is_isometric and not slot.has_front():
			middle.y -= maxf(drawn.y - across.y, 0.0) / 2.0
	var basis: Transform2D = Transform2D(Vector2(across.x, 0.0), Vector2(0.0, across.y), middle)
	if slot.is_isometric:
		basis = Transform2D(across / 2.0, Vector2(-across.x, across.y) / 2.0, middle)
	if _texture == null:
		_draw_empty(basis)
	for index: int in 4:
		if slot.marks() >> index & 1:
			var out: Vector2 = SIDES[index]
			var along: Vector2 = out.orthogonal() * 0.11
			var mark: PackedVector2Array = [out * 0.36 - along, out * 0.5, out * 0.36 + along]
			_picture.draw_colored_polygon(basis * mark, MARK_COLOR)


## A faint sketch of the shape that is wanted. `basis` places a cell whose side is 1.
func _draw_empty(basis: Transform2D) -> void:
	var wanted: int = slot.marks()
	_picture.draw_set_transform_matrix(basis)
	_picture.draw_rect(Rect2(-0.5, -0.5, 1.0, 1.0), _color(&"font_color", 0.05))
	var parts: Array[Vector2] = []
	for index: int in 8:
		if wanted >> index & 1:
			parts.append(SIDES[index] if index < 4 else SIDES[index - 4] + SIDES[(index + 1) % 4])
	for part: Vector2 in parts + [Vector2.ZERO] if wanted else []:
		_picture.draw_rect(
			Rect2((part - Vector2(0.5, 0.5)) / 3.0, Vector2.ONE / 3.0), _color(&"font_color", 0.12)
		)
	_picture.draw_set_transform(Vector2.ZERO)
	var font_size: int = _small_font_size()
	var start: Vector2 = Vector2(0.0, basis.origin.y + font_size / 3.0)
	var font: Font = get_theme_default_font()
	var text: String = "add" if slot.list == &"ground_floors" and slot.type == "" else "empty"
	_picture.draw_string(
		font,
		start,
		text,
		HORIZONTAL_ALIGNMENT_CENTER,
		_picture.size.x,
		font_size,
		_color(&"font_color", 0.7)
	)


func _small_box(color: Color) -> StyleBoxFlat:
	var box: StyleBoxFlat = StyleBoxFlat.new()
	box.bg_color = color
	box.set_corner_radius_all(3)
	box.set_content_margin_all(2.0)
	return box


func _small_font_size() -> int:
	return roundi(12.0 * EditorInterface.get_editor_scale())


func _color(color: StringName, alpha: float) -> Color:
	return Color(EditorInterface.get_editor_theme().get_color(color, &"Editor"), alpha)
