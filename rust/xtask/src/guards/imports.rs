//! Keeps imports running one way between the modules of a folder.

use crate::{Result, files};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// A crate's `src`, the module in it whose children are checked, and those children. Each may use those before it.
pub const ORDERS: [(&str, &[&str], &[&str]); 4] = [
    (
        "rust/core/src",
        &[],
        &["error", "names", "lru", "grid", "layout", "generate", "query", "edit", "world", "traffic"],
    ),
    (
        "rust/core/src",
        &["generate"],
        &[
            "landmarks",
            "terrain",
            "site",
            "streets",
            "old_town",
            "plan",
            "town",
            "maze",
            "parks",
            "hills",
            "city",
            "plots",
            "pipeline",
            "country",
            "steps",
            "design",
        ],
    ),
    (
        "rust/scene/src",
        &[],
        &[
            "geometry",
            "area",
            "theme",
            "triangles",
            "relief",
            "placing",
            "roadside",
            "lamps",
            "patch",
            "interior",
            "horizon",
            "traffic",
            "proposal",
        ],
    ),
    ("rust/godot/src", &[], &["runtime", "layout", "settings", "world", "theme", "render", "nodes"]),
];

pub fn check() -> Result {
    let mut faults = Vec::new();
    for (source, parent, order) in ORDERS {
        let folder = files::root().join(source);
        let names = files::list(&folder)?.into_iter().filter(|name| name.ends_with(".rs"));
        let texts: Vec<_> = names.map(|name| Ok((files::read(&folder.join(&name))?, name))).collect::<Result<_>>()?;
        let found = against_order(&texts, parent, order)?;
        faults.extend(found.into_iter().map(|fault| format!("{source}: {fault}")));
    }
    super::verdict("A module may use only those that come before it in rust/xtask/src/guards/imports.rs.", faults)
}

/// `files` has the text and the name of each file of a crate.
fn against_order(files: &[(String, String)], parent: &[&str], order: &[&str]) -> Result<BTreeSet<String>> {
    let mut mentions = BTreeMap::new();
    for (text, file) in files {
        let module: Vec<_> =
            file.trim_end_matches(".rs").split('/').filter(|it| !["lib", "mod"].contains(it)).collect();
        let mut paths = Vec::new();
        scan(text.parse().map_err(|error| format!("{file}: {error}"))?, &module.join("::"), &mut paths);
        mentions.insert(file, (module, paths));
    }
    let child = |path: &[&str]| path.strip_prefix(parent)?.first().map(|name| name.to_string());
    let children: BTreeSet<_> = mentions.values().filter_map(|(module, _)| child(module)).collect();
    let rank = |name: &str| order.iter().position(|&known| known == name);
    let strays = children.iter().filter(|name| rank(name).is_none());
    let mut faults: BTreeSet<_> = strays.map(|name| format!("{name} is not in the list")).collect();
    for (file, (module, paths)) in &mentions {
        let Some(user) = child(module) else { continue };
        for used in paths.iter().filter_map(|path| child(&Vec::from_iter(path.split("::")))) {
            // What the parent defines or passes on may come from any child, so no child may use it.
            if rank(&used).is_none_or(|used| Some(used) > rank(&user)) {
                faults.insert(format!("{user} uses {used} in {file}"));
            }
        }
    }
    Ok(faults)
}

/// Collects every path that begins with `crate` or `super`, as seen from the crate's root.
fn scan(tokens: TokenStream, module: &str, paths: &mut Vec<String>) {
    let tokens = Vec::from_iter(tokens);
    let word =
        |index: usize| tokens.get(index).filter(|it| !matches!(it, TokenTree::Group(_))).map(|it| it.to_string());
    for (index, token) in tokens.iter().enumerate() {
        let word_before = |steps: usize| word(index.wrapping_sub(steps)).unwrap_or_default();
        match token {
            TokenTree::Group(group) if word_before(2) == "mod" => {
                scan(group.stream(), &format!("{module}::{}", word_before(1)), paths);
            }
            TokenTree::Group(group) => scan(group.stream(), module, paths),
            TokenTree::Ident(name) if (name == "crate" || name == "super") && word_before(3) != "super" => {
                follow(&tokens[index..], module.split("::").map(String::from).collect(), paths);
            }
            _ => {}
        }
    }
}

/// `tokens` begin with one step of a path, or with a list of them in braces.
fn follow(tokens: &[TokenTree], mut path: Vec<String>, paths: &mut Vec<String>) {
    match tokens.first() {
        Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Brace => {
            let list = Vec::from_iter(list.stream());
            return list.split(|token| token.to_string() == ",").for_each(|it| follow(it, path.clone(), paths));
        }
        Some(step) if step.to_string() == "crate" => path.clear(),
        Some(step) if step.to_string() == "super" => _ = path.pop(),
        Some(step) => path.push(step.to_string()),
        None => return,
    }
    match tokens.get(1..3) {
        Some(colons) if colons.iter().all(|it| it.to_string() == ":") => follow(&tokens[3..], path, paths),
        _ if !path.is_empty() => paths.push(path.join("::")),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    fn faults(text: &str, parent: &[&str], order: &[&str]) -> Vec<String> {
        let prefix: String = parent.iter().map(|name| format!("{name}/")).collect();
        let files = [("use super::low::Low;", "high.rs"), ("", "low/mod.rs"), (text, "low/file.rs")];
        let files = files.map(|(text, name)| (text.into(), format!("{prefix}{name}")));
        super::against_order(&files, parent, order).unwrap().into_iter().collect()
    }

    #[test]
    fn every_way_to_name_a_higher_module_fails() {
        for (text, used) in [
            ("use crate::high::High;", "high"),
            ("use crate::{low::Low, high::{self, High}};", "high"),
            ("use crate::High;", "High"),
            ("use crate::*;", "*"),
            ("use super::super::high;", "high"),
            ("mod inner { use super::super::super::high; }", "high"),
            ("fn f() { println!(\"{}\", crate::high::name()) }", "high"),
        ] {
            assert_eq!(faults(text, &[], &["low", "high"]), [format!("low uses {used} in low/file.rs")], "{text}");
        }
        let nested = faults("use crate::{other, inner::high};", &["inner"], &["low", "high"]);
        assert_eq!(nested, ["low uses high in inner/low/file.rs"]);
    }

    #[test]
    fn comments_and_names_within_a_module_pass() {
        let text = "/// [crate::high]\nuse super::high; pub(crate) mod a { use super::super::high; }";
        assert!(faults(text, &[], &["low", "high"]).is_empty());
        assert_eq!(faults("", &[], &["low"]), ["high is not in the list", "high uses low in high.rs"]);
    }
}
