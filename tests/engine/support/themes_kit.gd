@tool
extends RefCounted
## Art and layouts for the tests of themes. Tile (m % 16, m / 16) shows the mask m.

const STEPS = [
	Vector2i(0, -1),
	Vector2i(1, 0),
	Vector2i(0, 1),
	Vector2i(-1, 0),
	Vector2i(1, -1),
	Vector2i(1, 1),
	Vector2i(-1, 1),
	Vector2i(-1, -1),
]
const SQUARE_BITS = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
]
const ISOMETRIC_BITS = [
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_CORNER,
]
## Lone, dead end, straight, bend, T-junction and crossroads.
const SIX_SHAPES = [0, 1, 5, 3, 7, 15]


static func make(object: Object, properties: Dictionary):
	for key in properties:
		assert(key in object, "no property %s" % key)
		object.set(key, properties[key])
	return object


static func piece(properties: Dictionary) -> CityPiece:
	return make(CityPiece.new(), properties)


static func style(properties: Dictionary) -> CityBuildingStyle:
	return make(CityBuildingStyle.new(), properties)


static func theme(properties: Dictionary) -> CityTheme:
	return make(CityTheme.new(), properties)


static func generator(properties := {}) -> CityGenerator:
	var settings := {"city_width": 24, "city_height": 20, "rng_seed": 5}
	settings.merge(properties, true)
	return make(CityGenerator.new(), settings)


## Roads strewn at random, which hold every shape, at the map's edge too.
static func scatter(size: int, share := 0.6) -> CityLayout:
	var random := RandomNumberGenerator.new()
	random.seed = size
	var columns := []
	for x in size:
		columns.append(range(size).map(func(_y): return int(random.randf() > share)))
	return CityLayout.from_city_layout(columns)


static func cells(layout: CityLayout, kind := -1) -> Array[Vector2i]:
	var found: Array[Vector2i] = []
	for y in layout.get_size().y:
		for x in layout.get_size().x:
			if kind == -1 or layout.get_cell(Vector2i(x, y)) == kind:
				found.append(Vector2i(x, y))
	return found


static func mask_where(cell: Vector2i, alike: Callable) -> int:
	var mask := 0
	for bit in 8:
		var step: Vector2i = STEPS[bit]
		var needed := [step] if bit < 4 else [step, Vector2i(step.x, 0), Vector2i(0, step.y)]
		if needed.all(func(offset): return alike.call(cell + offset)):
			mask |= 1 << bit
	return mask


static func road_mask(layout: CityLayout, cell: Vector2i) -> int:
	var bounds := Rect2i(Vector2i.ZERO, layout.get_size())
	return mask_where(cell, func(at): return bounds.has_point(at) and layout.get_cell(at) == 0)


static func blob_masks() -> Array:
	return range(256).filter(
		func(mask):
			return mask == mask_where(Vector2i.ZERO, func(at): return mask >> STEPS.find(at) & 1)
	)


static func coords(mask: int) -> Vector2i:
	return Vector2i(mask & 15, mask >> 4)


static func mask_of(tile: Vector2i) -> int:
	return tile.y * 16 + tile.x


static func picture(width: int, height: int, color := Color.WHITE) -> ImageTexture:
	var image := Image.create(width, height, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return ImageTexture.create_from_image(image)


## Terrain 0 of set 0 has a tile for each of the masks.
static func tile_set(masks: Array, isometric := false) -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(16, 8 if isometric else 16)
	if isometric:
		tiles.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
		tiles.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	tiles.add_terrain_set()
	if masks.max() < 16:
		tiles.set_terrain_set_mode(0, TileSet.TERRAIN_MODE_MATCH_SIDES)
	tiles.add_terrain(0)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = picture(256, 256)
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas, 0)
	for mask in masks:
		atlas.create_tile(coords(mask))
		var data := atlas.get_tile_data(coords(mask), 0)
		data.terrain_set = 0
		data.terrain = 0
		for bit in range(8).filter(func(at): return mask >> at & 1):
			data.set_terrain_peering_bit((ISOMETRIC_BITS if isometric else SQUARE_BITS)[bit], 0)
	return tiles


## An item for each of the masks, with the mask as its ID and its name.
static func mesh_library(masks: Array) -> MeshLibrary:
	var library := MeshLibrary.new()
	for mask in masks:
		library.create_item(mask)
		library.set_item_name(mask, str(mask))
		library.set_item_mesh(mask, BoxMesh.new())
	return library


static func mesh_theme(masks: Array) -> CityTheme:
	var roads := masks.map(func(at): return piece({"item": str(at), "mask": at, "rotates": true}))
	return theme({"mesh_library": mesh_library(masks), "roads": roads})


static func layer(parent: Node, tiles: TileSet) -> TileMapLayer:
	var node := TileMapLayer.new()
	node.tile_set = tiles
	parent.add_child(node)
	return node


## The mask that a painted cell shows once its tile is flipped and transposed.
static func shown_mask(tiles: TileMapLayer, cell: Vector2i) -> int:
	var isometric := tiles.tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC
	var to_screen := Transform2D.IDENTITY
	if isometric:
		to_screen = Transform2D(Vector2(1, 1), Vector2(-1, 1), Vector2.ZERO)
	var flags := tiles.get_cell_alternative_tile(cell)
	var move := func(step: Vector2) -> Vector2:
		var at := to_screen * step
		if flags & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
			at = Vector2(at.y, at.x)
		at.x *= -1 if flags & TileSetAtlasSource.TRANSFORM_FLIP_H else 1
		at.y *= -1 if flags & TileSetAtlasSource.TRANSFORM_FLIP_V else 1
		return to_screen.affine_inverse() * at
	return moved_mask(mask_of(tiles.get_cell_atlas_coords(cell)), move)


static func turned_mask(mask: int, basis: Basis) -> int:
	var move := func(step: Vector2) -> Vector2:
		var at := basis * Vector3(step.x, 0, step.y)
		return Vector2(at.x, at.z)
	return moved_mask(mask, move)


static func moved_mask(mask: int, move: Callable) -> int:
	var moved := 0
	for bit in range(8).filter(func(at): return mask >> at & 1):
		moved |= 1 << STEPS.find(Vector2i(move.call(Vector2(STEPS[bit])).round()))
	return moved


static func scene(root: Node) -> PackedScene:
	for child in root.get_children():
		child.owner = root
	var packed := PackedScene.new()
	packed.pack(root)
	root.free()
	return packed


## A map node in the tree that shows `layout`. `shown` is CityMap2D or CityMap3D.
static func show(parent: Node, shown, layout: CityLayout, city_theme: CityTheme) -> Node:
	var map: Node = make(shown.new(), {"city_theme": city_theme})
	map.show_layout(layout)
	parent.add_child(map)
	return map


static func town(properties := {}) -> CityLayout:
	return generator(properties.merged({"buildings": CityBuildingSettings.new()})).generate()


static func buildings(layout: CityLayout) -> Array:
	return range(layout.get_building_count()).map(layout.get_building)


static func descendants(node: Node, type: String) -> Array:
	return node.find_children("*", type, true, false)


## The bounds and colour of each picture drawn from `texture`.
static func quads(map: Node, texture: Texture2D) -> Array:
	var found := []
	for node in descendants(map, "MeshInstance2D").filter(func(it): return it.texture == texture):
		var arrays: Array = node.mesh.surface_get_arrays(0)
		var corners = node.global_transform * arrays[Mesh.ARRAY_VERTEX]
		for first in range(0, corners.size(), 4):
			var rect := Rect2(corners[first], Vector2.ZERO)
			for corner in corners.slice(first, first + 4):
				rect = rect.expand(corner)
			found.append({"rect": rect, "color": arrays[Mesh.ARRAY_COLOR][first], "node": node})
	return found


## The transform and colour of each instance of `mesh`. Headless, only the buffer can be read.
static func instances(map: Node, mesh: Mesh) -> Array:
	var found := []
	for node in descendants(map, "MultiMeshInstance3D"):
		var buffer = node.multimesh.buffer if node.multimesh.mesh == mesh else []
		for first in range(0, buffer.size(), 16):
			var at = buffer.slice(first, first + 16)
			var columns := range(4).map(func(x): return Vector3(at[x], at[x + 4], at[x + 8]))
			var transform := Transform3D(columns[0], columns[1], columns[2], columns[3])
			found.append({"transform": transform, "color": Color(at[12], at[13], at[14], at[15])})
	return found


static func sorted(values: Array) -> Array:
	var copy := values.duplicate()
	copy.sort()
	return copy


static func content(tiles: TileMapLayer) -> Dictionary:
	var found := {}
	for cell in tiles.get_used_cells():
		found[cell] = [tiles.get_cell_atlas_coords(cell), tiles.get_cell_alternative_tile(cell)]
	return found
