extends "res://tests/harness/test_case.gd"

const ADDON = "res://addons/city_generator"


func files_in(folder: String) -> Array:
	var files := Array(DirAccess.get_files_at(folder)).map(
		func(file): return folder.path_join(file)
	)
	for inner in DirAccess.get_directories_at(folder):
		files += files_in(folder.path_join(inner)) if inner != "bin" else []
	return files


func test_no_file_of_the_addon_names_its_folder():
	var files := files_in(ADDON).filter(
		func(file): return file.get_extension() not in ["import", "md"]
	)
	check(files.size() > 50)
	for file in files:
		if file.get_extension() == "res":
			check_equal(ResourceLoader.get_dependencies(file), PackedStringArray(), file)
		else:
			check(
				"res://addons" not in FileAccess.get_file_as_bytes(file).get_string_from_ascii(),
				file
			)
