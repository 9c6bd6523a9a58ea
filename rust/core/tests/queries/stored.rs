use crate::noisy_layouts;
use city_generator_core::generate::landmarks::LandmarkType;
use city_generator_core::generate::terrain::TerrainSettings;
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::layout::{Crossing, CrossingKind, RoadStyle};
use city_generator_core::{CitySettings, Layers, Layout, Point, Size};
use miniz_oxide::{deflate, inflate};

const HEADER_BYTES: usize = 22;

/// Between them they have every section.
fn samples() -> Vec<Layout> {
    let town = CitySettings { size: Size::new(32, 32), town: Some(Default::default()), ..Default::default() };
    let maze = CitySettings { size: Size::new(48, 48), maze: Some(Default::default()), ..town.clone() };
    let shop = LandmarkType {
        name: "shop".into(),
        glyph: 'é',
        color: [9; 4],
        size: Size::new(2, 2),
        count: 1,
        ..Default::default()
    };
    let route = TerrainSettings { size: Size::new(40, 21), paths: true, landmarks: vec![shop], ..Default::default() };
    let mut chunk = Layers::clone(&town.generate_chunk(3, Point::new(-70_000, 2)).unwrap());
    chunk.roads_beyond.push(Point::new(-1, -1));
    chunk.crossings.push(Crossing { kind: CrossingKind::Ferry, cells: chunk.roads.cells().take(3).collect() });
    chunk.road_style = RoadStyle::Sewer;
    vec![maze.generate(i64::MIN).unwrap(), route.generate(2).unwrap(), Layout::new(chunk)]
}

/// A second reader, written from the specification: each section's tag and inflated content.
fn sections_of(bytes: &[u8]) -> Vec<(u8, Vec<u8>)> {
    let (mut at, mut sections) = (HEADER_BYTES, Vec::new());
    while at < bytes.len() - 4 {
        let packed_length = u32::from_le_bytes(bytes[at + 5..at + 9].try_into().unwrap()) as usize;
        sections.push((bytes[at], inflate::decompress_to_vec(&bytes[at + 9..][..packed_length]).unwrap()));
        at += 9 + packed_length;
    }
    sections
}

/// The header of `bytes` with other sections, uncompressed, and a length and a checksum that fit.
fn with_sections(bytes: &[u8], sections: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let mut result = bytes[..HEADER_BYTES].to_vec();
    for (tag, content) in sections {
        let packed = deflate::compress_to_vec(content, 0);
        result.push(*tag);
        result.extend([content.len(), packed.len()].iter().flat_map(|&length| (length as u32).to_le_bytes()));
        result.extend(packed);
    }
    result.extend([0; 4]);
    sealed(result)
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let length = bytes.len();
    bytes[6..10].copy_from_slice(&(length as u32).to_le_bytes());
    let checksum = crc32fast::hash(&bytes[..length - 4]);
    bytes[length - 4..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let error = Layout::from_bytes(bytes).expect_err(cause).to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn every_layer_comes_back() {
    let mut tags: Vec<u8> = samples().iter().flat_map(|it| sections_of(&it.to_bytes())).map(|(tag, _)| tag).collect();
    tags.sort_unstable();
    tags.dedup();
    assert_eq!(tags, Vec::from_iter(1..=10));
    for layout in samples().into_iter().chain(noisy_layouts(42)) {
        assert!(*Layout::from_bytes(&layout.to_bytes()).unwrap() == *layout);
    }
}

#[test]
fn golden_samples_load_and_have_every_section() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored/layouts");
    let mut tags = std::collections::BTreeSet::new();
    for line in std::fs::read_to_string(folder.join("expected.txt")).unwrap().lines() {
        let words: Vec<&str> = line.split(' ').collect();
        if words[0].ends_with(".bin") {
            let bytes = std::fs::read(folder.join(words[0])).unwrap();
            assert_eq!(Layout::from_bytes(&bytes).unwrap().hash(), words[1], "{}", words[0]);
            tags.extend(sections_of(&bytes).into_iter().map(|(tag, _)| tag));
        }
    }
    assert!(tags.into_iter().eq(1..=19));
}

#[test]
fn the_hash_covers_the_sections_but_neither_seed_nor_compression() {
    for layout in samples() {
        let bytes = layout.to_bytes();
        let sections = sections_of(&bytes);
        let framed = sections.iter().map(|(tag, it)| [&[*tag][..], &(it.len() as u32).to_le_bytes(), it].concat());
        let expected = format!("{:032x}", xxhash_rust::xxh3::xxh3_128(&framed.collect::<Vec<_>>().concat()));
        assert_eq!(layout.hash(), expected);
        assert_eq!(Layers { seed: 99, ..Layers::clone(&layout) }.hash(), expected);
        assert_eq!(Layout::from_bytes(&with_sections(&bytes, &sections)).unwrap().hash(), expected);
    }
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let bytes = samples()[1].to_bytes();
    for length in 0..bytes.len() {
        assert_refused(&bytes[..length], if length < 4 { "not a stored layout" } else { "cut short" });
    }
    for bit in 0..bytes.len() * 8 {
        let mut altered = bytes.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        assert!(Layout::from_bytes(&altered).is_err());
    }
    assert_refused(&[&bytes[..], b"\n"].concat(), "appended");
}

#[test]
fn newer_and_oversized_files_are_named_as_such() {
    let bytes = CitySettings::default().generate(1).unwrap().to_bytes();
    let patched = |at: usize, patch: &[u8]| sealed([&bytes[..at], patch, &bytes[at + patch.len()..]].concat());
    assert_refused(&patched(4, &[2, 0]), "newer release");
    assert_refused(&patched(4, &[0, 0]), "format 0");
    assert_refused(&patched(10, &[1, 16]), "4097×64");
    assert_refused(&patched(10, &[63, 0]), "another size");
    assert_refused(&patched(HEADER_BYTES + 1, &[255; 4]), "claims 4294967295 bytes");
    assert_refused(&patched(HEADER_BYTES + 1, &[1, 0, 0, 0]), "stated length");
    let roads = sections_of(&bytes).remove(0);
    assert_refused(&with_sections(&bytes, &[roads.clone(), (200, vec![0])]), "newer release");
    assert_refused(&with_sections(&bytes, &[roads.clone(), roads]), "repeated");
    assert_refused(&with_sections(&bytes, &[]), "no roads");
}

#[test]
fn altered_content_behind_a_right_checksum_is_refused_or_safe() {
    let mut stream = Key::new(1, Stage::Spawns).stream();
    let (mut accepted, mut refused) = (0, 0);
    for bytes in samples().iter().map(|layout| layout.to_bytes()) {
        let sections = sections_of(&bytes);
        for round in 0..700 {
            let mut sections = sections.clone();
            let chosen = stream.below(sections.len() as u32) as usize;
            let content = &mut sections[chosen].1;
            // The counts and names are at the ends; a layer's cells would take most blows otherwise.
            let near = stream.below(content.len().min(if round % 2 == 0 { 200 } else { usize::MAX }) as u32) as usize;
            let at = if stream.chance(0.5) { near } else { content.len() - 1 - near };
            match stream.below(5) {
                0 => drop(content.remove(at)),
                1 => drop(content.splice(at..=at, [0xfe, 0xff, 0xff, 0xff, 0x0f])),
                2 => drop(content.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
                3 => drop(sections.remove(chosen)),
                _ => content[at] = stream.below(256) as u8,
            }
            let mut altered = with_sections(&bytes, &sections);
            if round % 10 == 0 {
                altered = bytes.clone();
                altered[stream.below(bytes.len() as u32) as usize] = stream.below(256) as u8;
            }
            match Layout::from_bytes(&sealed(altered)) {
                Ok(layout) => accepted += ask_everything(&layout),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(accepted > 150 && refused > 150, "{accepted} accepted, {refused} refused");
}

fn ask_everything(layout: &Layout) -> u32 {
    layout.write_pixels(&mut vec![0; layout.size().area() * 4]);
    layout.write_cells(&mut vec![0; layout.size().area()]);
    assert_eq!(layout.to_text().lines().count(), layout.size().height as usize);
    let _ = (layout.road_masks(), layout.road_graph(), layout.nearest_road(Point::ZERO));
    let _ = (layout.spawn_points(3, 2.0, 0), layout.cluster(1).map(|cluster| cluster.outline()));
    let _ = layout.town.as_ref().map(|town| (town.building_at(Point::new(5, 5)), town.warnings().count()));
    assert_eq!(Layout::from_bytes(&layout.to_bytes()).unwrap().hash(), layout.hash());
    1
}
