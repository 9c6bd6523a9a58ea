@tool
extends Node
## Adds the addon's tools to the editor. The extension loads it, so there is no plugin to enable.

const Export := preload("export.gd")
const MapInspector := preload("map_inspector.gd")
const ServerExport := preload("server_export.gd")
const ThemeTool := preload("theme/tool.gd")

var _plugin: EditorPlugin
var _inspector: MapInspector
var _exports: Array[EditorExportPlugin] = [Export.new(), ServerExport.new()]


func _init(plugin: EditorPlugin = null) -> void:
	_plugin = plugin
	if plugin == null:
		return
	var theme_tool: ThemeTool = ThemeTool.new(plugin)
	add_child(theme_tool)
	_inspector = MapInspector.new(plugin.get_undo_redo())
	_inspector.theme_wanted.connect(theme_tool.open_map)
	plugin.get_undo_redo().history_changed.connect(_refresh_steps, CONNECT_DEFERRED)
	plugin.get_undo_redo().version_changed.connect(_refresh_steps, CONNECT_DEFERRED)


func _enter_tree() -> void:
	_plugin.add_inspector_plugin(_inspector)
	for export_plugin: EditorExportPlugin in _exports:
		_plugin.add_export_plugin(export_plugin)


func _exit_tree() -> void:
	_plugin.remove_inspector_plugin(_inspector)
	for export_plugin: EditorExportPlugin in _exports:
		_plugin.remove_export_plugin(export_plugin)


## A script's own properties send no signal. A map draws again only if one of them has changed.
func _refresh_steps() -> void:
	var scene: Node = EditorInterface.get_edited_scene_root()
	for node: Node in scene.find_children("*") + [scene] if scene else []:
		if (node is CityMap2D or node is CityMap3D) and node.generator and node.generator.steps:
			node.generator.emit_changed()
