extends "test_case.gd"
## Base of the benchmarks. Each `func bench_*()` runs in a fresh process, on a release build.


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


func report_time_at_most(row: String, work: Callable, baseline: Callable, target: float) -> void:
	var ms := best_ms_of_both(work, baseline)
	report_at_most(row, ms[0] / ms[1], target, "× the time", "%.2f ms against %.2f ms" % ms)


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


func report_at_least(row: String, value: float, target: float, unit: String, detail := "") -> void:
	_report(row, value, "at least", target, unit, detail, value >= target)


func report_at_most(row: String, value: float, target: float, unit: String, detail := "") -> void:
	_report(row, value, "at most", target, unit, detail, value <= target)


## A figure that has no target.
func report(row: String, value: float, unit: String, detail := "") -> void:
	check_count += 1
	Protocol.send("note", "%s: %.2f %s  %s" % [row, value, unit, detail])


## A field of Linux's account of this process, such as "VmRSS:".
func status_bytes(field: String) -> int:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while not status.eof_reached():
		var line := status.get_line()
		if line.begins_with(field):
			return line.to_int() * 1024
	check(false, "/proc/self/status has no %s" % field)
	return 0


func _report(row, value, bound, target, unit, detail, met) -> void:
	report(row, value, unit, "(%s %s)  %s" % [bound, target, detail])
	check(met, "%s misses its target" % row)
