//! The field behind a list property, which one thread may edit in place while another generates.
//!
//! A script gets the very array, so that `append()` works. Godot has no lock for an array and reports no edit, and
//! reading one in the middle of an edit crashes. So a thread reads only a list that no other has fetched, and whose
//! length has held still, for a while. Until then it takes a copy that the editing thread makes when it next
//! fetches the list, at which moment it cannot be editing.

use super::List;
use crate::runtime::jobs::lock;
use godot::meta::Element;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

/// Far longer than it takes from fetching a list to having edited it.
const QUIET_TIME: Duration = Duration::from_millis(25);

/// A list that is still busy after this long is being edited during the call, so an earlier state will do.
const PATIENCE: Duration = Duration::from_millis(100);

pub struct ListSetting<T: Element>(Mutex<Shared<T>>);

struct Shared<T: Element> {
    /// The array that scripts see.
    live: List<T>,
    copy: List<T>,
    copied_at: Instant,
    is_copy_wanted: bool,
    length: usize,
    /// The last thread that touched the list, and when.
    last_use: Option<(ThreadId, Instant)>,
    /// When a thread other than that one last did.
    use_before: Option<Instant>,
}

impl<T: Element> Default for ListSetting<T> {
    fn default() -> Self {
        Self::new(List::default())
    }
}

impl<T: Element> ListSetting<T> {
    pub fn new(list: List<T>) -> Self {
        Self(Mutex::new(Shared::new(list)))
    }

    /// A copy to read, with every edit made before this call. It may wait up to a tenth of a second.
    pub fn get(&self) -> List<T> {
        let asked = Instant::now();
        loop {
            let mut shared = lock(&self.0);
            if shared.is_quiet() {
                shared.take_copy();
            }
            if shared.copied_at >= asked || asked.elapsed() > PATIENCE {
                return shared.copy.clone();
            }
            shared.is_copy_wanted = true;
            drop(shared);
            thread::sleep(Duration::from_micros(200));
        }
    }

    /// The array itself, for a script. With it comes a copy to read, unless another thread may be editing.
    pub fn lend(&self, wants_copy: bool) -> (List<T>, Option<List<T>>) {
        let mut shared = lock(&self.0);
        let copies = (wants_copy || shared.is_copy_wanted) && shared.is_quiet();
        if copies {
            shared.take_copy();
        }
        shared.touch();
        (shared.live.clone(), copies.then(|| shared.copy.clone()))
    }

    /// Returns the old list, which is thus freed after the lock is.
    pub fn set(&self, list: List<T>) -> List<T> {
        let mut shared = lock(&self.0);
        let (last_use, use_before) = (shared.last_use, shared.use_before);
        let old = std::mem::replace(&mut *shared, Shared { last_use, use_before, ..Shared::new(list) });
        shared.touch();
        drop(shared);
        old.live
    }
}

impl<T: Element> Shared<T> {
    fn new(live: List<T>) -> Self {
        let (copy, length) = (List(live.0.duplicate_shallow()), live.0.len());
        Self { live, copy, copied_at: Instant::now(), is_copy_wanted: false, length, last_use: None, use_before: None }
    }

    fn touch(&mut self) {
        let this_thread = thread::current().id();
        if let Some((thread, time)) = self.last_use.replace((this_thread, Instant::now()))
            && thread != this_thread
        {
            self.use_before = Some(time);
        }
    }

    /// Whether no other thread has been at the list lately.
    fn is_quiet(&mut self) -> bool {
        // A script that keeps the array in a variable edits it without fetching it.
        let length = self.live.0.len();
        if std::mem::replace(&mut self.length, length) != length
            && let Some((_, time)) = &mut self.last_use
        {
            *time = Instant::now();
        }
        let by_others = match self.last_use {
            Some((thread, time)) if thread != thread::current().id() => Some(time),
            _ => self.use_before,
        };
        by_others.is_none_or(|time| time.elapsed() > QUIET_TIME)
    }

    fn take_copy(&mut self) {
        (self.copy, self.copied_at, self.is_copy_wanted) =
            (List(self.live.0.duplicate_shallow()), Instant::now(), false);
    }
}

impl<T: Element> GodotConvert for ListSetting<T> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        List::<T>::godot_shape()
    }
}

impl<T: Element> Var for ListSetting<T> {
    type PubType = List<T>;

    fn var_get(field: &Self) -> AnyArray {
        Self::var_pub_get(field).to_godot()
    }

    fn var_set(field: &mut Self, value: AnyArray) {
        field.set(List::from_godot(value));
    }

    fn var_pub_get(field: &Self) -> List<T> {
        field.lend(false).0
    }

    fn var_pub_set(field: &mut Self, value: List<T>) {
        field.set(value);
    }
}

impl<T: Element> Export for ListSetting<T> {}
