extends Node3D
## A user's building for the tests, which asks its map about itself as it enters the tree.

var stands_on_its_lot := false


func _ready():
	var map: CityMap3D = find_parent("Map")
	var lot: Rect2i = map.get_layout().get_building(get_meta("building_index")).rect
	stands_on_its_lot = lot.grow(1).has_point(map.world_to_cell(global_position))
