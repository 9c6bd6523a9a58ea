extends "res://tests/harness/test_case.gd"

const Night = preload("test_night.gd")


## The brightness of the upper and the lower half of the picture.
func shoot(view):
	await get_tree().process_frame
	view.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var image = view.get_texture().get_image()
	var sums = Vector2.ZERO
	for y in image.get_height():
		for x in image.get_width():
			sums[int(y >= image.get_height() / 2)] += image.get_pixel(x, y).get_luminance()
	return sums * 2 / (image.get_width() * image.get_height())


func test_night_lights_windows_and_the_road_with_no_light_in_the_scene():
	var helper = Night.new()
	for theme in [Night.STREET, null]:
		var view = SubViewport.new()
		view.size = Vector2i(64, 64)
		view.own_world_3d = true
		view.render_target_update_mode = SubViewport.UPDATE_DISABLED
		add_child(view)
		var map = helper.town(theme)
		view.add_child(map)
		var camera = Camera3D.new()
		camera.environment = Environment.new()
		camera.environment.background_mode = Environment.BG_COLOR
		view.add_child(camera)
		var lamps = map.get_layout().get_props().filter(func(it): return it.kind == &"street_light")
		lamps.sort_custom(
			func(a, b):
				return (a.cell - Vector2i(10, 10)).length() < (b.cell - Vector2i(10, 10)).length()
		)
		var along = Vector3(lamps[0].facing.y, 0, lamps[0].facing.x)
		camera.position = map.cell_to_world(lamps[0].cell) + Vector3.UP * 2 - along * 6
		camera.look_at(camera.position + along)
		var day = await shoot(view)
		map.night = 1.0
		var night = await shoot(view)
		check(day.length() < 0.1 and night.x > day.x + 0.02, "windows: %s to %s" % [day, night])
		check(night.y > day.y + 0.1, "the road: %s to %s" % [day, night])
		view.free()
	helper.free()
