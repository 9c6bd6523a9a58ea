//! A crate's modules, and the definition that a path in one of them names.

use crate::{Result, files};
use quote::ToTokens;
use std::collections::BTreeMap;
use syn::{Attribute, Item, UseTree, Visibility};

/// From the crate's root, which is the empty path.
pub type ItemPath = Vec<String>;

/// How many imports a name may pass through. Globs can lead round in a circle.
const LONGEST_CHAIN: usize = 8;

pub struct Import {
    /// `*` for a glob.
    pub name: String,
    pub path: Vec<String>,
    pub is_public: bool,
}

#[derive(Default)]
pub struct Module {
    pub items: Vec<Item>,
    pub imports: Vec<Import>,
}

pub struct CrateSource {
    /// The text of each file, by its path below `src`.
    pub files: Vec<(String, String)>,
    pub modules: BTreeMap<ItemPath, Module>,
}

impl CrateSource {
    /// `folder` is relative to the repository.
    pub fn read(folder: &str) -> Result<Self> {
        let folder = files::root().join(folder);
        let names = files::list(&folder)?.into_iter().filter(|name| name.ends_with(".rs"));
        let texts = names.map(|name| files::read(&folder.join(&name)).map(|text| (name, text)));
        let source = Self::parse(texts.collect::<Result<_>>()?)?;
        if source.files.is_empty() { Err(format!("{} has no source", folder.display()).into()) } else { Ok(source) }
    }

    pub fn parse(files: Vec<(String, String)>) -> Result<Self> {
        let mut modules = BTreeMap::new();
        for (name, text) in &files {
            let file = syn::parse_file(text).map_err(|error| format!("{name}: {error}"))?;
            add_module(module_of_file(name), file.items, &mut modules);
        }
        Ok(Self { files, modules })
    }

    /// The item defined at `path`, unless it is a module.
    pub fn definition(&self, path: &[String]) -> Option<&Item> {
        let (name, module) = path.split_last()?;
        let mut items = self.modules.get(module)?.items.iter().filter(|item| !matches!(item, Item::Mod(_)));
        items.find(|item| declaration(item).is_some_and(|(own, _)| own == *name))
    }

    /// Where `path`, as written in `module`, is defined. `None` for what comes from another crate.
    pub fn resolve(&self, module: &[String], path: &[String]) -> Option<ItemPath> {
        self.follow(module, path, LONGEST_CHAIN)
    }

    fn follow(&self, module: &[String], path: &[String], steps_left: usize) -> Option<ItemPath> {
        let mut at = module.to_vec();
        for (index, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                _ => at = self.find(&at, name, index + 1 == path.len(), steps_left.checked_sub(1)?)?,
            }
        }
        Some(at)
    }

    /// A module and a function can share a name. Only the end of a path can mean the function.
    fn find(&self, module: &[String], name: &str, is_last: bool, steps_left: usize) -> Option<ItemPath> {
        let own = [module, &[name.to_owned()]].concat();
        let is_module = self.modules.contains_key(&own);
        if is_module && !is_last || self.definition(&own).is_some() {
            return Some(own);
        }
        let imports = &self.modules.get(module)?.imports;
        if let Some(import) = imports.iter().find(|import| import.name == name) {
            return self.follow(module, &import.path, steps_left);
        }
        let through = |glob: &Import| self.follow(module, &[&glob.path[..], &[name.to_owned()]].concat(), steps_left);
        is_module.then_some(own).or_else(|| imports.iter().filter(|import| import.name == "*").find_map(through))
    }
}

pub fn module_of_file(name: &str) -> ItemPath {
    name.trim_end_matches(".rs").split('/').filter(|part| !["lib", "mod"].contains(part)).map(String::from).collect()
}

/// The name that an item defines, and whether it is `pub`.
pub fn declaration(item: &Item) -> Option<(String, bool)> {
    let (name, visibility) = match item {
        Item::Const(it) => (&it.ident, &it.vis),
        Item::Enum(it) => (&it.ident, &it.vis),
        Item::Fn(it) => (&it.sig.ident, &it.vis),
        Item::Mod(it) => (&it.ident, &it.vis),
        Item::Static(it) => (&it.ident, &it.vis),
        Item::Struct(it) => (&it.ident, &it.vis),
        Item::Trait(it) => (&it.ident, &it.vis),
        Item::Type(it) => (&it.ident, &it.vis),
        _ => return None,
    };
    Some((name.to_string(), is_public(visibility)))
}

pub fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

pub fn has_attribute(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

fn add_module(path: ItemPath, items: Vec<Item>, modules: &mut BTreeMap<ItemPath, Module>) {
    let mut module = Module::default();
    for item in items {
        match &item {
            Item::Use(it) => add_imports(&it.tree, &[], is_public(&it.vis), &mut module.imports),
            Item::Mod(it) => {
                if let Some((_, inner)) = &it.content {
                    add_module([&path[..], &[it.ident.to_string()]].concat(), inner.clone(), modules);
                }
            }
            _ => {}
        }
        module.items.push(item);
    }
    modules.insert(path, module);
}

fn add_imports(tree: &UseTree, prefix: &[String], is_public: bool, imports: &mut Vec<Import>) {
    let with = |last: &dyn ToTokens| [prefix, &[last.to_token_stream().to_string()]].concat();
    let (name, path) = match tree {
        UseTree::Path(it) => return add_imports(&it.tree, &with(&it.ident), is_public, imports),
        UseTree::Group(it) => return it.items.iter().for_each(|tree| add_imports(tree, prefix, is_public, imports)),
        UseTree::Name(it) if it.ident == "self" => (prefix.last().cloned().unwrap_or_default(), prefix.to_vec()),
        UseTree::Name(it) => (it.ident.to_string(), with(&it.ident)),
        UseTree::Rename(it) => (it.rename.to_string(), with(&it.ident)),
        UseTree::Glob(_) => ("*".into(), prefix.to_vec()),
    };
    imports.push(Import { name, path, is_public });
}

#[cfg(test)]
pub fn sample(files: &[(&str, &str)]) -> CrateSource {
    CrateSource::parse(files.iter().map(|&(name, text)| (name.into(), text.into())).collect()).unwrap()
}
