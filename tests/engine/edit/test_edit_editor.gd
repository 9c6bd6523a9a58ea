@tool
extends "res://tests/harness/test_case.gd"
## The toolbar in the real editor. The mouse events go through the editor's own views.

var map: Node
var path: String


func _exit_tree():
	DirAccess.remove_absolute(path)


func settle():
	for frame in 2:
		await get_tree().process_frame


func open_scene(type: String, art: String):
	var root: Node = ClassDB.instantiate(type)
	root.name = "Town"
	root.generator = CityGenerator.new()
	root.generator.city_width = 16
	root.generator.city_height = 16
	root.generator.rng_seed = 5
	root.generator.buildings = CityBuildingSettings.new()
	root.city_theme = load("res://addons/city_generator/themes/%s.tres" % art)
	root.scale *= 0.15 if type == "CityMap2D" else 0.1
	if art == "isometric":
		root.position.x = 200
		root.scale *= 0.6
	if type == "CityMap3D":
		# A sun of its own keeps the editor's away, whose shadows are slow without a graphics card.
		root.add_child(DirectionalLight3D.new(), true)
		root.get_child(0).owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	path = "res://scene_%d.tscn" % Time.get_ticks_usec()
	ResourceSaver.save(scene, path)
	EditorInterface.open_scene_from_path(path)
	await settle()
	map = EditorInterface.get_edited_scene_root()
	EditorInterface.set_main_screen_editor(type.right(2))
	EditorInterface.edit_node(map)
	await settle()


func pixel_of(cell: Vector2i) -> Vector2:
	if map is CityMap2D:
		var flat := EditorInterface.get_editor_viewport_2d()
		return (
			flat.get_parent().global_position
			+ flat.global_canvas_transform * map.cell_to_world(cell)
		)
	var view := EditorInterface.get_editor_viewport_3d()
	var pixel := view.get_camera_3d().unproject_position(map.cell_to_world(cell))
	return view.get_parent().global_position + pixel


func send(event: InputEventMouse, cell: Vector2i):
	event.position = pixel_of(cell)
	event.global_position = event.position
	get_tree().root.push_input(event)


func drag(tool_name: String, from: Vector2i, to: Vector2i):
	var toolbar := get_tree().root.find_child("CityToolbar", true, false)
	toolbar.get_node(tool_name).button_pressed = true
	for step in [[from, true], [to, false]]:
		send(InputEventMouseMotion.new(), step[0])
		var click := InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = step[1]
		send(click, step[0])
	await settle()


func press(text: String):
	EditorInterface.get_inspector().find_child(text, true, false).pressed.emit()
	await settle()


func choose(tool_name: String, type: String):
	var toolbar := get_tree().root.find_child("CityToolbar", true, false)
	toolbar.get_node(tool_name).button_pressed = true
	var types: OptionButton = toolbar.get_node("Type")
	types.select(range(types.item_count).map(types.get_item_text).find(type))


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(map))


func check_tools(type: String, art: String):
	await open_scene(type, art)
	var first: CityLayout = map.get_layout()
	var placement = map.transform
	await drag("Road", Vector2i(0, 10), Vector2i(3, 10))
	check_equal(map.get_layout(), map.saved_layout)
	check_equal(map.get_layout().get_cell(Vector2i(2, 10)), CityLayout.CELL_ROAD)
	var steps := history().get_history_count()
	await drag("Build", Vector2i(2, 10), Vector2i(2, 10))
	check_equal(history().get_history_count(), steps, "no building goes on a road")
	var lot: Rect2i = map.get_layout().get_building(12).rect
	await drag("Bulldoze", lot.position, lot.position)
	check_equal(map.get_layout().get_building_at(lot.position), -1)
	await drag("Build", lot.position, lot.end - Vector2i.ONE)
	var built: Dictionary = map.get_layout().get_building(
		map.get_layout().get_building_at(lot.position)
	)
	check_equal([built.rect, built.type, built.floors], [lot, &"house", 2])
	await drag("Lock", lot.position, lot.end - Vector2i.ONE)
	var before: String = map.get_layout().get_hash()
	await drag("Reroll Area", Vector2i(1, 1), Vector2i(14, 14))
	await press("Reroll Map")
	var last: CityLayout = map.get_layout()
	check(last.get_hash() != before)
	check_equal(last.get_building(last.get_building_at(lot.position)), built, "it is locked")
	await drag("Lock", lot.position, lot.position)
	check(not map.has_meta("_locked_areas"))
	await drag("Erase", Vector2i(0, 0), Vector2i(0, 0))
	check_equal(map.get_layout().get_cell(Vector2i.ZERO), CityLayout.CELL_BLOCK)
	check_equal(map.transform, placement, "no drag moved the node")

	var final: CityLayout = map.get_layout()
	while history().has_undo():
		history().undo()
	await settle()
	check_equal([map.saved_layout, map.get_layout().get_hash()], [null, first.get_hash()])
	while history().has_redo():
		history().redo()
	await settle()
	check_equal(map.get_layout(), final)
	await press("Discard Edits")
	check_equal(map.get_layout().get_hash(), first.get_hash())
	history().undo()
	check_equal(map.saved_layout, final)


func test_the_games_own_things_are_placed_and_idle_strokes_are_refused():
	await open_scene("CityMap2D", "top_down")
	var lot: Dictionary = map.get_layout().get_building(12)
	for case in [["Prop", "well"], ["Ground", "sand"], ["District", "park"], ["Landmark", "mill"]]:
		choose(case[0], case[1])
		var cells = Rect2i(lot.door + lot.facing, Vector2i.ONE) if case[0] == "Prop" else lot.rect
		await drag(case[0], cells.position, cells.end - Vector2i.ONE)
	var layout: CityLayout = map.get_layout()
	check_equal(history().get_history_count(), 4)
	check_equal(
		[layout.get_landmarks()[0].name, layout.get_district_at(lot.door)], [&"mill", &"park"]
	)
	await drag("Bulldoze", Vector2i.ZERO, Vector2i.ZERO)
	await drag("Erase", lot.door, lot.door)
	await drag("Lock", Vector2i(17, 2), Vector2i(18, 5))
	check_equal(history().get_history_count(), 4)
	await drag("Lock", lot.door, lot.door)
	await press("Discard Edits")
	check(not map.has_meta("_locked_areas"))


func test_a_dropped_scene_becomes_a_landmark():
	await open_scene("CityMap2D", "top_down")
	var sprite := Sprite2D.new()
	sprite.name = "Keep"
	sprite.texture = PlaceholderTexture2D.new()
	sprite.texture.size = Vector2(120, 64)
	var scene := PackedScene.new()
	scene.pack(sprite)
	sprite.free()
	ResourceSaver.save(scene, "res://keep.tscn")
	EditorInterface.get_resource_filesystem().update_file("res://keep.tscn")
	await drag("Road", Vector2i.ZERO, Vector2i.ZERO)
	var zones := get_tree().root.find_children("CitySceneDrop", "", true, false)
	var zone: Control = zones.filter(func(it): return it.map == map)[0]
	var at := pixel_of(Vector2i(6, 1)) - zone.global_position
	check(zone.take({"files": ["res://keep.tscn"]}) and zone._can_drop_data(at, {}))
	zone._drop_data(at, {})
	await settle()
	var landmark: Dictionary = map.get_layout().get_landmarks()[0]
	check_equal([landmark.name, landmark.rect.size], [&"keep", Vector2i(2, 1)])
	check_equal(map.city_theme.get_missing_art(map.get_layout()), PackedStringArray())
	history().undo()
	check_equal(
		[map.saved_layout, map.city_theme.resource_path.get_file()], [null, "top_down.tres"]
	)
	DirAccess.remove_absolute("res://keep.tscn")


func test_an_edit_of_an_endless_map_is_saved_with_its_seed():
	await open_scene("CityMap2D", "top_down")
	map.generator.rng_seed = -1
	map.generator.city_width = 32
	map.generator.city_height = 32
	map.add_child(Node2D.new())
	map.follow_target = map.get_child(0)
	map.frame_budget = 100
	await map.drawn
	await settle()
	choose("Ground", "sand")
	await drag("Ground", Vector2i(5, 5), Vector2i(7, 6))
	check_equal(map.get_chunk_at(Vector2i.ZERO).get_ground_name(Vector2i(6, 6)), &"sand")
	check_equal([map.saved_chunks.size(), map.generator.rng_seed], [1, map.get_layout().get_seed()])
	history().undo()
	await settle()
	check(map.get_chunk_at(Vector2i.ZERO).get_ground_name(Vector2i(6, 6)) != &"sand")


func test_top_down():
	await check_tools("CityMap2D", "top_down")


func test_isometric():
	await check_tools("CityMap2D", "isometric")


func test_3d():
	await check_tools("CityMap3D", "city_3d")


func test_the_pointer_finds_its_cell_on_hills():
	await open_scene("CityMap3D", "city_3d")
	map.generator.hills = CityHillSettings.new()
	await settle()
	await settle()
	check(map.get_layout().get_height_at(Vector2(2.5, 10.5)) > 1)
	var wanted: CityEdit = map.get_layout().edit()
	wanted.add_road([Vector2i(0, 10), Vector2i(1, 10), Vector2i(2, 10), Vector2i(3, 10)])
	await drag("Road", Vector2i(0, 10), Vector2i(3, 10))
	check_equal(map.saved_layout.get_hash(), wanted.commit().get_hash())


func test_the_preview_follows_a_property_of_a_step():
	await open_scene("CityMap2D", "top_down")
	var script := GDScript.new()
	script.source_code = """@tool
extends CityStep
@export var ground: StringName = &"sand"
func _apply(_layout: CityLayout, edit: CityEdit, _rng: RandomNumberGenerator) -> void:
	edit.set_ground([Vector2i.ONE], ground)
"""
	script.reload()
	map.generator.steps = [script.new()]
	await settle()
	var manager := EditorInterface.get_editor_undo_redo()
	manager.create_action("Set ground", UndoRedo.MERGE_DISABLE, map)
	manager.add_do_property(map.generator.steps[0], &"ground", &"grass")
	manager.commit_action()
	await settle()
	check_equal(map.get_layout().get_ground_name(Vector2i.ONE), &"grass")
