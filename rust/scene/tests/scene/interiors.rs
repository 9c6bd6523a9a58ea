//! Interiors against a walker that knows only their solids, and holes against points.

use crate::samples::{lookup, town, whole};
use city_generator_core::generate::maze::{FloorPlan, MazeSettings};
use city_generator_core::grid::rng::{Key, Stage, Stream};
use city_generator_core::layout::town::Building;
use city_generator_core::{CitySettings, Layout, Point, Rect, Side, Size};
use city_generator_scene::geometry::Space;
use city_generator_scene::glam::{Vec2, Vec3, Vec3Swizzles};
use city_generator_scene::interior::*;
use city_generator_scene::theme::{Bounds, Shape, Triangle};
use std::collections::{BTreeMap, BTreeSet};

const GRID: f32 = 0.02;
const RADIUS: f32 = 0.03;
const HEIGHT: f32 = 0.18;
/// Just under 45°.
const CLIMB: f32 = 0.0195;

/// The heights at which a walker can stand in each column of a grid, and of those the ones that it can get to.
struct Walker {
    reached: BTreeSet<(i32, i32, i32)>,
}

impl Walker {
    fn new(solids: &[Prism], start: Vec3) -> Self {
        // For each column: the span of each solid within the radius, and whether it is right under the walker.
        let mut columns = BTreeMap::<_, Vec<_>>::new();
        for solid in solids {
            let corners = solid.as_flattened();
            let [low, high] = [Vec3::min, Vec3::max].map(|pick| corners.iter().copied().reduce(pick).unwrap());
            let range =
                |from: f32, to: f32| ((from - RADIUS) / GRID).ceil() as i32..=((to + RADIUS) / GRID).floor() as i32;
            for (x, z) in range(low.x, high.x).flat_map(|x| range(low.z, high.z).map(move |z| (x, z))) {
                let at = Vec2::new(x as f32, z as f32) * GRID;
                let nearest = at.clamp(low.xz(), high.xz());
                columns.entry((x, z)).or_default().push((span(solid, nearest), at.distance(nearest)));
            }
        }
        let stands = |x: i32, z: i32, near: f32| {
            let spans = columns.get(&(x, z))?;
            let under = spans.iter().filter(|(span, away)| *away < 0.001 && (span[1] - near).abs() <= CLIMB);
            let top = under.map(|(span, _)| span[1]).reduce(f32::max)?;
            spans.iter().all(|(span, away)| span[1] <= top + away + 0.001 || span[0] >= top + HEIGHT).then_some(top)
        };
        let (mut reached, mut todo) = (BTreeSet::new(), vec![(column(start), start.y)]);
        while let Some(((x, z), near)) = todo.pop() {
            if let Some(top) = stands(x, z, near).filter(|top| reached.insert((x, z, (top / GRID).round() as i32))) {
                todo.extend([(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)].map(|next| (next, top)));
            }
        }
        Self { reached }
    }

    fn reaches(&self, place: Vec3) -> bool {
        let ((x, z), y) = (column(place), (place.y / GRID).round() as i32);
        (-1..=1).any(|east| (-1..=1).any(|south| self.reached.contains(&(x + east, z + south, y))))
    }
}

fn column(place: Vec3) -> (i32, i32) {
    ((place.x / GRID).round() as i32, (place.z / GRID).round() as i32)
}

/// The lowest and highest point of a solid above a place. Its outline stands upright.
fn span([near, far]: &Prism, at: Vec2) -> [f32; 2] {
    let along = (far[0] - near[0]).xz().normalize().perp();
    let mut span = [f32::INFINITY, f32::NEG_INFINITY];
    for (from, to) in (0..4).map(|corner| (near[corner], near[(corner + 1) % 4])) {
        let share = (at - from.xz()).dot(along) / (to - from).xz().dot(along);
        if (-0.01..=1.01).contains(&share) {
            let height = from.y + (to.y - from.y) * share.clamp(0.0, 1.0);
            span = [span[0].min(height), span[1].max(height)];
        }
    }
    span
}

fn stream(seed: i64) -> Stream {
    Key::new(seed, Stage::Art).stream()
}

fn any_shell(random: &mut Stream) -> Shell {
    let rect = Rect::new(2, 3, random.between(1, 3), random.between(1, 2));
    let facing = Side::ALL[random.below(4) as usize];
    let doors: Vec<_> = rect.edge(facing).cells().collect();
    let (door, floors) = (doors[random.below(doors.len() as u32) as usize], random.between(1, 3) as u8);
    let kind = random.below(8) as u8;
    let building = Building { rect, door, facing: Some(facing), kind, floors, roof: None, district: 0, style: 0 };
    let mut one_of = |values: [f32; 4]| values[random.below(4) as usize];
    Shell {
        building,
        base: one_of([0.0, 0.0, 0.5, 3.0]),
        insets: [one_of([0.0, 0.07, 0.14, 0.18]); 4],
        ground_floor_height: one_of([0.26, 0.4, 0.45, 1.0]),
        floor_height: one_of([0.3, 0.36, 0.42, 0.7]),
        floors,
        entrance: Some(facing),
    }
}

fn small_town() -> Layout {
    town(Size::new(24, 24)).generate(1).unwrap()
}

#[test]
fn a_walker_gets_from_the_street_to_all_loot_on_every_floor_and_leaves_by_the_door_alone() {
    let layout = small_town();
    for seed in 0..16 {
        let shell = any_shell(&mut stream(seed));
        let Building { rect, door, facing, .. } = shell.building;
        let storeys: Vec<_> = (0..shell.floors).map(|floor| Storey::new(shell, floor).unwrap()).collect();
        let mut solids: Vec<_> = storeys.iter().flat_map(|storey| storey.fabric(&layout, rect).solids).collect();
        solids.push(Bounds::over(rect.grow(1), [shell.base - 1.0, shell.base]).into());
        let front = door.step(facing.unwrap());
        let street = Vec3::new(front.x as f32 + 0.5, shell.base, front.y as f32 + 0.5);
        let walker = Walker::new(&solids, street);
        for (floor, storey) in (0..).zip(&storeys) {
            let plan = FloorPlan::new(&shell.building, floor).unwrap();
            for tile in plan.loot.into_iter().chain(plan.stairs_up).chain(plan.stairs_down) {
                assert!(walker.reaches(storey.position_of(tile).unwrap()), "{seed}: {floor} {tile:?} {shell:?}");
            }
        }
        if seed < 4 {
            solids.push(shell.passage().unwrap().into());
            let plan = FloorPlan::new(&shell.building, 0).unwrap();
            assert!(!Walker::new(&solids, storeys[0].position_of(plan.loot[0]).unwrap()).reaches(street), "{seed}");
        }
    }
}

#[test]
fn all_that_is_drawn_stays_behind_the_walls_of_the_art() {
    let layout = small_town();
    for seed in 0..60 {
        let shell = any_shell(&mut stream(seed));
        let (hollow, fabric) =
            (shell.hollow(), |floor| Storey::new(shell, floor).unwrap().fabric(&layout, shell.building.rect));
        for vertex in (0..shell.floors).flat_map(|floor| fabric(floor).quads).flatten() {
            assert!(
                (vertex.position - vertex.position.clamp(hollow.low, hollow.high)).abs().max_element() < 0.015,
                "{seed}: {vertex:?} {shell:?}"
            );
        }
    }
}

#[test]
fn walls_are_found_behind_an_awning() {
    let (layout, lookup) = (small_town(), lookup(Space::ThreeD));
    let (style, mut triangles) = (&lookup.styles[0], vec![Vec::new(); lookup.resources.meshes.len()]);
    let insets = [0.06, 0.08, 0.1, 0.12];
    for slot in [&style.ground_floor, &style.door, &style.upper_floor].into_iter().flatten() {
        for (art, side) in slot.arts().iter().zip(Side::ALL) {
            let Shape::Model(model) = &art.shape else { unreachable!() };
            let out = Vec3::new(side.offset().x as f32, 0.0, side.offset().y as f32);
            let pane = |(depth, height): (f32, f32)| Triangle {
                corners: [Vec3::ZERO, Vec3::Y * height, Vec3::Y.cross(out) * 0.4].map(|at| at + out * (0.5 - depth)),
                color: Vec3::ONE,
            };
            triangles[model.meshes[0].mesh] = [(insets[side as usize], 1.0), (0.0, 0.3)].map(pane).into();
        }
    }
    lookup.resources.triangles.set(triangles).unwrap();
    for building in &layout.town.as_ref().unwrap().buildings {
        let shell = Shell::measure(&layout, &lookup, building).unwrap();
        assert!(shell.insets.iter().zip(insets).all(|(found, real)| (found - real).abs() < 0.002), "{shell:?}");
    }
}

#[test]
fn the_sewer_leads_from_a_ladder_to_every_tunnel_and_nowhere_else() {
    let maze = MazeSettings { sewer: true, ..MazeSettings::default() };
    let map = whole(CitySettings { maze: Some(maze), ..town(Size::new(14, 14)) }.generate(2).unwrap());
    let maze = map.layout.maze.as_ref().unwrap();
    let middle = |cell: Point, height| Vec3::new(cell.x as f32 + 0.5, height, cell.y as f32 + 0.5);
    let ladders: Vec<_> = maze.manholes.iter().map(|&cell| ladder_near(&map, middle(cell, 0.0)).unwrap()).collect();
    let walker = Walker::new(&Section::Sewer { cells: map.area() }.fabric(&map).solids, ladders[0].bottom);
    for cell in map.area().cells() {
        let is_tunnel = maze.sewer.as_ref().unwrap().get(cell);
        assert_eq!(walker.reaches(middle(cell, ladders[0].bottom.y)), is_tunnel, "{cell:?}");
        assert!(!walker.reaches(middle(cell, ladders[0].bottom.y) + Vec3::new(0.4, 0.0, 0.4)));
        assert_eq!(ladder_near(&map, middle(cell, 0.0)).is_some(), maze.manholes.contains(&cell));
    }
}

#[test]
fn holes_take_away_what_is_in_them_and_nothing_else() {
    let mut random = stream(1);
    let mut any_point = move || Vec3::from_array([(); 3].map(|()| random.unit()));
    for _ in 0..200 {
        let holes = [(); 2].map(|()| Bounds::spanning(any_point(), any_point()));
        let is_in = |blocks: &[Bounds], point: Vec3| blocks.iter().filter(|it| it.distance_to(point) == 0.0).count();
        let is_clear_of_edges =
            |at: Vec3| holes.iter().all(|it| (it.low - at).abs().min((it.high - at).abs()).min_element() > 0.002);
        let (left, triangle) = (Bounds::spanning(Vec3::ZERO, Vec3::ONE).without(&holes), [(); 3].map(|()| any_point()));
        let parts = outside_of(triangle, &holes);
        for point in (0..50).map(|_| any_point()) {
            if is_clear_of_edges(point) {
                assert_eq!(is_in(&left, point), usize::from(is_in(&holes, point) == 0));
            }
            let weights = point / point.element_sum();
            let on_triangle = (0..3).map(|corner| triangle[corner] * weights[corner]).sum();
            // Holds only for a part that is wound as the triangle is.
            let covers = |part: &&[Vec3; 3]| (0..3).all(|at| part[at].cross(part[(at + 1) % 3]).dot(weights) > 0.0);
            if is_clear_of_edges(on_triangle) {
                assert_eq!(parts.iter().filter(covers).count(), usize::from(is_in(&holes, on_triangle) == 0));
            }
        }
    }
}
