extends "res://tests/harness/bench_case.gd"


func town(side, seed_value):
	var generator = CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = seed_value
	generator.buildings = CityBuildingSettings.new()
	return generator


## A short street through a building, which changes roads, buildings, props and collision.
func with_new_road(layout, index):
	var building = layout.get_building(index)
	var edit = layout.edit()
	check_equal(edit.add_road([building.door, building.door - building.facing]), OK)
	return edit.commit()


func bench_showing_an_edit():
	var towns = [town(256, 1).generate(), town(256, 2).generate()]
	for type in ["CityMap2D", "CityMap3D"]:
		var map = ClassDB.instantiate(type)
		map.collision_enabled = true
		map.show_layout(towns[0])
		add_child(map)
		var wholes = []
		var edits = []
		for turn in 5:
			await get_tree().process_frame
			wholes.append(best_ms(map.show_layout.bind(towns[(turn + 1) % 2]), 1))
			for index in range(1000 + turn, 11000, 2000):
				await get_tree().process_frame
				var show_edit = func(): map.show_layout(with_new_road(map.get_layout(), index))
				edits.append(best_ms(show_edit, 1))
		edits.sort()
		wholes.sort()
		var whole = wholes[wholes.size() / 2]
		var median = edits[edits.size() / 2]
		var row = "%s: a small edit, committed and shown, against another 256×256 town" % type
		var detail = "medians of %.2f ms and %.1f ms" % [median, whole]
		report_at_least(row, whole / median, 18 if type == "CityMap2D" else 7, "× faster", detail)
		map.free()


func bench_committing():
	var generator = town(1024, 1)
	var layout = generator.generate()
	var row = "One road and its commit against generating the 1024×1024 town"
	report_time_at_most(row, with_new_road.bind(layout, 90000), generator.generate, 0.2)
	for method in ["populate", "regenerate"]:
		var work = func():
			var edit = layout.edit()
			edit.call(method, Rect2i(500, 500, 32, 32), generator)
			return edit.commit()
		var ms = best_ms_of_both(work, generator.generate, 3)
		var detail = "%.1f ms against %.1f ms" % ms
		row = "The same for %s() of 32×32 cells" % method
		report_at_most(
			row, ms[0] / ms[1], 0.25 if method == "populate" else 0.75, "× the time", detail
		)


func bench_a_small_reroll():
	var generator = town(768, 1)
	var layout = generator.generate()
	var other = town(768, 2)
	var reroll = func():
		var edit = layout.edit()
		edit.regenerate(Rect2i(300, 300, 32, 32), other)
		edit.commit()
		return edit
	var row = "A reroll of 32×32 cells against generating the 768×768 town"
	report_time_at_most(row, reroll, generator.generate, 0.75)
	var rerolled = reroll.call()
	var send = func(): return layout.apply_edit(rerolled.to_bytes())
	check_equal(send.call().get_hash(), rerolled.commit().get_hash())
	report_time_at_most("Its to_bytes() and apply_edit()", send, generator.generate, 4.2)
