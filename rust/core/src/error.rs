//! The one error type, and the checks that settings share.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// Why input was refused: a sentence for the user that names the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// Prefixes the property that holds the faulty settings, as in `maze.loop_ratio is 2, …`.
    pub fn within(self, property: impl Display) -> Self {
        Self(format!("{property}.{}", self.0))
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Returns `value` if it lies in `range`, which NaN never does.
pub fn check_range<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(Error(format!("{name} is {value}, but must be from {least} to {most}.")))
}

/// Returns `value` if it is a share, 0 to 1.
pub fn check_ratio(name: &str, value: f32) -> Result<f32> {
    check_range(name, value, 0.0..=1.0)
}

pub fn check_weight(name: impl Display, weight: f32) -> Result<()> {
    if weight.is_finite() && weight >= 0.0 {
        return Ok(());
    }
    Err(Error(format!("{name} is {weight}, but must be a finite number, 0 or more.")))
}
