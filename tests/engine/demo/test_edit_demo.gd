extends "res://tests/harness/test_case.gd"


func test_the_builder_draws_bulldozes_undoes_saves_and_loads():
	var page = load("res://demo/pages/builder.gd").new()
	page.start_seed = 7
	page.save_path = "user://test_builder.save"
	page.size = Vector2(1000, 600)
	add_child(page)
	await page.settle()
	check_equal(page.map.get_layout().get_cells().count(CityLayout.CELL_ROAD), 0)
	page.apply(Vector2i(14, 22), Vector2i(30, 22))
	var first = page.map.get_layout()
	for case in [[Vector2i(2, 2), "stay joined"], [Vector2i(20, 22), "there already"]]:
		page.apply(case[0], case[0])
		check(page.map.get_layout() == first and case[1] in page._status.text, page._status.text)
	page.apply(Vector2i(22, 22), Vector2i(30, 5))
	page.active_tool = page.Tool.INDUSTRY
	page.apply(Vector2i(16, 3), Vector2i(28, 14))
	for step in 40:
		page.grow()
	page.is_growing = false
	var grown = page.map.get_layout()
	check(grown.get_building_count() > 5)
	for index in grown.get_building_count():
		check_equal(grown.get_building(index).district, &"industry")
	page.save_game()
	page.active_tool = page.Tool.BULLDOZE
	page.apply(Vector2i(10, 0), Vector2i(40, 15))
	check(page.map.get_layout().get_building_count() < grown.get_building_count())
	page.undo()
	check_equal(page.map.get_layout(), grown)
	page.redo()
	check_equal(page.map.get_layout().get_cell(Vector2i(30, 5)), CityLayout.CELL_BLOCK)
	page.load_game()
	check_equal(page.map.get_layout().get_hash(), grown.get_hash())
	DirAccess.remove_absolute(page.save_path)
	page.free()
