extends RefCounted
## Turns touches into the gestures that a camera needs.

## One finger has moved.
signal dragged(pixels: Vector2)
## Two fingers have moved. Their middle has moved by `pixels`, and their distance grew by `factor`.
signal pinched(middle: Vector2, pixels: Vector2, factor: float)
signal tapped(point: Vector2)

const TAP_SLACK: float = 12.0

## From when a second finger comes down until the last one lifts.
var is_pinching: bool = false

var _points: Dictionary = {}
var _travelled: float = 0.0


## Returns whether the event came from a finger. That includes the mouse events which the engine
## or a browser makes up for one.
func handle(event: InputEvent) -> bool:
	if event is InputEventScreenTouch:
		_on_touch(event)
	elif event is InputEventScreenDrag:
		_on_drag(event)
	else:
		return event is InputEventMouse and (is_emulated(event) or not _points.is_empty())
	return true


## For when the fingers will lift unseen.
func forget() -> void:
	_points.clear()
	is_pinching = false


static func is_emulated(event: InputEvent) -> bool:
	return event.device == InputEvent.DEVICE_ID_EMULATION


func _on_touch(event: InputEventScreenTouch) -> void:
	if event.pressed:
		_points[event.index] = event.position
		_travelled = 0.0
		is_pinching = is_pinching or _points.size() > 1
	elif _points.erase(event.index):
		if not is_pinching and not event.canceled and _travelled < TAP_SLACK:
			tapped.emit(event.position)
		is_pinching = is_pinching and not _points.is_empty()


func _on_drag(event: InputEventScreenDrag) -> void:
	if not _points.has(event.index):
		return
	var before: Array = _points.values()
	_points[event.index] = event.position
	var after: Array = _points.values()
	if after.size() > 1:
		var middle: Vector2 = (after[0] + after[1]) / 2.0
		var factor: float = _spread(after) / _spread(before)
		pinched.emit(middle, middle - (before[0] + before[1]) / 2.0, factor)
	elif not is_pinching:
		_travelled += after[0].distance_to(before[0])
		dragged.emit(after[0] - before[0])


func _spread(points: Array) -> float:
	return maxf(points[0].distance_to(points[1]), 1.0)
