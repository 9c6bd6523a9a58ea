extends "res://tests/harness/test_case.gd"


# A real renderer answers a thread's request for pixels only when the main thread is free.
func test_a_thread_generates_a_masked_city_while_the_main_thread_waits():
	var image = Image.create_empty(32, 32, false, Image.FORMAT_RGB8)
	image.fill_rect(Rect2i(4, 4, 20, 20), Color.WHITE)
	var generator = CityGenerator.new()
	generator.rng_seed = 1
	generator.site_mask = ImageTexture.create_from_image(image)
	image.fill_rect(Rect2i(0, 0, 8, 8), Color.WHITE)
	generator.site_mask.update(image)
	var thread = Thread.new()
	thread.start(generator.generate)
	var layout = thread.wait_to_finish()
	check_equal(layout.get_cell(Vector2i.ZERO), CityLayout.CELL_ROAD)
	check_equal(layout.get_cell(Vector2i(63, 63)), CityLayout.CELL_TERRAIN)
