//! What the generator resources share: seeds, and running their settings now, later or as a chunk.
//!
//! Settings are copied out before any work, so a thread that generates never blocks the others.

use crate::layout::CityLayout;
use crate::runtime::jobs::{Ticket, Worker, lock};
use crate::runtime::main_thread::DeferredCall;
use crate::runtime::report::{self, OrReport};
use crate::runtime::setting::Setting;
use crate::runtime::{convert, turns};
use city_generator_core::{Design, Extent, Generated, Layout, Result};
use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, Ordering};

/// The `rng_seed` that draws a new seed each time.
pub const RANDOM_SEED: i64 = -1;

/// The inspector keeps 15 digits of a number, and JSON a little more.
const DRAWN_SEEDS: u64 = 10_u64.pow(14);

pub trait Source {
    /// The settings as they are now. Generating checks what this does not.
    fn design(&self) -> Result<Design>;
    fn rng_seed(&self) -> i64;
    fn state(&self) -> &SourceState;
}

/// A generator resource. For `generate_async()` it also needs the signal `generation_finished`, and a `_deliver`
/// method that calls [`deliver`].
pub trait Generator: Source + Inherits<Resource> + Inherits<Object> + Bounds<Declarer = bounds::DeclUser> {
    const CLASS: &'static str;
}

pub struct SourceState {
    used_seed: AtomicI64,
    /// Stands in for an `rng_seed` of -1 in all chunks.
    pub world_seed: Setting<Option<i64>>,
    worker: Worker,
    requests: Mutex<VecDeque<Ticket<Generated>>>,
}

impl Default for SourceState {
    fn default() -> Self {
        Self {
            used_seed: RANDOM_SEED.into(),
            world_seed: Setting::default(),
            worker: Worker::default(),
            requests: Mutex::default(),
        }
    }
}

impl SourceState {
    pub fn used_seed(&self) -> i64 {
        self.used_seed.load(Ordering::Relaxed)
    }

    pub fn use_world_seed(&self, rng_seed: i64, proposal: Option<i64>) -> i64 {
        let seed = match rng_seed {
            RANDOM_SEED => self.world_seed.with(|kept| *kept.get_or_insert_with(|| proposal.unwrap_or_else(draw_seed))),
            seed => seed,
        };
        self.used_seed.store(seed, Ordering::Relaxed);
        seed
    }
}

pub fn draw_seed() -> i64 {
    (RandomState::new().hash_one(()) % DRAWN_SEEDS) as i64
}

pub fn settings_error<S: Generator>(source: &S) -> GString {
    let checked = source.design().and_then(|design| design.check());
    checked.err().map(|error| GString::from(&format!("{}: {error}", S::CLASS))).unwrap_or_default()
}

/// The work of generating with the settings as they are now.
fn job<S: Generator>(source: &S, extent: Extent) -> impl FnOnce() -> Result<Generated> + Send + use<S> {
    let design = source.design();
    let is_world = design.as_ref().is_ok_and(|design| extent != Extent::Finite || design.country().is_some());
    let seed = match source.rng_seed() {
        RANDOM_SEED if is_world => source.state().use_world_seed(RANDOM_SEED, None),
        RANDOM_SEED => draw_seed(),
        seed => seed,
    };
    move || design?.generate(seed, extent)
}

/// Logs the error or the warnings.
fn accept<S: Generator>(this: &Gd<S>, result: Result<Generated>) -> Option<Layout> {
    let Generated { layout, warnings, .. } = result.or_report(S::CLASS)?;
    warnings.iter().for_each(|warning| report::warning(S::CLASS, warning));
    this.bind().state().used_seed.store(layout.seed, Ordering::Relaxed);
    Some(layout)
}

pub fn generate<S: Generator>(this: &Gd<S>) -> Option<Layout> {
    let job = job(&*this.bind(), Extent::Finite);
    accept(this, job())
}

pub fn generate_chunk<S: Generator>(this: &Gd<S>, coords: Vector2i) -> Option<Layout> {
    let job = job(&*this.bind(), Extent::Chunk(convert::point(coords)));
    accept(this, job())
}

pub fn generate_async<S: Generator>(this: &Gd<S>) {
    let (source, delivery) = (this.bind(), DeferredCall::new(this, "_deliver"));
    let (job, state) = (job(&*source, Extent::Finite), source.state());
    // Held throughout, so that the ticket is there before the delivery looks for it.
    let mut requests = lock(&state.requests);
    requests.push_back(state.worker.request(job));
    let id = this.instance_id();
    if !turns::queue(move || deliver_oldest::<S>(id)) {
        state.worker.submit(move || delivery.post());
    }
}

/// Without threads, runs and signals the oldest request of a generator that may have been freed since.
fn deliver_oldest<S: Generator>(id: InstanceId) {
    let Ok(this) = Gd::<S>::try_from_instance_id(id) else { return };
    if let Some(result) = take_finished(&this) {
        signal(&this, result);
    }
}

/// Signals the requests that have finished, oldest first.
pub fn deliver<S: Generator>(this: Gd<S>) {
    if !DeferredCall::new(&this, "_deliver").begin() {
        return;
    }
    let finished: Vec<_> = std::iter::from_fn(|| take_finished(&this)).collect();
    finished.into_iter().for_each(|result| signal(&this, result));
}

fn take_finished<S: Generator>(this: &Gd<S>) -> Option<Result<Generated>> {
    Ticket::poll_front(&mut lock(&this.bind().state().requests))
}

fn signal<S: Generator>(this: &Gd<S>, result: Result<Generated>) {
    let layout = accept(this, result).map(CityLayout::wrap);
    this.clone().upcast::<Object>().emit_signal("generation_finished", &[layout.to_variant()]);
}
