//! Keeps the lanes true to a world that is edited, and forgets those that nobody is near.

use super::Traffic;
use super::cars::Leg;
use super::lanes::{Chunk, Lane, LaneId, Place};
use crate::grid::{Point, Position, Rect, cells};
use crate::layout::Layout;
use crate::world::World;
use std::collections::BTreeSet;
use std::sync::Arc;

impl Traffic {
    /// Goes on in an edited finite map. False if `world` is another one altogether.
    pub fn move_to(&mut self, world: Arc<World>) -> bool {
        let (World::Finite(old), World::Finite(new)) = (&*self.lanes.world, &*world) else { return false };
        let (is_same, layout) =
            ((old.seed, old.size(), old.origin) == (new.seed, new.size(), new.origin), Arc::clone(new));
        if is_same {
            self.lanes.world = world;
            self.replace_chunk((0, 0), Chunk::new(layout, None));
        }
        is_same
    }

    pub(super) fn follow_edits(&mut self) {
        let world = Arc::clone(&self.lanes.world);
        let Some(endless) = world.as_endless() else { return };
        let address = |kept: &Option<Arc<Layout>>| kept.as_ref().map(Arc::as_ptr);
        let now = self
            .lanes
            .chunks
            .iter()
            .map(|(&(x, y), chunk)| (Point::new(x, y), endless.kept.get(Point::new(x, y)), chunk));
        let edited: Vec<_> =
            now.filter(|(_, kept, chunk)| address(kept) != address(&chunk.kept)).map(|it| (it.0, it.1)).collect();
        for (coords, kept) in edited {
            world
                .chunk(coords)
                .into_iter()
                .for_each(|layout| self.replace_chunk((coords.x, coords.y), Chunk::new(layout, kept.clone())));
        }
    }

    /// A lane that still has the same line stays, with its cars. Those on the others move to the new lane beneath them.
    fn replace_chunk(&mut self, coords: (i32, i32), chunk: Chunk) {
        let layout = Arc::clone(&chunk.layout);
        let Some(Chunk { layout: old, .. }) = self.lanes.chunks.insert(coords, chunk) else { return };
        let changed = cells::moved(old.changed_area(&layout), layout.origin);
        let (network, mut gone) = (layout.road_network(self.lanes.left_hand), Vec::new());
        for id in self.lanes.ids() {
            self.lanes[id].passages = None;
            if !Arc::ptr_eq(&self.lanes[id].layout, &old) {
                continue;
            }
            let fresh =
                network.find_street(self.lanes[id].key).map(|street| self.lanes.make(street, Arc::clone(&layout)));
            match fresh.filter(|fresh| fresh.stretch.line == self.lanes[id].stretch.line) {
                Some(fresh) => (self.lanes[id].street, self.lanes[id].layout) = (fresh.street, fresh.layout),
                None => gone.extend(self.lanes.remove(id).map(|lane| (id, lane))),
            }
        }
        let ids: BTreeSet<_> = gone.iter().map(|(id, _)| *id).collect();
        for car in self.cars.all.iter_mut().flatten() {
            car.choice = None;
            car.legs.iter_mut().for_each(|leg| _ = leg.lane.take_if(|lane| ids.contains(lane)));
        }
        for (_, lane) in gone {
            lane.queue.iter().for_each(|&place| self.reseat(place, &lane));
        }
        self.lanes.recycle(ids);
        let is_off_road = |car: &super::cars::Car| {
            let ahead = (0..)
                .map(|step| car.driven + 0.5 * f64::from(step))
                .take_while(|&driven| driven <= car.last_leg().start);
            ahead
                .filter_map(|driven| layout.local(car.origin() + car.on_lane(driven).cell()))
                .any(|cell| !layout.open_roads().get(cell))
        };
        let lost: Vec<_> = self.cars.iter().filter(|(_, car)| is_off_road(car)).map(|(index, _)| index).collect();
        lost.into_iter().for_each(|index| self.remove_car_at(index));
        if old.open_roads() != layout.open_roads() {
            self.keep_people(|person| !person.comes_to(changed.grow(1)));
            self.census.forget(changed);
            self.plan_again();
        }
    }

    /// Moves a car from a lane that is gone to the one that is there now, or removes it.
    fn reseat(&mut self, place: Place, gone: &Lane) {
        let Some(car) = &self.cars.all[place.car] else { return };
        let Some(leg) =
            car.legs.iter().position(|leg| Arc::ptr_eq(&leg.stretch, &gone.stretch) && leg.start == place.start)
        else {
            return;
        };
        let (along, half, line) = ((car.driven - place.start) as f32, car.vehicle.length / 2.0, &gone.stretch.line);
        if along > gone.stop_line() - half + 0.01 && leg + 1 < car.legs.len() {
            return;
        }
        let (origin, wanted, (point, direction)) = (car.origin(), along.max(0.0), car.place(car.driven, None));
        // It may be in a margin only if it holds the ground there already.
        let is_clear = |lane: &Lane, found: f32| found - half >= lane.margin;
        let same = self.lane_beneath(line.origin, line.at(wanted), line.direction_at(wanted), half);
        let same = same
            .filter(|&(id, found)| (found - wanted).abs() < 0.01 || along >= 0.0 && is_clear(&self.lanes[id], found));
        // The junction that it is in, or that it is driving to, is gone.
        let beneath = self.lane_beneath(origin, point, direction, half).filter(|&(id, found)| {
            let lane = &self.lanes[id];
            let mut granted = lane.queue.range(..lane.queue.len() - lane.load);
            is_clear(lane, found) && granted.all(|&it| it.car == place.car || self.cars.along(it) > found)
        });
        let found = same.map(|(id, found)| (leg, id, found + along.min(0.0)));
        let Some((leg, id, along)) = found.or(beneath.map(|(id, found)| (0, id, found))) else {
            return self.remove_car_at(place.car);
        };
        self.cut_way(place.car, if found.is_some() { leg + 1 } else { 0 });
        let (car, lane) = (&mut self.cars[place.car], &mut self.lanes[id]);
        let start = car.driven - f64::from(along);
        car.legs.truncate(leg);
        car.legs.push(Leg { stretch: Arc::clone(&lane.stretch), lane: Some(id), start });
        let ahead = lane.queue.iter().take_while(|&&other| self.cars.along(other) > along).count();
        lane.queue.insert(ahead, Place { car: place.car, start });
        lane.load += 1;
    }

    /// The lane with room for a car that runs through a point in this direction, and how far along it the point is.
    fn lane_beneath(
        &mut self,
        origin: Point,
        point: Position,
        direction: Position,
        half: f32,
    ) -> Option<(LaneId, f32)> {
        let near: Vec<_> =
            cells::single(point.cell()).grow(1).cells().flat_map(|it| self.lanes.at(it + origin)).collect();
        near.into_iter().find_map(|id| {
            let (lane, (found, distance)) = (&self.lanes[id], self.lanes[id].stretch.line.nearest(point));
            let is_same = distance < 0.02
                && lane.layout.origin == origin
                && lane.stretch.line.direction_at(found).dot(direction) > 0.9;
            (is_same && found + half <= lane.stop_line() + 0.01 && lane.load < lane.slots).then_some((id, found))
        })
    }

    /// The chunks that the traffic round the targets may soon read.
    pub fn chunks_ahead(&self) -> BTreeSet<(i32, i32)> {
        let areas = self.targets.iter().map(|&it| cells::single(it).grow(self.radius + 24));
        let chunks =
            areas.flat_map(|area| self.lanes.world.as_endless().into_iter().flat_map(move |it| it.chunks_under(area)));
        chunks.map(|it| (it.x, it.y)).collect()
    }

    /// Forgets the chunks that no target, car or person is near.
    pub(super) fn drop_unused_chunks(&mut self) {
        if self.lanes.world.as_endless().is_none() {
            return;
        }
        let mut used = self.chunks_ahead();
        let origins = self.cars.iter().flat_map(|(_, car)| &car.legs).map(|leg| leg.stretch.line.origin);
        used.extend(origins.map(|origin| self.lanes.world.coords_of(origin)).map(|it| (it.x, it.y)));
        let unused: Vec<Rect> = self
            .lanes
            .chunks
            .extract_if(.., |coords, _| !used.contains(coords))
            .map(|(_, it)| cells::moved(it.layout.size().rect(), it.layout.origin))
            .collect();
        if unused.is_empty() {
            return;
        }
        let (gone, staying): (Vec<_>, Vec<_>) =
            self.lanes.ids().into_iter().partition(|&id| unused.iter().any(|it| it.contains(self.lanes[id].key.cell)));
        let leads_away = |passages: &mut Arc<[Arc<super::passages::Passage>]>| {
            passages.iter().any(|it| gone.binary_search(&it.exit).is_ok())
        };
        staying.into_iter().for_each(|id| _ = self.lanes[id].passages.take_if(leads_away));
        self.cars
            .all
            .iter_mut()
            .flatten()
            .for_each(|car| _ = car.choice.take_if(|it| gone.binary_search(&it.exit).is_ok()));
        gone.iter().for_each(|&id| _ = self.lanes.remove(id));
        self.lanes.recycle(gone);
    }
}
