extends SceneTree
## Retakes the manual's pictures of traffic, lanes and navigation. It needs what gallery.gd needs:
##
##     godot --path godot_project -s art_source/road_pictures.gd

const Living := preload("res://demo/pages/living.gd")

const SIZE: Vector2i = Vector2i(1000, 560)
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
	_map = _page.stage.find_children("", "CityMap2D", true, false)[0]
	_page.advance(20.0)
	await _shoot("living")
	_page.set_process(false)
	for child: Node in _map.get_children():
		child.hide()
	await _shoot("lanes", _draw_lanes)
	await _shoot("navigation", _draw_navigation)
	quit()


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


## The signal that is nearest to a park gate.
func _middle() -> Vector2:
	var best: Array = [INF, Vector2.ZERO]
	var props: Array[Dictionary] = _map.get_layout().get_props()
	var inner: Rect2i = Rect2i(Vector2i.ZERO, _map.get_layout().get_size()).grow(-9)
	var gates: Array = props.filter(
		func(prop: Dictionary) -> bool: return prop.kind == &"park_gate"
	)
	for light: Dictionary in props:
		if light.kind == &"traffic_light" and inner.has_point(light.cell):
			for gate: Dictionary in gates:
				if light.cell.distance_to(gate.cell) < best[0]:
					best = [light.cell.distance_to(gate.cell), Vector2(light.cell)]
	return best[1]


func _draw_lanes(canvas: Node2D) -> void:
	for index: int in _page.network.get_lane_count():
		var lane: Dictionary = _page.network.get_lane(index)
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
