@tool
extends Node
## Starts the runner outside this scene, so that it outlives a test that opens another.
##
## A scene, because an editor started with `--script` leaks as it quits.


func _ready() -> void:
	# The editor also reopens this scene when it is started only to import.
	if not OS.get_cmdline_user_args().is_empty():
		get_tree().root.add_child.call_deferred(preload("runner.gd").new())
