extends "test_case.gd"
## Compiles every script outside the tests. The project makes an untyped declaration an error.


func check_source_scripts():
	_compile_below("res://")


func _compile_below(folder):
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			check(load(folder.path_join(file)) is GDScript, folder.path_join(file))
	for below in DirAccess.get_directories_at(folder):
		if folder.path_join(below) != "res://tests":
			_compile_below(folder.path_join(below))
