extends CharacterBody2D
## The player of the maze game: a round body that the pad steers, with an arrow towards the goal.

const TouchPad := preload("res://demo/touch_pad.gd")

const CELLS_PER_SECOND: float = 6.0
## In cells.
const RADIUS: float = 0.26
const COAT: Color = Color("ffd23f")
const INK: Color = Color("22252b")

var pad: TouchPad
var goal: Vector2 = Vector2.ZERO
## Enlarges the picture alone, not the body.
var magnification: float = 1.0
var cell_size: float = 1.0:
	set(value):
		cell_size = value
		_circle.radius = RADIUS * value

var _circle: CircleShape2D = CircleShape2D.new()


func _ready() -> void:
	motion_mode = MOTION_MODE_FLOATING
	wall_min_slide_angle = 0.0
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = _circle
	add_child(shape)


func _physics_process(_delta: float) -> void:
	velocity = pad.get_vector() * CELLS_PER_SECOND * cell_size
	move_and_slide()
	queue_redraw()


func _draw() -> void:
	draw_set_transform(
		Vector2.ZERO, position.angle_to_point(goal), Vector2.ONE * _circle.radius * magnification
	)
	draw_circle(Vector2.ZERO, 1.2, INK)
	draw_circle(Vector2.ZERO, 1.0, COAT)
	draw_circle(Vector2.ZERO, 0.5, INK)
	var arrow: PackedVector2Array = [Vector2(2.6, 0), Vector2(1.7, 0.6), Vector2(1.7, -0.6)]
	draw_colored_polygon(Geometry2D.offset_polygon(arrow, 0.18, Geometry2D.JOIN_MITER)[0], INK)
	draw_colored_polygon(arrow, COAT)
