//! How dense a lattice to start from, so that thinning can reach both the share and the ratios.

use super::StreetSettings;

/// Single roads level off here. Beyond it nearly every block would be one cell.
const MOST_SINGLE_ROAD: f64 = 0.6;

/// With double roads, streets take this much of the share and avenues and open space the rest.
const STREETS_AMONG_DOUBLE_ROADS: f64 = 0.68;

/// With double roads, streets get no denser than this, so that blocks stay large enough to shape.
const MOST_STREET_AMONG_DOUBLE_ROADS: f64 = 0.27;

#[derive(Clone, Copy, Debug)]
pub struct Density {
    /// The share of columns, and of rows, that are streets.
    pub lines: f64,
    /// The share of the lattice's street length that thinning is expected to take out.
    pub surplus: f64,
    /// How likely a quarter is to have streets of its own, which do not continue its neighbours'.
    pub independence: f32,
}

/// The share of road that the settings ask for.
pub fn wanted_share(settings: &StreetSettings) -> f64 {
    let share = f64::from(settings.road_probability);
    if settings.allow_double_roads { share } else { share.min(MOST_SINGLE_ROAD) }
}

impl Density {
    /// For an area of which `share` is to become road.
    pub fn new(settings: &StreetSettings, share: f64) -> Self {
        let share = match settings.allow_double_roads {
            true => (share * STREETS_AMONG_DOUBLE_ROADS).min(MOST_STREET_AMONG_DOUBLE_ROADS),
            false => share,
        };
        let (crossroads, dead_ends) = (f64::from(settings.crossroad_ratio), f64::from(settings.dead_end_ratio));
        // Each street taken out turns crossroads into T-junctions, and so does each independent quarter.
        let t_junctions = (1.0 - crossroads - dead_ends).max(0.0);
        let surplus = (0.025 + 0.19 * t_junctions + dead_ends.min(0.4) * (0.25 * t_junctions)).max(0.04);
        let independence = ((t_junctions + 0.4 * dead_ends - 0.38) * 2.1).clamp(0.0, 1.0) as f32;
        // Solves share = lines² + 2·lines·(1 − lines)·kept. A square root is exact on every platform.
        let kept = 1.0 - surplus;
        let lines = (kept - (kept * kept - (2.0 * kept - 1.0) * share.max(0.0)).max(0.0).sqrt()) / (2.0 * kept - 1.0);
        Self { lines: lines.min(0.5), surplus, independence }
    }

    /// The share of all cells to pave beyond the wanted `share`. Thinning needs something to take out, or
    /// no block would have an odd shape, but it takes only narrow streets, and open space leaves few.
    pub fn spare_among_double_roads(&self, share: f64) -> f64 {
        2.0 * self.lines * (1.0 - self.lines) * self.surplus * (1.0 - 1.6 * share).max(0.0)
    }
}
