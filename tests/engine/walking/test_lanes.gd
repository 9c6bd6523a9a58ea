extends "../support/driving_case.gd"
## A car is swept along every lane of every preset.

## In metres, to the side of the body and to the outside of a tyre.
const HALF_WIDTH = 0.85
const HALF_TRACK = 0.8


## The cells in which the car's body touches something, or a wheel stands on a kerb.
func faults(map) -> Dictionary:
	var space = map.get_world_3d().direct_space_state
	var body := PhysicsShapeQueryParameters3D.new()
	body.shape = CylinderShape3D.new()
	body.shape.radius = HALF_WIDTH
	body.shape.height = 0.8
	var level := 0.14 if "city_3d" in map.city_theme.resource_path else 0.0
	# On a slope, the end of a kerb's ramp may stand a little proud of the next cell.
	level += (
		0.0 if not Array(map.get_layout().get_heights()).any(func(it): return it != 0.0) else 0.05
	)
	var ray := PhysicsRayQueryParameters3D.new()
	var network = map.get_layout().get_road_network()
	var origin = map.get_layout().get_origin()
	var inside := Rect2(Vector2.ZERO, map.get_layout().get_size()).grow(-0.1)
	var found := {}
	var swept := {}
	for lane in network.get_lane_count():
		var points = network.get_lane(lane).points
		var left := 0.1
		for at in points.size() - 1:
			var way = points[at + 1] - points[at]
			while left < way.length():
				var point = points[at] + way.normalized() * left
				left += 0.31 if way.length() > 1 else 0.1
				# The turns of a junction share much of their way.
				if not inside.has_point(point) or Vector2i(point * 8) in swept:
					continue
				swept[Vector2i(point * 8)] = true
				body.transform.origin = map.point_to_world(point, origin) + Vector3.UP
				for touch in space.collide_shape(body, 1):
					found[Vector2i(point)] = "body at %s touches %s" % [point, touch]
				for side in [-HALF_TRACK, HALF_TRACK]:
					var wheel = point + way.orthogonal().normalized() * side / 10.0
					ray.to = map.point_to_world(wheel, origin) + Vector3.UP * 0.1
					ray.from = ray.to + Vector3.UP
					ray.to.y += level
					var hit = space.intersect_ray(ray)
					if hit:
						found[Vector2i(point)] = (
							"wheel at %s, %.2f m too high" % [wheel, hit.position.y - ray.to.y]
						)
			left -= way.length()
	return found


func sweep(theme):
	for preset in Catalog.preset_names():
		# Its trails are for walking.
		if preset == "route":
			continue
		var map := add_solid(layout_of(preset), theme)
		await get_tree().physics_frame
		await get_tree().physics_frame
		var found := faults(map)
		check(found.is_empty(), "%s: %d, %s" % [preset, found.size(), str(found).left(150)])
		map.free()


func test_lanes_are_free_in_the_street_theme():
	await sweep("street_3d")


func test_lanes_are_free_in_the_default_theme():
	await sweep("city_3d")


func test_lanes_are_free_in_the_medieval_theme():
	await sweep("medieval_3d")
