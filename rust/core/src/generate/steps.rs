//! The game's own steps, which change a map after all other stages.

use crate::error::Result;
use crate::grid::BitGrid;
use crate::grid::rng::{Key, Stage};
use crate::layout::Layout;
use std::fmt;
use std::sync::Arc;

/// Takes a layout, the cells that it must leave alone, and a seed. Returns the changed layout.
pub type StepFunction = dyn Fn(Arc<Layout>, &BitGrid, u64) -> Result<Layout> + Send + Sync;

#[derive(Clone)]
pub struct Step {
    /// Equal for steps that do the same.
    pub fingerprint: u64,
    pub apply: Arc<StepFunction>,
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Step")
    }
}

/// Each step's seed comes from `seed`, its place in the list and the chunk.
pub(crate) fn run_steps(steps: &[Step], layout: Layout, locked: &BitGrid, seed: i64) -> Result<Layout> {
    let key = Key::new(seed, Stage::Props).with(2900).at(layout.origin);
    (0..)
        .zip(steps)
        .try_fold(layout, |layout, (index, step)| (step.apply)(layout.into(), locked, key.with(index).bits()))
}
