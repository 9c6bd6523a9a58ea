extends RefCounted
## The paths and gates of open parks, each looking south.

const Art := preload("res://art_source/art.gd")
const Model := preload("res://art_source/model.gd")
const Palette := preload("res://art_source/palette.gd")
const Roads := preload("res://art_source/models/roads.gd")

const PATH_WIDTH: float = 0.28
## A little past the cell's edge, so that no line shows between two sprites.
const PATH_LENGTH: float = 0.53


static func props() -> Array[Art]:
	return [Art.new(&"park_path", _path()).lying(), Art.new(&"park_gate", _gate())]


## From the middle of the cell to its edge. It has one colour, so that any number of them merge.
static func _path() -> Model:
	var model: Model = Model.new()
	model.disc(Vector2.ZERO, PATH_WIDTH / 2.0, Palette.DIRT, Roads.DECK, 12)
	return model.patch(
		Vector2(0, PATH_LENGTH / 2.0), Vector2(PATH_WIDTH, PATH_LENGTH), Palette.DIRT, Roads.DECK
	)


## Two pillars, each with a piece of hedge.
static func _gate() -> Model:
	var model: Model = Model.new()
	for side: int in [-1, 1]:
		model.box(Vector3(side * 0.19, 0, 0.42), Vector3(0.08, 0.17, 0.08), Palette.PAVING)
		model.ball(Vector3(side * 0.19, 0.17, 0.42), 0.035, 0.06, Palette.WHITE, 5)
		model.box(Vector3(side * 0.36, 0, 0.42), Vector3(0.26, 0.1, 0.09), Palette.LEAF)
	return model
