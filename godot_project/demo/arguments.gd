extends RefCounted
## The words after `--` on the command line.

const Catalog := preload("res://demo/catalog.gd")
const USAGE: String = "Usage: [PAGE_OR_PRESET] [--seed N] [--print] [--screenshot FILE]"

## A page or preset; empty when none was named.
var target: String = ""
var rng_seed: int = -1
var print_text: bool = false
var screenshot: String = ""
## Empty when the words make sense.
var error: String = ""


func _init(words: PackedStringArray) -> void:
	var rest: Array[String] = []
	for word: String in words:
		rest.append_array(word.split("=", true, 1) if word.begins_with("--") else [word])
	while error.is_empty() and not rest.is_empty():
		var word: String = rest.pop_front()
		if word == "--print":
			print_text = true
		elif word in ["--seed", "--screenshot"] and rest.is_empty():
			error = "%s needs a value after it. %s" % [word, USAGE]
		elif word == "--seed":
			_read_seed(rest.pop_front())
		elif word == "--screenshot":
			_read_screenshot(rest.pop_front())
		elif word.begins_with("-") or not target.is_empty():
			error = 'Did not expect "%s". %s' % [word, USAGE]
		else:
			_read_target(word)
	if error.is_empty() and print_text:
		_check_printable()


## The number in `text`, or null unless it is a whole number that fits a seed.
static func parse_seed(text: String) -> Variant:
	var digits: String = text.strip_edges().trim_prefix("+")
	var limit: String = "9223372036854775808" if digits.begins_with("-") else "9223372036854775807"
	var magnitude: String = digits.trim_prefix("-").lstrip("0").lpad(limit.length(), "0")
	if not digits.is_valid_int() or magnitude.length() > limit.length() or magnitude > limit:
		return null
	return digits.to_int()


func _read_seed(text: String) -> void:
	var number: Variant = parse_seed(text)
	if number == null:
		error = '--seed is "%s", but it must be a whole number of 64 bits, such as 42.' % text
	else:
		rng_seed = number


func _read_screenshot(path: String) -> void:
	screenshot = path
	if path.get_extension().to_lower() != "png":
		error = '--screenshot is "%s", but the name must end in .png.' % path


func _read_target(word: String) -> void:
	target = word.to_lower()
	if target not in Catalog.page_names() and target not in Catalog.preset_names():
		error = (
			'There is no page or preset "%s". Pages: %s. Presets: %s.'
			% [word, ", ".join(Catalog.page_names()), ", ".join(Catalog.preset_names())]
		)


func _check_printable() -> void:
	if not screenshot.is_empty():
		error = "--print opens no window, so --screenshot has nothing to save. Give one of them."
	elif target not in ["", "streets"] and target not in Catalog.preset_names():
		error = (
			'"%s" is a page, but --print needs a preset: %s.'
			% [target, ", ".join(Catalog.preset_names())]
		)
