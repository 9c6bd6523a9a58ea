@tool
extends "res://tests/harness/test_case.gd"
## Reads each class's page of the editor's help, as F1 shows it.

const Listing = preload("res://tests/api/listing.gd")
const BULLET = "●"
const PATIENCE_MS = 60_000


func test_every_class_and_member_has_help():
	for type in Listing.classes():
		# Classes that exist only in the editor are no part of the interface.
		if ClassDB.class_get_api_type(type) == ClassDB.API_EDITOR_EXTENSION:
			continue
		var page = await _help_page(type)
		if not check(page, "the help of %s does not open" % type):
			return
		check("currently no description" not in page, type + " lacks a description")
		var described = _described_entries(page)
		for member in _members(type):
			# A property's accessors follow its name without a space.
			var pattern = RegEx.create_from_string("(?m)%s(\\W|$|[gs]et_)" % member)
			check(pattern.search(described), "%s.%s has no help" % [type, member])


func _help_page(type):
	var editor = EditorInterface.get_script_editor()
	var deadline = Time.get_ticks_msec() + PATIENCE_MS
	while Time.get_ticks_msec() < deadline:
		# Asked again until it shows, since the editor gathers its help on another thread.
		editor.goto_help("class_name:" + type)
		await get_tree().process_frame
		for label in editor.find_children("*", "RichTextLabel", true, false):
			var text = label.get_parsed_text()
			if text.begins_with("Class:") and text.get_slice("\n", 0).ends_with(type):
				return text
	return ""


## The headings of the entries that have text of their own below them, which is indented.
func _described_entries(page):
	var lines = Array(page.split("\n")).filter(func(line): return line.strip_edges())
	var headings = []
	for index in lines.size() - 1:
		var below = lines[index + 1]
		if BULLET in lines[index] and below.begins_with("\t") and BULLET not in below:
			if "currently no description" not in below:
				headings.append(lines[index].get_slice("(", 0).get_slice("[default", 0))
	return "\n".join(headings)


func _members(type):
	var names = Array(ClassDB.class_get_integer_constant_list(type, true))
	var shown = Listing.properties(type).filter(func(property): return property.name[0] != "_")
	for member in shown + Listing.actions(type) + ClassDB.class_get_signal_list(type, true):
		names.append(member.name)
	return names
