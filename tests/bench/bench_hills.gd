extends "res://tests/harness/bench_case.gd"


func town(side, hills, seed_value := 1):
	var generator = CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = seed_value
	generator.buildings = CityBuildingSettings.new()
	generator.hills = hills
	return generator


func steep_height_map():
	var noise = FastNoiseLite.new()
	var hills = CityHillSettings.new()
	hills.height_map = ImageTexture.create_from_image(noise.get_image(256, 256))
	hills.max_height = 60
	return hills


func bench_town_on_hills():
	for side in [256, 1024]:
		var row = "A %d×%d town on hills against a flat one" % [side, side]
		var towns = [town(side, CityHillSettings.new()), town(side, null)]
		report_time_at_most(row, towns[0].generate, towns[1].generate, 2.6)


func bench_town_on_a_steep_height_map():
	var towns = [town(256, steep_height_map()), town(256, null)]
	var row = "A 256×256 town on a steep height map against a flat one"
	report_time_at_most(row, towns[0].generate, towns[1].generate, 2.6)


func bench_chunk_on_hills():
	var generators = [town(64, CityHillSettings.new()), town(64, null)]
	var chunks = generators.map(
		func(generator): return generator.generate_chunk.bind(Vector2i(3, 5))
	)
	report_time_at_most("A 64×64 chunk on hills against a flat one", chunks[0], chunks[1], 2.6)


func bench_size_of_heights():
	var generators = [town(1024, CityHillSettings.new()), town(1024, null)]
	var kept = generators.map(func(generator): return generator.generate())
	var cells = 1024.0 * 1024.0
	var stored = (kept[0].to_bytes().size() - kept[1].to_bytes().size()) / cells
	report_at_most("Stored heights", stored, 8, "bytes a cell")
	# Many layouts, so that what the allocator keeps from generating one counts for little.
	var grown = generators.map(
		func(generator):
			var before = status_bytes("VmRSS:")
			for copy in 16:
				kept.append(generator.generate())
			return (status_bytes("VmRSS:") - before) / cells / 16
	)
	report_at_most("Heights in memory", grown[0] - grown[1], 8, "bytes a cell")


func bench_showing_hills():
	var shows = [CityHillSettings.new(), null].map(
		func(hills):
			var map = CityMap3D.new()
			map.generator = town(8, null)
			map.collision_enabled = true
			add_child(map)
			var layouts = [town(256, hills).generate(), town(256, hills, 2).generate()]
			return func():
				layouts.reverse()
				map.show_layout(layouts[0])
				map.get_layout()
	)
	var ms = best_ms_of_both(shows[0], shows[1], 3)
	var row = "Showing a 256×256 town on hills in 3D with collision, against a flat one"
	report_at_most(row, ms[0] / ms[1], 18, "×", "%.0f ms against %.0f ms" % ms)
