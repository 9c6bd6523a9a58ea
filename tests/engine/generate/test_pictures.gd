extends "../support/nodes_case.gd"
## A picture gives the same city however it is stored, and a terrain is what it says.


func on_hills(texture: Texture2D) -> CityGenerator:
	var generator := city()
	generator.hills = CityHillSettings.new()
	generator.hills.height_map = texture
	return generator


func test_the_padding_of_a_compressed_picture_does_not_count():
	var image := Image.create_empty(33, 33, false, Image.FORMAT_RGB8)
	image.fill_rect(Rect2i(4, 4, 24, 24), Color.WHITE)
	var generator := city(66)
	generator.site_mask = ImageTexture.create_from_image(image)
	var lossless := generator.generate().get_hash()
	var packed: Image = image.duplicate()
	packed.compress(Image.COMPRESS_S3TC)
	var texture := ImageTexture.create_from_image(packed)
	texture.set_size_override(image.get_size())
	generator.site_mask = texture
	check_equal(generator.generate().get_hash(), lossless)


func test_a_noise_texture_gives_at_once_what_its_pixels_give_later():
	for properties in [{}, {seamless = true, invert = true}, {color_ramp = Gradient.new()}]:
		var texture := NoiseTexture2D.new()
		properties.merge({width = 32, height = 32, noise = FastNoiseLite.new()})
		for property in properties:
			texture.set(property, properties[property])
		var at_once := on_hills(texture).generate().get_hash()
		while texture.get_image() == null:
			await get_tree().process_frame
		var pixels := ImageTexture.create_from_image(texture.get_image())
		check_equal(on_hills(pixels).generate().get_hash(), at_once, str(properties))


func test_a_large_picture_with_a_file_of_its_own_is_not_copied_into_the_scene():
	var bytes := Crypto.new().generate_random_bytes(512 * 512)
	var image := Image.create_from_data(512, 512, false, Image.FORMAT_L8, bytes)
	ResourceSaver.save(ImageTexture.create_from_image(image), "user://ground.res")
	var generator := on_hills(load("user://ground.res"))
	ResourceSaver.save(generator, "user://on_ground.tres")
	check(FileAccess.get_file_as_bytes("user://on_ground.tres").size() < 2000)
	var loaded = ResourceLoader.load("user://on_ground.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	check_equal(loaded.generate().get_hash(), generator.generate().get_hash())


func test_a_terrain_type_says_what_it_is():
	var crossings := {
		CityTerrainType.NATURE_AUTOMATIC: &"bridge",
		CityTerrainType.NATURE_WATER: &"bridge",
		CityTerrainType.NATURE_FOREST: &"path",
		CityTerrainType.NATURE_ROCK: &"tunnel",
		CityTerrainType.NATURE_GROUND: null,
	}
	for nature in crossings:
		var generator := CityTerrainGenerator.new()
		generator.terrain_types = generator.terrain_types.slice(0, 1)
		generator.terrain_types[0].name = "Wasser"
		generator.terrain_types[0].nature = nature
		var edit := CityLayout.from_bytes(generator.generate().to_bytes()).edit()
		check_equal(edit.add_road([Vector2i(5, 5), Vector2i(6, 5)]), OK, edit.get_error())
		var kinds := edit.commit().get_crossings().map(func(crossing): return crossing.kind)
		check_equal(kinds.pop_front(), crossings[nature])
