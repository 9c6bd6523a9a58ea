extends "res://tests/harness/bench_case.gd"


func town(side, is_planned, double_roads := false):
	var generator = CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = 1
	generator.allow_double_roads = double_roads
	generator.buildings = CityBuildingSettings.new()
	generator.street_plan = CityStreetPlan.new() if is_planned else null
	return generator


func bench_planned_town():
	for double_roads in [false, true]:
		var row = "A planned 256×256 town against an unplanned one, %s roads"
		row %= "double" if double_roads else "single"
		var towns = [town(256, true, double_roads), town(256, false, double_roads)]
		report_time_at_most(row, towns[0].generate, towns[1].generate, 2)


func bench_river_and_diagonals():
	var planned = town(256, true, true)
	planned.street_plan.diagonal_count = 8
	planned.street_plan.river_width = 8
	planned.bridge_spacing = 32
	var row = "The same with a river, bridges and eight diagonals"
	report_time_at_most(row, planned.generate, town(256, false, true).generate, 2.6)


func bench_planned_growth():
	var ms_at = func(side):
		var generator = town(side, true)
		generator.buildings = null
		return best_ms(func(): return generator.generate().get_clusters())
	report_growth("Planned streets with clusters", ms_at, fill_cells_and_clusters)
