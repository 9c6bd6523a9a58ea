@tool
extends "../support/editor_case.gd"
## The map nodes in the real editor: preview, buttons, undo and redo.

const PATIENCE_MS = 60000
const PRESET = "res://addons/city_generator/presets/harbour.tres"


func test_the_preview_holds_still_until_rerolled_and_its_seed_can_be_kept():
	ResourceSaver.save(CityGenerator.new(), "user://shared_generator.tres")
	var map = await open_scene("CityMap2D", load("user://shared_generator.tres"))
	var first: int = map.get_layout().get_seed()
	map.generator.city_width = 40
	await settle()
	check_equal([map.get_layout().get_seed(), map.get_layout().get_size().x], [first, 40])
	await press("Reroll Map")
	var second: int = map.get_layout().get_seed()
	check(second != first and map.generator.rng_seed == -1)
	await press("Keep Seed")
	check_equal([map.generator.rng_seed, map.get_layout().get_seed()], [second, second])
	check(saved_text().length() < 2000, "the preview is not saved")
	await press("Reroll Map")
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


func test_a_reroll_of_a_drawn_seed_can_be_undone():
	var map = await open_scene("CityMap2D", CityGenerator.new())
	var hashes := [map.get_layout().get_hash()]
	for action in [press.bind("Reroll Map"), history().undo, history().redo]:
		await action.call()
		await settle()
		hashes.append(map.get_layout().get_hash())
	check(hashes[0] != hashes[1] and map.generator.rng_seed == -1)
	check_equal(hashes.slice(2), hashes.slice(0, 2))


func test_no_button_changes_a_preset():
	var preset: CityGenerator = load(PRESET)
	var map = await open_scene("CityMap2D", preset)
	map.region = Rect2i(0, 0, 8, 8)
	for case in [["Keep Seed", -1], ["Customize", -1], ["Reroll Map", 5], ["Customize", 5]]:
		preset.rng_seed = case[1]
		await settle()
		var shown: String = map.get_layout().get_hash()
		await press(case[0])
		var own: CityGenerator = map.generator
		check(own != preset and preset.rng_seed == case[1], case[0])
		check_equal(map.get_layout().get_hash() == shown, case[0] != "Reroll Map")
		check_equal(own.rng_seed == -1, case == ["Customize", -1])
		check(own.terrain.terrain_types[0] != preset.terrain.terrain_types[0])
		check("presets/" not in saved_text())
		history().undo()
		await settle()
		check_equal([map.generator, map.get_layout().get_hash()], [preset, shown])
	preset.rng_seed = -1


func test_one_click_makes_the_sample_the_users_own():
	var map = await open_scene("CityMap2D", null)
	var shown: String = map.get_layout().get_hash()
	await press("Customize")
	await press("Keep Seed")
	check_equal(map.generator.generate().get_hash(), shown)
	check(not EditorInterface.get_inspector().find_child("Customize", true, false).visible)


func test_a_preset_brings_its_theme_and_comes_into_view():
	var map = await open_scene("CityMap3D", null)
	map.region = Rect2i(0, 0, 8, 8)
	EditorInterface.get_inspector().find_child("Preset", true, false).chosen.emit("hill_town")
	await settle()
	await settle()
	check_equal(map.city_theme.resource_path.get_file(), "street_3d.tres")
	var camera := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var size: Vector2i = map.get_layout().get_size()
	check(size.x > 64 and camera.is_position_in_frustum(map.cell_to_world(size / 2)))
	check(camera.global_position.y > map.get_bounds().end.y)
	history().undo()
	check_equal([map.generator, map.city_theme], [null, null])


func test_one_button_makes_a_scene_that_can_be_played():
	for type in ["CityMap2D", "CityMap3D"]:
		var map = await open_scene(type, CityGenerator.new())
		map.region = Rect2i(0, 0, 4, 4)
		await press("Add Player")
		var cell: Vector2i = map.world_to_cell(map.get_node("Player").global_position)
		check(map.get_layout().is_passable(cell) and map.collision_enabled)
		check_equal('type="WorldEnvironment"' in saved_text(), type == "CityMap3D")
		check("player_" in saved_text())
		history().undo()
		check(map.get_child_count() == 1 and not map.collision_enabled)
		DirAccess.remove_absolute(path)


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
