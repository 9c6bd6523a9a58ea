extends RefCounted
## The side panel's controls for every setting of a CityGenerator.

const Catalog := preload("res://demo/catalog.gd")
const Form := preload("res://demo/settings_form.gd")
const SidePanel := preload("res://demo/side_panel.gd")

const LARGEST_SIDE: int = 1024
## These nested settings make no difference to a finite city.
const UNUSED: PackedStringArray = [
	"center_spacing",
	"map_width",
	"map_height",
	"paths_enabled",
	"exit_north",
	"exit_east",
	"exit_south",
	"exit_west",
	"landmarks",
]

var _generator: CityGenerator
var _varied_only: Array[HSlider] = []
var _lot_size: HSlider
var _reserve: CheckButton


func _init(panel: SidePanel, generator: CityGenerator) -> void:
	_generator = generator
	panel.add_slider("Width", generator, &"city_width", 3, LARGEST_SIDE).exp_edit = true
	panel.add_slider("Height", generator, &"city_height", 3, LARGEST_SIDE).exp_edit = true
	panel.add_heading("Streets")
	panel.add_options("Pattern", generator, &"street_pattern", ["Varied", "Grid"])
	panel.add_options("Backbone", generator, &"backbone", ["Ring", "Cross"])
	_varied_only = [
		panel.add_slider("Share of road", generator, &"road_probability", 0, 1, 0.01),
		panel.add_slider("Crossroads", generator, &"crossroad_ratio", 0, 1, 0.01),
		panel.add_slider("Dead ends", generator, &"dead_end_ratio", 0, 1, 0.01),
	]
	_lot_size = panel.add_slider("Lot size", generator, &"lot_size", 2, 256)
	_lot_size.exp_edit = true
	panel.add_toggle("Double roads", generator, &"allow_double_roads")
	var autotile: CheckButton = panel.add_toggle("Autotile roads", generator, &"autotile_roads")
	autotile.tooltip_text = "Changes the value in city_layout. Point at a road to see it."
	panel.add_heading("Contents and site")
	_add_optional(panel, "Buildings", &"buildings", CityBuildingSettings.new())
	_add_optional(panel, "Street plan", &"street_plan", CityStreetPlan.new())
	_add_optional(panel, "Maze", &"maze", CityMazeSettings.new())
	_add_optional(panel, "Terrain", &"terrain", Catalog.load_preset("harbour").terrain)
	_add_optional(panel, "Round site mask", &"site_mask", _round_mask())
	_reserve = panel.add_switch("Reserved area", false)
	panel.add_slider("Bridge spacing", generator, &"bridge_spacing", 0, 96, 8)


## Brings what depends on other settings up to date.
func update() -> void:
	var is_grid: bool = _generator.street_pattern == CityGenerator.STREETS_GRID
	for slider: HSlider in _varied_only:
		_enable(slider, not is_grid)
	_enable(_lot_size, is_grid)
	var size: Vector2 = Vector2(_generator.city_width, _generator.city_height)
	var areas: Array[Rect2i] = []
	if _reserve.button_pressed:
		areas.append(Rect2i(size * 0.4, (size * 0.2).ceil()))
	_generator.reserved_areas = areas


## A switch between null and the preset's own value, or `fallback` if it has none. While it is on,
## the controls of that value lie under it.
func _add_optional(
	panel: SidePanel, text: String, property: StringName, fallback: Resource
) -> void:
	var own: Resource = _generator.get(property)
	var value: Resource = own if own != null else fallback
	var switch: CheckButton = panel.add_switch(text, own != null)
	var section: SidePanel = panel.add_section()
	var turn: Callable = func(on: bool) -> void:
		_generator.set(property, value if on else null)
		section.clear()
		section.get_parent().visible = on and value is not Texture2D
		if section.get_parent().visible:
			Form.fill(section, value, UNUSED)
		if on and value is CityBuildingSettings:
			section.add_note('Turn on "Draw with art" to see trees, lamps and other props.')
	switch.toggled.connect(turn)
	turn.call(own != null)


func _enable(slider: HSlider, enabled: bool) -> void:
	slider.editable = enabled
	(slider.get_parent() as Control).modulate.a = 1.0 if enabled else 0.4


func _round_mask() -> Texture2D:
	var mask: GradientTexture2D = GradientTexture2D.new()
	mask.gradient = Gradient.new()
	mask.gradient.colors = [Color.WHITE, Color.BLACK]
	mask.gradient.offsets = [0.9, 1.0]
	mask.fill = GradientTexture2D.FILL_RADIAL
	mask.fill_from = Vector2(0.5, 0.5)
	mask.fill_to = Vector2(1.0, 0.5)
	mask.width = LARGEST_SIDE
	mask.height = LARGEST_SIDE
	return mask
