extends RefCounted
## The meshes of a small car, in metres. +Z is ahead.

const WHEEL_RADIUS: float = 0.33
const HUBS: PackedVector3Array = [
	Vector3(0.76, WHEEL_RADIUS, 1.28),
	Vector3(-0.76, WHEEL_RADIUS, 1.28),
	Vector3(0.76, WHEEL_RADIUS, -1.24),
	Vector3(-0.76, WHEEL_RADIUS, -1.24),
]
const RUBBER: Color = Color("1c1d21")
const GLASS: Color = Color("22303c")
## Level slices of the body from below: half its width, its height, and where it ends and begins.
const SLICES: Array[Vector4] = [
	Vector4(0.8, 0.22, -1.9, 1.92),
	Vector4(0.85, 0.44, -2.02, 2.04),
	Vector4(0.85, 0.76, -2.0, 2.0),
	Vector4(0.8, 0.9, -1.92, 1.6),
	Vector4(0.76, 0.97, -1.72, 0.92),
	Vector4(0.63, 1.38, -1.15, 0.25),
	Vector4(0.52, 1.44, -0.98, 0.08),
]
const WINDOW_SLICE: int = 4


## With `has_wheels`, for a car that is one mesh.
static func body(paint: Color, has_wheels: bool = false) -> ArrayMesh:
	var shell: SurfaceTool = _surface(BaseMaterial3D.SHADING_MODE_PER_PIXEL)
	for slice: int in SLICES.size() - 1:
		var low: PackedVector3Array = _outline(SLICES[slice])
		var high: PackedVector3Array = _outline(SLICES[slice + 1])
		for side: int in 8:
			var is_glass: bool = slice == WINDOW_SLICE and side % 2 == 0
			var color: Color = RUBBER if slice == 0 else (GLASS if is_glass else paint)
			var next: int = (side + 1) % 8
			_fan(shell, [low[side], low[next], high[next], high[side]], color)
	_fan(shell, _outline(SLICES[-1]), paint)
	for hub: Vector3 in HUBS if has_wheels else PackedVector3Array():
		_add_wheel(shell, hub)
	var lamps: SurfaceTool = _surface(BaseMaterial3D.SHADING_MODE_UNSHADED)
	for x: float in [-0.52, 0.52]:
		_fan(lamps, _plate(Vector3(x, 0.66, 2.03), 0.16), Color("fff6dc"))
		_fan(lamps, _plate(Vector3(x, 0.68, -2.02), -0.17), Color("ff3a28"))
	_fan(shell, _plate(Vector3(0, 0.64, 2.03), 0.3), RUBBER)
	_fan(shell, _plate(Vector3(0, 0.56, -2.03), -0.24), Color.WHITE)
	shell.generate_normals()
	return lamps.commit(shell.commit())


static func wheel() -> ArrayMesh:
	var surface: SurfaceTool = _surface(BaseMaterial3D.SHADING_MODE_PER_PIXEL)
	_add_wheel(surface, Vector3.ZERO)
	surface.generate_normals()
	return surface.commit()


static func _add_wheel(surface: SurfaceTool, hub: Vector3) -> void:
	var rim: float = WHEEL_RADIUS * 0.6
	var profile: PackedVector2Array = [
		Vector2(-0.11, 0),
		Vector2(-0.12, rim),
		Vector2(-0.11, WHEEL_RADIUS),
		Vector2(0.11, WHEEL_RADIUS),
		Vector2(0.12, rim),
		Vector2(0.11, 0),
	]
	for step: int in 12:
		for band: int in 5:
			var corners: PackedVector3Array = []
			for corner: Vector2i in [
				Vector2i(0, 0), Vector2i(0, 1), Vector2i(1, 1), Vector2i(1, 0)
			]:
				var at: Vector2 = profile[band + corner.x]
				var angle: float = TAU * (step + corner.y) / 12.0
				corners.append(hub + Vector3(at.x, at.y, 0).rotated(Vector3.RIGHT, angle))
			_fan(surface, corners, Color("b8bcc4") if band % 4 == 0 else RUBBER)


## A rectangle with cut corners, anticlockwise from above. Its first side is the front.
static func _outline(slice: Vector4) -> PackedVector3Array:
	var cut: float = 0.1
	var corners: PackedVector3Array = []
	for corner: Vector2 in [
		Vector2(cut - slice.x, slice.w),
		Vector2(slice.x - cut, slice.w),
		Vector2(slice.x, slice.w - cut),
		Vector2(slice.x, slice.z + cut),
		Vector2(slice.x - cut, slice.z),
		Vector2(cut - slice.x, slice.z),
		Vector2(-slice.x, slice.z + cut),
		Vector2(-slice.x, slice.w - cut),
	]:
		corners.append(Vector3(corner.x, slice.y, corner.y))
	return corners


## It looks ahead, or with a negative `half_width` back.
static func _plate(middle: Vector3, half_width: float) -> PackedVector3Array:
	var across: Vector3 = Vector3(half_width, 0, 0)
	var up: Vector3 = Vector3(0, 0.06, 0)
	return [middle - across - up, middle + across - up, middle + across + up, middle - across + up]


## `corners` run anticlockwise as seen from outside.
static func _fan(surface: SurfaceTool, corners: PackedVector3Array, color: Color) -> void:
	surface.set_color(color)
	for index: int in range(1, corners.size() - 1):
		for corner: int in [0, index + 1, index]:
			surface.add_vertex(corners[corner])


static func _surface(shading: BaseMaterial3D.ShadingMode) -> SurfaceTool:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.roughness = 0.35
	material.shading_mode = shading
	var surface: SurfaceTool = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_smooth_group(-1)
	surface.set_material(material)
	return surface
