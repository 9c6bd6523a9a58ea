extends Node
## Base of the scripts made from the manual's samples.

## A sample's one check is that it runs without an error, a warning or a leak.
var check_count := 1
