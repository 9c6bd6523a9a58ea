extends RefCounted
## One model and what it means, before a theme turns it into a tile, a sprite or a mesh.

const Art := preload("res://art_source/art.gd")
const Model := preload("res://art_source/model.gd")

var name: StringName
var model: Model
var mask: int = 0
var weight: float = 1.0
## For a ground: what stands on it, one of these on each cell.
var scatter: Array[Model] = []
## For a ground: other grounds that it runs into without an edge.
var joins: PackedStringArray = []
## For a prop: whether it lies on the ground.
var flat: bool = false
## For a landmark: its size in cells.
var cells: Vector2i = Vector2i(2, 2)
## For a vehicle: in cells a second, or 0 for as fast as the road allows.
var top_speed: float = 0.0


func _init(art_name: StringName, art_model: Model, art_mask: int = 0) -> void:
	name = art_name
	model = art_model
	mask = art_mask


func weighing(art_weight: float) -> Art:
	weight = art_weight
	return self


func under(standing: Array[Model]) -> Art:
	scatter = standing
	return self


func covering(width: int, height: int) -> Art:
	cells = Vector2i(width, height)
	return self


func lying() -> Art:
	flat = true
	return self
