extends RefCounted
## Makes the street theme's material, and meshes that tell its shader about their finishes.

const Figures := preload("res://art_source/models/figures.gd")
const Finish := preload("res://art_source/street/finish.gd")
const Model := preload("res://art_source/model.gd")

const NOISE_SIDE: int = 64
const NAME_SIZE: Vector2i = Vector2i(256, 64)
const SHOP_NAMES: PackedStringArray = [
	"BAKERY",
	"BOOKS",
	"CAFE",
	"FLOWERS",
	"GROCER",
	"TAILOR",
	"MUSIC",
	"TOYS",
	"DELI",
	"SHOES",
	"NOODLES",
	"CYCLES",
	"CHEMIST",
	"PIZZA",
	"MARKET",
	"BARBER",
]


## With its includes written out, so that a baked map needs no file of the addon.
static func shaded(path: String, id: String = "") -> ShaderMaterial:
	var code: String = FileAccess.get_file_as_string(path)
	for include: RegExMatch in RegEx.create_from_string('#include "(.*)"').search_all(code):
		var text: String = FileAccess.get_file_as_string(include.get_string(1))
		code = code.replace(include.get_string(), text)
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code
	material.shader.resource_scene_unique_id = "shader" + id
	material.resource_scene_unique_id = "shaded" + id
	return material


static func street_material() -> ShaderMaterial:
	var material: ShaderMaterial = shaded("res://art_source/street/street.gdshader")
	material.set_shader_parameter(&"noise", _texture(_noise(), "noise"))
	material.set_shader_parameter(&"shop_names", _texture(_shop_names(), "names"))
	return material


static func figure_material(paints: PackedColorArray) -> ShaderMaterial:
	var material: ShaderMaterial = shaded("res://art_source/street/figures.gdshader", "figures")
	var image: Image = Image.create_empty(paints.size(), 1, false, Image.FORMAT_RGB8)
	for index: int in paints.size():
		image.set_pixel(index, 0, paints[index])
	material.set_shader_parameter(&"paints", _texture(image, "paints"))
	return material


static func figure_mesh(model: Model, material: Material) -> ArrayMesh:
	var surface: SurfaceTool = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_material(material)
	for triangle: int in model.colors.size():
		var color: Color = model.colors[triangle]
		surface.set_color(Color(color, 1.0))
		surface.set_normal(model.normal(triangle).snappedf(0.001).normalized())
		for point: Vector3 in model.points.slice(triangle * 3, triangle * 3 + 3):
			surface.set_uv(Vector2(color.a, Figures.swing(color, point)).snappedf(0.0001))
			surface.add_vertex(point.snappedf(0.0001))
	surface.index()
	return surface.commit()


static func mesh(model: Model, material: Material) -> ArrayMesh:
	var surface: SurfaceTool = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_material(material)
	var soft: Dictionary = _soft_normals(model)
	for triangle: int in model.colors.size():
		var color: Color = model.colors[triangle]
		var kind: Finish.Kind = Finish.kind_of(color)
		var normal: Vector3 = model.normal(triangle)
		var corners: PackedVector3Array = model.points.slice(triangle * 3, triangle * 3 + 3)
		var flat: PackedVector2Array = []
		for corner: Vector3 in corners:
			flat.append(
				Vector2(corner.dot(Vector3(normal.z, 0, -normal.x)), corner.y) / Finish.METRE
			)
		# Both halves of a rectangle have the same bounds.
		var bounds: Rect2 = Rect2(flat[0], Vector2.ZERO).expand(flat[1]).expand(flat[2])
		var is_pane: bool = kind >= Finish.Kind.SASH
		surface.set_color(Color(color, 1.0))
		surface.set_uv2(Vector2(kind, _packed_pane(bounds) if is_pane else _packed_color(color)))
		for corner: int in 3:
			var point: Vector3 = corners[corner].snappedf(0.0001)
			var uv: Vector2 = Vector2(0, flat[corner].y if kind == Finish.Kind.WALL else 0.0)
			surface.set_uv((flat[corner] - bounds.get_center() if is_pane else uv).snappedf(0.001))
			var outward: Vector3 = soft[point] if kind == Finish.Kind.LEAVES else normal
			surface.set_normal(outward.normalized().snappedf(0.001).normalized())
			surface.add_vertex(point)
	surface.index()
	return surface.commit()


## Foliage is shaded round, and leans to the sky as leaves do.
static func _soft_normals(model: Model) -> Dictionary:
	var sums: Dictionary = {}
	for index: int in model.points.size():
		var triangle: int = floori(index / 3.0)
		if Finish.kind_of(model.colors[triangle]) == Finish.Kind.LEAVES:
			var point: Vector3 = model.points[index].snappedf(0.0001)
			sums[point] = sums.get(point, Vector3.ZERO) + model.normal(triangle) + Vector3.UP * 0.3
	return sums


## Seven bits a channel, which a float holds exactly even after it has been interpolated.
static func _packed_color(color: Color) -> int:
	var levels: Vector3i = Vector3i((Vector3(color.r, color.g, color.b) * 127.0).round())
	return levels.x << 14 | levels.y << 7 | levels.z


## A number for its place in the wall, and its size in steps of 4 cm.
static func _packed_pane(bounds: Rect2) -> int:
	var size: Vector2i = Vector2i((bounds.size * 25.0).round())
	return (roundi(bounds.get_center().x + 8.0) & 15) << 16 | size.x << 8 | size.y


static func _texture(image: Image, id: String) -> ImageTexture:
	image.generate_mipmaps()
	var texture: ImageTexture = ImageTexture.create_from_image(image)
	texture.resource_scene_unique_id = id
	return texture


static func _noise() -> Image:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	var bytes: PackedByteArray = []
	for index: int in NOISE_SIDE * NOISE_SIDE * 4:
		bytes.append(random.randi() & 255)
	return Image.create_from_data(NOISE_SIDE, NOISE_SIDE, false, Image.FORMAT_RGBA8, bytes)


## One name a row, white on black.
static func _shop_names() -> Image:
	var font: FontVariation = FontVariation.new()
	font.base_font = ThemeDB.fallback_font
	font.variation_embolden = 0.6
	font.spacing_glyph = 2
	var view: SubViewport = SubViewport.new()
	view.size = NAME_SIZE * Vector2i(1, SHOP_NAMES.size())
	view.render_target_update_mode = SubViewport.UPDATE_ONCE
	var board: Node2D = Node2D.new()
	view.add_child(board)
	(Engine.get_main_loop() as SceneTree).root.add_child(view)
	var item: RID = board.get_canvas_item()
	RenderingServer.canvas_item_add_rect(item, Rect2(Vector2.ZERO, view.size), Color.BLACK)
	for row: int in SHOP_NAMES.size():
		var baseline: Vector2 = Vector2(0, NAME_SIZE.y * (row + 0.76))
		font.draw_string(
			item, baseline, SHOP_NAMES[row], HORIZONTAL_ALIGNMENT_CENTER, NAME_SIZE.x, 45
		)
	RenderingServer.force_draw(false)
	var image: Image = view.get_texture().get_image()
	view.free()
	image.convert(Image.FORMAT_R8)
	return image
