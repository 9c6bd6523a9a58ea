extends "res://tests/harness/bench_case.gd"
## Random calls on every class. A class may refuse a call with an error of its own; any other
## message, a crash, a hang, a leak or a broken guarantee fails. CITY_SOAK_SEED picks another run.

const Edits = preload("edits.gd")
const Guarantees = preload("guarantees.gd")
const Listing = preload("res://tests/api/listing.gd")
const Values = preload("values.gd")
const CALLS = 100_000
const CALLS_PER_OBJECT = 8
const CALLS_PER_LAYOUT = 40
const LAYOUTS_PER_ROUND = 12
const GENERATORS = ["CityGenerator", "CityGenerator", "CityTerrainGenerator"]
const KEPT_LAYOUTS = 32
const LONGEST_LIST = 4
const THREADS = 4
const MOST_GROWTH_MB = 64

var _values := Values.new(OS.get_environment("CITY_SOAK_SEED").to_int())
var _actions := {}
var _calls := 0
var _threaded_calls := 0
var _layouts_checked := 0
var _edits_made := 0


func soak_every_class():
	var classes = Listing.classes().filter(ClassDB.can_instantiate)
	var settled_mb := 0.0
	while _calls < CALLS:
		# Nodes and themes take a thousand times as long as a query, so most calls go elsewhere.
		for type in classes:
			await _use(type, CALLS_PER_OBJECT)
		for repeat in LAYOUTS_PER_ROUND:
			await _use(_values.pick(GENERATORS), CALLS_PER_OBJECT)
			await _use("CityLayout", CALLS_PER_LAYOUT)
		await _use("CityRoadNetwork", CALLS_PER_LAYOUT)
		_edit_a_layout()
		_use_from_threads()
		if settled_mb == 0.0 and _calls > CALLS / 4.0:
			settled_mb = _resident_mb()
	var detail = (
		"%d calls on %d classes, %d of them from threads; %d layouts checked; %d edits made"
		% [_calls, classes.size(), _threaded_calls, _layouts_checked, _edits_made]
	)
	if OS.get_name() != "Linux":
		Protocol.send("note", detail)
		return
	var growth = _resident_mb() - settled_mb
	report_at_most("Memory growth after the first quarter", growth, MOST_GROWTH_MB, "MB", detail)


func _use(type, calls):
	Protocol.send("attempt", "setting up a " + type)
	var subject = _values.object(type)
	if subject is Node:
		add_child(subject)
	if type not in _actions:
		_actions[type] = Listing.actions(type)
	var actions = _actions[type]
	for step in calls if actions else 0:
		if type != "CityLayout" and _values.rng.randf() < 0.2:
			Protocol.send("attempt", "changing a " + type)
			_values.change_property(subject)
		_call(subject, _values.pick(actions))
	if subject is Node:
		Protocol.send("attempt", "frames of " + _summary(subject))
		await get_tree().process_frame
		await get_tree().process_frame
	for node in _values.nodes:
		if is_instance_valid(node):
			node.free()
	_values.nodes.clear()


func _edit_a_layout():
	var base = _values.pick(_values.layouts)
	var edit = base.edit()
	for step in CALLS_PER_LAYOUT:
		var call = Edits.next_call(_values, base)
		Protocol.send("attempt", "%s%s on %s" % [call[0], _summary(call[1]), _summary(base)])
		var outcome = edit.callv(call[0], call[1])
		_edits_made += int(outcome == OK)
		_calls += 1
	check_equal(Edits.broken(base, edit), "", "an edit broke a guarantee")
	_values.layouts.push_front(edit.commit())


func _call(subject, method):
	var arguments = method.args.map(_values.value)
	var call = "%s%s on %s" % [method.name, _summary(arguments), _summary(subject)]
	Protocol.send("attempt", call)
	var result = subject.callv(method.name, arguments)
	_calls += 1
	if method.name == "generate" and result == null:
		check(subject.get_settings_error() != "", "accepted settings were refused: " + call)
	if result is Node and result.get_parent() == null:
		_values.nodes.append(result)
	if result is CityLayout:
		if method.name.begins_with("generate"):
			_check_generated(subject, result, func(): return subject.callv(method.name, arguments))
		_values.layouts.push_front(result)
		_values.layouts = _values.layouts.slice(0, KEPT_LAYOUTS)


func _check_generated(generator, layout, again):
	_layouts_checked += 1
	check_equal(Guarantees.broken(generator, layout), "", "a guarantee is broken")
	generator.rng_seed = layout.get_seed()
	check_equal(again.call().get_hash(), layout.get_hash(), "the seed replays the layout")


## Several threads make the same calls on one generator and one layout, and must agree.
func _use_from_threads():
	Protocol.send("attempt", "setting up for threads")
	var generator = _values.object(_values.pick(GENERATORS))
	generator.rng_seed = _values.rng.randi()
	var layout = CityLayout.from_bytes(_values.pick(_values.layouts).to_bytes())
	var queries = _actions["CityLayout"].filter(_is_plain_query)
	var calls = [generator.generate, generator.generate_chunk.bind(Vector2i(-1, 2))]
	for index in CALLS_PER_OBJECT:
		var method = _values.pick(queries)
		calls.append(Callable(layout, method.name).bindv(method.args.map(_values.value)))
	Protocol.send("attempt", "from threads: %s, %s" % [_summary(generator), calls])
	var threads = range(THREADS).map(func(_index): return Thread.new())
	for thread in threads:
		thread.start(_answers.bind(calls))
	var answers = threads.map(func(thread): return thread.wait_to_finish())
	check_equal(answers.count(_answers(calls)), THREADS, "threads agree with the main thread")
	_threaded_calls += THREADS * calls.size()
	_calls += (THREADS + 1) * calls.size()


func _is_plain_query(method):
	return (method.args + [method["return"]]).all(func(info): return info.type != TYPE_OBJECT)


func _answers(calls):
	var answers = []
	for call in calls:
		var answer = call.call()
		answers.append(answer.get_hash() if answer is CityLayout else hash(var_to_bytes(answer)))
	return answers


## Enough to repeat a call: the properties that differ from their defaults.
func _summary(value):
	if value is Array:
		if value.size() > LONGEST_LIST:
			return "[%d entries]" % value.size()
		return "[%s]" % ", ".join(value.map(_summary))
	if value is CityLayout:
		return "CityLayout(%s at %s)" % [value.get_size(), value.get_origin()]
	if not (value is Object and value.get_class().begins_with("City")):
		return str(value).left(80)
	var changed = []
	for property in Listing.properties(value.get_class()):
		var now = value.get(property.name)
		var default = ClassDB.class_get_property_default_value(value.get_class(), property.name)
		if property.usage & PROPERTY_USAGE_STORAGE and str(now) != str(default):
			changed.append("%s=%s" % [property.name, _summary(now)])
	return "%s(%s)" % [value.get_class(), " ".join(changed)]


func _resident_mb():
	return status_bytes("VmRSS:") / 1e6 if OS.get_name() == "Linux" else NAN
