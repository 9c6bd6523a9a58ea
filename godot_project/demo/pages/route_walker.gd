extends Node2D
## A figure seen from above that steps from cell to cell. It is drawn one unit wide.

const COAT: Color = Color("2f4fa8")
const CAP: Color = Color("e5483f")
const PEAK: Color = Color("fff4e0")
const SHADOW: Color = Color(0.0, 0.0, 0.0, 0.3)
## Circles get too few corners at a radius below one, so the figure is drawn large and scaled down.
const UNITS: float = 64.0

var facing: Vector2i = Vector2i.RIGHT:
	set(value):
		facing = value
		queue_redraw()


func _draw() -> void:
	draw_set_transform(Vector2.ZERO, Vector2(facing).angle(), Vector2.ONE / UNITS)
	draw_circle(Vector2.ZERO, 29.0, SHADOW)
	for shoulder: float in [-15.0, 0.0, 15.0]:
		draw_circle(Vector2(-3.0, shoulder), 13.0, COAT)
	draw_circle(Vector2(12.0, 0.0), 12.0, PEAK)
	draw_circle(Vector2.ZERO, 16.0, CAP)
	draw_circle(Vector2.ZERO, 3.0, PEAK)
