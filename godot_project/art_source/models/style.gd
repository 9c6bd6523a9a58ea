extends RefCounted
## The parts and colours of one type of building.

const Model := preload("res://art_source/model.gd")
const Shell := preload("res://art_source/models/shell.gd")
const Walls := preload("res://art_source/models/walls.gd")

## Empty for the style of any type that has none of its own.
var types: PackedStringArray
var ground: Model
var upper: Model
var door: Model
## Functions of roofs.gd.
var roofs: Array[Callable] = []
var tints: PackedColorArray = []
var roof_tints: PackedColorArray = []
## The gap between the walls and the edge of the lot.
var margin: float = 0.0
## Whether each cell is a building of its own.
var single_cell: bool = false
## Whether the top-down theme, which stacks no floors, hints at a second one.
var tall: bool = false


func _init(
	names: PackedStringArray, ground_panel: Model, upper_panel: Model, entrance: Model
) -> void:
	types = names
	ground = ground_panel
	upper = upper_panel
	door = entrance


func upper_height() -> float:
	return Walls.GROUND_HEIGHT if upper == ground else Walls.UPPER_HEIGHT


## A whole building of one cell. `choice` picks the roof and the colours.
func assemble(floors: int, choice: int) -> Model:
	var shell: Shell = Shell.new(0, Vector4.ONE * maxf(margin, 0.07))
	var walls: Model = shell.walls(ground)
	var height: float = Walls.GROUND_HEIGHT
	for storey: int in floors - 1:
		walls.add(shell.walls(upper), Model.at(Vector3(0, height, 0)))
		height += upper_height()
	var roof: Model = roofs[choice % roofs.size()].call(shell)
	var model: Model = walls.tinted(tints[choice % tints.size()]).add(door, shell.on_wall(2))
	return model.add(
		roof.tinted(roof_tints[choice % roof_tints.size()]), Model.at(Vector3(0, height, 0))
	)
