//! Joins the links of a graph into roads.

use super::Road;
use super::line::{Course, Line};
use crate::grid::position::is_level;
use crate::grid::{BitGrid, Point, Position, Side};
use crate::layout::{Layout, RoadClass};
use crate::query::roads::curves::add;
use crate::query::roads::graph::{Arm, Graph, Node, Place, Span};

/// Fewer cells in steps than this are a few corners, and no diagonal road.
const LEAST_STEPS: usize = 6;

pub(super) struct Tracing {
    /// As yet without names.
    pub roads: Vec<(Line, Road)>,
    straights: Vec<Straight>,
    /// For each node, the straight that runs through it east and west, and the one that runs north and south.
    through_nodes: Vec<[Option<u32>; 2]>,
}

struct Straight {
    line: Line,
    ends: [Point; 2],
    /// `None` once it has turned out to be a step of a diagonal road.
    road: Option<Road>,
}

impl Tracing {
    pub fn new(layout: &Layout, graph: &Graph) -> Self {
        let mut tracing =
            Self { roads: Vec::new(), straights: Vec::new(), through_nodes: vec![[None; 2]; graph.nodes.len()] };
        for (index, node) in (0..).zip(&graph.nodes) {
            for side in [Side::East, Side::South] {
                if node.link(side).is_some() && node.link(side.opposite()).is_none() {
                    tracing.add_straight(layout, graph, index, side);
                }
            }
        }
        let diagonals = tracing.join_steps(layout, graph);
        let straights = tracing.straights.iter_mut().filter_map(|it| Some((it.line, it.road.take()?)));
        tracing.roads = straights.chain(diagonals).collect();
        tracing
    }

    /// The line of the road at a place. At a node that is the one which runs towards `side`, if there is one.
    pub fn line_at(&self, place: Place, side: Side) -> Option<Line> {
        let straight = match place {
            Place::Link(node, side) => self.through(node, side),
            Place::Node(node) => self.through(node, side).or(self.through(node, side.clockwise())),
        };
        Some(self.straights[straight?].line)
    }

    /// For each node, the line that runs through it east and west, and the one that runs north and south.
    pub fn lines_through_nodes(&self) -> Vec<[Option<Line>; 2]> {
        let line = |straight: Option<u32>| Some(self.straights[straight? as usize].line);
        self.through_nodes.iter().map(|straights| straights.map(line)).collect()
    }

    fn through(&self, node: u32, side: Side) -> Option<usize> {
        self.through_nodes[node as usize][usize::from(!is_level(side))].map(|straight| straight as usize)
    }

    fn add_straight(&mut self, layout: &Layout, graph: &Graph, first: u32, side: Side) {
        let (mut spans, mut classes, mut points) = (Tally::default(), Tally::default(), Vec::new());
        let (mut index, back) = (first, side.opposite());
        let point = |along: f32, span: Span| Position::on_road(side, along, span.middle());
        let end = |node: &Node, outward: Side| {
            let is_gate = matches!(node.arm(outward), Arm::Gate(_));
            let along = if is_gate { node.edge(outward) } else { (node.edge(side) + node.edge(back)) / 2.0 };
            point(along, node.spans[outward.opposite() as usize])
        };
        points.push(end(graph.node(first), back));
        let last = loop {
            self.through_nodes[index as usize][usize::from(!is_level(side))] = Some(self.straights.len() as u32);
            let node = graph.node(index);
            let Some(to) = node.link(side) else { break node };
            let (before, span) = (node.spans[back as usize], node.spans[side as usize]);
            if index != first && before != span {
                add(&mut points, point(node.edge(back), before));
                add(&mut points, point(node.edge(side), span));
            }
            let (from, until) = (node.cell, graph.node(to).cell);
            let middle = Point::new((from.x + until.x) / 2, (from.y + until.y) / 2);
            spans.add(span, from.manhattan_distance(until));
            classes.add(layout.road_classes().at(middle), from.manhattan_distance(until));
            index = to;
        };
        add(&mut points, end(last, side));
        let (span, class) = (spans.most().unwrap_or_default(), classes.most().unwrap_or(RoadClass::Local));
        // A gap in one half of an avenue moves its spine, and a lay-by moves a kerb. Neither may rename the road.
        let is_even = 4 * spans.weight(span) >= 3 * graph.node(first).cell.manhattan_distance(last.cell);
        let across = if is_even { span.start } else { last.narrow_span(side).start };
        self.straights.push(Straight {
            line: Line { course: Course::towards(side), across },
            ends: [graph.node(first).cell, last.cell],
            road: Some(Road { name: String::new(), class, width: span.width, points }),
        });
    }

    /// Makes one road of each flight of steps.
    fn join_steps(&mut self, layout: &Layout, graph: &Graph) -> Vec<(Line, Road)> {
        let (mut diagonals, mut on_steps) = (Vec::new(), BitGrid::new(layout.size()));
        for index in 0..self.straights.len() {
            let Straight { ends: [one, other], ref road, .. } = self.straights[index];
            if road.is_none() || one.manhattan_distance(other) > 1 {
                continue;
            }
            let flights = [(Course::SouthEast, Side::South), (Course::NorthEast, Side::North)]
                .map(|(course, upright)| (course, flight(layout, graph, [one, other], course, upright)));
            let Some((course, cells)) = flights.into_iter().find(|(_, cells)| cells.len() >= LEAST_STEPS) else {
                continue;
            };
            let line = course.through(one).min(course.through(other));
            cells.iter().for_each(|&cell| on_steps.set(cell, true));
            for &cell in &cells {
                let Some(Place::Node(node)) = graph.place(cell) else { continue };
                for straight in self.through_nodes[node as usize].into_iter().flatten() {
                    let straight = &mut self.straights[straight as usize];
                    if straight.ends.iter().all(|&end| on_steps.get(end)) && straight.road.take().is_some() {
                        straight.line = line;
                    }
                }
            }
            cells.iter().for_each(|&cell| on_steps.set(cell, false));
            diagonals.push((line, diagonal_road(layout, graph, &cells)));
        }
        diagonals
    }
}

/// The cells of the spine that lead on from two neighbours both ways, east and `upright` in turn. Where the cells are
/// marked as diagonal, it also follows them through junctions.
fn flight(layout: &Layout, graph: &Graph, [one, other]: [Point; 2], course: Course, upright: Side) -> Vec<Point> {
    let forward = if one.y == other.y { [Side::East, upright] } else { [upright, Side::East] };
    let [first, second] = if one.step(forward[0]) == other { [one, other] } else { [other, one] };
    let follow = |mut cell: Point, [mut last, mut next]: [Side; 2]| {
        let mut cells = vec![cell];
        loop {
            let is_marked = |to: Point| layout.is_diagonal(to) && course.across(to).abs_diff(course.across(one)) < 4;
            let leads_on = |to: Point| graph.spine.get(to) && (is_marked(to) || !layout.is_diagonal(cell));
            if leads_on(cell.step(next)) {
                (last, next) = (next, last);
            } else if !(leads_on(cell.step(last)) && is_marked(cell.step(last))) {
                return cells;
            }
            cell = cell.step(last);
            cells.push(cell);
        }
    };
    follow(first, forward.map(Side::opposite)).into_iter().rev().chain(follow(second, forward)).collect()
}

fn diagonal_road(layout: &Layout, graph: &Graph, cells: &[Point]) -> Road {
    let (mut classes, mut widths) = (Tally::default(), Tally::default());
    let mut points = vec![Position::middle_of(cells[0])];
    for pair in cells.windows(2) {
        add(&mut points, Position::middle_of(pair[0]).towards(Position::middle_of(pair[1]), 0.5));
        classes.add(layout.road_classes().at(pair[0]), 1);
        widths.add(if graph.open.sides(pair[0]) == 0b1111 { 2 } else { 1 }, 1);
    }
    add(&mut points, Position::middle_of(cells[cells.len() - 1]));
    Road {
        name: String::new(),
        class: classes.most().unwrap_or(RoadClass::Local),
        width: widths.most().unwrap_or(1),
        points,
    }
}

/// Finds which of a few values has the most weight.
struct Tally<T>(Vec<(T, u32)>);

impl<T> Default for Tally<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + PartialEq> Tally<T> {
    fn add(&mut self, value: T, weight: u32) {
        match self.0.iter_mut().find(|(known, _)| *known == value) {
            Some((_, sum)) => *sum += weight,
            None => self.0.push((value, weight)),
        }
    }

    fn weight(&self, value: T) -> u32 {
        self.0.iter().find(|(known, _)| *known == value).map_or(0, |(_, sum)| *sum)
    }

    fn most(&self) -> Option<T> {
        self.0.iter().max_by_key(|(_, sum)| *sum).map(|(value, _)| *value)
    }
}
