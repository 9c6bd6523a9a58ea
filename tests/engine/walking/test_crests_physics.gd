extends "../support/driving_case.gd"

const Car = preload("res://demo/actors/car.gd")
const SPEED = 50 / 3.6


func test_a_car_keeps_to_the_ground_on_hills_at_50_kilometres_an_hour():
	var layout = layout_of("hill_town")
	var map := add_solid(layout, "street_3d")
	var car := Car.new()
	car.reads_input = false
	car.contact_monitor = true
	car.max_contacts_reported = 1
	add_child(car)
	var counts := {driven = 0, flown = 0, hit = 0, speeds = 0.0}
	for y in layout.get_size().y:
		var start := 0
		for x in layout.get_size().x + 1:
			if layout.get_cell(Vector2i(x, y)) == CityLayout.CELL_ROAD:
				continue
			if x - start > 12 and counts.driven < 4000:
				await drive(car, map, Vector2(start + 2.5, y + 0.6), x - 2.5, counts)
			start = x + 1
	check(counts.driven > 2000 and counts.flown * 200 < counts.driven, str(counts))
	check(counts.hit == 0 and counts.speeds / counts.driven > 0.9 * SPEED, str(counts))


func drive(car, map, from, to_x, counts):
	car.stick = Vector2.ZERO
	car.place(map.point_to_world(from) + Vector3.UP * 0.4, map.point_to_world(from + Vector2.RIGHT))
	for frame in 40:
		await get_tree().physics_frame
	var wheels = car.find_children("*", "VehicleWheel3D", false, false)
	car.linear_velocity = car.basis.z * SPEED
	while car.position.x < to_x * 10.0 and counts.driven < 4000:
		var off_course = from.y * 10.0 - car.position.z - car.basis.z.z * 8.0
		car.stick = Vector2(off_course * 0.3, car.speed() - SPEED)
		counts.speeds += car.speed()
		await get_tree().physics_frame
		counts.driven += 1
		counts.flown += int(not wheels.any(func(wheel): return wheel.is_in_contact()))
		counts.hit += int(car.get_contact_count() > 0)
