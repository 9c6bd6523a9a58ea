@tool
## The lines through which a test talks to `cargo xtask`, which reads them among the engine's log.


static func send(event: String, text := "") -> void:
	# On standard error, like the engine's errors, so that the two keep their order.
	printerr("@@%s %s" % [event, text.replace("\n", "\\n")])
