@tool
extends "../support/editor_case.gd"


func test_the_button_saves_the_map_with_its_buildings():
	var generator = CityGenerator.new()
	generator.city_width = 12
	generator.city_height = 12
	generator.buildings = CityBuildingSettings.new()
	var map = await open_scene("CityMap3D", generator)
	await press("Export glTF")
	var dialog = EditorInterface.get_base_control().get_child(-1)
	check(dialog.visible)
	check_equal(dialog.current_file, "town.glb")
	var file = ProjectSettings.globalize_path("user://from_editor.glb")
	dialog.file_selected.emit(file)
	await settle()
	var state = GLTFState.new()
	check_equal(GLTFDocument.new().append_from_file(file, state), OK)
	check_equal(state.get_meshes().size(), map.get_layout().get_building_count() + 1)
