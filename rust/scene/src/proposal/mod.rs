//! Guesses what each tile, sprite and model of an art pack shows, from its name and from its look.

mod bitmap;
mod buildings;
mod cell;
mod grounds;
mod model;
mod names;
mod paving;
mod roads;
mod top_view;

pub use bitmap::Bitmap;
pub use buildings::ProposedStyle;
pub use cell::{CellShape, tile_side};
pub use model::{Model, Surface, Vertex};
pub use roads::turns_of;

use names::Hints;
use top_view::TopView;

/// One piece of art that a theme could use.
pub struct Candidate {
    /// Without a folder. Empty for a tile that has none.
    pub name: String,
    /// The name of its folder or sheet, which counts where its own name says nothing.
    pub group: String,
    pub look: Look,
}

pub enum Look {
    Sprite(Bitmap),
    /// `middle` is the pixel that lies on the middle of the cell.
    Tile {
        bitmap: Bitmap,
        middle: [f32; 2],
    },
    Model(Model),
    /// A TileSet's terrain, with this many tiles.
    Terrain {
        tile_count: usize,
    },
    /// Only the name is known.
    Unseen,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Road { name: &'static str, mask: u8 },
    Ground(String),
    Prop(&'static str),
    GroundFloor,
    UpperFloor,
    Roof,
}

#[derive(Debug, Default)]
pub struct Proposal {
    /// The cell that the art was made for, if it shows.
    pub cell: Option<CellShape>,
    /// What each candidate seems to be, whether it was chosen or not, and how poorly it would serve.
    pub guesses: Vec<Option<(Meaning, f32)>>,
    /// The roads, grounds and props to use, each with the index of its candidate.
    pub pieces: Vec<(usize, Meaning)>,
    pub styles: Vec<ProposedStyle>,
}

/// A candidate, and what its name and its look tell.
struct Clues<'a> {
    candidate: &'a Candidate,
    hints: Hints,
    /// Only of art that covers one cell and lies flat, or is named as a road.
    view: Option<TopView>,
}

/// The candidates are all 2D or all 3D. `known_cell` is that of a theme that has a TileSet or other art already.
pub fn propose(candidates: &[Candidate], known_cell: Option<CellShape>) -> Proposal {
    let hints: Vec<_> = candidates.iter().map(|it| Hints::read(&it.name, &it.group)).collect();
    let cell = known_cell.or_else(|| cell::measure(candidates, &hints));
    let clues = candidates.iter().zip(hints).map(|(candidate, hints)| {
        let view = cell.and_then(|cell| TopView::of(&candidate.look, cell, hints.road.is_some()));
        Clues { candidate, hints, view }
    });
    let clues: Vec<_> = clues.collect();
    let mut proposal = Proposal { cell, guesses: vec![None; clues.len()], ..Proposal::default() };
    let verge = roads::add(&clues, &mut proposal);
    grounds::add(&clues, verge, &mut proposal);
    add_props(&clues, &mut proposal);
    // Square pictures of buildings and props say nothing of the cell.
    let covers_cells = |(_, meaning): &(usize, Meaning)| !matches!(meaning, Meaning::Prop(_));
    let is_3d = candidates.iter().any(|it| matches!(it.look, Look::Model(_)));
    buildings::add(&clues, &mut proposal);
    proposal.cell = cell.filter(|cell| cell.isometric || is_3d || proposal.pieces.iter().any(covers_cells));
    proposal
}

fn add_props(clues: &[Clues], proposal: &mut Proposal) {
    for (index, clue) in clues.iter().enumerate() {
        if let (Some(name), None) = (clue.hints.prop, &proposal.guesses[index]) {
            proposal.guesses[index] = Some((Meaning::Prop(name), 0.0));
            proposal.pieces.push((index, Meaning::Prop(name)));
        }
    }
}

/// The first of the items that cost least.
fn cheapest<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    items.into_iter().map(|item| (cost(&item), item)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
