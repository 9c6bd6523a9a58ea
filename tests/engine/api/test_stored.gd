extends "res://tests/harness/test_case.gd"
## The stored samples, which every release must read, and drawing whatever the reader accepts.

const SAMPLES = "res://tests/stored/layouts/"
const HEADER_BYTES = 22


## What a game would see, which the hash alone does not pin: two fields could swap their meanings.
static func digest(layout: CityLayout) -> String:
	var seen := [layout.get_seed(), layout.get_origin(), layout.to_text(), layout.get_road_masks()]
	seen.append_array([layout.get_passable(), layout.get_terrain()])
	for index in layout.get_building_count():
		var it := layout.get_building(index)
		seen.append(
			[it.rect, it.door, it.facing, str(it.type), it.floors, it.roof, str(it.district)]
		)
	for prop in layout.get_props():
		seen.append([str(prop.kind), prop.cell, Vector2i(prop.offset * 256), prop.facing])
	return var_to_bytes(seen).hex_encode().md5_text()


func test_the_samples_load_as_they_were_written():
	for line in FileAccess.get_file_as_string(SAMPLES + "expected.txt").split("\n", false):
		var path := SAMPLES + line.get_slice(" ", 0)
		var layout = (
			CityLayout.from_bytes(FileAccess.get_file_as_bytes(path))
			if path.ends_with(".bin")
			else load(path)
		)
		check_equal(" ".join([path.get_file(), layout.get_hash(), digest(layout)]), line)


func test_an_altered_layout_is_refused_or_can_be_drawn():
	var maps := [CityMap2D.new(), CityMap2D.new(), CityMap3D.new()]
	maps[1].city_theme = load("res://addons/city_generator/themes/isometric.tres")
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var accepted := 0
	for file in DirAccess.get_files_at(SAMPLES):
		for attempt in 40 if file.ends_with(".bin") else 0:
			Protocol.send("attempt", "%s, alteration %d" % [file, attempt])
			var layout := CityLayout.from_bytes(
				altered(FileAccess.get_file_as_bytes(SAMPLES + file), random)
			)
			if layout:
				accepted += 1
				maps[attempt % 3].show_layout(layout)
				digest(layout)
	check(accepted > 20, "only %d were accepted" % accepted)
	maps.map(func(map): map.free())


## Changes one byte in one section's content, and makes the lengths and the checksum fit.
func altered(bytes: PackedByteArray, random: RandomNumberGenerator) -> PackedByteArray:
	var starts := [HEADER_BYTES]
	while starts[-1] < bytes.size() - 4:
		starts.append(starts[-1] + 9 + bytes.decode_u32(starts[-1] + 5))
	var chosen := random.randi_range(0, starts.size() - 2)
	var at: int = starts[chosen]
	var content := inflate(bytes.slice(at + 9, starts[chosen + 1]), bytes.decode_u32(at + 1))
	content[random.randi() % content.size()] = random.randi() % [4, 128, 256][random.randi() % 3]
	var packed := content.compress(FileAccess.COMPRESSION_DEFLATE).slice(2, -4)
	var result := bytes.slice(0, at + 9) + packed + bytes.slice(starts[chosen + 1], -4)
	result.encode_u32(at + 5, packed.size())
	result.encode_u32(6, result.size() + 4)
	# A gzip file ends in the CRC-32 and the length of its content.
	return result + result.compress(FileAccess.COMPRESSION_GZIP).slice(-8, -4)


func inflate(packed: PackedByteArray, length: int) -> PackedByteArray:
	var stream := StreamPeerGZIP.new()
	stream.start_decompression(true, length + 1024)
	stream.put_data(PackedByteArray([0x78, 0x9c]) + packed)
	return stream.get_data(length)[1]
