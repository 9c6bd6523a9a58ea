extends "res://demo/page.gd"
## What the 3D and isometric pages share: a choice of towns, and telling what a building is.

const PRESETS: PackedStringArray = ["downtown", "suburb", "classic_isometric", "harbour", "zombie"]
const HIGHLIGHT: Color = Color(1.0, 0.8, 0.15, 0.45)

## A CityMap2D or a CityMap3D.
var _map: Node
var _card: Label


## Shows `map` with a preset, cut to `side` cells.
func open(map: Node, preset_name: String, side: int) -> void:
	_map = map
	_map.layout_ready.connect(_on_layout_ready)
	_choose(PRESETS.find(preset_name), side)
	stage.add_child(_map)


## The index of the building whose box `measure` finds nearest, or -1. It is given the
## building's cells and its height, and returns INF for a miss.
func nearest_building(measure: Callable) -> int:
	var layout: CityLayout = _map.get_layout()
	var nearest: int = -1
	var least: float = INF
	for index: int in layout.get_building_count():
		var distance: float = measure.call(
			layout.get_building(index).rect, _map.get_building_height(index)
		)
		if distance < least:
			least = distance
			nearest = index
	return nearest


## Marks and describes a building; -1 for none.
func select(index: int) -> void:
	if index == -1:
		_card.text = "Click a building to see what it is."
		_mark(Rect2i(), 0.0)
		return
	var building: Dictionary = _map.get_layout().get_building(index)
	var lines: PackedStringArray = [
		building.type.capitalize(),
		"District: %s" % building.district.capitalize(),
		"Floors: %d" % building.floors,
		"Footprint: %d×%d cells" % [building.rect.size.x, building.rect.size.y],
		"Door: %s" % (str(building.door) if building.facing else "on no street"),
	]
	_card.text = "\n".join(lines)
	_mark(building.rect, _map.get_building_height(index))


## A page draws its highlight here. Empty cells take it away.
func _mark(_cells: Rect2i, _height: float) -> void:
	pass


## A page points its camera at the map here.
func _frame() -> void:
	pass


func _choose(index: int, side: int) -> void:
	var generator: CityGenerator = load_preset(PRESETS[index])
	if generator.terrain == null and generator.maze == null:
		generator.city_width = side
		generator.city_height = side
	_map.generator = generator
	panel.clear()
	panel.add_heading("City")
	panel.add_choice("Preset", PRESETS, _choose.bind(side)).select(index)
	panel.add_seed(generator)
	panel.add_slider("Width", generator, &"city_width", 16, 192)
	panel.add_slider("Height", generator, &"city_height", 16, 192)
	if generator.street_pattern == CityGenerator.STREETS_VARIED:
		panel.add_slider("Roads", generator, &"road_probability", 0.15, 0.6, 0.01)
	panel.add_heading("Building")
	_card = panel.add_note("")


func _on_layout_ready(layout: CityLayout) -> void:
	select(-1)
	_frame()
	set_status("Seed %d: %d buildings" % [layout.get_seed(), layout.get_building_count()])
