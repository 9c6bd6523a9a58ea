extends "../support/interiors_case.gd"
## Maps that are saved as glTF and loaded again.


func reload(path) -> Node:
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	check_equal(document.append_from_file(path, state), OK)
	var scene = document.generate_scene(state)
	add_child(scene)
	return scene


func triangle_count(root) -> int:
	var count = 0
	var of_mesh = func(mesh):
		var sizes = range(mesh.get_surface_count()).map(
			func(at): return mesh.surface_get_arrays(at)[Mesh.ARRAY_INDEX].size() / 3
		)
		return sizes.reduce(func(sum, size): return sum + size, 0)
	for node in drawn(root, "MeshInstance3D"):
		count += of_mesh.call(node.mesh)
	for node in drawn(root, "MultiMeshInstance3D"):
		count += of_mesh.call(node.multimesh.mesh) * node.multimesh.instance_count
	return count


func test_a_town_comes_back_with_its_triangles_and_a_node_for_each_building():
	var generator = city(14, 3)
	generator.buildings = CityBuildingSettings.new()
	for theme in themes_3d():
		var map = add_town({"city_theme": theme}, generator)
		var layout = map.get_layout()
		var baked = map.bake()
		for path in ["user://town.glb", "user://my town.GLTF"]:
			check_equal(map.export_gltf(path), OK)
			var scene = reload(path)
			check_equal(triangle_count(scene), triangle_count(baked), path)
			var buildings = scene.find_child("Buildings").get_children()
			check_equal(buildings.size(), layout.get_building_count())
			for index in buildings.size():
				var building = layout.get_building(index)
				var node = buildings[index]
				check_equal(node.name, "%s_%d" % [building.type, index])
				check(
					node.position.is_equal_approx(
						map.point_to_world(Rect2(building.rect).get_center())
					)
				)
				check(node.get_aabb().end.y >= map.get_building_height(index) - 0.01)
				check_equal(node.get_meta("extras").floors, building.floors)
			scene.free()
		baked.free()
		map.free()


func test_a_region_holds_the_buildings_whose_doors_are_in_it():
	var map = add_town()
	var cells = Rect2i(6, 4, 9, 7)
	var layout = map.get_layout()
	var expected = range(layout.get_building_count()).filter(
		func(index): return cells.has_point(layout.get_building(index).door)
	)
	for own in [false, true]:
		map.region = cells if own else Rect2i()
		check_equal(map.export_gltf("user://part.glb", Rect2i() if own else cells), OK)
		var scene = reload("user://part.glb")
		var found = scene.find_child("Buildings").get_children()
		check_equal(found.map(func(it): return int(it.get_meta("extras").building_index)), expected)
		var ground = scene.find_child("Ground").get_child(0)
		var bounds = ground.transform * ground.get_aabb()
		check(absf(bounds.position.x - 60) < 3 and absf(bounds.end.z - 110) < 3, str(bounds))


func test_tints_and_materials_are_kept_and_a_shader_has_a_stand_in():
	var tinted = StandardMaterial3D.new()
	tinted.vertex_color_use_as_albedo = true
	tinted.vertex_color_is_srgb = true
	tinted.roughness = 0.25
	var red = StandardMaterial3D.new()
	red.albedo_color = Color.RED
	var replaced = ShaderMaterial.new()
	replaced.set_meta("export_material", red)
	var tint = Color(0.8, 0.6, 0.4)
	for case in [
		[tinted, Color.WHITE, 0.25, tint],
		[red, Color.RED, 1.0, null],
		[ShaderMaterial.new(), Color.WHITE, 1.0, tint],
		[replaced, Color.RED, 1.0, tint],
	]:
		var theme = CityTheme.new()
		theme.mesh_library = MeshLibrary.new()
		theme.mesh_library.create_item(0)
		theme.mesh_library.set_item_name(0, "box")
		theme.mesh_library.set_item_mesh(0, BoxMesh.new())
		theme.mesh_library.get_item_mesh(0).material = case[0]
		var piece = CityPiece.new()
		piece.item = "box"
		piece.tint = tint
		theme.roads.append(piece)
		var map = add_map("CityMap3D", city(8), {"city_theme": theme})
		check_equal(map.export_gltf("user://boxes.glb", Rect2i(0, 0, 1, 1)), OK)
		var mesh = drawn(reload("user://boxes.glb"), "MeshInstance3D")[0].mesh
		var last = mesh.get_surface_count() - 1
		var colors = mesh.surface_get_arrays(last)[Mesh.ARRAY_COLOR]
		check(mesh.surface_get_material(last).albedo_color.is_equal_approx(case[1]))
		check_equal(mesh.surface_get_material(last).roughness, case[2])
		check_equal(colors == null, case[3] == null)
		if colors:
			var error = colors[0].linear_to_srgb() - case[3]
			check(Vector3(error.r, error.g, error.b).length() < 0.01, str(colors[0]))
		map.free()


func test_what_cannot_be_saved_is_refused():
	DirAccess.remove_absolute("user://refused.glb")
	var map = add_town()
	for case in [
		["must end in .glb or .gltf", "user://town.obj", Rect2i(), ERR_FILE_BAD_PATH],
		["does not exist", "user://nowhere/town.glb", Rect2i(), ERR_FILE_BAD_PATH],
		["region", "user://refused.glb", Rect2i(100, 100, 4, 4), ERR_INVALID_PARAMETER],
	]:
		expect_error(case[0])
		check_equal(map.export_gltf(case[1], case[2]), case[3])
	var large = CityMap3D.new()
	large.generator = city(1024)
	expect_error("too many to export")
	check_equal(large.export_gltf("user://refused.glb"), ERR_INVALID_PARAMETER)
	large.free()
	map.generator = city(32)
	map.follow_target = Node3D.new()
	add_child(map.follow_target)
	expect_error("an endless map cannot be baked or exported")
	check_equal(map.export_gltf("user://refused.glb"), ERR_INVALID_PARAMETER)
	check(not FileAccess.file_exists("user://refused.glb"))
