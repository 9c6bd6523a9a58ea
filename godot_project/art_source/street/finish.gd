extends RefCounted
## What the street theme's surfaces are made of. A model's colour carries its finish in its alpha.
##
## The theme is modelled in metres, for cells of ten metres.

## `patterns.gdshaderinc` has the same numbers. From SASH on, a finish fills one upright rectangle.
enum Kind {
	PLAIN,
	WALL,
	TILES,
	ASPHALT,
	SLABS,
	COBBLES,
	STONE,
	GRASS,
	LEAVES,
	SOIL,
	WATER,
	RIBS,
	HOUSE_PAINT,
	SHOP_PAINT,
	AWNING,
	LAMP,
	GLOW,
	THATCH,
	SASH,
	BALCONY,
	SHOP_GLASS,
	OFFICE_GLASS,
	WORKS_GLASS,
	SHOP_SIGN,
}

const Model := preload("res://art_source/model.gd")

const METRE: float = 0.1
## The height of a pavement, in metres.
const KERB: float = 0.12

## Only walls, tiles and the glass of offices take a building's tint.
const WALL: Color = Color(1, 1, 1, 1 + Kind.WALL)
const TILES: Color = Color(1, 1, 1, 1 + Kind.TILES)
const OFFICE_GLASS: Color = Color(0.55, 0.68, 0.78, 1 + Kind.OFFICE_GLASS)
const SASH: Color = Color(0.3, 0.38, 0.46, 1 + Kind.SASH)
const BALCONY: Color = Color(0.3, 0.38, 0.46, 1 + Kind.BALCONY)
const SHOP_GLASS: Color = Color(0.34, 0.42, 0.48, 1 + Kind.SHOP_GLASS)
const WORKS_GLASS: Color = Color(0.3, 0.38, 0.46, 1 + Kind.WORKS_GLASS)
const SHOP_SIGN: Color = Color(0.5, 0.2, 0.18, 1 + Kind.SHOP_SIGN)
const SHOP_PAINT: Color = Color(0.5, 0.2, 0.18, 1 + Kind.SHOP_PAINT)
const AWNING: Color = Color(0.8, 0.4, 0.35, 1 + Kind.AWNING)
const HOUSE_PAINT: Color = Color(0.3, 0.45, 0.4, 1 + Kind.HOUSE_PAINT)
const ASPHALT: Color = Color(0.31, 0.315, 0.335, 1 + Kind.ASPHALT)
const MARKING: Color = Color(0.86, 0.85, 0.8, 1 + Kind.ASPHALT)
const YELLOW_LINE: Color = Color(0.88, 0.7, 0.25, 1 + Kind.ASPHALT)
const SLABS: Color = Color(0.66, 0.63, 0.58, 1 + Kind.SLABS)
const KERBSTONE: Color = Color(0.74, 0.73, 0.7, 1 + Kind.SOIL)
const COBBLES: Color = Color(0.62, 0.53, 0.45, 1 + Kind.COBBLES)
const SANDSTONE: Color = Color(0.78, 0.71, 0.59, 1 + Kind.STONE)
const GRANITE: Color = Color(0.45, 0.44, 0.44, 1 + Kind.STONE)
const CONCRETE: Color = Color(0.6, 0.59, 0.56, 1 + Kind.SOIL)
const GRASS: Color = Color(0.39, 0.52, 0.22, 1 + Kind.GRASS)
const LEAVES: Color = Color(0.33, 0.5, 0.19, 1 + Kind.LEAVES)
const HEDGE: Color = Color(0.24, 0.4, 0.18, 1 + Kind.LEAVES)
const BARK: Color = Color(0.36, 0.27, 0.2, 1 + Kind.SOIL)
const GRAVEL: Color = Color(0.75, 0.66, 0.5, 1 + Kind.SOIL)
const WATER: Color = Color(0.13, 0.34, 0.42, 1 + Kind.WATER)
const LAMP: Color = Color(0.95, 0.92, 0.82, 1 + Kind.LAMP)
const TRIM: Color = Color(0.8, 0.77, 0.7)
const IRON: Color = Color(0.14, 0.17, 0.18)
const STEEL: Color = Color(0.56, 0.59, 0.61)
const WOOD: Color = Color(0.58, 0.39, 0.22)


static func of(color: Color, kind: Kind) -> Color:
	return Color(color, 1 + kind)


static func kind_of(color: Color) -> Kind:
	return (roundi(color.a) - 1) as Kind


static func in_cells(model: Model) -> Model:
	return model.moved(Model.at(Vector3.ZERO, METRE))


static func scaled(model: Model, scale: Vector3) -> Model:
	return model.moved(Transform3D(Basis.from_scale(scale), Vector3.ZERO))


## A copy with each colour passed through `change`.
static func recolored(model: Model, change: Callable) -> Model:
	var copy: Model = Model.new().add(model)
	for index: int in copy.colors.size():
		copy.colors[index] = change.call(copy.colors[index])
	return copy


## A copy whose walls and tiles have the colours that a building's tints would give them.
static func painted(model: Model, walls: Color, tiles: Color) -> Model:
	var tints: Dictionary = {Kind.WALL: walls, Kind.TILES: tiles}
	return recolored(
		model, func(color: Color) -> Color: return color * tints.get(kind_of(color), Color.WHITE)
	)


## A box that has a bottom too, for what is seen from below.
static func block(foot: Vector3, size: Vector3, color: Color) -> Model:
	var bottom: Model = Model.new().patch(Vector2.ZERO, Vector2(size.x, size.z), color)
	var flipped: Transform3D = Transform3D(Basis(Vector3.RIGHT, PI), foot)
	return Model.new().box(foot, size, color).add(bottom, flipped)
