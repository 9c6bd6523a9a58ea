extends "res://tests/harness/test_case.gd"

const STREET = "res://addons/city_generator/themes/street_3d.tres"
const LIGHTS = ["signal_red", "signal_amber", "signal_green"]


func town(theme_path = STREET):
	var map = CityMap3D.new()
	map.generator = CityGenerator.new()
	map.generator.rng_seed = 3
	map.generator.city_width = 20
	map.generator.city_height = 20
	map.generator.buildings = CityBuildingSettings.new()
	map.generator.buildings.traffic_light_density = 1.0
	map.city_theme = load(theme_path) if theme_path is String else theme_path
	map.world_scale = 10.0
	return map


func drawn(node, type):
	var found = [node] if node.is_class(type) and not node.is_queued_for_deletion() else []
	for child in node.get_children(true):
		found.append_array(drawn(child, type))
	return found


func nights_of(map):
	var values = {}
	for batch in drawn(map, "MultiMeshInstance3D"):
		var material = batch.material_override
		values[material.get_shader_parameter("city_night") if material else null] = true
	return values.keys()


func look_from(position):
	var camera = Camera3D.new()
	camera.position = position
	add_child(camera)
	camera.make_current()
	return camera


func frames(count = 2):
	for frame in count:
		await get_tree().process_frame


func test_each_map_has_its_own_night_and_nothing_is_rebuilt():
	var maps = [town(), town()]
	maps[1].night = 0.25
	maps.map(add_child)
	await frames()
	var before = drawn(maps[0], "MultiMeshInstance3D")
	var copies = before.map(func(batch): return batch.multimesh)
	maps[0].night = 1.0
	await frames()
	check_equal(drawn(maps[0], "MultiMeshInstance3D"), before)
	check_equal(before.map(func(batch): return batch.multimesh), copies)
	check_equal(maps.map(nights_of), [[1.0], [0.25]])
	var shared = before[0].multimesh.mesh.surface_get_material(0)
	check(not shared.get_shader_parameter("city_night"), "the theme is left alone")
	maps[1].generator.rng_seed = 4
	await frames()
	check_equal(nights_of(maps[1]), [0.25], "what is drawn later")
	var baked = maps[0].bake()
	check_equal(nights_of(baked), [1.0], "baked")
	baked.free()


func test_the_default_theme_has_its_own_material_by_day():
	var map = town(null)
	add_child(map)
	var before = drawn(map, "MultiMeshInstance3D")
	check_equal(nights_of(map), [null])
	map.night = 0.5
	check_equal(nights_of(map), [0.5])
	map.night = 0.0
	check_equal(nights_of(map), [null])
	check_equal(drawn(map, "MultiMeshInstance3D"), before)


func test_marked_materials_and_lights_of_your_own_take_part():
	var glowing = StandardMaterial3D.new()
	glowing.emission_energy_multiplier = 4.0
	glowing.set_meta("city_night", true)
	var plain = StandardMaterial3D.new()
	var mesh = ArrayMesh.new()
	for material in [plain, glowing]:
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, BoxMesh.new().get_mesh_arrays())
		mesh.surface_set_material(mesh.get_surface_count() - 1, material)
	var lamp = OmniLight3D.new()
	lamp.light_energy = 2.0
	lamp.set_meta("city_night", true)
	var theme = CityTheme.new()
	theme.roads.append(CityPiece.new())
	theme.roads[0].mesh = mesh
	theme.props.append(CityPiece.new())
	theme.props[0].name = &"street_light"
	theme.props[0].scene = PackedScene.new()
	theme.props[0].scene.pack(lamp)
	lamp.free()
	var map = town(theme)
	add_child(map)
	var lights = drawn(map, "OmniLight3D")
	check(lights.size() > 3 and not lights.any(func(light): return light.visible))
	map.night = 0.5
	check(lights.all(func(light): return light.visible and light.light_energy == 1.0))
	var shown = drawn(map, "MultiMeshInstance3D")[0].multimesh.mesh
	check_equal(shown.surface_get_material(0), plain)
	check_equal(shown.surface_get_material(1).emission_energy_multiplier, 2.0)
	check_equal(glowing.emission_energy_multiplier, 4.0)
	glowing.albedo_color = Color.RED
	map.regenerate()
	check_equal(shown.surface_get_material(1).albedo_color, Color.RED)


func test_bad_values_are_refused():
	var map = town()
	add_child(map)
	for property in ["night", "signal_time", "signal_speed"]:
		map.set(property, 0.5)
		for value in [NAN, 1e13]:
			expect_error(property)
			map.set(property, value)
		check_equal(map.get(property), 0.5, property)


func test_the_signals_show_what_is_green_says():
	var map = town()
	map.signal_speed = 0.0
	add_child(map)
	look_from(Vector3(100, 2, 100))
	await frames()
	var network = map.get_layout().get_road_network()
	var turns = []
	for index in network.get_lane_count():
		var lane = network.get_lane(index)
		if lane.junction == -1 and network.get_lane(lane.next[0]).has_signal:
			turns.append(lane.next[0])
	check(turns.size() > 10)
	check_equal(map.signal_time, 0.0)
	var batches = drawn(map, "MultiMeshInstance3D").filter(func(it): return it.name in LIGHTS)
	for seconds in [0.0, 1.3, 4.4, 9.9, -7.0, 1e9]:
		map.signal_time = seconds
		var counts = batches.map(func(batch): return batch.multimesh.instance_count)
		check_equal(counts[2], turns.filter(network.is_green.bind(seconds)).size())
		check_equal(counts[0] + counts[1] + counts[2], turns.size())
	map.signal_time = 0.0
	map.signal_speed = 2.0
	await frames(1)
	check(is_equal_approx(map.signal_time, 2.0 * get_process_delta_time()) and map.signal_time > 0)


func test_signs_bear_the_names_of_the_roads_and_follow_the_camera():
	var map = town()
	add_child(map)
	var camera = look_from(Vector3(100, 2, 100))
	await frames()
	var network = map.get_layout().get_road_network()
	for words in [network.name_words, ["Linden", "Mühlen"]]:
		network.name_words = words
		await frames()
		var names = network.get_roads().map(func(road): return road.name)
		var labels = drawn(map, "Label3D")
		check(labels.size() > 8 and labels.all(func(label): return label.text in names))
	camera.position.x = 5000
	await frames()
	check_equal(drawn(map, "Label3D"), [])


func test_an_endless_city_has_signs_and_lamps_far_from_its_origin():
	var map = town()
	map.generator.city_width = 32
	map.generator.city_height = 32
	map.origin_cell = Vector2i(1_000_003, -70_001)
	map.night = 1.0
	map.chunk_radius = 0
	map.frame_budget = 100.0
	map.follow_target = look_from(Vector3(60, 2, -90))
	add_child(map)
	await map.chunk_loaded
	await frames()
	var labels = drawn(map, "Label3D")
	check(labels.size() > 0)
	for label in labels:
		var cell = map.world_to_cell(label.global_position)
		var chunk = map.get_chunk_at(cell)
		var local = cell - chunk.get_origin() if chunk else Vector2i.ZERO
		check(not chunk or chunk.get_nearest_road(local).distance_to(local) < 1.5)
	var material = drawn(map, "MultiMeshInstance3D")[0].material_override
	var table = material.get_shader_parameter("city_lamps").get_image()
	var to_cells = Transform3D(material.get_shader_parameter("city_to_cells"))
	var lamps = map.get_layout().get_props().filter(func(prop): return prop.kind == &"street_light")
	check(lamps.size() > 3)
	for lamp in lamps:
		var place = to_cells * map.cell_to_world(map.get_layout().get_origin() + lamp.cell)
		var entry = table.get_pixel(3 * (floori(place.x) & 255), floori(place.z) & 255)
		check(Vector2(entry.r - place.x, entry.b - place.z).length() < 0.7, str(entry))
