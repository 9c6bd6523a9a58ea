//! People who take the core from git have no lock file, so its manifest alone must fix their maps.

use crate::{Result, files, process};

/// These hold values, or compress, check or describe stored bytes, and no map or hash depends on their
/// version. A pin would only clash with the versions that a user's other crates need.
const FREE: [&str; 6] = ["crc32fast", "miniz_oxide", "rustc-hash", "serde", "smallvec", "unicode-normalization"];

pub fn check() -> Result {
    let tree = ["tree", "--quiet", "--package", "city_generator_core", "--edges", "normal", "--target", "all"];
    let tree = process::output(process::cargo().args(tree).args(["--depth", "1", "--prefix", "none"]))?;
    let manifest = files::read(&files::root().join("rust/core/Cargo.toml"))?;
    super::verdict("Pin these in rust/core/Cargo.toml, or a new version changes users' maps:", loose(&tree, &manifest))
}

/// `tree` names the core and then each dependency, as `name vVERSION`.
fn loose(tree: &str, manifest: &str) -> Vec<String> {
    let is_pinned = |name: &str, version: &str| {
        let mut entries = manifest.lines().filter_map(|line| line.split('#').next()?.split_once('='));
        entries.any(|(key, value)| key.trim() == name && value.contains(&format!("\"={version}\"")))
    };
    let used = tree.lines().skip(1).filter_map(|line| line.split_once(" v"));
    used.map(|(name, rest)| (name, rest.split(' ').next().unwrap_or(rest)))
        .filter(|(name, version)| !FREE.contains(name) && !is_pinned(name, version))
        .map(|(name, version)| format!("{name} = \"={version}\""))
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_dependency_is_loose_unless_it_is_exact_or_known_to_shape_nothing() {
        let tree = "core v1.0.0\nrand v0.10.5\nrand_pcg v0.10.3\nnoise v1.2.3 (proc-macro)\nserde v1.0.9";
        let manifest =
            "rand = \"0.10.5\" # \"=0.10.5\"\nrand_pcg = { version = \"=0.10.3\" }\nnoise = \"=1.2\"\nserde = \"1\"";
        assert_eq!(super::loose(tree, manifest), ["rand = \"=0.10.5\"", "noise = \"=1.2.3\""]);
    }
}
