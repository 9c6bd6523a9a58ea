//! Finds the tests, and decides which of them share a process.

use crate::godot::Godot;
use crate::test_project::TestProject;
use crate::{Result, files};
use std::collections::BTreeMap;
use std::process::Command;

#[derive(Clone)]
pub struct Test {
    /// Relative to the project.
    pub script: String,
    pub function: String,
}

impl Test {
    pub fn new(script: &str, function: &str) -> Self {
        Self { script: script.into(), function: function.into() }
    }

    /// The `PREFIX*` functions of the `PREFIX*.gd` files, where `folder/file.gd:function` contains the filter, or
    /// one of its parts between commas.
    pub fn discover(test_project: &TestProject, folder: &str, prefix: &str, filter: &str) -> Result<Vec<Self>> {
        let mut tests = Vec::new();
        for path in files::list(&test_project.folder.join(folder))? {
            if path.ends_with(".gd") && path.rsplit('/').next().is_some_and(|file| file.starts_with(prefix)) {
                let script = format!("{folder}/{path}");
                let text = files::read(&test_project.folder.join(&script))?;
                let functions = text.lines().filter_map(|line| Some(line.strip_prefix("func ")?.split_once('(')?.0));
                let is_named = |name: &str| filter.split(',').any(|part| format!("{path}:{name}").contains(part));
                let is_wanted = |name: &&str| name.starts_with(prefix) && is_named(name);
                tests.extend(functions.filter(is_wanted).map(|function| Self::new(&script, function)));
            }
        }
        Ok(tests)
    }

    pub fn name(&self) -> String {
        format!("{}:{}", self.folder_and_file().1, self.function)
    }

    fn folder_and_file(&self) -> (&str, &str) {
        self.script.rsplit_once('/').unwrap_or(("", &self.script))
    }
}

/// How Godot is started. The slow ones come first, so that no lane is left alone with one at the end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Mode {
    Editor,
    Window,
    Physics,
    Jolt,
    Headless,
    NoThreads,
}

impl Mode {
    fn of(script: &str, godot: &Godot) -> &'static [Self] {
        match script.rsplit('_').next() {
            Some("editor.gd") => &[Self::Editor],
            Some("window.gd") => &[Self::Window],
            // Jolt is part of the engine since 4.4.
            Some("physics.gd") if godot.version >= (4, 4) => &[Self::Physics, Self::Jolt],
            Some("physics.gd") => &[Self::Physics],
            Some("nothreads.gd") => &[Self::NoThreads],
            _ => &[Self::Headless],
        }
    }

    pub fn configure(self, godot: &mut Command) {
        match self {
            Self::Editor => godot.arg("--editor"),
            Self::Window | Self::Headless => godot,
            Self::Physics => godot.args(["--fixed-fps", "60"]),
            // The test project's settings choose Jolt for this feature tag.
            Self::Jolt => godot.args(["--fixed-fps", "60"]).env("GODOT_EDITOR_CUSTOM_FEATURES", "jolt"),
            Self::NoThreads => godot.env("CITY_GENERATOR_NO_THREADS", "1"),
        };
    }

    /// What follows a test's name.
    pub fn remark(self) -> &'static str {
        if self == Self::Jolt { " (Jolt)" } else { "" }
    }
}

/// Tests that run one after another, in as few processes as can be.
pub struct Suite {
    folder: String,
    pub mode: Mode,
    pub tests: Vec<Test>,
}

impl Suite {
    /// One for each folder and mode. All editor tests are one, because two editors in one project disturb each other.
    pub fn group(tests: Vec<Test>, godot: &Godot) -> Vec<Self> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for test in tests {
            for &mode in Mode::of(&test.script, godot) {
                let folder = if mode == Mode::Editor { "tests" } else { test.folder_and_file().0 };
                groups.entry((mode, folder.to_owned())).or_default().push(test.clone());
            }
        }
        groups.into_iter().map(|((mode, folder), tests)| Self { folder, mode, tests }).collect()
    }

    pub fn name(&self) -> String {
        format!("{} ({:?})", self.folder, self.mode)
    }
}
