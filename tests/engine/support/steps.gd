@tool
extends CityStep
## Marks the middle of a map, and then does whatever the test wants.

@export var ground = "mud"

var extra = Callable()


func _apply(layout, edit, rng):
	edit.set_ground([layout.get_size() / 2], ground)
	edit.add_prop("well", Vector2(3 + rng.randf(), 3))
	if extra.is_valid():
		extra.call(layout, edit)
