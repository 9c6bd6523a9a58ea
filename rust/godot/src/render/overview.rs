//! Few large batches in place of many small ones, for a finite map that is seen from the air.
//!
//! Small batches can be culled, which pays in the street. From the air nearly all are in view, and each costs a draw
//! call. The large ones hold the same copies, so the picture stays the same.

use super::look::Look;
use super::parts;
use super::patch::{Kind, PatchNodes};
use super::space::{NodeId, new_group};
use crate::runtime::budget::Budget;
use crate::runtime::jobs::{Ticket, Worker};
use city_generator_core::{Point, Rect};
use city_generator_scene::geometry::Space;
use city_generator_scene::patch::{Aspect, Meshes, Part};
use city_generator_scene::placing::{PatchKey, PatchedLayout};
use godot::prelude::*;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// The cells along a side of a quarter, whose batches are merged.
const QUARTER_SIDE: i32 = 128;

#[derive(Default)]
pub struct Overview {
    /// By their row and column.
    quarters: BTreeMap<(i32, i32), Quarter>,
    worker: Worker,
}

/// A finished drawing.
pub struct Drawn<'a> {
    pub root: Gd<Node>,
    pub map: &'a Arc<PatchedLayout>,
    pub look: &'a Look,
    pub patches: &'a BTreeMap<PatchKey, PatchNodes>,
}

struct Quarter {
    group: NodeId,
    small_batches: Vec<NodeId>,
    /// The parts of its patches.
    awaited: VecDeque<Ticket<Vec<Part>>>,
    /// The large batches that have no node yet, by their mesh and transform.
    merged: BTreeMap<(Option<usize>, [u32; 12]), Meshes>,
    is_shown: bool,
}

impl Overview {
    pub fn clear(&mut self) {
        if !self.quarters.is_empty() {
            *self = Self::default();
        }
    }

    /// Shows the large batches of the quarters whose cells are `is_far`, once they are made.
    pub fn advance(&mut self, drawn: &Drawn, is_far: impl Fn(Rect) -> bool, budget: &mut Budget) {
        let area = drawn.map.area();
        let quarter_of = |x: i32, y: i32| Point::new(x / QUARTER_SIDE, y / QUARTER_SIDE);
        let end = quarter_of(area.right() - 1, area.bottom() - 1) + Point::new(1, 1);
        for Point { x, y } in Rect::spanning(quarter_of(area.x, area.y), end).cells() {
            let cells = Rect::new(x * QUARTER_SIDE, y * QUARTER_SIDE, QUARTER_SIDE, QUARTER_SIDE).intersection(area);
            if is_far(cells) {
                let quarter = self.quarters.entry((y, x)).or_insert_with(|| Quarter::new(drawn, cells, &self.worker));
                while !quarter.is_finished() && budget.allows_step() && quarter.step(drawn) {}
                quarter.show(quarter.is_finished());
            } else if let Some(quarter) = self.quarters.get_mut(&(y, x)) {
                quarter.show(false);
            }
        }
    }
}

impl Quarter {
    fn new(drawn: &Drawn, cells: Rect, worker: &Worker) -> Self {
        let group = new_group(Space::ThreeD, "Overview");
        set_visible(&group, false);
        drawn.root.clone().add_child(&group);
        let keys = drawn.map.patches().filter(|patch| cells.contains(patch.rect.position())).map(|patch| patch.key);
        let keys: Vec<_> = keys.collect();
        let nodes = keys.iter().filter_map(|key| drawn.patches.get(key)).flat_map(|nodes| &nodes.parts);
        let small_batches = nodes.filter(|part| part.kind == Kind::Meshes).map(|part| part.node).collect();
        let ask = |&key: &PatchKey| {
            let (map, settings) = (Arc::clone(drawn.map), drawn.look.patch_settings());
            worker.request(move || Ok(map.patch(key).map_or(Vec::new(), |it| settings.parts(it, Aspect::Art).parts)))
        };
        let awaited = keys.iter().map(ask).collect();
        Self { group: NodeId::of(&group), small_batches, awaited, merged: BTreeMap::new(), is_shown: false }
    }

    fn is_finished(&self) -> bool {
        self.awaited.is_empty() && self.merged.is_empty()
    }

    /// False if it has to wait for the worker.
    fn step(&mut self, drawn: &Drawn) -> bool {
        if !self.awaited.is_empty() {
            let Some(parts) = Ticket::poll_front(&mut self.awaited) else { return false };
            parts.into_iter().flatten().for_each(|part| self.merge(part));
        } else if let Some((part, mut group)) =
            self.merged.pop_first().map(|it| Part::Meshes(it.1)).zip(self.group.get())
            && let Some(node) = parts::create(&part, &drawn.map.layout, drawn.look)
        {
            drawn.look.adopt(&part, &node);
            group.add_child(&node);
        }
        true
    }

    fn merge(&mut self, part: Part) {
        if let Part::Meshes(mut small) = part {
            let (key, copies) =
                ((small.mesh, small.transform.to_cols_array().map(f32::to_bits)), std::mem::take(&mut small.copies));
            self.merged.entry(key).or_insert(small).copies.extend(copies);
        }
    }

    fn show(&mut self, is_shown: bool) {
        if std::mem::replace(&mut self.is_shown, is_shown) != is_shown {
            self.group.get().iter().for_each(|group| set_visible(group, is_shown));
            self.small_batches.iter().filter_map(|id| id.get()).for_each(|batch| set_visible(&batch, !is_shown));
        }
    }
}

impl Drop for Quarter {
    fn drop(&mut self) {
        self.show(false);
        self.group.get().into_iter().for_each(|mut group| group.queue_free());
    }
}

fn set_visible(node: &Gd<Node>, is_visible: bool) {
    node.clone().cast::<Node3D>().set_visible(is_visible);
}
