//! A finite map on show: which part of it is drawn, and generating it in the background.

use super::piece::{Look, Piece};
use crate::jobs::Worker;
use city_generator_core::{Error, Layout, Recipe, Rect, Result, Size};
use std::sync::mpsc::{self, Receiver, TryRecvError};

/// The side of the largest square that is drawn. A tile takes the engine some 350 bytes.
pub const MOST_DRAWN: i32 = 1024;

/// The same in the editor, where the map is drawn again at every move of a slider.
pub const MOST_PREVIEWED: i32 = 256;

/// The editor generates maps of more cells than this in the background.
pub const MOST_GENERATED_AT_ONCE: usize = 128 * 128;

/// The cells of a map that `region` asks for.
pub fn asked_part(size: Size, region: Rect) -> Result<Rect> {
    let Rect { x, y, width, height } = region;
    let part = if width == 0 || height == 0 { size.rect() } else { region.intersection(size.rect()) };
    if part.is_empty() {
        return Err(Error::new(format!(
            "region is {width}×{height} cells at ({x}, {y}), which misses the map of {}×{}. Move it, or make it empty.",
            size.width, size.height
        )));
    }
    Ok(part)
}

/// As much of `part` as has no more cells than a square of `side`. The corner stays, so a map that grows
/// under a slider does not leave the view.
pub fn limited_part(part: Rect, side: i32) -> Rect {
    let width = part.width.min(side * side / part.height.min(side));
    let height = part.height.min(side * side / width);
    Rect { width, height, ..part }
}

/// What a layout is generated from.
#[derive(Clone, PartialEq)]
pub struct Request {
    pub recipe: Recipe,
    pub seed: i64,
}

/// A layout that is being generated and planned in the background.
pub struct Pending {
    pub request: Request,
    pub look: Look,
    pub part: Rect,
    result: Receiver<Result<(Layout, Piece)>>,
}

impl Pending {
    pub fn start(worker: &Worker, request: Request, look: Look, part: Rect) -> Self {
        let (sender, result) = mpsc::channel();
        let (Request { recipe, seed }, planner) = (request.clone(), look.planner());
        worker.submit(move || {
            let planned = recipe.generate(seed).map(|layout| (planner.plan(&layout, part, 1), layout));
            // Nobody listens if the map was freed meanwhile.
            let _ = sender.send(planned.map(|(piece, layout)| (layout, piece)));
        });
        Self { request, look, part, result }
    }

    pub fn poll(&self) -> Option<Result<(Layout, Piece)>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Error::new("generating stopped early. See the log."))),
        }
    }
}
