extends "res://tests/harness/test_case.gd"
## The demo's terrain and route pages.

const MOST_FRAMES = 3000


func open(page_name):
	var page = load("res://demo/pages/%s.gd" % page_name).new()
	page.start_seed = 1
	page.size = Vector2(1280, 720)
	add_child(page)
	return page


func hold(key, pressed):
	var event = InputEventKey.new()
	event.physical_keycode = key
	event.pressed = pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()


## Advances the page by whole steps, which spares waiting for real frames.
func run_until(page, done):
	for frame in MOST_FRAMES:
		if done.call():
			return true
		page._process(1.0)
	return false


func test_the_walker_follows_a_click_is_stopped_by_walls_and_leaves_by_an_exit():
	var page = open("route")
	var entrance = page.cell
	hold(KEY_UP, true)
	check(not run_until(page, func(): return page.cell != entrance), "walked into a landmark")
	hold(KEY_UP, false)

	for side in [[3, KEY_A, Vector2i(-1, 0)], [2, KEY_DOWN, Vector2i(-1, 1)]]:
		var exit = page.layout.get_exits()[side[0]]
		page.walk_to(page._middle_of(exit))
		check(run_until(page, func(): return page.cell == exit), "never reached the exit")
		hold(side[1], true)
		check(run_until(page, func(): return page.chunk == side[2]), "never left the route")
		hold(side[1], false)
		check_equal(page.cell, page.layout.get_exits()[side[0] - 2])
		check(page._map.get_bounds().has_point(page._walker.position))


func test_the_terrain_page_shows_four_fills_and_a_click_renews_them():
	var page = open("terrain")
	var hashes = {}
	for click in 2:
		for map in page.maps:
			hashes[map.get_layout().get_hash()] = true
		page.stage.get_camera_2d().clicked.emit(Vector2.ZERO)
	check_equal(hashes.size(), 8)
