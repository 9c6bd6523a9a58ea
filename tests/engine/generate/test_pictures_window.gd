extends "res://tests/harness/test_case.gd"

const FloatHills = preload("../support/float_hills.gd")


func test_opengl_es_reads_a_float_height_map_in_full():
	# The drivers that this variable may name have no EGL, so the system's Mesa draws instead.
	OS.unset_environment("LIBGL_DRIVERS_PATH")
	# Another version of Mesa would cut the cache's index short, and crash those who have it open.
	OS.set_environment("MESA_SHADER_CACHE_DISABLE", "true")
	var output := []
	var arguments := ["--path", ProjectSettings.globalize_path("res://"), "--audio-driver", "Dummy"]
	arguments += ["--rendering-method", "gl_compatibility", "--rendering-driver", "opengl3_es"]
	arguments += ["-s", "res://tests/engine/support/float_hills.gd"]
	OS.execute(OS.get_executable_path(), arguments, output)
	if not output[0].match("*OpenGL ES* gives *"):
		skip("this machine has no OpenGL ES")
		return
	check(FloatHills.city_hash() in output[0], output[0])
