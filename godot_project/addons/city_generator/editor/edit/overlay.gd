@tool
extends RefCounted
## Draws the locked areas and the cursor over an editor view.

const View := preload("view.gd")
const ALLOWED: Color = Color(0.35, 1.0, 0.45)
const REFUSED: Color = Color(1.0, 0.3, 0.25)
const LOCKED: Color = Color(1.0, 0.8, 0.15)
const NOTE_WIDTH: float = 340.0


static func draw_cells(canvas: Control, view: View, cells: Rect2i, color: Color) -> void:
	var outline: PackedVector2Array = view.outline(cells)
	if outline.size() < 3:
		return
	# Triangles, since a polygon that is seen edge on cannot be triangulated and logs an error.
	for corner: int in range(2, outline.size()):
		var triangle: PackedVector2Array = [outline[0], outline[corner - 1], outline[corner]]
		canvas.draw_primitive(triangle, [Color(color, 0.3)], [])
	outline.append(outline[0])
	var width: float = 2.0 * EditorInterface.get_editor_scale()
	canvas.draw_polyline(outline, Color(0.0, 0.0, 0.0, 0.7), 2.0 * width, true)
	canvas.draw_polyline(outline, color, width, true)


## A note beside the pointer, kept inside the view.
static func draw_note(canvas: Control, pointer: Vector2, text: String, color: Color) -> void:
	var scale: float = EditorInterface.get_editor_scale()
	var font: Font = canvas.get_theme_font(&"font", &"Label")
	var font_size: int = canvas.get_theme_font_size(&"font_size", &"Label")
	var width: float = NOTE_WIDTH * scale
	var size: Vector2 = font.get_multiline_string_size(
		text, HORIZONTAL_ALIGNMENT_LEFT, width, font_size
	)
	var margin: float = 6.0 * scale
	var corner: Vector2 = (pointer + Vector2.ONE * 4.0 * margin).min(
		canvas.size - size - Vector2.ONE * margin
	)
	canvas.draw_rect(Rect2(corner, size).grow(margin), Color(0.08, 0.08, 0.1, 0.9))
	var baseline: Vector2 = corner + Vector2(0.0, font.get_ascent(font_size))
	canvas.draw_multiline_string(
		font, baseline, text, HORIZONTAL_ALIGNMENT_LEFT, width, font_size, -1, color.lightened(0.5)
	)
