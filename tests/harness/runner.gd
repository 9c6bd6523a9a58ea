@tool
extends Node
## Runs functions of one script, each on a new node: `launcher.tscn -- SCRIPT FUNCTION...`.

const Protocol = preload("protocol.gd")


func _ready() -> void:
	await get_tree().process_frame
	if Engine.is_editor_hint():
		await _editor_ready()
	var words := OS.get_cmdline_user_args()
	var script: GDScript = load(words[0])
	if script != null and script.can_instantiate():
		for function in words.slice(1):
			await _run(script, function)
	elif Engine.is_editor_hint():
		push_error("%s must compile and begin with @tool to run in the editor." % words[0])
	Protocol.send("done")
	get_tree().quit()


func _run(script: GDScript, function: String) -> void:
	Protocol.send("begin", function)
	var case: Node = script.new()
	get_tree().root.add_child(case)
	await case.call(function)
	var checks: int = case.check_count
	case.queue_free()
	# Deferred calls and queued frees belong to the test that caused them.
	await get_tree().process_frame
	await get_tree().process_frame
	Protocol.send("end", str(checks))


func _editor_ready() -> void:
	var files = Engine.get_singleton("EditorInterface").get_resource_filesystem()
	var quiet_frames := 0
	while quiet_frames < 10:
		await get_tree().process_frame
		quiet_frames = 0 if files.is_scanning() else quiet_frames + 1
