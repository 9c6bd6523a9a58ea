extends "res://demo/page.gd"
## Walk into a walled town through one of its gates, in 2D or in 3D.

const StreetScene := preload("res://demo/street_scene.gd")
const ADDON: String = "res://addons/city_generator/"
## The walk begins so many cells before the gate.
const APPROACH: float = 3.0

var generator: CityGenerator
## A CityMap2D or a CityMap3D, and the body that walks on it.
var map: Node
var player: Node
var night: float = 0.0

var _scene: StreetScene
var _pad: TouchPad


func _ready() -> void:
	generator = load_preset("walled_town")
	_pad = add_touch_pad()
	panel.add_heading("Through the gate")
	panel.add_note("Walk with WASD, the arrows or the stick. In 3D, click to look round.")
	panel.add_choice("View", ["2D", "3D"], show_view)
	panel.add_slider("Night in 3D", self, &"night", 0.0, 1.0, 0.01)
	panel.add_heading("Town")
	panel.add_seed(generator)
	panel.add_slider("Wall radius", generator.street_plan, &"wall_radius", 16, 26)
	show_view(0)


func _physics_process(_delta: float) -> void:
	player.stick = _pad.get_vector()
	var cell: Vector2i = map.world_to_cell(player.global_position)
	var place: String = (
		"the town" if map.get_layout().get_ground_name(cell) == &"cobbles" else "the fields"
	)
	for landmark: Dictionary in map.get_city_world().get_landmarks(
		Rect2i(cell, Vector2i.ONE).grow(1)
	):
		place += ", at the %s" % landmark.name
	set_status("You are in %s." % place)


## 0 is 2D and 1 is 3D.
func show_view(index: int) -> void:
	for child: Node in stage.get_children():
		child.free()
	_scene = StreetScene.new() if index == 1 else null
	if _scene != null:
		map = _scene.map
		player = _scene.walker
		_pad.looked.connect(player.look)
		stage_view.gui_input.connect(_scene.capture_mouse_on_click)
	else:
		map = CityMap2D.new()
		map.collision_enabled = true
		player = load(ADDON + "example/player_2d.tscn").instantiate()
		map.add_child(player)
	player.reads_arrows = false
	map.city_theme = load(ADDON + "themes/medieval_%dd.tres" % (index + 2))
	map.generator = generator
	map.add_child(CityTraffic.new())
	map.layout_ready.connect(_stand_before_gate)
	stage.add_child(_scene if _scene != null else map)
	_settings_changed()


func _settings_changed() -> void:
	if _scene != null:
		_scene.night = night
		player.camera.make_current()


func _stand_before_gate(layout: CityLayout) -> void:
	var gate: Vector2 = layout.get_gates()[-1]
	var outward: Vector2 = (gate - layout.get_size() / 2.0).normalized()
	var start: Vector2i = layout.get_nearest_road(gate + outward * APPROACH)
	player.global_position = map.cell_to_world(start)
	if _scene != null:
		player.place(map.cell_to_world(start) + Vector3.UP * 0.2)
		player.face(map.cell_to_world(gate))
