extends "res://demo/page.gd"
## Draw roads on empty land, zone it, and watch a town grow. Bulldoze, undo, save and load.

enum Tool { ROAD, HOMES, CENTRE, INDUSTRY, BULLDOZE }

const MAP_SIZE: Vector2i = Vector2i(44, 44)
const ALLOWED: Color = Color(1.0, 1.0, 1.0, 0.7)
const REFUSED: Color = Color(1.0, 0.3, 0.25, 0.55)
const HINT: String = "Draw a road, then zone the land beside it."
const GROWTH_SECONDS: float = 0.4
## For each zoning tool: its district, and its colour on empty land.
const ZONES: Dictionary = {
	Tool.HOMES: [&"housing", Color(0.3, 0.9, 0.3, 0.35)],
	Tool.CENTRE: [&"downtown", Color(0.2, 0.5, 1.0, 0.35)],
	Tool.INDUSTRY: [&"industry", Color(1.0, 0.8, 0.1, 0.35)],
}
const REASONS: Dictionary = {
	ERR_CANT_CONNECT: "All roads must stay joined to each other.",
	ERR_ALREADY_IN_USE: "Something is in the way.",
}

var map: CityMap2D = CityMap2D.new()
var active_tool: Tool = Tool.ROAD
var is_growing: bool = true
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
	var tools: PackedStringArray = [
		"Draw roads", "Zone homes", "Zone a centre", "Zone industry", "Bulldoze"
	]
	panel.add_options("Tool", self, &"active_tool", tools)
	panel.add_toggle("The town grows", self, &"is_growing")
	panel.add_button("Undo", undo).shortcut = _shortcut(&"ui_undo")
	panel.add_button("Redo", redo).shortcut = _shortcut(&"ui_redo")
	panel.add_heading("Game")
	panel.add_button("Save", save_game)
	panel.add_button("Load", load_game)
	panel.add_button("Start again", func() -> void: _advance(CityLayout.create_empty(MAP_SIZE)))
	map.city_theme = load("res://addons/city_generator/themes/isometric.tres")
	_advance(CityLayout.create_empty(MAP_SIZE))
	map.add_child(CityTraffic.new())
	stage.add_child(map)
	var clock: Timer = Timer.new()
	clock.timeout.connect(grow)
	add_child(clock)
	clock.start(GROWTH_SECONDS)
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
	var obstacle: String = _try_tool(edit, _cells_between(from, to))
	if obstacle:
		set_status(obstacle, true)
	else:
		_advance(edit.commit())


## Adds a building somewhere on zoned land, if there is room beside a road.
func grow() -> void:
	var free: Array[Vector2i] = _zoned_cells().filter(
		func(cell: Vector2i) -> bool:
			return Vector2(_history.back().get_nearest_road(cell) - cell).length() == 1.0
	)
	if is_growing and free:
		var edit: CityEdit = _history.back().edit()
		_generator.rng_seed += 1
		edit.populate(Rect2i(free.pick_random(), Vector2i.ONE).grow(1), _generator, 1)
		_history[-1] = edit.commit()
		map.show_layout(_history.back())
		_cursor.queue_redraw()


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


## Those that have no building yet.
func _zoned_cells() -> Array[Vector2i]:
	var layout: CityLayout = _history.back()
	return _cells_in([Rect2i(Vector2i.ZERO, layout.get_size())]).filter(
		func(cell: Vector2i) -> bool:
			return layout.get_district_at(cell) != &"" and layout.get_building_at(cell) == -1
	)


## Why the tool does nothing there, or an empty string.
func _try_tool(edit: CityEdit, cells: Array[Vector2i]) -> String:
	var outcome: Error = _use_tool(edit, cells)
	if outcome != OK:
		return REASONS.get(outcome, "That cannot be built here.")
	if edit.get_changed_area().has_area():
		return ""
	return (
		"There is nothing to bulldoze here."
		if active_tool == Tool.BULLDOZE
		else "That is there already."
	)


func _use_tool(edit: CityEdit, cells: Array[Vector2i]) -> Error:
	if active_tool == Tool.ROAD:
		return edit.add_road(cells)
	if active_tool in ZONES:
		return edit.set_district(cells, ZONES[active_tool][0])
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
	_cursor.queue_redraw()
	set_status(HINT)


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
	var obstacle: String = _try_tool(_history.back().edit(), _cursor_cells)
	_cursor_color = REFUSED if obstacle else ALLOWED
	if _is_dragging:
		set_status(obstacle if obstacle else "Let go to finish.", obstacle != "")
	_cursor.queue_redraw()


func _draw_cursor() -> void:
	for cell: Vector2i in _zoned_cells():
		for zone: Array in ZONES.values():
			if zone[0] == _history.back().get_district_at(cell):
				_draw_cell(cell, zone[1])
	for cell: Vector2i in _cursor_cells:
		_draw_cell(cell, _cursor_color)


func _draw_cell(cell: Vector2i, color: Color) -> void:
	var half: Vector2 = (map.cell_to_world(Vector2i.RIGHT) - map.cell_to_world(Vector2i.ZERO)).abs()
	var diamond: PackedVector2Array = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]
	_cursor.draw_colored_polygon(
		Transform2D(0.0, half, 0.0, map.cell_to_world(cell)) * diamond, color
	)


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
