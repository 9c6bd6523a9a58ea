extends SceneTree
## Retakes the pictures of traffic, lanes and navigation. It needs what gallery.gd needs:
##
##     godot --path godot_project -s art_source/road_pictures.gd

const Living := preload("res://demo/pages/living.gd")

const SIZE: Vector2i = Vector2i(1000, 560)
const FILM_SIZE: Vector2i = Vector2i(800, 400)
const FILM_FRAMES: int = 100
const AREA_COLORS: Dictionary = {
	1: Color(1, 1, 1, 0.9),
	2: Color(0.2, 0.5, 1, 0.5),
	3: Color(1, 0.6, 0.1, 0.7),
	8: Color(0, 0.7, 0.3, 0.5)
}

var _page: Living = Living.new()
var _map: CityMap2D


func _initialize() -> void:
	await process_frame
	seed(1)
	_page.start_seed = 7
	_page.time_scale = 0
	_page.follows_taxi = false
	root.add_child(_page)
	_page.stage_view.stretch = false
	_page.stage.size = SIZE
	await _page.settle()
	_map = _page.map
	_map.navigation_enabled = true
	_page.traffic.car_density = 0.0
	_page.traffic.people_density = 0.0
	await _shoot("lanes", _draw_lanes)
	await _shoot("navigation", _draw_navigation)
	await _film()
	quit()


## The moving picture of the README.
func _film() -> void:
	var middle: Vector2 = _middle()
	_page.traffic.car_density = 1.0
	_page.traffic.people_density = 1.0
	_page.show_view(2)
	_page.map.city_theme = load(Living.THEME_PATH % "street_3d")
	_page.stage.size = FILM_SIZE * 2
	_page.stage.msaa_3d = Viewport.MSAA_DISABLED
	var camera: Living.OrbitCamera = _page.stage.get_camera_3d()
	camera.target = _page.map.point_to_world(middle)
	camera.distance = 7.5
	camera.pitch = 0.85
	await _page.settle()
	_page.traffic.advance(20.0)
	var frames: PackedStringArray = []
	for frame: int in FILM_FRAMES:
		# One round of the signals.
		_page.traffic.advance(20.0 / FILM_FRAMES)
		await process_frame
		await RenderingServer.frame_post_draw
		var image: Image = _page.stage.get_texture().get_image()
		image.shrink_x2()
		frames.append(ProjectSettings.globalize_path("user://frame_%d.png" % frame))
		image.save_png(frames[-1])
	var path: String = ProjectSettings.globalize_path("res://../docs/images/traffic.gif")
	var options: PackedStringArray = ["+dither", "+remap", "-layers", "Optimize", path]
	OS.execute("convert", PackedStringArray(["-delay", "10"]) + frames + options)
	for file: String in frames:
		DirAccess.remove_absolute(file)


func _shoot(picture: String, draw: Callable = func(_canvas: Node2D) -> void: pass) -> void:
	var canvas: Node2D = Node2D.new()
	canvas.z_index = 10
	canvas.draw.connect(draw.bind(canvas))
	_map.add_child(canvas)
	_page.stage.get_camera_2d().position = _map.point_to_world(_middle())
	_page.stage.get_camera_2d().zoom = Vector2.ONE
	await _page.settle()
	await RenderingServer.frame_post_draw
	var path: String = ProjectSettings.globalize_path("res://../docs/images/%s.png" % picture)
	_page.stage.get_texture().get_image().save_png(path)
	OS.execute("mogrify", ["-strip", "+dither", "-colors", "255", path])
	canvas.free()


## The crossroads with a signal that is nearest to a park gate.
func _middle() -> Vector2:
	var best: Array = [INF, Vector2.ZERO]
	var props: Array[Dictionary] = _map.get_layout().get_props()
	var inner: Rect2i = Rect2i(Vector2i.ZERO, _map.get_layout().get_size()).grow(-9)
	var gates: Array = props.filter(
		func(prop: Dictionary) -> bool: return prop.kind == &"park_gate"
	)
	var width: int = _map.get_layout().get_size().x
	var masks: PackedByteArray = _map.get_layout().get_road_masks()
	for light: Dictionary in props:
		var is_crossroads: bool = masks[light.cell.y * width + light.cell.x] == 15
		if light.kind == &"traffic_light" and is_crossroads and inner.has_point(light.cell):
			for gate: Dictionary in gates:
				if light.cell.distance_to(gate.cell) < best[0]:
					best = [light.cell.distance_to(gate.cell), Vector2(light.cell)]
	return best[1]


func _draw_lanes(canvas: Node2D) -> void:
	var network: CityRoadNetwork = _map.get_layout().get_road_network()
	for index: int in network.get_lane_count():
		var lane: Dictionary = network.get_lane(index)
		var turn_color: Color = Color.TOMATO if lane.has_signal else Color.YELLOW
		var line: PackedVector2Array = _map.create_curve(lane.points).tessellate()
		canvas.draw_polyline(line, Color.WHITE if lane.junction == -1 else turn_color, 1.5, true)


func _draw_navigation(canvas: Node2D) -> void:
	for region: NavigationRegion2D in _map.find_children("", "NavigationRegion2D", true, false):
		var mesh: NavigationPolygon = region.navigation_polygon
		var vertices: PackedVector2Array = mesh.vertices
		for index: int in mesh.get_polygon_count():
			var bounds: Rect2 = Rect2(vertices[mesh.get_polygon(index)[0]], Vector2.ZERO)
			for corner: int in mesh.get_polygon(index):
				bounds = bounds.expand(vertices[corner])
			canvas.draw_rect(bounds, AREA_COLORS[region.navigation_layers])
