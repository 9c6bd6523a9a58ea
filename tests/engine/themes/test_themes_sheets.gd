extends "res://tests/harness/test_case.gd"

const Kit = preload("../support/themes_kit.gd")
const PATH = "user://themes_sheet.xml"
const XML = """<TextureAtlas imagePath="gone.png">
	<SubTexture name="café &amp; bar.png" x="2" y="3" width="10" height="20"/>
	<SubTexture name="empty" x="900" y="0" width="0" height="0"/>
	<SubTexture name="roof" x="32" y="0" width="32" height="64"/>
</TextureAtlas>
"""
const SPRITES = {"café & bar.png": Rect2(2, 3, 10, 20), "roof": Rect2(32, 0, 32, 64)}


func test_it_reads_the_same_however_it_was_saved():
	var declaration := '<?xml version="1.0" encoding="UTF-8"?>\n'
	var variants := [
		XML,
		"\ufeff" + XML,
		XML.replace("\n", "\r\n"),
		XML.replace("\n", ""),
		"\ufeff" + declaration + XML,
		"\n\n" + declaration + XML,
		"<!DOCTYPE TextureAtlas>" + XML,
		"<!-- packed -->" + XML.replace("\t", '<!-- <SubTexture name="old"/> -->'),
		XML.replace('x="2" y="3" width="10"', "width='10'\n y = '3' x='2'"),
		XML.replace('"/>', '"></SubTexture>'),
		XML.replace('"32"', '" 32.0"'),
		XML.replace("SubTexture", "subtexture").replace("width", "Width"),
	]
	for xml in variants:
		check_equal(_regions(_sheet(xml)), SPRITES, xml)


func test_faults_name_the_line_or_the_sprite():
	var faults := {
		"line 4 is not valid XML": XML.replace('name="roof"', "name=roof"),
		"line 6 is not valid XML": "\n\n" + XML.replace('name="roof"', "name=roof"),
		"line 3 is not valid XML": XML.left(XML.find("empty")),
		'line 4: "roof" is 32×65 at (32, 0), which is outside': XML.replace("64", "65"),
		'line 4: "roof" is 32×64 at (-1, 0)': XML.replace('x="32"', 'x="-1"'),
		'line 4: height of "roof" is "NaN"': XML.replace("64", "NaN"),
		'line 4: "roof" has no y': XML.replace('"32" y="0"', '"32"'),
		"line 4: a SubTexture has no name": XML.replace('name="roof"', ""),
		'"roof" is the name of two sprites': XML.replace("café &amp; bar.png", "roof"),
		"its root is <plist>": "<plist/>",
		"it has no <SubTexture>": "<TextureAtlas/>",
		"line 1 is not valid XML": '<!DOCTYPE a [<!ENTITY b "c">]>' + XML,
		"but the limit is 4194304": XML + " ".repeat(4 << 20),
		"its root is <a>": "<a>".repeat(200000) + "</a>".repeat(200000),
	}
	for message in faults:
		expect_error(message)
		check_equal(_sheet(faults[message]).get_sprite_names(), PackedStringArray())
	expect_error("Save it as UTF-8")
	_sheet_of_bytes(XML.to_utf16_buffer()).get_sprite_names()


func test_missing_things_are_named():
	var sheet := _sheet(XML)
	expect_error('has no sprite "empty"')
	check_equal(sheet.get_sprite("empty"), null)
	var theme := Kit.theme({"sheets": [sheet], "roads": [Kit.piece({"sprite": "Café"})]})
	expect_error('names sprite "Café", but no sheet has it. Did you mean "café & bar.png"?')
	theme.get_missing_masks()
	sheet.texture = null
	expect_error('sheets[0]: "user://themes_sheet.xml" has no image')
	theme.get_missing_masks()
	sheet.atlas_path = "res://gone.xml"
	expect_error('"res://gone.xml" does not exist')
	theme.get_missing_masks()
	expect_error("atlas_path is empty")
	CitySpriteSheet.new().get_sprite_names()


func test_a_trimmed_sprite_keeps_its_frame():
	var frame := '"roof" frameX="-3" frameY="-5" frameWidth="40" frameHeight="70"'
	var sprite := _sheet(XML.replace('"roof"', frame)).get_sprite("roof")
	check_equal([sprite.get_size(), sprite.margin.position], [Vector2(40, 70), Vector2(3, 5)])


func test_a_saved_sheet_follows_its_file_and_outlives_it():
	for saved in ["user://themes_sheet.tres", "user://themes_sheet.res"]:
		check_equal(ResourceSaver.save(_sheet(XML), saved), OK)
		_sheet(XML.replace("roof", "dome"))
		var reload := ResourceLoader.load.bind(saved, "", ResourceLoader.CACHE_MODE_IGNORE)
		check("dome" in reload.call().get_sprite_names())
		DirAccess.remove_absolute(PATH)
		check_equal(_regions(reload.call()), SPRITES)


func test_kenneys_sheets():
	var counts := {"buildingTiles": 129, "cityTiles": 128, "cityDetails": 11}
	for sheet_name in counts:
		var path := test_data("kenney/isometric/%s_sheet.xml" % sheet_name)
		if not path:
			return
		var texture := ImageTexture.create_from_image(
			Image.load_from_file(path.get_basename() + ".png")
		)
		var sheet = Kit.make(CitySpriteSheet.new(), {"texture": texture, "atlas_path": path})
		check_equal(sheet.get_sprite_names().size(), counts[sheet_name])


func _sheet(xml: String) -> CitySpriteSheet:
	return _sheet_of_bytes(xml.to_utf8_buffer())


func _sheet_of_bytes(bytes: PackedByteArray) -> CitySpriteSheet:
	var file := FileAccess.open(PATH, FileAccess.WRITE)
	file.store_buffer(bytes)
	file.close()
	return Kit.make(CitySpriteSheet.new(), {"texture": Kit.picture(64, 64), "atlas_path": PATH})


func _regions(sheet: CitySpriteSheet) -> Dictionary:
	var regions := {}
	for sprite_name in sheet.get_sprite_names():
		regions[sprite_name] = sheet.get_sprite(sprite_name).region
	return regions
