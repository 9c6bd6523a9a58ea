extends "test_case.gd"
## Base of the benchmarks. Each `func bench_*()` runs in a fresh process, on a release build.

## The second has ten times the cells of the first.
const GROWTH_SIDES = [1024, 3238]


## The shortest of several runs, which is the one least disturbed by other programs.
func best_ms(callable: Callable, runs := 9) -> float:
	var best := INF
	for run in runs:
		var start := Time.get_ticks_usec()
		# Held until the clock is read, so that freeing the result is not timed.
		var result = callable.call()
		best = minf(best, (Time.get_ticks_usec() - start) / 1000.0)
		result = null
	return best


## `best_ms` of each, measured in turns, so that a busy spell of the machine slows both.
func best_ms_of_both(first: Callable, second: Callable, turns := 7) -> Array[float]:
	var best: Array[float] = [INF, INF]
	for turn in turns:
		best[0] = minf(best[0], best_ms(first, 3))
		best[1] = minf(best[1], best_ms(second, 3))
	return best


func report_time_at_most(row: String, work: Callable, baseline: Callable, limit: float) -> void:
	var ms := best_ms_of_both(work, baseline)
	report_at_most(row, ms[0] / ms[1], limit, "× the time", "%.2f ms against %.2f ms" % ms)


## Time must follow the cells. Large buffers are fresh pages and small ones are not, so each size is
## compared with filling its own output, and that ratio has a limit. `ms_at` times the work for
## a side, and `fill` makes the buffers for a number of cells.
func report_growth(row: String, ms_at: Callable, fill: Callable) -> void:
	var work: Array[float] = [INF, INF]
	var filling: Array[float] = [INF, INF]
	for turn in 3:
		for index in 2:
			var side: int = GROWTH_SIDES[index]
			work[index] = minf(work[index], ms_at.call(side))
			filling[index] = minf(filling[index], best_ms(fill.bind(side * side)))
	var growth := (work[1] / filling[1]) / (work[0] / filling[0])
	var detail := "%.2f ms against %.2f ms, then %.2f ms against %.2f ms"
	detail %= [work[0], filling[0], work[1], filling[1]]
	report_at_most(row + " against its buffers, ten times the cells", growth, 2.4, "×", detail)


## A new byte for each cell, as the engine fills them.
func fill_bytes(cell_count: int) -> PackedByteArray:
	var cells := PackedByteArray()
	cells.resize(cell_count)
	cells.fill(1)
	return cells


## A layout's cells and its clusters, as the engine fills them.
func fill_cells_and_clusters(cell_count: int) -> Array:
	var clusters := PackedInt32Array()
	clusters.resize(cell_count)
	clusters.fill(1)
	return [fill_bytes(cell_count), clusters]


## How far the call raises the resident memory of the process. Call it before any other large work,
## since memory that was freed but kept by the allocator is reused unseen. Linux only.
func peak_bytes(callable: Callable) -> int:
	# Godot's own counters miss what Rust allocates, so this asks the kernel.
	var reset := FileAccess.open("/proc/self/clear_refs", FileAccess.WRITE)
	if reset == null:
		skip("peak memory is measured through Linux's /proc")
		return 0
	reset.store_string("5")
	reset.close()
	var before := status_bytes("VmRSS:")
	callable.call()
	return status_bytes("VmHWM:") - before


func report_at_least(row: String, value: float, limit: float, unit: String, detail := "") -> void:
	_report(row, value, "at least", limit, unit, detail, value >= limit)


func report_at_most(row: String, value: float, limit: float, unit: String, detail := "") -> void:
	_report(row, value, "at most", limit, unit, detail, value <= limit)


## A field of Linux's account of this process, such as "VmRSS:".
func status_bytes(field: String) -> int:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while not status.eof_reached():
		var line := status.get_line()
		if line.begins_with(field):
			return line.to_int() * 1024
	check(false, "/proc/self/status has no %s" % field)
	return 0


func _report(row, value, bound, limit, unit, detail, met) -> void:
	Protocol.send("note", "%s: %.2f %s  (%s %s)  %s" % [row, value, unit, bound, limit, detail])
	check(met, "%s is past its limit" % row)
