@tool
extends RefCounted
## Small packs of art as users have them, for the tests of proposals and of the theme editor.

const Kit = preload("themes_kit.gd")
const SIDE = 32
const GRASS = Color(0.3, 0.7, 0.3)
const ASPHALT = Color(0.25, 0.25, 0.28)
## None is drawn in the direction that is assumed of a name alone.
const MODEL_MASKS = {"Road_End": 8, "Road_Straight": 10, "Road_Turn": 3, "Road_T": 7, "Road_X": 15}


## The road's parts on a grid of 4×4.
static func paved(mask: int) -> Array:
	var parts := [Rect2i(1, 1, 2, 2)] if mask else []
	for bit in 8:
		var step: Vector2i = Kit.STEPS[bit]
		if mask >> bit & 1:
			parts.append(Rect2i(Vector2i.ONE + step, Vector2i(2, 2)))
	return parts


## One row of tiles.
static func image(masks: Array, side := SIDE) -> Image:
	var drawn := Image.create(side * masks.size(), side, false, Image.FORMAT_RGB8)
	drawn.fill(GRASS)
	for index in masks.size():
		for part in paved(masks[index]):
			var corner: Vector2i = part.position * side / 4 + Vector2i(index * side, 0)
			drawn.fill_rect(Rect2i(corner, part.size * side / 4), ASPHALT)
	return drawn


static func sheet(masks: Array) -> ImageTexture:
	return ImageTexture.create_from_image(image(masks))


static func folder(path: String) -> String:
	DirAccess.make_dir_recursive_absolute(path)
	for road in MODEL_MASKS:
		image([MODEL_MASKS[road]]).save_png("%s/%s.png" % [path, road])
	image([0]).save_png(path + "/grass.PNG")
	for thing in ["house_red", "house_blue", "oak"]:
		Kit.picture(9, 9, Color.RED).get_image().save_png("%s/%s.png" % [path, thing])
	return path


static func library() -> MeshLibrary:
	var meshes := {}
	for road in MODEL_MASKS:
		var material: Material = Kit.make(
			StandardMaterial3D.new(), {"albedo_texture": sheet([MODEL_MASKS[road]])}
		)
		meshes[road] = Kit.make(PlaneMesh.new(), {"size": Vector2(4, 4), "material": material})
	meshes["Item 7"] = Kit.make(BoxMesh.new(), {"size": Vector3(3, 5, 3)})
	meshes["Tree"] = Kit.make(BoxMesh.new(), {"size": Vector3(1, 2, 1)})
	var made := MeshLibrary.new()
	for item in meshes:
		var id := made.get_last_unused_item_id()
		made.create_item(id)
		made.set_item_name(id, item)
		made.set_item_mesh(id, meshes[item])
	return made
