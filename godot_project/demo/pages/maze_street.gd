extends "res://demo/street_scene.gd"
## The maze game in first person. A beam of light marks the goal.

const DUSK: float = 0.55

var _beam: Node3D = new_beam()


func _init() -> void:
	super()
	night = DUSK
	walker.reads_arrows = false
	walker.walk_speed = 8.0
	walker.run_speed = 18.0
	walker.climb_speed = 5.0
	add_child(_beam)


## Shows `city`, and puts the walker on a cell of its streets.
func enter(city: CityLayout, cell: Vector2i) -> void:
	map.show_layout(city)
	walker.place(map.cell_to_world(cell) + Vector3.UP * 0.2)
	# Along a street, and not at a wall.
	for step: Vector2i in [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]:
		if city.is_passable(cell + step):
			walker.face(map.cell_to_world(cell + step))
	_beam.position = map.cell_to_world(city.get_maze_goal())


## Where the walker stands, in cells.
func point() -> Vector2:
	return Vector2(walker.position.x, walker.position.z) / METRES_PER_CELL


func is_underground() -> bool:
	return walker.position.y < -1.0
