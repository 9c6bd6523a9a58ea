@tool
extends SceneTree
## Runs functions of one script, each on a new node: `-s runner.gd -- SCRIPT FUNCTION...`.

const Protocol = preload("protocol.gd")


func _initialize() -> void:
	await process_frame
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
	quit()


func _run(script: GDScript, function: String) -> void:
	Protocol.send("begin", function)
	var case: Node = script.new()
	root.add_child(case)
	await case.call(function)
	var checks: int = case.check_count
	case.queue_free()
	# Deferred calls and queued frees belong to the test that caused them.
	await process_frame
	await process_frame
	Protocol.send("end", str(checks))


func _editor_ready() -> void:
	var files = Engine.get_singleton("EditorInterface").get_resource_filesystem()
	var quiet_frames := 0
	while quiet_frames < 10:
		await process_frame
		quiet_frames = 0 if files.is_scanning() else quiet_frames + 1
