extends RefCounted
## Walks through all the art and saves a CityTheme. Each theme says how a model becomes a piece.

const Art := preload("res://art_source/art.gd")
const Blob := preload("res://art_source/blob.gd")
const Country := preload("res://art_source/models/country.gd")
const Figures := preload("res://art_source/models/figures.gd")
const Places := preload("res://art_source/old/places.gd")
const Farmland := preload("res://art_source/models/farmland.gd")
const Grounds := preload("res://art_source/models/grounds.gd")
const Landmarks := preload("res://art_source/models/landmarks.gd")
const Model := preload("res://art_source/model.gd")
const Parks := preload("res://art_source/models/parks.gd")
const Planned := preload("res://art_source/models/planned.gd")
const Props := preload("res://art_source/models/props.gd")
const Roads := preload("res://art_source/models/roads.gd")
const Roofs := preload("res://art_source/models/roofs.gd")
const Shell := preload("res://art_source/models/shell.gd")
const Style := preload("res://art_source/models/style.gd")
const Styles := preload("res://art_source/models/styles.gd")
const Walls := preload("res://art_source/models/walls.gd")

const FOLDER: String = "res://addons/city_generator/themes/"

var _theme: CityTheme = CityTheme.new()
var _scatter_names: Dictionary = {[]: &""}
var _numbered_count: int = 0


func build(theme_name: String) -> void:
	for road: Art in Roads.all():
		_add_road(road)
	for ground: Art in Grounds.all():
		_add_ground(ground)
	for prop: Art in Props.all():
		_add_prop(prop)
	for landmark: Art in Landmarks.all():
		_add_landmark(landmark)
	for style: Style in Styles.all():
		var building: CityBuildingStyle = _numbered(CityBuildingStyle.new())
		building.types = style.types
		building.tints = style.tints
		building.roof_tints = style.roof_tints
		_fill_building(building, style)
		_theme.buildings.append(building)
	_begin_later_art()
	for road: Art in Planned.roads():
		_add_road(road)
	for ground: Art in Planned.grounds():
		_add_ground(ground)
	for prop: Art in Planned.props() + Parks.props():
		_add_prop(prop)
	for ground: Art in Farmland.all():
		_add_ground(ground)
	_begin_later_art()
	for road: Art in Country.plain_roads(_verge()):
		_add_road(road)
	for ground: Art in Country.shores():
		_add_ground(ground)
	for prop: Art in Country.wayside(2.0) + Places.props():
		prop.model = _painted(prop.model)
		_add_prop(prop)
	_add_places()
	_add_figures(Figures.cars(), Figures.people(false), Figures.CAR_PAINTS)
	_save_art(theme_name)
	_save(_theme, theme_name + ".tres")


## Baked scenes refer to tiles, items and places on the sprite sheet, so new art must not move them.
func _begin_later_art() -> void:
	pass


func _add_landmark(landmark: Art) -> void:
	_theme.landmarks.append(_landmark_piece(landmark))
	_theme.landmarks[-1].fit = CityPiece.FIT_CENTER


func _add_places() -> void:
	for landmark: Art in Places.landmarks():
		landmark.model = _painted(landmark.model)
		_add_landmark(landmark)
	for part: Art in Places.town_wall():
		for quarters: int in [0] if part.name == &"town_tower" else [0, 3]:
			var model: Model = _painted(part.model).moved(Model.turn(quarters))
			_add_landmark(
				Art.new(part.name, model, Blob.turned(part.mask, quarters)).covering(1, 1)
			)
			if part.name.begins_with("town_gate"):
				_theme.landmarks[-1].facing = (
					CityPiece.FACING_EAST if quarters else CityPiece.FACING_SOUTH
				)


## A model with the street theme's finishes, as this theme can show it.
func _painted(model: Model) -> Model:
	return Places.plain(model)


## What lies beside a road in the country.
func _verge() -> Color:
	return Color.TRANSPARENT


func _add_figures(_vehicles: Array[Art], _people: Array[Art], _paints: PackedColorArray) -> void:
	pass


func _add_road(_road: Art) -> void:
	pass


func _add_ground(_ground: Art) -> void:
	pass


func _add_prop(_prop: Art) -> void:
	pass


func _landmark_piece(_landmark: Art) -> CityPiece:
	return null


func _scatter_piece(_art: Art) -> CityPiece:
	return null


func _fill_building(_building: CityBuildingStyle, _style: Style) -> void:
	pass


## Saves the files that the theme refers to.
func _save_art(_theme_name: String) -> void:
	pass


func _piece(art: Art) -> CityPiece:
	var piece: CityPiece = _numbered(CityPiece.new())
	piece.name = art.name
	piece.mask = art.mask
	piece.weight = art.weight
	piece.joins = art.joins
	piece.top_speed = art.top_speed
	return piece


## The name of a prop whose variants are the ground's scatter. Unlike the ground itself, a prop is
## left out where a road crosses.
func _scatter_name(ground: Art) -> StringName:
	if not _scatter_names.has(ground.scatter):
		var prop_name: StringName = "on_%s_%d" % [ground.name, _scatter_names.size()]
		_scatter_names[ground.scatter] = prop_name
		for standing: Model in ground.scatter:
			_theme.props.append(_scatter_piece(Art.new(prop_name, standing)))
	return _scatter_names[ground.scatter]


## The style's roofs in the order of their indices, then the cap of a building without one.
func _roofs_of(style: Style) -> Array[Callable]:
	var roofs: Array[Callable] = style.roofs.duplicate()
	roofs.append(Roofs.none)
	return roofs


## Godot would draw a random id, and every rebuild would then change every line of the file.
func _numbered(resource: Resource) -> Resource:
	_numbered_count += 1
	resource.resource_scene_unique_id = str(_numbered_count)
	return resource


func _save(resource: Resource, file: String) -> void:
	resource.take_over_path(FOLDER + file)
	var error: Error = ResourceSaver.save(resource, FOLDER + file, ResourceSaver.FLAG_COMPRESS)
	# With relative paths, the addon works from any folder.
	if error == OK and file.ends_with(".tres"):
		var text: String = FileAccess.get_file_as_string(FOLDER + file)
		FileAccess.open(FOLDER + file, FileAccess.WRITE).store_string(text.replace(FOLDER, ""))
	print("%s: %s" % [file, error_string(error)])
