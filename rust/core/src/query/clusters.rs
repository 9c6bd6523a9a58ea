//! The area, bounds, cells and outline of one cluster.

use crate::error::{Error, Result};
use crate::grid::{Point, Rect, Regions, Side};
use crate::layout::Layout;

/// Every run of block cells, sorted by cluster and then in reading order.
#[derive(Debug)]
pub(super) struct ClusterRuns(Vec<(u32, Rect)>);

pub struct Cluster<'a> {
    regions: &'a Regions,
    /// Never empty.
    runs: &'a [(u32, Rect)],
}

impl Layout {
    /// Clusters count from 1.
    pub fn cluster(&self, number: i64) -> Result<Cluster<'_>> {
        let regions = self.clusters();
        match regions.count() {
            0 => return Err(Error::new(format!("cluster is {number}, but this layout has no clusters."))),
            count => crate::error::check_range("cluster", number, 1..=i64::from(count))?,
        };
        let ClusterRuns(runs) = self.answers().cluster_runs.get_or_init(|| {
            let mut runs = Vec::new();
            regions.for_each_run(|y, run, region| runs.push((region, Rect::new(run.start, y, run.len() as i32, 1))));
            runs.sort_by_key(|&(region, _)| region);
            ClusterRuns(runs)
        });
        let first_of = |number: i64| runs.partition_point(|&(region, _)| i64::from(region) + 1 < number);
        Ok(Cluster { regions, runs: &runs[first_of(number)..first_of(number + 1)] })
    }
}

impl Cluster<'_> {
    pub fn area(&self) -> usize {
        self.runs.iter().map(|(_, run)| run.area()).sum()
    }

    pub fn bounds(&self) -> Rect {
        let (left, right) =
            self.runs.iter().fold((i32::MAX, 0), |(left, right), (_, run)| (left.min(run.x), right.max(run.right())));
        let (top, bottom) = (self.runs[0].1.y, self.runs[self.runs.len() - 1].1.bottom());
        Rect::new(left, top, right - left, bottom - top)
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> + '_ {
        self.runs.iter().flat_map(|(_, run)| run.cells())
    }

    /// The corners of its outer edge, clockwise from the top left. The polygon never touches itself.
    pub fn outline(&self) -> Vec<Point> {
        let (region, first_run) = self.runs[0];
        let is_own = |cell: Point| self.regions.at(cell) == Some(region);
        // The cell on the right of the edge that leaves a corner in each direction.
        let on_right = |corner: Point, heading: Side| {
            corner - [Point::new(0, 1), Point::ZERO, Point::new(1, 0), Point::new(1, 1)][heading as usize]
        };
        let start = first_run.position();
        let mut corners = vec![start];
        let (mut corner, mut heading) = (start.step(Side::East), Side::East);
        while corner != start {
            // Left comes first, so that where the cluster touches itself the walk stays outside.
            let ways = [heading.clockwise().opposite(), heading];
            let onward = ways.into_iter().find(|&way| is_own(on_right(corner, way))).unwrap_or(heading.clockwise());
            if onward != heading {
                corners.push(corner);
            }
            heading = onward;
            corner = corner.step(heading);
        }
        corners
    }
}
