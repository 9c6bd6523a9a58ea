extends RefCounted
## Random values and objects for any property or argument, found by reflection. Most are valid.

const Listing = preload("res://tests/api/listing.gd")
const HOSTILE_SHARE = 0.07
## Keeps maps and counts small, so that many calls fit into a run.
const WIDEST_RANGE = 70
const DEEPEST_NESTING = 3
const HOSTILE_INTS = [-1, 0, -2, 4097, 1 << 31, -(1 << 31), 1 << 40, (1 << 63) - 1, -(1 << 62)]
const HOSTILE_FLOATS = [NAN, INF, -INF, -1.0, 0.0, 1e30, 1e-30, 1.0001]
const FAR = [-1, -40000, 40000, 2147483647, -2147483648]
const WORDS = ["house", "water", "grass", "park", "bench", "street", "shop", "fire", "#", "é"]
const HOSTILE_WORDS = ["", " ", "two\nlines", "[b]%s", "🏠🏠", "res://missing.xml"]

var rng := RandomNumberGenerator.new()
## Recent results, which stand in wherever a CityLayout is needed.
var layouts := [CityGenerator.new().generate()]
## The nodes made so far, for the caller to free.
var nodes := []

var _shipped := {}
var _depth := 0


func _init(run_seed):
	rng.seed = run_seed
	for folder in [Listing.PRESETS, Listing.THEMES]:
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == "tres":
				var resource = load(folder.path_join(file))
				_shipped.get_or_add(resource.get_class(), []).append(resource)


func pick(choices):
	return choices[rng.randi() % choices.size()]


## An object of the class: new or shipped, with some of its properties changed.
func object(type):
	if type == "CityLayout":
		return pick(layouts)
	if type == "CityEdit" and rng.randf() > HOSTILE_SHARE:
		return pick(layouts).edit()
	if type == "CityRoadNetwork":
		return pick(layouts).get_road_network(rng.randf() < 0.5)
	if type == "Resource":
		return object(
			pick(["CityGenerator", "CityTerrainGenerator", "CityWorldGenerator", "Gradient"])
		)
	if not type.begins_with("City"):
		return _engine_object(type)
	var made = _new_or_shipped(type)
	if made is Node:
		nodes.append(made)
	_depth += 1
	for change in rng.randi_range(0, 5):
		change_property(made)
	_depth -= 1
	return made


func change_property(target):
	var settable = Listing.properties(target.get_class()).filter(
		func(property): return ClassDB.class_get_property_setter(target.get_class(), property.name)
	)
	if settable and _depth <= DEEPEST_NESTING:
		var property = pick(settable)
		target.set(property.name, value(property))
		# A country has no size of its own to keep small.
		if target.get("generator") is CityWorldGenerator and not target.region.has_area():
			target.region = Rect2i(0, 0, WIDEST_RANGE, WIDEST_RANGE)


func value(info):
	var hostile = rng.randf() < HOSTILE_SHARE
	if info.type == TYPE_OBJECT:
		var type = info["class_name"] if info["class_name"] else info.hint_string
		return null if hostile else object(String(type).get_slice(",", 0))
	if info.type == TYPE_ARRAY:
		return _array(Listing.element_type(info), hostile)
	if info.type in [TYPE_INT, TYPE_FLOAT]:
		return _number(info, hostile)
	if info.type == TYPE_PACKED_BYTE_ARRAY:
		return _bytes(hostile)
	return _plain(info.type, hostile)


func _new_or_shipped(type):
	if type not in _shipped or rng.randf() < 0.5:
		return ClassDB.instantiate(type)
	var copy = pick(_shipped[type]).duplicate()
	for side in ["city_width", "city_height", "map_width", "map_height"]:
		if side in copy:
			copy.set(side, mini(copy.get(side), 80))
	return copy


func _engine_object(type):
	var theme = pick(_shipped["CityTheme"])
	var made
	if type in ["Texture2D", "Image"]:
		made = _mask() if type == "Image" else ImageTexture.create_from_image(_mask())
	elif type in ["TileSet", "MeshLibrary"] and rng.randf() < 0.8:
		made = theme.get(type.to_snake_case())
	elif type == "Object":
		made = StaticBody3D.new()
	elif type == "Mesh":
		made = BoxMesh.new()
	elif ClassDB.can_instantiate(type):
		made = ClassDB.instantiate(type)
	if made is Node:
		nodes.append(made)
		for library in ["tile_set", "mesh_library"]:
			if library in made:
				made.set(library, theme.get(library))
	return made


func _mask():
	var image = Image.create(rng.randi_range(1, 24), rng.randi_range(1, 24), false, Image.FORMAT_L8)
	var land = rng.randf()
	for y in image.get_height():
		for x in image.get_width():
			image.set_pixel(x, y, Color.WHITE if rng.randf() < land else Color.BLACK)
	return image


func _number(info, hostile):
	var whole = info.type == TYPE_INT
	if hostile:
		return pick(HOSTILE_INTS if whole else HOSTILE_FLOATS)
	var hints = info.get("hint_string", "").split(",")
	if info.get("hint") == PROPERTY_HINT_ENUM:
		return rng.randi() % hints.size()
	var low = 0.0
	var high = 12.0 if whole else 1.0
	if info.get("hint") == PROPERTY_HINT_RANGE:
		low = hints[0].to_float()
		high = minf(hints[1].to_float(), maxf(low, 0.0) + WIDEST_RANGE)
	if "seed" in info.get("name", ""):
		return rng.randi()
	var number = pick([low, high]) if rng.randf() < 0.1 else rng.randf_range(low, high)
	return roundi(number) if whole else number


func _array(element, hostile):
	if element == "":
		return _columns(hostile)
	var is_object = ClassDB.class_exists(element)
	var type = TYPE_OBJECT
	if not is_object:
		type = range(TYPE_MAX).filter(func(other): return type_string(other) == element)[0]
	var array = Array([], type, element if is_object else "", null)
	for index in 0 if hostile else rng.randi_range(1, 4):
		array.append(value({"type": type, "class_name": element, "hint_string": ""}))
	return array


## A `city_layout`, or something like one.
func _columns(hostile):
	var columns = []
	var height = rng.randi_range(1, 12)
	for x in rng.randi_range(0, 12):
		columns.append(range(height).map(func(_y): return pick([0, 0, 1, 1.0, 7, -3, -100])))
	if hostile:
		columns.append(pick([[], null, "x", [NAN], [[1]], columns.duplicate()]))
	return columns


func _bytes(hostile):
	var bytes = pick(layouts).to_bytes()
	if hostile:
		return bytes.slice(0, rng.randi() % bytes.size())
	if rng.randf() < 0.3:
		bytes[rng.randi() % bytes.size()] = rng.randi() % 256
	return bytes


func _plain(type, hostile):
	var whole = func(): return pick(FAR) if hostile else rng.randi_range(0, 12)
	var real = func(): return pick(HOSTILE_FLOATS) if hostile else rng.randf_range(0.1, 64.0)
	var word = pick(HOSTILE_WORDS if hostile else WORDS)
	var makers = {
		TYPE_BOOL: func(): return rng.randf() < 0.5,
		TYPE_VECTOR2I: func(): return Vector2i(whole.call(), whole.call()),
		TYPE_VECTOR3I: func(): return Vector3i(whole.call(), whole.call(), whole.call()),
		TYPE_RECT2I: func(): return Rect2i(whole.call(), whole.call(), whole.call(), whole.call()),
		TYPE_VECTOR2: func(): return Vector2(real.call(), real.call()),
		TYPE_VECTOR3: func(): return Vector3(real.call(), real.call(), real.call()),
		TYPE_RECT2: func(): return Rect2(real.call(), real.call(), real.call(), real.call()),
		TYPE_COLOR: func(): return Color(real.call() / 64.0, rng.randf(), rng.randf()),
		TYPE_PACKED_STRING_ARRAY: func(): return [word, pick(WORDS)],
		TYPE_PACKED_INT32_ARRAY: func(): return [whole.call(), whole.call()],
		TYPE_PACKED_INT64_ARRAY: func(): return [whole.call(), whole.call()],
		TYPE_PACKED_FLOAT32_ARRAY: func(): return [real.call(), real.call(), real.call()],
		TYPE_PACKED_VECTOR2_ARRAY: func(): return [Vector2.ONE, Vector2(real.call(), real.call())],
		TYPE_PACKED_COLOR_ARRAY: func(): return [Color(real.call(), 0.5, 0.5)],
	}
	if type == TYPE_NIL:
		return word
	return type_convert(makers[type].call() if type in makers else word, type)
