extends "res://art_source/themes/builder.gd"
## The 3D theme: one MeshLibrary, one material, and few meshes, as each costs a draw call.

const Meshes := preload("res://art_source/street/meshes.gd")
const Palette := preload("res://art_source/palette.gd")

## A stretched roof's margin grows with the footprint, and must still cover the walls.
const ROOF_MARGIN: float = 0.08

var _paint: StandardMaterial3D = _numbered(StandardMaterial3D.new())
var _items: Dictionary = {}


func _init() -> void:
	_paint.vertex_color_use_as_albedo = true
	_paint.vertex_color_is_srgb = true
	_paint.metallic_specular = 0.0
	_paint.set_meta(&"city_night", Meshes.shaded("res://art_source/street/city_night.gdshader"))
	_theme.mesh_library = MeshLibrary.new()


func _add_road(road: Art) -> void:
	if Blob.is_first_turn(road.mask):
		_theme.roads.append(_mesh_piece(road, road.model))


func _add_ground(ground: Art) -> void:
	if not Blob.is_first_turn(ground.mask):
		return
	if ground.name != &"block" or ground.scatter.is_empty():
		var piece: CityPiece = _mesh_piece(ground, ground.model)
		piece.prop = _scatter_name(ground)
		_theme.grounds.append(piece)
		return
	# A GridMap gets no props, so a block's houses are part of its mesh. In a first turn the west
	# side is open, and a house that looks west looks at its street.
	for standing: Model in ground.scatter:
		_theme.grounds.append(_mesh_piece(ground, standing.moved(Model.turn(1)).add(ground.model)))


func _scatter_piece(art: Art) -> CityPiece:
	return _facing_south(art)


func _add_prop(prop: Art) -> void:
	_theme.props.append(_facing_south(prop))


func _landmark_piece(landmark: Art) -> CityPiece:
	var piece: CityPiece = _mesh_piece(landmark, landmark.model)
	piece.rotates = false
	return piece


func _fill_building(building: CityBuildingStyle, style: Style) -> void:
	building.ground_floor_height = Walls.GROUND_HEIGHT
	building.floor_height = style.upper_height()
	building.ground_floors = _storey(style, style.ground)
	building.upper_floors = _storey(style, style.upper)
	var entrance: Model = Model.new().add(style.door)
	if style.margin == 0.0:
		entrance.add(Walls.blank(Walls.GROUND_HEIGHT).tinted(Walls.TRIM))
	var on_wall: Transform3D = Model.at(Vector3(0, 0, 0.5 - style.margin))
	building.doors.append(_facing_south(Art.new(&"door", entrance.moved(on_wall))))
	var shell: Shell = Shell.new(0, Vector4.ONE * minf(style.margin, ROOF_MARGIN))
	for roof: Callable in _roofs_of(style):
		var art: Art = Art.new(roof.get_method(), roof.call(shell))
		var piece: CityPiece = _mesh_piece(art, art.model)
		piece.fit = CityPiece.FIT_EACH_CELL if style.single_cell else CityPiece.FIT_STRETCH
		building.roofs.append(piece)


func _add_figures(vehicles: Array[Art], people: Array[Art], paints: PackedColorArray) -> void:
	var material: Material = Meshes.figure_material(paints)
	for art: Art in vehicles + people:
		var piece: CityPiece = _piece(art)
		piece.item = _item(art, art.model, Meshes.figure_mesh.bind(art.model, material))
		(_theme.vehicles if art in vehicles else _theme.people).append(piece)


func _save_art(theme_name: String) -> void:
	_save(_theme.mesh_library, theme_name + "_meshes.res")


## Walls on the lot's edge need one panel. Walls set back from it need a mesh for each corner.
func _storey(style: Style, panel: Model) -> Array[CityPiece]:
	var pieces: Array[CityPiece] = []
	if style.margin == 0.0:
		pieces.append(_facing_south(Art.new(&"wall", panel.moved(Model.at(Vector3(0, 0, 0.5))))))
		pieces[0].fit = CityPiece.FIT_EACH_WALL
		return pieces
	for sides: int in 1 if style.single_cell else 15:
		if Blob.is_first_turn(sides):
			var walls: Model = Shell.new(sides, Vector4.ONE * style.margin).walls(panel)
			pieces.append(_mesh_piece(Art.new(&"walls", walls, sides), walls))
	return pieces


func _facing_south(art: Art) -> CityPiece:
	var piece: CityPiece = _mesh_piece(art, art.model)
	piece.facing = CityPiece.FACING_SOUTH
	return piece


func _mesh_piece(art: Art, model: Model) -> CityPiece:
	var item: String = _item(art, model, _mesh.bind(model, art.name))
	var piece: CityPiece = _piece(art)
	piece.item = item
	piece.rotates = true
	return piece


## The name of the model's item. `make` gives its mesh, if it is new.
func _item(art: Art, model: Model, make: Callable) -> String:
	var key: int = model.fingerprint()
	if not _items.has(key):
		var id: int = _items.size()
		_items[key] = "%s_%d" % [art.name, id]
		_theme.mesh_library.create_item(id)
		_theme.mesh_library.set_item_name(id, _items[key])
		_theme.mesh_library.set_item_mesh(id, _numbered(make.call()))
	return _items[key]


func _mesh(model: Model, art_name: StringName) -> ArrayMesh:
	var surface: SurfaceTool = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_material(_paint)
	for triangle: int in model.colors.size():
		surface.set_color(model.colors[triangle])
		surface.set_normal(model.normal(triangle).snappedf(0.001).normalized())
		surface.set_uv(_glow(model, triangle, art_name))
		for corner: int in 3:
			surface.add_vertex(model.points[triangle * 3 + corner].snappedf(0.0001))
	surface.index()
	return surface.commit()


## What `city_night.gdshader` needs to know of a triangle. Glass is upright and a shade of blue.
func _glow(model: Model, triangle: int, art_name: StringName) -> Vector2:
	var color: Color = model.plain_colors[triangle]
	var normal: Vector3 = model.normal(triangle)
	if art_name == &"street_light" and color == Palette.YELLOW:
		return Vector2(2, 0)
	var is_blue: bool = (
		color.h > Palette.GLASS_LIGHT.h - 0.005 and color.h < Palette.GLASS.h + 0.005
	)
	if not is_blue or color.s < 0.2 or absf(normal.y) > 0.01 or art_name == &"fountain":
		return Vector2.ZERO
	var bounds: AABB = AABB(model.points[triangle * 3], Vector3.ZERO)
	bounds = bounds.expand(model.points[triangle * 3 + 1]).expand(model.points[triangle * 3 + 2])
	return Vector2(1, snappedf(bounds.get_center().dot(Vector3(normal.z, 0, -normal.x)), 0.01))
