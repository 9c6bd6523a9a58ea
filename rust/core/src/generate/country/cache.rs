//! Keeps what the last chunks were cut from. It only saves time: whatever it holds can be made again.

use super::counties::Country;
use super::settings::WorldSettings;
use crate::error::Result;
use crate::lru::Lru;
use std::fmt;
use std::sync::Arc;

/// Enough for a few maps that share a generator and differ in their seeds.
const MOST_COUNTRIES: usize = 3;

/// The towns and roads near the chunks that were last generated. Its clones share them, and its size is bounded.
/// All caches are equal, since none has a part in any result.
#[derive(Clone)]
pub struct WorldCache(Arc<Lru<Country>>);

impl WorldCache {
    /// Fails if the settings are refused.
    pub(super) fn country(&self, settings: &WorldSettings, seed: i64) -> Result<Arc<Country>> {
        self.0.try_find(|it| it.seed == seed && it.settings == *settings, || Country::new(settings, seed))
    }
}

impl Default for WorldCache {
    fn default() -> Self {
        Self(Arc::new(Lru::new(MOST_COUNTRIES)))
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
