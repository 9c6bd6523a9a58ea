extends "../support/nodes_case.gd"
## No signal keeps a frame from ending, and no cycle among a user's resources is followed for ever.

const Kit = preload("../support/themes_kit.gd")
const GIVE_UP = 500


## How often the signal comes in four frames while `answer` keeps causing it.
func rounds(event: Signal, answer: Callable, flags := 0) -> int:
	var count := [0]
	var handler := func(_argument = null):
		count[0] += 1
		if count[0] < GIVE_UP:
			answer.call()
	event.connect(handler, flags)
	answer.call()
	await settle()
	await settle()
	event.disconnect(handler)
	return count[0]


func test_a_handler_of_layout_ready_may_show_or_regenerate():
	for flags in [0, CONNECT_DEFERRED]:
		var map = add_map("CityMap2D", city(8, -1))
		var saved := city(8).generate()
		check(await rounds(map.layout_ready, map.show_layout.bind(saved), flags) in range(1, 12))
		check(await rounds(map.layout_ready, map.regenerate, flags) in range(4, 12))
		var reseed := func(): map.generator.rng_seed = randi()
		check(await rounds(map.layout_ready, reseed, flags) in range(3, 12))


func test_the_layout_that_is_being_announced_is_not_announced_again():
	var map = add_map("CityMap2D", city(8))
	check_equal(await rounds(map.layout_ready, map.show_layout.bind(map.get_layout())), 1)


func test_a_handler_of_changed_may_change_any_resource():
	for type in ClassDB.get_inheriters_from_class("Resource"):
		if type.begins_with("City") and type not in ["CityLayout", "CityStep"]:
			var resource: Resource = ClassDB.instantiate(type)
			var is_shown := func(it): return it.usage & PROPERTY_USAGE_EDITOR
			var property = ClassDB.class_get_property_list(type, true).filter(is_shown)[0].name
			var touch := func(): resource.set(property, resource.get(property))
			check(await rounds(resource.changed, touch) in range(4, 12), type)


func test_a_handler_of_generation_finished_may_ask_again_and_take_its_time():
	var generator := city(8)
	var ask := func():
		generator.generate_async()
		OS.delay_msec(20)
	check(await rounds(generator.generation_finished, ask) in range(4, 12))


func test_themes_that_hold_each_other_are_refused():
	for length in [1, 3]:
		var themes := range(length).map(func(_index): return CityTheme.new())
		for index in length:
			var inner = Kit.make(CityMap2D.new(), {city_theme = themes[(index + 1) % length]})
			themes[index].buildings = [Kit.style({scene = Kit.scene(inner)})]
		expect_error("holds a map node with this very theme")
		add_map("CityMap2D", null, {city_theme = themes[0]}).free()
		themes[0].buildings = []


func test_a_script_that_draws_its_own_theme_again_is_stopped():
	var script := GDScript.new()
	script.source_code = """extends Node2D
func _ready() -> void:
	var map: CityMap2D = CityMap2D.new()
	map.city_theme = find_parent("Drawing").get_parent().city_theme
	map.region = Rect2i(0, 0, 8, 8)
	add_child(map)
"""
	script.reload()
	var house := Node2D.new()
	house.set_script(script)
	var theme := Kit.theme({buildings = [Kit.style({scene = Kit.scene(house)})]})
	expect_error("inside a scene that its own theme draws")
	var map = add_map("CityMap2D", null, {city_theme = theme, region = Rect2i(0, 0, 8, 8)})
	await settle()
	check(drawn(map, "CityMap2D").size() > 1)


func test_baking_survives_metadata_that_holds_itself():
	var ring := []
	ring.append({"again": ring})
	var mesh := BoxMesh.new()
	mesh.set_meta("ring", ring)
	var map = add_map(
		"CityMap3D", city(4), {city_theme = Kit.theme({roads = [Kit.piece({mesh = mesh})]})}
	)
	var baked: Node = map.bake()
	check(drawn(baked, "MultiMeshInstance3D")[0].multimesh.mesh.has_meta("ring"))
	baked.free()
	ring.clear()
