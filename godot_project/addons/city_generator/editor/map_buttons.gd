@tool
extends VBoxContainer
## The buttons of one map node. Whatever they change can be undone, and none changes a preset.

signal theme_wanted

const Bake := preload("bake.gd")
const Chooser := preload("chooser.gd")
const Edits := preload("edits.gd")
const GltfDialog := preload("gltf_dialog.gd")
const Player := preload("player.gd")
const Shipped := preload("shipped.gd")

var _map: Node
var _history: EditorUndoRedoManager
var _presets: Chooser = Chooser.new("Preset", Shipped.PRESETS.keys())
var _themes: Chooser
var _row: HFlowContainer = HFlowContainer.new()
var _caption: Label = Label.new()


func _init(map: Node = null, history: EditorUndoRedoManager = null) -> void:
	_map = map
	_history = history
	_themes = Chooser.new("Theme", Shipped.THEMES[int(map is CityMap3D)])
	_presets.chosen.connect(_choose_preset, CONNECT_DEFERRED)
	_themes.chosen.connect(_choose_theme, CONNECT_DEFERRED)
	var choosers: HBoxContainer = HBoxContainer.new()
	choosers.add_child(_presets)
	choosers.add_child(_themes)
	_caption.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_caption.clip_text = true
	for part: Control in [choosers, _row, _caption]:
		add_child(part)
	_add("Reroll Map", &"RandomNumberGenerator", _reroll, "Show another map. Locked areas stay.")
	_add("Discard Edits", &"Clear", _discard_edits, "Show the generator's map again.")
	_add("Keep Seed", &"Pin", _keep_seed, "Fix this seed, so the game always gets this map.")
	_add("Customize", &"Edit", _customize, "Give this node its own copy of the generator.")
	_add(
		"Add Player", &"Play", _add_player, "Add a player and a camera, and in 3D a sun and a sky."
	)
	_add("Edit Theme", &"Theme", theme_wanted.emit, "Put your own art into the city.")
	_add("Bake", &"Bake", _bake, "")
	_add("Export glTF", &"Save", _export, "Save the map, or its region, for another program.")


func _process(_delta: float) -> void:
	if not is_instance_valid(_map):
		return
	_presets.show_choice(
		Shipped.name_of(_map.generator), "Your generator" if _map.generator else "Choose a preset"
	)
	_themes.show_choice(Shipped.name_of(Shipped.theme_of(_map)), "Your theme")
	var shown_seed: int = _map._get_shown_seed()
	var is_random: bool = Edits.has_random_seed(_map)
	var is_edited: bool = Edits.has_edits(_map)
	var has_locks: bool = not Edits.locks_of(_map).is_empty() and not Edits.is_endless(_map)
	_button("Reroll Map").visible = has_locks or not is_edited
	_button("Discard Edits").visible = is_edited
	_button("Keep Seed").visible = not is_edited
	_button("Keep Seed").disabled = not is_random or shown_seed == Edits.RANDOM_SEED
	_button("Customize").visible = not Edits.has_own_generator(_map)
	_button("Add Player").visible = not _map.has_node(^"Player")
	_button("Add Player").disabled = _map.get_layout() == null
	_button("Edit Theme").text = "New Theme" if _map.city_theme == null else "Edit Theme"
	_button("Export glTF").visible = _map is CityMap3D
	_button("Export glTF").disabled = _map.follow_target != null
	var obstacle: String = Bake.find_obstacle(_map)
	_button("Bake").disabled = obstacle != ""
	_button("Bake").tooltip_text = (
		obstacle if obstacle else "Replace this node with ordinary nodes."
	)
	if is_edited:
		_caption.text = "Showing your edits"
	elif shown_seed == Edits.RANDOM_SEED:
		_caption.text = "No seed on show"
	else:
		_caption.text = "Seed %d, %s" % [shown_seed, "not kept" if is_random else "kept"]


func _add(text: String, icon: StringName, action: Callable, help: String) -> void:
	var button: Button = Button.new()
	button.name = text
	button.text = text
	button.tooltip_text = help
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	# Deferred, because an action may rebuild the inspector, and these buttons with it.
	button.pressed.connect(action, CONNECT_DEFERRED)
	_row.add_child(button)


func _button(text: String) -> Button:
	return _row.get_node(text)


func _begin(action: String) -> void:
	_history.create_action(action, UndoRedo.MERGE_DISABLE, _map)


## A theme of the user's own stays.
func _choose_preset(preset: String) -> void:
	_begin("Choose Preset")
	Edits.put_no_edits(_history, _map)
	Edits.put(_history, _map, &"generator", load(Shipped.path("presets/%s.tres" % preset)))
	if Shipped.name_of(Shipped.theme_of(_map)):
		_put_theme(Shipped.PRESETS[preset][int(_map is CityMap3D)])
	if _map.follow_target == _map.get_node_or_null(^"Player") or _map.follow_target == null:
		var is_country: bool = load(Shipped.path("presets/%s.tres" % preset)) is CityWorldGenerator
		var player: Node = _map.get_node_or_null(^"Player") if is_country else null
		Edits.put(_history, _map, &"follow_target", player)
	_history.commit_action()


func _choose_theme(theme_name: String) -> void:
	_begin("Choose Theme")
	_put_theme(theme_name)
	_history.commit_action()


func _put_theme(theme_name: String) -> void:
	Edits.put(_history, _map, &"city_theme", Shipped.theme(theme_name))


func _reroll() -> void:
	if Edits.locks_of(_map) and not Edits.is_endless(_map):
		_reroll_round_locks()
		return
	_begin("Reroll Map")
	if Edits.has_random_seed(_map):
		_history.add_do_method(_map, &"_set_drawn_seed", randi())
		_history.add_undo_method(_map, &"_set_drawn_seed", _map._get_shown_seed())
	else:
		Edits.put_seed(_history, _map, randi())
	_history.commit_action()


func _reroll_round_locks() -> void:
	var generator: Resource = _map._get_shown_generator().duplicate()
	generator.set(&"rng_seed", Edits.RANDOM_SEED)
	var edit: CityEdit = Edits.begin(_map, _map.get_layout())
	if edit.regenerate(Rect2i(Vector2i.ZERO, _map.get_layout().get_size()), generator) != OK:
		push_error("The map cannot be rerolled: %s" % edit.get_error())
		return
	_begin("Reroll Map")
	Edits.put_layout(_history, _map, edit.commit())
	_history.commit_action()


func _discard_edits() -> void:
	_begin("Discard Edits")
	Edits.put_no_edits(_history, _map)
	_history.commit_action()


func _keep_seed() -> void:
	_begin("Keep Seed")
	Edits.put_seed(_history, _map, _map._get_shown_seed())
	_history.commit_action()


func _customize() -> void:
	_begin("Customize Generator")
	Edits.put_seed(_history, _map, _map._get_shown_generator().get(&"rng_seed"))
	_history.commit_action()


func _add_player() -> void:
	Player.add(_history, _map)


func _bake() -> void:
	var drawing: Node = _map.bake()
	if drawing != null:
		Bake.new(_map, drawing).commit(_history)


func _export() -> void:
	GltfDialog.new(_map).ask()
