//! Forests, lakes and mountains: what they swallow, their terrain, and the ways through them.

use super::graph::StreetGraph;
use super::settings::MazeSettings;
use super::{cells_of, outline, patches};
use crate::grid::rng::Stream;
use crate::grid::{BitGrid, Point, Regions};
use crate::layout::terrain::{NO_TERRAIN, TerrainKind, TerrainLayer};
use crate::layout::{Crossing, Layers};
use crate::names::same_name;

pub struct Features {
    /// The chosen lots and the road between them.
    pub area: BitGrid,
    /// For each street, whether it lies in the area.
    pub swallows_street: Vec<bool>,
    swallows_junction: Vec<bool>,
    lot_side: i32,
}

impl Features {
    /// No feature swallows a cell of `kept`.
    pub fn choose(
        settings: &MazeSettings,
        layers: &Layers,
        graph: &StreetGraph,
        kept: &BitGrid,
        stream: &mut Stream,
    ) -> Self {
        let ratio = if terrain_has_room(settings, layers) { settings.feature_ratio } else { 0.0 };
        let (lots, lot_side) = patches::choose_lots(layers, ratio, stream);
        let mut area = lots.clone();
        let mut swallows_street = vec![false; graph.streets.len()];
        let mut swallows_junction = vec![false; graph.junction_count()];
        for (index, street) in graph.streets.iter().enumerate() {
            if street.flanks(0).iter().all(|&cell| lots.get(cell)) && kept.count_in(street.rect) == 0 {
                swallows_street[index] = true;
                area.fill(street.rect, true);
                for junction in graph.ends[index].map(|junction| junction as usize) {
                    swallows_junction[junction] = true;
                }
            }
        }
        for (junction, swallowed) in swallows_junction.iter_mut().enumerate().filter(|(_, swallowed)| **swallowed) {
            *swallowed = graph.exits(junction).iter().all(|exit| swallows_street[exit.street as usize]);
        }
        for junction in graph.junctions.cells().and(kept).cells().filter_map(|cell| graph.junctions.at(cell)) {
            swallows_junction[junction as usize] = false;
        }
        let area = area.or(&cells_of(&graph.junctions, &swallows_junction));
        Self { area, swallows_street, swallows_junction, lot_side }
    }

    /// Closes the ways that end inside a feature, so that no bridge stops in mid-lake. Returns the cells of
    /// the junctions that are left with no open street.
    pub fn close_dead_ends(&self, graph: &StreetGraph, open: &mut [bool]) -> BitGrid {
        let mut abandoned = vec![false; graph.junction_count()];
        for first in 0..graph.junction_count() {
            let mut junction = first;
            while self.swallows_junction[junction] {
                let mut ways = graph.exits(junction).iter().filter(|exit| open[exit.street as usize]);
                let (Some(&only), None) = (ways.next(), ways.next()) else { break };
                open[only.street as usize] = false;
                abandoned[junction] = true;
                junction = only.to as usize;
            }
        }
        cells_of(&graph.junctions, &abandoned)
    }

    /// Turns the area into terrain, and the roads that remain in it into crossings.
    pub fn lay(&self, settings: &MazeSettings, layers: &mut Layers, stream: &mut Stream) {
        if !self.area.any() {
            return;
        }
        let size = layers.size();
        let features = Regions::new(&self.area);
        let shape = self.shape(&features, stream);
        let types = deal_types(settings, features.count(), stream);
        let terrain =
            layers.terrain.get_or_insert_with(|| TerrainLayer::new(Vec::new(), vec![NO_TERRAIN; size.area()]));
        let kinds: Vec<u8> = settings.terrain_kinds().map(|kind| enrol(&mut terrain.kinds, kind)).collect();
        let rim = self.area.without(&shape).without(&layers.roads);
        rim.cells().for_each(|cell| terrain.cells[size.index(cell)] = kinds[kinds.len() - 1]);
        let type_at = |cell| types[features.at(cell).expect("the shape lies in the area") as usize];
        for y in 0..size.height {
            for run in shape.runs(y) {
                let first = Point::new(run.start, y);
                terrain.cells[size.index(first)..][..run.len()].fill(kinds[type_at(first)]);
            }
        }
        layers.blocks = layers.blocks.without(&self.area);

        let crossed = layers.roads.and(&shape);
        let (ways, earlier) = (Regions::new(&crossed), layers.crossings.len());
        crossed.cells().for_each(|cell| {
            let index = earlier + ways.at(cell).expect("every cell has a region") as usize;
            if index == layers.crossings.len() {
                let choices = &settings.feature_types[type_at(cell)].crossings;
                let kind = choices[stream.below(choices.len() as u32) as usize];
                layers.crossings.push(Crossing { kind, cells: Vec::new() });
            }
            layers.crossings[index].cells.push(cell);
        });
    }

    /// A feature too small to survive weathering keeps its whole area.
    fn shape(&self, features: &Regions, stream: &mut Stream) -> BitGrid {
        let shape = outline::weather(&self.area, self.lot_side, stream);
        let mut vanished = vec![true; features.count() as usize];
        let cores = shape.map_around(|at| at.centre & at.east & at.south & at.south_east & !at.north);
        cores.cells().filter_map(|cell| features.at(cell)).for_each(|feature| vanished[feature as usize] = false);
        shape.or(&cells_of(features, &vanished))
    }
}

fn terrain_has_room(settings: &MazeSettings, layers: &Layers) -> bool {
    let known = layers.terrain.as_ref().map_or(&[][..], |terrain| &terrain.kinds);
    let new = settings.terrain_kinds().filter(|kind| known.iter().all(|other| other.name != kind.name));
    known.len() + new.count() <= usize::from(NO_TERRAIN)
}

/// The index of `kind`, or of the kind that already has its name.
fn enrol(kinds: &mut Vec<TerrainKind>, kind: TerrainKind) -> u8 {
    let index = kinds.iter().position(|other| same_name(&other.name, &kind.name)).unwrap_or_else(|| {
        kinds.push(kind);
        kinds.len() - 1
    });
    index as u8
}

/// Deals types by weight like cards rather than dice, so that a map with three features shows three types.
fn deal_types(settings: &MazeSettings, count: u32, stream: &mut Stream) -> Vec<usize> {
    let weights: Vec<f64> = settings.feature_types.iter().map(|feature| feature.weight.into()).collect();
    let mut turns: Vec<f64> = weights.iter().map(|_| 1.0 - f64::from(stream.unit())).collect();
    let deal = |_| {
        let due = |index: &usize| turns[*index] / weights[*index].abs();
        let next = (0..weights.len()).min_by(|a, b| due(a).total_cmp(&due(b))).expect("settings have a type");
        turns[next] += 1.0;
        next
    };
    let mut types: Vec<usize> = (0..count).map(deal).collect();
    stream.shuffle(&mut types);
    types
}
