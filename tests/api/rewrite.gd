extends "res://tests/harness/test_case.gd"
## Writes the listing into the test project, from where `cargo xtask api` copies it.

const Listing = preload("listing.gd")


func write_listing():
	var file := FileAccess.open(Listing.FILE, FileAccess.WRITE)
	if check(file, "cannot write " + Listing.FILE):
		file.store_line("\n".join(Listing.entries()))
