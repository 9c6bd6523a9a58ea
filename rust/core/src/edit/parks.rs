//! Keeps open parks open, with paths that fit their new shape.

use super::draft::Draft;
use crate::generate::parks::{PARK_GATE, PARK_PATH, open_parks};
use crate::grid::{BitGrid, Point, Regions, cells};
use crate::layout::town::{Building, Prop, Town};

/// How far a park behind yards looks for a way to a street.
const LONGEST_WAY: i32 = 16;

impl Draft {
    /// Lays out again the open parks that touch `changed`, and with `opens_all` the closed ones too. Only the
    /// `changeable` cells open or close.
    pub fn reopen_parks(&mut self, changed: &BitGrid, changeable: &BitGrid, locked: &BitGrid, opens_all: bool) {
        let Some(lawns) = self.lawns_beside(changed, opens_all) else { return };
        let (size, window) = (self.size(), cells::window(&lawns, LONGEST_WAY));
        let back = Point::ZERO - window.position();
        let local = |it: Building| Building { rect: cells::moved(it.rect, back), ..it };
        let buildings = self.buildings_in(window).into_iter().map(local).collect();
        let mut view = self.view(window);
        let Some(town) = &mut self.town else { return };
        view.blocks = view.blocks.and(&changeable.or(&lawns).or(&self.layers.passable).cropped(window));
        // All that matters of a maze here is that there is one.
        view.maze = self.layers.maze.clone();
        let (parks, prop_names) = (lawns.cropped(window), town.own.prop_names.clone());
        view.town = Some(Town { parks, buildings, prop_names, ..Town::default() });
        open_parks(&mut view);
        let Some(opened) = view.town else { return };

        let in_map = |cells: &BitGrid| cells.cropped(cells::moved(size.rect(), back));
        let parks = in_map(&opened.parks);
        let touched = lawns.or(&parks).without(locked);
        let flipped = touched.and(changeable);
        self.layers.passable = cells::blend(&self.layers.passable, &in_map(&view.passable), &flipped);
        town.own.parks = cells::blend(&town.own.parks, &parks, &flipped);
        town.own.prop_names = opened.prop_names;
        let kinds = [PARK_PATH, PARK_GATE].map(|name| town.own.prop_names.iter().position(|known| known == name));
        let paths = opened.props.into_iter().map(|prop| Prop { cell: prop.cell - back, ..prop });
        let paths: Vec<_> =
            paths.filter(|prop| touched.get(prop.cell) && self.layers.passable.get(prop.cell)).collect();
        let old_paths = town.props().filter(|prop| kinds.contains(&Some(prop.kind.into())));
        let cleared = cells::listed(size, old_paths.chain(&paths).map(|prop| prop.cell)).and(&touched);
        town.strip(&cleared);
        let gates = paths.iter().filter(|prop| kinds[1] == Some(prop.kind.into()));
        town.clear_benches(&cells::listed(size, gates.map(|gate| gate.cell.step(gate.facing))).without(locked));
        town.own.props.extend(paths);
        self.note_change(cells::window(&touched, 1));
    }

    /// The whole parks that touch `changed`. `None` if there are none.
    fn lawns_beside(&self, changed: &BitGrid, closed_too: bool) -> Option<BitGrid> {
        let town = &self.town.as_ref()?.own;
        let has_open_parks = closed_too || town.prop_names.iter().any(|name| name == PARK_PATH);
        let near = has_open_parks.then(|| changed.grown().and(&town.parks)).filter(BitGrid::any)?;
        let parks = Regions::new(&town.parks);
        let having = |cells: &BitGrid| {
            let mut has = vec![false; parks.count() as usize];
            cells.cells().filter_map(|cell| parks.at(cell)).for_each(|park| has[park as usize] = true);
            has
        };
        let (is_near, is_open) = (having(&near), having(&town.parks.and(&self.layers.passable)));
        Some(parks.select(|park| is_near[park as usize] && (closed_too || is_open[park as usize]))).filter(BitGrid::any)
    }
}
