extends "nodes_case.gd"
## What the tests of driving share.

const Catalog = preload("res://demo/catalog.gd")


func add_solid(layout, theme) -> CityMap3D:
	var map := CityMap3D.new()
	map.city_theme = load(ADDON + "themes/%s.tres" % theme)
	map.world_scale = 10.0
	map.art_enabled = false
	map.collision_enabled = true
	map.collision_mode = CityMap3D.COLLISION_SHAPES
	map.origin_cell = layout.get_origin()
	map.show_layout(layout)
	add_child(map)
	return map


## Of a country, the chunk at the corner of a town, which has country roads too.
func layout_of(preset, longest_side := 96):
	var generator = Catalog.load_preset(preset)
	generator.rng_seed = 3
	if generator is CityGenerator:
		generator.city_width = mini(generator.city_width, longest_side)
		generator.city_height = mini(generator.city_height, longest_side)
	if not generator is CityWorldGenerator:
		return generator.generate()
	var corner = generator.get_towns(Rect2i(0, 0, 256, 256))[0].rect.position
	return generator.generate_chunk(Vector2i((Vector2(corner) / generator.chunk_size).floor()))
