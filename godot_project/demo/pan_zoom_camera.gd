extends Camera2D
## Drag to pan; turn the wheel or pinch to zoom at the pointer.

## A left click or a tap, at a point of the world.
signal clicked(point: Vector2)
## The pointer has moved to a point of the world.
signal hovered(point: Vector2)

const Fingers := preload("res://demo/fingers.gd")

const WHEEL_STEP: float = 1.15
const CLICK_SLACK: float = 5.0
const MARGIN: float = 0.95

## The buttons that pan. A page that paints with the left one takes it out, and then it takes
## two fingers to pan.
var pan_buttons: int = MOUSE_BUTTON_MASK_LEFT | MOUSE_BUTTON_MASK_MIDDLE | MOUSE_BUTTON_MASK_RIGHT
var min_zoom: float = 0.02
var max_zoom: float = 64.0

var _framed: Rect2 = Rect2()
var _dragged: float = 0.0
var _fingers: Fingers = Fingers.new()


func _ready() -> void:
	get_viewport().size_changed.connect(_fit)
	_fingers.dragged.connect(_on_dragged)
	_fingers.pinched.connect(_on_pinched)
	_fingers.tapped.connect(_on_tapped)


func _notification(what: int) -> void:
	if what == NOTIFICATION_DISABLED:
		_fingers.forget()


func _unhandled_input(event: InputEvent) -> void:
	if _fingers.handle(event):
		return
	if event is InputEventMouseButton:
		_on_button(event)
	elif event is InputEventMouseMotion:
		if event.button_mask & pan_buttons:
			_dragged += event.relative.length()
			_pan(-event.relative)
		hovered.emit(to_world(event.position))
	elif event is InputEventMagnifyGesture:
		_zoom_at(event.position, event.factor)
	elif event is InputEventPanGesture:
		_zoom_at(event.position, pow(WHEEL_STEP, -event.delta.y))


## Shows all of `area`, and keeps it so while the window changes, until the user moves the view.
func frame(area: Rect2) -> void:
	_framed = area
	_fit()


func to_world(stage_point: Vector2) -> Vector2:
	return global_position + (stage_point - get_viewport_rect().size / 2.0) / zoom


func is_pinching() -> bool:
	return _fingers.is_pinching


## Whether a brush should paint at this event. A finger that has just come down does not paint
## yet, since it may be the first of a pinch.
func is_stroke(event: InputEventMouse) -> bool:
	if is_pinching():
		return false
	if Fingers.is_emulated(event):
		return not event.is_pressed()
	return event.button_mask & (MOUSE_BUTTON_MASK_LEFT | MOUSE_BUTTON_MASK_RIGHT) != 0


func _on_dragged(pixels: Vector2) -> void:
	if pan_buttons & MOUSE_BUTTON_MASK_LEFT:
		_pan(-pixels)


func _on_pinched(middle: Vector2, pixels: Vector2, factor: float) -> void:
	_pan(-pixels)
	_zoom_at(middle, factor)


func _on_tapped(stage_point: Vector2) -> void:
	hovered.emit(to_world(stage_point))
	clicked.emit(to_world(stage_point))


func _on_button(event: InputEventMouseButton) -> void:
	if event.button_index == MOUSE_BUTTON_LEFT:
		if event.pressed:
			_dragged = 0.0
		elif _dragged < CLICK_SLACK:
			clicked.emit(to_world(event.position))
	elif event.pressed and event.button_index == MOUSE_BUTTON_WHEEL_UP:
		_zoom_at(event.position, WHEEL_STEP)
	elif event.pressed and event.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		_zoom_at(event.position, 1.0 / WHEEL_STEP)


func _pan(pixels: Vector2) -> void:
	_framed = Rect2()
	global_position += pixels / zoom


func _zoom_at(stage_point: Vector2, factor: float) -> void:
	var anchor: Vector2 = to_world(stage_point)
	zoom = Vector2.ONE * clampf(zoom.x * factor, min_zoom, max_zoom)
	_pan((anchor - to_world(stage_point)) * zoom)


func _fit() -> void:
	if _framed.has_area() and is_inside_tree():
		var room: Vector2 = get_viewport_rect().size / _framed.size
		zoom = Vector2.ONE * clampf(minf(room.x, room.y) * MARGIN, min_zoom, max_zoom)
		global_position = _framed.get_center()
