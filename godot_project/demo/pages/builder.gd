extends "res://demo/page.gd"
## Draw roads and watch houses appear along them. Bulldoze, undo, save and load.

enum Tool { ROAD, BULLDOZE }

const MAP_SIZE: Vector2i = Vector2i(44, 44)
## Houses appear this many cells to either side of a new road.
const LOT_DEPTH: int = 3
const ALLOWED: Color = Color(1.0, 1.0, 1.0, 0.7)
const REFUSED: Color = Color(1.0, 0.3, 0.25, 0.55)
const HINT: String = "Drag from a road to draw another."

var map: CityMap2D = CityMap2D.new()
var active_tool: Tool = Tool.ROAD
var grows_houses: bool = true
var save_path: String = "user://builder.save"

var _generator: CityGenerator = CityGenerator.new()
## Layouts never change, so undoing is showing an earlier one.
var _history: Array[CityLayout] = []
var _undone: Array[CityLayout] = []
var _camera: PanZoomCamera
var _cursor: Node2D = Node2D.new()
var _cursor_cells: Array[Vector2i] = []
var _cursor_color: Color
var _drag_start: Vector2i
var _is_dragging: bool = false


func _ready() -> void:
	_generator.rng_seed = first_seed()
	_generator.buildings = CityBuildingSettings.new()
	panel.add_note("Drag to build. Scroll or pinch to zoom. The right button or two fingers pan.")
	panel.add_options("Tool", self, &"active_tool", ["Draw roads", "Bulldoze"])
	panel.add_toggle("Houses appear", self, &"grows_houses")
	panel.add_button("Undo", undo).shortcut = _shortcut(&"ui_undo")
	panel.add_button("Redo", redo).shortcut = _shortcut(&"ui_redo")
	panel.add_heading("Game")
	panel.add_button("Save", save_game)
	panel.add_button("Load", load_game)
	panel.add_button("Start again", func() -> void: _advance(_first_street()))
	map.city_theme = load("res://addons/city_generator/themes/isometric.tres")
	_advance(_first_street())
	stage.add_child(map)
	_cursor.z_index = 10
	_cursor.draw.connect(_draw_cursor)
	stage.add_child(_cursor)
	_camera = add_camera_2d()
	_camera.pan_buttons = MOUSE_BUTTON_MASK_MIDDLE | MOUSE_BUTTON_MASK_RIGHT
	var bounds: Rect2 = map.get_bounds()
	_camera.frame(Rect2(bounds.position + bounds.size / 4.0, bounds.size / 2.0))
	stage_view.gui_input.connect(_on_stage_input)


## Uses the tool between two cells. A refusal shows in the status line.
func apply(from: Vector2i, to: Vector2i) -> void:
	var edit: CityEdit = _history.back().edit()
	if _use_tool(edit, _cells_between(from, to)) != OK:
		set_status(edit.get_error(), true)
	elif edit.get_changed_area().has_area():
		if active_tool == Tool.ROAD and grows_houses:
			for leg: Rect2i in _legs(from, to):
				edit.populate(leg.grow(LOT_DEPTH), _generator)
		_advance(edit.commit())


func undo() -> void:
	if _history.size() > 1:
		_undone.append(_history.pop_back())
		_show_latest()


func redo() -> void:
	if not _undone.is_empty():
		_history.append(_undone.pop_back())
		_show_latest()


func save_game() -> void:
	var file: FileAccess = FileAccess.open(save_path, FileAccess.WRITE)
	if file == null:
		set_status("Cannot write %s." % save_path, true)
		return
	file.store_buffer(_history.back().to_bytes())
	set_status("Saved %d bytes." % file.get_position())


func load_game() -> void:
	if not FileAccess.file_exists(save_path):
		set_status("There is no saved game yet.", true)
		return
	var layout: CityLayout = CityLayout.from_bytes(FileAccess.get_file_as_bytes(save_path))
	if layout == null:
		set_status("The saved game is damaged.", true)
	else:
		_advance(layout)


## Open land, and one short street with its houses.
func _first_street() -> CityLayout:
	var column: Array = []
	column.resize(MAP_SIZE.y)
	column.fill(1)
	var columns: Array = []
	columns.resize(MAP_SIZE.x)
	columns.fill(column)
	var edit: CityEdit = CityLayout.from_city_layout(columns).edit()
	var middle: Vector2i = MAP_SIZE / 2
	var street: Rect2i = Rect2i(middle - Vector2i(8, 0), Vector2i(17, 1))
	edit.add_road(_cells_in([street]))
	edit.populate(Rect2i(Vector2i.ZERO, MAP_SIZE), _generator)
	return edit.commit()


func _use_tool(edit: CityEdit, cells: Array[Vector2i]) -> Error:
	if active_tool == Tool.ROAD:
		return edit.add_road(cells)
	for cell: Vector2i in cells:
		# Most cells have no building, and that refusal is of no interest.
		edit.remove_building(cell)
	return edit.remove_road(cells)


func _advance(layout: CityLayout) -> void:
	_history.append(layout)
	_undone.clear()
	_show_latest()


func _show_latest() -> void:
	map.show_layout(_history.back())
	set_status("%d buildings. %s" % [_history.back().get_building_count(), HINT])


func _on_stage_input(event: InputEvent) -> void:
	if not event is InputEventMouse:
		return
	if _camera.is_pinching():
		_is_dragging = false
		_cursor_cells = []
		_cursor.queue_redraw()
		return
	var cell: Vector2i = map.world_to_cell(_camera.to_world(event.position))
	cell = cell.clamp(Vector2i.ZERO, _history.back().get_size() - Vector2i.ONE)
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if _is_dragging and not event.pressed:
			apply(_drag_start, cell)
		_is_dragging = event.pressed
		_drag_start = cell
	_cursor_cells = _cells_between(_drag_start if _is_dragging else cell, cell)
	# An edit that is never committed tells whether the stroke would work.
	var trial: CityEdit = _history.back().edit()
	var is_allowed: bool = _use_tool(trial, _cursor_cells) == OK
	_cursor_color = ALLOWED if is_allowed else REFUSED
	if _is_dragging:
		set_status("Let go to finish." if is_allowed else trial.get_error(), not is_allowed)
	_cursor.queue_redraw()


func _draw_cursor() -> void:
	var half: Vector2 = (map.cell_to_world(Vector2i.RIGHT) - map.cell_to_world(Vector2i.ZERO)).abs()
	var diamond: PackedVector2Array = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]
	for cell: Vector2i in _cursor_cells:
		var placed: Transform2D = Transform2D(0.0, half, 0.0, map.cell_to_world(cell))
		_cursor.draw_colored_polygon(placed * diamond, _cursor_color)


func _cells_between(from: Vector2i, to: Vector2i) -> Array[Vector2i]:
	var area: Array[Rect2i] = [_spanning(from, to)]
	return _cells_in(_legs(from, to) if active_tool == Tool.ROAD else area)


## A road runs along the longer side of the drag, and then turns.
static func _legs(from: Vector2i, to: Vector2i) -> Array[Rect2i]:
	var is_level: bool = absi(to.x - from.x) >= absi(to.y - from.y)
	var corner: Vector2i = Vector2i(to.x, from.y) if is_level else Vector2i(from.x, to.y)
	return [_spanning(from, corner), _spanning(corner, to)]


static func _spanning(one: Vector2i, other: Vector2i) -> Rect2i:
	return Rect2i(one, other - one).abs().grow_individual(0, 0, 1, 1)


static func _cells_in(rects: Array[Rect2i]) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for rect: Rect2i in rects:
		for index: int in rect.get_area():
			@warning_ignore("integer_division")
			cells.append(rect.position + Vector2i(index % rect.size.x, index / rect.size.x))
	return cells


static func _shortcut(action: StringName) -> Shortcut:
	var shortcut: Shortcut = Shortcut.new()
	shortcut.events = InputMap.action_get_events(action)
	return shortcut
