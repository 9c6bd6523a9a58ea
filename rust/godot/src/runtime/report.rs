//! How refused input reaches the user: one line in the log, beginning with the class.

use godot::prelude::*;
use std::fmt::Display;

pub fn error(class: &str, message: impl Display) {
    godot_error!("{class}: {message}");
}

pub fn warning(class: &str, message: impl Display) {
    godot_warn!("{class}: {message}");
}

pub trait OrReport<T> {
    /// Logs the error, if there is one.
    fn or_report(self, class: &str) -> Option<T>;
}

impl<T> OrReport<T> for city_generator_core::Result<T> {
    fn or_report(self, class: &str) -> Option<T> {
        self.map_err(|message| error(class, message)).ok()
    }
}
