@tool
extends Node
## Puts the theme editor into the bottom panel, and gives it the theme that the user works on.

const ThemePanel := preload("panel.gd")

var _plugin: EditorPlugin
var _panel: ThemePanel
var _inspector: ThemeInspector = ThemeInspector.new()


class ThemeInspector:
	extends EditorInspectorPlugin

	signal opened(city_theme: CityTheme)

	func _can_handle(object: Object) -> bool:
		return object is CityTheme

	func _parse_begin(object: Object) -> void:
		var button: Button = Button.new()
		button.text = "Open Theme Editor"
		button.icon = EditorInterface.get_editor_theme().get_icon(&"Theme", &"EditorIcons")
		button.pressed.connect(opened.emit.bind(object))
		add_custom_control(button)


func _init(plugin: EditorPlugin = null) -> void:
	_plugin = plugin
	_inspector.opened.connect(open_theme)


func _enter_tree() -> void:
	_plugin.add_inspector_plugin(_inspector)
	_plugin.scene_changed.connect(_close.unbind(1))
	EditorInterface.get_inspector().edited_object_changed.connect(_follow_inspector)


func _exit_tree() -> void:
	_plugin.remove_inspector_plugin(_inspector)
	_plugin.scene_changed.disconnect(_close.unbind(1))
	EditorInterface.get_inspector().edited_object_changed.disconnect(_follow_inspector)
	_close()


## Gives the map a new theme if it has none.
func open_map(map: Node) -> void:
	_open()
	_panel.edit_map(map)
	if map.city_theme == null:
		_panel.give_theme("New City Theme", CityTheme.new())


func open_theme(city_theme: CityTheme) -> void:
	_open()
	var inspected: Object = EditorInterface.get_inspector().get_edited_object()
	if _is_map(inspected) and inspected.city_theme == city_theme:
		_panel.edit_map(inspected)
	else:
		_panel.edit_theme(city_theme)


func _open() -> void:
	if _panel == null:
		_panel = ThemePanel.new(_plugin.get_undo_redo())
		_plugin.add_control_to_bottom_panel(_panel, "City Theme")
	_plugin.make_bottom_panel_item_visible(_panel)


func _close() -> void:
	if _panel != null:
		# Or the editor would open the panel beside it.
		if _panel.is_visible_in_tree():
			_plugin.hide_bottom_panel()
		_plugin.remove_control_from_bottom_panel(_panel)
		_panel.free()
		_panel = null


func _follow_inspector() -> void:
	var inspected: Object = EditorInterface.get_inspector().get_edited_object()
	if inspected is CityTheme:
		open_theme(inspected)
	elif _panel != null and _is_map(inspected):
		_panel.edit_map(inspected)


func _is_map(object: Object) -> bool:
	return object is CityMap2D or object is CityMap3D
