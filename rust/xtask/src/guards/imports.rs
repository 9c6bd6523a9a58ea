//! Keeps imports running one way between the folders of a crate. A file beside `lib.rs` counts as a folder.

use super::crate_source::{CrateSource, module_of_file};
use crate::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// The folders of `rust/godot/src`. Each may use those before it.
const GODOT_ORDER: [&str; 6] = ["runtime", "layout", "settings", "theme", "render", "nodes"];

/// For a folder and another that it uses, the files that do so.
type Uses = BTreeMap<(String, String), BTreeSet<String>>;

pub fn check_godot() -> Result {
    let faults = against_order(&CrateSource::read("rust/godot/src")?, &GODOT_ORDER)?;
    super::verdict(&format!("A folder may use only those before it in: {}.", GODOT_ORDER.join(", ")), faults)
}

pub fn check_scene() -> Result {
    let faults = in_circles(&CrateSource::read("rust/scene/src")?)?;
    super::verdict("These imports lead round in a circle. Move what both need into a folder below them.", faults)
}

fn against_order(source: &CrateSource, order: &[&str]) -> Result<Vec<String>> {
    let rank = |folder: &str| order.iter().position(|&known| known == folder);
    let folders = source.modules.keys().filter(|path| path.len() == 1).map(|path| &path[0]);
    let strays = folders.filter(|folder| rank(folder).is_none()).map(|folder| format!("{folder} is not in that list"));
    let uses = uses(source)?;
    Ok(strays.chain(uses.iter().filter(|((user, used), _)| rank(user) < rank(used)).map(describe)).collect())
}

fn in_circles(source: &CrateSource) -> Result<Vec<String>> {
    let uses = uses(source)?;
    let leads_to = |start: &String, goal: &String| {
        let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
        while let Some(folder) = open.pop() {
            open.extend(uses.keys().filter(|(user, used)| user == folder && seen.insert(used)).map(|(_, used)| used));
        }
        seen.contains(goal)
    };
    Ok(uses.iter().filter(|((user, used), _)| leads_to(used, user)).map(describe).collect())
}

fn describe(((user, used), files): (&(String, String), &BTreeSet<String>)) -> String {
    format!("{user} uses {used} in {}", Vec::from_iter(files.iter().cloned()).join(", "))
}

fn uses(source: &CrateSource) -> Result<Uses> {
    let mut mentions = Vec::new();
    for (file, text) in &source.files {
        let (module, mut found) = (module_of_file(file), Mentions::default());
        found.scan(text.parse().map_err(|error| format!("{file}: {error}"))?, module.len());
        mentions.extend(module.into_iter().next().map(|folder| (file, folder, found)));
    }
    let mut uses = Uses::new();
    for (file, user, found) in &mentions {
        // The root may pass on a name that a folder defines.
        let named = found.in_root.iter().flat_map(|name| match name.as_str() {
            "*" => mentions.iter().map(|(_, folder, _)| folder.clone()).collect(),
            _ => Vec::from_iter(source.resolve(&[], std::slice::from_ref(name)).map(|path| path[0].clone())),
        });
        let foreign_macros = &found.called_macros - &found.own_macros;
        let with_macros = mentions.iter().filter(|(_, _, other)| !other.own_macros.is_disjoint(&foreign_macros));
        for used in named.chain(with_macros.map(|(_, folder, _)| folder.clone())) {
            if used != *user && source.modules.contains_key(std::slice::from_ref(&used)) {
                uses.entry((user.clone(), used)).or_default().insert(file.to_string());
            }
        }
    }
    Ok(uses)
}

/// What a file names, in imports, expressions and macros alike.
#[derive(Default)]
struct Mentions {
    /// The names that it looks up in the crate's root.
    in_root: BTreeSet<String>,
    own_macros: BTreeSet<String>,
    called_macros: BTreeSet<String>,
}

impl Mentions {
    /// `depth` is how many times `super` leads to the root.
    fn scan(&mut self, tokens: TokenStream, depth: usize) {
        let tokens = Vec::from_iter(tokens);
        let words = Vec::from_iter(tokens.iter().map(word));
        let word_at = |index: usize| words.get(index).map_or("", String::as_str);
        for (index, token) in tokens.iter().enumerate() {
            // Each step of a path is a name and two colons.
            let steps =
                |name| (0..).take_while(move |n| word_at(index + 3 * n) == name && word_at(index + 3 * n + 1) == ":");
            let to_root = steps("super").nth(depth.saturating_sub(1)).or(steps("crate").next());
            match to_root.and_then(|last_step| tokens.get(index + 3 * last_step + 3)) {
                Some(TokenTree::Group(list)) => {
                    let list = Vec::from_iter(list.stream().into_iter().map(|token| word(&token)));
                    self.in_root.extend(list.split(|word| word == ",").filter_map(|path| path.first().cloned()));
                }
                Some(name) => _ = self.in_root.insert(word(name)),
                None => {}
            }
            match (token, word_at(index), word_at(index + 1)) {
                (TokenTree::Group(group), ..) => {
                    let is_module = group.delimiter() == Delimiter::Brace && word_at(index.wrapping_sub(2)) == "mod";
                    self.scan(group.stream(), depth + usize::from(is_module));
                }
                (_, "macro_rules", "!") => _ = self.own_macros.insert(word_at(index + 2).into()),
                (_, name, "!") if word_at(index + 2) != "=" => _ = self.called_macros.insert(name.into()),
                _ => {}
            }
        }
    }
}

fn word(token: &TokenTree) -> String {
    if matches!(token, TokenTree::Group(_)) { String::new() } else { token.to_string() }
}

#[cfg(test)]
mod tests {
    use super::super::crate_source::sample;
    use super::*;

    fn with_low_file(text: &str) -> CrateSource {
        let high = "use crate::low::Low; pub struct High; macro_rules! shout { () => {} }";
        sample(&[("lib.rs", "pub use high::High;"), ("high.rs", high), ("low/mod.rs", ""), ("low/file.rs", text)])
    }

    #[test]
    fn every_way_to_name_a_higher_folder_fails() {
        for text in [
            "use crate::high::High;",
            "use crate::{low::Low, high::{self, High}};",
            "use crate::High;",
            "use crate::*;",
            "use super::super::high;",
            "mod inner { use super::super::super::high; }",
            "fn f() { println!(\"{}\", crate::high::name()) }",
            "fn f() { shout!() }",
        ] {
            let source = with_low_file(text);
            assert_eq!(against_order(&source, &["low", "high"]).unwrap(), ["low uses high in low/file.rs"], "{text}");
            assert_eq!(in_circles(&source).unwrap().len(), 2, "{text}");
        }
    }

    #[test]
    fn comments_and_names_within_a_folder_pass() {
        let source = with_low_file("/// [crate::high]\nuse super::high; pub(crate) mod a { use super::super::high; }");
        assert!(against_order(&source, &["low", "high"]).unwrap().is_empty());
        assert!(in_circles(&source).unwrap().is_empty());
        assert_eq!(against_order(&source, &["high"]).unwrap(), ["low is not in that list"]);
    }

    #[test]
    fn a_long_circle_is_found_without_what_leads_into_it() {
        let files = [("a.rs", "use crate::b;"), ("b.rs", "use crate::c;"), ("c.rs", "use super::a;")];
        let source = sample(&[&files[..], &[("lib.rs", ""), ("d.rs", "use crate::a;")]].concat());
        assert_eq!(in_circles(&source).unwrap(), ["a uses b in a.rs", "b uses c in b.rs", "c uses a in c.rs"]);
    }
}
