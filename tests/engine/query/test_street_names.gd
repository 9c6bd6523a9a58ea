extends "../support/nodes_case.gd"


func german() -> CityGenerator:
	var generator := city(32)
	generator.buildings = CityBuildingSettings.new()
	generator.street_names = CityStreetNames.new()
	generator.street_names.name_words = ["Linden", "Mühlen", "Garten", "Rosen", "Kirch", "Wald"]
	generator.street_names.name_patterns = ["%sweg", "Am %sweg"]
	generator.street_names.number_first = false
	return generator


func address(layout: CityLayout, left_hand := false) -> String:
	return layout.get_road_network(left_hand).get_address(layout.get_building(0).door)


func test_the_names_stay_through_an_edit_saving_and_new_chunks():
	var layout := german().generate()
	check(address(layout).match("*weg ?*"), address(layout))
	var edit := layout.edit()
	edit.remove_building(layout.get_building(30).door)
	ResourceSaver.save(edit.commit(), "user://german.tres")
	for other in [edit.commit(), layout.apply_edit(edit.to_bytes()), load("user://german.tres")]:
		check_equal(address(other, true), address(layout))
	check(address(german().generate_chunk(Vector2i(7, 7))).match("*weg ?*"))
	var country := CityWorldGenerator.new()
	country.street_names = german().street_names
	check("weg" in country.generate().get_road_network().get_roads()[0].name)


func test_the_names_are_no_part_of_the_map():
	var english := german()
	english.street_names = CityStreetNames.new()
	check_equal(english.generate().get_hash(), german().generate().get_hash())
	check(address(english.generate())[0].is_valid_int())
	english.street_names.name_patterns = ["Rue"]
	check("street_names.name_patterns" in english.get_settings_error())
