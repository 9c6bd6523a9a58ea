extends CharacterBody3D
## A person of 1.8 m, seen from their own eyes. The origin is between the feet, and -Z is ahead.
##
## WASD or the arrows walk, Shift runs and Space jumps. The mouse looks round while it is captured,
## or while a button is held. To steer it from a script, turn off `reads_input` and set `stick`.
## If `map` is set, E climbs down or up a manhole.

const HEIGHT: float = 1.8
const EYE_HEIGHT: float = 1.68
const RADIUS: float = 0.3
const GRAVITY: float = 14.0
const JUMP_SPEED: float = 4.8
const RADIANS_PER_PIXEL: float = 0.003

## In metres a second.
var walk_speed: float = 4.0
var run_speed: float = 9.0
var climb_speed: float = 2.5
var map: CityMap3D
var reads_input: bool = true
## Turn this off if `stick` has the arrow keys in it already.
var reads_arrows: bool = true
## Where to walk: x is to the right, and -y is ahead. It is added to the keys.
var stick: Vector2 = Vector2.ZERO
var camera: Camera3D = Camera3D.new()

## The places that are left of a climb.
var _climb: PackedVector3Array = []


func _init() -> void:
	camera.position.y = EYE_HEIGHT
	camera.near = 0.15
	camera.fov = 65.0
	add_child(camera)
	# The round foot meets a kerb at a steep angle, and must still take it for a floor.
	floor_max_angle = deg_to_rad(58.0)
	floor_snap_length = 0.35


func _ready() -> void:
	if get_shape_owners().is_empty():
		var shape: CollisionShape3D = CollisionShape3D.new()
		shape.shape = CapsuleShape3D.new()
		shape.shape.radius = RADIUS
		shape.shape.height = HEIGHT
		shape.position.y = HEIGHT / 2.0
		add_child(shape)


func _physics_process(delta: float) -> void:
	if is_climbing():
		# The street stays solid, so a climber moves without collision.
		global_position = global_position.move_toward(_climb[0], climb_speed * delta)
		if global_position.is_equal_approx(_climb[0]):
			_climb.remove_at(0)
		return
	var keys: Vector2 = arrow_keys() if reads_input and reads_arrows else Vector2.ZERO
	var wish: Vector2 = (stick + keys).limit_length()
	var speed: float = run_speed if _is_held(KEY_SHIFT) else walk_speed
	var fall: float = velocity.y - GRAVITY * delta
	if is_on_floor():
		fall = JUMP_SPEED if _is_held(KEY_SPACE) else 0.0
	velocity = global_basis * Vector3(wish.x, 0, wish.y) * speed + Vector3.UP * fall
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	var key: InputEventKey = event as InputEventKey
	if reads_input and key and key.pressed and key.physical_keycode == KEY_E:
		take_ladder()
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	if motion == null or not reads_input or motion.device == InputEvent.DEVICE_ID_EMULATION:
		return
	if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED or motion.button_mask != 0:
		look(motion.relative)


## WASD and the arrow keys, with -y for up.
static func arrow_keys() -> Vector2:
	var held: Callable = func(arrow: Key, letter: Key) -> float:
		return float(Input.is_physical_key_pressed(arrow) or Input.is_physical_key_pressed(letter))
	return Vector2(
		held.call(KEY_RIGHT, KEY_D) - held.call(KEY_LEFT, KEY_A),
		held.call(KEY_DOWN, KEY_S) - held.call(KEY_UP, KEY_W)
	)


## Turns the body and tilts the head, as a mouse or a finger that moved so far would.
func look(pixels: Vector2) -> void:
	rotate_y(-pixels.x * RADIANS_PER_PIXEL)
	camera.rotation.x = clampf(camera.rotation.x - pixels.y * RADIANS_PER_PIXEL, -1.5, 1.5)


## Turns towards a global position.
func face(target: Vector3) -> void:
	global_rotation.y = atan2(global_position.x - target.x, global_position.z - target.z)


## Stands at a global position, at rest.
func place(feet: Vector3) -> void:
	global_position = feet
	velocity = Vector3.ZERO
	_climb.clear()


func is_at_ladder() -> bool:
	return map != null and not map.get_ladder_near(global_position).is_empty()


func is_climbing() -> bool:
	return not _climb.is_empty()


## Starts to climb to the far end of the ladder within reach. False if there is none.
func take_ladder() -> bool:
	if is_climbing() or not is_at_ladder():
		return false
	_climb = map.get_ladder_near(global_position)
	if global_position.distance_to(_climb[1]) < global_position.distance_to(_climb[0]):
		_climb.reverse()
	# A little above the floor, which may be higher than the ladder's end.
	_climb[1] += Vector3.UP * 0.2
	velocity = Vector3.ZERO
	# The rungs are on the north side.
	face(global_position - map.global_basis.z)
	return true


func _is_held(key: Key) -> bool:
	return reads_input and Input.is_physical_key_pressed(key)
