//! The stored form of an edit.

use crate::samples::{design, start, town};
use city_generator_core::{Layout, Rect};
use std::path::Path;
use std::sync::Arc;

fn edited() -> (Arc<Layout>, Vec<u8>, String) {
    let (base, mut edit) = start(&town(40), 1);
    edit.regenerate(Rect::new(20, 20, 20, 20), &design(&town(40)), 2).unwrap();
    edit.add_road(&Rect::new(1, 7, 9, 1).cells().collect::<Vec<_>>()).unwrap();
    edit.remove_building(base.town.as_ref().unwrap().buildings[3].door).unwrap();
    edit.populate(Rect::new(0, 0, 12, 12), &design(&town(40)), 3, None).unwrap();
    (base, edit.to_bytes(), edit.commit().hash())
}

#[test]
fn bytes_that_are_cut_altered_or_foreign_are_refused() {
    let (base, bytes, hash) = edited();
    let result = base.apply_edit(&bytes).unwrap();
    assert_eq!((result.hash(), result.seed), (hash, base.seed));
    for at in 0..bytes.len() {
        assert!(base.apply_edit(&bytes[..at]).is_err());
        let mut altered = bytes.clone();
        altered[at] ^= 1 << (at % 8);
        assert!(base.apply_edit(&altered).is_err());
        // A right checksum must not be all that protects the reader.
        let (content, checksum) = altered.split_at_mut(bytes.len() - 4);
        checksum.copy_from_slice(&crc32fast::hash(content).to_le_bytes());
        assert!(base.apply_edit(&altered).ok().is_none_or(|layout| layout.hash() == result.hash()));
    }
    assert!(result.apply_edit(&bytes).unwrap_err().to_string().contains(&base.hash()));
    assert!(base.apply_edit(&base.to_bytes()).unwrap_err().to_string().contains("not an edit"));
}

/// The sample pins both the format and what these calls give for their seeds.
#[test]
fn the_stored_sample_replays() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored/edits/town_40_seed_1.edit");
    let (base, bytes, hash) = edited();
    if std::env::var_os("CITY_UPDATE_GOLDEN").is_some() {
        std::fs::write(&path, bytes).unwrap();
    }
    assert_eq!(base.apply_edit(&std::fs::read(path).unwrap()).unwrap().hash(), hash);
}
