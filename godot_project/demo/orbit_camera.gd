extends Camera3D
## Drag to orbit, drag with the right or middle button to pan, turn the wheel to zoom.
## On a touch screen one finger orbits, and two fingers pan and zoom.

## A left click or a tap, as a ray into the world.
signal clicked(origin: Vector3, direction: Vector3)

const Fingers := preload("res://demo/fingers.gd")

const WHEEL_STEP: float = 1.12
const CLICK_SLACK: float = 5.0
const RADIANS_PER_PIXEL: float = 0.006

## The point looked at.
var target: Vector3 = Vector3.ZERO
var distance: float = 40.0
var yaw: float = 0.6
## Radians above the horizon.
var pitch: float = 0.65

var _dragged: float = 0.0
var _fingers: Fingers = Fingers.new()


func _init() -> void:
	fov = 35.0
	_fingers.dragged.connect(_orbit)
	_fingers.pinched.connect(_on_pinched)
	_fingers.tapped.connect(_click)


func _notification(what: int) -> void:
	if what == NOTIFICATION_DISABLED:
		_fingers.forget()


func _process(_delta: float) -> void:
	var is_upright: bool = get_viewport().get_visible_rect().size.aspect() < 1.0
	keep_aspect = KEEP_WIDTH if is_upright else KEEP_HEIGHT
	basis = Basis.from_euler(Vector3(-pitch, yaw, 0.0))
	position = target + basis.z * distance
	# Depth precision follows the zoom, or road markings flicker from afar.
	near = distance * 0.05
	far = distance * 10.0 + 200.0


func _unhandled_input(event: InputEvent) -> void:
	if _fingers.handle(event):
		return
	if event is InputEventMouseButton:
		_on_button(event)
	elif event is InputEventMouseMotion:
		_on_motion(event)
	elif event is InputEventMagnifyGesture:
		_zoom(1.0 / event.factor)
	elif event is InputEventPanGesture:
		_zoom(pow(WHEEL_STEP, event.delta.y))


## Looks at the middle of `area` from far enough to see most of it.
func frame(area: AABB) -> void:
	target = Vector3(area.get_center().x, area.position.y, area.get_center().z)
	distance = area.size.length() * 1.1


func _on_button(event: InputEventMouseButton) -> void:
	if event.button_index == MOUSE_BUTTON_LEFT:
		if event.pressed:
			_dragged = 0.0
		elif _dragged < CLICK_SLACK:
			_click(event.position)
	elif event.pressed and event.button_index == MOUSE_BUTTON_WHEEL_UP:
		_zoom(1.0 / WHEEL_STEP)
	elif event.pressed and event.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		_zoom(WHEEL_STEP)


func _on_motion(event: InputEventMouseMotion) -> void:
	if event.button_mask & MOUSE_BUTTON_MASK_LEFT:
		_dragged += event.relative.length()
		_orbit(event.relative)
	elif event.button_mask & (MOUSE_BUTTON_MASK_RIGHT | MOUSE_BUTTON_MASK_MIDDLE):
		_pan(event.relative)


func _on_pinched(_middle: Vector2, pixels: Vector2, factor: float) -> void:
	_pan(pixels)
	_zoom(1.0 / factor)


func _click(point: Vector2) -> void:
	clicked.emit(project_ray_origin(point), project_ray_normal(point))


func _orbit(pixels: Vector2) -> void:
	yaw -= pixels.x * RADIANS_PER_PIXEL
	pitch = clampf(pitch + pixels.y * RADIANS_PER_PIXEL, 0.1, 1.5)


func _pan(pixels: Vector2) -> void:
	var screen: Vector2 = get_viewport().get_visible_rect().size
	var in_view: float = 2.0 * distance * tan(deg_to_rad(fov) / 2.0)
	var moved: Vector2 = pixels * in_view / minf(screen.x, screen.y)
	target -= Vector3(moved.x, 0.0, moved.y / sin(pitch)).rotated(Vector3.UP, yaw)


func _zoom(factor: float) -> void:
	distance = clampf(distance * factor, 2.0, 2000.0)
