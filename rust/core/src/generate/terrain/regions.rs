//! The fill of regions that spread from seed points until they meet.

use super::noise::Fractal;
use super::plots::Plots;
use super::sites::{Core, Sites, around};
use super::{TerrainSettings, shares};
use crate::grid::rng::{Key, Stream, Weights};
use crate::grid::{BitGrid, Point, Regions};

/// How far noise pushes a border aside, and the length of its waves, both in region sizes.
const WARP: f32 = 0.3;
const WARP_SCALE: f32 = 1.5;

/// Each cell goes to the seed point that would reach it first. Measuring from a position displaced by
/// noise turns the straight borders into organic ones.
pub fn fill(settings: &TerrainSettings, key: Key, sites: &Sites) -> Vec<u8> {
    let (size, mut random) = (settings.size, key.stream());
    let plots = Plots::for_regions(settings);
    let grid = plots.grid();
    let terrains = deal(settings, &plots, sites, &mut random);
    let mut seeds: Vec<[f32; 2]> = (grid.rect().cells().map(|plot| plots.inside(plot)))
        .map(|inside| [(inside.x, inside.right()), (inside.y, inside.bottom())])
        .map(|ranges| ranges.map(|(start, end)| random.between(start, end) as f32))
        .collect();
    for core in &sites.cores {
        seeds[grid.index(core.plot)] = [core.centre().x as f32, core.centre().y as f32];
    }

    let [plot_columns, plot_rows] = [(0, size.width), (1, size.height)]
        .map(|(axis, length)| (0..length).map(|at| plots.at(axis, at)).collect::<Vec<_>>());
    let plot_of = |table: &[i32], at: f32| table[(at as usize).min(table.len() - 1)];
    let region_size = settings.region_size as f32;
    let [mut east, mut south] =
        [0, 1].map(|axis| Fractal::new(key.with(axis), region_size * WARP_SCALE, 2, 0, size.width));
    let mut cells = Vec::with_capacity(size.area());
    for y in 0..size.height {
        cells.extend(east.row(y).iter().zip(&*south.row(y)).zip(0..).map(|((east, south), x)| {
            let (x, y) = (x as f32 + east * region_size * WARP, y as f32 + south * region_size * WARP);
            let near = around(Point::new(plot_of(&plot_columns, x), plot_of(&plot_rows, y))).intersection(grid.rect());
            let mut nearest = (f32::INFINITY, 0);
            for row in near.y..near.bottom() {
                let first = grid.index(Point::new(near.x, row));
                for (index, [seed_x, seed_y]) in (first..).zip(&seeds[first..][..near.width as usize]) {
                    let distance = (seed_x - x) * (seed_x - x) + (seed_y - y) * (seed_y - y);
                    if distance < nearest.0 {
                        nearest = (distance, index);
                    }
                }
            }
            terrains[nearest.1]
        }));
    }
    for core in &sites.cores {
        core.rect.cells().for_each(|cell| cells[size.index(cell)] = core.terrain);
    }
    cells
}

/// The type of each plot's region. They are dealt from a deck that holds each type in its share, so
/// the shares are met on small maps too.
fn deal(settings: &TerrainSettings, plots: &Plots, sites: &Sites, random: &mut Stream) -> Vec<u8> {
    let (grid, owners) = (plots.grid(), shares::owners(settings));
    let (count, offset) = (grid.area() as u64, u64::from(random.below(shares::WHOLE as u32)));
    let card = |index: u64| owners[((index * shares::WHOLE as u64 + offset) / count) as usize];
    let mut terrains: Vec<u8> = (0..count).map(card).collect();
    random.shuffle(&mut terrains);

    // A landmark belongs in open land rather than in a lake or a wood.
    if let Some(open) = settings.type_named(&settings.path_terrain) {
        for landmark in &sites.landmarks {
            let terrain =
                &mut terrains[grid.index(Point::new(plots.at(0, landmark.rect.x), plots.at(1, landmark.rect.y)))];
            if !settings.types[usize::from(*terrain)].kind.passable {
                *terrain = open;
            }
        }
    }

    // Regions that must stay separate get unlike neighbours, so that a fence is seldom needed.
    let apart = || sites.cores.iter().filter(|core| core.apart);
    for plot in apart().flat_map(|core| around(core.plot).intersection(grid.rect()).cells()) {
        let near: Vec<&Core> = apart().filter(|core| around(core.plot).contains(plot)).collect();
        let clashes = |terrain: u8| near.iter().any(|core| alike(settings, core.terrain, terrain));
        if clashes(terrains[grid.index(plot)]) {
            let weights =
                settings.types.iter().zip(0..).map(|(other, index)| if clashes(index) { 0.0 } else { other.weight });
            if let Some(weights) = Weights::new(weights) {
                terrains[grid.index(plot)] = weights.pick(random.key()) as u8;
            }
        }
    }
    sites.cores.iter().for_each(|core| terrains[grid.index(core.plot)] = core.terrain);
    terrains
}

/// Types that share a glyph read as one ground, unless every type has that glyph.
fn alike(settings: &TerrainSettings, one: u8, other: u8) -> bool {
    let glyph = settings.types[usize::from(one)].kind.glyph;
    one == other
        || settings.types[usize::from(other)].kind.glyph == glyph
            && settings.types.iter().any(|terrain| terrain.kind.glyph != glyph)
}

/// Where two required regions of a type have run together, draws a line of another type round the plot
/// of one. A fence lies on lines that no other fence uses, so it holds for good; but it may join two
/// regions of its own type, which the next round then parts.
pub fn separate(settings: &TerrainSettings, cells: &mut [u8], sites: &Sites, roads: &BitGrid) {
    let size = settings.size;
    let mut unfenced: Vec<&Core> = sites.cores.iter().filter(|core| core.apart).collect();
    let mut types: Vec<u8> = unfenced.iter().map(|core| core.terrain).collect();
    types.dedup();
    while let Some(terrain) = types.pop() {
        let is_alike: Vec<bool> =
            (0..settings.types.len() as u8).map(|other| alike(settings, terrain, other)).collect();
        let unlike = (0..is_alike.len()).filter(|&other| !is_alike[other]);
        let Some(fence) = unlike.max_by(|&a, &b| settings.types[a].weight.total_cmp(&settings.types[b].weight)) else {
            continue;
        };
        let ground = BitGrid::from_fn(size, |cell| is_alike[usize::from(cells[size.index(cell)])]).without(roads);
        let parts = Regions::new(&ground);
        let kin = sites.cores.iter().filter(|core| core.terrain == terrain);
        let held: Vec<_> = kin.map(|core| parts.at(core.centre())).collect();
        let joined = |core: &Core| held.iter().filter(|&&part| part == parts.at(core.centre())).count() > 1;
        let fenced: Vec<&Core> = unfenced.extract_if(.., |core| core.terrain == terrain && joined(core)).collect();
        for cell in fenced.iter().flat_map(|core| sites.plots.inside(core.plot).grow(1).outline()) {
            if ground.get(cell) {
                cells[size.index(cell)] = fence as u8;
            }
        }
        for core in unfenced.iter().filter(|core| !fenced.is_empty() && alike(settings, core.terrain, fence as u8)) {
            if !types.contains(&core.terrain) {
                types.push(core.terrain);
            }
        }
    }
}
