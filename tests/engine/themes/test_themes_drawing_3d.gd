extends "res://tests/harness/test_case.gd"

const Kit = preload("../support/themes_kit.gd")
const Kenney = preload("../support/themes_kenney.gd")
const TURNING = {"facing": CityPiece.FACING_SOUTH, "rotates": true}


func test_road_meshes_face_the_right_way():
	var layout := Kit.scatter(12)
	var theme := Kit.mesh_theme(Kit.SIX_SHAPES)
	theme.cell_size_3d = 4
	var map := Kit.show(self, CityMap3D, layout, theme)
	var count := 0
	for mask in Kit.SIX_SHAPES:
		for instance in Kit.instances(map, theme.mesh_library.get_item_mesh(mask)):
			var at: Vector3 = instance.transform.origin / 4 - Vector3(0.5, 0, 0.5)
			check_equal(at, at.round())
			var wanted := Kit.road_mask(layout, Vector2i(at.x, at.z)) & 15
			check_equal(Kit.turned_mask(mask, instance.transform.basis), wanted)
			count += 1
	check_equal(count, Kit.cells(layout, CityLayout.CELL_ROAD).size())


func test_walls_close_every_floor_and_a_door_replaces_one():
	var layout := Kit.town()
	var meshes := [_box(0.5), _box(0.25), _box(0.5)]
	var wall := TURNING.merged({"fit": CityPiece.FIT_EACH_WALL})
	var raise := func(mesh): return Transform3D.IDENTITY.translated(Vector3(0, mesh.size.y / 2, 0))
	var lists := meshes.map(
		func(mesh): return [Kit.piece(wall.merged({"mesh": mesh, "transform": raise.call(mesh)}))]
	)
	var style := Kit.style({"ground_floors": lists[0], "upper_floors": lists[1], "doors": lists[2]})
	var map := _show(layout, {"buildings": [style]})
	var expected := [[], [], []]
	var buildings := Kit.buildings(layout)
	for building in buildings:
		check_equal(
			map.get_building_height(buildings.find(building)), 0.25 + building.floors * 0.25
		)
		for cell in Kit.cells(layout).filter(building.rect.has_point):
			for side in Kit.STEPS.slice(0, 4).filter(
				func(to): return not building.rect.has_point(cell + to)
			):
				var is_door = [cell, side] == [building.door, building.facing]
				expected[2 if is_door else 0].append(_pose(Vector2(cell), 0.25, side))
				for level in range(1, building.floors):
					expected[1].append(_pose(Vector2(cell), 0.375 + level * 0.25, side))
	for index in 3:
		check_equal(_poses(map, meshes[index]), Kit.sorted(expected[index]))
	check_equal(Kit.descendants(map, "GeometryInstance3D").size(), 3)


func test_a_stretched_roof_covers_the_footprint_along_its_longer_side():
	var layout := Kit.town()
	var mesh := _box(1)
	var roof := Kit.piece({"mesh": mesh, "fit": CityPiece.FIT_STRETCH, "rotates": true})
	var style := Kit.style({"roofs": [roof], "roof_tints": PackedColorArray([Color.RED])})
	var instances := Kit.instances(_show(layout, {"buildings": [style]}), mesh)
	var roofed := Kit.buildings(layout).filter(func(building): return building.roof >= 0)
	check_equal(instances.size(), roofed.size())
	var unroofed := roofed.map(func(building): return building.rect)
	for index in roofed.size():
		var transform: Transform3D = instances[index].transform
		var bounds := transform * mesh.get_aabb()
		var rect := Rect2i(bounds.position.x, bounds.position.z, bounds.size.x, bounds.size.z)
		check(rect in unroofed)
		unroofed.erase(rect)
		check(transform.basis.x.length() >= transform.basis.z.length())
		check_equal(instances[index].color, Color.RED)


func test_props_are_turned_to_their_facing():
	var layout := Kit.town()
	var mesh := _box(1)
	var map := _show(
		layout, {"props": [Kit.piece(TURNING.merged({"name": "bench", "mesh": mesh}))]}
	)
	var benches := layout.get_props().filter(func(prop): return prop.kind == &"bench")
	var pose := func(it):
		return _pose(Vector2(it.cell) + it.offset - Vector2(0.5, 0.5), 0, it.facing)
	check(not benches.is_empty())
	check_equal(_poses(map, mesh), Kit.sorted(benches.map(pose)))


func test_a_scene_stands_in_for_its_type_and_faces_the_street():
	var layout := Kit.town()
	var style := Kit.style(
		{"types": PackedStringArray(["shop"]), "scene": Kit.scene(Marker3D.new())}
	)
	var markers := Kit.descendants(_show(layout, {"buildings": [style]}), "Marker3D")
	var shops := Kit.buildings(layout).filter(func(building): return building.type == &"shop")
	check(not shops.is_empty())
	check_equal(
		markers.map(func(it): return layout.get_building(it.get_meta("building_index"))), shops
	)
	for index in shops.size():
		var corner := Rect2(shops[index].rect).get_center() - Vector2(0.5, 0.5)
		check_equal(
			_pose_of(markers[index].global_transform), _pose(corner, 0, shops[index].facing)
		)


func test_a_scene_of_meshes_is_batched_and_any_other_is_instantiated():
	var layout := Kit.scatter(6)
	var material := StandardMaterial3D.new()
	var model := Node3D.new()
	model.add_child(
		Kit.make(MeshInstance3D.new(), {"mesh": _box(1), "material_override": material})
	)
	model.get_child(0).position.y = 3
	var roads := [Kit.piece({"scene": Kit.scene(model)})]
	var map := _show(
		layout, {"roads": roads, "grounds": [Kit.piece({"scene": Kit.scene(Marker3D.new())})]}
	)
	var mesh: Mesh = Kit.descendants(map, "MultiMeshInstance3D")[0].multimesh.mesh
	check_equal(mesh.surface_get_material(0), material)
	var pose := func(cell): return _pose(cell, 3, Vector2i.DOWN)
	check_equal(_poses(map, mesh), Kit.sorted(Kit.cells(layout, CityLayout.CELL_ROAD).map(pose)))
	check_equal(Kit.descendants(map, "Marker3D").size(), Kit.cells(layout, 1).size())


func test_kenneys_models_are_batched():
	var folder := test_data("kenney")
	if not folder:
		return
	var theme := Kenney.models(folder)
	check_equal(theme.get_missing_masks(), PackedInt32Array([0, 1, 2, 4, 8]))
	var map := Kit.show(self, CityMap3D, Kit.town({"city_width": 48, "city_height": 48}), theme)
	check_equal(Kit.descendants(map, "MeshInstance3D"), [])
	var meshes := {}
	for batch in Kit.descendants(map, "MultiMeshInstance3D"):
		meshes[batch.multimesh.mesh] = meshes.get(batch.multimesh.mesh, 0) + 1
	check(meshes.size() in range(8, 12))
	check(meshes.values().max() <= 9, "one batch in each square")


func _show(layout: CityLayout, theme: Dictionary) -> Node:
	return Kit.show(self, CityMap3D, layout, Kit.theme(theme))


func _box(height: float) -> BoxMesh:
	return Kit.make(BoxMesh.new(), {"size": Vector3(1, height, 1)})


## A position and a facing as text, which can be sorted.
func _pose(corner: Vector2, height: float, facing: Vector2i) -> String:
	return str(Vector3(corner.x + 0.5, height, corner.y + 0.5), facing)


func _pose_of(transform: Transform3D) -> String:
	return str(transform.origin, Vector2i(transform.basis.z.x, transform.basis.z.z))


func _poses(map: Node, mesh: Mesh) -> Array:
	return Kit.sorted(Kit.instances(map, mesh).map(func(it): return _pose_of(it.transform)))
