## What must hold of any result, worked out slowly from the layout's flat arrays.

## The first broken guarantee of a layout that the generator has just made, or "".
static func broken(generator, layout) -> String:
	var size = layout.get_size()
	var cells = layout.get_cells()
	var holds = {
		"one cell for each place": cells.size() == size.x * size.y,
		"saving loses nothing":
		CityLayout.from_bytes(layout.to_bytes()).get_hash() == layout.get_hash(),
		"the cluster count":
		layout.get_cluster_count() == _pieces(cells, size.x, CityLayout.CELL_BLOCK),
	}
	if generator is CityGenerator:
		holds["one road network"] = _pieces(cells, size.x, CityLayout.CELL_ROAD) == 1
		holds["all passable cells connect"] = _pieces(layout.get_passable(), size.x, 1) == 1
		holds["single roads"] = generator.allow_double_roads or not _has_road_square(cells, size.x)
		holds["buildings stand apart, on blocks"] = _buildings_fit(layout, cells)
	for guarantee in holds:
		if not holds[guarantee]:
			return guarantee
	return ""


static func _pieces(original: PackedByteArray, width: int, kind: int) -> int:
	var cells := original.duplicate()
	var count := 0
	var start := cells.find(kind)
	while start >= 0:
		count += 1
		var open: Array[int] = [start]
		while open:
			var at: int = open.pop_back()
			if at >= 0 and at < cells.size() and cells[at] == kind:
				cells[at] = 255
				open.append(at - width)
				open.append(at + width)
				open.append(at - 1 if at % width > 0 else -1)
				open.append(at + 1 if at % width < width - 1 else -1)
		start = cells.find(kind, start)
	return count


static func _has_road_square(cells: PackedByteArray, width: int) -> bool:
	for at in cells.size() - width:
		if at % width < width - 1 and cells[at] == CityLayout.CELL_ROAD:
			if cells[at + 1] + cells[at + width] + cells[at + width + 1] == 0:
				return true
	return false


static func _buildings_fit(layout, cells: PackedByteArray) -> bool:
	var free := cells.duplicate()
	var map := Rect2i(Vector2i.ZERO, layout.get_size())
	for index in layout.get_building_count():
		var rect: Rect2i = layout.get_building(index).rect
		if not map.encloses(rect):
			return false
		for y in range(rect.position.y, rect.end.y):
			for x in range(rect.position.x, rect.end.x):
				if free[y * map.size.x + x] != CityLayout.CELL_BLOCK:
					return false
				free[y * map.size.x + x] = 255
	return true
