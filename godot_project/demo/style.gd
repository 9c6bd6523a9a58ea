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
	_style_tabs(theme, &"Tab", ACCENT, STAGE)
	_style_tabs(theme, &"PageTab", FIELD, ACCENT)
	theme.set_constant(&"scrollbar_h_separation", &"ScrollContainer", 6)
	theme.set_constant(&"v_separation", &"PopupMenu", row_height() - 16)
	theme.set_stylebox(&"slider", &"HSlider", _box(STAGE, 2, Vector2(0, 2)))
	theme.set_stylebox(&"grabber_area", &"HSlider", _box(ACCENT.darkened(0.15), 2, Vector2(0, 2)))
	theme.set_stylebox(&"grabber_area_highlight", &"HSlider", _box(ACCENT, 2, Vector2(0, 2)))
	return theme


## The least height of a control. A finger needs more than a mouse.
static func row_height() -> int:
	return 36 if DisplayServer.is_touchscreen_available() else 20


static func _style_buttons(theme: Theme) -> void:
	var fills: Dictionary = {&"normal": FIELD, &"hover": HOVER, &"pressed": HOVER, &"disabled": BAR}
	for state: StringName in fills:
		theme.set_stylebox(state, &"Button", _box(fills[state], 5, Vector2(10, 4)))
		theme.set_stylebox(state, &"OptionButton", _box(fills[state], 5, Vector2(10, 4)))
		theme.set_stylebox(state, &"CheckButton", StyleBoxEmpty.new())
	theme.set_stylebox(&"hover_pressed", &"CheckButton", StyleBoxEmpty.new())
	theme.set_color(&"font_color", &"Button", TEXT)


## `fill` and `ink` are the colours of a tab that is chosen.
static func _style_tabs(theme: Theme, variation: StringName, fill: Color, ink: Color) -> void:
	var margin: Vector2 = Vector2(10, maxf(5.0, row_height() / 2.0 - 10.0))
	theme.set_type_variation(variation, &"Button")
	theme.set_stylebox(&"normal", variation, _box(BAR, 5, margin))
	theme.set_stylebox(&"hover", variation, _box(PANEL, 5, margin))
	theme.set_stylebox(&"pressed", variation, _box(fill, 5, margin))
	theme.set_color(&"font_pressed_color", variation, ink)
	theme.set_color(&"font_hover_pressed_color", variation, ink)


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
