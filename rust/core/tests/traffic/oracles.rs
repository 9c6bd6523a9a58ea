//! What must hold after every step.

use city_generator_core::Point;
use city_generator_core::grid::Position;
use city_generator_core::traffic::{PERSON_SIZE, Pose, Traffic};
use std::collections::HashMap;

#[derive(Default)]
pub struct Watch {
    /// For each car, where it was and since which step it has stood.
    last: HashMap<u32, (Pose, u32)>,
    waiting: Vec<u32>,
    steps: u32,
    speeds: f64,
    pub seen: u32,
    pub crossings: u32,
}

/// By the separating axis theorem.
fn overlap((one, size): &(Pose, [f32; 2]), (other, other_size): &(Pose, [f32; 2])) -> bool {
    let offset = other.point + (other.origin - one.origin).into() - one.point;
    let reach = |pose: &Pose, [length, width]: [f32; 2], axis: Position| {
        (pose.direction.dot(axis).abs() * length + pose.direction.right().dot(axis).abs() * width) / 2.0
    };
    let axes = [one.direction, one.direction.right(), other.direction, other.direction.right()];
    axes.into_iter().all(|axis| offset.dot(axis).abs() < reach(one, *size, axis) + reach(other, *other_size, axis))
}

fn distance_to(points: &[Position], at: Position) -> f32 {
    let to_part =
        |&[a, b]: &[Position; 2]| a.towards(b, ((at - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0)).distance(at);
    points.array_windows().map(to_part).fold(f32::MAX, f32::min)
}

/// The roads round a pose, with `/` for those at 45°.
fn surroundings(traffic: &Traffic, pose: Pose) -> String {
    let layout = traffic.world().layout_at(pose.origin + pose.point.cell()).unwrap();
    let glyph = |cell| {
        if layout.is_diagonal(cell) {
            '/'
        } else if layout.roads.get(cell) {
            '#'
        } else {
            '.'
        }
    };
    let row = |y| {
        (-4..=4).map(|x| glyph(pose.origin + pose.point.cell() - layout.origin + Point::new(x, y))).collect::<String>()
            + "\n"
    };
    (-4..=4).map(row).collect()
}

impl Watch {
    pub fn mean_speed(&self) -> f64 {
        self.speeds / f64::from(self.seen)
    }

    pub fn run(&mut self, traffic: &mut Traffic, seconds: u32) {
        for _ in 0..10 * seconds {
            traffic.advance(0.1);
            self.steps += 1;
            self.check_distances(traffic);
            traffic.cars().for_each(|car| self.check_car(traffic, car));
            let waiting = traffic.people().filter(|it| it.speed == 0.0).map(|it| it.id).collect();
            self.crossings +=
                traffic.people().filter(|it| it.speed > 0.0 && self.waiting.contains(&it.id)).count() as u32;
            self.waiting = waiting;
        }
    }

    fn check_distances(&self, traffic: &Traffic) {
        let (settings, mut by_cell) = (traffic.settings(), HashMap::<Point, Vec<_>>::new());
        let cars =
            traffic.cars().map(|it| (it, [settings.vehicles[it.kind].length, settings.vehicles[it.kind].width], true));
        for (pose, size, is_car) in cars.chain(traffic.people().map(|it| (it, [PERSON_SIZE; 2], false))) {
            let first = pose.origin + (pose.point - Position::new(0.5, 0.5)).cell();
            let cells = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| first + Point::new(x, y));
            for other in cells.iter().filter_map(|cell| by_cell.get(cell)).flatten() {
                assert!(
                    !overlap(&(pose, size), other),
                    "seed {}, step {}: {pose:?} {size:?} hits {other:?}\n{}",
                    settings.seed,
                    self.steps,
                    surroundings(traffic, pose)
                );
            }
            cells.into_iter().filter(|_| is_car).for_each(|cell| by_cell.entry(cell).or_default().push((pose, size)));
        }
    }

    fn check_car(&mut self, traffic: &Traffic, car: Pose) {
        let (before, since) = self.last.get(&car.id).copied().unwrap_or((car, self.steps));
        let (seed, was) = (traffic.settings().seed, before.point + (before.origin - car.origin).into());
        assert!(was.distance(car.point) <= car.speed * 0.1 + 2e-3, "seed {seed}: {before:?} jumps to {car:?}");
        assert!(
            self.steps - since < 1200,
            "seed {seed}: {car:?} has stood for two minutes\n{}",
            surroundings(traffic, car)
        );
        self.last.insert(car.id, (car, if car.speed > 0.0 { self.steps } else { since }));
        (self.speeds, self.seen) = (self.speeds + f64::from(car.speed), self.seen + 1);
        // Looking for a lane is slow, so it is done where a car can have entered a junction.
        if (was - before.direction * 0.0625).cell() == (car.point - car.direction * 0.0625).cell() {
            return;
        }
        let layout = traffic.world().layout_at(car.origin + car.point.cell()).unwrap();
        let (network, shift) =
            (layout.road_network(traffic.settings().left_hand), Position::from(car.origin - layout.origin));
        let index = network.nearest_lane(car.point + shift).unwrap();
        let lane = network.lane(index).unwrap();
        assert!(distance_to(&lane.points, car.point + shift) < 2e-3, "seed {seed}: {car:?} is off its lane");
        let has_entered = (was + shift - lane.points[0]).dot(before.direction) < -1e-3
            && (car.point + shift).distance(lane.points[0]) <= car.speed * 0.1;
        assert!(!has_entered || network.is_green(index, traffic.seconds()), "seed {seed}: {car:?} enters on red");
    }
}
