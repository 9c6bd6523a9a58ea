extends Control
## The demo app: a menu of pages, and the command line.

const Arguments := preload("res://demo/arguments.gd")
const Catalog := preload("res://demo/catalog.gd")
const Menu := preload("res://demo/menu.gd")
const Page := preload("res://demo/page.gd")
const Style := preload("res://demo/style.gd")

## In a smaller window the whole interface shrinks, so that nothing is cut off.
const FULL_SCALE_SIZE: Vector2 = Vector2(340, 320)
## A narrower window has a list of pages in place of the tabs.
const TABS_WIDTH: float = 1180.0
const PICTURE_PATH: String = "user://city.png"

var _arguments: Arguments = Arguments.new(OS.get_cmdline_user_args())
var _column: VBoxContainer
var _menu: Menu
var _settings_button: Button
## Every page that has been opened. One that is left stays here, paused, with all its settings.
var _pages: Dictionary = {}
var _page: Page


func _ready() -> void:
	var headless: bool = DisplayServer.get_name() == "headless"
	if not _arguments.error.is_empty():
		_finish(_arguments.error)
	elif headless and not _arguments.screenshot.is_empty():
		_finish("--screenshot needs a display. On Linux, run it under xvfb-run.")
	elif _arguments.print_text or headless:
		_finish(_print_city())
	else:
		_build_window()
		_open_target()
		if not _arguments.screenshot.is_empty():
			_finish(await _take_screenshot())


func _finish(error: String) -> void:
	if not error.is_empty():
		printerr(error)
	get_tree().quit(0 if error.is_empty() else 1)


## Returns what went wrong, or an empty string.
func _print_city() -> String:
	var generator: Resource = (
		Catalog.load_preset(_arguments.target)
		if _arguments.target in Catalog.preset_names()
		else CityGenerator.new()
	)
	if _arguments.rng_seed != -1:
		generator.rng_seed = _arguments.rng_seed
	var layout: CityLayout = Catalog.generate(generator)
	if layout == null:
		return "The generator gave no city."
	print(layout.to_text().trim_suffix("\n"))
	if _arguments.print_text:
		return ""
	print("There is no display, so this is seed %d as text." % layout.get_seed())
	return _save(Catalog.enlarged_picture(layout), ProjectSettings.globalize_path(PICTURE_PATH))


func _take_screenshot() -> String:
	if _page != null:
		await _page.settle()
	await RenderingServer.frame_post_draw
	return _save(get_viewport().get_texture().get_image(), _arguments.screenshot)


func _save(picture: Image, path: String) -> String:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return "Could not write %s: %s." % [path, error_string(FileAccess.get_open_error())]
	file.store_buffer(picture.save_png_to_buffer())
	print("Saved the picture to %s" % file.get_path_absolute())
	return ""


func _build_window() -> void:
	theme = Style.create_theme()
	_column = VBoxContainer.new()
	_column.set_anchors_preset(Control.PRESET_FULL_RECT)
	_column.add_theme_constant_override(&"separation", 0)
	add_child(_column)
	var bar: PanelContainer = PanelContainer.new()
	bar.theme_type_variation = &"Bar"
	_column.add_child(bar)
	var row: HBoxContainer = HBoxContainer.new()
	bar.add_child(row)
	_menu = Menu.new()
	_menu.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_menu.page_chosen.connect(_open_page)
	row.add_child(_menu)
	_settings_button = Button.new()
	_settings_button.text = "Settings"
	_settings_button.theme_type_variation = &"PageTab"
	_settings_button.toggle_mode = true
	_settings_button.button_pressed = true
	_settings_button.focus_mode = Control.FOCUS_NONE
	_settings_button.toggled.connect(func(on: bool) -> void: _page.show_panel(on))
	row.add_child(_settings_button)
	get_window().size_changed.connect(_fit_window)
	_fit_window()


func _fit_window() -> void:
	var window: Window = get_window()
	var room: Vector2 = Vector2(window.size) / FULL_SCALE_SIZE
	var factor: float = clampf(minf(room.x, room.y), 0.25, DisplayServer.screen_get_scale())
	window.content_scale_factor = factor
	_menu.set_narrow(window.size.x / factor < TABS_WIDTH)


func _open_target() -> void:
	if _arguments.target in Catalog.page_names():
		_open_page(_arguments.target)
	else:
		_open_page(Catalog.page_names()[0], _arguments.target)


func _open_page(page_name: String, preset: String = "") -> void:
	if _page != null:
		_page.hide()
		_page.process_mode = Node.PROCESS_MODE_DISABLED
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	if not _pages.has(page_name):
		var page: Page = (load(Catalog.PAGE_PATH % page_name) as GDScript).new()
		page.start_seed = _arguments.rng_seed
		page.start_preset = preset
		page.size_flags_vertical = Control.SIZE_EXPAND_FILL
		_column.add_child(page)
		_pages[page_name] = page
	_page = _pages[page_name]
	_page.show()
	_page.process_mode = Node.PROCESS_MODE_INHERIT
	_page.show_panel(_settings_button.button_pressed)
	_menu.mark(page_name)
