extends "res://tests/harness/test_case.gd"
## The demo's country page.


func open_page():
	var page = load("res://demo/pages/country.gd").new()
	page.start_seed = 7
	page.size = Vector2(1000, 600)
	add_child(page)
	page.map.frame_budget = 100
	await page.settle()
	return page


func test_the_car_starts_in_a_town_drives_and_travels_to_another_on_the_map():
	var page = await open_page()
	var start: Vector3 = page.car.global_position
	var first_status: String = page._status.text
	check(first_status.begins_with("In "), first_status)
	page.set_physics_process(false)
	page.car.stick = Vector2.UP
	for frame in 90:
		await get_tree().physics_frame
	page.set_physics_process(true)
	var moved: Vector3 = page.car.global_position - start
	check(moved.length() > 2.0 and absf(moved.y) < 2.0, "it moved by %s" % moved)

	page.world_map.is_large = true
	await page.settle()
	var others = page.world_map.towns.filter(func(town): return not town.name in first_status)
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = page.world_map.place_of(others[0].center)
	page.world_map._gui_input(click)
	while page.car.freeze:
		await get_tree().physics_frame
	check(page._status.text.begins_with("In " + others[0].name), page._status.text)
	page.free()
