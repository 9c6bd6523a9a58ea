//! Holds the core's public Rust items to a listing of those that are released.
//!
//! It reads the source, so it needs no build and no history. It compares types by name, and does not see
//! `Send`, `Sync` or items that a macro makes.

use super::crate_source::{CrateSource, ItemPath, declaration};
use super::signatures;
use crate::{Result, files};
use std::collections::BTreeSet;
use syn::{Item, Type};

const SOURCE: &str = "rust/core/src";
const LISTING: &str = "tests/api/core_api.txt";

pub fn check() -> Result {
    let released = files::read(&files::root().join(LISTING))?;
    if released.trim().is_empty() {
        return Err(format!("{LISTING} is empty. Restore it from the last release.").into());
    }
    let faults = broken(&released, &listing(&CrateSource::read(SOURCE)?));
    super::verdict("Programs rely on these items. Keep them as they are, and add new ones beside them:", faults)
}

/// Adds today's items to the released ones. Fails if one of those is broken.
pub fn record_release() -> Result {
    check()?;
    let lines: String = listing(&CrateSource::read(SOURCE)?).into_iter().map(|line| line + "\n").collect();
    files::write(&files::root().join(LISTING), lines)?;
    println!("Wrote {LISTING}. Its items can never change.");
    Ok(())
}

fn broken(released: &str, today: &BTreeSet<String>) -> Vec<String> {
    let describe = |line: &str| {
        let start: Vec<_> = line.split_inclusive([' ', '(']).take(2).collect();
        let now = today.iter().find(|now| now.starts_with(&start.concat()) && !line.contains(": impl"));
        now.map_or(format!("gone: {line}"), |now| format!("was:  {line}\nis:   {now}"))
    };
    released.lines().filter(|&line| !today.contains(line)).map(describe).collect()
}

/// Each item under every path that reaches it, since users may have written any of them.
fn listing(source: &CrateSource) -> BTreeSet<String> {
    let mut reached = Vec::new();
    reach(source, &[], "", &mut reached);
    let impls: Vec<_> = (source.modules.iter())
        .flat_map(|(path, module)| module.items.iter().map(move |item| (path, item)))
        .filter_map(|(module, item)| {
            let Item::Impl(block) = item else { return None };
            let Type::Path(own_type) = &*block.self_ty else { return None };
            let written: Vec<_> = own_type.path.segments.iter().map(|part| part.ident.to_string()).collect();
            Some((source.resolve(module, &written)?, block))
        })
        .collect();
    let mut lines = BTreeSet::new();
    for (path, defined_at) in reached {
        match source.definition(&defined_at) {
            Some(item) => lines.extend(signatures::of_item(&path, item)),
            None => _ = lines.insert(format!("{path}: mod")),
        }
        let own_impls = impls.iter().filter(|(own_type, _)| *own_type == defined_at);
        lines.extend(own_impls.flat_map(|(_, block)| signatures::of_impl(&path, block)));
    }
    lines
}

/// Collects the public names in `module`, whose public path is `prefix`, and where each is defined.
fn reach(source: &CrateSource, module: &[String], prefix: &str, reached: &mut Vec<(String, ItemPath)>) {
    let Some(content) = source.modules.get(module) else { return };
    let own = content.items.iter().filter_map(declaration).filter(|(_, is_public)| *is_public);
    let own = own.map(|(name, _)| (name.clone(), [module, &[name]].concat()));
    let exports = content.imports.iter().filter(|import| import.is_public);
    let exports = exports.filter_map(|import| Some((import.name.clone(), source.resolve(module, &import.path)?)));
    for (name, defined_at) in own.chain(exports) {
        if name == "*" {
            reach(source, &defined_at, prefix, reached);
        } else {
            reach(source, &defined_at, &format!("{prefix}{name}::"), reached);
            reached.push((format!("{prefix}{name}"), defined_at));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::crate_source::sample;
    use super::*;

    const RELEASE: &str = "
        pub mod grid {
            #[derive(Clone, Copy)] pub struct Size { pub width: i32 }
            pub enum Side { North, East }
            pub struct Layout { pub size: Size, cache: u8 }
            #[non_exhaustive] pub struct Design { pub seed: i64 }
            pub const LIMIT: i32 = 4;
        }
        mod views {
            use crate::grid::Size;
            impl Size { pub fn area(&self, scale: u8) -> usize { 0 } fn helper() {} }
            pub fn label(size: Size) {}
        }
        pub use views::label;";

    fn faults_after(old: &str, new: &str) -> usize {
        assert!(RELEASE.contains(old), "{old}");
        let released = Vec::from_iter(listing(&sample(&[("lib.rs", RELEASE)]))).join("\n");
        broken(&released, &listing(&sample(&[("lib.rs", &RELEASE.replace(old, new))]))).len()
    }

    #[test]
    fn what_breaks_a_program_fails() {
        for (old, new) in [
            ("pub use views::label;", ""),
            ("pub fn area", "pub(crate) fn area"),
            ("pub mod grid", "mod grid"),
            ("scale: u8", "scale: u16"),
            ("&self", "&mut self"),
            ("-> usize", "-> u32"),
            ("LIMIT: i32", "LIMIT: i64"),
            ("pub width: i32", "pub width: i32, pub height: i32"),
            ("pub width: i32", "pub width: i32, hidden: i32"),
            ("pub size: Size,", "pub size: Size, pub more: u8,"),
            ("North, East", "North, East, South"),
            ("North, East", "East, North"),
            ("pub enum", "#[non_exhaustive] pub enum"),
            ("Clone, Copy", "Clone"),
            ("pub seed: i64", ""),
        ] {
            assert!(faults_after(old, new) > 0, "{old} became {new}");
        }
    }

    #[test]
    fn what_no_program_notices_passes() {
        for (old, new) in [
            ("scale: u8", "mut factor: u8"),
            ("pub fn area", "pub const fn area"),
            ("fn helper() {}", "pub fn new() {}"),
            ("cache: u8", "cache: u16, other: u8"),
            ("pub seed: i64", "pub seed: i64, pub hills: bool"),
            ("label(size: Size)", "label(size: crate::grid::Size)"),
            ("views", "pictures"),
            ("pub use views::label;", "pub use views::*;"),
            ("pub const LIMIT: i32 = 4;", "mod moved { pub const MOST: i32 = 4; } pub use moved::MOST as LIMIT;"),
        ] {
            assert_eq!(faults_after(old, new), 0, "{old} became {new}");
        }
    }
}
