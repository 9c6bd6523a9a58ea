//! The parts of a whole map, worked out on one thread for another to take patch by patch.

use super::{Aspect, Parts, PatchSettings};
use crate::placing::{PatchKey, PatchedLayout};
use std::collections::BTreeMap;

pub struct PreparedParts {
    settings: PatchSettings,
    parts: BTreeMap<(Aspect, PatchKey), Parts>,
}

impl PreparedParts {
    pub fn new(map: &PatchedLayout, settings: PatchSettings) -> Self {
        let wanted = map.patches().flat_map(|patch| Aspect::ALL.map(|aspect| (aspect, patch)));
        let parts = wanted.map(|(aspect, patch)| ((aspect, patch.key), settings.parts(patch, aspect))).collect();
        Self { settings, parts }
    }

    /// `None` if they were taken before, or if `settings` would give others.
    pub fn take(&mut self, aspect: Aspect, key: PatchKey, settings: &PatchSettings) -> Option<Parts> {
        self.parts.remove(&(aspect, key)).filter(|_| self.settings.agrees_with(settings, aspect))
    }
}
