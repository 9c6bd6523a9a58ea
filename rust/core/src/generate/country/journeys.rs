//! Which towns a far route passes. It needs only their sites.

use super::Purpose;
use super::counties::Country;
use super::lattice::linked_to;
use crate::grid::Point;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

impl Country {
    /// The counties on the shortest way from one to another, by A* over the roads between their towns.
    pub fn journey(&self, from: Point, to: Point) -> Vec<Point> {
        let mut middles = HashMap::new();
        let mut middle = |county: Point| *middles.entry(county).or_insert_with(|| self.site(county).middle);
        let distance = |one: Point, other: Point| one.squared_distance(other).isqrt();
        let (goal, mut came_from) = (middle(to), HashMap::new());
        let mut queue = BinaryHeap::from([Reverse((0, 0, [from.x, from.y], [from.x, from.y]))]);
        while let Some(Reverse((_, cost, [x, y], before))) = queue.pop().filter(|_| !came_from.contains_key(&to)) {
            let county = Point::new(x, y);
            if came_from.contains_key(&county) {
                continue;
            }
            came_from.insert(county, Point::new(before[0], before[1]));
            for next in linked_to(county, Purpose::Links.key(self.seed)) {
                let cost = cost + distance(middle(county), middle(next));
                queue.push(Reverse((cost + distance(middle(next), goal), cost, [next.x, next.y], [x, y])));
            }
        }
        std::iter::successors(Some(to), |county| came_from.get(county).copied().filter(|it| it != county)).collect()
    }
}
