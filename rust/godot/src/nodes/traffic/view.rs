//! Puts the cars and people on the map's ground.

use super::bodies::Bodies;
use super::life::{Casts, Life};
use crate::nodes::map::{Map, magnification};
use crate::render::Figures;
use crate::runtime::convert::vec2;
use city_generator_core::traffic::Pose;
use city_generator_core::world::LoadedWorld;
use city_generator_core::{Layout, Point};
use city_generator_scene::geometry::{Space, cells_between};
use city_generator_scene::glam::{Affine3A, Vec2, Vec3};
use city_generator_scene::relief::Relief;
use city_generator_scene::theme::Lookup;
use city_generator_scene::traffic::is_on_pavement;
use godot::prelude::*;
use std::rc::Rc;
use std::sync::Arc;

/// In 3D, a scene gets an instance up to this many cells from a camera.
const NEAR: f32 = 12.0;

/// Where detail goes by distance, cars and people are drawn up to so many times `detail_distance` from a camera.
const SIGHT: [f32; 2] = [2.0, 0.75];

/// A car leans as the ground does between two places so many cells before and behind its middle.
const WHEEL_REACH: f32 = 0.13;

#[derive(Default)]
pub struct View {
    figures: Option<Figures>,
    bodies: Bodies,
}

/// All that is drawn in one frame.
pub struct Sight {
    casts: Rc<Casts>,
    cars: Vec<Pose>,
    people: Vec<Pose>,
}

impl Sight {
    /// `None` for a map without art.
    pub fn of(life: &Life, map: &Map) -> Option<Self> {
        let (casts, (_, look)) = (life.casts.clone()?, map.stage().filter(|(_, look)| look.has_art)?);
        let is_in_sight = sight_of(map, &casts.lookup, look.detail_distance);
        let cars = life.traffic.cars_on(|cell| is_in_sight(cell, SIGHT[0]));
        Some(Self { cars, people: life.traffic.people_on(|cell| is_in_sight(cell, SIGHT[1])), casts })
    }
}

/// Where something stands on a loaded chunk.
pub struct Footing<'a> {
    layout: &'a Layout,
    /// In the cells of that layout.
    point: Vec2,
    /// On the map's ground.
    pub position: Vec2,
}

impl<'a> Footing<'a> {
    pub fn of(pose: &Pose, loaded: &'a LoadedWorld, lookup: &Lookup, origin_cell: Point) -> Option<Self> {
        let (cell, own) = (pose.origin + pose.point.cell(), Vec2::new(pose.point.x, pose.point.y));
        let layout = &*loaded.chunk(loaded.coords_of(cell)).filter(|chunk| chunk.area().contains(cell))?.layout;
        let position = lookup.geometry.to_position(cells_between(origin_cell, pose.origin) + own);
        Some(Self { layout, point: cells_between(layout.origin, pose.origin) + own, position })
    }

    /// The height of the ground as a position.
    fn height(&self, lookup: &Lookup) -> f32 {
        Relief::new(self.layout, lookup).height_at(self.point)
    }

    /// The slope is the rise along x and z.
    pub fn height_and_slope(&self, lookup: &Lookup) -> (f32, Vec2) {
        let (relief, cell) = (Relief::new(self.layout, lookup), self.point.floor());
        if !relief.has_hills() {
            return (0.0, Vec2::ZERO);
        }
        // Most wheels are on the cell of the middle, whose shape is then worked out just once.
        let top = relief.top(Point::new(cell.x as i32, cell.y as i32));
        let height = |at: Vec2| if at.floor() == cell { top.height_at(at * top.size) } else { relief.height_at(at) };
        let rise = |step: Vec2| height(self.point + step * WHEEL_REACH) - height(self.point - step * WHEEL_REACH);
        (height(self.point), Vec2::new(rise(Vec2::X), rise(Vec2::Y)) / (2.0 * WHEEL_REACH * top.size.x))
    }
}

impl View {
    pub fn draw(&mut self, map: &Map, sight: Option<Sight>) {
        let (Some((mut holder, look)), Some(Sight { casts, cars, people })) = (map.stage(), &sight) else {
            return self.figures = None;
        };
        let (lookup, origin_cell) = (&casts.lookup, map.ground().origin_cell);
        if !Arc::ptr_eq(&look.theme.lookup, lookup) {
            return;
        }
        self.figures.take_if(|it| !Arc::ptr_eq(&it.look.theme.lookup, lookup) || it.root().is_none());
        let levels =
            (lookup.space == Space::ThreeD).then(|| look.theme.read_triangles()).map(|()| lookup.street_levels());
        let (figures, is_near) =
            (self.figures.get_or_insert_with(|| Figures::new(&mut holder, look)), nearness(map, lookup));
        let everybody = cars.iter().map(|car| (car, false)).chain(people.iter().map(|person| (person, true)));
        // A scene's script may change the map, so nothing of it stays borrowed while figures are added.
        let placed: Vec<_> = {
            let shown = map.shown();
            let place = |(pose, is_person)| {
                let footing = Footing::of(pose, &shown.loaded, lookup, origin_cell)?;
                let (height, slope) = levels.map_or((0.0, Vec2::ZERO), |levels| {
                    let (height, slope) =
                        if is_person { (footing.height(lookup), Vec2::ZERO) } else { footing.height_and_slope(lookup) };
                    (height + levels[usize::from(is_person && is_on_pavement(footing.layout, footing.point))], slope)
                });
                Some((pose, if is_person { &casts.people } else { &casts.cars }, footing.position, height, slope))
            };
            everybody.filter_map(place).collect()
        };
        for (pose, cast, position, height, slope) in placed {
            if lookup.space == Space::TwoD {
                cast.sprite(pose)
                    .into_iter()
                    .for_each(|sprite| figures.add_sprite(pose, sprite, position, is_near(position)));
            } else if let Some((art, transform)) = cast.model(pose, slope) {
                let lifted = Affine3A::from_translation(Vec3::new(position.x, height, position.y)) * transform;
                figures.add_model(pose, art, lifted, is_near(position));
            }
        }
        figures.finish();
    }

    pub fn move_bodies(&mut self, map: &Map, life: &Life) {
        self.bodies.follow(map, life);
    }
}

/// Whether a world cell lies within a multiple of the `detail_distance`, as the cameras magnify it.
fn sight_of(map: &Map, lookup: &Lookup, detail_distance: Option<f32>) -> impl Fn(Point, f32) -> bool + use<> {
    let distance = detail_distance.map(|cells| cells * lookup.geometry.cell_size.x);
    let cameras = distance.map(|_| map.host.cameras()).into_iter().flatten();
    let reach_of =
        |camera| Some((map.host.position_of(Gd::instance_id(&camera))?, distance? * magnification(&camera, distance?)));
    let eyes: Vec<_> = cameras.filter_map(reach_of).collect();
    let (geometry, origin_cell) = (lookup.geometry, map.ground().origin_cell);
    move |cell, times| {
        let at = geometry.to_position(cells_between(origin_cell, cell) + 0.5);
        eyes.is_empty() || eyes.iter().any(|(eye, reach)| eye.distance(at) < times * reach)
    }
}

/// Whether a place on the ground is on screen in 2D, or near a camera in 3D.
fn nearness(map: &Map, lookup: &Lookup) -> Box<dyn Fn(Vec2) -> bool> {
    let cell = lookup.geometry.cell_size.x;
    if let Ok(flat) = map.host.node.clone().try_cast::<Node2D>() {
        let viewports = map
            .host
            .viewports_2d()
            .into_iter()
            .map(|it| (it.get_canvas_transform() * flat.get_global_transform(), it.get_visible_rect()));
        let seen: Vec<_> = viewports
            .filter(|it| it.0.determinant() != 0.0)
            .map(|(to_screen, rect)| (to_screen.affine_inverse() * rect).grow(cell))
            .collect();
        return Box::new(move |at| {
            seen.iter().any(|rect| at.cmpge(vec2(rect.position)).all() && at.cmple(vec2(rect.end())).all())
        });
    }
    let eyes: Vec<_> =
        map.host.cameras().iter().filter_map(|camera| map.host.position_of(camera.instance_id())).collect();
    Box::new(move |at| eyes.iter().any(|eye| eye.distance(at) < NEAR * cell))
}
