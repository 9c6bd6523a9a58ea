## Random edits of a layout, most of them aimed at its roads and buildings so that they take effect.

const Guarantees = preload("guarantees.gd")


## The name and the arguments of a call on an edit of `layout`.
static func next_call(values, layout) -> Array:
	var rng = values.rng
	var size = layout.get_size()
	var cell = layout.get_nearest_road(Vector2i(rng.randi() % size.x, rng.randi() % size.y))
	var step = values.pick([Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT])
	var line = range(rng.randi_range(1, 6)).map(func(index): return cell + step * index)
	var area = Rect2i(cell, Vector2i.ONE).grow(rng.randi_range(0, 16))
	var calls = [
		["add_road", [line]],
		["remove_road", [line]],
		["set_passable", [line, rng.randf() < 0.5]],
		["add_building", [&"inn", Rect2i(cell + step, Vector2i.ONE), 2]],
		["remove_building", [cell + step]],
		["lock", [Rect2i(cell, Vector2i(3, 3))]],
		["regenerate", [area]],
		["populate", [area]],
	]
	var call = values.pick(calls)
	if call[0] in ["regenerate", "populate"]:
		call[1].append(
			values.object("CityTerrainGenerator" if rng.randf() < 0.2 else "CityGenerator")
		)
	return call


## The first guarantee that an edit with `keep_connected` has broken, or "".
static func broken(base, edit) -> String:
	var edited = edit.commit()
	var replayed = base.apply_edit(edit.to_bytes())
	var holds = {
		"the bytes replay it": replayed != null and replayed.get_hash() == edited.get_hash(),
		"no more road networks": _networks(edited) <= maxi(_networks(base), 1),
		"doors face roads": _doors_face_roads(edited),
		"buildings stand apart, on blocks": Guarantees._buildings_fit(edited, edited.get_cells()),
	}
	for guarantee in holds:
		if not holds[guarantee]:
			return guarantee
	return ""


static func _networks(layout) -> int:
	return Guarantees._pieces(layout.get_cells(), layout.get_size().x, CityLayout.CELL_ROAD)


static func _doors_face_roads(layout) -> bool:
	for index in layout.get_building_count():
		var building = layout.get_building(index)
		# A door of a chunk may face a road of the next one, where the cell is -1.
		if (
			building.facing
			and layout.get_cell(building.door + building.facing) > CityLayout.CELL_ROAD
		):
			return false
	return true
