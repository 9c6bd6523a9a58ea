@tool
extends MarginContainer
## The theme editor. It takes art, and shows the workbench or says why it cannot.

const Art := preload("art.gd")
const Draft := preload("draft.gd")
const DropZone := preload("drop_zone.gd")
const Matching := preload("matching.gd")
const Notice := preload("notice.gd")
const OwnCopy := preload("../own_copy.gd")
const Slot := preload("slot.gd")
const Workbench := preload("workbench.gd")

const LEAST_HEIGHT: float = 380.0
const COUNTED: Dictionary = {
	&"roads": "road piece",
	&"grounds": "ground",
	&"buildings": "building",
	&"props": "prop",
	&"landmarks": "landmark",
	&"vehicles": "vehicle",
}

var _history: EditorUndoRedoManager
## The node whose theme is edited, if it was opened from one.
var _map: Node
var _layout: CityLayout
var _theme: CityTheme
var _is_stale: bool = true
var _workbench: Workbench
var _notice: Notice = Notice.new()
var _toolbar: HBoxContainer = HBoxContainer.new()
var _status: Label = Label.new()
var _in_3d: CheckBox = CheckBox.new()
var _dialog: EditorFileDialog


func _init(history: EditorUndoRedoManager = null) -> void:
	name = "CityThemeEditor"
	_history = history
	custom_minimum_size.y = LEAST_HEIGHT * EditorInterface.get_editor_scale()
	var add: Button = Button.new()
	add.text = "Add Art..."
	add.icon = EditorInterface.get_editor_theme().get_icon(&"Add", &"EditorIcons")
	add.pressed.connect(_ask_for_art)
	_status.name = "Status"
	_status.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_status.mouse_filter = Control.MOUSE_FILTER_PASS
	_in_3d.text = "3D"
	_in_3d.tooltip_text = "A theme can hold art for both kinds of map node."
	_in_3d.toggled.connect(_start.unbind(1))
	for control: Control in [add, _status, _in_3d]:
		_toolbar.add_child(control)
	_workbench = Workbench.new(history)
	_workbench.reported.connect(_report)
	var column: VBoxContainer = VBoxContainer.new()
	for control: Control in [_toolbar, _workbench, _notice]:
		column.add_child(control)
	add_child(column)
	var drop_zone: DropZone = DropZone.new()
	drop_zone.dropped.connect(add_art, CONNECT_DEFERRED)
	add_child(drop_zone)
	visibility_changed.connect(_start)
	if history != null:
		history.version_changed.connect(_on_undo_or_redo)


func _process(_delta: float) -> void:
	if is_instance_valid(_map) and _map.city_theme != _theme:
		_set_theme(_map.city_theme)
	if is_instance_valid(_map) and _map.get_layout() != _layout:
		_layout = _map.get_layout()
		_is_stale = true
	if _is_stale and is_visible_in_tree():
		_is_stale = false
		_refresh()


func edit_map(map: Node) -> void:
	if map != _map:
		_map = map
		_in_3d.set_pressed_no_signal(map is CityMap3D)
		_set_theme(map.city_theme)


func edit_theme(city_theme: CityTheme) -> void:
	if city_theme != _theme:
		_map = null
		_set_theme(city_theme)
		_show_space_with_art()


## Makes it the theme of the map node.
func give_theme(action: String, city_theme: CityTheme) -> void:
	_history.create_action(action, UndoRedo.MERGE_DISABLE, _map)
	_history.add_do_property(_map, &"city_theme", city_theme)
	_history.add_undo_property(_map, &"city_theme", _map.city_theme)
	_history.commit_action()
	_set_theme(city_theme)


## Proposes pieces from paths or resources. One picture or model that lands on a card goes there.
func add_art(art: Array, global_point: Vector2 = -Vector2.ONE) -> void:
	if _theme == null or OwnCopy.is_needed(_theme):
		return
	var draft: Draft = Draft.new(_theme, _in_3d.button_pressed)
	var problem: String = draft.copy._add_art_quietly(art)
	var entries: Array = _theme._list_art(art, _in_3d.button_pressed) if art.size() == 1 else []
	var slot: Slot = _workbench.board.slot_at(global_point)
	var is_loose: bool = draft.copy.tile_set == _theme.tile_set and entries.size() == 1
	if slot != null and is_loose and entries[0].piece.item == "" and entries[0].piece.sprite == "":
		_workbench.put(slot, entries[0].piece)
		return
	for in_3d: bool in [false, true]:
		var is_matched: bool = Matching.by_name(draft, art, in_3d, _workbench.needs())
		problem = "" if is_matched and problem.begins_with("none of") else problem
	_workbench.catalog.dropped.append_array(art)
	var added: String = _count_added(draft.copy)
	draft.commit(_history, "Add Art")
	_show_space_with_art()
	_is_stale = true
	if problem:
		_report(problem[0].to_upper() + problem.substr(1), &"warning_color")
	elif added:
		_report("Added %s. Turn or swap what looks wrong." % added)
	else:
		_report("Nothing new was recognised. Click a card on the left, then the art for it.")


func _count_added(changed: CityTheme) -> String:
	var counts: PackedStringArray = []
	for list: StringName in COUNTED:
		var count: int = changed.get(list).size() - _theme.get(list).size()
		if count > 0:
			counts.append("%d %s%s" % [count, COUNTED[list], "s" if count > 1 else ""])
	return ", ".join(counts)


func _set_theme(city_theme: CityTheme) -> void:
	if _theme != null:
		_theme.changed.disconnect(_mark_stale)
	_theme = city_theme
	if _theme != null:
		_theme.changed.connect(_mark_stale)
	_report("")
	_start()


func _start() -> void:
	_workbench.map = _map if is_instance_valid(_map) else null
	_workbench.start(_theme, _in_3d.button_pressed)
	_is_stale = true


## What was said of the last drop may no longer hold, and its TileSet may have left the theme.
func _on_undo_or_redo() -> void:
	_workbench.catalog.dropped = []
	_report("")
	_is_stale = true


func _mark_stale() -> void:
	_is_stale = true


func _show_space_with_art() -> void:
	var in_3d: bool = _in_3d.button_pressed
	if Art.all_pieces(_theme, in_3d).is_empty() and Art.all_pieces(_theme, not in_3d):
		_in_3d.button_pressed = not in_3d


func _refresh() -> void:
	var is_editable: bool = _theme != null and not OwnCopy.is_needed(_theme)
	var has_art: bool = false
	if is_editable:
		_workbench.catalog.update(_theme, _in_3d.button_pressed)
		has_art = _workbench.catalog.entries or Art.all_pieces(_theme, _in_3d.button_pressed)
	_toolbar.visible = is_editable
	_workbench.visible = has_art
	_notice.visible = not has_art
	if has_art:
		_workbench.refresh()
		if _status.text == "":
			_report("Click a card on the left, then the art for it. Drop more art anywhere here.")
	elif is_editable:
		(
			_notice
			. say(
				"Drop your art here",
				"Drag a TileSet, a MeshLibrary, a sprite sheet or a folder of models from the FileSystem dock."
			)
		)
	else:
		_offer_own_theme()


func _offer_own_theme() -> void:
	var actions: Dictionary = {}
	if is_instance_valid(_map):
		actions["New Theme"] = func() -> void: give_theme("New City Theme", CityTheme.new())
	if _theme == null:
		_notice.say("This map uses the addon's art", "Give it a theme for your own.", actions)
		return
	if is_instance_valid(_map):
		actions["Edit a Copy"] = func() -> void: give_theme("Copy City Theme", OwnCopy.of(_theme))
	var why: String = "It belongs to the addon or to another scene, so your changes would be lost."
	var how: String = (
		"" if actions else "\nGive it to a map node and press Edit Theme to get a copy."
	)
	_notice.say("This theme is not yours to change", why + how, actions)


func _report(text: String, color: StringName = &"font_color") -> void:
	_status.text = text
	_status.tooltip_text = text
	var tint: Color = EditorInterface.get_editor_theme().get_color(color, &"Editor")
	_status.add_theme_color_override(&"font_color", tint)


func _ask_for_art() -> void:
	if _dialog == null:
		_dialog = EditorFileDialog.new()
		_dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_ANY
		_dialog.title = "Add a File or a Folder of Art"
		for chosen: Signal in [_dialog.file_selected, _dialog.dir_selected]:
			chosen.connect(func(path: String) -> void: add_art([path]))
		add_child(_dialog)
	_dialog.popup_file_dialog()
