//! What the generator resources share: seeds, and running their settings now, later or as a chunk.
//!
//! Settings are copied out before any work, so a thread that generates never blocks the others.

use crate::convert;
use crate::generator::CityGenerator;
use crate::jobs::{Worker, lock};
use crate::layout::CityLayout;
use crate::report::{self, OrReport};
use crate::terrain::CityTerrainGenerator;
use city_generator_core::layout::town::Town;
use city_generator_core::{Error, Layout, Recipe, Result};
use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

/// The `rng_seed` that draws a new seed each time.
pub const RANDOM_SEED: i64 = -1;

/// A generator resource. It also needs the signal `generation_finished` and a `_deliver` method
/// that calls [`deliver`].
pub trait Source: Inherits<Resource> + Inherits<Object> + Bounds<Declarer = bounds::DeclUser> {
    const CLASS: &'static str;

    /// The settings as they are now. Generating checks what this does not.
    fn recipe(&self) -> Result<Recipe>;
    fn rng_seed(&self) -> i64;
    fn state(&self) -> &SourceState;
}

pub struct SourceState {
    used_seed: AtomicI64,
    world_seed: OnceLock<i64>,
    worker: Worker,
    finished: Arc<Mutex<VecDeque<Result<Layout>>>>,
}

impl Default for SourceState {
    fn default() -> Self {
        Self {
            used_seed: RANDOM_SEED.into(),
            world_seed: OnceLock::new(),
            worker: Worker::default(),
            finished: Arc::default(),
        }
    }
}

impl SourceState {
    pub fn used_seed(&self) -> i64 {
        self.used_seed.load(Ordering::Relaxed)
    }
}

/// Below 2^53, so that it survives JSON.
pub fn draw_seed() -> i64 {
    (RandomState::new().hash_one(()) >> 11) as i64
}

/// The settings and `rng_seed` of either kind of generator.
pub fn recipe_of(generator: &Gd<Resource>) -> Result<(Recipe, i64)> {
    fn read<S: Source>(generator: &Gd<Resource>) -> Option<Result<(Recipe, i64)>> {
        let source = generator.clone().try_cast::<S>().ok()?;
        let source = source.bind();
        Some(source.recipe().map(|recipe| (recipe, source.rng_seed())))
    }
    read::<CityGenerator>(generator).or_else(|| read::<CityTerrainGenerator>(generator)).unwrap_or_else(|| {
        let class = generator.get_class();
        Err(Error::new(format!("generator is a {class}, but must be a CityGenerator or a CityTerrainGenerator.")))
    })
}

pub fn settings_error<S: Source>(source: &S) -> GString {
    let checked = source.recipe().and_then(|recipe| recipe.check());
    checked.err().map(|error| GString::from(&format!("{}: {error}", S::CLASS))).unwrap_or_default()
}

fn request<S: Source>(this: &Gd<S>, draw: impl FnOnce(&SourceState) -> i64) -> (Result<Recipe>, i64) {
    let source = this.bind();
    (source.recipe(), if source.rng_seed() == RANDOM_SEED { draw(source.state()) } else { source.rng_seed() })
}

fn accept<S: Source>(this: &Gd<S>, result: Result<Layout>) -> Option<Layout> {
    let layout = result.or_report(S::CLASS)?;
    layout.town.iter().flat_map(Town::warnings).for_each(|warning| report::warning(S::CLASS, warning));
    this.bind().state().used_seed.store(layout.seed, Ordering::Relaxed);
    Some(layout)
}

pub fn generate<S: Source>(this: &Gd<S>) -> Option<Layout> {
    let (recipe, seed) = request(this, |_| draw_seed());
    accept(this, recipe.and_then(|recipe| recipe.generate(seed)))
}

pub fn generate_chunk<S: Source>(this: &Gd<S>, coords: Vector2i) -> Option<Layout> {
    let (recipe, seed) = request(this, |state| *state.world_seed.get_or_init(draw_seed));
    accept(this, recipe.and_then(|recipe| recipe.generate_chunk(seed, convert::point(coords))))
}

/// Calls a method on the main thread. It names its object by id, so it is harmless once that is freed.
struct MainThreadCall(Callable);

// SAFETY: a callable made of an object id and a method name holds nothing that is bound to a thread.
unsafe impl Send for MainThreadCall {}

impl MainThreadCall {
    fn post(self) {
        self.0.to_variant().call("call_deferred", &[]);
    }
}

pub fn generate_async<S: Source>(this: &Gd<S>) {
    let (recipe, seed) = request(this, |_| draw_seed());
    let delivery = MainThreadCall(Callable::from_object_method(this, "_deliver"));
    let source = this.bind();
    let finished = Arc::downgrade(&source.state().finished);
    source.state().worker.submit(move || {
        let result = recipe.and_then(|recipe| recipe.generate(seed));
        if let Some(finished) = finished.upgrade() {
            lock(&finished).push_back(result);
            delivery.post();
        }
    });
}

/// Signals the oldest finished request.
pub fn deliver<S: Source>(this: Gd<S>) {
    let Some(result) = lock(&this.bind().state().finished).pop_front() else { return };
    let layout = accept(&this, result).map(CityLayout::wrap);
    this.upcast::<Object>().emit_signal("generation_finished", &[layout.to_variant()]);
}
