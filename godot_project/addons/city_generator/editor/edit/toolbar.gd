@tool
extends HBoxContainer
## The row of tools above the 2D or 3D view. With none pressed, the view works as usual.

signal tool_changed

const Needs := preload("../needs.gd")
const Shipped := preload("../shipped.gd")
const Stroke := preload("stroke.gd")
const NO_TOOL: int = -1
## Name and help, in the order of `Stroke.Kind`.
const TOOLS: Array[Array] = [
	["Road", "Drag to draw a road. It removes the buildings in its way."],
	["Erase", "Drag over roads to remove them."],
	["Build", "Drag beside a street to place a building. It replaces those under it."],
	["Bulldoze", "Click or drag to remove buildings and landmarks."],
	["Prop", "Click to place a prop, or drag towards where it should face."],
	["Ground", "Drag to paint the ground."],
	["District", "Drag to zone an area. Populate then builds the types of that district."],
	["Landmark", "Drag beside a street to place a landmark. You can also drop a scene on the map."],
	["Reroll Area", "Drag over an area to get new streets and buildings."],
	["Populate", "Drag over an area to put buildings along its roads."],
	["Lock", "Drag to protect an area from the other tools. Click it to unlock it."],
]
## The list from which a tool takes its names.
const LISTS: Dictionary = {
	Stroke.Kind.BUILDING: &"buildings",
	Stroke.Kind.PROP: &"props",
	Stroke.Kind.GROUND: &"grounds",
	Stroke.Kind.DISTRICT: &"districts",
	Stroke.Kind.LANDMARK: &"landmarks",
}

var _map: Node
var _obstacle: String = ""
var _group: ButtonGroup = ButtonGroup.new()
var _types: OptionButton = OptionButton.new()
var _floors: SpinBox = SpinBox.new()


func _init(map: Node = null) -> void:
	_map = map
	name = "CityToolbar"
	_group.allow_unpress = true
	for entry: Array in TOOLS:
		var button: Button = Button.new()
		button.name = entry[0]
		button.text = entry[0]
		button.tooltip_text = entry[1]
		button.theme_type_variation = &"FlatButton"
		button.toggle_mode = true
		button.focus_mode = Control.FOCUS_NONE
		button.button_group = _group
		button.toggled.connect(_on_toggled.unbind(1))
		add_child(button)
	_types.name = "Type"
	_types.tooltip_text = "What to place. The names come from the generator and the theme."
	_types.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_types.fit_to_longest_item = false
	_types.clip_text = true
	_types.custom_minimum_size.x = 110.0 * EditorInterface.get_editor_scale()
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
		button.tooltip_text = obstacle if obstacle != "" else TOOLS[button.get_index()][1]


func begin_stroke(point: Vector2) -> Stroke:
	var stroke: Stroke = Stroke.new(_map, get_tool() as Stroke.Kind, point)
	stroke.type = _types.text
	stroke.floors = int(_floors.value)
	return stroke


func _on_toggled() -> void:
	var chosen: String = _types.text
	var names: Array = _names(LISTS[get_tool()]) if get_tool() in LISTS else []
	_types.clear()
	for type: String in names:
		_types.add_item(type)
	_types.select(maxi(names.find(chosen), 0) if names else -1)
	# Hiding them would change the toolbar's width, and so move it to another row.
	_types.disabled = names.is_empty()
	_floors.editable = get_tool() == Stroke.Kind.BUILDING
	tool_changed.emit()


func _names(list: StringName) -> Array:
	var names: Array = Needs.of(_map)[list]
	if list in [&"buildings", &"districts"]:
		var usual: StringName = &"types" if list == &"buildings" else list
		var all: Array = names if names else Needs.names_in(CityBuildingSettings.new(), usual)
		return Needs.add(["house"] if "house" in all else [], all)
	Needs.add(names, Needs.names_in(Shipped.theme_of(_map), list))
	names.sort()
	return names + (["landmark"] if list == &"landmarks" else [Stroke.REMOVE])
