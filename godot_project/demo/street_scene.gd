extends Node3D
## A town at real size under a sky, with a walker in it.

const StreetSky := preload("res://demo/street_sky.gd")
const Walker := preload("res://addons/city_generator/example/first_person.gd")

const THEME_PATH: String = "res://addons/city_generator/themes/street_3d.tres"
const METRES_PER_CELL: float = 10.0
const BEAM: Color = Color(1.0, 0.8, 0.2, 0.55)

## From 0 by day to 1 at night.
var night: float = 0.0:
	set(value):
		night = value
		map.night = smoothstep(0.15, 0.6, value)
		sky.night = value
var map: CityMap3D = new_map()
var sky: StreetSky = StreetSky.new()
var walker: Walker = Walker.new()


func _init() -> void:
	map.interior_enabled = true
	map.interior_target = walker
	walker.map = map
	for node: Node in [map, sky, walker]:
		add_child(node)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


## Connect the `gui_input` of the picture to this.
func capture_mouse_on_click(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click != null and click.pressed and click.device != InputEvent.DEVICE_ID_EMULATION:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


static func new_map() -> CityMap3D:
	var solid: CityMap3D = CityMap3D.new()
	solid.city_theme = load(THEME_PATH)
	solid.world_scale = METRES_PER_CELL
	solid.collision_enabled = true
	solid.collision_mode = CityMap3D.COLLISION_SHAPES
	return solid


## A column of light that marks a goal.
static func new_beam() -> Node3D:
	var light: StandardMaterial3D = StandardMaterial3D.new()
	light.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	light.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	light.albedo_color = BEAM
	light.disable_fog = true
	var column: CylinderMesh = CylinderMesh.new()
	column.top_radius = 1.5
	column.bottom_radius = 1.5
	column.height = 500.0
	column.material = light
	var shaft: MeshInstance3D = MeshInstance3D.new()
	shaft.mesh = column
	shaft.position.y = column.height / 2.0
	var beam: Node3D = Node3D.new()
	beam.add_child(shaft)
	return beam
