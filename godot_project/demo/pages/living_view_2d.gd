extends RefCounted
## How the living page looks in 2D.

const Page := preload("res://demo/page.gd")
const CAR: String = """<svg xmlns="http://www.w3.org/2000/svg" width="116" height="60">
<rect x="6" y="8" width="110" height="52" rx="16" opacity="0.3"/>
<rect x="2" y="4" width="110" height="52" rx="16" fill="#eee" stroke="#555" stroke-width="3"/>
<rect x="17" y="10" width="68" height="40" rx="12" fill="#345"/>
<rect x="28" y="10" width="38" height="40" rx="5" fill="#fff"/></svg>"""
const PERSON: String = """<svg xmlns="http://www.w3.org/2000/svg" width="44" height="44">
<ellipse cx="22" cy="22" rx="13" ry="20" fill="#fff" stroke="#333" stroke-width="3"/>
<circle cx="24" cy="22" r="10" fill="#655"/></svg>"""
const LIGHT: String = """<svg xmlns="http://www.w3.org/2000/svg" width="16" height="72">
<rect width="16" height="72" rx="6" fill="#fff"/></svg>"""
## The pictures have four pixels for each of the map's, so that they stay sharp from near.
const SHRINK: float = 0.25

var map: CityMap2D = CityMap2D.new()
var camera: Page.PanZoomCamera

var _route: Line2D = Line2D.new()
var _textures: Dictionary = {}


func _init(page: Page) -> void:
	camera = page.add_camera_2d()
	_route.default_color = Color(1.0, 0.82, 0.25, 0.8)
	_route.width = 7.0
	_route.z_index = -1
	map.add_child(_route)


func frame() -> void:
	var bounds: Rect2 = map.get_bounds()
	camera.frame(Rect2(bounds.get_center() - bounds.size / 8.0, bounds.size / 4.0))


func look_at(point: Vector2) -> void:
	camera.global_position = map.point_to_world(point)


func new_car(color: Color) -> Node:
	return _sprite(CAR, color)


func new_light() -> Node:
	var light: Sprite2D = _sprite(LIGHT, Color.WHITE)
	light.z_index = -1
	return light


## Its first child is its agent.
func new_person(color: Color) -> Node:
	var person: Sprite2D = _sprite(PERSON, color)
	var agent: NavigationAgent2D = NavigationAgent2D.new()
	agent.path_desired_distance = 2.0
	agent.target_desired_distance = 4.0
	person.add_child(agent)
	return person


func paint(node: Sprite2D, color: Color) -> void:
	node.modulate = color


func place(node: Node2D, pose: Transform2D) -> void:
	node.position = map.point_to_world(pose.origin)
	node.rotation = pose.get_rotation()


func walk(person: Node2D, agent: NavigationAgent2D, cells: float) -> void:
	var ahead: Vector2 = agent.get_next_path_position()
	person.rotation = person.position.angle_to_point(ahead)
	person.position = person.position.move_toward(ahead, cells * 64.0)


func show_route(points: PackedVector2Array) -> void:
	_route.points = map.create_curve(points).tessellate()


func _sprite(picture: String, color: Color) -> Sprite2D:
	if not _textures.has(picture):
		var image: Image = Image.new()
		image.load_svg_from_string(picture)
		image.generate_mipmaps()
		_textures[picture] = ImageTexture.create_from_image(image)
	var sprite: Sprite2D = Sprite2D.new()
	sprite.texture = _textures[picture]
	sprite.scale = Vector2.ONE * SHRINK
	sprite.modulate = color
	return sprite
