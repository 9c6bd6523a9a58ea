extends "res://tests/harness/bench_case.gd"

const SIDE = 1024


func _generator(side: int, maze: CityMazeSettings) -> CityGenerator:
	var generator = CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = 1
	generator.maze = maze
	return generator


## What a maze adds to the time of its streets.
func _stage_ms(side: int) -> float:
	var with_maze = _generator(side, CityMazeSettings.new())
	var without = _generator(side, null)
	var ms = best_ms_of_both(with_maze.generate, without.generate)
	return ms[0] - ms[1]


func bench_maze_stage():
	var plain = _generator(SIDE, null)
	var with_clusters = func(): return plain.generate().get_clusters()
	var streets = best_ms(with_clusters, 20)
	var stage = _stage_ms(SIDE)
	streets = minf(streets, best_ms(with_clusters, 20))
	var detail = "%.1f ms against %.1f ms" % [stage, streets]
	report_at_most("Maze stage against streets with clusters", stage / streets, 6, "×", detail)


func bench_maze_growth():
	report_growth("Maze stage", _stage_ms, fill_bytes)
