//! Keeps what the last chunks were cut from. It only saves time: whatever it holds can be made again.

use super::country::Country;
use super::settings::WorldSettings;
use crate::error::Result;
use std::collections::VecDeque;
use std::convert::Infallible;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// Enough for a few maps that share a generator and differ in their seeds.
const MOST_COUNTRIES: usize = 3;

/// The towns and roads near the chunks that were last generated. Its clones share them, and its size is bounded.
/// All caches are equal, since none has a part in any result.
#[derive(Clone)]
pub struct WorldCache(Arc<Recent<Country>>);

impl WorldCache {
    /// Fails if the settings are refused.
    pub(super) fn country(&self, settings: &WorldSettings, seed: i64) -> Result<Arc<Country>> {
        self.0.try_find(|it| it.seed == seed && it.settings == *settings, || Country::new(settings, seed))
    }
}

impl Default for WorldCache {
    fn default() -> Self {
        Self(Arc::new(Recent::new(MOST_COUNTRIES)))
    }
}

impl PartialEq for WorldCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for WorldCache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("WorldCache")
    }
}

/// The values that were used last, the latest first.
pub(super) struct Recent<T> {
    capacity: usize,
    values: Mutex<VecDeque<Arc<T>>>,
}

impl<T> Recent<T> {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, values: Mutex::default() }
    }

    pub fn find(&self, is_wanted: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> Arc<T> {
        let Ok(value) = self.try_find(is_wanted, || Ok::<T, Infallible>(make()));
        value
    }

    /// No lock is held during `make`, so threads never wait for each other's work. Two may do the same work.
    pub fn try_find<E>(
        &self,
        is_wanted: impl Fn(&T) -> bool,
        make: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<Arc<T>, E> {
        let lock = || self.values.lock().unwrap_or_else(PoisonError::into_inner);
        let mut values = lock();
        if let Some(value) = values.iter().position(|it| is_wanted(it)).and_then(|index| values.remove(index)) {
            values.push_front(Arc::clone(&value));
            return Ok(value);
        }
        drop(values);
        let value = Arc::new(make()?);
        let mut values = lock();
        values.push_front(Arc::clone(&value));
        values.truncate(self.capacity);
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_values_that_were_used_last() {
        let (recent, mut made) = (Recent::new(2), Vec::new());
        for number in [1, 2, 1, 3, 1, 2] {
            let make = || {
                made.push(number);
                number
            };
            assert_eq!(*recent.find(|&it| it == number, make), number);
        }
        assert_eq!(made, [1, 2, 3, 2]);
    }
}
