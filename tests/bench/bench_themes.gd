extends "res://tests/harness/bench_case.gd"

const Kit = preload("res://tests/engine/support/themes_kit.gd")


func bench_paint_tile_map():
	var layout := Kit.generator({"city_width": 256, "city_height": 256}).generate()
	var roads := Kit.cells(layout, CityLayout.CELL_ROAD)
	var tiles := Kit.tile_set(range(16))
	# Each run gets an empty layer and a theme that has not been read yet.
	var paint := func():
		layout.paint_tile_map(Kit.layer(self, tiles), CityTheme.from_terrain(tiles, 0, 0))
	var ours := best_ms(paint)
	var godots := best_ms(func(): Kit.layer(self, tiles).set_cells_terrain_connect(roads, 0, 0), 3)
	var detail := "%.1f ms against %.0f ms" % [ours, godots]
	report_at_least("paint_tile_map, 256×256", godots / ours, 50, "× faster", detail)
