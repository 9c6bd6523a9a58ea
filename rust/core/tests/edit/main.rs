//! Edits, checked against slow and obvious oracles.

mod areas;
mod calls;
mod oracles;
mod samples;
mod sequences;
mod stored;

/// `CITY_TEST_EFFORT=50` tries 50 times as many maps.
fn rounds(usual: i64) -> i64 {
    usual * std::env::var("CITY_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}
