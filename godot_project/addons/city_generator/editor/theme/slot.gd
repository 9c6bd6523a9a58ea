@tool
extends RefCounted
## One place for art in a theme, such as the bend of a street or the roof of a style.

const Art := preload("art.gd")
const ANY_MASK: int = -1
const NO_STYLE: int = -1

var title: String
## The property that holds its pieces, of the theme or of the style.
var list: StringName
## The name that its pieces have. Empty for a part of a building.
var name: String
var mask: int = ANY_MASK
## Whether each direction of a shape is a slot of its own, because the art cannot be turned.
var is_isometric: bool = false
## The index in `buildings`, which is one past the end for a new style.
var style: int = NO_STYLE
## For a new style: the building type that it is for, if any.
var type: String
## What the city shows while it is empty.
var stand_in: String
## The tiles of a terrain are listed one by one, where a shape is asked for.
var pieces: Array = []
## While it has no pieces: the isometric piece whose mirror image serves, or null.
var mirrored: CityPiece
## Which of the pieces its card shows.
var shown: int = 0


## The same for the same place, whatever it holds.
func id() -> String:
	return "%s/%s%s/%d/%d" % [list, name, type, mask, style]


func shown_piece() -> CityPiece:
	return pieces[shown % pieces.size()] if pieces else null


func is_empty() -> bool:
	return pieces.is_empty() and mirrored == null


static func name_in(piece_list: StringName, piece: CityPiece) -> String:
	var own: String = piece.name.strip_edges().to_lower()
	return own if own else {&"roads": "street", &"grounds": "block"}.get(piece_list, "")


func has_name_of(piece: CityPiece) -> bool:
	return style != NO_STYLE or name_in(list, piece) == name


func has_shape_of(piece: CityPiece) -> bool:
	if mask == ANY_MASK or piece.mask == mask:
		return true
	return not is_isometric and Art.turns_between(piece.mask, mask) != -1


func takes(piece: CityPiece) -> bool:
	return has_name_of(piece) and has_shape_of(piece)


## Whether it holds what stands beside a street and has a front.
func has_front() -> bool:
	return list not in [&"roads", &"grounds"]


func can_turn() -> bool:
	var piece: CityPiece = shown_piece()
	if piece == null or piece.terrain != -1:
		return false
	return has_front() or Art.turned(piece.mask, 1) != piece.mask


## The quarter turns that bring the shown piece in line with the marks on its card.
func turns() -> int:
	var piece: CityPiece = shown_piece()
	if piece == null or is_isometric:
		return 0
	if mask != ANY_MASK:
		return Art.turns_between(piece.mask, mask)
	return posmod(CityPiece.FACING_SOUTH - piece.facing, 4) if piece.facing > 0 else 0


## The mask of the sides that its card marks: where the road leaves, or the front.
func marks() -> int:
	var piece: CityPiece = shown_piece()
	if mask != ANY_MASK or piece == null:
		return maxi(mask, 0)
	if has_front():
		return Art.turned(1 << piece.facing - 1, turns()) if piece.facing > 0 else 0
	return piece.mask if list == &"roads" else 0
