extends "res://tests/harness/test_case.gd"
## The demo's taxi game.


func frames(count):
	for frame in count:
		await get_tree().physics_frame


func stop_at_goal(page):
	var kerb = page.goal.door + page.goal.facing
	page.map.origin_cell = kerb
	page.car.place(page.map.cell_to_world(kerb) + Vector3.UP * 0.3, Vector3.ZERO)
	await frames(3)


func test_a_fare_is_taken_to_another_town_also_after_a_jump():
	seed(1)
	var page = load("res://demo/pages/country.gd").new()
	page.start_seed = 7
	page.size = Vector2(1000, 600)
	add_child(page)
	for fares in [1, 2]:
		await frames(60)
		var ground = page.map.cell_to_world(page.map.world_to_cell(page.car.global_position))
		check(page.car.global_position.distance_to(ground) < 8, str(page.car.global_position))
		check(page._status.text.begins_with("Pick up a fare at "), page._status.text)
		var town = page.goal.address.get_slice(", ", 1)
		await stop_at_goal(page)
		check(page.has_fare and page.goal.address.get_slice(", ", 1) != town, page.goal.address)
		await stop_at_goal(page)
		check_equal([page.has_fare, page.fare_count], [false, fares])
		page.jump()
	page.free()
