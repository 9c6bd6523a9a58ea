extends SceneTree
## Run by test_threads.gd: quits while a generator and an endless map are at work.

var generator := CityGenerator.new()


func _initialize():
	generator.city_width = 1000
	generator.city_height = 1000
	generator.buildings = CityBuildingSettings.new()
	for request in 1000:
		generator.generate_async()
	var map := CityMap3D.new()
	map.follow_target = map
	map.chunk_radius = 5
	root.add_child(map)
	await map.chunk_loaded
	print("quitting")
	quit()
