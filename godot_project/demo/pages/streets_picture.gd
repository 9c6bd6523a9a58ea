extends Sprite2D
## A layout at one unit a cell, with one cluster picked out.

const Catalog := preload("res://demo/catalog.gd")

var _layout: CityLayout
## Fetched on the first hover, so that dragging a slider does not pay for it.
var _clusters: PackedInt32Array = []
var _highlight: ShaderMaterial = ShaderMaterial.new()


func _init() -> void:
	centered = false
	texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	_highlight.shader = preload("res://demo/pages/streets_highlight.gdshader")
	material = _highlight


func show_layout(layout: CityLayout) -> void:
	_layout = layout
	_clusters = []
	_highlight.set_shader_parameter(&"picked", 0)
	var has_buildings: bool = layout.get_building_count() > 0
	var image: Image = Catalog.enlarged_picture(layout) if has_buildings else layout.create_image()
	scale = Vector2(layout.get_size()) / Vector2(image.get_size())
	image.generate_mipmaps()
	texture = ImageTexture.create_from_image(image)


## Highlights the cluster at `cell` and returns its number, or 0 where there is none.
func pick(cell: Vector2i) -> int:
	var size: Vector2i = _layout.get_size()
	if _clusters.is_empty():
		_clusters = _layout.get_clusters()
		var numbers: Image = Image.create_from_data(
			size.x, size.y, false, Image.FORMAT_RGBA8, _clusters.to_byte_array()
		)
		_highlight.set_shader_parameter(&"clusters", ImageTexture.create_from_image(numbers))
	var inside: bool = Rect2i(Vector2i.ZERO, size).has_point(cell)
	var cluster: int = _clusters[cell.y * size.x + cell.x] if inside else 0
	_highlight.set_shader_parameter(&"picked", cluster)
	return cluster
