extends "res://tests/harness/test_case.gd"
## The demo's living page, and its traffic.

const Living = preload("res://demo/pages/living.gd")
const Traffic = preload("res://demo/pages/living_traffic.gd")
## Several turns of the slowest signal.
const LONGEST_WAIT = 120.0


func open_page(view):
	seed(1)
	var page = Living.new()
	page.start_seed = 7
	page.size = Vector2(1000, 600)
	page.time_scale = 0
	add_child(page)
	page.show_view(view)
	await page.settle()
	await get_tree().create_timer(0.5).timeout
	return page


## Calls `advance` for ten minutes in all, and checks the cars after each half second.
func watch(traffic, network, advance):
	var lanes = range(network.get_lane_count()).map(network.get_lane)
	var last_moved = traffic.cars.map(func(_car): return traffic.seconds)
	var turns = traffic.cars.map(func(car): return car.turn)
	var faults = {"jammed": 0, "on red": 0, "off its lane": 0, "too close": 0}
	var waits_at_red = 0
	for tick in 1200:
		advance.call(0.5)
		var places = {}
		for index in traffic.cars.size():
			var car = traffic.cars[index]
			if car.turn != turns[index]:
				var was_green = func(ago): return network.is_green(car.turn, traffic.seconds - ago)
				faults["on red"] += int(not [0.0, 0.5].any(was_green))
				turns[index] = car.turn
			if car.speed > 0.1:
				last_moved[index] = traffic.seconds
			elif not network.is_green(lanes[car.street].next[0], traffic.seconds):
				waits_at_red += 1
			faults.jammed += int(traffic.seconds - last_moved[index] > LONGEST_WAIT)
			if tick % 10 == 0:
				var place = traffic.pose(car).origin
				var others = places.get_or_add(car.street, [])
				faults["too close"] += int(others.any(func(at): return at.distance_to(place) < 0.3))
				others.append(place)
				if car.driven > 0.05:
					faults["off its lane"] += int(network.get_nearest_lane(place) != car.street)
	check(faults.values().max() == 0, str(faults))
	check(waits_at_red > 1000, "cars stop at red lights")


func test_the_page_runs_for_ten_minutes_in_2d_and_3d():
	for view in 2:
		var page = await open_page(view)
		check_equal(page.traffic.cars.size(), 200)
		watch(page.traffic, page.network, page.advance)
		check(page.visit_count > 2 * page.people.size(), "%d doors reached" % page.visit_count)
		page.free()


func test_traffic_flows_on_other_roads():
	for preset in ["zombie", "village", "suburb"]:
		seed(2)
		var generator = load("res://addons/city_generator/presets/%s.tres" % preset).duplicate()
		generator.rng_seed = 4
		var network = generator.generate().get_road_network(true)
		var traffic = Traffic.new(network)
		for attempt in 200:
			traffic.add_car(randi() % network.get_lane_count())
		var still = traffic.cars.map(func(_car): return 0)
		var longest = 0
		for tick in 6000:
			traffic.step(0.1)
			for index in still.size():
				still[index] = 0 if traffic.cars[index].speed > 0.1 else still[index] + 1
			longest = maxi(longest, still.max())
		check(longest * 0.1 < LONGEST_WAIT, "%s: a car waited %d s" % [preset, longest * 0.1])


func test_the_taxi_drives_to_a_typed_address():
	var page = await open_page(0)
	var layout = page.stage.find_children("", "CityMap2D", true, false)[0].get_layout()
	var field = page.panel.find_children("", "LineEdit", true, false)[0]
	var taxi = page.traffic.cars[0]
	page.people.clear()
	for index in range(0, layout.get_building_count(), 290):
		var door = layout.get_building(index).door
		field.text_submitted.emit(page.network.get_address(door).to_lower())
		var deadline = page.traffic.seconds + 400.0
		check(taxi.goal.is_finite())
		while taxi.goal.is_finite() and page.traffic.seconds < deadline:
			page.advance(0.1)
		check(page.traffic.pose(taxi).origin.distance_to(Vector2(door) + Vector2(0.5, 0.5)) < 1.8)
	field.text_submitted.emit("Nowhere")
	check(not taxi.goal.is_finite())
	page.free()
