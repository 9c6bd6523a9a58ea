//! A layout as text, one character a cell.

use crate::grid::Point;
use crate::layout::terrain::TerrainKind;
use crate::layout::{Cell, Layers};

impl Layers {
    /// Roads are `#`, barricades `X`, blocks `.`, and terrain and landmarks their own glyphs.
    /// Rows are separated by newlines, with none after the last.
    pub fn to_text(&self) -> String {
        let size = self.size();
        let mut glyphs: Vec<char> = size.rect().cells().map(|cell| self.glyph_at(cell)).collect();
        for landmark in self.route.iter().flat_map(|route| &route.landmarks) {
            landmark.rect.intersection(size.rect()).cells().for_each(|cell| glyphs[size.index(cell)] = landmark.glyph);
        }
        let rows: Vec<String> = glyphs.chunks(size.width.max(1) as usize).map(String::from_iter).collect();
        rows.join("\n")
    }

    fn glyph_at(&self, cell: Point) -> char {
        match self.cell(cell) {
            Cell::Road if self.passable.get(cell) => '#',
            Cell::Road => 'X',
            Cell::Block => '.',
            Cell::Terrain => self.terrain_at(cell).map_or('~', |kind| kind.glyph),
        }
    }

    /// The terrain at or beneath a cell.
    pub fn terrain_at(&self, cell: Point) -> Option<&TerrainKind> {
        let terrain = self.terrain.as_ref().filter(|_| self.size().contains(cell))?;
        terrain.kinds.get(usize::from(terrain.cells[self.size().index(cell)]))
    }
}
