extends "res://tests/harness/test_case.gd"

const Car = preload("res://demo/actors/car.gd")
const Walker = preload("res://addons/city_generator/example/first_person.gd")


func add_box(middle, size):
	var body = StaticBody3D.new()
	var shape = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = size
	body.position = middle
	body.add_child(shape)
	add_child(body)


func frames(count):
	for frame in count:
		await get_tree().physics_frame


func test_the_walker_takes_a_kerb_and_the_car_drives_steers_and_brakes():
	add_box(Vector3(0, -0.5, 0), Vector3(400, 1, 400))
	add_box(Vector3(-50, 0.06, -4), Vector3(4, 0.12, 6))
	add_box(Vector3(-50, 1, -5), Vector3(4, 2, 2))
	var walker = Walker.new()
	var car = Car.new()
	add_child(walker)
	add_child(car)
	walker.place(Vector3(-50, 0, 0))
	walker.stick = Vector2.UP
	car.place(Vector3.ZERO, Vector3.RIGHT)
	car.stick = Vector2.UP
	await frames(100)
	check(absf(walker.position.y - 0.12) < 0.02, "on the kerb: %s" % walker.position)
	check(absf(walker.position.z + 4 - Walker.RADIUS) < 0.05, "at the wall: %s" % walker.position)
	check(car.speed() > 6 and car.position.x > 4, "%s m/s at %s" % [car.speed(), car.position])
	check(absf(car.position.y) < 0.1, "on its wheels: %s" % car.position)
	car.stick = Vector2(1, -1)
	await frames(30)
	check(car.global_basis.z.z > 0.2, "it turned right: %s" % car.global_basis.z)
	car.stick = Vector2.DOWN
	await frames(90)
	check(car.speed() < 1 and car.global_basis.y.y > 0.95, "it stopped: %s" % car.speed())
