//! Why a change was not made.

use crate::error::Error;
use crate::grid::{Point, Size};
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// An argument or a setting makes no sense here.
    Invalid,
    /// The place is locked, or is the edge of a chunk.
    Locked,
    /// The roads would fall apart, or a door would have no road.
    Disconnected,
    /// Something else is in the way.
    Occupied,
    /// There is nothing to remove.
    Missing,
}

/// Displays as a sentence that names the cause, the cell and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    cause: Cause,
    message: String,
}

impl Refusal {
    pub fn cause(&self) -> Cause {
        self.cause
    }

    pub(super) fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into() }
    }

    pub(super) fn invalid(message: impl Into<String>) -> Self {
        Self::new(Cause::Invalid, message)
    }

    pub(super) fn outside(cell: Point, Size { width, height }: Size) -> Self {
        Self::invalid(format!("cell {} is outside the {width}×{height} map. Stay inside it.", at(cell)))
    }

    pub(super) fn no_building(cell: Point) -> Self {
        Self::new(Cause::Missing, format!("cell {} has no building. Choose one that has.", at(cell)))
    }

    pub(super) fn locked(cell: Point) -> Self {
        Self::new(Cause::Locked, format!("cell {} is locked. Stay outside the locked area.", at(cell)))
    }

    pub(super) fn locked_building(name: &str, cell: Point) -> Self {
        let cell = at(cell);
        Self::new(
            Cause::Locked,
            format!("the {name} at {cell} is locked, and this would change it. Keep away from it."),
        )
    }
}

pub(super) fn at(Point { x, y }: Point) -> String {
    format!("({x}, {y})")
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::invalid(error.to_string())
    }
}

impl Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
