@tool
extends HBoxContainer
## The row of tools above the 2D or 3D view. With none pressed, the view works as usual.

signal tool_changed

const Stroke := preload("stroke.gd")
const NO_TOOL: int = -1
## Name, icon and help, in the order of `Stroke.Kind`.
const TOOLS: Array[Array] = [
	["Road", &"Line", "Drag to draw a road. It removes the buildings in its way."],
	["Erase", &"Eraser", "Drag over roads to remove them."],
	["Build", &"Add", "Drag beside a street to place a building. It replaces those under it."],
	["Bulldoze", &"Remove", "Click or drag to remove buildings."],
	["Reroll", &"RandomNumberGenerator", "Drag over an area to get new streets and buildings."],
	["Populate", &"Bucket", "Drag over an area to put buildings along its roads."],
	["Lock", &"Lock", "Drag to protect an area from the other tools. Click it to unlock it."],
]

var _obstacle: String = ""
var _group: ButtonGroup = ButtonGroup.new()
var _types: OptionButton = OptionButton.new()
var _floors: SpinBox = SpinBox.new()


func _init() -> void:
	name = "CityToolbar"
	_group.allow_unpress = true
	for entry: Array in TOOLS:
		var button: Button = Button.new()
		button.name = entry[0]
		button.text = entry[0]
		button.icon = EditorInterface.get_editor_theme().get_icon(entry[1], &"EditorIcons")
		button.tooltip_text = entry[2]
		button.theme_type_variation = &"FlatButton"
		button.toggle_mode = true
		button.focus_mode = Control.FOCUS_NONE
		button.button_group = _group
		button.toggled.connect(_on_toggled.unbind(1))
		add_child(button)
	_types.name = "Type"
	_types.tooltip_text = "The type of the building. The generator's buildings list more types."
	_types.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_types.fit_to_longest_item = false
	_types.clip_text = true
	_types.custom_minimum_size.x = 110.0 * EditorInterface.get_editor_scale()
	_types.add_item("house")
	_floors.name = "Floors"
	_floors.min_value = 1
	_floors.max_value = 255
	_floors.value = 2
	_floors.suffix = "floors"
	add_child(_types)
	add_child(_floors)
	_on_toggled()


## A `Stroke.Kind`, or `NO_TOOL`.
func get_tool() -> int:
	var pressed: BaseButton = _group.get_pressed_button()
	return NO_TOOL if pressed == null else pressed.get_index()


func put_tool_down() -> void:
	if _group.get_pressed_button() != null:
		_group.get_pressed_button().button_pressed = false


## Turns the tools off and shows why. An empty `obstacle` turns them on.
func set_obstacle(obstacle: String) -> void:
	if obstacle == _obstacle:
		return
	_obstacle = obstacle
	if obstacle != "":
		put_tool_down()
	for button: BaseButton in _group.get_buttons():
		button.disabled = obstacle != ""
		button.tooltip_text = obstacle if obstacle != "" else TOOLS[button.get_index()][2]


## Lists the building types, and keeps the chosen one if it is among them.
func offer_types(names: PackedStringArray) -> void:
	var chosen: String = _types.text
	_types.clear()
	for type_name: String in names:
		_types.add_item(type_name)
	_types.select(maxi(names.find(chosen), 0))


func begin_stroke(map: Node, cell: Vector2i) -> Stroke:
	var stroke: Stroke = Stroke.new(map, get_tool() as Stroke.Kind, cell)
	stroke.building_type = _types.text
	stroke.floors = int(_floors.value)
	return stroke


func _on_toggled() -> void:
	# Hiding them would change the toolbar's width, and so move it to another row.
	_types.disabled = get_tool() != Stroke.Kind.BUILDING
	_floors.editable = not _types.disabled
	tool_changed.emit()
