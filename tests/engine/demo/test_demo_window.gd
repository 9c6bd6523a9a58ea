extends "res://tests/harness/test_case.gd"
## The demo's menu, and its pages under fingers on a screen of a phone's size.

const Catalog = preload("res://demo/catalog.gd")
const PHONE = Vector2i(360, 640)

var app
var _fingers = {}


func open(page_name, window_size = PHONE):
	# A software renderer takes seconds for a frame of a city, and no test here looks at one.
	RenderingServer.render_loop_enabled = false
	get_window().size = window_size
	if app == null:
		app = load("res://demo/main.tscn").instantiate()
		app._arguments = app.Arguments.new(["--seed", "4"])
		get_window().add_child(app)
		tree_exiting.connect(close)
	if page_name:
		app._menu.page_chosen.emit(page_name)
	await app._page.settle()
	return app._page


## Godot leaks the textures of a sky that is freed before any frame is drawn.
func close():
	app.hide()
	RenderingServer.force_draw(false)
	app.queue_free()


func send(event):
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func touch(index, point, is_down = true):
	var event = InputEventScreenTouch.new()
	event.index = index
	event.position = point
	event.pressed = is_down
	_fingers[index] = point
	send(event)


func slide(index, pixels):
	var event = InputEventScreenDrag.new()
	_fingers[index] += pixels
	event.index = index
	event.position = _fingers[index]
	event.relative = pixels
	send(event)


func lift(index):
	touch(index, _fingers[index], false)


func middle_of(control):
	return control.get_global_rect().get_center()


## Two fingers that end twice as far apart as they began, round the same middle.
func spread(point):
	touch(0, point - Vector2(30, 0))
	touch(1, point + Vector2(30, 0))
	slide(0, Vector2(-30, 0))
	slide(1, Vector2(30, 0))
	lift(0)
	lift(1)


func tap_tab(text):
	for tab in app._menu.find_children("", "Button", true, false):
		if tab.text == text and tab.is_visible_in_tree():
			touch(0, middle_of(tab))
			lift(0)
			await app._page.settle()
			return


func test_the_menu_opens_on_clusters_and_pages_keep_their_settings():
	var streets = await open("", Vector2i(1200, 400))
	check_equal(streets.get_script().resource_path, Catalog.PAGE_PATH % "streets")
	streets.panel.find_children("", "HSlider", true, false)[0].value = 20
	await tap_tab("Play")
	await tap_tab("Route")
	var route = app._page
	check_equal(route.get_script().resource_path, Catalog.PAGE_PATH % "route")
	await tap_tab("Clusters")
	check_equal(app._page.layout.get_size(), Vector2i(20, 64))
	check(not route.visible and not route.can_process(), "a page that was left rests")
	await tap_tab("Play")
	check_equal(app._page, route)
	for pages in Catalog.PAGE_GROUPS.values():
		app._menu.mark(pages.keys()[0])
		await app._page.settle()
		check(app._column.size.x <= app.TABS_WIDTH + 20, "the tabs of %s fit" % [pages])


func test_the_panel_fits_a_phone_and_can_be_put_away():
	for window_size in [PHONE, Vector2i(PHONE.y, PHONE.x)]:
		var page = await open("streets", window_size)
		for switch in page.panel.find_children("", "CheckButton", true, false):
			if switch.text in ["Buildings", "Terrain"]:
				switch.button_pressed = true
		await page.settle()
		var screen = Rect2(Vector2.ZERO, window_size)
		for control in [app._settings_button, page.stage_view, page._side, page._status]:
			check(screen.encloses(control.get_global_rect()), "%s in %s" % [control, screen])
		check(page.stage_view.get_rect().get_area() > 0.3 * screen.get_area())
		app._settings_button.button_pressed = false
		await page.settle()
		check(page.stage_view.get_rect().get_area() > 0.7 * screen.get_area())
		app._settings_button.button_pressed = true


func swipe(point, pixels):
	touch(0, point)
	for step in 4:
		slide(0, pixels / 4.0)
	lift(0)
	await app._page.settle()


func test_a_swipe_scrolls_the_list_of_pages_and_a_tap_opens_one():
	var page = await open("streets", Vector2i(360, 400))
	await swipe(middle_of(app._menu._list), Vector2.ZERO)
	var scroll = get_window().get_node("FingerList").get_child(0)
	await swipe(Vector2(100, 300), Vector2(0, -200))
	check(scroll.scroll_vertical > 150 and app._page == page, str(scroll.scroll_vertical))
	await swipe(middle_of(scroll.get_child(0).get_child(5)), Vector2.ZERO)
	check_equal(app._page.get_script().resource_path, Catalog.PAGE_PATH % "isometric")


func test_a_slider_scrolls_the_panel_and_moves_only_sideways():
	var page = await open("streets")
	var slider = page.panel.find_children("", "HSlider", true, false)[0]
	await swipe(middle_of(slider), Vector2(40, 0))
	var width = page.layout.get_size().x
	check(width > 64, str(width))
	await swipe(middle_of(slider), Vector2(3, -60))
	check_equal([page.layout.get_size().x, page.panel.get_parent().scroll_vertical], [width, 60])


func test_the_saved_picture_has_the_art_that_is_shown():
	var page = await open("streets")
	page.shows_art = true
	page._settings_changed()
	RenderingServer.force_draw()
	page.save_picture("user://art.png")
	check_equal(Image.load_from_file("user://art.png").get_size(), page.stage.size)


func test_fingers_pan_zoom_and_tap_in_2d():
	var page = await open("streets")
	var camera = page._camera
	var middle = middle_of(page.stage_view)
	var zoom = camera.zoom
	var place = camera.position
	var taps = []
	camera.clicked.connect(taps.append)
	spread(middle)
	check(camera.zoom.is_equal_approx(zoom * 2.0), str(camera.zoom / zoom))
	check(camera.position.distance_to(place) < 0.2, "the middle stays")
	place = camera.position
	touch(0, middle)
	slide(0, Vector2(40, 0))
	lift(0)
	check(camera.position.is_equal_approx(place - Vector2(40, 0) / camera.zoom))
	check_equal(taps, [])
	touch(0, middle)
	lift(0)
	check_equal(taps.size(), 1)


func test_fingers_orbit_and_zoom_in_3d():
	var page = await open("city_3d")
	var camera = page._camera
	var before = [camera.distance, camera.yaw]
	spread(middle_of(page.stage_view))
	check(is_equal_approx(camera.distance, before[0] / 2.0))
	check_equal(camera.yaw, before[1])
	touch(0, middle_of(page.stage_view))
	slide(0, Vector2(50, 0))
	lift(0)
	check(is_equal_approx(camera.yaw, before[1] - 50 * camera.RADIANS_PER_PIXEL))


func test_one_finger_paints_or_builds_and_two_do_not():
	for page_name in ["mask", "plan", "builder"]:
		var page = await open(page_name)
		page.set("ink", 1)
		var before = page.map.get_layout().get_hash()
		var middle = middle_of(page.stage_view)
		spread(middle + Vector2(0, 1))
		await page.settle()
		check_equal(page.map.get_layout().get_hash(), before, page_name)
		touch(0, middle + Vector2(0, 1))
		slide(0, Vector2(-90, 60))
		lift(0)
		await page.settle()
		check(page.map.get_layout().get_hash() != before, page_name)


func test_the_stick_a_button_and_the_view_work_at_once():
	var page = await open("maze")
	var pad = page.stage_view.get_child(-1)
	touch(0, middle_of(page._status))
	lift(0)
	await page.settle()
	var route = page.city.get_maze_route()
	var looks = []
	pad.looked.connect(looks.append)
	touch(0, middle_of(pad.stick))
	slide(0, Vector2(route[1] - route[0]) * 200.0)
	check_equal(pad.get_vector(), Vector2(route[1] - route[0]))
	for frame in 10:
		await get_tree().physics_frame
	check(page.map.world_to_cell(page.walker.position) != route[0], "the walker has moved")
	for button in pad.find_children("", "Label", true, false):
		if button.text == "Map":
			touch(1, middle_of(button))
	check(page.shows_maze)
	touch(2, middle_of(page.stage_view))
	slide(2, Vector2(5, 7))
	check_equal(looks, [Vector2(5, 7)])
	await open("streets")
	check_equal(pad.get_vector(), Vector2.ZERO, "leaving the page lets go")
	check(not Input.is_key_pressed(KEY_M))
	for index in 3:
		lift(index)
