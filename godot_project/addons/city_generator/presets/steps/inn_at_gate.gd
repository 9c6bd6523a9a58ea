@tool
extends CityStep
## Makes an inn of the house that is nearest to each gate.

## How far from a gate an inn may be, in cells.
@export var reach: int = 4


func _apply(layout: CityLayout, edit: CityEdit, _rng: RandomNumberGenerator) -> void:
	for gate: Vector2i in layout.get_gates():
		var nearest: Vector2i = Vector2i.MAX
		for y: int in range(-reach, reach + 1):
			for x: int in range(-reach, reach + 1):
				var step: Vector2i = Vector2i(x, y)
				var is_nearer: bool = nearest == Vector2i.MAX or step.length() < nearest.length()
				if is_nearer and _is_house(layout, gate + step):
					nearest = step
		if nearest != Vector2i.MAX:
			edit.set_building(gate + nearest, {"type": &"inn", "floors": 2})


func _is_house(layout: CityLayout, cell: Vector2i) -> bool:
	var is_inside: bool = Rect2i(Vector2i.ZERO, layout.get_size()).has_point(cell)
	return is_inside and layout.get_ground_name(cell) in [&"townhouse", &"cottage"]
