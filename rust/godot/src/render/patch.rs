//! The nodes of one patch, and replacing those of them whose parts have changed.

use super::look::Look;
use super::space::NodeId;
use super::teardown::Teardown;
use super::{collision, far, navigation, parts, solids, tiles};
use city_generator_core::{Layout, Point};
use city_generator_scene::patch::{Aspect, Part};
use godot::classes::TileMapLayer;
use godot::classes::node::PhysicsInterpolationMode;
use godot::prelude::*;
use std::collections::{HashMap, HashSet};

const TILES_PER_STEP: usize = 128;
const WALLS_PER_STEP: usize = 16;

/// How much is done in one step of drawing.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// As much as is quickest overall.
    AtOnce,
    /// A fraction of a millisecond's work, so that a frame's budget can be kept.
    Gradual,
}

pub struct PatchNodes {
    pub group: NodeId,
    pub parts: Vec<DrawnPart>,
    pub far: Vec<far::FarNode>,
}

pub struct DrawnPart {
    pub node: NodeId,
    pub aspect: Aspect,
    pub kind: Kind,
    digest: u128,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The layer of ground or road tiles that has this name.
    Layer(&'static str),
    Batch,
    /// A batch of meshes that can be merged with those of other patches.
    Meshes,
    /// A batch that is seen only while the far shapes of this square are not.
    Near(Point),
    Far(Point),
    /// A user's scene, and the door of the building that it stands for.
    Scene(Option<Point>),
    Body,
    Navigation,
}

impl Kind {
    fn of(part: &Part) -> Self {
        match part {
            Part::Tiles(tiles) => Self::Layer(tiles.layer.name()),
            Part::Meshes(meshes) => meshes.square.map_or(Self::Meshes, Self::Near),
            Part::Draped(draped) => draped.square.map_or(Self::Batch, Self::Near),
            Part::Far(far) => Self::Far(far.square),
            Part::StandingTiles(_)
            | Part::Sprites(_)
            | Part::Occluders(_)
            | Part::Masonry(_)
            | Part::Placeholder(_) => Self::Batch,
            Part::Scene(instance) => Self::Scene(instance.door),
            Part::Body(_) | Part::Solids(_) => Self::Body,
            Part::Navigation(_) => Self::Navigation,
        }
    }
}

impl DrawnPart {
    /// Regions that overlap make the engine complain of their edges, so a new one is off until the old one is.
    fn enable_region(&self, is_enabled: bool) {
        if self.kind == Kind::Navigation
            && let Some(region) = self.node.get()
        {
            navigation::set_enabled(region, is_enabled);
        }
    }

    /// Call it before the node is handed to a teardown, which may take some frames.
    fn retire(&self) {
        self.enable_region(false);
        if matches!(self.kind, Kind::Near(_)) {
            self.node.get().into_iter().for_each(far::retire);
        }
    }

    /// Only layers are named, since users paint on them. Naming thousands of batches would take time.
    fn name_layer(&self, prefix: &str) {
        if let Kind::Layer(name) = self.kind
            && let Some(mut layer) = self.node.get()
        {
            layer.set_name(&format!("{prefix}{name}"));
        }
    }
}

impl PatchNodes {
    pub fn dismantle(self, teardown: &mut Teardown) {
        self.parts.iter().for_each(DrawnPart::retire);
        self.parts.iter().rev().map(|part| part.node).chain([self.group]).for_each(|node| teardown.add(node));
    }
}

/// Brings one aspect of a patch up to date. The old nodes stay until all the new ones are there, so that nothing
/// flickers and nobody falls through a floor. It may be dropped half way and begun again.
pub struct Rebuild {
    aspect: Aspect,
    todo: std::vec::IntoIter<Part>,
    /// The nodes that no part has claimed so far, by digest.
    unclaimed: HashMap<u128, Vec<NodeId>>,
    /// The nodes of the parts so far, in the order in which they are drawn.
    done: Vec<NodeId>,
    keeps_some: bool,
    filling: Option<Filling>,
    /// By square.
    far_shapes: HashMap<Point, NodeId>,
}

/// A node that gets its tiles or walls over several steps.
struct Filling {
    node: Option<NodeId>,
    part: Part,
    digest: u128,
    count: usize,
}

impl Drop for Filling {
    fn drop(&mut self) {
        self.node.and_then(NodeId::get).into_iter().for_each(|mut node| node.queue_free());
    }
}

impl Rebuild {
    pub fn new(nodes: &PatchNodes, aspect: Aspect, parts: Vec<Part>) -> Self {
        let mut unclaimed = HashMap::<_, Vec<_>>::new();
        for part in nodes.parts.iter().filter(|part| part.aspect == aspect) {
            unclaimed.entry(part.digest).or_default().push(part.node);
        }
        let (todo, far_shapes) = (parts.into_iter(), HashMap::new());
        Self { aspect, todo, unclaimed, done: Vec::new(), keeps_some: false, filling: None, far_shapes }
    }

    pub fn aspect(&self) -> Aspect {
        self.aspect
    }

    /// False once only [`Self::finish`] is left.
    pub fn step(&mut self, nodes: &mut PatchNodes, layout: &Layout, look: &Look, pace: Pace) -> bool {
        let Some(mut group) = nodes.group.get() else { return false };
        if let Some(mut filling) = self.filling.take() {
            if filling.add_more(&mut group, layout, look) {
                self.filling = Some(filling);
            } else if let Some(node) = filling.node.take() {
                self.record(nodes, node, &filling.part, filling.digest);
            }
            return true;
        }
        while let Some(part) = self.todo.next() {
            // A scene's script may do anything to the group, so that is looked up again.
            let ends_step = pace == Pace::Gradual || matches!(part, Part::Scene(_));
            self.add(part, nodes, &mut group, layout, look, pace);
            if ends_step {
                return true;
            }
        }
        false
    }

    fn add(
        &mut self,
        part: Part,
        nodes: &mut PatchNodes,
        group: &mut Gd<Node>,
        layout: &Layout,
        look: &Look,
        pace: Pace,
    ) {
        let digest = part.digest(&look.theme.lookup);
        if let Some(kept) = self.unclaimed.get_mut(&digest).and_then(|equal| equal.pop_if(|id| id.get().is_some())) {
            self.keeps_some = true;
            self.done.push(kept);
            self.link(&part, kept);
        } else if let Some(node) = (pace == Pace::Gradual).then(|| start_filling(&part, group, look)).flatten() {
            self.filling = Some(Filling { node: Some(node), part, digest, count: 0 });
        } else if let Some(node) = parts::create(&part, layout, look) {
            self.record(nodes, NodeId::of(&node), &part, digest);
            self.link(&part, NodeId::of(&node));
            look.adopt(&part, &node);
            if matches!(part, Part::Scene(_))
                && look.is_interpolated
                && node.get_physics_interpolation_mode() == PhysicsInterpolationMode::INHERIT
            {
                node.clone().set_physics_interpolation_mode(PhysicsInterpolationMode::ON);
            }
            group.add_child(&node);
        }
    }

    /// Ties a batch to the far shapes of its square, which may be new even where the batch is not.
    fn link(&mut self, part: &Part, node: NodeId) {
        match Kind::of(part) {
            Kind::Far(square) => _ = self.far_shapes.insert(square, node),
            Kind::Near(square) => {
                let far = self.far_shapes.get(&square).and_then(|far| far.get());
                node.get().zip(far).into_iter().for_each(|(batch, far)| far::link(batch, &far));
            }
            _ => {}
        }
    }

    /// Hands the old nodes to `teardown`, and puts the others in order.
    pub fn finish(self, nodes: &mut PatchNodes, teardown: &mut Teardown) {
        let old: HashSet<NodeId> = self.unclaimed.into_values().flatten().collect();
        nodes.far.retain(|far| !old.contains(&far.node));
        for part in nodes.parts.extract_if(.., |part| old.contains(&part.node)) {
            part.name_layer("Old ");
            part.retire();
            teardown.add(part.node);
        }
        nodes.parts.iter().for_each(|part| part.name_layer(""));
        nodes.parts.iter().filter(|part| part.aspect == self.aspect).for_each(|part| part.enable_region(true));
        // In 2D, pictures of one depth are drawn in the order of the tree.
        if let Some(mut group) = nodes.group.get().filter(|group| self.keeps_some && group.is_class("Node2D")) {
            for node in self.done.into_iter().filter_map(NodeId::get) {
                if node.get_parent().as_ref() == Some(&group) {
                    group.move_child(&node, -1);
                }
            }
        }
    }

    fn record(&mut self, nodes: &mut PatchNodes, node: NodeId, part: &Part, digest: u128) {
        if let Part::Far(shapes) = part {
            nodes.far.push(far::FarNode::new(node, shapes));
        }
        let part = DrawnPart { node, aspect: self.aspect, kind: Kind::of(part), digest };
        part.enable_region(false);
        nodes.parts.push(part);
        self.done.push(node);
    }
}

/// The empty node of a part that is too much for one step.
fn start_filling(part: &Part, group: &mut Gd<Node>, look: &Look) -> Option<NodeId> {
    let node = match part {
        Part::Tiles(tiles) => {
            let layer = parts::empty_layer(tiles, look);
            group.add_child(&layer);
            layer.upcast()
        }
        Part::Body(body) => collision::body_with_floor(body, look),
        Part::Solids(_) => collision::empty_body(look),
        _ => return None,
    };
    Some(NodeId::of(&node))
}

impl Filling {
    /// False once the node is complete and in `group`, or has been freed.
    fn add_more(&mut self, group: &mut Gd<Node>, layout: &Layout, look: &Look) -> bool {
        let Some(mut node) = self.node.and_then(NodeId::get) else { return false };
        self.count += 1;
        match &self.part {
            Part::Tiles(tiles) => {
                let Some(cells) = tiles.cells.chunks(TILES_PER_STEP).nth(self.count - 1) else { return false };
                let mut layer = node.cast::<TileMapLayer>();
                tiles::set_each(&mut layer, cells);
                // The engine would put its share of the work off to the end of the frame, beyond any budget.
                layer.update_internals();
                true
            }
            Part::Body(body) => {
                let walls = (self.count - 1) * WALLS_PER_STEP..(self.count * WALLS_PER_STEP).min(body.walls.len());
                collision::add_walls(&mut node, body, walls.clone(), look);
                if walls.is_empty() {
                    group.add_child(&node);
                }
                !walls.is_empty()
            }
            Part::Solids(all) => {
                let some = all.chunks(WALLS_PER_STEP).nth(self.count - 1);
                match some {
                    Some(some) => solids::add_solids(&mut node, some, layout, look),
                    None => group.add_child(&node),
                }
                some.is_some()
            }
            _ => false,
        }
    }
}
