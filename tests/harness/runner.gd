@tool
extends Node
## Runs functions of scripts, each on a new node: `launcher.tscn -- SCRIPT:FUNCTION...`.

const Protocol = preload("protocol.gd")


func _ready() -> void:
	await get_tree().process_frame
	if Engine.is_editor_hint():
		await _editor_ready()
	if OS.has_feature("jolt") != _uses_jolt():
		push_error("The physics engine is not the one that was asked for.")
	for test in OS.get_cmdline_user_args():
		await _run(load("res://" + test.get_slice(":", 0)), test.get_slice(":", 1))
	Protocol.send("done")
	get_tree().quit()


func _run(script: GDScript, function: String) -> void:
	Protocol.send("begin", function)
	if script == null or not script.can_instantiate():
		Protocol.send("fail", "The script must compile, and in the editor begin with @tool.")
		Protocol.send("end", "0")
		return
	var case: Node = script.new()
	get_tree().root.add_child(case)
	await case.call(function)
	var checks: int = case.check_count
	case.queue_free()
	# Deferred calls and queued frees belong to the test that caused them.
	await get_tree().process_frame
	await get_tree().process_frame
	Protocol.send("end", str(checks))


func _uses_jolt() -> bool:
	return get_viewport().world_3d.direct_space_state.get_class().begins_with("Jolt")


func _editor_ready() -> void:
	var files = Engine.get_singleton("EditorInterface").get_resource_filesystem()
	var quiet_frames := 0
	while quiet_frames < 10:
		await get_tree().process_frame
		quiet_frames = 0 if files.is_scanning() else quiet_frames + 1
