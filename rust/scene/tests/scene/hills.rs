//! Art, walls and navigation on hills.

use crate::samples::{settings, town, whole};
use city_generator_core::edit::Edit;
use city_generator_core::generate::hills::HillSettings;
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::{Design, Extent, Layout, Point, Recipe, Rect, Side, Size};
use city_generator_scene::geometry::Space;
use city_generator_scene::glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use city_generator_scene::patch::{Aspect, Part, changed_patches};
use city_generator_scene::placing::PatchedLayout;
use city_generator_scene::triangles::Triangles;
use std::collections::HashMap;

fn design(max_height: f32) -> Design {
    let mut city = town(Size::new(70, 40));
    city.town.as_mut().unwrap().open_parks = true;
    let mut design = Design::new(Recipe::City(city.into()));
    design.hills.insert(HillSettings::default()).max_height = max_height;
    design
}

fn maps() -> [PatchedLayout; 3] {
    let cases = [(5.0, Extent::Finite), (40.0, Extent::Finite), (9.0, Extent::Chunk(Point::new(-1, 4)))];
    cases.map(|(max_height, extent)| whole(design(max_height).generate(2, extent).unwrap().layout))
}

fn parts(map: &PatchedLayout, aspect: Aspect) -> Vec<Part> {
    let settings = settings(Space::ThreeD);
    map.patches().flat_map(|patch| settings.parts(patch, aspect).parts).collect()
}

/// A user's flat piece, whose own diagonal may run either way once it is turned.
fn square() -> Triangles {
    let positions = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, z)| Vec3::new(x, 0.0, z)).into();
    Triangles { positions, normals: vec![Vec3::Y; 4], indices: vec![0, 1, 3, 1, 2, 3], ..Triangles::default() }
}

#[test]
fn the_triangles_of_a_bent_piece_share_their_vertices() {
    let draped = maps().into_iter().flat_map(|map| parts(&map, Aspect::Art)).flat_map(|part| match part {
        Part::Draped(draped) => draped.copies,
        _ => Vec::new(),
    });
    let rounded: Vec<_> = draped.filter(|copy| !copy.top.rounding.is_none()).collect();
    assert!(rounded.len() > 100);
    for copy in rounded {
        let points = square().bent(&[copy]).positions;
        assert!((0..points.len()).all(|at| points[..at].iter().all(|other| other.distance(points[at]) > 1e-5)));
    }
}

#[test]
fn flat_pieces_cover_each_cell_once_at_the_height_of_the_ground() {
    let lookup = settings(Space::ThreeD).lookup;
    let arts = lookup.surface_arts().map(|art| match &art.shape {
        city_generator_scene::theme::Shape::Model(model) => model.meshes[0].mesh,
        _ => unreachable!(),
    });
    let surfaces: Vec<usize> = arts.collect();
    for map in maps() {
        let mut triangles: Vec<[Vec3; 3]> = Vec::new();
        for part in parts(&map, Aspect::Art) {
            let of = |it: &Triangles| {
                it.indices.chunks(3).map(|at| [0, 1, 2].map(|n| it.positions[at[n] as usize])).collect::<Vec<_>>()
            };
            match part {
                Part::Draped(draped) if surfaces.contains(&draped.mesh.unwrap()) => {
                    triangles.extend(of(&square().bent(&draped.copies)))
                }
                Part::Meshes(meshes) if surfaces.contains(&meshes.mesh.unwrap()) => {
                    for rows in meshes.copies {
                        let moved =
                            |at: Vec3| Vec3::from_array([0, 1, 2].map(|row| Vec4::from(rows[row]).dot(at.extend(1.0))));
                        triangles.extend(of(&square()).into_iter().map(|it| it.map(moved)));
                    }
                }
                _ => {}
            }
        }
        let mut areas = HashMap::<Point, f32>::new();
        for [a, b, c] in triangles {
            for at in [a * 0.8 + (b + c) * 0.1, b * 0.8 + (a + c) * 0.1, c * 0.8 + (a + b) * 0.1] {
                assert!((at.y - map.layout.height_at(at.x, at.z)).abs() < 1e-3, "at {at}");
            }
            let middle = (a + b + c) / 3.0;
            *areas.entry(Point::new(middle.x as i32, middle.z as i32)).or_default() +=
                (b - a).xz().perp_dot((c - a).xz()) / 2.0;
        }
        assert!(map.area().cells().all(|cell| (areas[&cell] - 1.0).abs() < 1e-3));
    }
}

#[test]
fn a_wall_closes_every_step_between_two_cells() {
    for map in maps() {
        let masonry = parts(&map, Aspect::Art)
            .into_iter()
            .filter_map(|it| if let Part::Masonry(it) = it { Some(it) } else { None });
        let walls: Vec<_> = masonry.flat_map(|it| it.walls).collect();
        let mut steps = 0;
        for (cell, side) in map.area().grow(-1).cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            let out = Vec2::new(side.offset().x as f32, side.offset().y as f32);
            let at = Vec2::new(cell.x as f32, cell.y as f32) + 0.5 + out / 2.0 + out.perp() * 0.3;
            let [top, foot] = [at - out * 1e-4, at + out * 1e-4].map(|at| map.layout.height_at(at.x, at.y));
            let closes = |wall: &[Vec3; 4]| {
                let along = (wall[1] - wall[0]).xz();
                let part = (at - wall[0].xz()).dot(along) / along.length_squared();
                let [high, low] = [wall[0].lerp(wall[1], part), wall[3].lerp(wall[2], part)];
                let faces_out = along.perp().dot(out) > 0.0;
                faces_out
                    && (0.0..=1.0).contains(&part)
                    && high.xz().distance(at) < 1e-3
                    && (high.y - top).abs() < 0.01
                    && low.y <= foot
            };
            if top > foot + 0.01 {
                assert!(walls.iter().any(closes), "{side:?} of {cell:?}");
                steps += 1;
            }
        }
        assert!(steps > 200);
    }
}

#[test]
fn navigation_lies_on_the_ground() {
    for map in maps() {
        let meshes = parts(&map, Aspect::Navigation)
            .into_iter()
            .filter_map(|it| if let Part::Navigation(it) = it { Some(it) } else { None });
        let mut count = 0;
        for mesh in meshes {
            let mut heights = mesh.heights.iter();
            for polygon in &mesh.polygons {
                let corners = polygon.iter().map(|at| Vec3::new(at.x, *heights.next().unwrap(), at.y));
                let corners: Vec<_> = corners.collect();
                for middle in corners.iter().zip(corners.iter().cycle().skip(1)).map(|(one, next)| one.midpoint(*next))
                {
                    assert!((middle.y - map.layout.height_at(middle.x, middle.z)).abs() < 0.2, "at {middle}");
                }
                count += 1;
            }
        }
        assert!(count > 1000);
    }
}

#[test]
fn every_patch_that_an_edit_moves_is_found() {
    let (mut random, settings) = (Key::new(3, Stage::Art).stream(), settings(Space::ThreeD));
    let mut differing = [0; 3];
    for old in maps() {
        for _ in 0..10 {
            let mut edit = Edit::new(old.layout.clone());
            edit.keep_connected = false;
            let cells: Vec<_> = Rect::new(random.between(22, 40), random.between(22, 36), 3, 1).cells().collect();
            let _ = match random.below(4) {
                0 => edit.remove_building(cells[0]),
                1 => edit.remove_road(&cells),
                _ => edit.add_road(&cells),
            };
            let new: PatchedLayout = whole(Layout::from_bytes(&edit.commit().to_bytes()).unwrap());
            for aspect in Aspect::ALL {
                let changed = changed_patches(&old, &new, aspect);
                assert!(changed.len() <= 4);
                for (before, now) in old.patches().zip(new.patches()) {
                    let [before, after] = [before, now].map(|patch| settings.parts(patch, aspect).parts);
                    let digests =
                        |parts: &[Part]| parts.iter().map(|it| it.digest(&settings.lookup)).collect::<Vec<_>>();
                    assert_eq!(before == after, digests(&before) == digests(&after));
                    assert!(before == after || changed.contains(&now.key), "{aspect:?} of {:?}", now.key);
                    differing[aspect as usize] += usize::from(before != after);
                }
            }
        }
    }
    assert!(differing.iter().all(|&count| count >= 8), "too few edits moved anything: {differing:?}");
}
