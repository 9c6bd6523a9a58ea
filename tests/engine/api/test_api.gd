extends "res://tests/harness/test_case.gd"

const Listing = preload("res://tests/api/listing.gd")


func test_no_entry_has_changed_or_gone():
	var now := Listing.entries()
	var listed := FileAccess.get_file_as_string(Listing.FILE).split("\n", false)
	check(not listed.is_empty(), "the listing is empty")
	for entry in listed:
		check(entry in now, "users rely on: " + entry)
	for entry in now:
		check(entry in listed, "new, so run `cargo xtask api`: " + entry)
