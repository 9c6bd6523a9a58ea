extends "res://demo/street_scene.gd"
## The maze game in first person. A beam of light marks the goal.

const GOAL: Color = Color(1.0, 0.8, 0.2, 0.55)
const BEAM_HEIGHT: float = 500.0
const DUSK: float = 0.55

var _beam: MeshInstance3D = MeshInstance3D.new()


func _init() -> void:
	super()
	night = DUSK
	walker.reads_arrows = false
	walker.walk_speed = 8.0
	walker.run_speed = 18.0
	walker.climb_speed = 5.0
	var light: StandardMaterial3D = StandardMaterial3D.new()
	light.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	light.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	light.albedo_color = GOAL
	light.disable_fog = true
	var column: CylinderMesh = CylinderMesh.new()
	column.top_radius = 1.5
	column.bottom_radius = 1.5
	column.height = BEAM_HEIGHT
	column.material = light
	_beam.mesh = column
	add_child(_beam)


## Shows `city`, and puts the walker on a cell of its streets.
func enter(city: CityLayout, cell: Vector2i) -> void:
	map.show_layout(city)
	walker.place(map.cell_to_world(cell) + Vector3.UP * 0.2)
	# Along a street, and not at a wall.
	for step: Vector2i in [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]:
		if city.is_passable(cell + step):
			walker.face(map.cell_to_world(cell + step))
	_beam.position = map.cell_to_world(city.get_maze_goal()) + Vector3.UP * BEAM_HEIGHT / 2.0


## Where the walker stands, in cells.
func point() -> Vector2:
	return Vector2(walker.position.x, walker.position.z) / METRES_PER_CELL


func is_underground() -> bool:
	return walker.position.y < -1.0
