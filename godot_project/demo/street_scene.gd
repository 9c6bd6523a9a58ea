extends Node3D
## A town at real size under a sky, with a walker in it.

const StreetSky := preload("res://demo/street_sky.gd")
const Walker := preload("res://addons/city_generator/example/first_person.gd")

const THEME_PATH: String = "res://addons/city_generator/themes/street_3d.tres"
const METRES_PER_CELL: float = 10.0
const FIELDS: Color = Color("5f7f3c")

## From 0 by day to 1 at night.
var night: float = 0.0:
	set(value):
		night = value
		map.night = smoothstep(0.15, 0.6, value)
		sky.night = value
var map: CityMap3D = CityMap3D.new()
var sky: StreetSky = StreetSky.new()
var walker: Walker = Walker.new()

var _fields: Node3D = Node3D.new()


func _init() -> void:
	map.city_theme = load(THEME_PATH)
	map.world_scale = METRES_PER_CELL
	map.collision_enabled = true
	map.collision_mode = CityMap3D.COLLISION_SHAPES
	map.interior_enabled = true
	map.interior_target = walker
	walker.map = map
	map.layout_ready.connect(_surround.unbind(1))
	for node: Node in [map, sky, walker, _fields]:
		add_child(node)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


## Connect the `gui_input` of the picture to this.
func capture_mouse_on_click(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click != null and click.pressed and click.device != InputEvent.DEVICE_ID_EMULATION:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


## Land from the edge of the map to the horizon. Under the map, it would hide a river.
func _surround() -> void:
	for old: Node in _fields.get_children():
		old.free()
	var bounds: AABB = map.get_bounds()
	var land: PlaneMesh = PlaneMesh.new()
	var grass: StandardMaterial3D = StandardMaterial3D.new()
	grass.albedo_color = FIELDS
	grass.metallic_specular = 0.0
	land.material = grass
	land.size = Vector2.ONE * 6000.0
	for side: Vector3 in [Vector3.FORWARD, Vector3.RIGHT, Vector3.BACK, Vector3.LEFT]:
		var field: MeshInstance3D = MeshInstance3D.new()
		var towards_corner: Vector3 = side.cross(Vector3.UP)
		var reach: Vector3 = Vector3.ONE * land.size.x / 2.0
		field.mesh = land
		field.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		field.position = bounds.get_center() + side * (bounds.size / 2.0 + reach)
		field.position += towards_corner * (bounds.size / 2.0 - reach)
		field.position.y = -0.05
		_fields.add_child(field)
