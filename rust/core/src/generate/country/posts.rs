//! Where a road crosses from one county into the next. Both work it out from the same facts, so their roads meet.

use super::Purpose;
use super::counties::Country;
use super::landscape::seen_from;
use super::lattice::linked_to;
use crate::grid::{BitGrid, Point, Rect, Side};

/// How many cells beyond its county the choice of a post looks, in steps of the road grid.
pub const STEPS_SEEN: i32 = 2;

#[derive(Clone, Copy)]
pub struct Post {
    /// The county's last cell of the road grid, in the world. The road goes straight on from it to the neighbour's.
    pub cell: Point,
    pub outward: Side,
}

impl Country {
    /// `obstacles` has the water and rock of the landscape from the world cell `corner` on.
    pub(super) fn posts(&self, county: Point, middle: Point, obstacles: &BitGrid, corner: Point) -> Vec<Post> {
        let (lattice, own) = (self.lattice, self.lattice.rect(county));
        let post = |neighbour: Point| {
            let (other, other_middle) = (lattice.rect(neighbour), self.site(neighbour).middle);
            let outward = match (neighbour.y - county.y, neighbour.x > county.x) {
                (0, true) => Side::East,
                (0, false) => Side::West,
                (rows, _) => [Side::North, Side::South][usize::from(rows > 0)],
            };
            // Worked out as if the border ran from north to south.
            let turned = |cell: Point| if neighbour.y == county.y { cell } else { Point::new(cell.y, cell.x) };
            let [start, other_start] = [own, other].map(|rect| turned(rect.position()));
            let border = Point::new(start.x.max(other_start.x), start.y.max(other_start.y));
            let end = start.y.min(other_start.y) + lattice.spacing - 1;
            let key = Purpose::Posts.key(self.seed).at(turned(border)).with(outward as i64 % 2);
            let aside = key.stream().between(-lattice.spacing / 8, lattice.spacing / 8);
            let wish = turned(middle).y.midpoint(turned(other_middle).y) + aside;
            let reach = STEPS_SEEN * lattice.step;
            let cost = |&line: &i32| {
                let ends = [Point::new(border.x - reach, line - 1), Point::new(border.x + reach, line + 2)].map(turned);
                let in_the_way = obstacles.count_in(seen_from(corner, Rect::spanning(ends[0], ends[1])));
                in_the_way as i32 * lattice.spacing / (4 * reach) + (line - wish).abs()
            };
            let line = lattice.grid_lines(border.y + reach, end - reach).min_by_key(cost).unwrap_or(border.y);
            let after = border.x + (-border.x).rem_euclid(lattice.step);
            let across = if start.x == border.x { after } else { after - lattice.step };
            Post { cell: turned(Point::new(across, line)), outward }
        };
        linked_to(county, Purpose::Links.key(self.seed)).map(post).collect()
    }
}
