//! Turns a city's streets into a maze. It works from the road cells alone, so any streets will do.

mod access;
mod cutter;
mod features;
mod floor_plan;
mod footprints;
mod graph;
mod hunt;
mod outline;
mod patches;
mod route;
mod settings;
mod sewer;
mod tangles;
mod walls;
mod within;

pub use floor_plan::{FloorPlan, TILES_PER_CELL};
pub use footprints::footprints;
pub use settings::{FeatureType, MAX_KINDS, MazeSettings};
pub(crate) use within::carve_within;

use crate::generate::streets::StreetMap;
use crate::grid::rng::{Key, Stage, Stream};
use crate::grid::{BitGrid, Point, Rect, Regions};
use crate::layout::Layers;
use crate::layout::maze::{Maze, Wall, WallKind};
use features::Features;
use graph::StreetGraph;

/// Lays features, walls and crossings, and fills `layers.maze`.
/// It leaves a passable cell beside each of the `reserved` areas.
pub fn carve(settings: &MazeSettings, layers: &mut Layers, streets: &StreetMap, reserved: &[Rect]) {
    let (size, laid) = (layers.size(), layers.roads.clone());
    let mut graph = StreetGraph::new(&laid);
    // With every street open there is nothing to cut.
    let mut untangled = if settings.loop_ratio < 1.0 { tangles::cut(&laid, &graph, None) } else { None };
    if untangled.as_ref().is_some_and(|roads| access::is_any_sealed(reserved, roads)) {
        untangled = tangles::cut(&laid, &graph, Some(access::gates(reserved, &laid)));
    }
    if let Some(roads) = &untangled {
        graph = StreetGraph::new(roads);
    }
    let untangled = untangled.as_ref().unwrap_or(&laid);
    let tangles = laid.without(untangled);
    // Road beside terrain stays, so that a reserved area keeps its street.
    let fixed = laid.or(&layers.blocks).inverted().grown_by_sides().or(&streets.backbone);
    // So does road beside a tangle, whose barricades would be left standing alone.
    let kept = fixed.or(&tangles.grown_by_sides());
    let features = Features::choose(settings, layers, &graph, &kept, &mut Purpose::Lots.stream(layers));
    let tree = hunt::hunt_and_kill(&graph, &mut Purpose::Hunt.stream(layers));
    let with_loops = |mut open: Vec<bool>| {
        open_loops(&mut open, settings.loop_ratio, &mut Purpose::Loops.stream(layers));
        open
    };
    let mut open = with_loops(tree.clone());
    if !reserved.is_empty() && access::is_any_sealed(reserved, &access::unbarred(untangled, &graph, &open)) {
        open = with_loops(access::reroute(&tree, &graph, untangled, reserved));
    }
    layers.roads = laid.without(&features.close_dead_ends(&graph, &mut open));

    let mut maze = Maze {
        start: Point::ZERO,
        goal: Point::ZERO,
        barricade_names: settings.barricade_names.clone(),
        barricades: Vec::new(),
        alleys: BitGrid::new(size),
        walls: Vec::new(),
        swallowed: laid.and(&features.area),
        manholes: Vec::new(),
        sewer: None,
    };
    let mut closed = Vec::new();
    for (index, &street) in graph.streets.iter().enumerate().filter(|&(index, _)| !open[index]) {
        if features.swallows_street[index] {
            layers.roads.fill(street.rect, false);
            maze.walls.push(Wall { street, kind: WallKind::Feature });
        } else {
            closed.push(street);
        }
    }
    let mut stream = Purpose::Walls.stream(layers);
    walls::build(settings, &closed, &kept, layers, &mut maze, &mut stream);
    if tangles.any() {
        walls::close_cells(&tangles, &fixed, layers, &mut maze, &mut stream);
    }
    features.lay(settings, layers, &mut Purpose::Terrain.stream(layers));
    layers.passable = layers.roads.clone();
    maze.barricades.iter().for_each(|barricade| layers.passable.set(barricade.cell, false));

    maze.start = choose_start(layers, streets);
    maze.goal = route::farthest_from(&layers.passable, maze.start);
    layers.maze = Some(maze);
}

/// Adds what depends on buildings and props, after they are placed.
pub fn finish(settings: &MazeSettings, layers: &mut Layers) {
    let Some(mut maze) = layers.maze.take() else { return };
    maze.manholes = layers.town.as_ref().map(sewer::town_manholes).unwrap_or_default();
    if settings.sewer {
        sewer::add_missing_manholes(layers, &mut maze);
        maze.sewer = Some(sewer::dig(layers, &maze));
    }
    layers.maze = Some(maze);
}

fn open_loops(open: &mut [bool], ratio: f32, stream: &mut Stream) {
    let closed = open.iter().filter(|&&open| !open).count();
    let mut loops = Quota::new(share_of(closed, ratio), closed);
    if ratio > 0.0 {
        open.iter_mut().filter(|open| !**open).for_each(|open| *open = loops.takes_next(stream));
    }
}

/// Somewhere on the backbone, off the bridges if it can be.
fn choose_start(layers: &Layers, streets: &StreetMap) -> Point {
    let mut cells = layers.passable.and(&streets.backbone);
    layers.crossings.iter().flat_map(|crossing| &crossing.cells).for_each(|&cell| cells.set(cell, false));
    let cells = if cells.any() { &cells } else { &layers.passable };
    let index = Purpose::Start.stream(layers).below(cells.count() as u32);
    cells.cells().nth(index as usize).unwrap_or_default()
}

/// Each step draws from its own stream, so that more lakes do not reroute the maze.
#[derive(Clone, Copy)]
enum Purpose {
    Lots,
    Hunt,
    Loops,
    Walls,
    Terrain,
    Start,
    Footprints,
    Manholes,
    Sewer,
}

impl Purpose {
    fn stream(self, layers: &Layers) -> Stream {
        Key::new(layers.seed, Stage::Maze).with(self as i64).stream()
    }
}

/// The cells of the `chosen` regions. Quicker than [`Regions::select`] when they are few.
fn cells_of(regions: &Regions, chosen: &[bool]) -> BitGrid {
    let mut cells = BitGrid::new(regions.size());
    if chosen.contains(&true) {
        regions.for_each_run(|y, run, region| {
            if chosen[region as usize] {
                cells.fill(Rect::new(run.start, y, run.len() as i32, 1), true);
            }
        });
    }
    cells
}

fn share_of(count: usize, ratio: f32) -> usize {
    (count as f64 * f64::from(ratio) + 0.5) as usize
}

/// Takes exactly `wanted` of `left` items that come by one at a time, each as likely as the others.
struct Quota {
    wanted: u32,
    left: u32,
}

impl Quota {
    fn new(wanted: usize, left: usize) -> Self {
        Self { wanted: wanted as u32, left: left as u32 }
    }

    #[inline]
    fn takes_next(&mut self, stream: &mut Stream) -> bool {
        let taken = stream.below(self.left) < self.wanted;
        self.left -= 1;
        self.wanted -= u32::from(taken);
        taken
    }
}
