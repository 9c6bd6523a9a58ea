//! The layout at any place of a world, whether or not it is loaded. Any thread may ask.

use crate::error::{Error, Result};
use crate::generate::country::Country;
use crate::generate::design::{Design, Extent};
use crate::grid::{Point, Rect, Size};
use crate::layout::Layout;
use crate::lru::Lru;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The generated chunks that a world remembers have about this many cells together.
const CELLS_REMEMBERED: usize = 1 << 18;
const FEWEST_REMEMBERED: usize = 4;

pub enum World {
    Finite(Arc<Layout>),
    Endless(Box<Endless>),
}

pub struct Endless {
    pub design: Design,
    pub seed: i64,
    pub kept: KeptChunks,
    generated: Lru<Arc<Layout>>,
}

/// The chunks that a game has edited. Clones share them, so they outlive a change of the generator.
#[derive(Clone, Default)]
pub struct KeptChunks(Arc<Mutex<ChunksByRow>>);

type ChunksByRow = BTreeMap<(i32, i32), Arc<Layout>>;

impl World {
    /// Fails if the design has no endless meaning.
    pub fn endless(design: Design, seed: i64, kept: KeptChunks) -> Result<Self> {
        design.check_endless()?;
        let generated = Lru::new((CELLS_REMEMBERED / design.size().area()).max(FEWEST_REMEMBERED));
        Ok(Self::Endless(Endless { design, seed, kept, generated }.into()))
    }

    pub fn as_endless(&self) -> Option<&Endless> {
        if let Self::Endless(endless) = self { Some(endless) } else { None }
    }

    /// Of a finite map, its size.
    pub fn chunk_size(&self) -> Size {
        match self {
            Self::Finite(layout) => layout.size(),
            Self::Endless(endless) => endless.design.size(),
        }
    }

    pub fn has_hills(&self) -> bool {
        match self {
            Self::Finite(layout) => layout.heights().is_some(),
            Self::Endless(endless) => endless.design.hills.is_some(),
        }
    }

    /// The coordinates of the chunk that holds a world cell. A finite map is one chunk, at (0, 0), for every cell.
    pub fn coords_of(&self, cell: Point) -> Point {
        self.as_endless().map_or(Point::ZERO, |endless| endless.design.size().chunk_of(cell))
    }

    /// `None` unless it is a country.
    pub(super) fn country(&self) -> Result<Option<Arc<Country>>> {
        self.as_endless().and_then(|it| Some(it.design.country()?.country(it.seed))).transpose()
    }

    /// Fails beyond the end of the world.
    pub fn chunk(&self, coords: Point) -> Result<Arc<Layout>> {
        match self {
            Self::Finite(layout) => Ok(Arc::clone(layout)),
            Self::Endless(endless) => endless.chunk(coords),
        }
    }

    pub fn layout_at(&self, cell: Point) -> Result<Arc<Layout>> {
        self.chunk(self.coords_of(cell))
    }

    /// The coordinates of the chunk that `layout` can stand for. Fails if it belongs to another world.
    pub fn coords_for(&self, layout: &Layout) -> Result<Point> {
        self.as_endless()
            .ok_or_else(|| Error::new("a finite map has no chunks. Use show_layout()."))?
            .coords_for(layout)
    }
}

impl Endless {
    /// The kept chunk if it fits this world, and else the generator's.
    pub fn chunk(&self, coords: Point) -> Result<Arc<Layout>> {
        let generated = self.generated(coords)?;
        let kept = self.kept.get(coords).filter(|kept| kept.seed == self.seed && kept.has_seams_of(&generated));
        // A chunk that was loaded from bytes has no street names of its own.
        kept.iter().zip(&self.design.wording).for_each(|(kept, wording)| kept.set_wording(Arc::clone(wording)));
        Ok(kept.unwrap_or(generated))
    }

    /// Whether neither a step nor a kept edit has a part in a chunk.
    pub(super) fn is_as_generated(&self, coords: Point) -> bool {
        self.design.steps.is_empty() && self.kept.get(coords).is_none()
    }

    /// A chunk with the right roads and landmarks, but perhaps without buildings and hills.
    pub(super) fn sketch(&self, coords: Point) -> Result<Arc<Layout>> {
        if self.is_as_generated(coords) {
            self.design.sketch(self.seed, coords, false).map(Arc::new)
        } else {
            self.chunk(coords)
        }
    }

    /// A chunk as it looks from far away: without buildings and steps, and on rough hills.
    pub fn far_view(&self, coords: Point) -> Result<Arc<Layout>> {
        if self.kept.get(coords).is_none() {
            self.design.sketch(self.seed, coords, true).map(Arc::new)
        } else {
            self.chunk(coords)
        }
    }

    /// Row by row.
    pub fn chunks_under(&self, area: Rect) -> impl Iterator<Item = Point> + use<> {
        let (size, last) = (self.design.size(), Point::new(area.right() - 1, area.bottom() - 1));
        let chunks = Rect::spanning(size.chunk_of(area.position()), size.chunk_of(last) + Point::new(1, 1));
        if area.is_empty() { Rect::default() } else { chunks }.cells()
    }

    fn coords_for(&self, layout: &Layout) -> Result<Point> {
        let (Size { width, height }, Point { x, y }, chunk) = (layout.size(), layout.origin, self.design.size());
        let coords = chunk.chunk_of(layout.origin);
        let problem = if layout.size() != chunk || x % width != 0 || y % height != 0 {
            format!(
                "the layout is no chunk of this map: it has {width}×{height} cells and begins at ({x}, {y}), but the \
                 generator's chunks have {}×{}. Edit one from get_chunk_at().",
                chunk.width, chunk.height
            )
        } else if layout.seed != self.seed {
            format!(
                "the chunk was made with seed {}, but this map shows seed {}, so their roads would not meet. Set the \
                 generator's rng_seed to the chunk's first.",
                layout.seed, self.seed
            )
        } else if !layout.has_seams_of(&*self.generated(coords)?) {
            "the chunk was made with other settings, so the roads or the hills at its edge would not meet its \
             neighbours'. Give the generator the settings that made the chunk first."
                .into()
        } else {
            return Ok(coords);
        };
        Err(Error::new(problem))
    }

    fn generated(&self, coords: Point) -> Result<Arc<Layout>> {
        let origin = self.design.size().chunk_origin(coords)?;
        let generate = || Ok(Arc::new(self.design.generate(self.seed, Extent::Chunk(coords))?.layout));
        self.generated.try_find(|it| it.origin == origin, generate).map(|found| Arc::clone(&*found))
    }
}

impl KeptChunks {
    pub fn get(&self, coords: Point) -> Option<Arc<Layout>> {
        self.lock().get(&(coords.y, coords.x)).cloned()
    }

    /// Row by row.
    pub fn all(&self) -> Vec<Arc<Layout>> {
        self.lock().values().cloned().collect()
    }

    pub fn keep(&self, coords: Point, layout: Arc<Layout>) {
        self.lock().insert((coords.y, coords.x), layout);
    }

    /// False if there was none.
    pub fn forget(&self, coords: Point) -> bool {
        self.lock().remove(&(coords.y, coords.x)).is_some()
    }

    fn lock(&self) -> MutexGuard<'_, ChunksByRow> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
