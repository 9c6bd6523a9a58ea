//! Asks the generator for what a map should show, now or in the background.

use super::Map;
use super::state::Due;
use crate::layout::CityLayout;
use crate::runtime::jobs::{Ticket, Worker};
use crate::settings::RANDOM_SEED;
use city_generator_core::{Design, Extent, Generated, Result};
use godot::prelude::*;
use std::sync::Arc;

/// The editor generates maps of more cells than this in the background.
const MOST_GENERATED_AT_ONCE: usize = 128 * 128;

/// What a map is generated from.
#[derive(Clone, PartialEq)]
pub(super) struct Request {
    pub design: Design,
    pub seed: i64,
    pub is_endless: bool,
}

#[derive(Default)]
pub(super) struct Generation {
    progress: Progress,
    /// The last good result. It stays through refused settings, and waits here while it cannot be drawn.
    pub wanted: Wanted,
    /// The `saved_layout` that has taken the generator's place, and what the generator asked for at that time.
    saved: Option<(Gd<CityLayout>, Result<Request>)>,
    worker: Worker,
}

#[derive(Default)]
enum Progress {
    #[default]
    Unasked,
    Running(Request, Ticket<Generated>),
    Answered(Result<Request>),
}

#[derive(Clone, Default)]
pub(super) enum Wanted {
    #[default]
    Nothing,
    Finite(Gd<CityLayout>),
    Endless(Arc<Request>),
}

impl Generation {
    pub fn is_running(&self) -> bool {
        matches!(self.progress, Progress::Running(..))
    }
}

impl Map {
    /// The seed that the generator was last asked for, or -1 if its settings are refused.
    pub fn seed(&self) -> i64 {
        match self.state.work.try_borrow().as_ref().map(|work| &work.generation.progress) {
            Ok(Progress::Answered(Ok(request)) | Progress::Running(request, _)) => request.seed,
            _ => RANDOM_SEED,
        }
    }

    /// Brings `generation.wanted` up to date. With `in_background`, a large map comes in a later frame.
    pub(super) fn generate(&self, generation: &mut Generation, due: Due, in_background: bool) {
        let Some(saved) = self.saved_layout() else {
            if generation.saved.take().is_some() {
                generation.progress = Progress::Unasked;
            }
            self.warn_of_saved_layout(false);
            return self.ask_generator(generation, due, in_background);
        };
        let request = self.request(false);
        let known = generation.saved.take().filter(|(known, _)| *known == saved);
        let is_settled = known.is_some() && matches!(&generation.progress, Progress::Answered(it) if *it == request);
        let (_, first_request) = generation.saved.insert(known.unwrap_or_else(|| (saved.clone(), request.clone())));
        self.warn_of_saved_layout(*first_request != request);
        generation.wanted = match due {
            Due::Show(layout, _) => Wanted::Finite(layout),
            Due::Update if is_settled => return,
            _ => Wanted::Finite(saved),
        };
        generation.progress = Progress::Answered(request);
        self.forget_generation_problems();
    }

    fn ask_generator(&self, generation: &mut Generation, due: Due, in_background: bool) {
        match (due, &generation.progress) {
            (Due::Show(layout, request), _) => {
                self.forget_generation_problems();
                (generation.progress, generation.wanted) = (Progress::Answered(request), Wanted::Finite(layout));
            }
            (Due::Regenerate, _) => {
                self.forget_generation_problems();
                generation.progress = Progress::Unasked;
            }
            // While one runs the next waits, so a dragged slider builds no queue.
            (_, Progress::Running(..)) if in_background => return,
            _ => {}
        }
        if let Progress::Answered(answered) = &generation.progress
            && *answered == self.request(answered.as_ref().is_ok_and(|request| request.is_endless))
        {
            return;
        }
        let request = self.request(false);
        generation.progress = Progress::Answered(request.clone());
        let outcome = request.and_then(|request| self.answer(generation, request, in_background));
        self.set_generation_error(outcome);
    }

    /// Takes the result of the work in the background. False if there is none yet.
    pub(super) fn collect_generated(&self, generation: &mut Generation) -> bool {
        let Progress::Running(request, ticket) = &generation.progress else { return false };
        let Some(result) = ticket.poll() else { return false };
        generation.progress = Progress::Answered(Ok(request.clone()));
        self.set_generation_error(result.map(|generated| generation.wanted = self.accept(generated)));
        true
    }

    fn answer(&self, generation: &mut Generation, request: Request, in_background: bool) -> Result<()> {
        if request.is_endless {
            request.design.check_endless()?;
            self.state.problems.borrow_mut().generation_warnings.clear();
            generation.wanted = Wanted::Endless(Arc::new(request));
        } else if in_background
            && (request.design.world.is_some() || request.design.size().area() > MOST_GENERATED_AT_ONCE)
        {
            let Request { design, seed, .. } = request.clone();
            let ticket = generation.worker.request(move || design.generate(seed, Extent::Finite));
            generation.progress = Progress::Running(request, ticket);
        } else {
            generation.wanted = self.accept(request.design.generate(request.seed, Extent::Finite)?);
        }
        Ok(())
    }

    fn accept(&self, generated: Generated) -> Wanted {
        self.state.problems.borrow_mut().generation_warnings.clear();
        self.add_generation_warnings(generated.warnings);
        Wanted::Finite(CityLayout::wrap(generated.layout))
    }

    fn forget_generation_problems(&self) {
        let mut problems = self.state.problems.borrow_mut();
        (problems.generation_error, problems.generation_warnings) = (None, Vec::new());
    }
}
