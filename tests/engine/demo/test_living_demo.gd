extends "res://tests/harness/test_case.gd"
## The demo's pages that have traffic.


func open(page_name):
	seed(1)
	var page = load("res://demo/pages/%s.gd" % page_name).new()
	page.start_seed = 7
	page.size = Vector2(1000, 600)
	add_child(page)
	await page.settle()
	return page


func test_the_taxi_drives_to_a_typed_address_in_every_view():
	var page = await open("living")
	page.time_scale = 0
	page.traffic.car_density = 0.1
	for view in 3:
		page.show_view(view)
		await page.settle()
		var door = page.map.get_layout().get_building(200 + 150 * view).door
		var address = page.map.get_city_world().get_building_at(door).address
		page._field.text_submitted.emit(address.to_lower())
		page._field.text = "something else"
		for second in 600:
			if "has reached" in page._status.text:
				break
			page.traffic.advance(1.0)
			await get_tree().process_frame
		check_equal(page._status.text, "The taxi has reached %s." % address)
		check(page.taxi_point().distance_to(door) < 3.0)
	page._field.text_submitted.emit("Nowhere")
	check('no "Nowhere"' in page._status.text)
	page.free()


func test_the_walk_begins_before_a_gate_in_2d_and_3d():
	var page = await open("gate")
	for view in 2:
		page.show_view(view)
		await page.settle()
		var cell = page.map.world_to_cell(page.player.global_position)
		check(Vector2(cell - page.map.get_layout().get_gates()[-1]).length() < 6, str(cell))
		check("the fields" in page._status.text, page._status.text)
	page.free()
