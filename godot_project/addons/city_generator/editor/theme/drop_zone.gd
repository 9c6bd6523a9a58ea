@tool
extends Panel
## Covers the theme editor while files or a resource are dragged, so that they can land anywhere.

## `art` holds paths or a resource.
signal dropped(art: Array, global_point: Vector2)


func _init() -> void:
	var accent: Color = EditorInterface.get_editor_theme().get_color(&"accent_color", &"Editor")
	var box: StyleBoxFlat = StyleBoxFlat.new()
	box.bg_color = Color(accent, 0.08)
	box.border_color = accent
	box.set_border_width_all(2)
	add_theme_stylebox_override(&"panel", box)
	visible = false


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAG_BEGIN:
		visible = not _art_in(get_viewport().gui_get_drag_data()).is_empty()
	elif what == NOTIFICATION_DRAG_END:
		visible = false


func _can_drop_data(_at: Vector2, data: Variant) -> bool:
	return not _art_in(data).is_empty()


func _drop_data(at: Vector2, data: Variant) -> void:
	dropped.emit(_art_in(data), global_position + at)


func _art_in(data: Variant) -> Array:
	if not data is Dictionary:
		return []
	return [data.resource] if data.get("resource") is Resource else Array(data.get("files", []))
