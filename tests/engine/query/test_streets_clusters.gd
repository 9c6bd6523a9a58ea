extends "res://tests/harness/test_case.gd"

# Columns, so the top row reads 0, 7, 0 and the second cluster begins in column 0.
const COLUMNS = [[0, 0, 3], [7, -5, -100], [0, 9, 9]]
const NUMBERED = [[0, 0, 3], [1, -5, -100], [0, 2, 2]]


func test_clusters_are_numbered_in_place_in_reading_order():
	var generator = CityGenerator.new()
	var columns = COLUMNS.duplicate(true)
	var middle = columns[1]
	generator.city_layout = columns
	for again in 2:
		var result = generator.clusters_from_city_layout()
		check_equal(result, [NUMBERED, 3])
		check(is_same(result[0], columns) and is_same(result[0][1], middle))
	generator.city_layout[1][1] = 5
	check_equal(generator.clusters_from_city_layout(), [[[0, 0, 2], [1, 1, -100], [0, 1, 1]], 2])


func test_every_form_of_column_gives_the_same_numbers_and_keeps_its_type():
	var forms = [
		func(column): return Array(column.duplicate(), TYPE_INT, &"", null),
		func(column): return Array(column.duplicate(), TYPE_FLOAT, &"", null),
		func(column): return JSON.parse_string(JSON.stringify(column)),
		func(column): return PackedInt32Array(column),
		func(column): return PackedInt64Array(column),
		func(column): return PackedFloat32Array(column),
		func(column): return PackedFloat64Array(column),
	]
	for form in forms:
		var columns = COLUMNS.map(form)
		var type = typeof(columns[0])
		check_equal(_cluster(columns)[1], 3)
		check_equal(typeof(columns[0]), type)
		check_equal(columns.map(func(column): return Array(column).map(roundi)), NUMBERED)
	var typed: Array[PackedByteArray] = [PackedByteArray([9, 0, 9])]
	check_equal(_cluster(typed), [[PackedByteArray([1, 0, 2])], 2])
	check_equal(_cluster([[0.5, -0.5]]), [[[1, -0.5]], 1])


func test_one_array_may_stand_for_several_columns():
	var shared = [1, 1]
	check_equal(_cluster([shared, [0, 0], shared]), [[[1, 1], [0, 0], [2, 2]], 2])


func test_numbering_leaves_an_earlier_duplicate_alone():
	var columns = COLUMNS.duplicate(true)
	var copy = columns.duplicate(true)
	_cluster(columns)
	check_equal(copy, COLUMNS)


func test_berlin_has_seventy_clusters():
	var path = test_data("maps/Berlin_1_256.map")
	if not path:
		return
	var rows = FileAccess.get_file_as_string(path).split("\n", false).slice(4)
	var columns = []
	for x in 256:
		columns.append(Array(rows).map(func(row): return 0 if row[x] == "." else 1))
	check_equal(_cluster(columns)[1], 70)


func test_a_bad_array_is_named_and_left_alone():
	var stripes = PackedByteArray()
	for index in 600:
		stripes.append(index % 2)
	var too_long = PackedByteArray()
	too_long.resize(4097)
	var cases = [
		[[], "city_layout is empty"],
		[[[]], "column 0 of city_layout has 0 cells"],
		[[[5, 5], [5]], "column 1 of city_layout has 1 cells, but column 0 has 2"],
		[[[5], 5], "column 1 of city_layout is 5, but must be an array"],
		[[[5, 5], [5, "1"]], "city_layout[1][1] is of type String"],
		[[[5, null]], "city_layout[0][1] is null"],
		[[[true]], "city_layout[0][0] is of type bool"],
		[[[5], PackedFloat32Array([NAN])], "city_layout[1][0] is nan"],
		[[too_long], "has 4097 cells, but must have 1 to 4096"],
		[[stripes], "cannot number 300 clusters"],
		[COLUMNS, "CityGenerator: city_layout is read-only"],
		[[[5, 5, 5], COLUMNS[0]], "column 1 of city_layout is read-only"],
	]
	for case in cases:
		var before = var_to_bytes(case[0])
		expect_error(case[1])
		check_equal(_cluster(case[0]), [[], 0])
		check_equal(var_to_bytes(case[0]), before)


func test_from_city_layout_reads_roads_blocks_and_terrain():
	check_equal(CityLayout.from_city_layout(COLUMNS).to_text(), "#.#\n##.\n.~.")
	var from_json = JSON.parse_string(JSON.stringify(COLUMNS))
	check_equal(CityLayout.from_city_layout(from_json).get_cells()[7], CityLayout.CELL_TERRAIN)
	expect_error("array[0][1] is -17")
	check_equal(CityLayout.from_city_layout([[0, -17]]), null)
	expect_error("array is empty")
	check_equal(CityLayout.from_city_layout([]), null)


func _cluster(columns):
	var generator = CityGenerator.new()
	generator.city_layout = columns
	return generator.clusters_from_city_layout()
