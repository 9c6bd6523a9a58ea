//! Measures the cell that art was made for.

use super::bitmap::{Bitmap, Outline};
use super::names::{Hints, stated_tile_side};
use super::paving::Paving;
use super::top_view::TopView;
use super::{Candidate, Look, cheapest, median};
use std::collections::BTreeMap;

const USUAL_TILE_SIDES: [usize; 12] = [8, 12, 16, 24, 32, 40, 48, 64, 96, 100, 128, 256];
const MOST_TILES: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellShape {
    /// In pixels, or in metres along x and z.
    pub size: [f32; 2],
    pub isometric: bool,
    /// The pixels that an isometric sprite shows below the ground's surface.
    pub ground_depth: f32,
}

impl CellShape {
    pub fn square(side: f32) -> Self {
        Self { size: [side; 2], isometric: false, ground_depth: 0.0 }
    }
}

/// Goes by the roads, or else by the grounds, or else by all but the props.
pub(super) fn measure(candidates: &[Candidate], hints: &[Hints]) -> Option<CellShape> {
    let filters: [fn(&Hints) -> bool; 3] =
        [|it| it.road.and(it.mask).is_some(), |it| it.ground.is_some(), |it| it.prop.is_none() && !it.is_other_thing];
    filters.into_iter().find_map(|counts| {
        let looks = candidates.iter().zip(hints).filter(|(_, hints)| counts(hints)).map(|(it, _)| &it.look);
        let (mut widths, mut sprites) = (Vec::new(), Vec::new());
        for look in looks {
            match look {
                Look::Model(model) if model.width().is_normal() => widths.push(model.width()),
                Look::Sprite(bitmap) => sprites.extend(bitmap.outline().map(|outline| (bitmap.size(), outline))),
                _ => {}
            }
        }
        let in_millimetres = |width: f32| CellShape::square((width * 1000.0).round().max(1.0) / 1000.0);
        median(widths).map(in_millimetres).or_else(|| of_sprites(&sprites))
    })
}

fn of_sprites(sprites: &[([usize; 2], Outline)]) -> Option<CellShape> {
    // By area, since a sheet has more small things than ground.
    let mut areas = BTreeMap::new();
    sprites.iter().for_each(|([width, _], _)| *areas.entry(*width).or_insert(0.0) += (*width as f32).powi(2));
    let (usual, _) = cheapest(areas, |(_, area)| -area)?;
    let sprites = Vec::from_iter(sprites.iter().filter(|([width, _], _)| *width == usual));
    let blocks = Vec::from_iter(sprites.iter().filter(|(_, outline)| outline.diamond.is_some()));
    if blocks.len() * 2 <= sprites.len() {
        let height = median(sprites.iter().map(|([_, height], _)| *height as f32))?;
        return Some(CellShape { size: [usual as f32, height], ..CellShape::square(0.0) });
    }
    let ratio = median(blocks.iter().filter_map(|(_, outline)| outline.diamond))?;
    let ratio = if (ratio - 0.5).abs() < 0.06 { 0.5 } else { ratio };
    let drawn = median(blocks.iter().map(|(_, outline)| outline.width))?;
    let width = if blocks[0].1.is_soft { (drawn / 2.0).ceil() * 2.0 - 2.0 } else { drawn }.max(2.0);
    let below_middle = median(blocks.iter().map(|([_, height], outline)| *height as f32 - outline.shoulder))?;
    let ground_depth = Some((below_middle - drawn * ratio / 2.0).round()).filter(|&depth| depth > 2.0).unwrap_or(0.0);
    Some(CellShape { size: [width, (width * ratio).round()], isometric: true, ground_depth })
}

/// The side of the square tiles of a sheet: as its name states, or else the side that makes its roads fit.
/// `None` for a picture of one thing.
pub fn tile_side(name: &str, sheet: &Bitmap) -> Option<usize> {
    let [width, height] = sheet.size();
    let count = |side: usize| (width / side) * (height / side);
    let divides = |&side: &usize| side > 0 && width % side == 0 && height % side == 0 && count(side) > 1;
    let hints = Hints::read(name, "");
    if hints.road.and(hints.mask).is_some() && stated_tile_side(name).is_none() {
        return None;
    }
    let paved = |side: usize| {
        let tile = |at: usize| {
            let middle = [at % (width / side), at / (width / side)].map(|at| (at as f32 + 0.5) * side as f32);
            TopView::of_bitmap(sheet, middle, CellShape::square(side as f32))
        };
        let views = Vec::from_iter((0..count(side)).map(tile));
        Paving::find(&Vec::from_iter(views.iter().enumerate())).map(|paving| (side, paving.cost))
    };
    stated_tile_side(name).filter(|side| *side >= USUAL_TILE_SIDES[0] && divides(side)).or_else(|| {
        let sides = USUAL_TILE_SIDES.into_iter().filter(|side| divides(side) && count(*side) <= MOST_TILES);
        cheapest(sides.filter_map(paved), |(_, cost)| *cost).map(|(side, _)| side)
    })
}
