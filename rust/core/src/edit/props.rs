//! New street furniture for the cells whose road has changed.

use super::draft::Draft;
use crate::generate::town::{self, TownSettings};
use crate::grid::{BitGrid, Point, Side, cells};
use crate::layout::Layout;
use crate::layout::town::{Building, Prop, PropKind, Town};

pub type Densities = [f32; PropKind::ALL.len()];

/// A prop depends on cells up to this far away.
const SIGHT: i32 = 2;

/// The densities that a generator asks for, and the roads that it counts as main streets.
pub struct Furnishing<'a> {
    pub densities: Densities,
    pub main_roads: &'a BitGrid,
}

impl Draft {
    /// Replaces the props on `cells` with street furniture. Without a `furnishing` it is like that of the layout.
    pub fn refurnish(&mut self, cells: &BitGrid, furnishing: Option<Furnishing>) {
        if self.town.is_none() || !cells.any() {
            return;
        }
        let window = cells::window(cells, SIGHT);
        let (corner, view) = (window.position(), self.view(window));
        let (densities, main_roads) = match furnishing {
            Some(Furnishing { densities, main_roads }) => (densities, main_roads.cropped(window)),
            None => (self.last_densities.unwrap_or_else(|| estimate(&self.base)), BitGrid::new(view.size())),
        };
        let buildings = self.buildings_in(window).into_iter().map(|it| Building { door: it.door - corner, ..it });
        self.note_change(cells::bounds(cells));
        let Some(changes) = &mut self.town else { return };
        let near = Town { buildings: buildings.collect(), parks: changes.own.parks.cropped(window), ..Town::default() };
        let fresh = town::street_furniture(densities, &view, main_roads, &near).into_iter();
        let mut props: Vec<_> = fresh.map(|prop| Prop { cell: prop.cell + corner, ..prop }).collect();
        props.retain(|prop| cells.get(prop.cell) && usize::from(prop.kind) < changes.own.prop_names.len());

        let is_at_entrance = |cell| {
            self.layers.is_on_wall_line(cell)
                || self.layers.landmarks().iter().any(|it| it.plot().front().contains(cell))
        };
        props.retain(|prop| !(prop.is_in_the_way() && is_at_entrance(prop.cell)));

        // A maze's manholes stay where they are, and a new one needs a tunnel beneath it.
        if let Some(maze) = self.layers.maze.as_mut().filter(|_| changes.own.prop_names.len() >= PropKind::ALL.len()) {
            let (kind, old) = (PropKind::Manhole as u8, cells::listed(cells.size(), maze.manholes.iter().copied()));
            let is_new = |cell: Point| !old.get(cell) && maze.sewer.as_ref().is_none_or(|sewer| sewer.get(cell));
            props.retain(|prop| prop.kind != kind || is_new(prop.cell));
            props.retain(|prop| prop.kind != PropKind::Crosswalk as u8 || !old.get(prop.cell));
            maze.manholes.extend(props.iter().filter(|prop| prop.kind == kind).map(|prop| prop.cell));
            props.extend(old.and(cells).cells().map(|cell| Prop { cell, kind, offset: [128; 2], facing: Side::North }));
        }
        changes.strip(cells);
        changes.own.props.append(&mut props);
    }
}

/// A layout does not record its settings, so this finds densities that give about as many props as it has, where
/// no road counts as a main street.
fn estimate(layout: &Layout) -> Densities {
    let props = layout.town.as_ref().map_or(&[][..], |town| &town.props);
    let up_to = |kind: usize| props.partition_point(|prop| usize::from(prop.kind) < kind);
    let count = |kind: PropKind| up_to(kind as usize + 1).saturating_sub(up_to(kind as usize)) as f32;
    let roads = &layout.roads;
    let places = |pattern: BitGrid| pattern.count().max(1) as f32;
    let run_ends =
        places(roads.map_around(|at| at.centre & !at.north)) + places(roads.map_around(|at| at.centre & !at.west));
    let (kerbs, junctions) = (2.0 * run_ends, places(roads.map_around(|at| at.centre & at.three_or_more_sides())));
    // The upper half of these densities equips side streets, and a junction has three or four arms.
    let at_junctions = |kind| if count(kind) > 0.0 { 0.5 + count(kind) / (7.0 * junctions) } else { 0.0 };
    let sidewalks = count(PropKind::Sidewalk) / kerbs;
    let usual = TownSettings::default().prop_densities;
    let densities = PropKind::ALL.map(|kind| match kind {
        // Bridges and barricades have kerbs but no sidewalk.
        PropKind::Sidewalk => {
            if sidewalks > 0.8 {
                1.0
            } else {
                sidewalks
            }
        }
        PropKind::Crosswalk | PropKind::TrafficLight => at_junctions(kind),
        PropKind::StreetLight => 2.0 * count(kind) / kerbs,
        PropKind::Bench => count(kind).min(usual[kind as usize]),
        PropKind::Manhole => count(kind) / roads.count().max(1) as f32,
        PropKind::Tree => 0.0,
    });
    densities.map(|density| density.min(1.0))
}
