extends Node
## Opens every page of the demo in each of its views, and prints how much of each picture is filled.

const Catalog := preload("res://demo/catalog.gd")


func _ready():
	var demo = load("res://demo/main.tscn").instantiate()
	add_child(demo)
	for page_name in Catalog.page_names():
		demo._open_page(page_name)
		var page = demo._page
		page.show_panel(false)
		await look_at(page, page_name)
		for index in view_chooser(page).item_count if view_chooser(page) else 0:
			var title = "%s, %s" % [page_name, view_chooser(page).get_item_text(index)]
			view_chooser(page).item_selected.emit(index)
			await look_at(page, title)
		for jump in 2 if page.has_method("jump") else 0:
			page.jump()
			await look_at(page, page_name + " after a jump")
			var ground = page.map.cell_to_world(page.map.world_to_cell(page.car.position))
			if not page.car.position.distance_to(ground) < 12:
				push_error("after a jump the car is at %s" % page.car.position)
		demo._pages.erase(page_name)
		demo._page = null
		page.free()
	print("end of the game")
	get_tree().quit()


## A page may make its panel anew for each view.
func view_chooser(page):
	for options in page.panel.find_children("*", "OptionButton", true, false):
		if "3D" in range(options.item_count).map(options.get_item_text):
			return options


func look_at(page, title):
	await get_tree().create_timer(0.5).timeout
	await page.settle()
	await RenderingServer.frame_post_draw
	var picture = page.stage.get_texture().get_image()
	# An empty view has nothing but a sky, whose rows are plain.
	var edges := 0
	for y in range(0, picture.get_height(), 4):
		for x in picture.get_width() - 1:
			edges += int(absf(picture.get_pixel(x, y).v - picture.get_pixel(x + 1, y).v) > 0.05)
	print("%s: %d edges" % [title, edges])
	if edges < 100:
		push_error("%s shows nothing" % title)
