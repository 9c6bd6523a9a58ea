@tool
extends EditorInspectorPlugin
## Puts the buttons at the top of a map node's inspector.

signal theme_wanted(map: Node)

const MapButtons := preload("map_buttons.gd")

var _history: EditorUndoRedoManager


func _init(history: EditorUndoRedoManager = null) -> void:
	_history = history


func _can_handle(object: Object) -> bool:
	return object is CityMap2D or object is CityMap3D


func _parse_begin(object: Object) -> void:
	var buttons: MapButtons = MapButtons.new(object as Node, _history)
	buttons.theme_wanted.connect(theme_wanted.emit.bind(object))
	add_custom_control(buttons)
