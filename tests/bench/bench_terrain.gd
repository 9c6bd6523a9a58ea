extends "res://tests/harness/bench_case.gd"

const SIDE = 1024
const WEIGHTS = [3.0, 1.0, 4.0, 2.0]


func make(fill_mode, side := SIDE):
	var generator = CityTerrainGenerator.new()
	generator.map_width = side
	generator.map_height = side
	generator.rng_seed = 1
	generator.fill_mode = fill_mode
	generator.terrain_types.clear()
	for weight in WEIGHTS:
		var type = CityTerrainType.new()
		type.weight = weight
		generator.terrain_types.append(type)
	return generator


func terrain_of(generator):
	return generator.generate().get_terrain()


## The weighted fill as a careful scripter would write it: typed, into a packed array.
func script_fill() -> PackedByteArray:
	var limits := PackedFloat32Array()
	var total := 0.0
	for weight: float in WEIGHTS:
		total += weight
		limits.append(total)
	var random := RandomNumberGenerator.new()
	var cells := PackedByteArray()
	cells.resize(SIDE * SIDE)
	for index in SIDE * SIDE:
		var roll := random.randf() * total
		var type := 0
		while roll > limits[type]:
			type += 1
		cells[index] = type
	return cells


func bench_weighted_fill():
	var ours = best_ms(terrain_of.bind(make(CityTerrainGenerator.FILL_WEIGHTED)), 25)
	var script = best_ms(script_fill, 5)
	var detail = "%.2f ms against %.0f ms" % [ours, script]
	report_at_least("Weighted fill against the loop in GDScript", script / ours, 50, "×", detail)


func bench_noise_fill():
	var generator = make(CityTerrainGenerator.FILL_NOISE)
	var noise = FastNoiseLite.new()
	noise.frequency = 1.0 / generator.noise_scale
	for octaves in [1, 3, 5, 8]:
		generator.noise_octaves = octaves
		noise.fractal_octaves = octaves
		var ours = best_ms(terrain_of.bind(generator), 5)
		var engine = best_ms(noise.get_image.bind(SIDE, SIDE), 5)
		var row = "Noise fill against FastNoiseLite.get_image, octaves: %d" % octaves
		report_at_least(row, engine / ours, 1.1, "×", "%.1f ms against %.1f ms" % [ours, engine])


func bench_weighted_fill_scale():
	report_scale("Weighted fill", CityTerrainGenerator.FILL_WEIGHTED)


func bench_noise_fill_scale():
	report_scale("Noise fill", CityTerrainGenerator.FILL_NOISE)


func bench_region_fill_scale():
	report_scale("Region fill", CityTerrainGenerator.FILL_REGIONS)


func bench_route():
	var generator = load("res://addons/city_generator/presets/route.tres")
	var plain = CityTerrainGenerator.new()
	plain.map_width = generator.map_width
	plain.map_height = generator.map_height
	var row = "The route preset against a weighted fill of its size"
	report_time_at_most(row, generator.generate, plain.generate, 35)


func report_scale(fill_name, fill_mode):
	var usual = terrain_of.bind(make(fill_mode))
	report_at_most(fill_name + ", peak", peak_bytes(usual) / float(SIDE * SIDE), 12, "bytes a cell")
	var ms_at = func(side): return best_ms(terrain_of.bind(make(fill_mode, side)), 5)
	report_growth(fill_name, ms_at, fill_bytes)
