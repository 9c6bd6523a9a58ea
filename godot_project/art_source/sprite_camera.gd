extends SubViewport
## Photographs models for the 2D themes, so that all three themes share one set of shapes.

const Model := preload("res://art_source/model.gd")
const Palette := preload("res://art_source/palette.gd")

const SUPERSAMPLING: int = 4
const DEPTH_RANGE: float = 1000.0
const TO_SUN: Vector3 = Vector3(-0.35, 0.72, 0.6)
const SHADE: Color = Color(0.72, 0.73, 0.84)

var _studio: SubViewport = SubViewport.new()
var _camera: Camera3D = Camera3D.new()
var _subject: MeshInstance3D = MeshInstance3D.new()
var _film: Node2D = Node2D.new()


func _ready() -> void:
	for viewport: SubViewport in [self, _studio]:
		viewport.transparent_bg = true
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_studio.own_world_3d = true
	_camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	_camera.far = DEPTH_RANGE * 2.0
	var paint: StandardMaterial3D = StandardMaterial3D.new()
	paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	paint.vertex_color_use_as_albedo = true
	paint.vertex_color_is_srgb = true
	paint.cull_mode = BaseMaterial3D.CULL_BACK
	_subject.material_override = paint
	_studio.add_child(_camera)
	_studio.add_child(_subject)
	add_child(_studio)
	var developer: ShaderMaterial = ShaderMaterial.new()
	developer.shader = preload("res://art_source/develop.gdshader")
	developer.set_shader_parameter(&"samples", SUPERSAMPLING)
	_film.material = developer
	_film.draw.connect(
		_film.draw_texture_rect.bind(_studio.get_texture(), Rect2(0, 0, 1, 1), false)
	)
	add_child(_film)


## `view` takes a point to pixels right, pixels up and nearness. `frame` is the picture's
## rectangle in pixels, around the model's origin and with y downwards. `outline` is in pixels.
func shoot(model: Model, view: Basis, frame: Rect2i, outline: float = 0.0) -> Image:
	(_film.material as ShaderMaterial).set_shader_parameter(&"outline", outline * SUPERSAMPLING)
	size = frame.size
	_film.scale = frame.size
	_studio.size = frame.size * SUPERSAMPLING
	var middle: Vector2 = Rect2(frame).get_center()
	_camera.size = frame.size.y
	_camera.position = Vector3(middle.x, -middle.y, DEPTH_RANGE)
	_camera.force_update_transform()
	var surface: SurfaceTool = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for triangle: int in model.colors.size():
		surface.set_color(_lit(model.colors[triangle], model.normal(triangle)))
		for corner: int in 3:
			surface.add_vertex(view * model.points[triangle * 3 + corner])
	_subject.mesh = surface.commit()
	RenderingServer.force_draw(false)
	return get_texture().get_image()


## Level faces keep their palette colour exactly, so that neighbouring tiles match.
func _lit(color: Color, normal: Vector3) -> Color:
	if color == Palette.SHADOW:
		return color
	var light: float = (normal.dot(TO_SUN) + 0.35) / (TO_SUN.y + 0.35)
	return (color * SHADE.lerp(Color.WHITE, maxf(light, -0.2))).clamp()
