extends CharacterBody2D
## A player for the map that is its parent. WASD or the arrows walk.

const Keys := preload("first_person.gd")

@export var cells_per_second: float = 3.0

## Turn this off if `stick` has the arrow keys in it already.
var reads_arrows: bool = true
## Where to walk. It is added to the keys.
var stick: Vector2 = Vector2.ZERO

## In pixels.
var _cell_size: float

@onready var _map: CityMap2D = get_parent()


func _ready() -> void:
	_map.add_target(self)
	_cell_size = _map.cell_to_world(Vector2i.ZERO).distance_to(_map.cell_to_world(Vector2i.RIGHT))
	$Camera2D.zoom = Vector2.ONE * 64.0 / _cell_size
	# With a random seed, the game has other streets than the editor had.
	var road: Vector2i = _map.get_city_world().get_nearest_road(_map.world_to_cell(global_position))
	if road != Vector2i.MAX:
		global_position = _map.cell_to_world(road)


func _physics_process(_delta: float) -> void:
	var wish: Vector2 = stick + (Keys.arrow_keys() if reads_arrows else Vector2.ZERO)
	velocity = wish.limit_length() * cells_per_second * _cell_size
	move_and_slide()


func _draw() -> void:
	draw_circle(Vector2.ZERO, _cell_size * 0.16, Color.WHITE)
	draw_circle(Vector2.ZERO, _cell_size * 0.12, Color.CRIMSON)
