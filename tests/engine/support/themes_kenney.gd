extends RefCounted
## The themes that the pages on using your own art build from Kenney's packs.

const Kit = preload("themes_kit.gd")
const TOP_DOWN_ROADS = {
	Vector2i(8, 2): 4,
	Vector2i(0, 0): 5,
	Vector2i(5, 0): 6,
	Vector2i(4, 2): 7,
	Vector2i(9, 0): 15,
}
const TOP_DOWN_DOUBLE_ROADS = {
	Vector2i(7, 0): 38,
	Vector2i(2, 2): 55,
	Vector2i(7, 2): 63,
	Vector2i(11, 3): 127,
	Vector2i(1, 3): 255,
}
const MODEL_ROADS = {"straight": 5, "corner": 12, "split": 14, "intersection": 15}
## Sprite numbers by mask, from 1 to 15.
const ISOMETRIC_ROADS = [116, 104, 124, 110, 81, 122, 95, 111, 126, 73, 103, 125, 88, 96, 89]
## Ground floors that face south and east, and the upper floor that matches them.
const ISOMETRIC_STYLES = [[14, 21, 32], [22, 29, 39], [30, 36, 45], [37, 42, 50], [2, 9, 16]]
const ISOMETRIC_ROOFS = [5, 62, 74]


static func top_down(folder: String, double_roads := false) -> CityTheme:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = _texture(folder + "/top_down/roadTextures_tilesheet.png")
	atlas.texture_region_size = Vector2i(64, 64)
	for index in 12 * 8:
		atlas.create_tile(Vector2i(index % 12, index / 12))
	var tiles: TileSet = Kit.make(TileSet.new(), {"tile_size": Vector2i(64, 64)})
	tiles.add_source(atlas, 0)
	var theme := Kit.theme({"tile_set": tiles, "grounds": [Kit.piece({"tile": Vector2i(0, 2)})]})
	var masks := TOP_DOWN_ROADS.merged(TOP_DOWN_DOUBLE_ROADS if double_roads else {})
	for tile in masks:
		theme.roads.append(Kit.piece({"tile": tile, "mask": masks[tile], "rotates": true}))
	return theme


static func models(folder: String) -> CityTheme:
	var theme := CityTheme.new()
	for ground in ["yard", "park"]:
		theme.grounds.append(Kit.piece({"name": ground, "scene": _model(folder, "grass-trees")}))
	for shape in MODEL_ROADS:
		var scene := _model(folder, "road-" + shape)
		theme.roads.append(Kit.piece({"scene": scene, "mask": MODEL_ROADS[shape], "rotates": true}))
	for letter in "abc":
		var house := Kit.piece({"scene": _model(folder, "building-small-" + letter)})
		Kit.make(house, {"facing": CityPiece.FACING_SOUTH, "rotates": true})
		theme.buildings.append(Kit.style({"ground_floors": [house]}))
	return theme


static func isometric(folder: String) -> CityTheme:
	var theme := Kit.theme({"isometric": true, "cell_size": Vector2(130, 65), "ground_depth": 35.0})
	for sheet in ["cityTiles", "buildingTiles", "cityDetails"]:
		var path := "%s/isometric/%s_sheet" % [folder, sheet]
		var files := {"texture": _texture(path + ".png"), "atlas_path": path + ".xml"}
		theme.sheets.append(Kit.make(CitySpriteSheet.new(), files))
	for mask in range(1, 16):
		theme.roads.append(_sprite("cityTiles", ISOMETRIC_ROADS[mask - 1], {"mask": mask}))
	theme.grounds = [_sprite("cityTiles", 66)]
	theme.props = [_sprite("cityDetails", 10, {"name": "tree"})]
	var roofs := ISOMETRIC_ROOFS.map(
		func(at): return _sprite("buildingTiles", at, {"name": str(at)})
	)
	for numbers in ISOMETRIC_STYLES:
		var ground_floors := [
			_sprite("buildingTiles", numbers[0], {"facing": CityPiece.FACING_SOUTH}),
			_sprite("buildingTiles", numbers[1], {"facing": CityPiece.FACING_EAST}),
		]
		var style := Kit.style({"ground_floors": ground_floors, "roofs": roofs})
		style.upper_floors = [_sprite("buildingTiles", numbers[2])]
		theme.buildings.append(style)
	return theme


static func _sprite(sheet: String, number: int, properties := {}) -> CityPiece:
	return Kit.piece(properties.merged({"sprite": "%s_%03d.png" % [sheet, number]}))


static func _texture(path: String) -> ImageTexture:
	return ImageTexture.create_from_image(Image.load_from_file(path))


static func _model(folder: String, model: String) -> PackedScene:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_file("%s/models/%s.glb" % [folder, model], state)
	return Kit.scene(document.generate_scene(state))
