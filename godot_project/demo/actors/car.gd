extends VehicleBody3D
## A small car with a camera that follows it. The origin is on the road, and +Z is ahead.
##
## WASD or the arrows drive, and Space brakes. To steer it from a script, turn off `reads_input` and
## set `stick`.

const CarModel := preload("res://demo/actors/car_model.gd")
const Walker := preload("res://addons/city_generator/example/first_person.gd")

const PULL: float = 3400.0
const BRAKING: float = 45.0
const FULL_LOCK: float = 0.62
const CAMERA_DISTANCE: float = 7.0

## In metres a second.
var top_speed: float = 30.0
var reads_input: bool = true
## Turn this off if `stick` has the arrow keys in it already.
var reads_arrows: bool = true
## x steers to the right, -y drives ahead, and +y brakes and then reverses. It is added to the keys.
var stick: Vector2 = Vector2.ZERO
var camera: Camera3D = Camera3D.new()
var headlights: SpotLight3D = SpotLight3D.new()

var _boom: SpringArm3D = SpringArm3D.new()


func _init(paint: Color = Color("d8432f")) -> void:
	mass = 1100.0
	center_of_mass_mode = CENTER_OF_MASS_MODE_CUSTOM
	center_of_mass = Vector3(0, 0.3, 0)
	linear_damp_mode = DAMP_MODE_REPLACE
	linear_damp = 0.02
	can_sleep = false
	var box: BoxShape3D = BoxShape3D.new()
	box.size = Vector3(1.7, 1.05, 4.0)
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = box
	shape.position.y = 0.9
	add_child(shape)
	add_child(_shown(CarModel.body(paint)))
	for hub: Vector3 in CarModel.HUBS:
		_add_wheel(hub)
	headlights.position = Vector3(0, 0.9, 1.9)
	headlights.rotation = Vector3(-0.08, PI, 0)
	headlights.spot_range = 45.0
	headlights.spot_angle = 36.0
	headlights.spot_attenuation = 0.4
	headlights.light_color = Color("fff0d0")
	headlights.light_energy = 6.0
	headlights.visible = false
	add_child(headlights)
	_boom.top_level = true
	_boom.spring_length = CAMERA_DISTANCE
	_boom.margin = 0.4
	_boom.add_excluded_object(get_rid())
	camera.near = 0.3
	camera.fov = 62.0
	_boom.add_child(camera)
	add_child(_boom)


func _physics_process(delta: float) -> void:
	var wish: Vector2 = (
		stick + (Walker.arrow_keys() if reads_input and reads_arrows else Vector2.ZERO)
	)
	var pedal: float = clampf(-wish.y, -1.0, 1.0)
	var ahead: float = speed()
	var is_braking: bool = pedal * ahead < -0.5
	is_braking = is_braking or (reads_input and Input.is_physical_key_pressed(KEY_SPACE))
	var is_fast_enough: bool = ahead > top_speed or -ahead > top_speed / 4.0
	engine_force = 0.0 if is_braking or is_fast_enough else pedal * PULL
	brake = BRAKING if is_braking else (BRAKING / 8.0 if pedal == 0.0 else 0.0)
	# Less lock at speed, or the car would spin.
	var lock: float = FULL_LOCK / (1.0 + ahead * ahead / 160.0)
	steering = move_toward(steering, -clampf(wish.x, -1.0, 1.0) * lock, 2.5 * delta)
	_follow(minf(1.0, 4.0 * delta))


## In metres a second. It is negative in reverse.
func speed() -> float:
	return linear_velocity.dot(global_basis.z)


## Stands at a global position, at rest, and looks towards another.
func place(ground: Vector3, target: Vector3) -> void:
	var heading: float = atan2(target.x - ground.x, target.z - ground.z)
	global_transform = Transform3D(Basis(Vector3.UP, heading), ground + Vector3.UP * 0.1)
	# Otherwise a physics step that comes before the next frame puts the body back where it was.
	force_update_transform()
	linear_velocity = Vector3.ZERO
	angular_velocity = Vector3.ZERO
	_follow(1.0)


func _follow(share: float) -> void:
	var behind: float = atan2(-global_basis.z.x, -global_basis.z.z)
	_boom.global_position = global_position + Vector3.UP * 1.9
	_boom.rotation = Vector3(-0.12, lerp_angle(_boom.rotation.y, behind, share), 0)


func _add_wheel(hub: Vector3) -> void:
	var wheel: VehicleWheel3D = VehicleWheel3D.new()
	wheel.wheel_radius = CarModel.WHEEL_RADIUS
	wheel.wheel_rest_length = 0.2
	wheel.position = hub + Vector3.UP * 0.15
	wheel.suspension_stiffness = 50.0
	wheel.suspension_max_force = 20000.0
	wheel.damping_compression = 2.4
	wheel.damping_relaxation = 3.2
	wheel.wheel_friction_slip = 2.6
	wheel.use_as_steering = hub.z > 0.0
	wheel.use_as_traction = hub.z < 0.0
	wheel.add_child(_shown(CarModel.wheel()))
	add_child(wheel)


func _shown(mesh: Mesh) -> MeshInstance3D:
	var node: MeshInstance3D = MeshInstance3D.new()
	node.mesh = mesh
	return node
