extends RefCounted
## The fields of a country. Their rows run from edge to edge, so they continue in the next cell.

const Art := preload("res://art_source/art.gd")
const Model := preload("res://art_source/model.gd")

const ROWS: int = 3


static func all() -> Array[Art]:
	return [
		Art.new(&"wheat", field(Color("e3c262"), Color("edd27a"), 0.2)),
		Art.new(&"crops", field(Color("a9c45c"), Color("7fb648"), 0.17)),
		Art.new(&"ploughed", field(Color("ad8459"), Color("9a734c"), 0.13)),
	]


## Side by side and not one on the other, so that they do not flicker far away.
static func field(between: Color, row: Color, width: float, rows: int = ROWS) -> Model:
	var model: Model = Model.new()
	var pitch: float = 1.0 / rows
	for index: int in rows:
		var north: float = index * pitch - 0.5
		model.patch(Vector2(0, north + width / 2.0), Vector2(1, width), row)
		model.patch(Vector2(0, north + (width + pitch) / 2.0), Vector2(1, pitch - width), between)
	return model
