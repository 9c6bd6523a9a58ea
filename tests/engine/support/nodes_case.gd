extends "res://tests/harness/test_case.gd"
## What the tests of finite maps share.

const CLASSES = ["CityMap2D", "CityMap3D"]
const LOOKS = [["CityMap2D", "top_down"], ["CityMap2D", "isometric"], ["CityMap3D", "city_3d"]]
const ADDON = "res://addons/city_generator/"


func city(size := 24, seed_value := 5) -> CityGenerator:
	var generator := CityGenerator.new()
	generator.city_width = size
	generator.city_height = size
	generator.rng_seed = seed_value
	return generator


func add_map(type, generator, properties := {}):
	var map = ClassDB.instantiate(type)
	map.generator = generator
	for property in properties:
		map.set(property, properties[property])
	add_child(map)
	return map


func drawn(map, type := "") -> Array:
	return map.find_children("*", type, true, false)


func tiles(map) -> Dictionary:
	var cells := {}
	for layer in drawn(map, "TileMapLayer"):
		for cell in layer.get_used_cells():
			cells[cell] = true
	return cells


func settle():
	await get_tree().process_frame
	await get_tree().process_frame
