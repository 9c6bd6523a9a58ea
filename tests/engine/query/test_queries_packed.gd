extends "res://tests/harness/test_case.gd"
## The packed forms hold what the dictionaries do.

var maze: CityLayout = load("res://addons/city_generator/presets/zombie.tres").generate()


func pair(numbers: PackedInt32Array, index: int) -> Vector2i:
	return Vector2i(numbers[2 * index], numbers[2 * index + 1])


func test_streets():
	var all := maze.get_street_arrays()
	var entry := func(at):
		var bends := range(all.first_bends[at], all.first_bends[at + 1])
		bends = bends.map(func(bend): return pair(all.bends, bend))
		return {"from": all.from[at], "to": all.to[at], "length": all.lengths[at], "bends": bends}
	check(not all.bends.is_empty())
	check_equal(range(all.from.size()).map(entry), maze.get_streets())


func test_walls():
	var all := maze.get_maze_wall_arrays()
	var entry := func(at):
		return {
			"kind": StringName(all.kind_names[all.kinds[at]]),
			"street": Rect2i(pair(all.streets, 2 * at), pair(all.streets, 2 * at + 1)),
			"from": pair(all.from, at),
			"to": pair(all.to, at),
		}
	check(not all.kinds.is_empty())
	check_equal(range(all.kinds.size()).map(entry), maze.get_maze_walls())


func test_barricades():
	var all := maze.get_barricade_arrays()
	var entry := func(at):
		var kind := StringName(all.kind_names[all.kinds[at]])
		return {"kind": kind, "cell": pair(all.cells, at), "facing": pair(all.facings, at)}
	check(not all.kinds.is_empty())
	check_equal(range(all.kinds.size()).map(entry), maze.get_barricades())


func test_a_layout_without_them_has_empty_arrays():
	var empty := CityLayout.new()
	check_equal(empty.get_street_arrays().first_bends, PackedInt32Array([0]))
	check(empty.get_maze_wall_arrays().kinds.is_empty())
	check(empty.get_barricade_arrays().kinds.is_empty())
