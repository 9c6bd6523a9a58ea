@tool
extends VBoxContainer
## The buttons of one map node. Whatever they change can be undone, and none changes a preset.

signal theme_wanted

const Bake := preload("bake.gd")
const GltfDialog := preload("gltf_dialog.gd")
const OwnCopy := preload("own_copy.gd")
const RANDOM_SEED: int = -1

var _map: Node
var _history: EditorUndoRedoManager
var _row: HFlowContainer = HFlowContainer.new()
var _caption: Label = Label.new()
var _reroll_button: Button
var _discard_button: Button
var _keep_button: Button
var _bake_button: Button
var _export_button: Button
var _own_button: Button
var _theme_button: Button


func _init(map: Node = null, history: EditorUndoRedoManager = null) -> void:
	_map = map
	_history = history
	_caption.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_caption.clip_text = true
	add_child(_row)
	add_child(_caption)
	_reroll_button = _add_button("Reroll", &"RandomNumberGenerator", _reroll)
	_reroll_button.tooltip_text = "Show another seed."
	_discard_button = _add_button("Discard Edits", &"Clear", _discard_edits)
	_discard_button.tooltip_text = "Clear saved_layout, and show the generator's map again."
	_keep_button = _add_button("Keep Seed", &"Pin", _keep_seed)
	_keep_button.tooltip_text = "Write this seed into the generator, so the game gets this map."
	_bake_button = _add_button("Bake", &"Bake", _bake)
	_export_button = _add_button("Export glTF", &"Save", _export)
	_export_button.tooltip_text = "Save the map, or its region, for Blender or another engine."
	_export_button.visible = map is CityMap3D
	_own_button = _add_button("Customize", &"Edit", _customize)
	_own_button.tooltip_text = "Give this node a generator of its own that makes the same map."
	_theme_button = _add_button("Edit Theme", &"Theme", theme_wanted.emit)
	_theme_button.tooltip_text = "Put your own tiles, sprites or models into the city."


func _process(_delta: float) -> void:
	if not is_instance_valid(_map):
		return
	var shown_seed: int = _map._get_shown_seed()
	_keep_button.disabled = not _is_random() or shown_seed == RANDOM_SEED
	_own_button.visible = not _has_own_generator()
	_theme_button.text = "New Theme" if _map.city_theme == null else "Edit Theme"
	var is_edited: bool = _map.saved_layout != null
	_discard_button.visible = is_edited
	_reroll_button.visible = not is_edited
	_keep_button.visible = not is_edited
	if is_edited:
		_caption.text = "Showing your edits"
	elif shown_seed == RANDOM_SEED:
		_caption.text = "No seed on show"
	else:
		_caption.text = "Seed %d%s" % [shown_seed, ", not kept" if _is_random() else ""]
	_export_button.disabled = _map.follow_target != null
	var obstacle: String = Bake.find_obstacle(_map)
	_bake_button.disabled = obstacle != ""
	_bake_button.tooltip_text = obstacle if obstacle else "Replace this node with ordinary nodes."


func _add_button(text: String, icon: StringName, action: Callable) -> Button:
	var button: Button = Button.new()
	button.name = text
	button.text = text
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	# Deferred, because an action may rebuild the inspector, and these buttons with it.
	button.pressed.connect(action, CONNECT_DEFERRED)
	_row.add_child(button)
	return button


func _is_random() -> bool:
	return _map._get_shown_generator().get(&"rng_seed") == RANDOM_SEED


func _has_own_generator() -> bool:
	return _map.generator != null and not OwnCopy.is_needed(_map.generator)


func _reroll() -> void:
	if not _is_random():
		_write_seed("Reroll Seed", randi())
		return
	_history.create_action("Reroll Seed", UndoRedo.MERGE_DISABLE, _map)
	_history.add_do_method(_map, &"_set_drawn_seed", randi())
	_history.add_undo_method(_map, &"_set_drawn_seed", _map._get_shown_seed())
	_history.commit_action()


func _discard_edits() -> void:
	_history.create_action("Discard Edits", UndoRedo.MERGE_DISABLE, _map)
	_history.add_do_property(_map, &"saved_layout", null)
	_history.add_undo_property(_map, &"saved_layout", _map.saved_layout)
	_history.commit_action()


func _keep_seed() -> void:
	_write_seed("Keep Seed", _map._get_shown_seed())


func _customize() -> void:
	var shown_seed: int = _map._get_shown_seed()
	var own_seed: int = _map._get_shown_generator().get(&"rng_seed")
	_write_seed("Customize Generator", shown_seed if _is_random() else own_seed)


func _write_seed(action: String, value: int) -> void:
	var generator: Resource = _map._get_shown_generator()
	_history.create_action(action, UndoRedo.MERGE_DISABLE, _map)
	if _has_own_generator():
		_history.add_do_property(generator, &"rng_seed", value)
		_history.add_undo_property(generator, &"rng_seed", generator.get(&"rng_seed"))
	else:
		var own: Resource = OwnCopy.of(generator)
		own.set(&"rng_seed", value)
		_history.add_do_property(_map, &"generator", own)
		_history.add_undo_property(_map, &"generator", _map.generator)
	if _is_random():
		_history.add_undo_method(_map, &"_set_drawn_seed", _map._get_shown_seed())
	_history.commit_action()


func _bake() -> void:
	var drawing: Node = _map.bake()
	if drawing != null:
		Bake.new(_map, drawing).commit(_history)


func _export() -> void:
	GltfDialog.new(_map).ask()
