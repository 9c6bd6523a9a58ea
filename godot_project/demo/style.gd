extends RefCounted
## The look of the demo's interface.

const STAGE: Color = Color("141821")
const BAR: Color = Color("1b202c")
const PANEL: Color = Color("232937")
const FIELD: Color = Color("323a4d")
const HOVER: Color = Color("414b63")
const ACCENT: Color = Color("ffc857")
const TEXT: Color = Color("e8ebf2")
const MUTED: Color = Color("98a2b8")
const ERROR: Color = Color("ff8a80")


static func create_theme() -> Theme:
	var theme: Theme = Theme.new()
	theme.default_font_size = 14
	theme.set_stylebox(&"panel", &"PanelContainer", _box(PANEL, 0, Vector2(14, 10)))
	theme.set_type_variation(&"Bar", &"PanelContainer")
	theme.set_stylebox(&"panel", &"Bar", _box(BAR, 0, Vector2(14, 6)))
	theme.set_stylebox(&"panel", &"PopupMenu", _box(FIELD, 0, Vector2(6, 6)))
	theme.set_stylebox(&"normal", &"LineEdit", _box(STAGE, 5, Vector2(8, 4)))
	theme.set_color(&"font_color", &"Label", TEXT)
	_add_label(theme, &"Title", ACCENT, 18)
	_add_label(theme, &"Heading", ACCENT, 12)
	_add_label(theme, &"Note", MUTED, 13)
	_add_label(theme, &"Problem", ERROR, 13)
	_style_buttons(theme)
	theme.set_stylebox(&"slider", &"HSlider", _box(STAGE, 2, Vector2(0, 2)))
	theme.set_stylebox(&"grabber_area", &"HSlider", _box(ACCENT.darkened(0.15), 2, Vector2(0, 2)))
	theme.set_stylebox(&"grabber_area_highlight", &"HSlider", _box(ACCENT, 2, Vector2(0, 2)))
	return theme


static func _style_buttons(theme: Theme) -> void:
	var fills: Dictionary = {&"normal": FIELD, &"hover": HOVER, &"pressed": HOVER, &"disabled": BAR}
	theme.set_type_variation(&"Tab", &"Button")
	for state: StringName in fills:
		theme.set_stylebox(state, &"Button", _box(fills[state], 5, Vector2(10, 4)))
		theme.set_stylebox(state, &"OptionButton", _box(fills[state], 5, Vector2(10, 4)))
		theme.set_stylebox(state, &"CheckButton", StyleBoxEmpty.new())
	theme.set_stylebox(&"hover_pressed", &"CheckButton", StyleBoxEmpty.new())
	theme.set_stylebox(&"normal", &"Tab", _box(BAR, 5, Vector2(11, 5)))
	theme.set_stylebox(&"hover", &"Tab", _box(FIELD, 5, Vector2(11, 5)))
	theme.set_stylebox(&"pressed", &"Tab", _box(ACCENT, 5, Vector2(11, 5)))
	theme.set_color(&"font_color", &"Button", TEXT)
	theme.set_color(&"font_pressed_color", &"Tab", STAGE)
	theme.set_color(&"font_hover_pressed_color", &"Tab", STAGE)


static func _add_label(theme: Theme, variation: StringName, color: Color, font_size: int) -> void:
	theme.set_type_variation(variation, &"Label")
	theme.set_color(&"font_color", variation, color)
	theme.set_font_size(&"font_size", variation, font_size)


static func _box(color: Color, radius: int, margin: Vector2) -> StyleBoxFlat:
	var box: StyleBoxFlat = StyleBoxFlat.new()
	box.bg_color = color
	box.set_corner_radius_all(radius)
	box.content_margin_left = margin.x
	box.content_margin_right = margin.x
	box.content_margin_top = margin.y
	box.content_margin_bottom = margin.y
	return box
