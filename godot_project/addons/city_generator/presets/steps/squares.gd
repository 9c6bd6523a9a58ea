@tool
extends CityStep
## Digs a well on each square. A cobbled one gets stalls, and any other becomes a green.


func _apply(layout: CityLayout, edit: CityEdit, rng: RandomNumberGenerator) -> void:
	var clusters: PackedInt32Array = layout.get_clusters()
	var width: int = layout.get_size().x
	var seen: Dictionary = {0: true}
	for index: int in clusters.size():
		var corner: Vector2i = Vector2i(index % width, floori(float(index) / width))
		if not seen.has(clusters[index]) and layout.get_ground_name(corner) == &"plaza":
			_furnish(layout, edit, rng, _square_from(layout, corner))
		seen[clusters[index]] = true


func _furnish(
	layout: CityLayout, edit: CityEdit, rng: RandomNumberGenerator, square: Rect2i
) -> void:
	var middle: Vector2 = Rect2(square).get_center()
	var street: Array[Vector2i] = [square.position - Vector2i.ONE, square.end]
	var is_in_town: bool = street.any(
		func(cell: Vector2i) -> bool: return layout.get_ground_name(cell) == &"cobbles"
	)
	edit.remove_props(square)
	edit.add_prop(&"well", middle)
	for index: int in 6 if is_in_town else 2:
		var way: Vector2 = Vector2.from_angle(
			index * (1.05 if is_in_town else 2.6) + rng.randf() * 0.4
		)
		edit.add_prop(
			&"stall" if is_in_town else &"tree", middle + way * Vector2(square.size) * 0.33
		)
	if not is_in_town:
		var cells: Array[Vector2i] = []
		for y: int in range(square.position.y, square.end.y):
			for x: int in range(square.position.x, square.end.x):
				cells.append(Vector2i(x, y))
		edit.set_ground(cells, &"park")


func _square_from(layout: CityLayout, corner: Vector2i) -> Rect2i:
	var size: Vector2i = Vector2i.ONE
	while layout.get_ground_name(corner + Vector2i(size.x, 0)) == &"plaza":
		size.x += 1
	while layout.get_ground_name(corner + Vector2i(0, size.y)) == &"plaza":
		size.y += 1
	return Rect2i(corner, size)
