//! Finds what a map should show: a given layout, the saved one, or the generator's, now or in the background.

use super::problems::{Problems, Topic};
use super::request::{Request, Requests};
use super::settings::Settings;
use crate::layout::CityLayout;
use crate::runtime::jobs::{Ticket, Worker};
use city_generator_core::world::{KeptChunks, World};
use city_generator_core::{Extent, Generated, Result};
use godot::prelude::*;
use std::sync::Arc;

/// The editor generates maps of more cells than this in the background.
const MOST_GENERATED_AT_ONCE: usize = 128 * 128;

const SAMPLE: &str = "This is a sample city. Assign a generator to make your own, or press Keep Seed.";
const EMPTY: &str = "saved_layout has no cells, so the generator's map is shown. Edit the map, or assign a layout that \
                     was generated or loaded.";
const OVERRIDES: &str = "The generator has changed, but the map shows saved_layout with your edits. Reroll an area \
                         to use the new settings there, or clear saved_layout to see the generator's map.";
const FINITE: &str = "follow_target has no effect while saved_layout is set. Clear one of them.";

/// What a script has asked for, beyond the properties.
pub enum Order {
    /// Ask the generator again even if it has not changed.
    Regenerate,
    /// Show this layout for as long as the generator asks for this.
    Show(Gd<CityLayout>, Result<Request>),
}

#[derive(Clone, Default)]
pub enum Wanted {
    #[default]
    Nothing,
    Finite(Gd<CityLayout>),
    Endless(Arc<World>),
}

pub struct Source {
    progress: Progress,
    /// The last good result. It stays through refused settings, and waits here while it cannot be drawn.
    pub wanted: Wanted,
    /// The `saved_layout` that has taken the generator's place, and what the generator asked for at that time.
    saved: Option<(Gd<CityLayout>, Result<Request>)>,
    kept: KeptChunks,
    worker: Worker,
}

enum Progress {
    Unasked,
    Running(Request, Ticket<Generated>),
    Answered(Result<Request>),
}

impl Source {
    pub fn new(kept: KeptChunks) -> Self {
        Self { progress: Progress::Unasked, wanted: Wanted::Nothing, saved: None, kept, worker: Worker::default() }
    }

    /// The seed that the generator was last asked for, unless its settings are refused.
    pub fn seed(&self) -> Option<i64> {
        let (Progress::Answered(Ok(request)) | Progress::Running(request, _)) = &self.progress else { return None };
        Some(request.seed)
    }

    /// Brings `wanted` up to date. With `in_background`, a large map comes in a later frame.
    pub fn update(
        &mut self,
        requests: &Requests,
        settings: &Settings,
        order: Option<Order>,
        in_background: bool,
        problems: &Problems,
    ) {
        let saved = settings.saved_layout.clone().filter(|saved| saved.bind().layout().size().area() > 0);
        let Some(saved) = saved else {
            problems.set(Topic::SavedLayout, settings.saved_layout.as_ref().map(|_| EMPTY));
            problems.set(
                Topic::Advice,
                (settings.generator.is_none() && settings.saved_layout.is_none()).then_some(SAMPLE),
            );
            if self.saved.take().is_some() {
                self.progress = Progress::Unasked;
            }
            return self.ask_generator(
                |keeps_world| requests.request(settings, keeps_world),
                order,
                in_background,
                problems,
            );
        };
        let request = requests.request(settings, false);
        let known = self.saved.take().filter(|(known, _)| *known == saved);
        let is_settled = known.is_some() && matches!(&self.progress, Progress::Answered(it) if *it == request);
        let (_, first_request) = self.saved.insert(known.unwrap_or_else(|| (saved.clone(), request.clone())));
        problems.set(Topic::SavedLayout, settings.follow_target.map(|_| FINITE));
        // It is not logged, since a game may well change its generator for the next `CityEdit.regenerate()`.
        problems
            .set(Topic::Advice, (settings.follow_target.is_none() && *first_request != request).then_some(OVERRIDES));
        self.wanted = match order {
            Some(Order::Show(layout, _)) => Wanted::Finite(layout),
            None if is_settled => return,
            _ => Wanted::Finite(saved),
        };
        self.progress = Progress::Answered(request);
        forget(problems);
    }

    /// Takes the result of the work in the background. False if there is none yet.
    pub fn collect(&mut self, problems: &Problems) -> bool {
        let Progress::Running(request, ticket) = &self.progress else { return false };
        let Some(result) = ticket.poll() else { return false };
        self.progress = Progress::Answered(Ok(request.clone()));
        problems.set(Topic::GenerationError, result.map(|generated| self.accept(generated, problems)).err());
        true
    }

    fn ask_generator(
        &mut self,
        request: impl Fn(bool) -> Result<Request>,
        order: Option<Order>,
        in_background: bool,
        problems: &Problems,
    ) {
        order.iter().for_each(|_| forget(problems));
        match (order, &self.progress) {
            (Some(Order::Show(layout, request)), _) => {
                (self.progress, self.wanted) = (Progress::Answered(request), Wanted::Finite(layout));
            }
            (Some(Order::Regenerate), _) => self.progress = Progress::Unasked,
            // While one runs the next waits, so a dragged slider builds no queue.
            (None, Progress::Running(..)) if in_background => return,
            (None, _) => {}
        }
        if let Progress::Answered(answered) = &self.progress
            && *answered == request(answered.as_ref().is_ok_and(|request| request.is_endless))
        {
            return;
        }
        let request = request(false);
        self.progress = Progress::Answered(request.clone());
        let outcome = request.and_then(|request| self.answer(request, in_background, problems));
        problems.set(Topic::GenerationError, outcome.err());
    }

    fn answer(&mut self, request: Request, in_background: bool, problems: &Problems) -> Result<()> {
        let Request { design, seed, is_endless } = request.clone();
        if is_endless {
            self.wanted = Wanted::Endless(World::endless(design, seed, self.kept.clone())?.into());
            problems.clear(Topic::Generation);
        } else if in_background && (design.country().is_some() || design.size().area() > MOST_GENERATED_AT_ONCE) {
            self.progress =
                Progress::Running(request, self.worker.request(move || design.generate(seed, Extent::Finite)));
        } else {
            self.accept(design.generate(seed, Extent::Finite)?, problems);
        }
        Ok(())
    }

    fn accept(&mut self, generated: Generated, problems: &Problems) {
        problems.clear(Topic::Generation);
        problems.set(Topic::Generation, generated.warnings);
        self.wanted = Wanted::Finite(CityLayout::wrap(generated.layout));
    }
}

fn forget(problems: &Problems) {
    problems.clear(Topic::GenerationError);
    problems.clear(Topic::Generation);
}
