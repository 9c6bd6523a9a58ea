@tool
extends RefCounted
## Measures what a scene shows.


## In the coordinates of its root. A 2D scene lies in x and y. Empty if nothing can be measured.
static func of(scene: PackedScene) -> AABB:
	var root: Node = scene.instantiate()
	var whole: AABB = AABB()
	for node: Node in root.find_children("*", "", true, false) + [root]:
		var box: AABB = own_box(node)
		var holder: Node = node
		while box.has_surface() and holder != null:
			box = _transform(holder) * box
			holder = holder.get_parent()
		if box.has_surface():
			whole = whole.merge(box) if whole.has_surface() else box
	root.free()
	return whole


static func own_box(node: Node) -> AABB:
	if node is GeometryInstance3D:
		return AABB(-node.size / 2.0, node.size) if node.is_class("CSGBox3D") else node.get_aabb()
	var rect: Rect2 = Rect2()
	if node is Sprite2D:
		rect = node.get_rect()
	elif node is Control:
		rect.size = node.size
	elif node is TileMapLayer and node.tile_set != null:
		rect = Transform2D().scaled(node.tile_set.tile_size) * Rect2(node.get_used_rect())
	elif node is Polygon2D and not node.polygon.is_empty():
		rect.position = node.polygon[0]
		for corner: Vector2 in node.polygon:
			rect = rect.expand(corner)
	return AABB(Vector3(rect.position.x, rect.position.y, 0), Vector3(rect.size.x, rect.size.y, 0))


static func _transform(node: Node) -> Transform3D:
	if not node is CanvasItem:
		return node.transform if node is Node3D else Transform3D.IDENTITY
	var flat: Transform2D = node.get_transform()
	var raised: Callable = func(it: Vector2) -> Vector3: return Vector3(it.x, it.y, 0.0)
	return Transform3D(
		raised.call(flat.x), raised.call(flat.y), Vector3.BACK, raised.call(flat.origin)
	)
