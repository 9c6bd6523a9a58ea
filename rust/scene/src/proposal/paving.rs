//! Finds the roads among pictures without names. The road's colour is the one that makes the most shapes.

use super::bitmap::{Color, distance};
use super::grounds::name_of_color;
use super::names::{BEND, CROSSROADS, DEAD_END, STRAIGHT, T_JUNCTION};
use super::top_view::{SIDE, TopView, edge};
use super::{cheapest, median, turns_of};

/// Colours this near count as one.
const ALIKE: f32 = 0.09;
const COLORS_TRIED: usize = 6;
/// A round bend differs from a square one by about this share of the cell.
const MOST_MISFIT: f32 = 0.3;
const FEWEST_SHAPES: usize = 3;

pub struct Paving {
    /// The index of each picture of a road, its mask, and how far it is from the plainest such road.
    pub roads: Vec<(usize, u8, f32)>,
    /// The colour beside the road.
    pub verge: Color,
    /// Lower for a more convincing set.
    pub cost: f32,
}

impl Paving {
    pub fn find(views: &[(usize, &TopView)]) -> Option<Self> {
        let beside_centre_line = |view: &TopView, side| edge(side).nth(SIDE * 3 / 8).map(|at| view.colors[at]);
        let exits = views.iter().flat_map(|(_, view)| (0..4).filter_map(|side| beside_centre_line(view, side)));
        let colors = commonest(exits.filter(|&color| color[3] > 0.9 && name_of_color(color) != Some("water")));
        cheapest(colors.into_iter().take(COLORS_TRIED).filter_map(|color| Self::with(views, color)), |it| it.cost)
    }

    fn with(views: &[(usize, &TopView)], color: Color) -> Option<Self> {
        let is_road = |view: &TopView, at: usize| distance(view.colors[at], color) < ALIKE;
        let (mut shaped, mut widths, mut verges) = (Vec::new(), Vec::new(), Vec::new());
        for &(index, view) in views {
            let edges = [0, 1, 2, 3].map(|side| Vec::from_iter(edge(side).map(|at| is_road(view, at))));
            let Some(mask) = mask_of(&edges) else { continue };
            for (side, paved) in edges.iter().enumerate().filter(|(side, _)| mask <= 15 && mask >> side & 1 == 1) {
                let ends = paved.iter().position(|&it| it).zip(paved.iter().rposition(|&it| it));
                widths.extend(ends.map(|(first, last)| (last + 1 - first) as f32));
                verges.extend(edge(side).last().map(|at| view.colors[at]));
            }
            shaped.push((index, view, mask));
        }
        let (width, verge) = (median(widths)?, *commonest(verges).first()?);
        let margin = (SIDE - width as usize) / 2;
        let measure = |(index, view, mask): (usize, &TopView, u8)| {
            let wrong = (0..SIDE * SIDE).filter(|&at| is_road(view, at) != is_paved(mask, margin, at)).count();
            let rim = (0..4).flat_map(edge).filter(|&at| !is_paved(mask, margin, at));
            let strange = rim.filter(|&at| distance(view.colors[at], verge) >= ALIKE).count();
            let misfit = wrong as f32 / (SIDE * SIDE) as f32;
            // A lowered kerb or a drain shows only as a shade.
            let beside = (0..SIDE * SIDE).filter(|&at| !is_paved(mask, margin, at));
            let shades =
                beside.map(|at| distance(view.colors[at], verge).min(ALIKE)).sum::<f32>() / (SIDE * SIDE) as f32;
            (misfit < MOST_MISFIT)
                .then(|| (index, mask, misfit + shades + strange as f32 / (16 * SIDE) as f32 + view.rise))
        };
        let roads = Vec::from_iter(shaped.into_iter().filter_map(measure));
        let best_of = |shape| roads.iter().filter(|it| turns_of(shape).contains(&it.1)).map(|it| it.2).reduce(f32::min);
        let misfits =
            Vec::from_iter([DEAD_END, STRAIGHT, BEND, T_JUNCTION, CROSSROADS].into_iter().filter_map(best_of));
        // Roads are grey more often than hedges and canals are.
        let tint = color[0].max(color[1]).max(color[2]) - color[0].min(color[1]).min(color[2]);
        let cost = misfits.iter().map(|misfit| misfit - 1.0).sum::<f32>() + 2.0 * tint;
        (misfits.len() >= FEWEST_SHAPES).then_some(Self { roads, verge, cost })
    }
}

/// `None` if no road leaves the cell, or one leaves it beside the middle of a side.
fn mask_of(edges: &[Vec<bool>; 4]) -> Option<u8> {
    let mut mask = 0;
    for (side, paved) in edges.iter().enumerate() {
        match paved[paved.len() / 2 - 4..][..8].iter().filter(|&&it| it).count() {
            0 if paved.iter().filter(|&&it| it).count() < paved.len() / 4 => {}
            4.. => mask |= 1 << side,
            _ => return None,
        }
    }
    let has_corner = |side: &usize| {
        let sides = 1 << side | 1 << ((side + 1) % 4);
        mask & sides == sides && edges[*side].last() == Some(&true)
    };
    Some((0..4).filter(has_corner).fold(mask, |mask, side| mask | 16 << side)).filter(|&mask| mask != 0)
}

/// Whether the plainest road of `mask`, with verges `margin` wide, covers a point of a view.
fn is_paved(mask: u8, margin: usize, at: usize) -> bool {
    const BITS: [[u8; 3]; 3] = [[128, 1, 16], [8, u8::MAX, 2], [64, 4, 32]];
    let third = |along: usize| usize::from(along >= margin) + usize::from(along >= SIDE - margin);
    mask & BITS[third(at / SIDE)][third(at % SIDE)] != 0
}

/// One colour for each group of alike ones, the largest group first.
fn commonest(colors: impl IntoIterator<Item = Color>) -> Vec<Color> {
    let mut groups: Vec<(Color, usize)> = Vec::new();
    for color in colors {
        match groups.iter_mut().find(|(known, _)| distance(*known, color) < ALIKE / 2.0) {
            Some((_, count)) => *count += 1,
            None => groups.push((color, 1)),
        }
    }
    groups.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    groups.into_iter().map(|(color, _)| color).collect()
}
