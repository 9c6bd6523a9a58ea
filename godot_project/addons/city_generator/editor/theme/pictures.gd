@tool
extends Node
## A picture of each piece. That of a model begins blank, and is drawn within a few frames.

const Art := preload("art.gd")
const Extent := preload("../extent.gd")
const SIDE: int = 128
const MODELS_AT_ONCE: int = 8
const FROM_ABOVE: Vector3 = Vector3(-PI / 2.0, 0.0, 0.0)
const FROM_THE_STREET: Vector3 = Vector3(-0.45, 0.45, 0.0)

var _known: Dictionary = {}
## Each is a texture to fill, the piece, and for a model the camera's rotation.
var _waiting: Array[Array] = []
var _being_drawn: Dictionary = {}
var _frame_begun: int = 0
var _theme: CityTheme


func _process(_delta: float) -> void:
	if _being_drawn and Engine.get_frames_drawn() <= _frame_begun:
		return
	for stage: SubViewport in _being_drawn:
		var image: Image = stage.get_texture().get_image()
		image.convert(Image.FORMAT_RGBA8)
		_being_drawn[stage].update(image)
		stage.queue_free()
	_being_drawn.clear()
	_frame_begun = Engine.get_frames_drawn()
	while _waiting and _being_drawn.size() < MODELS_AT_ONCE:
		var job: Array = _waiting.pop_front()
		_being_drawn[_stage(job[1], job[2]) if job.size() > 2 else _flat_stage(job[1])] = job[0]


## Forgets all pictures, since their art may have changed.
func start_over(city_theme: CityTheme) -> void:
	_theme = city_theme
	_known.clear()
	_waiting.clear()


func of_flat(piece: CityPiece) -> Texture2D:
	var key: Array = Art.key(piece)
	if key not in _known:
		_known[key] = _find_flat(piece)
	return _known[key]


## `turns` are quarter turns of the model, clockwise.
func of_model(piece: CityPiece, from_above: bool, turns: int = 0) -> Texture2D:
	var key: Array = Art.key(piece) + [piece.transform, from_above, turns]
	if key not in _known:
		_known[key] = _blank()
		var view: Vector3 = FROM_ABOVE if from_above else FROM_THE_STREET
		_waiting.append([_known[key], piece, view + Vector3.UP * turns * PI / 2.0])
	return _known[key]


func _find_flat(piece: CityPiece) -> Texture2D:
	if piece.terrain != -1:
		var fullest: CityPiece = null
		for tile: CityPiece in _theme._list_terrain_tiles(piece):
			fullest = tile if fullest == null or tile.mask > fullest.mask else fullest
		return of_flat(fullest) if fullest else _icon(&"StatusError")
	if piece.tile != Art.NO_TILE:
		return _of_tile(piece)
	for sheet: CitySpriteSheet in _theme.sheets if piece.sprite else []:
		if sheet not in _known:
			_known[sheet] = sheet.get_sprite_names() if sheet and sheet.texture else []
		if piece.sprite.strip_edges() in _known[sheet]:
			return sheet.get_sprite(piece.sprite)
	if piece.texture != null:
		return piece.texture
	if piece.scene == null:
		return _icon(&"StatusError")
	_waiting.append([_blank(), piece])
	return _waiting.back()[0]


func _blank() -> ImageTexture:
	return ImageTexture.create_from_image(Image.create_empty(SIDE, SIDE, false, Image.FORMAT_RGBA8))


func _of_tile(piece: CityPiece) -> Texture2D:
	var tiles: TileSet = _theme.tile_set
	if tiles == null or not tiles.has_source(piece.tile_source):
		return _icon(&"StatusError")
	var atlas: TileSetAtlasSource = tiles.get_source(piece.tile_source) as TileSetAtlasSource
	if atlas == null or not atlas.has_tile(piece.tile):
		return _icon(&"StatusError" if atlas else &"PackedScene")
	var texture: AtlasTexture = AtlasTexture.new()
	texture.atlas = atlas.texture
	texture.region = atlas.get_tile_texture_region(piece.tile)
	texture.filter_clip = true
	return texture


func _icon(icon: StringName) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")


func _flat_stage(piece: CityPiece) -> SubViewport:
	var stage: SubViewport = _empty_stage()
	stage.add_child(piece.scene.instantiate())
	add_child(stage)
	var box: AABB = Extent.of(piece.scene)
	var by: float = SIDE / maxf(box.get_longest_axis_size(), 1.0)
	var corner: Vector2 = (
		Vector2.ONE * SIDE / 2.0 - Vector2(box.get_center().x, box.get_center().y) * by
	)
	stage.canvas_transform = Transform2D(0.0, Vector2(by, by), 0.0, corner)
	return stage


func _empty_stage() -> SubViewport:
	var stage: SubViewport = SubViewport.new()
	stage.size = Vector2i(SIDE, SIDE)
	stage.own_world_3d = true
	stage.transparent_bg = true
	stage.render_target_update_mode = SubViewport.UPDATE_ONCE
	return stage


func _stage(piece: CityPiece, view: Vector3) -> SubViewport:
	var stage: SubViewport = _empty_stage()
	var model: Node3D = _model(piece)
	model.transform = piece.transform * model.transform
	stage.add_child(model)
	var camera: Camera3D = lit_camera()
	camera.rotation = view
	stage.add_child(camera)
	add_child(stage)
	var seen: AABB = AABB()
	for part: Node in stage.find_children("*", "GeometryInstance3D", true, false):
		var box: AABB = camera.transform.inverse() * part.global_transform * Extent.own_box(part)
		seen = seen.merge(box) if seen.has_surface() else box
	camera.size = maxf(maxf(seen.size.x, seen.size.y), 0.01)
	camera.far = seen.size.z + 2.0
	camera.translate(seen.get_center() + Vector3.BACK * (seen.size.z / 2.0 + 1.0))
	camera.make_current()
	return stage


## An orthogonal camera that brings its own daylight.
static func lit_camera() -> Camera3D:
	var camera: Camera3D = Camera3D.new()
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.72, 0.74, 0.78)
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.light_energy = 0.55
	sun.rotation = Vector3(-0.5, -0.5, 0.0)
	camera.add_child(sun)
	return camera


func _model(piece: CityPiece) -> Node3D:
	if piece.item == "" and piece.mesh == null:
		return piece.scene.instantiate()
	var model: MeshInstance3D = MeshInstance3D.new()
	model.mesh = piece.mesh
	var library: MeshLibrary = _theme.mesh_library
	var id: int = library.find_item_by_name(piece.item) if library and piece.item else -1
	if id != -1:
		model.mesh = library.get_item_mesh(id)
		model.transform = library.get_item_mesh_transform(id)
	return model
