//! The land beyond what a map draws, as simple shapes.

use crate::geometry::middle;
use crate::patch::FarQuad;
use crate::theme::{BLOCK, Lookup, color};
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::layout::terrain::TerrainKind;
use city_generator_core::{Layout, Point, Rect};
use glam::{Vec2, Vec3};

/// How far it reaches, in cells.
pub const REACH: i32 = 256;

/// The side of one quad of a far chunk, in cells.
const STEP: i32 = 4;

/// In cells. It hides the gaps to a neighbour whose hills are a little different.
const SKIRT: f32 = 3.0;

/// How far from a finite map the lines of its surroundings run, in cells.
const RINGS: [i32; 14] = [1, 3, 6, 10, 15, 22, 30, 40, 54, 72, 96, 128, 180, REACH];

/// How a ground looks from afar.
#[derive(Clone, Copy)]
struct Cover {
    color: Vec3,
    /// The colour and the height in cells of what stands on it.
    growth: Option<(Vec3, f32)>,
}

struct Shapes<'a> {
    lookup: &'a Lookup,
    quads: Vec<FarQuad>,
}

/// A chunk that is not loaded. `layout` needs no buildings: its blocks become a skyline, tallest round the `towns`.
pub fn far_chunk(layout: &Layout, lookup: &Lookup, towns: &[Rect]) -> Vec<FarQuad> {
    let (mut shapes, size) = (Shapes { lookup, quads: Vec::new() }, layout.size());
    let kinds = layout.terrain.iter().flat_map(|terrain| &terrain.kinds);
    let (covers, lawn): (Vec<_>, _) = (kinds.map(|kind| cover_of(lookup, kind)).collect(), meadow(lookup).color);
    let ground = |x: i32, y: i32| {
        Vec3::new(x as f32, layout.heights().map_or(0.0, |it| it.slope_at(x as f32, y as f32)) - 0.05, y as f32)
    };
    for (y, x) in (0..size.height)
        .step_by(STEP as usize)
        .flat_map(|y| (0..size.width).step_by(STEP as usize).map(move |x| (y, x)))
    {
        let rect = Rect::new(x, y, STEP, STEP).intersection(size.rect());
        let corners =
            [(x, y), (rect.right(), y), (rect.right(), rect.bottom()), (x, rect.bottom())].map(|(x, y)| ground(x, y));
        let centre = Point::new(x + rect.width / 2, y + rect.height / 2);
        let key = Key::new(layout.seed, Stage::Art).at(centre + layout.origin);
        let cover = layout.terrain.as_ref().and_then(|it| covers.get(usize::from(it.kind_at(size, centre)?)));
        let color = cover.map_or(lawn, |it| it.color);
        shapes.add(corners, color, Vec2::ZERO);
        for (side, is_edge) in
            [y == 0, rect.right() == size.width, rect.bottom() == size.height, x == 0].into_iter().enumerate()
        {
            let (left, right) = (corners[(side + 1) % 4], corners[side]);
            is_edge
                .then(|| shapes.add([left, right, right - Vec3::Y * SKIRT, left - Vec3::Y * SKIRT], color, Vec2::ZERO));
        }
        let foot = corners.iter().sum::<Vec3>() / 4.0;
        if layout.blocks.count_in(rect) * 2 > rect.area() {
            let bustle = |town: &Rect| {
                let from_middle = middle(Rect { x: town.x - layout.origin.x, y: town.y - layout.origin.y, ..*town })
                    .distance(middle(rect));
                (1.0 - 3.0 * from_middle / town.width as f32).max(0.0) * (town.width - 56).max(0) as f32 / 9.0
            };
            let height = 0.7 + (0.5 + towns.iter().map(bustle).fold(0.0, f32::max)) * key.unit();
            shapes.add_house(foot, height, key);
        } else if let Some((color, height)) = cover.and_then(|it| it.growth) {
            shapes.add_wood(
                foot + Vec3::new(key.unit() - 0.5, 0.0, key.with(1).unit() - 0.5),
                2.8,
                height * 1.3,
                color * (0.8 + 0.3 * key.with(2).unit()),
            );
        }
    }
    shapes.quads
}

/// Meadows, woods and hills round a finite map, and water where that ends in water.
pub fn surroundings(layout: &Layout, lookup: &Lookup) -> Vec<FarQuad> {
    let (mut shapes, size, key) =
        (Shapes { lookup, quads: Vec::new() }, layout.size(), Key::new(layout.seed, Stage::Art).with(7));
    let lines = |side: i32| -> Vec<i32> {
        RINGS.iter().rev().map(|ring| -ring).chain(0..=side).chain(RINGS.map(|ring| side + ring)).collect()
    };
    let nearest = |x: i32, y: i32| Point::new(x.clamp(0, size.width - 1), y.clamp(0, size.height - 1));
    let water = |x, y| layout.terrain_at(nearest(x, y)).filter(|kind| kind.is_water());
    let swell = |at: Vec2, length: f32| {
        (at.x / length + 6.0 * key.unit() + (at.y / length * 0.7).sin()).sin()
            * (at.y / length + 6.0 * key.with(1).unit()).cos()
    };
    let (lawn, wood) = (meadow(lookup).color, cover(lookup, &["forest"]).and_then(|it| it.growth));
    let is_dry = size.rect().outline().all(|cell| water(cell.x, cell.y).is_none());
    let ground = |x: i32, y: i32| {
        let (at, edge) =
            (Vec2::new(x as f32, y as f32), Vec2::new(x.clamp(0, size.width) as f32, y.clamp(0, size.height) as f32));
        let rise =
            ((at.distance(edge) - 20.0) / 16.0).clamp(0.0, if is_dry { 9.0 } else { 0.0 }) * (1.0 + swell(at, 37.0));
        let depth = if water(x, y).is_some() { 0.1 } else { 0.005 };
        Vec3::new(at.x, layout.heights().map_or(0.0, |it| it.slope_at(edge.x, edge.y)) + rise - depth, at.y)
    };
    let (columns, rows) = (lines(size.width), lines(size.height));
    for &[y, bottom] in rows.array_windows() {
        let is_beside = (0..size.height).contains(&y);
        let spans = if is_beside {
            [&columns[..=RINGS.len()], &columns[columns.len() - RINGS.len() - 1..]]
        } else {
            [&columns[..], &[]]
        };
        for &[x, right] in spans.into_iter().flat_map(|span| span.array_windows()) {
            let corners = [(x, y), (right, y), (right, bottom), (x, bottom)].map(|(x, y)| ground(x, y));
            let (wet, own) = (water(x, y).map(|kind| cover_of(lookup, kind).color), key.at(Point::new(x, y)));
            shapes.add(corners, wet.unwrap_or(lawn), Vec2::ZERO);
            let area = (right - x) * (bottom - y);
            for tree in (0..(area / 4).min(12)).map(|tree| own.with(tree.into())).filter(|_| wet.is_none()) {
                let (across, down) = (tree.unit(), tree.with(1).unit());
                let foot = corners[0].lerp(corners[1], across).lerp(corners[3].lerp(corners[2], across), down);
                let width = 0.45 * (area as f32 / 48.0).sqrt().clamp(1.0, 8.0);
                if let Some((color, height)) = wood.filter(|_| swell(Vec2::new(foot.x, foot.z), 13.0) > 0.1) {
                    shapes.add_wood(
                        foot,
                        width,
                        height * width.max(1.0).sqrt(),
                        color * (0.8 + 0.3 * tree.with(2).unit()),
                    );
                }
            }
        }
    }
    shapes.quads
}

impl Shapes<'_> {
    /// The corners are in cells.
    fn add(&mut self, corners: [Vec3; 4], color: Vec3, windows: Vec2) {
        self.quads.push(FarQuad { corners: corners.map(|it| it * self.lookup.geometry.cell_size.x), color, windows });
    }

    fn add_sides(&mut self, [low, high]: [[Vec3; 4]; 2], color: Vec3, windows: Vec2) {
        (0..4).for_each(|at| self.add([high[(at + 1) % 4], high[at], low[at], low[(at + 1) % 4]], color, windows));
    }

    fn add_wood(&mut self, foot: Vec3, reach: f32, height: f32, color: Vec3) {
        self.add_sides([ring(foot, reach), ring(foot + Vec3::Y * height, 0.0)], color, Vec2::ZERO);
    }

    fn add_house(&mut self, foot: Vec3, height: f32, key: Key) {
        let style = self.lookup.styles.get(key.with(1).below(self.lookup.styles.len() as u32) as usize);
        let tint = |tints: Option<&Vec<glam::Vec4>>| {
            let chosen = tints.and_then(|all| all.get(key.with(2).below(all.len() as u32) as usize));
            chosen.map_or(Vec3::splat(0.6), |tint| tint.truncate() * 0.85)
        };
        let (eaves, reach) = (foot + Vec3::Y * height, 1.0 + 0.5 * key.with(3).unit());
        self.add_sides(
            [ring(foot - Vec3::Y, reach), ring(eaves, reach)],
            tint(style.map(|it| &it.tints)),
            Vec2::new(7.0, (3.0 * height + 3.0).round()),
        );
        self.add_wood(eaves, reach, if height < 1.5 { 0.6 } else { 0.01 }, tint(style.map(|it| &it.roof_tints)));
    }
}

/// Clockwise from the north-west.
fn ring(middle: Vec3, reach: f32) -> [Vec3; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| middle + Vec3::new(x, 0.0, z) * reach)
}

fn cover(lookup: &Lookup, names: &[&str]) -> Option<Cover> {
    let key = Key::new(0, Stage::Art);
    let art = lookup.grounds.find(names)?.choose(u8::MAX, None, key).art;
    let growth = art.prop.map(|prop| lookup.form(lookup.props.at(prop).choose(0, None, key).art));
    let growth = growth.map(|form| (form.roofline().color, form.bounds.high.y / lookup.geometry.cell_size.x));
    Some(Cover {
        color: lookup.form(art).roofline().color * art.tint.truncate(),
        growth: growth.filter(|it| it.1 > 0.4),
    })
}

fn cover_of(lookup: &Lookup, kind: &TerrainKind) -> Cover {
    cover(lookup, &[&kind.name]).unwrap_or(Cover { color: color(kind.color).truncate(), growth: None })
}

fn meadow(lookup: &Lookup) -> Cover {
    cover(lookup, &["grass", "yard", BLOCK]).unwrap_or(Cover { color: Vec3::new(0.39, 0.52, 0.22), growth: None })
}
