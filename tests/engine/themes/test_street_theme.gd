extends "res://tests/harness/test_case.gd"

const ADDON = "res://addons/city_generator/"
const MOST_ART_BYTES = 7_500_000


func shipped(theme_name):
	return load(ADDON + "themes/%s.tres" % theme_name)


func bytes_in(folder):
	var sum = 0
	for file in DirAccess.get_files_at(folder):
		sum += FileAccess.open(folder.path_join(file), FileAccess.READ).get_length()
	for inner in DirAccess.get_directories_at(folder):
		sum += 0 if inner in ["bin", "editor"] else bytes_in(folder.path_join(inner))
	return sum


func mesh_of(theme, piece):
	return theme.mesh_library.get_item_mesh(theme.mesh_library.find_item_by_name(piece.item))


## The height of a mesh at a place, or -INF.
func height_at(mesh, x, z):
	var faces = mesh.get_faces()
	var height = -INF
	for at in range(0, faces.size(), 3):
		var hit = Geometry3D.ray_intersects_triangle(
			Vector3(x, 0.05, z) * 100,
			Vector3.DOWN,
			faces[at] * 100,
			faces[at + 1] * 100,
			faces[at + 2] * 100
		)
		height = maxf(height, hit.y / 100) if hit != null else height
	return height


func test_the_addon_is_small_and_ships_no_art_that_no_theme_uses():
	check(bytes_in(ADDON) < MOST_ART_BYTES, "%d bytes" % bytes_in(ADDON))
	var files := Array(DirAccess.get_files_at(ADDON + "themes"))
	var used := []
	for theme in files.filter(func(file): return file.ends_with(".tres")):
		for dependency in ResourceLoader.get_dependencies(ADDON + "themes/" + theme):
			used.append(dependency.get_file())
	used.sort()
	check_equal(used, files.filter(func(file): return file.ends_with(".res")))


func test_it_has_every_name_of_the_default_theme():
	var street = shipped("street_3d")
	var city = shipped("city_3d")
	for list in ["roads", "grounds", "props", "landmarks"]:
		var names = street.get(list).map(func(piece): return piece.name)
		for piece in city.get(list):
			check(
				piece.name in names or piece.name.begins_with("on_"), "%s/%s" % [list, piece.name]
			)
	for style in city.buildings:
		for type in style.types:
			check(street.buildings.any(func(own): return type in own.types), type)


func test_each_mesh_is_one_surface_of_one_material():
	var library = shipped("street_3d").mesh_library
	var material = library.get_item_mesh(0).surface_get_material(0)
	check("#include" not in material.shader.code, "a baked map needs no file of the addon")
	# Cars and people have another, which moves their legs.
	var theme = shipped("street_3d")
	var figures = (theme.vehicles + theme.people).map(func(piece): return str(piece.item))
	for item in library.get_item_list():
		if library.get_item_name(item) in figures:
			continue
		var mesh = library.get_item_mesh(item)
		check(mesh.get_surface_count() == 1 and mesh.surface_get_material(0) == material)


func test_kerbs_lie_where_the_navigation_has_them_and_lanes_are_on_the_asphalt():
	var theme = shipped("street_3d")
	var map = CityMap3D.new()
	map.generator = CityGenerator.new()
	map.generator.rng_seed = 1
	map.generator.city_width = 12
	map.generator.city_height = 12
	map.navigation_enabled = true
	map.navigation_areas = CityMap3D.NAVIGATION_PAVEMENT
	add_child(map)
	# The road along the west edge runs north and south.
	var network = map.get_layout().get_road_network()
	var lane = network.get_lane(network.get_nearest_lane(Vector2(0, 2.5))).points
	var lane_x = Array(lane).map(func(point): return point.x).min()
	var edges = {}
	for region in map.find_children("*", "NavigationRegion3D", true, false):
		for corner in region.navigation_mesh.vertices:
			edges[(region.transform * corner).x] = true
	var kerb = edges.keys().filter(func(x): return x < 0.5).max()
	var straight = theme.roads.filter(func(road): return road.mask == 5)
	for road in straight.filter(func(it): return it.name in [&"street", &"main_road", &"bridge"]):
		var mesh = mesh_of(theme, road)
		check(absf(height_at(mesh, kerb - 0.505, 0.2) - 0.012) < 0.0005, "%s's kerb" % road.name)
		for x in [kerb + 0.005, lane_x - 0.1, lane_x + 0.1]:
			check(absf(height_at(mesh, x - 0.5, 0.2)) < 0.001, "%s at %s" % [road.name, x])
