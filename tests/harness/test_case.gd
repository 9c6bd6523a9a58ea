@tool
extends Node
## Base of the engine tests. Each `func test_*()` runs on a new node in the tree and may await.
##
## A test fails on a failed check, on any error or warning that it did not announce, and when it
## checks nothing. A file named `*_window.gd` runs in a real window, and `*_editor.gd`, which must
## be a `@tool` script, inside the editor.

const Protocol = preload("protocol.gd")
const LONGEST_VALUE = 400
const LOADER_WIND_DOWN_MSEC = 200

var check_count := 0


## Returns the condition, so that a loop can stop at its first failure.
func check(condition, message := "") -> bool:
	check_count += 1
	if not condition:
		Protocol.send("fail", "%s%s" % [_caller(), message if message else "check failed"])
	return true if condition else false


func check_equal(actual, expected, message := "") -> bool:
	if _comparable(actual, expected) and actual == expected:
		return check(true)
	var values := "got %s, expected %s" % [_describe(actual), _describe(expected)]
	return check(false, "%s: %s" % [message, values] if message else values)


## Call before the action. Exactly one error that contains the text must follow.
func expect_error(fragment: String) -> void:
	check_count += 1
	Protocol.send("expect_error", fragment)


## Call before the action. Exactly one warning that contains the text must follow.
func expect_warning(fragment: String) -> void:
	check_count += 1
	Protocol.send("expect_warning", fragment)


## Marks the test as skipped. The caller returns.
func skip(reason: String) -> void:
	Protocol.send("skip", reason)


## The absolute path of a file or folder under CITY_TEST_DATA, or "" after marking a skip.
func test_data(relative_path: String) -> String:
	var folder := OS.get_environment("CITY_TEST_DATA")
	var path := folder.path_join(relative_path)
	if folder and (FileAccess.file_exists(path) or DirAccess.dir_exists_absolute(path)):
		return path
	skip("CITY_TEST_DATA does not hold %s" % relative_path)
	return ""


## Saves a resource and loads it back on one of the engine's threads.
func load_threaded(resource: Resource, path: String) -> Resource:
	ResourceSaver.save(resource, path)
	ResourceLoader.load_threaded_request(path, "", true, ResourceLoader.CACHE_MODE_IGNORE)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await get_tree().process_frame
	# Godot reports the end before its thread lets go of the load, and leaks if we let go first.
	OS.delay_msec(LOADER_WIND_DOWN_MSEC)
	return ResourceLoader.load_threaded_get(path)


# GDScript's == is a script error between most unlike types.
func _comparable(a, b) -> bool:
	for kin in [[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME], [TYPE_NIL, TYPE_OBJECT]]:
		if typeof(a) in kin and typeof(b) in kin:
			return true
	return typeof(a) == typeof(b)


func _describe(value) -> String:
	return "%s (%s)" % [str(value).left(LONGEST_VALUE), type_string(typeof(value))]


func _caller() -> String:
	for frame in get_stack():
		if not frame.source.begins_with("res://tests/harness/"):
			return "%s:%d: " % [frame.source.get_file(), frame.line]
	return ""
