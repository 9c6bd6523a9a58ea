//! The names that users give to types, districts, landmarks and barricades.

use crate::error::{Error, Result};
use std::fmt::Display;

/// Keeps the names of the longest lists within what the stored format's reader accepts.
pub const LONGEST_NAME: usize = 128;

/// Names are typed by hand, so ASCII letter case and outer spaces do not count.
pub fn same_name(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}

pub fn is_blank(name: &str) -> bool {
    name.trim().is_empty()
}

pub fn check_name_length(property: impl Display, name: &str) -> Result<()> {
    let length = name.chars().count();
    if length <= LONGEST_NAME {
        return Ok(());
    }
    Err(Error::new(format!("{property} has {length} characters, but may have at most {LONGEST_NAME}. Shorten it.")))
}
