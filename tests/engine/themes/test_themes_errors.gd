extends "res://tests/harness/test_case.gd"

const Kit = preload("../support/themes_kit.gd")
const TILE = Vector2i(1, 0)

var tiles := Kit.tile_set(range(16))
var layout := Kit.scatter(6)


func test_missing_arguments():
	var theme := CityTheme.from_terrain(tiles, 0, 0)
	var grid := GridMap.new()
	add_child(grid)
	expect_error("layer is null")
	check_equal(layout.paint_tile_map(null, theme), ERR_INVALID_PARAMETER)
	expect_error("grid_map is null")
	check_equal(layout.paint_grid_map(null, theme), ERR_INVALID_PARAMETER)
	expect_error("the layer has no TileSet")
	check_equal(layout.paint_tile_map(Kit.layer(self, null), theme), ERR_UNCONFIGURED)
	expect_error("the GridMap has no MeshLibrary")
	check_equal(layout.paint_grid_map(grid, theme), ERR_UNCONFIGURED)
	_refuses(null, "theme is null")
	_refuses(theme, "which is negative", Rect2i(4, 4, -2, 2))
	expect_error("layout is null")
	check_equal(theme.get_missing_art(null), PackedStringArray())


func test_a_theme_without_tiles_says_so():
	_refuses(CityTheme.new(), "names a tile")
	check_equal(CityTheme.new().get_missing_masks(), PackedInt32Array(range(16)))


func test_the_layers_own_tile_set_counts():
	_refuses(
		CityTheme.from_terrain(Kit.tile_set([0]), 0, 0), "six neighbours", Rect2i(), _hexagons()
	)
	var theme := Kit.theme({"tile_set": tiles, "roads": [Kit.piece({"tile": TILE})]})
	_refuses(theme, "roads[0] names tile (1, 0)", Rect2i(), Kit.tile_set([0]))


func test_bad_pieces_are_named():
	var faults := {
		"names tile (9, 9)": {"tile": Vector2i(9, 9)},
		"names tile (1, 0), alternative 2": {"tile_alternative": 2},
		"names tile (1, 0), alternative 0, of source 4294967296": {"tile_source": 1 << 32},
		"names terrain 3": {"terrain": 3},
		"names terrain set -2": {"terrain": 0, "terrain_set": -2},
		'names prop "pine"': {"prop": "pine"},
		'names sprite "kerb"': {"tile": Vector2i(-1, -1), "sprite": "kerb"},
		"has an empty texture": {"tile": Vector2i(-1, -1), "texture": AtlasTexture.new()},
		"has an empty scene": {"tile": Vector2i(-1, -1), "scene": PackedScene.new()},
		"has a scene whose root is a Node": {"tile": -Vector2i.ONE, "scene": Kit.scene(Node.new())},
		"has another fit": {"fit": CityPiece.FIT_CENTER},
		"cannot be used: its weight is -1": {"weight": -1.0},
		"cannot be used: its weight is NaN": {"weight": NAN},
		"cannot be used: its mask is 256": {"mask": 256},
		"cannot be used: its facing is 5": {"facing": 5},
		"cannot be used: its fit is -1": {"fit": -1},
		"cannot be used: its offset": {"offset": Vector2(INF, 0)},
	}
	for message in faults:
		var bad: CityPiece = Kit.make(Kit.piece({"tile": TILE}), faults[message])
		var roads := [Kit.piece({"tile": TILE}), null, CityPiece.new(), bad]
		_refuses(Kit.theme({"roads": roads}), "CityTheme: roads[3] " + message)


func test_bad_styles_and_sizes_are_named():
	var floor_scene := Kit.piece({"scene": Kit.scene(Node2D.new())})
	var faults := {
		"footprint is (2, 0)": {"footprint": Vector2i(2, 0)},
		"weight is inf": {"weight": INF},
		"floor_height is -3": {"floor_height": -3.0},
		"roofs[0] names tile": {"roofs": [Kit.piece({"tile": Vector2i(9, 9)})]},
		"upper_floors has a scene": {"upper_floors": [floor_scene]},
	}
	for message in faults:
		_refuses(Kit.theme({"buildings": [Kit.style(faults[message])]}), "buildings[0]." + message)
	_refuses(Kit.theme({"props": [Kit.piece({"tile": TILE})]}), "props[0] has no name")
	_refuses(Kit.theme({"ground_depth": NAN}), "ground_depth is NaN")
	expect_error("cell_size is (0, 4)")
	Kit.theme({"cell_size": Vector2(0, 4)}).get_missing_masks()
	expect_error("cell_size_3d is -1")
	Kit.theme({"cell_size_3d": -1.0}).get_missing_masks()


func test_a_missing_item_paints_nothing():
	var theme := Kit.mesh_theme(Kit.SIX_SHAPES)
	var grid: GridMap = Kit.make(GridMap.new(), {"mesh_library": Kit.mesh_library([0, 1, 5])})
	add_child(grid)
	expect_error('roads[3] names item "3"')
	check_equal(layout.paint_grid_map(grid, theme), ERR_INVALID_DATA)
	check(grid.get_used_cells().is_empty())


func test_from_terrain_refuses_what_is_not_there():
	tiles.add_terrain(0)
	var faults := {
		"tile_set is null": [null, 0, 0],
		"terrain set 1, but the TileSet has 1": [tiles, 1, 0],
		"terrain 1099511627776": [tiles, 0, 1 << 40],
		"no tile has it": [tiles, 0, 1],
		"six neighbours": [_hexagons(), 0, 0],
	}
	for message in faults:
		expect_error(message)
		var call: Array = faults[message]
		check_equal(CityTheme.from_terrain(call[0], call[1], call[2]), null)


func test_cells_beyond_16_bits():
	var generator := Kit.generator({"city_width": 48, "city_height": 32})
	var theme := CityTheme.from_terrain(tiles, 0, 0)
	layout = generator.generate_chunk(Vector2i(682, 0))
	_refuses(theme, "cell (32783, 0) is beyond the 16-bit range")
	var layer := Kit.layer(self, tiles)
	check_equal(layout.paint_tile_map(layer, theme, Rect2i(0, 0, 32, 32)), OK)
	check_equal(layer.get_used_rect().end.x, 32768)
	var meshes := Kit.mesh_theme(Kit.SIX_SHAPES)
	var grid: GridMap = Kit.make(GridMap.new(), {"mesh_library": meshes.mesh_library})
	add_child(grid)
	expect_error("cell (0, -32800) is beyond")
	var far := generator.generate_chunk(Vector2i(0, -1025))
	check_equal(far.paint_grid_map(grid, meshes), ERR_PARAMETER_RANGE_ERROR)
	check(grid.get_used_cells().is_empty())


func test_an_empty_layout_paints_nothing():
	var layer := Kit.layer(self, tiles)
	check_equal(CityLayout.new().paint_tile_map(layer, CityTheme.from_terrain(tiles, 0, 0)), OK)
	check(layer.get_used_cells().is_empty())


func _hexagons() -> TileSet:
	return Kit.make(Kit.tile_set([0]), {"tile_shape": TileSet.TILE_SHAPE_HEXAGON})


func _refuses(theme: CityTheme, message: String, region := Rect2i(), tile_set := tiles):
	var layer := Kit.layer(self, tile_set)
	layer.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	var before := layer.tile_map_data
	expect_error(message)
	check(layout.paint_tile_map(layer, theme, region) != OK, message)
	check_equal(layer.tile_map_data, before, message)
