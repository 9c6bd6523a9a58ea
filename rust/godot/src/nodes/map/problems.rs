//! What is wrong with a map. A game logs each problem once. The editor shows them on the node, so that a dragged
//! slider floods no log.

use super::Map;
use crate::runtime::{is_editor, report};
use city_generator_core::{Error, Result};
use godot::prelude::*;

/// Every chunk of an endless town can have a warning of its own.
const MOST_GENERATION_WARNINGS: usize = 16;

#[derive(Default)]
pub(super) struct Problems {
    pub generation_error: Option<Error>,
    pub generation_warnings: Vec<String>,
    pub drawing_error: Option<Error>,
    pub theme_warnings: Vec<String>,
    /// Set while less is drawn than `region` asks for.
    pub partial_warning: Option<String>,
    pub saved_warning: Option<&'static str>,
}

impl Map {
    pub(super) fn set_generation_error(&self, outcome: Result<()>) {
        self.set_error(|problems| &mut problems.generation_error, outcome);
    }

    pub(super) fn set_drawing_error(&self, outcome: Result<()>) {
        self.set_error(|problems| &mut problems.drawing_error, outcome);
    }

    pub(super) fn add_generation_warnings(&self, warnings: Vec<String>) {
        for warning in warnings {
            let mut problems = self.state.problems.borrow_mut();
            let known = &mut problems.generation_warnings;
            if known.len() < MOST_GENERATION_WARNINGS && !known.contains(&warning) {
                known.push(warning.clone());
                drop(problems);
                self.log_warning(&warning);
            }
        }
    }

    pub(super) fn set_partial_warning(&self, warning: Option<String>) {
        let old = std::mem::replace(&mut self.state.problems.borrow_mut().partial_warning, warning.clone());
        warning.filter(|warning| old.as_ref() != Some(warning)).inspect(|warning| self.log_warning(warning));
    }

    pub(super) fn set_saved_warning(&self, warning: Option<&'static str>, is_logged: bool) {
        let old = std::mem::replace(&mut self.state.problems.borrow_mut().saved_warning, warning);
        warning.filter(|_| is_logged && old != warning).inspect(|warning| self.log_warning(warning));
    }

    /// What the editor shows on the node.
    pub fn warnings(&self) -> PackedStringArray {
        let problems = self.state.problems.borrow();
        let errors = [&problems.generation_error, &problems.drawing_error].into_iter().flatten();
        let mut warnings: Vec<String> = errors.map(Error::to_string).collect();
        warnings.extend(problems.saved_warning.map(String::from));
        if self.settings.generator.is_none() && self.settings.saved_layout.is_none() {
            warnings.push("This is a sample city. Assign a generator to make your own, or press Keep Seed.".into());
        }
        let others = problems.partial_warning.iter().chain(&problems.generation_warnings);
        warnings.extend(others.chain(&problems.theme_warnings).cloned());
        let is_first = |&(index, warning): &(usize, &String)| !warnings[..index].contains(warning);
        warnings.iter().enumerate().filter(is_first).map(|(_, warning)| GString::from(warning)).collect()
    }

    fn set_error(&self, slot: fn(&mut Problems) -> &mut Option<Error>, outcome: Result<()>) {
        let error = outcome.err();
        let old = std::mem::replace(slot(&mut self.state.problems.borrow_mut()), error.clone());
        if let Some(error) = error.filter(|error| old.as_ref() != Some(error) && !is_editor()) {
            report::error(self.class(), error);
        }
    }

    fn log_warning(&self, warning: &str) {
        if !is_editor() {
            report::warning(self.class(), warning);
        }
    }
}
