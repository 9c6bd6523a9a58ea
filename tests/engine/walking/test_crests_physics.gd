extends "../support/driving_case.gd"

const Car = preload("res://demo/actors/car.gd")


func test_a_car_keeps_to_the_ground_on_hills_at_50_kilometres_an_hour():
	var layout = layout_of("hill_town")
	var map := add_solid(layout, "street_3d")
	var car := Car.new()
	car.reads_input = false
	car.contact_monitor = true
	car.max_contacts_reported = 1
	add_child(car)
	var counts := {driven = 0, flown = 0, hit = 0}
	for y in layout.get_size().y:
		var start := 0
		for x in layout.get_size().x + 1:
			if x < layout.get_size().x and layout.is_road(Vector2i(x, y)):
				continue
			if x - start > 12 and counts.driven < 4000:
				await drive(car, map, Vector2(start + 0.5, y + 0.5), x - 1.5, counts)
			start = x + 1
	check(counts.driven > 2000 and counts.flown * 200 < counts.driven, str(counts))
	check_equal(counts.hit, 0)
	print(counts)


func drive(car, map, from, to_x, counts):
	car.place(map.point_to_world(from) + Vector3.UP * 0.4, map.point_to_world(from + Vector2.RIGHT))
	for frame in 40:
		await get_tree().physics_frame
	var wheels = car.find_children("*", "VehicleWheel3D", false, false)
	while car.position.x < to_x * 10.0:
		car.linear_velocity.x = move_toward(car.linear_velocity.x, 50 / 3.6, 0.3)
		car.position.z = from.y * 10.0
		await get_tree().physics_frame
		counts.driven += 1
		counts.flown += int(not wheels.any(func(wheel): return wheel.is_in_contact()))
		counts.hit += int(car.get_contact_count() > 0)
