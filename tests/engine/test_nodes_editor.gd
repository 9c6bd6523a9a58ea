@tool
extends "res://tests/harness/test_case.gd"
## The map nodes in the real editor: preview, buttons, undo and redo.

const PATIENCE_MS = 60000

var path: String


## Opens a new scene whose map has a child of the user's, and selects the map.
func open_scene(type: String, generator: Resource) -> Node:
	var map: Node = ClassDB.instantiate(type)
	map.name = "Town"
	map.generator = generator
	map.position.x = 12
	var root := Node.new()
	root.name = "Level"
	map.add_child(Timer.new(), true)
	root.add_child(map)
	map.owner = root
	map.get_child(0).owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	path = "res://scene_%d.tscn" % Time.get_ticks_usec()
	ResourceSaver.save(scene, path)
	EditorInterface.open_scene_from_path(path)
	await settle()
	EditorInterface.edit_node(town())
	await settle()
	return town()


func _exit_tree():
	if path:
		DirAccess.remove_absolute(path)


func town() -> Node:
	return EditorInterface.get_edited_scene_root().get_node("Town")


func settle():
	for frame in 5:
		await get_tree().process_frame


func press(text: String):
	var button: Button = EditorInterface.get_inspector().find_child(text, true, false)
	check(not button.disabled, text)
	button.pressed.emit()
	await settle()


func history() -> UndoRedo:
	var plugin := EditorPlugin.new()
	var manager := plugin.get_undo_redo()
	plugin.free()
	return manager.get_history_undo_redo(manager.get_object_history_id(town()))


## As the editor's Save would write it.
func saved_text() -> String:
	var scene := PackedScene.new()
	scene.pack(EditorInterface.get_edited_scene_root())
	ResourceSaver.save(scene, "user://saved.tscn")
	return FileAccess.get_file_as_string("user://saved.tscn")


func test_the_preview_holds_still_until_rerolled_and_its_seed_can_be_kept():
	ResourceSaver.save(CityGenerator.new(), "user://shared_generator.tres")
	var map = await open_scene("CityMap2D", load("user://shared_generator.tres"))
	var first: int = map.get_layout().get_seed()
	map.generator.city_width = 40
	await settle()
	check_equal([map.get_layout().get_seed(), map.get_layout().get_size().x], [first, 40])
	await press("Reroll")
	var second: int = map.get_layout().get_seed()
	check(second != first and map.generator.rng_seed == -1)
	await press("Keep Seed")
	check_equal([map.generator.rng_seed, map.get_layout().get_seed()], [second, second])
	check(saved_text().length() < 2000, "the preview is not saved")
	await press("Reroll")
	check(
		map.generator.rng_seed != second and map.get_layout().get_seed() == map.generator.rng_seed
	)
	history().undo()
	history().undo()
	await settle()
	check_equal([map.generator.rng_seed, map.get_layout().get_seed()], [-1, second])


func test_keeping_the_sample_gives_the_node_a_generator():
	var map = await open_scene("CityMap2D", null)
	var shown: String = map.get_layout().get_hash()
	await press("Keep Seed")
	check_equal(map.generator.generate().get_hash(), shown)
	check_equal(map._get_warnings(), PackedStringArray())


func test_a_huge_map_comes_later_and_in_part_and_bad_settings_only_warn():
	var map = await open_scene("CityMap2D", CityGenerator.new())
	map.generator.city_width = 2
	await settle()
	check("city_width is 2" in map._get_warnings()[0])
	map.generator.city_width = 2048
	map.generator.city_height = 2048
	map.generator.emit_changed()
	check_equal(map.get_layout().get_size().x, 64, "it is generated in the background")
	map.generator.city_height = 2000
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	while map.get_layout().get_size().y != 2000 and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	check("only the top left 256×256" in map._get_warnings()[0])
	var roads: TileMapLayer = map.find_child("Roads", true, false)
	check(Rect2i(0, 0, 256, 256).encloses(roads.get_used_rect()))


func test_baking_in_2d():
	await check_baking("CityMap2D")


func test_baking_in_3d():
	await check_baking("CityMap3D")


func check_baking(type: String):
	var generator := CityGenerator.new()
	generator.rng_seed = 2
	generator.city_width = 12
	var map = await open_scene(type, generator)
	var before := saved_text().length()
	await press("Bake")
	for attempt in 2:
		check_equal(town().get_class(), "Node" + type.right(2))
		check(town().position.x == 12 and town().get_children(true).size() == 2)
		var text := saved_text()
		check(
			(
				text.length() > 10000
				and 'type="Timer"' in text
				and not "addons/" in text
				and not type in text
			)
		)
		history().undo()
		await settle()
		check(
			(
				town() == map
				and map.get_child_count() == 1
				and map.find_children("*", "", true, false).size() > 3
			)
		)
		check(absi(saved_text().length() - before) < 20)
		history().redo()
		await settle()
