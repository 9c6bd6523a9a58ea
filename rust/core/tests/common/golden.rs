//! A seed is a save file. `CITY_UPDATE_GOLDEN=1` rewrites the files, which a release must never need.

use std::path::Path;

/// Compares `lines` with `tests/golden/<area>.txt`.
pub fn check_golden(area: &str, lines: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/golden/{area}.txt"));
    if std::env::var_os("CITY_UPDATE_GOLDEN").is_some() {
        std::fs::write(&path, lines).unwrap();
    }
    assert!(std::fs::read_to_string(&path).unwrap().lines().eq(lines.lines()), "the hashes are now:\n{lines}");
}
