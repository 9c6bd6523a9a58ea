@tool
extends "../support/editor_case.gd"
## The theme editor in the real editor: dropping art, correcting guesses, undo and redo.

const Kit = preload("../support/themes_kit.gd")
const Pack = preload("../support/themes_pack.gd")
const SHIPPED = "res://addons/city_generator/themes/city_3d.tres"


func panel() -> Control:
	return EditorInterface.get_base_control().find_child("CityThemeEditor", true, false)


func open_with(type: String, art) -> CityTheme:
	await open_scene(type, Kit.generator({"buildings": CityBuildingSettings.new()}))
	await press("Edit Theme")
	await drop({"type": "resource", "resource": art})
	return town().city_theme


func drop(data: Dictionary, on: Control = null):
	var zone: Control = panel().get_child(1)
	var at := on.get_global_rect().get_center() - zone.global_position if on else Vector2.ZERO
	check(zone._can_drop_data(at, data))
	zone._drop_data(at, data)
	await settle()


func card(title: String) -> Control:
	var cards := panel().find_children("*", "PanelContainer", true, false)
	return cards.filter(func(it): return "slot" in it and it.slot.title == title)[0]


func click(title: String, button: String):
	card(title).find_child(button, true, false).pressed.emit()
	await settle()


func choose(title: String, index: int, as_variant := false):
	card(title).pressed.emit(&"select", card(title).slot)
	await settle()
	var list: ItemList = panel().find_child("Art", true, false)
	list.get_parent().chosen.emit(list.get_item_metadata(index), as_variant)
	await settle()


func content(theme: CityTheme) -> Array:
	var describe = func(piece):
		return [piece.name, piece.mask, piece.facing, piece.tile, piece.item]
	var lists := [theme.roads, theme.grounds, theme.props]
	for style in theme.buildings:
		lists.append(style.ground_floors)
	return [theme.tile_set, theme.cell_size_3d, lists.map(func(list): return list.map(describe))]


func test_every_change_can_be_undone_and_redone():
	var theme := await open_with("CityMap3D", Pack.library())
	var steps := [content(CityTheme.new()), content(theme)]
	for change in [
		click.bind("Bend", "turn"),
		click.bind("Building 1", "turn"),
		click.bind("Straight", "swap"),
		click.bind("Dead end", "remove"),
		choose.bind("New building", 2),
		choose.bind("Tree", 3, true),
		click.bind("Building 1", "remove"),
	]:
		await change.call()
		check(content(theme) != steps.back(), str(change.get_bound_arguments()))
		steps.append(content(theme))
	for index in range(steps.size() - 2, -1, -1):
		history().undo()
		check_equal(content(theme), steps[index])
	history().undo()
	await settle()
	check_equal(town().city_theme, null)
	while history().redo():
		pass
	check_equal([town().city_theme, content(theme)], [theme, steps.back()])


func test_cards_show_what_is_empty_and_one_click_turns_or_swaps():
	var theme := await open_with("CityMap2D", Pack.sheet([0, 5, 6, 14, 15, 3, 255, 38]))
	check("Dead end is empty" in card("Dead end").tooltip_text)
	check("Tile (1, 0)" in card("Straight").tooltip_text)
	await click("Straight", "turn")
	check_equal(card("Straight").slot.shown_piece().mask, 10)
	await click("Bend", "swap")
	check_equal(card("Bend").slot.pieces.map(func(it): return [it.tile.x, it.mask]), [[2, 6]])
	card("Crossroads")._drop_data(
		Vector2.ZERO, {"piece": theme.grounds[0], "slot": card("Block").slot}
	)
	await settle()
	var tiles = ["Crossroads", "Block"].map(func(it): return card(it).slot.shown_piece().tile.x)
	check_equal(tiles, [0, 4])
	panel().find_child("Fill", true, false).pressed.emit()
	await settle()
	check_equal([card("Corner").slot.pieces.size(), card("Edge").slot.pieces.size()], [1, 0])
	var previews := panel().find_children("*", "CityMap2D", true, false)
	check(previews[0].city_theme == theme and previews[0].get_layout() != null)


func test_a_terrain_is_shown_shape_by_shape_and_split_only_to_change_one():
	var theme := await open_with("CityMap2D", Kit.tile_set(range(16)))
	check_equal([theme.roads.size(), card("Bend").slot.pieces.size()], [1, 4])
	await click("Bend", "remove")
	check_equal([theme.roads.size(), card("Bend").slot.pieces.size()], [15, 3])


func test_isometric_shapes_are_mirrored_and_turn_together():
	var theme := await open_with("CityMap2D", Kit.tile_set([1, 2, 3, 5, 6, 7, 9, 11, 15], true))
	check_equal(theme.get_missing_masks(), PackedInt32Array([0]))
	var cards := panel().find_children("*", "PanelContainer", true, false)
	var mirrored := cards.filter(func(it): return "slot" in it and it.slot.mirrored != null)
	check_equal(mirrored.map(func(it): return it.slot.mask), [10, 12, 14, 13, 4, 8])
	await click("Straight", "turn")
	check_equal(card("Straight").slot.mirrored.tile, Kit.coords(5))


func test_one_picture_that_lands_on_a_card_goes_there_and_bad_art_is_explained():
	var theme := await open_with("CityMap2D", Pack.sheet(range(16)))
	var picture := Kit.picture(9, 9, Color.RED)
	await drop({"type": "resource", "resource": picture}, card("Straight"))
	check_equal(card("Straight").slot.pieces.map(func(it): return it.texture), [picture])
	var before := content(theme)
	await drop({"type": "files", "files": PackedStringArray(["res://missing.png"])})
	check("does not exist" in panel().find_child("Status", true, false).text)
	check_equal(content(theme), before)


func test_art_that_is_named_after_some_building_types_leaves_no_type_without_art():
	var theme := await open_with("CityMap2D", Pack.sheet(range(16)))
	var files := ["house", "shop"].map(
		func(file):
			var picture := Kit.picture(16, 16, Color.RED)
			picture.resource_name = file
			return picture
	)
	panel().add_art(files)
	await settle()
	check_equal(["House", "Shop"].map(func(it): return card(it).slot.shown_piece().texture), files)
	var missing := Array(theme.get_missing_art(town().get_layout()))
	check_equal(missing.filter(func(it): return it.begins_with("buildings")), [])


func test_the_cards_and_the_file_names_are_those_of_the_users_map():
	var theme := await open_with("CityMap2D", Pack.sheet(range(16)))
	var castle := CityLandmarkType.new()
	castle.name = "castle"
	town().generator.landmarks = [castle]
	town().generator.buildings.types[0].name = "inn"
	await settle()
	var files := ["castle", "Inn_2", "plaza"].map(
		func(file):
			var picture := Kit.picture(16, 16, Color.RED)
			picture.resource_name = file
			return picture
	)
	var order = panel().find_child("Art", true, false).get_parent()._entries
	card("Castle").pressed.emit(&"select", card("Castle").slot)
	await settle()
	check_equal(panel().find_child("Art", true, false).get_parent()._entries, order)
	panel().add_art(files)
	await settle()
	check_equal(
		["Castle", "Inn", "Plaza"].map(func(it): return card(it).slot.shown_piece().texture), files
	)
	await click("Inn", "types")
	var menu: PopupMenu = panel().find_child("Types", true, false)
	menu.index_pressed.emit(range(menu.item_count).map(menu.get_item_text).find("shop"))
	menu.hide()
	check_equal(theme.buildings[-1].types, PackedStringArray(["inn", "shop"]))
	panel().find_child("Add Props", true, false).text_submitted.emit("Well")
	await settle()
	check(card("Well").slot.is_empty())
	check_equal(
		panel().find_children("*", "CityMap2D", true, false)[0].get_layout(), town().get_layout()
	)


func test_a_scene_of_several_cells_is_a_whole_building():
	var theme := await open_with("CityMap3D", Pack.library())
	var hall := MeshInstance3D.new()
	hall.name = "Hall"
	hall.mesh = BoxMesh.new()
	hall.mesh.size = Vector3(3, 1, 2) * theme.cell_size_3d
	var scene := PackedScene.new()
	scene.pack(hall)
	hall.free()
	await drop({"type": "resource", "resource": scene}, card("New building"))
	var piece: CityPiece = theme.buildings[-1].ground_floors[0]
	check_equal([theme.buildings[-1].footprint, piece.fit], [Vector2i(3, 2), CityPiece.FIT_STRETCH])


func test_a_shipped_theme_is_edited_as_a_copy():
	var shipped: CityTheme = load(SHIPPED)
	var before := content(shipped)
	var map = await open_scene("CityMap3D", Kit.generator({"city_width": 8, "city_height": 8}))
	map.city_theme = shipped
	await press("Edit Theme")
	await drop({"type": "resource", "resource": Pack.sheet(range(16))})
	panel().find_child("Edit a Copy", true, false).pressed.emit()
	await settle()
	check(map.city_theme != shipped and content(map.city_theme) == before)
	await click("Bend", "turn")
	check(content(map.city_theme) != before and content(shipped) == before)
	check(map.city_theme.grounds[0] != shipped.grounds[0] and "city_3d.tres" not in saved_text())
