extends "res://demo/page.gd"
## The same terrain types and seed under each fill, side by side.

const MAP_SIZE: Vector2i = Vector2i(72, 52)
const CAPTION_CELLS: float = 4.5
const GAP_CELLS: float = 2.0
const FONT_SIZE: int = 48
const TITLES: PackedStringArray = ["Weighted", "Noise", "Regions", "Noise with island falloff"]
const FILLS: Array[int] = [
	CityTerrainGenerator.FILL_WEIGHTED,
	CityTerrainGenerator.FILL_NOISE,
	CityTerrainGenerator.FILL_REGIONS,
	CityTerrainGenerator.FILL_NOISE,
]
const WEIGHTS: Array[float] = [3.5, 1.0, 3.0, 1.8, 0.7]

var generator: CityTerrainGenerator
var maps: Array[CityMap2D] = []

var _captions: Array[Label] = []


func _ready() -> void:
	generator = load_preset("islands")
	generator.map_width = MAP_SIZE.x
	generator.map_height = MAP_SIZE.y
	generator.noise_scale = 36.0
	generator.region_size = 9
	_add_controls()
	for title: String in TITLES:
		maps.append(CityMap2D.new())
		stage.add_child(maps[-1])
		_captions.append(Label.new())
		stage.add_child(_captions[-1])
	_settings_changed()
	var camera: PanZoomCamera = add_camera_2d()
	camera.frame(_arrange())
	camera.clicked.connect(_reroll.unbind(1))


func _settings_changed() -> void:
	var problem: String = generator.get_settings_error()
	if not problem.is_empty():
		set_status(problem, true)
		return
	for index: int in maps.size():
		var variant: CityTerrainGenerator = generator.duplicate()
		variant.fill_mode = FILLS[index]
		if index < maps.size() - 1:
			variant.island_falloff = 0.0
		var layout: CityLayout = variant.generate()
		maps[index].show_layout(layout)
		var water: float = 100.0 * layout.get_terrain().count(0) / layout.get_terrain().size()
		_captions[index].text = "%s  ·  %.0f%% water" % [TITLES[index], water]
	set_status("Click for a new seed. Drag to pan, scroll or pinch to zoom.")


func _add_controls() -> void:
	panel.add_seed(generator)
	panel.add_heading("Weights")
	for index: int in WEIGHTS.size():
		var type: CityTerrainType = generator.terrain_types[index]
		type.weight = WEIGHTS[index]
		panel.add_slider(type.name.capitalize(), type, &"weight", 0.0, 10.0, 0.1)
	panel.add_heading("Noise")
	panel.add_slider("Scale", generator, &"noise_scale", 4.0, 96.0)
	panel.add_slider("Octaves", generator, &"noise_octaves", 1.0, 8.0)
	panel.add_slider("Island falloff", generator, &"island_falloff", 0.0, 1.0, 0.05)
	panel.add_heading("Regions")
	panel.add_slider("Size", generator, &"region_size", 4.0, 32.0)


## Puts the maps in two rows, each under its caption, and returns the area that they cover.
func _arrange() -> Rect2:
	var cell: Vector2 = maps[0].get_bounds().size / Vector2(MAP_SIZE)
	var pitch: Vector2 = (Vector2(MAP_SIZE) + Vector2(GAP_CELLS, CAPTION_CELLS + GAP_CELLS)) * cell
	for index: int in maps.size():
		var corner: Vector2 = Vector2(index & 1, index >> 1) * pitch
		maps[index].position = corner + Vector2(0.0, CAPTION_CELLS * cell.y)
		_captions[index].position = corner
		_captions[index].add_theme_font_size_override(&"font_size", FONT_SIZE)
		_captions[index].scale = 0.6 * CAPTION_CELLS * cell / FONT_SIZE
	return Rect2(Vector2.ZERO, 2.0 * pitch - GAP_CELLS * cell)


func _reroll() -> void:
	generator.rng_seed = SidePanel.random_seed()
	panel.refresh()
	_settings_changed()
