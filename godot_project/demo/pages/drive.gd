extends "res://demo/page.gd"
## A car follows A* over painted tiles to where you click.

const Car := preload("res://demo/pages/drive_car.gd")

var _map: CityMap2D = CityMap2D.new()
var _car: Car = Car.new()
var _route: Line2D = Line2D.new()
var _camera: PanZoomCamera
var _finder: AStarGrid2D


func _ready() -> void:
	var generator: CityGenerator = load_preset("suburb")
	generator.city_width = 32
	generator.city_height = 22
	generator.road_probability = 0.38
	panel.add_heading("Drive")
	(
		panel
		. add_note(
			"Click anywhere, and the car drives to the nearest road. Drag to pan, scroll or pinch to zoom."
		)
	)
	panel.add_slider("Speed", _car, &"cells_per_second", 1, 20)
	panel.add_heading("City")
	panel.add_seed(generator)
	panel.add_slider("Width", generator, &"city_width", 12, 128)
	panel.add_slider("Height", generator, &"city_height", 12, 128)
	panel.add_slider("Roads", generator, &"road_probability", 0.15, 0.6, 0.01)
	panel.add_toggle("Double roads", generator, &"allow_double_roads")
	_route.default_color = Color(1.0, 0.82, 0.25, 0.85)
	_route.end_cap_mode = Line2D.LINE_CAP_ROUND
	_route.z_index = -1
	_map.generator = generator
	_map.layout_ready.connect(_on_layout_ready)
	_map.add_child(_route)
	_map.add_child(_car)
	var traffic: CityTraffic = CityTraffic.new()
	traffic.car_density = 0.1
	traffic.add_obstacle(_car, 0.2)
	_map.add_child(traffic)
	stage.add_child(_map)
	_camera = add_camera_2d()
	_camera.clicked.connect(_drive_to)


func _on_layout_ready(layout: CityLayout) -> void:
	var cell_size: Vector2 = _map.get_bounds().size / Vector2(layout.get_size())
	_finder = layout.create_astar_grid(cell_size)
	_route.width = cell_size.x * 0.12
	_car.cell_size = cell_size.x
	_car.position = _map.cell_to_world(layout.get_nearest_road(layout.get_size() / 5))
	_camera.frame(_map.get_bounds())
	_drive_to(_map.get_bounds().size * 0.8)


func _drive_to(point: Vector2) -> void:
	var layout: CityLayout = _map.get_layout()
	var start: Vector2i = layout.get_nearest_road(_map.world_to_cell(_car.position))
	var goal: Vector2i = layout.get_nearest_road(_map.world_to_cell(point))
	var path: PackedVector2Array = _finder.get_point_path(start, goal)
	_route.points = _car.drive(path)
	set_status("The drive is %d cells long." % (path.size() - 1))
