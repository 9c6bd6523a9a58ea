@tool
extends Node
## Adds the addon's tools to the editor. The extension loads it, so there is no plugin to enable.

const Export := preload("export.gd")
const MapInspector := preload("map_inspector.gd")
const ThemeTool := preload("theme/tool.gd")

var _plugin: EditorPlugin
var _inspector: MapInspector
var _export: Export = Export.new()


func _init(plugin: EditorPlugin = null) -> void:
	_plugin = plugin
	if plugin == null:
		return
	var theme_tool: ThemeTool = ThemeTool.new(plugin)
	add_child(theme_tool)
	_inspector = MapInspector.new(plugin.get_undo_redo())
	_inspector.theme_wanted.connect(theme_tool.open_map)


func _enter_tree() -> void:
	_plugin.add_inspector_plugin(_inspector)
	_plugin.add_export_plugin(_export)


func _exit_tree() -> void:
	_plugin.remove_inspector_plugin(_inspector)
	_plugin.remove_export_plugin(_export)
