extends HBoxContainer
## Chooses a page. A wide window has tabs for the groups and for the pages of the open group, and
## a narrow one has a single list.

signal page_chosen(page_name: String)

const Catalog := preload("res://demo/catalog.gd")
const Swipe := preload("res://demo/swipe.gd")

var _tabs: HBoxContainer = HBoxContainer.new()
var _list: OptionButton = OptionButton.new()
var _divider: VSeparator = VSeparator.new()
var _group_tabs: Dictionary = {}
var _page_tabs: Dictionary = {}
## For each group, the page that its tab opens.
var _latest: Dictionary = {}


func _init() -> void:
	var title: Label = Label.new()
	title.text = "City Generator"
	title.theme_type_variation = &"Title"
	title.custom_minimum_size.x = 145
	_tabs.add_child(title)
	for group: String in Catalog.PAGE_GROUPS:
		_latest[group] = Catalog.PAGE_GROUPS[group].keys()[0]
		_group_tabs[group] = _add_tab(group, &"Tab")
		_group_tabs[group].pressed.connect(func() -> void: page_chosen.emit(_latest[group]))
	_tabs.add_child(_divider)
	for group: String in Catalog.PAGE_GROUPS:
		_add_pages(group, Catalog.PAGE_GROUPS[group])
	_list.focus_mode = Control.FOCUS_NONE
	_list.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_list.item_selected.connect(
		func(index: int) -> void: page_chosen.emit(_list.get_item_metadata(index))
	)
	Swipe.give_list(_list)
	add_child(_tabs)
	add_child(_list)


func set_narrow(is_narrow: bool) -> void:
	_tabs.visible = not is_narrow
	_list.visible = is_narrow


## Shows which page is open.
func mark(page_name: String) -> void:
	for group: String in Catalog.PAGE_GROUPS:
		var pages: Dictionary = Catalog.PAGE_GROUPS[group]
		_group_tabs[group].set_pressed_no_signal(page_name in pages)
		if page_name in pages:
			_latest[group] = page_name
			_divider.visible = pages.size() > 1
		for other: String in pages:
			_page_tabs[other].visible = page_name in pages and pages.size() > 1
			_page_tabs[other].set_pressed_no_signal(other == page_name)
	for index: int in _list.item_count:
		if _list.get_item_metadata(index) == page_name:
			_list.select(index)


func _add_pages(group: String, titles: Dictionary) -> void:
	if _list.item_count > 0:
		_list.add_separator(group)
	for page_name: String in titles:
		_page_tabs[page_name] = _add_tab(titles[page_name], &"PageTab")
		_page_tabs[page_name].pressed.connect(page_chosen.emit.bind(page_name))
		_list.add_item(titles[page_name])
		_list.set_item_metadata(_list.item_count - 1, page_name)


func _add_tab(text: String, variation: StringName) -> Button:
	var tab: Button = Button.new()
	tab.text = text
	tab.theme_type_variation = variation
	tab.toggle_mode = true
	tab.focus_mode = Control.FOCUS_NONE
	_tabs.add_child(tab)
	return tab
