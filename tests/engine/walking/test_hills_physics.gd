extends "../support/nodes_case.gd"
## Cars with real wheels follow routes through the hill town.

const Catalog = preload("res://demo/catalog.gd")
const SCALE = 10.0
const SPEED = 7.0
const MOST_STEPS = 6000


func add_car(curve: Curve3D) -> VehicleBody3D:
	var car := VehicleBody3D.new()
	car.mass = 1000
	car.collision_layer = 0
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(1.5, 0.5, 3.0)
	shape.position.y = 0.3
	car.add_child(shape)
	for at in [Vector2(-1, -1), Vector2(1, -1), Vector2(-1, 1), Vector2(1, 1)]:
		var wheel := VehicleWheel3D.new()
		wheel.position = Vector3(at.x * 0.75, 0, at.y)
		wheel.wheel_radius = 0.35
		wheel.suspension_stiffness = 50
		wheel.damping_compression = 1.5
		wheel.damping_relaxation = 2.0
		wheel.use_as_traction = true
		wheel.use_as_steering = at.y > 0
		car.add_child(wheel)
	add_child(car)
	var lift := Vector3.UP * 0.8
	var start := curve.sample_baked(1)
	car.look_at_from_position(start + lift, curve.sample_baked(3) + lift, Vector3.UP, true)
	return car


## Steers at a point a little way ahead, and returns how far along the curve the car has come.
func steer(car: VehicleBody3D, curve: Curve3D, done: float) -> float:
	while (
		done < curve.get_baked_length() and curve.sample_baked(done).distance_to(car.position) < 3.5
	):
		done += 0.25
	var ahead := car.to_local(curve.sample_baked(done))
	car.steering = clampf(atan2(ahead.x, ahead.z), -0.8, 0.8)
	var wanted := SPEED * (1.0 - absf(car.steering) * 0.7)
	car.engine_force = clampf((wanted - car.linear_velocity.dot(car.basis.z)) * 800, -1500, 1500)
	return done


## From the lowest road of each quarter of the town's middle to the highest.
func climbs(map: CityMap3D) -> Array:
	var layout := map.get_layout()
	var routes := []
	for corner in [Vector2i(12, 12), Vector2i(36, 12), Vector2i(12, 36), Vector2i(36, 36)]:
		var points := []
		for index in 24 * 24:
			var cell: Vector2i = corner + Vector2i(index % 24, floori(index / 24.0))
			if layout.get_cell(cell) == CityLayout.CELL_ROAD:
				points.append(Vector2(cell) + Vector2.ONE / 2)
		points.sort_custom(func(a, b): return layout.get_height_at(a) < layout.get_height_at(b))
		if corner.x > corner.y:
			points.reverse()
		routes.append(map.create_curve(layout.get_road_network().find_route(points[0], points[-1])))
	return routes


func drive_through_the_hill_town(properties: Dictionary):
	var generator = Catalog.load_preset("hill_town")
	generator.rng_seed = 1
	properties.merge({"world_scale": SCALE, "collision_enabled": true})
	var curves := climbs(add_map("CityMap3D", generator, properties))
	await get_tree().physics_frame
	var cars := curves.map(add_car)
	var starts := cars.map(func(car): return car.position.y)
	var done := [1.0, 1.0, 1.0, 1.0]
	var driving := range(4)
	for step in MOST_STEPS:
		await get_tree().physics_frame
		for index in driving.duplicate():
			done[index] = steer(cars[index], curves[index], done[index])
			if done[index] >= curves[index].get_baked_length():
				driving.erase(index)
				check(cars[index].basis.y.y > 0.9, "car %d is on its wheels" % index)
				var climb := absf(cars[index].position.y - starts[index])
				check(climb > SCALE, "car %d climbed %f m" % [index, climb])
				cars[index].free()
		if driving.is_empty():
			break
	check_equal(driving.map(func(index): return cars[index].position / SCALE), [], "stuck")


func test_cars_climb_and_descend_between_the_walls_of_cells():
	await drive_through_the_hill_town({})


func test_cars_climb_and_descend_between_kerbs_and_houses():
	await drive_through_the_hill_town({"collision_mode": CityMap3D.COLLISION_SHAPES})
