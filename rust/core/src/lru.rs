//! A small cache that drops the least recently used value. Any thread may use it.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};

/// The values that were used last, the latest first.
pub struct Lru<T> {
    capacity: usize,
    values: Mutex<VecDeque<Arc<T>>>,
}

impl<T> Lru<T> {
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
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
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
        let (recent, mut made) = (Lru::new(2), Vec::new());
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
