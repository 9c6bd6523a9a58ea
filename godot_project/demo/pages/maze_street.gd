extends "res://demo/street_scene.gd"
## The maze game in first person. Beams of light mark the goal, and in the sewer the manholes.

const GOAL: Color = Color(1.0, 0.8, 0.2, 0.55)
const DAYLIGHT: Color = Color(0.8, 0.9, 1.0, 0.4)
const DUSK: float = 0.55

var _beams: Node3D = Node3D.new()
var _torch: OmniLight3D = OmniLight3D.new()


## The map keeps `COLLISION_CELLS`, since a player who could cross yards would get round barricades.
func _init() -> void:
	super()
	add_child(_beams)
	walker.reads_arrows = false
	walker.walk_speed = 8.0
	walker.run_speed = 18.0
	_torch.omni_range = 30.0
	_torch.omni_attenuation = 0.6
	_torch.light_energy = 2.5
	_torch.light_color = Color("ffe2b8")
	walker.camera.add_child(_torch)


## Shows `layout`, which is the city or its sewer, and puts the walker on a point of it.
func enter(city: CityLayout, layout: CityLayout, point: Vector2) -> void:
	var is_below: bool = layout != city
	map.show_layout(layout)
	night = 1.0 if is_below else DUSK
	sky.sun.visible = not is_below
	_torch.visible = is_below
	walker.place(map.point_to_world(point))
	# Along a street, and not at a wall.
	for step: Vector2i in [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]:
		if layout.is_passable(Vector2i(point) + step):
			walker.face(map.point_to_world(point + Vector2(step)))
	for old: Node in _beams.get_children():
		old.free()
	if is_below:
		for manhole: Vector2i in city.get_manholes():
			_add_beam(manhole, 0.6, 4.0, DAYLIGHT)
	else:
		_add_beam(city.get_maze_goal(), 1.5, 500.0, GOAL)


## Where the walker stands, in cells.
func point() -> Vector2:
	return Vector2(walker.position.x, walker.position.z) / METRES_PER_CELL


func _add_beam(cell: Vector2i, radius: float, height: float, color: Color) -> void:
	var light: StandardMaterial3D = StandardMaterial3D.new()
	light.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	light.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	light.albedo_color = color
	light.disable_fog = true
	var column: CylinderMesh = CylinderMesh.new()
	column.top_radius = radius
	column.bottom_radius = radius
	column.height = height
	column.radial_segments = 12
	column.material = light
	var beam: MeshInstance3D = MeshInstance3D.new()
	beam.mesh = column
	beam.position = map.cell_to_world(cell) + Vector3.UP * height / 2.0
	_beams.add_child(beam)
