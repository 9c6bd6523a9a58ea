extends Node
## A level whose maps have masks and no theme. It prints what an export must not change.


func _ready():
	get_tree().quit()
	for map in get_children():
		var shapes = map.find_children(
			"*", "CollisionShape" + map.get_class().right(2), true, false
		)
		var places = shapes.map(func(shape): return shape.position)
		print(
			(
				"%s: %s, %d shapes, %d"
				% [map.name, map.get_layout().get_hash(), shapes.size(), hash(places)]
			)
		)
	print("end of the game")
