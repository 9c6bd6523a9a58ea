@tool
extends RefCounted
## Questions about pieces and masks that every part of the theme editor asks.

const NO_TILE: Vector2i = Vector2i(-1, -1)
const PROPERTIES: Array[StringName] = [
	&"terrain",
	&"terrain_set",
	&"tile",
	&"tile_source",
	&"sprite",
	&"texture",
	&"item",
	&"mesh",
	&"scene"
]
const LISTS: Array[StringName] = [
	&"roads", &"grounds", &"props", &"landmarks", &"vehicles", &"people"
]
const PARTS: Array[StringName] = [&"ground_floors", &"upper_floors", &"roofs"]


## Equal for pieces that have the same art.
static func key(piece: CityPiece) -> Array:
	return PROPERTIES.map(piece.get)


static func suits(piece: CityPiece, in_3d: bool) -> bool:
	if piece == null:
		return false
	if piece.scene != null and _is_3d(piece.scene) == in_3d:
		return true
	if in_3d:
		return piece.item != "" or piece.mesh != null
	return piece.terrain != -1 or piece.tile != NO_TILE or piece.sprite or piece.texture != null


## The pieces of all lists and styles. A style's scene counts as one.
static func all_pieces(city_theme: CityTheme, in_3d: bool) -> Array:
	var pieces: Array = []
	for list: StringName in LISTS:
		pieces.append_array(city_theme.get(list))
	for style: CityBuildingStyle in city_theme.buildings:
		if style != null:
			pieces.append(scene_piece(style))
			for part: StringName in PARTS:
				pieces.append_array(style.get(part))
	return pieces.filter(suits.bind(in_3d))


static func scene_piece(style: CityBuildingStyle) -> CityPiece:
	var piece: CityPiece = CityPiece.new()
	piece.scene = style.scene
	return piece


static func is_isometric(city_theme: CityTheme) -> bool:
	if city_theme.tile_set == null:
		return city_theme.isometric
	return city_theme.tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC


## The mask after quarter turns clockwise.
static func turned(mask: int, turns: int) -> int:
	var by: int = posmod(turns, 4)
	var sides: int = mask & 15
	var corners: int = mask >> 4 & 15
	return (sides << by | sides >> 4 - by) & 15 | ((corners << by | corners >> 4 - by) & 15) << 4


## The mask of an isometric picture's mirror image, in which north is west and east is south.
static func mirrored(mask: int) -> int:
	var image: int = 0
	for bit: int in 8:
		image |= (mask >> bit & 1) << [3, 2, 1, 0, 6, 5, 4, 7][bit]
	return image


## The quarter turns that make one mask of the other, or -1.
static func turns_between(from: int, to: int) -> int:
	for turns: int in 4:
		if turned(from, turns) == to:
			return turns
	return -1


static func label(piece: CityPiece) -> String:
	if piece.terrain != -1:
		return "Terrain %d" % piece.terrain
	if piece.tile != NO_TILE:
		return "Tile %s" % piece.tile
	for resource: Resource in [piece.texture, piece.mesh, piece.scene]:
		if resource != null:
			var path: String = resource.resource_path
			var file: String = "" if "::" in path else path.get_file()
			return file if file else resource.resource_name
	return piece.sprite if piece.sprite else piece.item


static func _is_3d(scene: PackedScene) -> bool:
	var state: SceneState = scene.get_state()
	while state.get_node_count() > 0 and state.get_node_instance(0) != null:
		state = state.get_node_instance(0).get_state()
	return state.get_node_count() > 0 and ClassDB.is_parent_class(state.get_node_type(0), &"Node3D")
