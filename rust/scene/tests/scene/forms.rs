//! What is measured from a piece's triangles, and the collision and far shapes that are made from it.

use crate::samples::{art, layouts, lookup, settings, whole};
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::{Layers, Layout, Point};
use city_generator_scene::geometry::Space;
use city_generator_scene::glam::{Affine3A, Vec3, Vec3Swizzles};
use city_generator_scene::patch::{Aspect, Part, Walls};
use city_generator_scene::theme::*;
use std::sync::Arc;

fn triangles_of(boxes: &[Bounds]) -> Vec<Triangle> {
    const SIDES: [[usize; 4]; 5] = [[0, 1, 3, 2], [5, 4, 6, 7], [4, 0, 2, 6], [1, 5, 7, 3], [2, 3, 7, 6]];
    let corner = |it: &Bounds, bits: usize| Vec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), it.high, it.low);
    let halves = SIDES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    let of_box = |it| halves.clone().map(move |at| Triangle { corners: at.map(|at| corner(it, at)), color: Vec3::ONE });
    boxes.iter().flat_map(of_box).collect()
}

fn form_of(boxes: &[Bounds]) -> Form {
    let lookup = lookup(Space::ThreeD);
    lookup.resources.triangles.get_or_init(|| vec![triangles_of(boxes)]);
    let meshes = vec![PlacedMesh { mesh: 0, transform: Affine3A::IDENTITY, stands_alone: false, is_replaceable: true }];
    lookup.form(&art(Shape::Model(Model { meshes, ..Model::default() }), Fit::EachCell)).clone()
}

fn bounds(low: [f32; 3], high: [f32; 3]) -> Bounds {
    Bounds { low: low.into(), high: high.into() }
}

fn height_at(corners: &[Vec3], at: Vec3) -> f32 {
    let heights = corners.as_chunks().0.iter().filter_map(|&[a, b, c]: &[Vec3; 3]| {
        let shares = Vec3::from([(b, c), (c, a), (a, b)].map(|(p, q)| (q - p).xz().perp_dot((at - p).xz())));
        (shares.min_element() >= -1e-7).then(|| shares.dot(Vec3::new(a.y, b.y, c.y)) / shares.element_sum())
    });
    heights.fold(0.0, f32::max)
}

#[test]
fn pavements_keep_their_height_behind_a_ramp_and_paint_has_none() {
    let mut stream = Key::new(1, Stage::Art).stream();
    for _ in 0..40 {
        let [east, south] = [0; 2].map(|_| stream.between(-35, -10) as f32 / 100.0);
        let (level, rise) = (stream.between(0, 20) as f32 / 1000.0, stream.between(3, 29) as f32 / 1000.0);
        let asphalt = bounds([-0.5, -0.01, -0.5], [0.5, level, 0.5]);
        let paint = bounds([0.2, level, -0.5], [0.25, level + 0.01, 0.5]);
        let form = form_of(&[asphalt, paint, bounds([-0.5, level, -0.5], [east, level + rise, south])]);
        let tread = form.tread(None);
        assert!((tread.level - level).abs() < 1e-6);
        let corners = &tread.faces.as_ref().unwrap().corners;
        for _ in 0..60 {
            let [x, z] = [0; 2].map(|_| stream.between(-50, 50) as f32 / 100.0);
            let beyond = (x - east).max(z - south);
            let height = height_at(corners, Vec3::new(x, 0.0, z));
            assert!(beyond > -0.02 || (height - rise).abs() < 0.001, "{height} on the pavement");
            // A high kerb has a longer ramp, which a character still climbs on a hill.
            assert!(beyond < if rise > 0.016 { 0.08 } else { 0.05 } || height < 1e-6, "{height} on the road");
        }
        let normals = corners.as_chunks().0.iter().map(|&[a, b, c]: &[Vec3; 3]| (c - a).cross(b - a).normalize());
        assert!(normals.into_iter().all(|normal| normal.y > 45_f32.to_radians().cos()), "a ramp is too steep");
    }
}

#[test]
fn a_shelter_is_solid_at_its_legs() {
    let legs = [-0.3125, 0.25].map(|x| bounds([x, 0.0, 0.0], [x + 0.0625, 0.25, 0.0625]));
    let form = form_of(&[legs[0], legs[1], bounds([-0.4, 0.25, -0.1], [0.4, 0.3, 0.2])]);
    assert_eq!(form.trunks, legs.map(|leg| leg.between(0.0, 0.3)));
    assert!(form_of(&[bounds([-0.3, 0.0, -0.3], [0.3, 0.02, 0.3])]).trunks.is_empty());
}

#[test]
fn a_chimney_does_not_make_a_flat_roof_pitched() {
    let (slab, chimney) = (bounds([-0.5, 0.0, -0.5], [0.5, 0.01, 0.5]), bounds([0.0; 3], [0.15, 0.3, 0.15]));
    assert_eq!(form_of(&[slab, chimney]).roofline().ridge, None);
    let steps = [0.4, 0.3, 0.15].map(|half| bounds([-0.5, 0.0, -half], [0.5, 0.5 - half, half]));
    let ridge = form_of(&[slab, steps[0], steps[1], steps[2]]).roofline().ridge.unwrap();
    assert!((ridge.high.y - 0.35).abs() < 1e-6 && ridge.size().x > 0.8 && ridge.size().z < 0.3);
}

#[test]
fn shapes_that_follow_the_art_are_rebuilt_wherever_they_differ() {
    let mut settings = settings(Space::ThreeD);
    settings.walls = Some(Walls { height: 2.0, enclose: true, follow_art: true, has_buildings: true, has_posts: true });
    settings.detail_distance = Some(24.0);
    let cube = triangles_of(&[bounds([-0.4, 0.0, -0.4], [0.4, 0.5, 0.4])]);
    settings.lookup.resources.triangles.get_or_init(|| vec![cube; settings.lookup.resources.meshes.len()]);
    settings.lookup = Arc::new(settings.lookup.scaled(10.0));
    let mut differing = 0;
    for old in layouts(7).into_iter().map(whole) {
        let mut layers = Layers::clone(&old.layout);
        let far_cell = Point::new(80, 50);
        layers.terrain.iter_mut().for_each(|it| it.cells[old.layout.size().index(far_cell)] ^= 1);
        layers.town.as_mut().unwrap().buildings.pop();
        let new = whole(Layout::new(layers));
        let changed = settings.changed_parts(&old, &new);
        for ((before, after), aspect) in old.patches().zip(new.patches()).flat_map(|it| Aspect::ALL.map(|of| (it, of)))
        {
            let [before, now] = [before, after].map(|patch| settings.parts(patch, aspect).parts);
            let digests = |parts: &[Part]| parts.iter().map(|it| it.digest(&settings.lookup)).collect::<Vec<_>>();
            assert_eq!(before == now, digests(&before) == digests(&now));
            assert!(before == now || changed.contains(&(aspect, after.key)), "{aspect:?} of {:?}", after.key);
            differing += usize::from(before != now && aspect == Aspect::Collision);
        }
    }
    assert!(differing >= 4);
}
