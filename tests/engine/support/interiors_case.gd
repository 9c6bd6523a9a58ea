extends "nodes_case.gd"
## What the tests of interiors share.

const SCALE = 10.0


func add_town(properties := {}, generator = null):
	if generator == null:
		generator = city(24, 3)
		generator.buildings = CityBuildingSettings.new()
	var settings = {
		"world_scale": SCALE,
		"collision_enabled": true,
		"collision_mode": CityMap3D.COLLISION_SHAPES,
		"interior_enabled": true,
		"frame_budget": 200.0,
	}
	settings.merge(properties, true)
	return add_map("CityMap3D", generator, settings)


func maze() -> CityGenerator:
	var generator := city(24, 3)
	generator.buildings = CityBuildingSettings.new()
	generator.maze = CityMazeSettings.new()
	generator.maze.sewer_enabled = true
	return generator


func sections(map, kind := "Rooms") -> Array:
	return map.find_children(kind + " *", "", true, false).filter(
		func(node): return not node.is_queued_for_deletion()
	)


## The first building with a street in front that `accepts`, with its index.
func find_building(layout, accepts := func(_building): return true):
	for index in layout.get_building_count():
		var building = layout.get_building(index).merged({"index": index})
		if building.facing != Vector2i.ZERO and accepts.call(building):
			return building
	check(false, "no such building")


## `distance` is in cells from the middle of the door's cell.
func before_door(map, building, distance := 0.9, origin := Vector2i.ZERO) -> Vector3:
	var point = Vector2(building.door) + Vector2(0.5, 0.5) + Vector2(building.facing) * distance
	return map.point_to_world(point, origin)


func catch_up():
	await settle()
	await get_tree().physics_frame
	await get_tree().physics_frame


func themes_3d() -> Array:
	var files = Array(DirAccess.get_files_at(ADDON + "themes"))
	var themes = (
		files
		. filter(func(file): return file.ends_with(".tres"))
		. map(func(file): return load(ADDON + "themes/" + file))
	)
	return themes.filter(func(theme): return theme is CityTheme and theme.mesh_library != null)
