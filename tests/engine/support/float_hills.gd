extends SceneTree
## Prints the hash of a city on a float height map, for a test that starts it with another driver.


static func city_hash() -> String:
	var heights := PackedFloat32Array(range(81).map(func(index): return index / 43.0))
	var image := Image.create_from_data(9, 9, false, Image.FORMAT_RF, heights.to_byte_array())
	var generator := CityGenerator.new()
	generator.rng_seed = 1
	generator.hills = CityHillSettings.new()
	generator.hills.height_map = ImageTexture.create_from_image(image)
	return generator.generate().get_hash()


func _process(_delta):
	print(RenderingServer.get_video_adapter_api_version(), " gives ", city_hash())
	return true
