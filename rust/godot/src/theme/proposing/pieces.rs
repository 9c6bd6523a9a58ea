//! Makes the pieces and styles of a proposal, and adds those that a theme lacks.

use super::pack::Found;
use crate::theme::building_style::CityBuildingStyle;
use crate::theme::models;
use crate::theme::piece::{CityPiece, FIT_FILL, NO_TILE};
use city_generator_core::names::same_name;
use city_generator_scene::geometry::Space;
use city_generator_scene::proposal::{CellShape, Look, Meaning, Proposal, ProposedStyle, turns_of};
use city_generator_scene::theme::{BLOCK, STREET};
use godot::obj::NewGd;
use godot::prelude::*;

const ART: [&str; 9] = ["terrain", "terrain_set", "tile", "tile_source", "sprite", "texture", "item", "mesh", "scene"];
/// The front of a model is +Z.
const FACING_SOUTH: i64 = 3;

pub fn made<T: Inherits<Resource> + NewGd>(properties: &[(&str, Variant)]) -> Gd<T> {
    let mut resource = T::new_gd();
    properties.iter().for_each(|(name, value)| resource.upcast_mut::<Resource>().set(*name, value));
    resource
}

/// The entries of a list property, without the empty ones.
pub fn listed<T: Inherits<Resource>>(owner: &Gd<Resource>, list: &str) -> Vec<Gd<T>> {
    let entries = owner.get(list).try_to::<AnyArray>();
    entries.iter().flat_map(AnyArray::iter_shared).filter_map(|entry| entry.try_to().ok()).collect()
}

pub fn list_of(meaning: &Meaning) -> &'static str {
    match meaning {
        Meaning::Road { .. } => "roads",
        Meaning::Ground(_) => "grounds",
        Meaning::Prop(_) => "props",
        Meaning::GroundFloor => "ground_floors",
        Meaning::UpperFloor => "upper_floors",
        Meaning::Roof => "roofs",
    }
}

pub fn has_art_for(piece: &Gd<CityPiece>, space: Space) -> bool {
    let it = piece.bind();
    let has_own = match space {
        Space::TwoD => {
            it.terrain.get() != -1
                || it.tile.get() != NO_TILE
                || !it.sprite.get().is_empty()
                || it.texture.get().is_some()
        }
        Space::ThreeD => !it.item.get().is_empty() || it.mesh.get().is_some(),
    };
    has_own || it.scene.get().is_some_and(|scene| models::inspect(&scene).is_ok_and(|content| content.space == space))
}

/// A new piece with the art of a candidate, set up for what it shows.
pub fn piece(found: &Found, index: usize, meaning: Option<&Meaning>, cell: CellShape) -> Gd<CityPiece> {
    let candidate = &found.candidates[index];
    let mut properties = Vec::from(ART.map(|name| (name, found.pieces[index].get(name))));
    let mut set = |name, value: Variant| properties.push((name, value));
    match meaning {
        Some(Meaning::Road { name, mask }) => {
            set("name", name.to_variant());
            set("mask", mask.to_variant());
            set("rotates", true.to_variant());
        }
        Some(Meaning::Ground(name)) => set("name", name.to_variant()),
        Some(Meaning::Prop(name)) => set("name", name.to_variant()),
        Some(Meaning::Roof) => set("name", candidate.name.to_variant()),
        Some(Meaning::GroundFloor) if found.space == Space::TwoD && !cell.isometric => {
            set("fit", FIT_FILL.to_variant());
        }
        _ => {}
    }
    if found.space == Space::ThreeD && matches!(meaning, Some(Meaning::Prop(_) | Meaning::GroundFloor)) {
        set("facing", FACING_SOUTH.to_variant());
        set("rotates", true.to_variant());
    }
    if let (Look::Model(model), false) = (&candidate.look, matches!(meaning, Some(Meaning::Prop(_)))) {
        let (shift, scale) = model.fitting(cell.size[0]);
        let moved = Transform3D::IDENTITY.translated(Vector3::from_array(shift));
        set("transform", moved.scaled(Vector3::splat(scale)).to_variant());
    }
    made(&properties)
}

/// Each list is replaced rather than changed, so that whoever kept the old one can undo this.
pub fn add_missing(theme: &mut Gd<Resource>, found: &Found, proposal: &Proposal, cell: CellShape) {
    for (list, unnamed) in [("roads", STREET), ("grounds", BLOCK), ("props", "")] {
        let mut known = listed::<CityPiece>(theme, list);
        known.retain(|piece| has_art_for(piece, found.space));
        let is_missing = |new: &Gd<CityPiece>| !known.iter().any(|old| serves_as(&old.bind(), &new.bind(), unnamed));
        let proposed = proposal.pieces.iter().filter(|(_, meaning)| list_of(meaning) == list);
        let proposed = proposed.map(|(index, meaning)| piece(found, *index, Some(meaning), cell));
        append(theme, list, proposed.filter(is_missing).map(|piece| piece.to_variant()).collect());
    }
    let styles = listed::<Resource>(theme, "buildings");
    let known = Vec::from_iter(styles.iter().flat_map(|style| listed::<CityPiece>(style, "ground_floors")));
    let is_missing = |style: &&ProposedStyle| {
        let new = &found.pieces[style.ground_floor];
        !known.iter().any(|old| ART.iter().all(|&name| old.get(name) == new.get(name)))
    };
    append(theme, "buildings", proposal.styles.iter().filter(is_missing).map(|it| style(found, it, cell)).collect());
}

fn serves_as(old: &CityPiece, new: &CityPiece, unnamed: &str) -> bool {
    let name = old.name.get().to_string();
    let (old_mask, new_mask) = (old.mask.get() as u8, new.mask.get() as u8);
    let has_every_shape = old.terrain.get() != -1 || new.terrain.get() != -1 || new_mask == 0;
    same_name(if name.trim().is_empty() { unnamed } else { &name }, &new.name.get().to_string())
        && (has_every_shape || old_mask == new_mask || old.rotates.get() && turns_of(old_mask).contains(&new_mask))
}

fn style(found: &Found, style: &ProposedStyle, cell: CellShape) -> Variant {
    let part = |indices: &[usize], meaning: Meaning| {
        let pieces = indices.iter().map(|&index| piece(found, index, Some(&meaning), cell).to_variant());
        (list_of(&meaning), VarArray::from_iter(pieces).to_variant())
    };
    let types = PackedStringArray::from_iter(style.building_type.map(GString::from));
    let properties = [
        part(&[style.ground_floor], Meaning::GroundFloor),
        part(style.upper_floor.as_slice(), Meaning::UpperFloor),
        part(&style.roofs, Meaning::Roof),
        ("types", types.to_variant()),
    ];
    made::<CityBuildingStyle>(&properties).to_variant()
}

fn append(theme: &mut Gd<Resource>, list: &str, new: Vec<Variant>) {
    if !new.is_empty() {
        let old = listed::<Resource>(theme, list).into_iter().map(|entry| entry.to_variant());
        theme.set(list, &VarArray::from_iter(old.chain(new)).to_variant());
    }
}
