//! The types' weights as consecutive parts of a whole.

use super::TerrainSettings;

/// Shares are rounded to this many parts, so that weights of 80 and 20 act exactly as 0.8 and 0.2 do.
pub const WHOLE: usize = 1 << 16;

/// Per type, the part at which its share ends. The last is [`WHOLE`].
pub fn ends(settings: &TerrainSettings) -> Vec<usize> {
    let weights = || settings.types.iter().map(|terrain| f64::from(terrain.weight));
    let total: f64 = weights().sum();
    let mut sum = 0.0;
    weights()
        .map(|weight| {
            sum += weight;
            (sum / total * WHOLE as f64 + 0.5) as usize
        })
        .collect()
}

/// The type that owns each of the [`WHOLE`] parts.
pub fn owners(settings: &TerrainSettings) -> Vec<u8> {
    let mut owners = Vec::with_capacity(WHOLE);
    for (terrain, end) in ends(settings).into_iter().enumerate() {
        owners.resize(end, terrain as u8);
    }
    owners
}
