//! Maps that are saved as glTF pass the Khronos validator.

use super::Skipped;
use crate::build::Profile;
use crate::godot::export::without_messages;
use crate::scratch::Scratch;
use crate::test_project::TestProject;
use crate::{Result, files, process};
use std::process::Command;

const VALIDATOR: &str = "gltf-validator@2.0.0-dev.3.10";
const SCRIPTS: &str = "tests/install/gltf";

pub fn validated() -> Result<Skipped> {
    if !process::exists("npm") {
        return Ok(Some("needs Node.js, with npm"));
    }
    let validator = files::cached(&files::cache().join(VALIDATOR), |folder| {
        process::run(Command::new("npm").args(["install", "--ignore-scripts", "--prefix"]).arg(folder).arg(VALIDATOR))
    })?;
    let (test_project, folder) = (TestProject::prepare(Profile::Release)?, Scratch::new("gltf")?);
    let mut export = test_project.godot.isolated(&test_project.folder);
    export.args(["--headless", "--script", &format!("res://{SCRIPTS}/export.gd"), "--"]).arg(&*folder);
    without_messages(process::log(export)?)?;

    let mut node = Command::new("node");
    node.env("NODE_PATH", validator.join("node_modules")).arg(files::root().join(SCRIPTS).join("validate.js"));
    process::run(node.arg(&*folder)).map(|()| None)
}
