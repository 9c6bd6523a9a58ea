extends "res://tests/harness/test_case.gd"

const PRESETS = "res://addons/city_generator/presets/%s.tres"
const GOLDEN_PRESETS = "tests/golden/town_presets.txt"
const STORED = "res://tests/stored/town_generator.tres"


func make(side := 64):
	var generator = CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = 1
	generator.buildings = CityBuildingSettings.new()
	return generator


func preset(preset_name):
	var generator = load(PRESETS % preset_name).duplicate()
	generator.rng_seed = 1
	return generator


func buildings_of(layout):
	return range(layout.get_building_count()).map(layout.get_building)


func mean_floors(layout):
	var floors = Array(layout.get_building_arrays().floors)
	return floors.reduce(func(sum, count): return sum + count, 0.0) / floors.size()


func refused(generator, fragment):
	check(fragment in generator.get_settings_error(), generator.get_settings_error())
	expect_error(fragment)
	check_equal(generator.generate(), null)


func test_the_defaults_give_the_golden_town_of_the_core():
	var golden = FileAccess.get_file_as_string("res://tests/golden/town.txt").split(" ")
	check_equal(make().generate().get_hash(), golden[1])
	check_equal(make().generate_chunk(Vector2i(-15_000_000, 5)).get_hash(), golden[2])


func test_golden_presets():
	var found = ""
	for preset_name in ["downtown", "suburb", "classic_isometric"]:
		found += "%s %s\n" % [preset_name, preset(preset_name).generate().get_hash()]
	found += "stored %s\n" % load(STORED).generate().get_hash()
	if OS.has_environment("CITY_UPDATE_GOLDEN"):
		# The tests run in a copy, two folders below the repository.
		var root = ProjectSettings.globalize_path("res://").path_join("../..")
		var file = FileAccess.open(root.path_join(GOLDEN_PRESETS), FileAccess.WRITE)
		if check(file, "cannot write " + GOLDEN_PRESETS):
			file.store_string(found)
		return
	check_equal(found, FileAccess.get_file_as_string("res://" + GOLDEN_PRESETS).replace("\r", ""))


func test_buildings_agree_as_dictionaries_arrays_and_cells():
	var layout = make().generate()
	var arrays = layout.get_building_arrays()
	var covered = 0
	for index in layout.get_building_count():
		var rect = arrays.rects.slice(index * 4, index * 4 + 4)
		var expected = {
			"rect": Rect2i(rect[0], rect[1], rect[2], rect[3]),
			"door": Vector2i(arrays.doors[index * 2], arrays.doors[index * 2 + 1]),
			"facing": Vector2i(arrays.facings[index * 2], arrays.facings[index * 2 + 1]),
			"type": StringName(arrays.type_names[arrays.types[index]]),
			"floors": arrays.floors[index],
			"roof": arrays.roofs[index],
			"district": StringName(arrays.district_names[arrays.districts[index]]),
			"style": arrays.styles[index],
			"id": layout.get_building(index).id,
		}
		check_equal(layout.get_building(index), expected)
		check_equal(layout.get_building_at(expected.rect.end - Vector2i.ONE), index)
		check_equal(layout.get_district_at(expected.door), expected.district)
		check_equal(layout.get_cell(expected.door + expected.facing), CityLayout.CELL_ROAD)
		covered += expected.rect.get_area()
	var cells = range(64 * 64).map(func(index): return Vector2i(index % 64, index >> 6))
	check_equal(cells.filter(func(cell): return layout.get_building_at(cell) >= 0).size(), covered)
	check(covered * 2 >= layout.get_cells().count(CityLayout.CELL_BLOCK))


func test_districts_parks_and_the_centre():
	var layout = make().generate()
	var names = layout.get_district_names()
	check_equal(names, PackedStringArray(["downtown", "housing", "industry", "park"]))
	var districts = layout.get_districts()
	var parks = layout.get_parks()
	for index in districts.size():
		var district = layout.get_district_at(Vector2i(index % 64, index >> 6))
		check_equal(district, "" if districts[index] == 255 else names[districts[index]])
		check(district != &"park" or parks[index] == 1)
	check(parks.count(1) > 0 and parks[0] == 0)
	check_equal(layout.get_centers().size(), 1)
	check(Rect2i(16, 16, 32, 32).has_point(layout.get_centers()[0]))


func test_props_agree_as_dictionaries_and_arrays():
	var layout = make().generate()
	var arrays = layout.get_prop_arrays()
	var props = layout.get_props()
	var kinds = {}
	check_equal(props.size(), arrays.kinds.size())
	for index in props.size():
		var expected = {
			"kind": StringName(arrays.kind_names[arrays.kinds[index]]),
			"cell": Vector2i(arrays.cells[index * 2], arrays.cells[index * 2 + 1]),
			"offset": arrays.offsets[index],
			"facing": Vector2i(arrays.facings[index * 2], arrays.facings[index * 2 + 1]),
		}
		check_equal(props[index], expected)
		check(Rect2(0, 0, 1, 1).has_point(expected.offset))
		kinds[expected.kind] = true
	check_equal(kinds.size(), 7)


func test_questions_without_an_answer():
	for layout in [CityLayout.new(), CityGenerator.new().generate()]:
		check_equal(layout.get_building_count(), 0)
		check_equal(layout.get_building_at(Vector2i(2, 2)), -1)
		check_equal(layout.get_districts().count(255), layout.get_cells().size())
		check_equal(layout.get_parks().count(0), layout.get_cells().size())
		check(layout.get_props().is_empty() and layout.get_prop_arrays().cells.is_empty())
		check(layout.get_centers().is_empty() and layout.get_building_arrays().rects.is_empty())
	var town = make().generate()
	for cell in [Vector2i.ZERO, Vector2i(-1, 5), Vector2i(64, 5), Vector2i.MAX, Vector2i.MIN]:
		check_equal([town.get_building_at(cell), town.get_district_at(cell)], [-1, &""])
	for index in [-1, town.get_building_count(), 1 << 40]:
		expect_error("building index is %d," % index)
		check_equal(town.get_building(index), {})
	expect_error("Use get_prop_arrays()")
	check(make(1700).generate().get_props().is_empty())


func test_every_setting_changes_the_town_and_says_so():
	var settings = {"density": 0.5, "height_falloff": 1.0, "center_spacing": 40}
	settings.merge({"uniform_clusters": true, "fill_inner_cells": true})
	for kind in make().generate().get_prop_arrays().kind_names:
		settings[kind + "_density"] = 0.45
	var type = {"name": &"cottage", "weight": 3.0, "main_street_bias": 1.0, "no_roof_weight": 1.0}
	type.merge({"min_size": Vector2i(2, 2), "max_size": Vector2i(4, 2), "min_count": 9})
	type.merge({"floor_weights": [0, 0, 1], "roof_weights": [0, 1], "max_count": 3})
	type.merge({"districts": ["downtown"], "avoided_types": ["shop"]})
	var district = {"weight": 30.0, "density": 0.1, "greenery": 1.0, "park": true}
	district.merge({"patch_size": 5, "placement": CityDistrict.PLACEMENT_ANYWHERE})
	var plain = make(160).generate_chunk(Vector2i.ZERO).get_hash()
	for level in 3:
		var edits = [settings, type, district][level]
		for property in edits:
			var generator = make(160)
			var town = generator.buildings
			var changes = []
			generator.changed.connect(func(): changes.append(true))
			[town, town.types[0], town.districts[2]][level].set(property, edits[property])
			await get_tree().process_frame
			check_equal(changes.size(), 1, property)
			check(generator.generate_chunk(Vector2i.ZERO).get_hash() != plain, property)


func test_a_district_and_a_type_of_ones_own():
	var docks = CityDistrict.new()
	docks.name = &"docks"
	docks.weight = 6.0
	docks.placement = CityDistrict.PLACEMENT_OUTSKIRTS
	var crane = CityBuildingType.new()
	crane.name = &"crane"
	crane.districts = ["docks"]
	crane.min_count = 3
	crane.max_count = 3
	var generator = make()
	generator.buildings.districts.append(docks)
	generator.buildings.types = Array(generator.buildings.types) + [crane]
	var cranes = buildings_of(generator.generate()).filter(func(it): return it.type == &"crane")
	check_equal(cranes.map(func(it): return it.district), [&"docks", &"docks", &"docks"])
	check_equal([crane.resource_name, docks.resource_name], ["crane", "docks"])
	check_equal(generator.buildings.districts[0].placement, CityDistrict.PLACEMENT_CENTER)
	check_equal(CityBuildingSettings.new().types.size(), 8, "defaults are not shared")


func test_bad_settings_get_one_error_that_names_the_entry():
	var generator = make()
	generator.buildings.types[2].weight = NAN
	refused(generator, 'buildings.types[2] ("shop").weight is NaN')
	generator.buildings.types[2] = null
	refused(generator, "buildings.types[2] is null. Assign a CityBuildingType")
	generator.buildings.types = []
	refused(generator, "buildings.types is empty")
	generator = make()
	generator.buildings.districts[1].placement = 3
	refused(generator, "buildings.districts[1].placement is 3")


func test_an_unmet_least_count_is_a_warning():
	var generator = make(8)
	generator.buildings.types[4].min_count = 50
	expect_warning('building type "tower" has a min_count of 50, but only')
	check(generator.generate().get_building_count() > 0)


func test_settings_and_towns_survive_saving():
	var generator = make()
	generator.buildings.types = generator.buildings.property_get_revert("types")
	generator.buildings.types[0].floor_weights = [0.1, 0.2, 0.7]
	generator.buildings.districts[3].weight = 4.1
	var layout = generator.generate()
	for extension in ["tres", "res"]:
		var path = "user://town." + extension
		var saved = await load_threaded(generator, path)
		check_equal(saved.generate().get_hash(), layout.get_hash())
		DirAccess.remove_absolute(path)
	var loaded = CityLayout.from_bytes(layout.to_bytes())
	check_equal(loaded.get_building_arrays(), layout.get_building_arrays())
	check_equal(loaded.get_prop_arrays(), layout.get_prop_arrays())
	check_equal(loaded.get_districts(), layout.get_districts())
	check_equal(
		[loaded.get_parks(), loaded.get_centers()], [layout.get_parks(), layout.get_centers()]
	)


func test_downtown_and_suburb_differ():
	var downtown = preset("downtown").generate()
	var suburb = preset("suburb").generate()
	check(mean_floors(downtown) > 4.0 and mean_floors(suburb) < 1.7)
	var trees = func(layout): return layout.get_props().filter(func(it): return it.kind == &"tree")
	check(trees.call(suburb).size() > 3 * trees.call(downtown).size())


func test_classic_isometric_fills_every_cell_by_its_odds():
	var generator = preset("classic_isometric")
	generator.city_width = 256
	generator.city_height = 256
	var layout = generator.generate()
	var arrays = layout.get_building_arrays()
	var count = float(layout.get_building_count())
	check_equal(layout.get_building_count(), layout.get_cells().count(CityLayout.CELL_BLOCK))
	check_equal(arrays.type_names.size(), 10)
	for type in 10:
		check(absf(arrays.types.count(type) / count - 0.1) < 0.01)
	for floors in range(1, 7):
		check(absf(arrays.floors.count(floors) / count - (7 if floors == 1 else 1) / 12.0) < 0.01)
	check(arrays.roofs.has(-1) and arrays.roofs.has(2))
	check(buildings_of(layout).any(func(it): return it.facing == Vector2i.ZERO))
